#include "app/cli/command.h"
#include "core/formats/file_io.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryDir>

namespace lozenge::test {

/// Runs the real program, with no display and no hint about one.
class CommandLineTest : public QObject {
    Q_OBJECT

    struct Outcome {
        int status;
        QString out;
        QString errors;
    };

    Outcome run(const QString &line) const
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char *name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_RUNTIME_DIR"})
            environment.remove(name);
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(m_folder.path());
        process.start(programPath("lozenge"), QProcess::splitCommand(line));
        const bool ended = process.waitForFinished(60'000) && process.exitStatus() == QProcess::NormalExit;
        return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
    }

    /// What a command that has to succeed quietly prints.
    QString output(const QString &line) const
    {
        const Outcome outcome = run(line);
        QTest::qCompare(outcome.errors, QString(), qPrintable(line), "silence", __FILE__, __LINE__);
        QTest::qCompare(outcome.status, 0, qPrintable(line), "success", __FILE__, __LINE__);
        return outcome.out;
    }

    QByteArray contentOf(const QString &name) const { return readFile(m_folder.filePath(name)).value_or("missing"); }

    QTemporaryDir m_folder;

private slots:
    void initTestCase()
    {
        QImage art(8, 4, QImage::Format_ARGB32);
        art.fill(Qt::red);
        QVERIFY(art.save(m_folder.filePath("art.png")));
        QByteArray map = R"(<map orientation="orthogonal" width="3" height="1" tilewidth="4" tileheight="4">
            <tileset firstgid="1" name="art" tilewidth="4" tileheight="4"><image source="art.png"/></tileset>
            <layer name="two&#10;lines" width="3" height="1"><data encoding="csv">1,0,2</data></layer></map>)";
        LOZENGE_VERIFY_OK(writeFile(m_folder.filePath("é b.tmx"), map));
        LOZENGE_VERIFY_OK(writeFile(m_folder.filePath("good.tmx"), map));
        LOZENGE_VERIFY_OK(writeFile(m_folder.filePath("cut.tmx"), map.left(200)));
        LOZENGE_VERIFY_OK(writeFile(m_folder.filePath("hole.tmx"), QByteArray(map).replace("1,0,2", "1,0,3")));
        const auto naming = [&map](const QByteArray &part) {
            return QByteArray(map).replace("</map>", part + "</map>");
        };
        LOZENGE_VERIFY_OK(
            writeFile(m_folder.filePath("set.json"), R"({"type":"tileset","tilewidth":4,"tileheight":4})"));
        LOZENGE_VERIFY_OK(
            writeFile(m_folder.filePath("user.tmx"), naming(R"(<tileset firstgid="9" source="set.json"/>)")));
        LOZENGE_VERIFY_OK(
            writeFile(m_folder.filePath("noset.tmx"), naming(R"(<tileset firstgid="9" source="gone.tsx"/>)")));
        LOZENGE_VERIFY_OK(writeFile(m_folder.filePath("notemplate.tmx"),
                                    naming(R"(<objectgroup><object template="gone.tx"/></objectgroup>)")));
        LOZENGE_VERIFY_OK(writeFile(m_folder.filePath("bare.tmx"), map.replace("art.png", "gone.png")));
    }

