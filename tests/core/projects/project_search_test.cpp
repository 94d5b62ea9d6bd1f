#include "core/exports/project_check.h"
#include "core/project/contents/project_index.h"
#include "tests/support/game_folder.h"
#include "tests/support/suite.h"

namespace lozenge::test {

class ProjectSearchTest : public QObject {
    Q_OBJECT

    static QStringList found(const GameFolder &game, ProjectIndex &index, const Query &query,
                             const QHash<QString, Map> &edited = {})
    {
        index.update(listEntries({game.path()}));
        QStringList lines;
        for (const FileFindings &file : index.find(query, edited).files) {
            for (const Finding &finding : file.listed)
                lines.append(file.path.section(u'/', -1) + u'|' + finding.place + u'|' + finding.text);
        }
        return lines;
    }

private slots:
    void onlyOurFilesAreListed()
    {
        const GameFolder game;
        game.write("maps/old.json", game.read("maps/cave.tmj"));
        game.write("maps/torn.json", game.read("maps/cave.tmj").left(200));
        game.write(".git/x.tmx", game.read("maps/town.tmx"));
        game.write("src/App.tsx", "export const App = () => <map/>;");
        game.write("src/app.js.map", "{}");
#ifdef Q_OS_UNIX
        QFile::link(game.path(), game.path("maps/loop"));
#endif
        QStringList names;
        for (const ProjectEntry &entry : listEntries({game.path()}))
            names.append(entry.path.section(u'/', -1));
        QCOMPARE(names.join(u' '),
                 "gate.tx land.png land.tsx sea.png sea.tsx game.tiled-project all.world cave.tmj "
                 "old.json rules.txt torn.json town.tmx");
    }

    void textIsFoundByItsKind()
    {
        const GameFolder game;
        ProjectIndex index;
        QCOMPARE(found(game, index, TextQuery{"DOOR", SearchIn::Names}), QStringList{"town.tmx|Things|Inn door"});
        QCOMPARE(found(game, index, TextQuery{"door", SearchIn::Classes}),
                 (QStringList{"gate.tx|gate|class Door", "land.tsx|land › tile 3|class Door", "cave.tmj||class Door",
                              "town.tmx|Things › Inn door|class Door", "town.tmx|Things › gate|class Door",
                              "town.tmx|Things › object 3|class Door"}));
        QCOMPARE(found(game, index, TextQuery{"leadsTo = town"}), QStringList{"cave.tmj||exit.leadsTo = town"});
        QCOMPARE(index.find(TextQuery{"well"}).files.at(0).listed.at(0).spot, (Spot{.layerId = 2, .objectId = 3}));
    }

    void usesOfTilesAndFilesAreFound()
    {
        const GameFolder game;
        ProjectIndex index;
        QCOMPARE(found(game, index, TileKey{game.path("art/land.tsx"), 1}),
                 (QStringList{"gate.tx|gate|an object", "cave.tmj|Floor|1 cell", "town.tmx|Ground|2 cells",
                              "town.tmx|Things › gate|an object"}));
        QCOMPARE(found(game, index, TileKey{game.path("art/land.tsx"), 4}), QStringList());
        QCOMPARE(found(game, index, FileQuery{game.path("art/sea.tsx")}), QStringList{"cave.tmj|Floor|1 cell"});
        QCOMPARE(found(game, index, FileQuery{game.path("art/gate.tx")}),
                 QStringList{"town.tmx|Things › gate|gate.tx"});
        QCOMPARE(found(game, index, FileQuery{game.path("maps/town.tmx")}), QStringList{"all.world||town.tmx"});
    }

    void theIndexFollowsFilesAndUnsavedEdits()
    {
        const GameFolder game;
        ProjectIndex index;
        QCOMPARE(found(game, index, TextQuery{"Trap"}), QStringList());
        game.write("art/land.tsx", game.read("art/land.tsx").replace("Door", "Trap"));
        QCOMPARE(found(game, index, TextQuery{"Trap"}),
                 (QStringList{"land.tsx|land › tile 3|class Trap", "town.tmx|Things › object 3|class Trap"}));
        Map town = *loadMap(game.path("maps/town.tmx"));
        town.layers[0].name = "Lawn";
        QCOMPARE(found(game, index, TextQuery{"lawn"}, {{game.path("maps/town.tmx"), town}}),
                 QStringList{"town.tmx||Lawn"});
        game.write("maps/town.tmx", "<map");
        QCOMPARE(found(game, index, TextQuery{"Inn"}), QStringList());
        QCOMPARE(index.find(TextQuery{"Inn"}).unread.size(), 1U);
    }

    void aCommonWordIsListedOnlyOnDemand()
    {
        const GameFolder game;
        const QByteArray crowd = QByteArray(R"(<object name="extra"/>)").repeated(150) + "</objectgroup>";
        for (int i = 0; i < 9; ++i)
            game.write(QString("maps/crowd%1.tmx").arg(i), game.read("maps/town.tmx").replace("</objectgroup>", crowd));
        ProjectIndex index;
        index.update(listEntries({game.path()}));
        const FileFindings last = index.find(TextQuery{"extra"}).files.at(8);
        QCOMPARE(last.count, 150);
        QVERIFY(last.listed.empty());
        QCOMPARE(last.listLater().size(), 150U);
    }

    void aCheckTellsEachProblemOnce()
    {
        using enum FileProblem::Severity;
        const GameFolder game;
        const CheckReport sound = checkFiles({game.path("game.tiled-project")});
        QCOMPARE(sound.files, 7);
        QVERIFY(sound.problems.empty());

        QFile::remove(game.path("art/land.png"));
        game.write("maps/town.tmx", game.read("maps/town.tmx").replace("Shut", "Bolted"));
        game.write("maps/all.world", game.read("maps/all.world").replace("town", "gone"));
        game.write("maps/torn.tmx", "<map");
        QList<std::pair<QString, int>> told;
        for (const FileProblem &each : checkFiles({game.path()}).problems)
            told.append({each.file.section(u'/', -1), std::to_underlying(each.severity)});
        const auto at = [](const char *name, FileProblem::Severity severity) {
            return std::pair<QString, int>(name, std::to_underlying(severity));
        };
        QCOMPARE(told,
                 (QList{at("land.tsx", Problem), at("all.world", Warning), at("torn.tmx", Unreadable),
                        at("town.tmx", Warning)}));
    }
};

LOZENGE_TEST(ProjectSearchTest)

} // namespace lozenge::test

#include "project_search_test.moc"
