#include "core/fallout/game/prototype.h"

#include "core/base/tr.h"
#include "core/fallout/byte_cursor.h"

namespace lozenge::fallout {
namespace {

bool isLadder(const Prototype &prototype)
{
    return topByte(prototype.pid) == ObjectType::Scenery && (prototype.subtype == 3 || prototype.subtype == 4);
}

/// A word that a short file lacks reads as zero: the sizes of real prototypes vary.
std::vector<Word> startingTail(QByteArrayView bytes, const Prototype &prototype)
{
    const auto at = [&](int position) { return ByteCursor(bytes, position).word(); };
    if (isExitGrid(prototype.pid))
        return {-2, -1, 0, 0};
    if (isLadder(prototype))
        return {0, at(41)}; // To a ladder, map 0 is its own and -1 the town map.
    if (topByte(prototype.pid) == ObjectType::Critter) {
        const auto stat = [&](int index) {
            return static_cast<Word>(qint64{at(48 + 4 * index)} + at(188 + 4 * index));
        };
        return {0, 0, stat(8), 0, at(36), at(40), -1, stat(7), 0, 0};
    }
    const bool item = topByte(prototype.pid) == ObjectType::Item;
    const std::vector<std::vector<Word>> bySubtype = item
        ? std::vector<std::vector<Word>>{{}, {}, {}, {at(117), at(113)}, {at(61)}, {at(65)}, {at(57)}}
        : std::vector<std::vector<Word>>{{at(41)}, {at(41), at(45)}, {at(41), at(45)}};
    return prototype.subtype >= 0 && prototype.subtype < std::ssize(bySubtype) ? bySubtype[prototype.subtype]
                                                                               : std::vector<Word>();
}

} // namespace

Result<Prototype> parsePrototype(QByteArrayView bytes)
{
    ByteCursor cursor(bytes);
    Prototype prototype;
    prototype.pid = cursor.word();
    prototype.textNumber = cursor.word();
    prototype.fid = cursor.word();
    const int type = topByte(prototype.pid);
    if (type != ObjectType::Tile) {
        prototype.lightRadius = cursor.word();
        prototype.lightStrength = cursor.word();
    }
    prototype.flags = cursor.word();
    if (type != ObjectType::Tile && type != ObjectType::Misc) {
        prototype.moreFlags = cursor.word();
        const Word script = cursor.word();
        prototype.scriptLine = script == -1 ? -1 : serialOf(script);
    }
    if (hasSubtype(prototype.pid))
        prototype.subtype = cursor.word();
    if (cursor.overran() || !isPid(prototype.pid))
        return failure(Tr::tr("it is not a prototype"));
    if (type == ObjectType::Item) {
        prototype.inventoryFid = ByteCursor(bytes, 52).word();
        prototype.weaponCode = prototype.subtype == ItemSubtype::Weapon ? ByteCursor(bytes, 57).word() & 0xF : 0;
    }
    prototype.tail = startingTail(bytes, prototype);
    return prototype;
}

ObjectRecord newRecord(const Prototype &prototype, int version)
{
    // Flat, no block, multi-hex, no highlight, the kinds of translucency, wall end, light and shots pass.
    constexpr auto kInheritedFlags = static_cast<Word>(0xB00FD818);
    ObjectRecord record;
    auto &words = record.words;
    words[ObjectWord::Pid] = prototype.pid;
    words[ObjectWord::Fid] = prototype.fid;
    words[ObjectWord::Flags] = (prototype.flags & kInheritedFlags) | (prototype.lightStrength > 0 ? kLightFlag : 0);
    words[ObjectWord::LightRadius] = prototype.lightRadius;
    words[ObjectWord::LightStrength] = prototype.lightStrength;
    words[ObjectWord::CombatId] = words[ObjectWord::Sid] = words[ObjectWord::ScriptLine] = -1;
    record.tail = prototype.tail;
    if (version == 19 && isLadder(prototype))
        record.tail.erase(record.tail.begin());
    return record;
}

} // namespace lozenge::fallout
