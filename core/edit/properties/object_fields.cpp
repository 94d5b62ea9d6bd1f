#include "core/edit/objects/placement.h"
#include "core/edit/properties/field_maker.h"
#include "core/map/templates.h"

#include "core/render/compose/object_text.h"
#include <QFileInfo>

namespace lozenge {
namespace {

using ObjectFieldMaker = FieldMaker<Object>;

const Tile *tileRecordOf(const Map &map, const Object &object)
{
    const TileRef ref = map.tileRef(object.gid);
    return ref ? ref.tileset().tile(ref.id) : nullptr;
}

/// Says whether the field comes from their templates and, if it does not, offers to make it so.
Field inheritable(Field field, ObjectField bit, const ObjectFieldMaker &make, const QSet<int> &ids)
{
    if (make.all([bit](const Object &object) { return object.source && !(object.overrides & bit); })) {
        field.inheritedFrom = Tr::tr("the template");
    } else if (!make.all([bit](const Object &object) { return !object.source || !(object.overrides & bit); })) {
        field.removeResets = true;
        field.remove = [ids, bit](Map &map) {
            for (const ObjectSlot slot : findObjects(map, ids)) {
                Object &object = map.findLayer(slot.layerId)->objects.edit(slot.index);
                object.overrides &= static_cast<std::uint16_t>(~bit);
                if (object.source)
                    inheritFrom(map, object, object.source);
            }
        };
    }
    return field;
}

/// For objects on a layer with its own grid, which cannot be between cells.
Field cellField(const Map &map, const ObjectFieldMaker &make, int layerId)
{
    const auto snapshot = std::make_shared<const Map>(map);
    const auto placer = std::make_shared<const Placer>(*snapshot, View{}, layerId);
    const auto cellOf = [snapshot, placer](const Object &object) {
        return placer->layer().pick(placer->spot(object)).cell;
    };
    const auto part = [&](const QString &label, int Cell::*axis, int end) {
        const auto set = [cellOf, placer, axis](Object &object, const QVariant &value) {
            Cell cell = cellOf(object);
            cell.*axis = value.toInt();
            placer->moveSpot(object, placer->layer().shiftedGrid().centre(cell));
        };
        const auto get = [cellOf, axis](const Object &object) { return cellOf(object).*axis; };
        return limited(make.field(FieldKind::Integer, label, get, set), 0, end - 1);
    };
    return rowField(Tr::tr("Cell"),
                    {part(Tr::tr("C"), &Cell::column, placer->layer().limits.right),
                     part(Tr::tr("R"), &Cell::row, placer->layer().limits.bottom)});
}

template <class Value>
Field textMemberField(const ObjectFieldMaker &make, FieldKind kind, const QString &label, Value ObjectText::*member)
{
    return make.field(
        kind, label, [member](const Object &object) { return QVariant::fromValue((*object.text).*member); },
        [member](Object &object, const QVariant &value) { object.text.edit().*member = value.value<Value>(); });
}

Field alignmentField(const ObjectFieldMaker &make, const QString &label, const QList<Qt::Alignment> &values,
                     const QStringList &names)
{
    const Qt::Alignment mask =
        values.first() & Qt::AlignHorizontal_Mask ? Qt::AlignHorizontal_Mask : Qt::AlignVertical_Mask;
    Field field = make.field(
        FieldKind::Choice, label,
        [=](const Object &object) {
            return std::max(0, static_cast<int>(values.indexOf(object.text->alignment & mask)));
        },
        [=](Object &object, const QVariant &index) {
            object.text.edit().alignment = (object.text->alignment & ~mask) | values.value(index.toInt());
        });
    field.choices = names;
    return field;
}

Field fontField(const ObjectFieldMaker &make)
{
    const auto flag = [&make](const QString &label, bool ObjectText::*member) {
        return textMemberField(make, FieldKind::Bool, label, member);
    };
    const ObjectText &first = *make.things().front()->text;
    return groupField(
        Tr::tr("Font"), Tr::tr("%1, %2 px").arg(first.fontFamily, QString::number(first.pixelSize)),
        {textMemberField(make, FieldKind::Text, Tr::tr("Family"), &ObjectText::fontFamily),
         limited(textMemberField(make, FieldKind::Integer, Tr::tr("Pixel size"), &ObjectText::pixelSize), 1, 2000),
         textMemberField(make, FieldKind::Color, Tr::tr("Colour"), &ObjectText::color),
         rowField(Tr::tr("Align"),
                  {alignmentField(make, Tr::tr("Across"),
                                  {Qt::AlignLeft, Qt::AlignHCenter, Qt::AlignRight, Qt::AlignJustify},
                                  {Tr::tr("Left"), Tr::tr("Centre"), Tr::tr("Right"), Tr::tr("Justify")}),
                   alignmentField(make, Tr::tr("Down"), {Qt::AlignTop, Qt::AlignVCenter, Qt::AlignBottom},
                                  {Tr::tr("Top"), Tr::tr("Middle"), Tr::tr("Bottom")})}),
         rowField(Tr::tr("Style"),
                  {flag(Tr::tr("Bold"), &ObjectText::bold), flag(Tr::tr("Italic"), &ObjectText::italic)}),
         rowField(Tr::tr("Line"),
                  {flag(Tr::tr("Under"), &ObjectText::underline), flag(Tr::tr("Through"), &ObjectText::strikeout)}),
         rowField(Tr::tr("Layout"),
                  {flag(Tr::tr("Wrap"), &ObjectText::wrap), flag(Tr::tr("Kerning"), &ObjectText::kerning)})});
}

Field flipField(const ObjectFieldMaker &make)
{
    const auto part = [&make](const QString &label, Gid flag) {
        return make.field(
            FieldKind::Bool, label, [flag](const Object &object) { return (object.gid & flag) != 0; },
            [flag](Object &object, const QVariant &on) {
                object.gid = on.toBool() ? object.gid | flag : object.gid & ~flag;
            });
    };
    return rowField(Tr::tr("Flip"), {part(Tr::tr("Across"), kFlipHorizontal), part(Tr::tr("Down"), kFlipVertical)});
}

Fields objectLookFields(const ObjectFieldMaker &make, const QSet<int> &ids, bool ownGrid)
{
    Fields fields;
    const auto add = [&](Field field, ObjectField bit) {
        fields.push_back(inheritable(std::move(field), bit, make, ids));
    };
    if (!ownGrid && make.all([](const Object &object) { return object.shape != ObjectShape::Point; }))
        add(limited(make.field(FieldKind::Number, Tr::tr("Rotation"), &Object::rotation), -360, 360, 15),
            RotationField);
    if (make.all([](const Object &object) { return object.gid != 0; }))
        add(flipField(make), TileField);
    if (make.all([](const Object &object) { return object.gid == 0 && object.shape <= ObjectShape::Capsule; })) {
        add(make.choice(
                Tr::tr("Shape"), &Object::shape,
                {shapeName(ObjectShape::Rectangle), shapeName(ObjectShape::Ellipse), shapeName(ObjectShape::Capsule)}),
            ShapeField);
    }
    if (make.all([](const Object &object) { return object.gid == 0 && object.points.size() > 2; })) {
        add(make.field(
                FieldKind::Bool, Tr::tr("Closed"),
                [](const Object &object) { return object.shape == ObjectShape::Polygon; },
                [](Object &object, const QVariant &on) {
                    object.shape = on.toBool() ? ObjectShape::Polygon : ObjectShape::Polyline;
                }),
            ShapeField);
    }
    add(limited(make.field(FieldKind::Number, Tr::tr("Opacity"), &Object::opacity), 0, 1, 0.05), OpacityField);
    add(make.field(FieldKind::Bool, Tr::tr("Visible"), &Object::visible), VisibleField);
    return fields;
}

void appendObjectProperties(Fields &fields, const Map &map, const ObjectFieldMaker &make, const SharedTypes &types)
{
    make.appendCustom(fields, map, types, [map, types](Holder &holder, const Object &object) {
        const Tile *tile = tileRecordOf(map, object);
        addClassBase(holder, object.className.isEmpty() && tile ? tile->className : object.className, *types);
        if (tile)
            holder.bases.push_back({Tr::tr("the tile"), tile->properties});
        if (object.source)
            holder.bases.push_back({Tr::tr("the template"), object.source->object.properties});
    });
}

} // namespace

Fields objectFields(const Map &map, const QSet<int> &objectIds, const SharedTypes &types)
{
    const std::vector<ObjectSlot> found = findObjects(map, objectIds);
    if (found.empty())
        return {};
    std::vector<const Object *> objects;
    objects.reserve(found.size());
    for (const ObjectSlot slot : found)
        objects.push_back(&objectAt(map, slot));
    const ObjectFieldMaker make(objects, [objectIds](Map &edited, const std::function<void(Object &)> &change) {
        for (const ObjectSlot slot : findObjects(edited, objectIds)) {
            editObject(edited, slot, [&change](Object &object) {
                const Cow<ObjectText> before = object.text;
                change(object);
                if (object.text != before)
                    object.size = sizeShowingText(object);
            });
        }
    });
    const auto onOwnGrid = [&map](ObjectSlot slot) { return hasOwnGrid(*map.findLayer(slot.layerId)); };
    const bool ownGrid = std::ranges::any_of(found, onOwnGrid);

    Fields fields;
    const auto add = [&](Field field, ObjectField bit) {
        fields.push_back(inheritable(std::move(field), bit, make, objectIds));
    };
    if (objects.size() > 1)
        fields.push_back(infoField(Tr::tr("Selected"), Tr::tr("%L1 objects").arg(objects.size())));
    if (const SharedTemplate &source = objects.front()->source; source && objects.size() == 1)
        fields.push_back(
            explained(infoField(Tr::tr("Template"), QFileInfo(source->file.path).fileName()), source->file.path));
    add(make.field(FieldKind::Text, Tr::tr("Name"), &Object::name), NameField);
    add(make.className(*types, QStringLiteral("object")), ClassField);
    if (const Tile *tile = tileRecordOf(map, *objects.front()); tile && objects.size() == 1)
        fields.back().summary = tile->className;
    if (make.all([](const Object &object) { return object.gid == 0 && object.shape == ObjectShape::Text; })) {
        add(textMemberField(make, FieldKind::LongText, Tr::tr("Text"), &ObjectText::text), TextField);
        add(fontField(make), TextField);
    }
    appendObjectProperties(fields, map, make, types);
    fields.push_back({.kind = FieldKind::Heading,
                      .label = objects.size() == 1 ? Tr::tr("Object %1").arg(objects.front()->id) : Tr::tr("Objects"),
                      .key = QStringLiteral("object")});
    if (!ownGrid)
        fields.push_back(make.pair(Tr::tr("Position"), &Object::position));
    else if (found.front().layerId == found.back().layerId)
        fields.push_back(cellField(map, make, found.front().layerId));
    if (!ownGrid
        && make.all([](const Object &object) { return object.shape != ObjectShape::Point && object.points.isEmpty(); }))
        add(limited(make.pair(Tr::tr("Size"), &Object::size, Tr::tr("W"), Tr::tr("H")), 0, 1e9), SizeField);
    std::ranges::move(objectLookFields(make, objectIds, ownGrid), std::back_inserter(fields));
    return fields;
}

} // namespace lozenge
