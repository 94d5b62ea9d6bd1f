#include "core/formats/file_io.h"
#include "core/inspect/picking_code.h"
#include "tests/core/heights/hill_maps.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QTemporaryDir>

#include <ranges>

namespace lozenge::test {

/// Runs the generated picker of stacks in each language, over blocks that a formula gives.
class BlockCodeTest : public QObject {
    Q_OBJECT

private slots:
    void codeAgreesWithTheEditor_data()
    {
        // In `block`: %1 the code and %2 its number. Each picks at x = 7i mod 150 - 20 and y = 11i mod 170 - 50.
        QTest::addColumn<QString>("language");
        QTest::addColumn<QString>("block");
        QTest::addColumn<QString>("call");
        QTest::addColumn<QString>("file");
        QTest::addColumn<QStringList>("commands");
        QTest::newRow("cpp")
            << "cpp"
            << "namespace g%2 {\n%1 void run() { for (int i = 0; i < 200; ++i) {\n"
               "Block b = pickBlock(7 * i % 150 - 20, 11 * i % 170 - 50, 4, [](int c, int r, int l) { return HAS; });\n"
               "std::printf(\"%d,%d,%d,%d\\n\", b.column, b.row, b.level, b.top); } } }\n"
            << "g%1::run();" << "#include <cmath>\n#include <cstdio>\n%1 int main() { %2 }"
            << QStringList{"c++ -std=c++11 -Wall -Werror -x c++ p -o out", "./out"};
        QTest::newRow("csharp")
            << "csharp"
            << "namespace G%2 {\n%1 static class T { public static void Run() { for (int i = 0; i < 200; ++i) {\n"
               "var b = MapGrid.PickBlock(7 * i % 150 - 20, 11 * i % 170 - 50, 4, (c, r, l) => HAS);\n"
               "Console.WriteLine($\"{b.Column},{b.Row},{b.Level},{(b.Top ? 1 : 0)}\"); } } } }\n"
            << "G%1.T.Run();" << "%1 static class P { static void Main() { %2 } }"
            << QStringList{"mcs -out:p.exe p", "mono p.exe"};
        QTest::newRow("javascript")
            << "javascript"
            << "function run%2() {\n%1 for (let i = 0; i < 200; ++i) {\n"
               "const b = pickBlock(7 * i % 150 - 20, 11 * i % 170 - 50, 4, (c, r, l) => HAS);\n"
               "console.log([b.column, b.row, b.level, +b.top].join()); } }\n"
            << "run%1();" << "%1%2" << QStringList{"node p"};
        QTest::newRow("lua") << "lua"
                             << "function run%2()\n%1 for i = 0, 199 do\n"
                                "local c, r, l, top = pickBlock(7 * i % 150 - 20, 11 * i % 170 - 50, 4, function(c, r, "
                                "l) return WORDY end)\n"
                                "print(table.concat({c, r, l, top and 1 or 0}, ',')) end end\n"
                             << "run%1() " << "%1%2" << QStringList{"lua5.4 p"};
        QTest::newRow("python") << "python"
                                << "%1for i in range(200):  # %2\n"
                                   "    print(*map(int, pick_block(7 * i % 150 - 20, 11 * i % 170 - 50, 4, lambda c, "
                                   "r, l: WORDY)), sep=',')\n"
                                << "%1" << "%1# %2" << QStringList{"python3 p"};
    }
    void codeAgreesWithTheEditor()
    {
        QFETCH(const QString, language);
        QFETCH(QString, block);
        QFETCH(const QString, call);
        QFETCH(const QString, file);
        QFETCH(const QStringList, commands);
        if (!needProgram(commands.first().section(u' ', 0, 0)))
            return;
        const QString has = "c >= 0 && r >= 0 && (c * c + 3 * r + l * c) % 5 > l";
        block.replace("HAS", has).replace("WORDY", QString(has).replace("&&", "and"));
        QString blocks;
        QString calls;
        QByteArray expected;
        for (const auto &[number, entry] : std::views::enumerate(testSpecs())) {
            Map map = makeTestMap(entry.spec, 48, 48);
            map.layers = {makeStack(map, "Land", number % 2 == 0 ? 7 : 30)};
            const int id = map.layers.front().id;
            map.layers.front().offset = Vec{40, 0} - (map.grid().origin() - WorldPoint{});
            GameLayer layer = gameLayer(map, {}, id);
            layer.blocks.levels = 4;
            layer.blocks.has = [](Cell cell, int level) {
                const auto [c, r] = cell;
                return c >= 0 && r >= 0 && (c * c + 3 * r + level * c) % 5 > level;
            };
            for (int i = 0; i < 200; ++i) {
                const WorldPoint point{7 * i % 150 - 20.0, 11 * i % 170 - 50.0};
                Pick pick = layer.pick(point);
                if (pick.level < 0) // Exactly on an edge, the code gives the cell below it.
                    pick = layer.pick(point + Vec{1e-8, 1e-6});
                expected += QString("%1,%2,%3,%4\n")
                                .arg(pick.cell.column)
                                .arg(pick.cell.row)
                                .arg(pick.level)
                                .arg(pick.face == Face::Top ? 1 : 0)
                                .toUtf8();
            }
            blocks += block.arg(pickingCode(layer, language), QString::number(number));
            calls += call.arg(number);
        }
        const QTemporaryDir folder;
        LOZENGE_VERIFY_OK(writeFile(folder.filePath("p"), file.arg(blocks, calls).toUtf8()));
        QProcess process;
        process.setWorkingDirectory(folder.path());
        for (const QString &command : commands) {
            const QStringList words = command.split(u' ');
            process.start(words[0].startsWith("./") ? folder.filePath(words[0]) : words[0], words.mid(1));
            QVERIFY(process.waitForFinished(120'000));
            QCOMPARE(process.readAllStandardError(), QByteArray());
        }
        QCOMPARE(process.readAllStandardOutput().split('\n'), expected.split('\n'));
    }
};

LOZENGE_TEST(BlockCodeTest)

} // namespace lozenge::test

#include "block_code_test.moc"
