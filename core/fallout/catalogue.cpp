#include "core/fallout/catalogue.h"

#include "core/base/tr.h"
#include "core/fallout/fallout_game.h"
#include "core/fallout/mapping/mapping.h"
#include "core/fallout/mapping/scripts.h"

#include <map>

namespace lozenge::fallout {
namespace {

/// What is left of an object once all that belongs to that one instance is gone.
Object kindOf(const Properties &properties, int version)
{
    const Names &n = names();
    const TailLayout *tail = tailIn(properties, version);
    const auto fieldOfKind = [&](const QString &name) {
        return name == n.pid || name == n.fid || name == n.flags || name.startsWith(u"light")
            || (tail && name == tail->name);
    };
    Object object;
    object.shape = ObjectShape::Point;
    for (const Property &property : properties) {
        if (fieldOfKind(property.name))
            object.properties.append(property);
    }
    constexpr Word kHeldOrSeen = 0x47000000;
    const Word flags = flagsOf(object) & ~(kHeldOrSeen | kHiddenFlag);
    for (Property &property : object.properties) {
        if (property.name == n.flags)
            property.value = flagsText(flags);
    }
    object.className = classOf(wordOf(properties, n.pid), flags);
    return object;
}

QString artFileOf(const GameData &game, const Object &object)
{
    return game.artPath(wordOf(object.properties, names().fid)).section(u'/', -1);
}

/// Such as "door" or "weapon" where its fields tell that much, else its class.
QString sortOf(const Object &object, Word pid, int version)
{
    const TailLayout *tail = hasSubtype(pid) ? tailIn(object.properties, version) : nullptr;
    return tail && !tail->subtypes.isEmpty() ? tail->name : object.className;
}

QString nameWithoutTexts(Word pid, const QString &sort, const QString &artFile)
{
    return artFile.isEmpty() || topByte(pid) == ObjectType::Misc ? sort + u' ' + QString::number(serialOf(pid))
                                                                 : artFile.section(u'.', 0, 0);
}

class CatalogueBuilder {
public:
    CatalogueBuilder(const GameData &game, int version) : m_game(game), m_version(version) {}

    void addPrototype(const Prototype &prototype)
    {
        if (m_entries.contains(prototype.pid))
            return;
        Object object = objectFromRecord(newRecord(prototype, m_version), m_version, m_game);
        object.position = {};
        if (prototype.scriptLine >= 0)
            object.properties.append(Property::ofInt(names().script, prototype.scriptLine));
        add(prototype.pid, std::move(object), m_game.nameOf(prototype));
    }

    void addUse(const Properties &properties)
    {
        const Word pid = wordOf(properties, names().pid);
        if (!isPid(pid))
            return;
        // A prototype with another length than the map's objects is another game's.
        const auto known = m_entries.find(pid);
        if (known == m_entries.end() || tailLength(known->second.object.properties) != tailLength(properties))
            add(pid, kindOf(properties, m_version), {});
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
        m_entries[pid] = {std::move(object), name, file.isEmpty() ? details : details + u' ' + file};
    }

    const GameData &m_game;
    int m_version;
    std::map<Word, CatalogueEntry> m_entries;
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

bool stacksWith(const Properties &held, const Properties &item)
{
    const TailLayout *tail = tailIn(item, 20);
    return wordOf(held, names().pid) == wordOf(item, names().pid) && wordOf(held, names().script, -1) < 0
        && wordOf(item, names().script, -1) < 0 && !named(held, names().inventory)
        && (!tail || membersOf(held, tail->name) == membersOf(item, tail->name));
}

void addToInventory(Object &holder, const Object &item, FreshIds &fresh)
{
    const Names &n = names();
    Properties entries = membersOf(holder.properties, n.inventory);
    const auto stack = std::ranges::find_if(
        entries, [&](const Property &entry) { return stacksWith(entry.members, item.properties); });
    if (stack != entries.end()) {
        setProperty(stack->members, Property::ofInt(n.quantity, qint64{wordOf(stack->members, n.quantity, 1)} + 1));
    } else {
        Properties members = Properties{Property::ofInt(n.quantity, 1)} + item.properties;
        setProperty(members, Property::ofInt(n.objectId, fresh.objectId()));
        entries.append(Property::ofClass({}, n.itemClass, members));
    }
    setProperty(holder.properties, Property::ofList(n.inventory, entries));
}

} // namespace

std::vector<CatalogueEntry> catalogue(const Map &map, Progress *progress)
{
    const GameData &game = gameDataOf(map);
    CatalogueBuilder builder(game, wordOf(map.properties, names().version, 20));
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
            builder.addUse(object.properties);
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
    const GameData &game = gameDataOf(map);
    if (!findProperty(object.properties, names().pid))
        return {};
    const Word pid = wordOf(object.properties, names().pid);
    const std::optional<Prototype> prototype = isPid(pid) ? game.prototype(pid) : std::nullopt;
    QString name = prototype ? game.nameOf(*prototype) : QString();
    if (!name.isEmpty())
        return name;
    const QString sort = sortOf(object, pid, wordOf(map.properties, names().version, 20));
    return nameWithoutTexts(pid, sort, artFileOf(game, object));
}

bool isItem(const Object &object)
{
    const Word pid = wordOf(object.properties, names().pid);
    return isPid(pid) && topByte(pid) == ObjectType::Item;
}

int addToInventories(Map &map, const QList<int> &holders, const Object &item)
{
    const QSet<int> wanted(holders.begin(), holders.end());
    FreshIds fresh(map);
    int taken = 0;
    for (Layer *layer : map.allLayers()) {
        for (int index = 0; index < layer->objects.size(); ++index) {
            const Object &holder = layer->objects[index];
            const Word pid = wanted.contains(holder.id) ? wordOf(holder.properties, names().pid) : 0;
            if (isPid(pid) && topByte(pid) <= ObjectType::Critter) {
                addToInventory(layer->objects.edit(index), item, fresh);
                ++taken;
            }
        }
    }
    return taken;
}

} // namespace lozenge::fallout
