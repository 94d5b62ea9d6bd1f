#include "core/formats/file_io.h"
#include "core/inspect/formulas.h"
#include "core/inspect/mistakes.h"
#include "core/inspect/picking_code.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace lozenge::test {

/// Runs the generated code of every grid in each language that is installed, and compares it with the editor.
class PickingCodeTest : public QObject {
    Q_OBJECT

    static constexpr WorldPoint kCamera{96, -40};

    /// In `block`: %1 the code, %2 its test case, %3 x and y of all points, %4 the camera's arguments, %5 a number.
    struct Harness {
        QString file;
        QString head;
        QString block;
        QString call;
        QString tail;
        QList<QStringList> commands;
    };

    static Harness harnessFor(const QString &language)
    {
        if (language == "cpp") {
            return {"p.cpp",
                    "#include <cassert>\n#include <cmath>\n#include <cstdio>\n",
                    "namespace g%5 {\n%1 void run() { %2 static const double p[] = {%3};\n"
                    "for (unsigned i = 0; i < sizeof p / sizeof *p; i += 2) { Cell c = pixelToCell(p[i], p[i + 1]%4);\n"
                    "Pixel m = cellToPixel(c.column, c.row%4);\n"
                    "Cell n = neighbour(c.column, c.row, i / 2 % SIDES);\n"
                    "std::printf(\"%d,%d,%f,%f,%d,%d,%d,%f\\n\", c.column, c.row, m.x, m.y, n.column, n.row,\n"
                    "distance(-3, 5, c.column, c.row), depthKey(c.column, c.row)); } } }\n",
                    "g%1::run();",
                    "int main() { %1 }\n",
                    {{"c++", "-std=c++11", "-Wall", "-Werror", "p.cpp", "-o", "p"}, {"./p"}}};
        }
        if (language == "csharp") {
            return {"p.cs",
                    "",
                    "namespace G%5 {\n%1 static class T { public static void Run() { %2 double[] p = {%3};\n"
                    "for (int i = 0; i < p.Length; i += 2) { var c = MapGrid.PixelToCell(p[i], p[i + 1]%4);\n"
                    "var m = MapGrid.CellToPixel(c.Column, c.Row%4);\n"
                    "var n = MapGrid.Neighbour(c.Column, c.Row, i / 2 % SIDES);\n"
                    "var d = MapGrid.Distance(-3, 5, c.Column, c.Row); var k = MapGrid.DepthKey(c.Column, c.Row);\n"
                    "Console.WriteLine(FormattableString.Invariant(\n"
                    "$\"{c.Column},{c.Row},{m.X},{m.Y},{n.Column},{n.Row},{d},{k}\")); } } } }\n",
                    "G%1.T.Run();",
                    "static class P { static void Main() { %1 } }\n",
                    {{"mcs", "p.cs"}, {"mono", "p.exe"}}};
        }
        if (language == "javascript") {
            return {"p.js",
                    "'use strict';\n",
                    "function run%5() {\n%1 %2 const p = [%3];\n"
                    "for (let i = 0; i < p.length; i += 2) { const c = pixelToCell(p[i], p[i + 1]%4);\n"
                    "const m = cellToPixel(c.column, c.row%4); const n = neighbour(c.column, c.row, i / 2 % SIDES);\n"
                    "out.push([c.column, c.row, m.x, m.y, n.column, n.row, distance(-3, 5, c.column, c.row),\n"
                    "depthKey(c.column, c.row)].join()); } }\n",
                    "run%1();",
                    "const out = []; %1 console.log(out.join('\\n'));\n",
                    {{"node", "p.js"}}};
        }
        if (language == "lua") {
            return {"p.lua",
                    "",
                    "function run%5()\n%1 %2 local p = {%3}\n"
                    "for i = 1, #p, 2 do local c, r = pixelToCell(p[i], p[i + 1]%4)\n"
                    "local x, y = cellToPixel(c, r%4) local nc, nr = neighbour(c, r, i // 2 % SIDES)\n"
                    "print(table.concat({c, r, x, y, nc, nr, distance(-3, 5, c, r), depthKey(c, r)}, ',')) end end\n",
                    "run%1() ",
                    "%1\n",
                    {{"lua5.4", "p.lua"}}};
        }
        if (language == "gdscript") {
            return {"p.gd",
                    "extends SceneTree\n",
                    "func run%5():\n\tvar g = GDScript.new()\n\tg.source_code = '''%1static func t():\n\t%2'''\n"
                    "\tg.reload()\n\tg.t()\n\tvar p = [%3]\n\tfor i in p.size() / 2:\n"
                    "\t\tvar c = g.pixel_to_cell(p[2 * i], p[2 * i + 1]%4)\n\t\tvar m = g.cell_to_pixel(c.x, c.y%4)\n"
                    "\t\tvar n = g.neighbour(c.x, c.y, i % SIDES)\n"
                    "\t\tprint(','.join([c.x, c.y, m.x, m.y, n.x, n.y, g.distance(-3, 5, c.x, c.y), "
                    "g.depth_key(c.x, c.y)]))\n",
                    "\trun%1()\n",
                    "func _init():\n%1\tquit()\n",
                    {{"godot", "--headless", "--no-header", "-s", "p.gd"}}};
        }
        return {"p.py",
                "",
                "%1%2p = [%3]  # %5\nfor i, (x, y) in enumerate(zip(p[::2], p[1::2])):\n    c = pixel_to_cell(x, y%4)\n"
                "    print(*c, *cell_to_pixel(*c%4), *neighbour(*c, i % SIDES), distance(-3, 5, *c), depth_key(*c), "
                "sep=',')\n",
                "%1",
                "# %1\n",
                {{"python3", "p.py"}}};
    }

