#include "core/fallout/mapping/fields.h"

namespace lozenge::fallout {
namespace {

Field optionalField(const char *name, int word, Word fallback = 0)
{
    return {QString::fromLatin1(name), word, fallback};
}

Field statedField(const char *name, int word, Word fallback = 0)
{
    return {QString::fromLatin1(name), word, fallback, Field::Form::Stated};
}

Field positionField(int word) { return {names().hex, word, -1, Field::Form::Position}; }

} // namespace

const Names &names()
{
    static const Names all;
    return all;
}

const Fields &headerFields()
{
    static const Fields fields{
        statedField("mapVersion", HeaderWord::Version, 20),
        statedField("startHex", HeaderWord::StartHex, kUsualStartHex),
        statedField("startElevation", HeaderWord::StartElevation),
        statedField("startOrientation", HeaderWord::StartOrientation),
        statedField("mapScript", HeaderWord::Script),
        statedField("mapNumber", HeaderWord::MapNumber, -1),
        statedField("darkness", HeaderWord::Darkness, 1),
        statedField("lastVisit", HeaderWord::LastVisit),
    };
    return fields;
}

const Fields &objectFields()
{
    static const Fields fields{
        {names().pid, ObjectWord::Pid, 0, Field::Form::Stated},
        {names().fid, ObjectWord::Fid, 0, Field::Form::Stated},
        {names().flags, ObjectWord::Flags, 0, Field::Form::Flags},
        {names().orientation, ObjectWord::Orientation},
        {names().frame, ObjectWord::Frame},
        {names().shiftX, ObjectWord::ShiftX},
        {names().shiftY, ObjectWord::ShiftY},
        {names().lightRadius, ObjectWord::LightRadius},
        {names().lightStrength, ObjectWord::LightStrength},
        {names().objectId, ObjectWord::Id},
        {names().combatId, ObjectWord::CombatId, -1},
        {names().state, ObjectWord::State},
        optionalField("outline", ObjectWord::Outline),
    };
    return fields;
}

const Fields &heldFields()
{
    static const Fields fields{{names().hex, ObjectWord::Hex, -1}, {names().elevation, ObjectWord::Elevation}};
    return fields;
}

const Fields &slotFields()
{
    static const Fields fields{
        {names().sid, SlotWord::Sid, -1, Field::Form::Stated},
        optionalField("slotFlags", SlotWord::Flags),
        optionalField("firstLocal", SlotWord::FirstLocal, -1),
        optionalField("localCount", SlotWord::LocalCount),
        optionalField("returnValue", SlotWord::ReturnValue),
        optionalField("action", SlotWord::Action),
        optionalField("parameter", SlotWord::Parameter),
        optionalField("actionInUse", SlotWord::ActionInUse, -1),
        optionalField("override", SlotWord::Override),
        optionalField("amount", SlotWord::Amount),
        optionalField("unknown1", SlotWord::Unknown1),
        optionalField("unknown2", SlotWord::Unknown2),
        optionalField("link", SlotWord::Link, -1),
    };
    return fields;
}

const Fields &looseSlotFields()
{
    static const Fields fields{{names().script, SlotWord::Line, -1, Field::Form::Stated},
                               optionalField("positionOrTime", SlotWord::Where),
                               {names().radius, SlotWord::Radius}};
    return fields;
}

const std::vector<TailLayout> &tailLayouts()
{
    constexpr int item = ObjectType::Item;
    constexpr int scenery = ObjectType::Scenery;
    const auto layout = [](const char *name, int type, QList<int> subtypes, bool isGuess, int version, Fields fields) {
        return TailLayout{QString::fromLatin1(name), type, std::move(subtypes), isGuess, version, std::move(fields)};
    };
    static const std::vector<TailLayout> layouts{
        layout("critter", ObjectType::Critter, {}, true, 0,
               {statedField("hitPoints", 7), statedField("actionPoints", 2), statedField("aiPacket", 4),
                statedField("team", 5), optionalField("radiation", 8), optionalField("poison", 9),
                optionalField("lastDamage", 0), optionalField("manoeuvre", 1), optionalField("combatResults", 3),
                optionalField("lastAttacker", 6, -1)}),
        layout("exit", ObjectType::Misc, {}, true, 0,
               {statedField("map", 0, -2), statedField("hex", 1, -1), statedField("elevation", 2),
                statedField("orientation", 3)}),
        layout("weapon", item, {3}, true, 0, {statedField("rounds", 0), statedField("ammunitionPid", 1, -1)}),
        layout("ammunition", item, {4}, false, 0, {statedField("rounds", 0)}),
        layout("miscItem", item, {5}, false, 0, {statedField("charges", 0)}),
        layout("key", item, {6}, false, 0, {statedField("code", 0)}),
        layout("itemData", item, {}, true, 0, {statedField("value", 0)}),
        layout("door", scenery, {0}, true, 20, {statedField("openFlags", 0)}),
        layout("door", scenery, {0}, false, 19, {statedField("openFlags", 0)}),
        layout("stairs", scenery, {1}, false, 0, {positionField(0), statedField("map", 1, -1)}),
        layout("elevator", scenery, {2}, false, 0, {statedField("type", 0), statedField("level", 1)}),
        layout("ladder", scenery, {3, 4}, false, 20, {statedField("map", 0, -1), positionField(1)}),
        layout("ladder", scenery, {3, 4}, false, 19, {positionField(0)}),
        layout("doorOrLadder", scenery, {}, true, 19, {statedField("value", 0)}),
        layout("stairsOrElevator", scenery, {}, true, 19, {statedField("first", 0), statedField("second", 1)}),
        layout("passage", scenery, {}, true, 20, {statedField("first", 0), statedField("second", 1)}),
    };
    return layouts;
}

QString TailLayout::className() const { return QStringLiteral("fallout.") + name.front().toUpper() + name.sliced(1); }

const TailLayout *tailOfSubtype(int type, int subtype, int version)
{
    const auto found = std::ranges::find_if(tailLayouts(), [&](const TailLayout &layout) {
        return layout.type == type && layout.subtypes.contains(subtype)
            && (layout.version == 0 || layout.version == version);
    });
    return found == tailLayouts().end() ? nullptr : &*found;
}

const TailLayout *tailOfLength(int type, int length, int subtype, int version)
{
    if (const TailLayout *told = tailOfSubtype(type, subtype, version); told && told->length() == length)
        return told;
    const auto found = std::ranges::find_if(tailLayouts(), [&](const TailLayout &layout) {
        return layout.isGuess && layout.type == type && layout.length() == length
            && (layout.version == 0 || layout.version == version);
    });
    return found == tailLayouts().end() ? nullptr : &*found;
}

const QStringList &objectClasses()
{
    static const QStringList classes =
        QStringLiteral("item,critter,scenery,wall,tile,misc,blocker,scroll blocker,exit grid,junk").split(u',')
        << names().spatialClass;
    return classes;
}

const QString &blockerClass() { return objectClasses()[ObjectType::Count]; }

const QString &classOf(Word pid)
{
    enum : std::uint8_t { ScrollBlocker = ObjectType::Count + 1, ExitGrid, Junk };
    if (!isPid(pid))
        return objectClasses()[Junk];
    if (pid == kScrollBlockerPid)
        return objectClasses()[ScrollBlocker];
    return objectClasses()[isExitGrid(pid) ? int{ExitGrid} : topByte(pid)];
}

const QStringList &flagNames()
{
    static const QStringList all =
        QStringLiteral("Hidden,Bit1,NeverSaved,Flat,NoBlock,GivesLight,Bit6,Bit7,Bit8,Bit9,NeverRemoved,MultiHex,"
                       "NoHighlight,Bit13,TransRed,TransNone,TransWall,TransGlass,TransSteam,TransEnergy,Bit20,Bit21,"
                       "Bit22,Bit23,LeftHand,RightHand,Worn,Bit27,WallTransEnd,LightThrough,Seen,ShootThrough")
            .split(u',');
    return all;
}

} // namespace lozenge::fallout
