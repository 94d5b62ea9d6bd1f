#include "core/fallout/rules/switches.h"

#include "core/fallout/mapping/mapping.h"

namespace lozenge::fallout {
namespace {

constexpr Word kOpenBit = 1;
constexpr Word kLockedBit = 0x02000000;
constexpr Word kJammedBit = 0x04000000;
constexpr Word kDeadResult = 0x80;

/// A door keeps these bits in its tail, and a container in its state.
Word lockWord(const Properties &properties)
{
    const TailLayout *tail = tailIn(properties, 20);
    return tail ? wordOf(membersOf(properties, tail->name), tail->fields.front().name)
                : wordOf(properties, names().state);
}

void setLockBits(Properties &properties, Word bits, bool on)
{
    const Word word = on ? lockWord(properties) | bits : lockWord(properties) & ~bits;
    if (const TailLayout *tail = tailIn(properties, 20))
        setMember(properties, tail->name, tail->fields.front().name, word);
    else
        setWord(properties, names().state, word);
}

/// The game takes any frame but the first for open, and has moved the object along with its frames.
void setOpen(const GameData &game, Properties &properties, bool open)
{
    const Names &n = names();
    const auto artAt = [&](int frame) {
        return game.frame(wordOf(properties, n.fid), floorMod(wordOf(properties, n.orientation), 6), frame);
    };
    const std::optional<FrmFrame> from = artAt(wordOf(properties, n.frame));
    const int frame = !open ? 0 : from ? from->count - 1 : 1;
    if (const std::optional<FrmFrame> to = artAt(frame); from && to) {
        const QPoint way = to->travel - from->travel;
        setWord(properties, n.shiftX, static_cast<Word>(qint64{wordOf(properties, n.shiftX)} + way.x()));
        setWord(properties, n.shiftY, static_cast<Word>(qint64{wordOf(properties, n.shiftY)} + way.y()));
    }
    setWord(properties, n.frame, frame);
    if (!isDoor(properties))
        return;
    constexpr Word kOutOfTheWay = kNoBlockFlag | kLightPassesFlag | kShotsPassFlag;
    setLockBits(properties, kOpenBit, open);
    setFlags(properties, kOutOfTheWay, open);
    if (const std::optional<Prototype> prototype = game.prototype(wordOf(properties, n.pid)))
        setFlags(properties, prototype->flags & kOutOfTheWay, true);
}

void setLit(const GameData &game, Properties &properties, bool lit)
{
    constexpr int kUsualRadius = 4;
    const Names &n = names();
    const Prototype kind = game.prototype(wordOf(properties, n.pid)).value_or(Prototype());
    const auto firstGiven = [&](const QString &name, Word ofKind, Word usual) {
        return !lit ? 0 : wordOf(properties, name) > 0 ? wordOf(properties, name) : ofKind > 0 ? ofKind : usual;
    };
    setWord(properties, n.lightRadius, firstGiven(n.lightRadius, kind.lightRadius, kUsualRadius));
    setWord(properties, n.lightStrength, firstGiven(n.lightStrength, kind.lightStrength, kFullLight));
    setFlags(properties, kLightFlag, lit);
}

void setDead(const GameData &game, Properties &properties, bool dead)
{
    constexpr Word kPoseBits = 0x70FFF000; // Weapon, animation and direction file.
    constexpr Word kLyingOnItsBack = 48 << 16;
    constexpr Word kUsualHitPoints = 30;
    constexpr int kHitPointsWord = 7;
    const Names &n = names();
    const std::optional<Prototype> kind = game.prototype(wordOf(properties, n.pid));
    const Word full = kind && kind->tail[kHitPointsWord] > 0 ? kind->tail[kHitPointsWord] : kUsualHitPoints;
    setMember(properties, n.critter, "hitPoints", dead ? 0 : full);
    setMember(properties, n.critter, "combatResults", dead ? kDeadResult : 0);
    setWord(properties, n.fid, (wordOf(properties, n.fid) & ~kPoseBits) | (dead ? kLyingOnItsBack : 0));
    setWord(properties, n.frame, 0);
    setFlags(properties, kFlatFlag | kNoBlockFlag, dead);
}

/// The flag that is all there is to the last four switches.
Word flagOfSwitch(Switch which)
{
    return which == Switch::Blocks     ? kNoBlockFlag
        : which == Switch::Flat        ? kFlatFlag
        : which == Switch::LightPasses ? kLightPassesFlag
                                       : kShotsPassFlag;
}

} // namespace

bool isDoor(const Properties &properties)
{
    const TailLayout *tail = tailIn(properties, 20);
    return tail
        && (tail->name == u"door"
            || (tail->name == u"doorOrLadder" && (lockWord(properties) & ~(kOpenBit | kLockedBit | kJammedBit)) == 0));
}

bool isContainer(const GameData &game, const Properties &properties)
{
    const Word pid = wordOf(properties, names().pid);
    if (!isPid(pid) || topByte(pid) != ObjectType::Item || tailIn(properties, 20))
        return false;
    const std::optional<Prototype> prototype = game.prototype(pid);
    return !prototype || prototype->subtype == ItemSubtype::Container;
}

bool hasSwitch(const GameData &game, const Properties &properties, Switch which)
{
    const Word pid = wordOf(properties, names().pid);
    if (which == Switch::Locked || which == Switch::Open)
        return isDoor(properties) || isContainer(game, properties);
    if (which == Switch::Dead)
        return topByte(pid) == ObjectType::Critter;
    if (which == Switch::Blocks)
        return topByte(pid) >= ObjectType::Critter && topByte(pid) <= ObjectType::Wall;
    return isPid(pid) && topByte(pid) != ObjectType::Misc;
}

bool isOn(const Properties &properties, Switch which)
{
    const Names &n = names();
    switch (which) {
    case Switch::Locked:
        return lockWord(properties) & kLockedBit;
    case Switch::Open:
        return wordOf(properties, n.frame) != 0 || (isDoor(properties) && lockWord(properties) & kOpenBit);
    case Switch::Lit:
        return flagsIn(properties) & kLightFlag && wordOf(properties, n.lightStrength) > 0;
    case Switch::Dead:
        return wordOf(membersOf(properties, n.critter), "combatResults") & kDeadResult
            || wordOf(membersOf(properties, n.critter), "hitPoints") <= 0;
    default:
        return ((flagsIn(properties) & flagOfSwitch(which)) != 0) != (which == Switch::Blocks);
    }
}

void setSwitch(const GameData &game, Properties &properties, Switch which, bool on)
{
    if (isOn(properties, which) == on)
        return;
    switch (which) {
    case Switch::Locked:
        setLockBits(properties, on ? kLockedBit : kLockedBit | kJammedBit, on);
        return on ? setSwitch(game, properties, Switch::Open, false) : void();
    case Switch::Open:
        setOpen(game, properties, on);
        return on ? setSwitch(game, properties, Switch::Locked, false) : void();
    case Switch::Lit:
        return setLit(game, properties, on);
    case Switch::Dead:
        return setDead(game, properties, on);
    default:
        return setFlags(properties, flagOfSwitch(which), on != (which == Switch::Blocks));
    }
}

} // namespace lozenge::fallout
