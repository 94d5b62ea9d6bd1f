// GameData::listing().
#include "core/base/tr.h"
#include "core/fallout/game/game_data.h"

#include <QRegularExpression>

namespace lozenge::fallout {
namespace {

/// A line is "name.int ; remark # local_vars=8".
Listing listScripts(const GameData &game, bool described)
{
    constexpr int kFirstScriptName = 101;
    QStringList lines = game.text(QStringLiteral("scripts/scripts.lst")).split(u'\n');
    if (lines.last().isEmpty())
        lines.removeLast();
    Listing scripts;
    for (int line = 0; line < lines.size(); ++line) {
        const QString entry = lines[line].section(u'#', 0, 0);
        QStringList words{entry.section(u';', 0, 0).section(u'.', 0, 0).trimmed()};
        if (described)
            words << game.message("scrname", kFirstScriptName + line) << entry.section(u';', 1).simplified();
        words.removeAll(QString());
        words.removeDuplicates();
        scripts.insert(line, words.join(QStringLiteral(" · ")));
    }
    return scripts;
}

Listing listMaps(const GameData &game)
{
    constexpr int kFirstMapName = 200;
    const bool translated = game.language() != knownLanguages().first();
    Listing maps;
    for (const ListedMap &map : game.maps()) {
        const int number = static_cast<int>(maps.size());
        const QString own = translated ? game.message("map", kFirstMapName + kElevations * number) : QString();
        maps.insert(number, own.isEmpty() ? map.name : own + QStringLiteral(" · ") + map.name);
    }
    return maps;
}

Listing listAiPackets(const GameData &game)
{
    Listing packets;
    for (const Section &section : parseSections(game.text(QStringLiteral("data/ai.txt")))) {
        bool isNumber = false;
        if (const int number = section.values["packet_num"].toInt(&isNumber); isNumber)
            packets.insert(number, section.name);
    }
    return packets;
}

/// The game has no list of teams. Its scripts' sources name them; without those, a team is known by who is on it.
Listing listTeams(const GameData &game)
{
    constexpr int kTeamWord = 5;
    constexpr int kMembersNamed = 3;
    QMap<int, QStringList> members;
    for (int line = 1; line <= game.prototypeCount(ObjectType::Critter); ++line) {
        if (const std::optional<Prototype> critter = game.prototype(ObjectType::Critter << 24 | line)) {
            QStringList &named = members[critter->tail[kTeamWord]];
            if (const QString name = game.nameOf(*critter);
                !name.isEmpty() && named.size() < kMembersNamed && !named.contains(name))
                named.append(name);
        }
    }
    Listing teams;
    for (const auto [team, named] : members.asKeyValueRange())
        teams.insert(team, named.isEmpty() ? Tr::tr("Team") : Tr::tr("With %1").arg(named.join(QStringLiteral(", "))));
    static const QRegularExpression define(QStringLiteral(R"((?m)^\s*#define\s+TEAM_(\w+)\s+\(?(\d{1,9}))"));
    for (const char *folder : {"headers", "scripts/headers", "scripts_src/headers", "mapper/scripts/headers"}) {
        for (const QRegularExpressionMatch &match : define.globalMatch(game.text(folder + QStringLiteral("/teams.h"))))
            teams.insert(match.captured(2).toInt(), match.captured(1).replace(u'_', u' '));
    }
    teams.insert(0, Tr::tr("The player's party"));
    return teams;
}

/// The engine has two dozen built in. A file that ddraw.ini names may change them, and add more.
Listing listElevators(const GameData &game)
{
    const QStringList builtIn =
        Tr::tr("Brotherhood, main;Brotherhood, surface;Master's vault, upper;Master's vault, lower;"
               "Military base, upper;Military base, lower;The Glow, upper;The Glow, lower;Vault 13;Necropolis;"
               "Sierra depot, first;Sierra depot, second;Sierra depot, service;Toxic caves;Spare;Vault City;"
               "Vault 15, main;Vault 15, surface;Navarro, north;Navarro, centre;Navarro, laboratory;"
               "Navarro, canteen;Shi temple;Wanamingo mine")
            .split(u';');
    Listing elevators;
    for (int type = 0; type < builtIn.size(); ++type)
        elevators.insert(type, builtIn[type]);
    const QString file = settingOf(parseSections(game.text(QStringLiteral("ddraw.ini"))), "Misc", "ElevatorsFile");
    for (const Section &section : parseSections(file.isEmpty() ? QString() : game.text(file))) {
        QStringList stops;
        for (const char *key : {"id1", "id2", "id3", "id4"}) {
            if (const int map = section.values[key].toInt(); map > 0)
                stops.append(game.listing(GameList::Maps).value(map, Tr::tr("Map %1").arg(map)));
        }
        stops.removeDuplicates();
        bool isNumber = false;
        if (const int type = section.name.toInt(&isNumber); isNumber && !stops.isEmpty())
            elevators.insert(type, stops.join(QStringLiteral(", ")));
    }
    return elevators;
}

Listing makeListing(const GameData &game, GameList list)
{
    switch (list) {
    case GameList::Scripts:
    case GameList::ScriptFiles:
        return listScripts(game, list == GameList::Scripts);
    case GameList::Maps:
        return listMaps(game);
    case GameList::AiPackets:
        return listAiPackets(game);
    case GameList::Teams:
        return listTeams(game);
    case GameList::Elevators:
        break;
    }
    return listElevators(game);
}

} // namespace

Listing GameData::listing(GameList list) const
{
    const std::scoped_lock lock(m_mutex);
    if (!m_listings.contains(list))
        m_listings.insert(list, makeListing(*this, list));
    return m_listings.value(list);
}

} // namespace lozenge::fallout
