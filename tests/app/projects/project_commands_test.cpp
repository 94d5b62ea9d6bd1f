#include "tests/support/game_folder.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>

namespace lozenge::test {

class ProjectCommandsTest : public QObject {
    Q_OBJECT

    struct Ending {
        int status;
        QByteArray out;
        QByteArray errors;
    };

    static Ending runIn(const QString &folder, const QString &line)
    {
        QProcess process;
        process.setWorkingDirectory(folder);
        process.start(programPath("lozenge"), QProcess::splitCommand(line));
        const bool ended = process.waitForFinished(60'000) && process.exitStatus() == QProcess::NormalExit;
        return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
    }

private slots:
    void moveFindsItsProjectAndListsTheFiles()
    {
        const GameFolder game;
        GameFolder::Files expected = game.files();
        const QByteArray list =
            "art/sea.tsx: becomes art/wet/sea.tsx\nart/sea.tsx: its own references\nmaps/cave.tmj: 1 reference\n";
        QCOMPARE(runIn(game.path("art"), "move sea.tsx wet/ --dry-run").out, list);
        QCOMPARE(runIn(game.path("art"), "move sea.tsx land.tsx").status, 1);
        QCOMPARE(runIn(game.path("art"), "move sea.tsx wet/ --project none").status, 1);
        QCOMPARE(runIn(game.path("art"), "move sea.tsx").status, 2);
        LOZENGE_VERIFY_FILES(game, expected);

        const Ending moved = runIn(game.path("art"), "move sea.tsx wet/");
        QCOMPARE(moved.status, 0);
        QCOMPARE(moved.out + moved.errors, list);
        expected.insert("art/wet/sea.tsx", expected.take("art/sea.tsx").replace("sea.png", "../sea.png"));
        expected["maps/cave.tmj"].replace("art/sea", "art/wet/sea");
        LOZENGE_VERIFY_FILES(game, expected);
    }

    void checkTakesProjectsFoldersAndWorlds()
    {
        const GameFolder game;
        game.write("maps/all.world",
                   game.read("maps/all.world").replace("\"maps\": [", R"("maps": [{"fileName": "gone.tmx"},)"));
        for (const char *path : {".", "game.tiled-project", "maps/all.world"}) {
            const Ending sound = runIn(game.path(), QString("check ") + path);
            QCOMPARE(sound.status, 0);
            QCOMPARE(sound.out + sound.errors, "lozenge: warning: maps/all.world: the map gone.tmx is missing\n");
        }
        game.write("maps/town.tmx", game.read("maps/town.tmx").replace("1,1,2", "1,9,2"));
        const QString text = "layer “Ground”, cell 1,0: no tileset has a tile for gid 9";
        QCOMPARE(runIn(game.path(), "check maps/all.world").out, ("maps/town.tmx: " + text + "\n").toUtf8());

        const Ending ending = runIn(game.path(), "check maps none.tmx --json");
        QCOMPARE(ending.status, 1);
        QCOMPARE(ending.errors, "");
        const QJsonDocument json = QJsonDocument::fromJson(ending.out);
        QCOMPARE(json[u"files"].toInt(), 4);
        QCOMPARE(json[u"warnings"].toArray().size(), 1);
        QCOMPARE(json[u"problems"][0].toObject(),
                 (QJsonObject{{"file", "maps/town.tmx"},
                              {"severity", "problem"},
                              {"message", text},
                              {"layer", 1},
                              {"cell", QJsonArray{1, 0}}}));
        QCOMPARE(json[u"problems"][1][u"severity"].toString(), "unreadable");
    }
};

LOZENGE_TEST(ProjectCommandsTest)

} // namespace lozenge::test

#include "project_commands_test.moc"