    static std::vector<GameLayer> layers()
    {
        std::vector<GameLayer> all;
        for (const NamedSpec &entry : testSpecs()) {
            Map map = makeTestMap(entry.spec);
            if (all.size() % 3 == 1) {
                map.layers[0].offset = {10, -2.5};
                map.layers[0].parallax = {0.25, 2};
                map.parallaxOrigin = {16, 8};
            }
            all.push_back(gameLayer(map, {.parallaxCamera = kCamera}, 1));
        }
        all.emplace_back().grid = falloutHexGrid();
        return all;
    }

private slots:
    void codeAgreesWithTheEditor_data()
    {
        QTest::addColumn<QString>("language");
        for (const CodeLanguage &language : codeLanguages())
            QTest::newRow(qPrintable(language.id)) << language.id;
    }
    void codeAgreesWithTheEditor()
    {
        QFETCH(const QString, language);
        const Harness harness = harnessFor(language);
        if (language == "gdscript" && QStandardPaths::findExecutable("godot").isEmpty())
            QSKIP("Godot is not installed, and no build needs it.");
        if (!needProgram(harness.commands[0][0]))
            return;

        QString program = harness.head;
        QString calls;
        QList<QList<double>> expected;
        int number = 0;
        for (const GameLayer &layer : layers()) {
            QStringList points;
            const Grid &grid = layer.grid;
            for (const Probe &probe : probePoints(layer)) {
                const Axial own = grid.toAxial(probe.cell);
                const Cell next = grid.toCell(own + grid.directions()[points.size() / 2 % grid.sides()]);
                points << exactNumber(probe.point.x) << exactNumber(probe.point.y);
                const WorldPoint centre = layer.grid.centre(probe.cell) + layer.shift();
                expected.append({1.0 * probe.cell.column, 1.0 * probe.cell.row, centre.x, centre.y, 1.0 * next.column,
                                 1.0 * next.row, 1.0 * grid.distance(grid.toAxial({-3, 5}), own), grid.centre(own).y});
            }
            const QString camera = layer.factor == Vec{1, 1} ? "" : ", 96, -40";
            program += harness.block
                           .arg(pickingCode(layer, language), pickingTestCase(layer, language, {-70.5, 33}, kCamera),
                                points.join(','), camera, QString::number(++number))
                           .replace("SIDES", QString::number(grid.sides()));
            calls += harness.call.arg(number);
        }
        const QTemporaryDir folder;
        LOZENGE_VERIFY_OK(writeFile(folder.filePath(harness.file), (program + harness.tail.arg(calls)).toUtf8()));

        QProcess process;
        process.setWorkingDirectory(folder.path());
        for (const QStringList &command : harness.commands) {
            process.start(command[0].startsWith("./") ? folder.filePath(command[0]) : command[0], command.mid(1));
            QVERIFY(process.waitForFinished(120'000));
            QCOMPARE(process.readAllStandardError(), QByteArray());
            QCOMPARE(process.exitCode(), 0);
        }
        const QList<QByteArray> lines = process.readAllStandardOutput().trimmed().split('\n');
        QCOMPARE(lines.size(), expected.size());
        for (qsizetype i = 0; i < lines.size(); ++i) {
            QList<double> values;
            for (const QByteArray &field : lines[i].split(','))
                values.append(field.toDouble());
            QCOMPARE(values, expected[i]);
        }
    }
};

LOZENGE_TEST(PickingCodeTest)

} // namespace lozenge::test

#include "picking_code_test.moc"
