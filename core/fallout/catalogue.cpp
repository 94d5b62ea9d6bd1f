#include "core/fallout/catalogue.h"

#include "core/base/tr.h"
#include "core/fallout/fallout_game.h"
#include "core/fallout/mapping/mapping.h"
#include "core/fallout/rules/entrances.h"
#include "core/fallout/rules/switches.h"

#include <map>

namespace lozenge::fallout {
namespace {

/// What is left of an object once all that belongs to that one instance is gone: doors are shut, critters live and are
/// unarmed, and passages lead nowhere.
Object kindOf(const GameData &game, const Properties &properties, const QString &className, int version)
{
    const Names &n = names();
    const TailLayout *tail = tailIn(properties, version);
    Object object{.className = className, .shape = ObjectShape::Point};
    Properties &kept = object.properties;
    for (const Property &property : properties) {
        const QString &name = property.name;
        if (name == n.pid || name == n.fid || name == n.flags || name.startsWith(u"light")
            || (tail && name == tail->name))
            kept.append(property);
    }
    setFlags(kept, kHeldFlags | kSeenFlag | kHiddenFlag, false);
    if (isDoor(kept)) {
        setSwitch(game, kept, Switch::Open, false);
        setSwitch(game, kept, Switch::Locked, false);
        for (const QString &name : {n.shiftX, n.shiftY})
            removeProperty(kept, name);
    } else if (hasSwitch(game, kept, Switch::Dead)) {
        setSwitch(game, kept, Switch::Dead, false);
        setWord(kept, n.fid, wordOf(kept, n.fid) & 0x0F000FFF);
    } else if (const std::optional<Destination> to = destinationOf(kept, version);
               to && to->passage != Passage::Elevator) {
        setDestination(kept, version, {to->passage, to->passage == Passage::Exit ? kWorldMap : kThisMap, {}});
    }
    return object;
}

Object objectOfPrototype(const GameData &game, const Prototype &prototype, int version)
{
    Object object = objectFromRecord(newRecord(prototype, version), version, game);
    object.position = {};
    if (prototype.scriptLine >= 0)
        object.properties.append(Property::ofInt(names().script, prototype.scriptLine));
    return object;
}

QString artFileOf(const GameData &game, const Object &object)
{
    return game.artPath(wordOf(object.properties, names().fid)).section(u'/', -1);
}

/// Its fields' name where that tells the subtype, else its class.
QString sortOf(const Object &object, Word pid, int version)
{
    const TailLayout *tail = hasSubtype(pid) ? tailIn(object.properties, version) : nullptr;
    return tail && !tail->subtypes.isEmpty() ? tail->name
        : object.className.isEmpty()         ? classOf(pid)
                                             : object.className;
}

QString nameWithoutTexts(Word pid, const QString &sort, const QString &artFile)
{
    return artFile.isEmpty() || topByte(pid) == ObjectType::Misc ? sort + u' ' + QString::number(serialOf(pid))
                                                                 : artFile.section(u'.', 0, 0);
}

QString nameOfKind(const GameData &game, const Object &object, int version)
{
    const Word pid = wordOf(object.properties, names().pid);
    const std::optional<Prototype> prototype = isPid(pid) ? game.prototype(pid) : std::nullopt;
    const QString name = prototype ? game.nameOf(*prototype) : QString();
    return name.isEmpty() ? nameWithoutTexts(pid, sortOf(object, pid, version), artFileOf(game, object)) : name;
}

class CatalogueBuilder {
public:
    CatalogueBuilder(const GameData &game, int version) : m_game(game), m_version(version) {}

    void addPrototype(const Prototype &prototype)
    {
        if (!m_entries.contains(prototype.pid))
            add(prototype.pid, objectOfPrototype(m_game, prototype, m_version), m_game.nameOf(prototype));
    }

    void addUse(const Properties &properties, const QString &className = {})
    {
        const Word pid = wordOf(properties, names().pid);
        if (!isPid(pid))
            return;
        // A prototype with another length than the map's objects is another game's. A corpse has lost its hit points.
        const auto known = m_entries.find(pid);
        const bool dead = topByte(pid) == ObjectType::Critter && isOn(properties, Switch::Dead);
        if (known == m_entries.end() || tailLength(known->second.object.properties) != tailLength(properties)
            || (!dead && m_fromCorpses.remove(pid))) {
            add(pid, kindOf(m_game, properties, className == blockerClass() ? className : classOf(pid), m_version), {});
            if (dead)
                m_fromCorpses.insert(pid);
        }
        ++m_entries[pid].uses;
        for (const Property &entry : membersOf(properties, names().inventory))
            addUse(entry.members);
    }

    std::vector<CatalogueEntry> finish()
    {
        std::vector<CatalogueEntry> entries;
        entries.reserve(m_entries.size() + 1);
        for (auto &[pid, entry] : m_entries)
            entries.push_back(std::move(entry));
        return entries;
    }

private:
    int tailLength(const Properties &properties) const
    {
        const TailLayout *tail = tailIn(properties, m_version);
        return tail ? tail->length() : 0;
    }

