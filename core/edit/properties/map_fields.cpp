#include "core/edit/properties/field_maker.h"
#include "core/edit/tiles/reshape_objects.h"
#include "core/edit/tilesets/art_files.h"

namespace lozenge {
namespace {

/// Whether a change of the spec would make any difference to this kind of grid.
bool shapesGrid(GridSpec spec, const std::function<void(GridSpec &)> &change)
{
    spec = {.orientation = spec.orientation, .cellWidth = 64, .cellHeight = 64};
    const Grid before = makeGrid(spec, 1);
    change(spec);
    return makeGrid(spec, 1) != before;
}

Fields gridFields(const Map &map)
{
    const FieldMaker<GridSpec> make({&map.spec}, [](Map &edited, const std::function<void(GridSpec &)> &change) {
        GridSpec spec = edited.spec;
        change(spec);
        if (isValid(spec))
            changeGrid(edited, spec);
    });
    const auto number = [&make](const QString &label, int GridSpec::*member, double minimum) {
        return setWhenDone(limited(make.field(FieldKind::Integer, label, member), minimum, 16384));
    };
    Fields fields{
        rowField(Tr::tr("Cell size"),
                 {number(Tr::tr("W"), &GridSpec::cellWidth, 1), number(Tr::tr("H"), &GridSpec::cellHeight, 1)})};
    if (shapesGrid(map.spec, [](GridSpec &spec) { spec.hexSide = 8; })) {
        const bool flat = map.spec.staggerAxis == StaggerAxis::X;
        fields.push_back(limited(number(Tr::tr("Hex side"), &GridSpec::hexSide, 0), 0,
                                 flat ? map.spec.cellWidth : map.spec.cellHeight));
    }
    if (shapesGrid(map.spec, [](GridSpec &spec) { spec.staggerAxis = StaggerAxis::X; })) {
        fields.push_back(
            rowField(Tr::tr("Shifted"),
                     {make.choice(Tr::tr("Parity"), &GridSpec::staggerIndex, {Tr::tr("Odd"), Tr::tr("Even")}),
                      make.choice(Tr::tr("Axis"), &GridSpec::staggerAxis, {Tr::tr("columns"), Tr::tr("rows")})}));
    }
    if (shapesGrid(map.spec, [](GridSpec &spec) { spec.skewX = 8; })) {
        fields.push_back(
            rowField(Tr::tr("Skew"),
                     {number(Tr::tr("X"), &GridSpec::skewX, -16384), number(Tr::tr("Y"), &GridSpec::skewY, -16384)}));
    }
    if (shapesGrid(map.spec, [](GridSpec &spec) { spec.renderOrder = RenderOrder::LeftUp; })) {
        fields.push_back(
            make.choice(Tr::tr("Draw order"), &GridSpec::renderOrder,
                        {Tr::tr("Right, down"), Tr::tr("Right, up"), Tr::tr("Left, down"), Tr::tr("Left, up")}));
    }
    return fields;
}

FieldMaker<Layer> layerFieldMaker(const Map &map, const QList<int> &ids)
{
    std::vector<const Layer *> layers;
    for (const int id : ids)
        layers.push_back(map.findLayer(id));
    return {layers, [ids](Map &edited, const std::function<void(Layer &)> &change) {
                for (const int id : ids) {
                    if (Layer *layer = edited.findLayer(id))
                        change(*layer);
                }
            }};
}

void appendEncodingField(Fields &fields, const Map &map)
{
    QList<int> tileLayers;
    for (const Layer *layer : map.allLayers()) {
        if (layer->kind == LayerKind::Tiles)
            tileLayers.append(layer->id);
    }
    if (tileLayers.isEmpty())
        return;
    fields.push_back(layerFieldMaker(map, tileLayers)
                         .choice(Tr::tr("Cells saved as"), &Layer::encoding,
                                 {Tr::tr("CSV"), Tr::tr("XML elements"), Tr::tr("Base64"), Tr::tr("Base64, gzip"),
                                  Tr::tr("Base64, zlib"), Tr::tr("Base64, zstd")}));
}

Fields layerKindFields(const FieldMaker<Layer> &make)
{
    const auto allAre = [&make](LayerKind kind) {
        return make.all([kind](const Layer &layer) { return layer.kind == kind; });
    };
    if (allAre(LayerKind::Objects)) {
        return {
            make.field(FieldKind::Color, Tr::tr("Shape colour"), &Layer::objectColor),
            make.choice(Tr::tr("Draw order"), &Layer::sortObjects, {Tr::tr("As listed"), Tr::tr("Lower in front")})};
    }
    if (!allAre(LayerKind::Image))
        return {};
    return {make.field(
                FieldKind::File, Tr::tr("Image"), [](const Layer &layer) { return layer.image.file.path; },
                [](Layer &layer, const QVariant &path) { pointAtFile(layer.image, path.toString()); }),
            make.field(
                FieldKind::Color, Tr::tr("Clear colour"), [](const Layer &layer) { return layer.image.transparent; },
                [](Layer &layer, const QVariant &color) { setClearColor(layer.image, color.value<QColor>()); }),
            rowField(Tr::tr("Repeat"),
                     {make.field(FieldKind::Bool, Tr::tr("Across"), &Layer::repeatX),
                      make.field(FieldKind::Bool, Tr::tr("Down"), &Layer::repeatY)})};
}

} // namespace

Fields mapFields(const Map &map, const SharedTypes &types)
{
    const FieldMaker<Map> make({&map}, [](Map &edited, const std::function<void(Map &)> &change) { change(edited); });
    const QString size = map.infinite ? Tr::tr("Infinite") : Tr::tr("%1 × %2 cells").arg(map.width).arg(map.height);
    Fields grid = gridFields(map);
    grid.push_back(make.pair(Tr::tr("Parallax origin"), &Map::parallaxOrigin));
    appendEncodingField(grid, map);
    Fields fields{make.className(*types, QStringLiteral("map")),
                  make.field(FieldKind::Color, Tr::tr("Background"), &Map::background),
                  groupField(Tr::tr("Grid"), size, std::move(grid))};
    make.appendCustom(fields, map, types);
    return fields;
}

Fields layerFields(const Map &map, const QList<int> &layerIds, const SharedTypes &types)
{
    QList<int> ids = layerIds;
    ids.removeIf([&map](int id) { return !map.findLayer(id); });
    if (ids.isEmpty())
        return {};
    const FieldMaker<Layer> make = layerFieldMaker(map, ids);
    Fields fields{make.field(FieldKind::Text, Tr::tr("Name"), &Layer::name),
                  make.className(*types, QStringLiteral("layer"))};
    make.appendCustom(fields, map, types);
    fields.push_back(
        {.kind = FieldKind::Heading,
         .label = ids.size() == 1 ? Tr::tr("Layer %1").arg(ids.first()) : Tr::tr("%1 layers").arg(ids.size()),
         .key = QStringLiteral("layer")});
    std::ranges::move(layerKindFields(make), std::back_inserter(fields));
    fields.push_back(make.pair(Tr::tr("Offset"), &Layer::offset));
    fields.push_back(explained(limited(make.pair(Tr::tr("Parallax"), &Layer::parallax), -1000, 1000, 0.1),
                               Tr::tr("1 moves with the map, less lags behind it, and 0 stays on the screen.")));
    fields.push_back(limited(make.field(FieldKind::Number, Tr::tr("Opacity"), &Layer::opacity), 0, 1, 0.05));
    fields.push_back(make.field(FieldKind::Color, Tr::tr("Tint"), &Layer::tint));
    if (make.all([](const Layer &layer) { return layer.kind != LayerKind::Group; })) {
        fields.push_back(
            make.choice(Tr::tr("Blend"), &Layer::blend,
                        {Tr::tr("Normal"), Tr::tr("Add"), Tr::tr("Multiply"), Tr::tr("Screen"), Tr::tr("Overlay"),
                         Tr::tr("Darken"), Tr::tr("Lighten"), Tr::tr("Colour dodge"), Tr::tr("Colour burn"),
                         Tr::tr("Hard light"), Tr::tr("Soft light"), Tr::tr("Difference"), Tr::tr("Exclusion")}));
    }
    fields.push_back(make.field(FieldKind::Bool, Tr::tr("Visible"), &Layer::visible));
    fields.push_back(make.field(FieldKind::Bool, Tr::tr("Locked"), &Layer::locked));
    return fields;
}

} // namespace lozenge
