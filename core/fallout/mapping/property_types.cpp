#include "core/fallout/fallout_file.h"
#include "core/fallout/game/directions.h"
#include "core/fallout/mapping/fields.h"

namespace lozenge::fallout {
namespace {

Properties defaultsOf(const Fields &fields)
{
    std::array<Word, HeaderWord::Count> words{};
    for (const Field &field : fields)
        words[field.word] = field.fallback;
    Properties members;
    appendFields(members, fields, words, true);
    for (Property &member : members) {
        if (member.name == names().orientation)
            member.customType = names().directionEnum;
    }
    return members;
}

} // namespace

PropertyTypes propertyTypes()
{
    const QStringList asProperty{QStringLiteral("property")};
    const QStringList asObject{QStringLiteral("object")};
    const Property script = Property::ofInt(names().script, -1);
    Property inventory = Property::ofList(names().inventory, {});
    inventory.customType = names().itemClass;

    PropertyTypes types;
    types.enums.insert(names().flagsEnum, {flagNames(), false, true});
    types.enums.insert(names().directionEnum, {directionNames(), true, false});
    Properties common = defaultsOf(objectFields());
    common.insert(4, script);
    for (const QString &name : objectClasses())
        types.classes.insert(name, {common, asObject});
    for (const int holder : {ObjectType::Item, ObjectType::Critter})
        types.classes[objectClasses()[holder]].members.insert(5, inventory);
    types.classes.insert(names().spatialClass, {{script, Property::ofInt(names().radius, 0)}, asObject});

    const Properties quantity{Property::ofInt(names().quantity, 1)};
    types.classes.insert(names().itemClass, {quantity + common + Properties{inventory}, asProperty});
    types.classes.insert(names().slotClass, {defaultsOf(slotFields()), asProperty});
    types.classes.insert(names().looseClass, {defaultsOf(looseSlotFields()) + defaultsOf(slotFields()), asProperty});
    for (const TailLayout &layout : tailLayouts()) {
        if (!types.classes.contains(layout.className()))
            types.classes.insert(layout.className(), {defaultsOf(layout.fields), asProperty});
    }
    return types;
}

} // namespace lozenge::fallout
