#include "core/fallout/rules/list_checks.h"

#include "core/base/tr.h"
#include "core/fallout/fallout_game.h"
#include "core/fallout/mapping/fields.h"
#include "core/fallout/rules/entrances.h"

namespace lozenge::fallout {
namespace {

class ListChecker {
public:
    explicit ListChecker(const Map &map) : m_game(gameDataOf(map)), m_version(versionOf(map))
    {
        for (int type = 0; type < ObjectType::Count; ++type)
            m_prototypes[type] = m_game.prototypeCount(type);
    }

    /// `number` counts from 1. Id 0 is the map itself.
    void checkScript(int id, qint64 number)
    {
        if (m_scripts > 0 && number > m_scripts)
            report(id, Tr::tr("has script %1, but scripts.lst has only %2").arg(number).arg(m_scripts));
    }

    void checkObject(int id, const Properties &properties, bool carried)
    {
        const Names &n = names();
        checkScript(id, qint64{wordOf(properties, n.script, -1)} + 1);
        const Word pid = wordOf(properties, n.pid);
        if (!isPid(pid))
            return;
        if (const int count = m_prototypes[topByte(pid)]; count > 0 && serialOf(pid) > count) {
            report(id,
                   (carried ? Tr::tr("carries %1 %2, but the game lists only %3")
                            : Tr::tr("is %1 %2, but the game lists only %3"))
                       .arg(objectClasses()[topByte(pid)])
                       .arg(serialOf(pid))
                       .arg(count));
        }
        if (const Word fid = wordOf(properties, n.fid); carried && lacksArt(fid))
            report(id,
                   Tr::tr("carries item %1, whose art (fid %2) the game does not have").arg(serialOf(pid)).arg(fid));
        const std::optional<Destination> to = m_maps > 0 ? destinationOf(properties, m_version) : std::nullopt;
        if (to && to->passage != Passage::Elevator && to->map >= m_maps)
            report(id, Tr::tr("leads to map %1, but maps.txt ends at %2").arg(to->map).arg(m_maps - 1));
        for (const Property &entry : membersOf(properties, n.inventory))
            checkObject(id, entry.members, true);
    }

    QStringList found;

private:
    /// A mod's folder alone has the whole list, but only the files that it adds.
    bool lacksArt(Word fid) const
    {
        if (m_game.artCount(fid >> 24 & 0xF) == 0)
            return false;
        const QString path = m_game.artPath(fid);
        return path.isEmpty() || (m_game.files().hasMaster() && !m_game.files().contains(path));
    }

    /// Of objects with the same fault, the first is named.
    void report(int id, const QString &fault)
    {
        constexpr int kMostReported = 20;
        if (found.size() >= kMostReported || m_reported.contains(fault))
            return;
        m_reported.insert(fault);
        found.append(id == 0 ? Tr::tr("the header %1").arg(fault) : Tr::tr("object %1 %2").arg(id).arg(fault));
    }

    const GameData &m_game;
    int m_version;
    qsizetype m_scripts = m_game.listing(GameList::ScriptFiles).size();
    qsizetype m_maps = m_game.listing(GameList::Maps).size();
    std::array<int, ObjectType::Count> m_prototypes{};
    QSet<QString> m_reported;
};

} // namespace

QStringList beyondTheLists(const Map &map)
{
    ListChecker checker(map);
    checker.checkScript(0, wordOf(map.properties, names().mapScript));
    for (const Layer *layer : map.allLayers()) {
        for (const Object &object : layer->objects)
            checker.checkObject(object.id, object.properties, false);
    }
    return checker.found;
}

} // namespace lozenge::fallout
