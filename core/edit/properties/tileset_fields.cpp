#include "core/edit/properties/field_maker.h"
#include "core/edit/tilesets/art_files.h"
#include "core/edit/tilesets/tileset_edits.h"

#include <QFileInfo>

namespace lozenge {
namespace {

Fields sheetFields(const FieldMaker<Tileset> &make)
{
    const auto side = [&make](const QString &label, Qt::Orientation axis) {
        return make.field(
            FieldKind::Integer, label,
            [axis](const Tileset &each) {
                return axis == Qt::Horizontal ? each.tileSize.width() : each.tileSize.height();
            },
            [axis](Tileset &each, const QVariant &value) {
                (axis == Qt::Horizontal ? each.tileSize.rwidth() : each.tileSize.rheight()) = value.toInt();
            });
    };
    const auto gap = [&make](const QString &label, int Tileset::*member) {
        return setWhenDone(limited(make.field(FieldKind::Integer, label, member), 0, 16384));
    };
    return {make.field(
                FieldKind::File, Tr::tr("Image"), [](const Tileset &each) { return each.image.file.path; },
                [](Tileset &each, const QVariant &path) {
                    if (!path.toString().isEmpty())
                        pointAtFile(each.image, path.toString());
                }),
            make.field(
                FieldKind::Color, Tr::tr("Clear colour"), [](const Tileset &each) { return each.image.transparent; },
                [](Tileset &each, const QVariant &color) { setClearColor(each.image, color.value<QColor>()); }),
            setWhenDone(limited(
                rowField(Tr::tr("Tile size"), {side(Tr::tr("W"), Qt::Horizontal), side(Tr::tr("H"), Qt::Vertical)}), 1,
                16384)),
            gap(Tr::tr("Margin"), &Tileset::margin), gap(Tr::tr("Spacing"), &Tileset::spacing)};
}

Fields drawingFields(const FieldMaker<Tileset> &make)
{
    const auto offset = [&make](const QString &label, Qt::Orientation axis) {
        return make.field(
            FieldKind::Integer, label,
            [axis](const Tileset &each) { return axis == Qt::Horizontal ? each.tileOffset.x() : each.tileOffset.y(); },
            [axis](Tileset &each, const QVariant &value) {
                (axis == Qt::Horizontal ? each.tileOffset.rx() : each.tileOffset.ry()) = value.toInt();
            });
    };
    return {
        limited(rowField(Tr::tr("Offset"), {offset(Tr::tr("X"), Qt::Horizontal), offset(Tr::tr("Y"), Qt::Vertical)}),
                -16384, 16384),
        explained(make.choice(Tr::tr("Object anchor"), &Tileset::objectAlignment,
                              {Tr::tr("By the grid"), Tr::tr("Top left"), Tr::tr("Top"), Tr::tr("Top right"),
                               Tr::tr("Left"), Tr::tr("Centre"), Tr::tr("Right"), Tr::tr("Bottom left"),
                               Tr::tr("Bottom"), Tr::tr("Bottom right")}),
                  Tr::tr("The point of a tile object that its position names.")),
        make.choice(Tr::tr("Drawn at"), &Tileset::renderAtGridSize,
                    {Tr::tr("Its own size"), Tr::tr("The cell's size")}),
        make.choice(Tr::tr("When resized"), &Tileset::preserveAspect, {Tr::tr("Stretch"), Tr::tr("Keep proportions")})};
}

Field reuseField(const FieldMaker<Tileset> &make)
{
    const auto flag = [&make](const QString &label, bool TileTransformations::*member) {
        return make.field(FieldKind::Bool, label,
                          [member](auto &each) -> auto & { return each.transformations.*member; });
    };
    return groupField(Tr::tr("Terrain may"), Tr::tr("flip or turn tiles…"),
                      {flag(Tr::tr("Flip across"), &TileTransformations::flipHorizontally),
                       flag(Tr::tr("Flip down"), &TileTransformations::flipVertically),
                       flag(Tr::tr("Turn"), &TileTransformations::rotate),
                       flag(Tr::tr("Prefer plain"), &TileTransformations::preferUntransformed)});
}

} // namespace

Fields tilesetFields(const Map &map, Gid firstGid, const SharedTypes &types)
{
    const Tileset *tileset = findTileset(map, firstGid);
    if (!tileset)
        return {};
    const QString &path = tileset->source.path;
    const Field file = explained(
        infoField(Tr::tr("Stored in"), tileset->source.empty() ? Tr::tr("the map") : QFileInfo(path).fileName()), path);
    if (!isEditable(*tileset))
        return {infoField(Tr::tr("Name"), tileset->name), file};
    const FieldMaker<Tileset> make({tileset}, [firstGid](Map &edited, const std::function<void(Tileset &)> &change) {
        editTileset(edited, firstGid, change);
    });
    Fields fields{make.field(FieldKind::Text, Tr::tr("Name"), &Tileset::name),
                  make.className(*types, QStringLiteral("tileset")), file};
    if (tileset->isAtlas()) {
        const QString summary = Tr::tr("%1 tiles of %2 × %3")
                                    .arg(tileset->tileCount())
                                    .arg(tileset->tileSize.width())
                                    .arg(tileset->tileSize.height());
        fields.push_back(groupField(Tr::tr("Sheet"), summary, sheetFields(make)));
    }
    fields.push_back(groupField(Tr::tr("Drawing"),
                                Tr::tr("offset %1, %2").arg(tileset->tileOffset.x()).arg(tileset->tileOffset.y()),
                                drawingFields(make)));
    fields.push_back(reuseField(make));
    make.appendCustom(fields, map, types);
    return fields;
}

Fields tileFields(const Map &map, Gid firstGid, const QList<int> &tileIds, const SharedTypes &types)
{
    const Tileset *tileset = findTileset(map, firstGid);
    QList<int> ids = tileIds;
    ids.removeIf([tileset](int id) { return !tileset || !tileset->hasTile(id); });
    if (ids.isEmpty())
        return {};
    Fields fields;
    if (ids.size() == 1)
        fields.push_back(infoField(Tr::tr("Tile"), Tr::tr("%1 of %2").arg(ids.first()).arg(tileset->name)));
    if (!isEditable(*tileset))
        return fields;
    const Tile blank;
    std::vector<const Tile *> tiles;
    for (const int id : std::as_const(ids))
        tiles.push_back(tileset->tile(id) ? tileset->tile(id) : &blank);
    const FieldMaker<Tile> make(tiles, [firstGid, ids](Map &edited, const std::function<void(Tile &)> &change) {
        editTiles(edited, firstGid, ids, change);
    });
    fields.push_back(make.className(*types, QStringLiteral("tile")));
    fields.push_back(
        explained(limited(make.field(FieldKind::Number, Tr::tr("Weight"), &Tile::probability), 0, 1e9, 0.1),
                  Tr::tr("How often random and terrain painting choose it, beside other tiles.")));
    if (!tileset->isAtlas() && ids.size() == 1) {
        fields.push_back(make.field(
            FieldKind::File, Tr::tr("Image"), [](const Tile &tile) { return tile.image.file.path; },
            [](Tile &tile, const QVariant &path) {
                if (!path.toString().isEmpty())
                    pointAtFile(tile.image, path.toString());
            }));
    }
    make.appendCustom(fields, map, types);
    return fields;
}

} // namespace lozenge