    void refusals_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        QTest::newRow("frobnicate") << 2 << "no command or file";
        QTest::newRow("info") << 2 << "Usage: lozenge info";
        QTest::newRow("info good.tmx --bogus") << 2 << "bogus";
        QTest::newRow("new x.tmx") << 2 << "hex-pointy";
        QTest::newRow("new x.tmx --grid square --size 0x4") << 2 << "--size";
        QTest::newRow("new x.tmx --grid fallout --size 5x5") << 2 << "one size";
        QTest::newRow("new x.lua --grid square") << 2 << ".tmx";
        QTest::newRow("convert good.tmx x.doc") << 2 << ".lua";
        QTest::newRow("convert good.tmx x.map --embed") << 2 << "--embed";
        QTest::newRow("render good.tmx x.jpg") << 2 << ".png";
        QTest::newRow("render good.tmx x.png --size 4 --scale 2") << 2 << "not both";
        QTest::newRow("render good.tmx x.png --scale nan") << 2 << "--scale";
        QTest::newRow("render good.tmx x.png --turn left") << 2 << "--turn";
        QTest::newRow("info gone.tmx") << 1 << "gone.tmx";
        QTest::newRow("convert cut.tmx x.tmj") << 1 << "cut.tmx:";
        QTest::newRow("convert good.tmx x.map") << 1 << "x.map";
        QTest::newRow("convert good.tmx nowhere/x.lua") << 1 << "nowhere/x.lua";
        QTest::newRow("render good.tmx x.png --elevation 1") << 1 << "no elevation 1";
        QTest::newRow("new good.tmx --grid square") << 1 << "--force";
        QTest::newRow("convert good.tmx ./good.tmx --embed") << 1 << "--force";
        QTest::newRow("convert hole.tmx good.tmx") << 1 << "--force";
        QTest::newRow("convert hole.tmx good.tmx --embed") << 1 << "--force";
        QTest::newRow("convert user.tmx set.json") << 1 << "user.tmx uses this file";
        QTest::newRow("convert good.tmx set.json") << 1 << "something else";
        QTest::newRow("convert noset.tmx x.lua") << 1 << "gone.tsx: a game could not load";
        QTest::newRow("convert notemplate.tmx x.tmj --embed") << 1 << "gone.tx: a game could not load";
        QTest::newRow("convert good.tmx x.tmx --format tmj") << 2 << ".tmj";
        QTest::newRow("convert good.tmx x.lua --format pdf") << 2 << "tmx, tmj";
        QTest::newRow("convert good.tmx x.lua --local-ids") << 2 << "CSV";
#ifdef Q_OS_UNIX
        QTest::newRow("pick good.tmx --verify /dev/zero") << 1 << "a line is longer";
#endif
        QTest::newRow("render good.tmx art.png") << 1 << "--force";
    }
    void refusals()
    {
        QFETCH(int, status);
        QFETCH(QString, message);
        const auto folder = [this] {
            return QDir(m_folder.path()).entryList().join(u' ') + contentOf("good.tmx") + contentOf("art.png").toHex();
        };
        const QString before = folder();
        const Outcome outcome = run(QTest::currentDataTag());
        QVERIFY2(outcome.errors.startsWith("lozenge: ") && outcome.errors.contains(message),
                 qPrintable(outcome.errors));
        QCOMPARE(outcome.status, status);
        QCOMPARE(outcome.out, QString());
        QCOMPARE(folder(), before);
    }

    void newMapsAreSound_data()
    {
        QTest::addColumn<QString>("orientation");
        QTest::newRow("square") << "orthogonal";
        QTest::newRow("diamond") << "isometric";
        QTest::newRow("staggered") << "staggered";
        QTest::newRow("hex-pointy") << "hexagonal";
        QTest::newRow("hex-flat") << "hexagonal";
        QTest::newRow("fallout") << "oblique";
    }
    void newMapsAreSound()
    {
        QFETCH(QString, orientation);
        const QString grid = QTest::currentDataTag();
        const bool fixed = grid == u"fallout";
        output(QStringLiteral("new %1.tmx --grid %1 %2").arg(grid, fixed ? "" : "--size 5x7 --cell 16x12"));
        const QJsonDocument info = QJsonDocument::fromJson(output("info --json " + grid + ".tmx").toUtf8());
        QCOMPARE(info["orientation"].toString(), orientation);
        QCOMPARE(info["height"].toInt(), fixed ? 100 : 7);
        QCOMPARE(info["elevations"].toInt(), fixed ? 3 : 0);
        QCOMPARE(output("check " + grid + ".tmx"), QString());
    }

    void infoDescribes()
    {
        QCOMPARE(output("info \"é b.tmx\""),
                 "Grid: orthogonal, cells of 4x4 pixels\nSize: 3x1 cells\n"
                 "Tilesets:\n  art: 2 tiles, embedded, first gid 1\n"
                 "Layers, bottom first:\n  two\\x0alines: tiles, 2 filled\n");
    }

    void convertGoesBySuffix()
    {
        output("convert good.tmx copy.TMJ");
        QCOMPARE(QJsonDocument::fromJson(contentOf("copy.TMJ"))["layers"][0]["data"].toArray(), QJsonArray({1, 0, 2}));
        QCOMPARE(output("convert copy.TMJ cells.csv"), "cells.csv\n");
        QCOMPARE(contentOf("cells.csv"), "0,-1,1\n");
        output("convert good.tmx table.lua");
        QVERIFY(contentOf("table.lua").startsWith("return {"));
    }

    void convertReplacesItsOwnResultsAndAllElseByForce()
    {
        for (int times = 0; times < 2; ++times) {
            output("convert good.tmx again.tmj");
            output("convert again.tmj again.tmj");
            output("convert good.tmx twin.tmx --force");
        }
        QCOMPARE(run("convert noset.tmx plain.tmj").status, 0);
        QCOMPARE(run("convert noset.tmx forced.lua --force").status, 0);
        QVERIFY(contentOf("forced.lua").contains("gone.tsx"));
        output("convert good.tmx table.txt --format lua");
        QVERIFY(contentOf("table.txt").startsWith("return {"));
    }

    void renderDrawsOnAClearBackground()
    {
        output("render good.tmx picture.png --scale 2");
        const QImage picture(m_folder.filePath("picture.png"));
        QCOMPARE(picture.size(), QSize(24, 8));
        QCOMPARE(picture.pixel(7, 7), qRgb(255, 0, 0));
        QCOMPARE(qAlpha(picture.pixel(8, 0)), 0);
    }

    void renderGivesShapesTheColourOfTheirClass()
    {
        QDir(m_folder.path()).mkdir("game");
        QByteArray project = "{'propertyTypes': [{'name': 'Door', 'type': 'class', 'color': '#ff00c000'}]}";
        LOZENGE_VERIFY_OK(writeFile(m_folder.filePath("game/p.tiled-project"), project.replace("'", "\"")));
        LOZENGE_VERIFY_OK(writeFile(m_folder.filePath("game/m.tmx"),
                                    "<map width='4' height='2' tilewidth='10' tileheight='10'>"
                                    "<objectgroup color='#0000ff'><object type='Door' width='20' height='20'/>"
                                    "<object x='20' width='20' height='20'/></objectgroup></map>"));
        output("render game/m.tmx game/m.png");
        const QImage picture(m_folder.filePath("game/m.png"));
        QCOMPARE(picture.pixel(10, 0), qRgb(0, 192, 0));
        QCOMPARE(picture.pixel(30, 0), qRgb(0, 0, 255));
    }

    void missingArtOnlyWarns()
    {
        const Outcome outcome = run("render bare.tmx bare.png");
        QCOMPARE(outcome.status, 0);
        QVERIFY2(outcome.errors.contains("warning") && outcome.errors.contains("gone.png"), qPrintable(outcome.errors));
        QVERIFY(qAlpha(QImage(m_folder.filePath("bare.png")).pixel(2, 2)) > 0);
    }

    void checkGoesOnAfterABadFile()
    {
        const Outcome outcome = run("check cut.tmx hole.tmx good.tmx bare.tmx");
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.out,
                 "hole.tmx: layer “two\\x0alines”, cell 2,0: no tileset has a tile for gid 3\n"
                 "bare.tmx: tileset “art”: the image gone.png is missing\n");
        QVERIFY(outcome.errors.startsWith("lozenge: cut.tmx") || outcome.errors.contains("/cut.tmx"));
    }

    void everyOptionIsDocumented()
    {
        const QString manual = readFile(sourcePath("resources/desktop/lozenge.1")).value().replace("\\-", "-");
        const QString page = readFile(sourcePath("docs/command-line.md")).value();
        for (const cli::Command &command : cli::commands()) {
            QVERIFY(output(command.name + QStringLiteral(" --help")).startsWith("Usage: lozenge"));
            for (const QCommandLineOption &option : command.options) {
                const QString name = "--" + option.names().constLast();
                QVERIFY2(manual.contains(name) && page.contains(name), qPrintable(name));
            }
        }
    }
};

LOZENGE_TEST(CommandLineTest)

} // namespace lozenge::test

#include "command_line_test.moc"