    void add(Word pid, Object object, QString name)
    {
        const QString file = artFileOf(m_game, object);
        if (name.isEmpty())
            name = nameWithoutTexts(pid, sortOf(object, pid, m_version), file);
        const QString details = Tr::tr("pid %1 (0x%2)").arg(pid).arg(pid, 8, 16, QChar(u'0'));
        m_entries[pid] = {std::move(object), name, file.isEmpty() ? details : file + QStringLiteral(" · ") + details,
                          m_entries[pid].uses};
    }

    const GameData &m_game;
    int m_version;
    std::map<Word, CatalogueEntry> m_entries;
    QSet<Word> m_fromCorpses;
};

/// The engine itself knows these pids, so every game has them.
std::vector<Prototype> enginePrototypes()
{
    constexpr auto kOutOfTheWay = static_cast<Word>(0xA0000018);
    std::vector<Prototype> prototypes{{.pid = kScrollBlockerPid, .fid = 0x05000001, .flags = kOutOfTheWay}};
    for (Word kind = 0; kind < kExitGridKinds; ++kind) {
        prototypes.push_back({.pid = kFirstExitGridPid + kind,
                              .fid = 0x05000021 + kind,
                              .flags = kOutOfTheWay | 0x8000,
                              .tail = {-2, -1, 0, 0}});
    }
    return prototypes;
}

CatalogueEntry spatialScriptEntry()
{
    CatalogueEntry entry{{}, Tr::tr("spatial script"), Tr::tr("runs when a critter comes within its radius")};
    entry.object.className = names().spatialClass;
    entry.object.shape = ObjectShape::Point;
    entry.object.properties = {Property::ofInt(names().radius, 1), Property::ofInt(names().script, -1)};
    return entry;
}

} // namespace

std::vector<CatalogueEntry> catalogue(const Map &map, Progress *progress)
{
    const GameData &game = gameDataOf(map);
    CatalogueBuilder builder(game, versionOf(map));
    for (int type = 0; type < ObjectType::Count; ++type) {
        const int count = type == ObjectType::Tile ? 0 : game.prototypeCount(type);
        for (int line = 1; line <= count && advance(progress, (type + 1.0 * line / count) / int{ObjectType::Count});
             ++line) {
            if (const std::optional<Prototype> prototype = game.prototype(type << 24 | line))
                builder.addPrototype(*prototype);
        }
    }
    for (const Prototype &prototype : enginePrototypes())
        builder.addPrototype(prototype);
    for (const Layer *layer : map.allLayers()) {
        for (const Object &object : layer->objects)
            builder.addUse(object.properties, object.className);
    }
    std::vector<CatalogueEntry> entries = builder.finish();
    entries.push_back(spatialScriptEntry());
    return entries;
}

bool matches(const CatalogueEntry &entry, const QString &query)
{
    const QString text = entry.name + u' ' + entry.details + u' ' + entry.object.className;
    return std::ranges::all_of(query.split(u' ', Qt::SkipEmptyParts),
                               [&](const QString &word) { return text.contains(word, Qt::CaseInsensitive); });
}

QString kindName(const Map &map, const Object &object)
{
    const Property *script = named(object.properties, names().script);
    if (script && object.className == names().spatialClass)
        return gameDataOf(map).listing(GameList::ScriptFiles).value(static_cast<int>(script->toInt()));
    return named(object.properties, names().pid) ? nameOfKind(gameDataOf(map), object, versionOf(map)) : QString();
}

QString sortName(const Map &map, const Object &object)
{
    const Word pid = wordOf(object.properties, names().pid);
    const std::optional<Prototype> kind = isPid(pid) ? gameDataOf(map).prototype(pid) : std::nullopt;
    if (kind && topByte(pid) == ObjectType::Item && kind->subtype >= 0 && kind->subtype < ItemSubtype::Weapon)
        return QStringList{Tr::tr("armour"), Tr::tr("container"), Tr::tr("drug")}[kind->subtype];
    return sortOf(object, pid, versionOf(map));
}

QString hiddenWords(const GameData &game, const Properties &properties)
{
    const Names &n = names();
    QString words;
    if (const Word script = wordOf(properties, n.script, -1); script >= 0)
        words = game.listing(GameList::Scripts).value(script);
    for (const Property &entry : membersOf(properties, n.inventory))
        words += u'\n' + nameOfKind(game, {.properties = entry.members}, 20) + u'\n' + hiddenWords(game, entry.members);
    return words;
}

std::optional<Object> newObject(const Map &map, Word pid)
{
    const GameData &game = gameDataOf(map);
    const std::vector<Prototype> builtIn = enginePrototypes();
    const auto known = std::ranges::find(builtIn, pid, &Prototype::pid);
    return (known != builtIn.end() ? *known : game.prototype(pid)).transform([&](const Prototype &prototype) {
        return objectOfPrototype(game, prototype, versionOf(map));
    });
}

} // namespace lozenge::fallout
