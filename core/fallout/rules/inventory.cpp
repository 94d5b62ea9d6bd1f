#include "core/fallout/rules/inventory.h"

#include "core/fallout/fallout_game.h"
#include "core/fallout/mapping/mapping.h"
#include "core/fallout/mapping/scripts.h"
#include "core/fallout/rules/switches.h"

namespace lozenge::fallout {
namespace {

constexpr std::array<Word, 4> kFlagOfHeld{0, kRightHandFlag, kLeftHandFlag, kWornFlag};

bool stacksWith(const Properties &held, const Properties &item)
{
    const TailLayout *tail = tailIn(item, 20);
    return wordOf(held, names().pid) == wordOf(item, names().pid) && wordOf(held, names().script, -1) < 0
        && wordOf(item, names().script, -1) < 0 && !named(held, names().inventory) && heldOf(held) == Held::No
        && (!tail || membersOf(held, tail->name) == membersOf(item, tail->name));
}

void storeEntries(Properties &holder, const Properties &entries)
{
    entries.isEmpty() ? removeProperty(holder, names().inventory)
                      : setProperty(holder, Property::ofList(names().inventory, entries));
}

/// Many critters have no art for some weapons, and the game would then show nothing at all.
void fitWeaponArt(const GameData &game, Properties &critter)
{
    const Names &n = names();
    constexpr Word kWeaponBits = 0xF000;
    if (isOn(critter, Switch::Dead))
        return;
    const Word unarmed = wordOf(critter, n.fid) & ~kWeaponBits;
    Word fid = unarmed;
    for (const Property &entry : membersOf(critter, n.inventory)) {
        if (heldOf(entry.members) == Held::RightHand)
            fid = unarmed | game.prototype(wordOf(entry.members, n.pid)).value_or(Prototype()).weaponCode << 12;
    }
    setWord(critter, n.fid, game.files().contains(game.artPath(fid)) ? fid : unarmed);
}

} // namespace

bool isItem(const Object &object)
{
    const Word pid = wordOf(object.properties, names().pid);
    return isPid(pid) && topByte(pid) == ObjectType::Item;
}

bool canCarry(const GameData &game, const Properties &holder)
{
    return topByte(wordOf(holder, names().pid)) == ObjectType::Critter || isContainer(game, holder)
        || named(holder, names().inventory);
}

int addItem(Properties &holder, const Properties &item, FreshIds &fresh)
{
    const Names &n = names();
    Properties entries = membersOf(holder, n.inventory);
    const qsizetype index = std::ranges::find_if(entries.cbegin(), entries.cend(),
                                                 [&](const Property &entry) { return stacksWith(entry.members, item); })
        - entries.cbegin();
    if (index < entries.size()) {
        Properties &stack = entries[index].members;
        setProperty(stack, Property::ofInt(n.quantity, qint64{wordOf(stack, n.quantity, 1)} + 1));
    } else {
        Properties members = Properties{Property::ofInt(n.quantity, 1)} + item;
        setProperty(members, Property::ofInt(n.objectId, fresh.objectId()));
        entries.append(Property::ofClass({}, n.itemClass, members));
    }
    storeEntries(holder, entries);
    return static_cast<int>(index);
}

int addToInventories(Map &map, const QList<int> &holders, const Object &item)
{
    const QSet<int> wanted(holders.begin(), holders.end());
    FreshIds fresh(map);
    int taken = 0;
    for (Layer *layer : map.allLayers()) {
        for (int index = 0; index < layer->objects.size(); ++index) {
            const Object &holder = layer->objects[index];
            if (wanted.contains(holder.id) && canCarry(gameDataOf(map), holder.properties)) {
                addItem(layer->objects.edit(index).properties, item.properties, fresh);
                ++taken;
            }
        }
    }
    return taken;
}

void setQuantity(const GameData &game, Properties &holder, int index, int quantity)
{
    Properties entries = membersOf(holder, names().inventory);
    const bool disarms = quantity <= 0 && heldOf(entries[index].members) == Held::RightHand;
    if (quantity > 0)
        setProperty(entries[index].members, Property::ofInt(names().quantity, quantity));
    else
        entries.removeAt(index);
    storeEntries(holder, entries);
    if (disarms)
        fitWeaponArt(game, holder);
}

Held heldOf(const Properties &entry)
{
    const auto found = std::ranges::find_if(kFlagOfHeld, [flags = flagsIn(entry)](Word flag) { return flags & flag; });
    return found == kFlagOfHeld.end() ? Held::No : static_cast<Held>(found - kFlagOfHeld.begin());
}

QList<Held> waysToHold(const GameData &game, const Properties &holder, const Properties &entry)
{
    if (topByte(wordOf(holder, names().pid)) != ObjectType::Critter)
        return {Held::No};
    const std::optional<Prototype> kind = game.prototype(wordOf(entry, names().pid));
    QList<Held> ways{Held::No};
    if (!kind || kind->subtype != ItemSubtype::Armour)
        ways << Held::RightHand << Held::LeftHand;
    if (kind ? kind->subtype == ItemSubtype::Armour : !tailIn(entry, 20))
        ways << Held::Worn;
    if (!ways.contains(heldOf(entry)))
        ways << heldOf(entry);
    return ways;
}

void setHeld(const GameData &game, Properties &holder, int index, Held held, FreshIds &fresh)
{
    const Names &n = names();
    Properties entries = membersOf(holder, n.inventory);
    const Word flag = kFlagOfHeld[static_cast<std::size_t>(held)];
    const Held before = heldOf(entries[index].members);
    if (before == held)
        return;
    for (Property &entry : entries)
        setFlags(entry.members, flag, false);
    setFlags(entries[index].members, kHeldFlags, false);
    if (const Word quantity = wordOf(entries[index].members, n.quantity, 1); quantity > 1 && flag != 0) {
        Property rest = entries[index];
        setProperty(rest.members, Property::ofInt(n.quantity, quantity - 1));
        setProperty(rest.members, Property::ofInt(n.objectId, fresh.objectId()));
        setProperty(entries[index].members, Property::ofInt(n.quantity, 1));
        entries.insert(index + 1, rest);
    }
    setFlags(entries[index].members, flag, true);
    storeEntries(holder, entries);
    if (held == Held::RightHand || before == Held::RightHand)
        fitWeaponArt(game, holder);
}

} // namespace lozenge::fallout
