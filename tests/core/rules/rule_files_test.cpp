#include "core/rules/automap.h"
#include "tests/core/rules/rule_makers.h"
#include "tests/support/map_folder.h"
#include "tests/support/suite.h"
#include "tests/support/tile_helpers.h"

#include <QDir>

namespace lozenge::test {

/// The expected maps in tests/cases/rules are what Tiled made of the same files.
class RuleFilesTest : public QObject {
    Q_OBJECT

    static QString pathIn(const QString &folder, const QString &file) { return casePath("rules/" + folder, file); }

    static QStringList contentOf(const Map &map)
    {
        QStringList lines;
        for (const Layer *layer : map.allLayers()) {
            for (const auto &[cell, gid] : tilesOn(map, layer->id))
                lines.append(QStringLiteral("%1 %2,%3: %4").arg(layer->name).arg(cell.column).arg(cell.row).arg(gid));
            for (const Object &object : layer->objects) {
                const Property *link = findProperty(object.properties, "opens");
                const int other = link ? layer->objects.indexOf(static_cast<int>(link->toInt())) : -1;
                lines.append(QStringLiteral("%1 %2 at %3,%4 -> %5")
                                 .arg(layer->name, object.name)
                                 .arg(object.position.x)
                                 .arg(object.position.y)
                                 .arg(other < 0 ? -1 : layer->objects[other].position.x));
            }
            for (const Property &property : layer->properties)
                lines.append(layer->name + u'.' + property.name + u'=' + property.text());
        }
        lines.sort();
        return lines;
    }

    static Map applied(const QString &folder, const CellSet &area)
    {
        const Map map = loadMap(pathIn(folder, "map.tmx")).value();
        return rules::applyRulesWithin({rules::loadRules(pathIn(folder, "rules.txt"), "map.tmx").value(), map}, map,
                                       area);
    }

private slots:
    void resultsAreTileds_data()
    {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<QString>("rulesFolder");
        for (const QString &name : QDir(casePath("rules", ".")).entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            // One rule on the lattice gives what Tiled needs a rule for each parity for.
            if (name.endsWith("-tiled"))
                QTest::newRow(qPrintable(name)) << QString(name).replace("-tiled", "-lattice") << name;
            else if (!name.endsWith("-selection"))
                QTest::newRow(qPrintable(name)) << name << name;
        }
    }
    void resultsAreTileds()
    {
        QFETCH(QString, folder);
        QFETCH(QString, rulesFolder);
        const QString path = pathIn(folder, folder == "filters" ? "Town1.tmx" : "map.tmx");
        const Map map = loadMap(path).value();
        const Result<rules::RuleSet> set = rules::loadRules(pathIn(rulesFolder, "rules.txt"), path);
        LOZENGE_VERIFY_OK(set);
        QCOMPARE(contentOf(rules::applyRules({*set, map}, map)),
                 contentOf(loadMap(pathIn(folder, "expected.tmx")).value()));
    }

    void aSelectionGrowsByTheRadiusAndKeepsThePhase()
    {
        CellSet area;
        area.insert(Cell{5, 0});
        QCOMPARE(contentOf(applied("radius-selection", area)),
                 contentOf(loadMap(pathIn("radius-selection", "expected.tmx")).value()));
        area.insert(CellRect{1, 0, 12, 1});
        QCOMPARE(contentOf(applied("mod-3-selection", area)),
                 contentOf(loadMap(pathIn("mod-3", "expected.tmx")).value()));
    }

    void objectsAreNotDoubled()
    {
        const Map map = loadMap(pathIn("objects", "map.tmx")).value();
        for (const bool deletes : {false, true}) {
            Map ruleMap = loadMap(pathIn("objects", "rules1.tmx")).value();
            lozenge::setProperty(ruleMap.properties, Property::ofBool("DeleteTiles", deletes));
            const auto read = std::make_shared<rules::RuleMap>(rules::readRuleMap(ruleMap, {}).value());
            const rules::Program program({{}, {read}}, map);
            const Map once = rules::applyRules(program, map);
            QCOMPARE(once.layers.back().objects.size(), 4);
            QVERIFY(rules::applyRules(program, once) == once);
        }
    }

    void faultsAreNamed_data()
    {
        QTest::addColumn<QByteArray>("list");
        QTest::addColumn<QString>("message");
        QTest::newRow("missing") << QByteArray("# a\ngone.tmx") << "rules.txt:2: there is no file “gone.tmx”";
        QTest::newRow("old line ends") << QByteArray("# a\r\r gone.tmx \r")
                                       << "rules.txt:3: there is no file “gone.tmx”";
        QTest::newRow("itself") << QByteArray("./rules.txt") << "rules.txt:1: the list “./rules.txt” includes itself";
        QTest::newRow("circle") << QByteArray("back.txt") << "back.txt:1: the list “rules.txt” includes itself";
        QTest::newRow("no roles") << QByteArray("map.tmx") << "map.tmx: the layer “ground” has no role";
        QTest::newRow("no map") << QByteArray("tiles.tsx") << "this is a tileset, not a map";
    }
    void faultsAreNamed()
    {
        QFETCH(QByteArray, list);
        QFETCH(QString, message);
        const MapFolder folder;
        replaceOnDisk(folder.path("rules.txt"), list);
        replaceOnDisk(folder.path("back.txt"), "rules.txt\n");
        const Result<rules::RuleSet> set = rules::loadRules(rules::findRules(folder.path()), folder.path());
        QVERIFY(!set);
        QVERIFY2(set.error().message().contains(message), qPrintable(set.error().message()));
    }

    void malformedRuleMapsAreRefused()
    {
        const Map map = makeTestMap({});
        const auto causeOf = [](const RuleSheet &sheet) {
            return rules::readRuleMap(sheet.map, {}).error_or(Error()).cause;
        };
        QVERIFY(causeOf(RuleSheet(map).put("input_a", {}, 1)).contains("output_NAME"));
        QVERIFY(causeOf(RuleSheet(map).put("output_a", {}, 1)).contains("input_NAME"));
        RuleSheet good(map);
        good.put("input_a", {}, 1).put("output_b", {}, 2);
        QCOMPARE(causeOf(good), QString());
        QVERIFY(causeOf(good.with(Property::ofText("probability", "0,5"))).contains("“0,5”, which is not a number"));
    }

    void theProjectNamesRulesAndListsGrow()
    {
        const MapFolder folder;
        QCOMPARE(rules::findRules(folder.path()), QString());
        replaceOnDisk(folder.path("a.tiled-project"), R"({"automappingRulesFile": "all.txt"})");
        QCOMPARE(rules::findRules(folder.path()), folder.path("all.txt"));
        replaceOnDisk(folder.path("rules.txt"), "[town*]\r\na.tmx");
        QCOMPARE(rules::findRules(folder.path()), folder.path("rules.txt"));
        LOZENGE_VERIFY_OK(rules::appendToRuleList(folder.path("rules.txt"), folder.path("b.tmx")));
        QCOMPARE(bytesOnDisk(folder.path("rules.txt")), "[town*]\r\na.tmx\r\n[*]\r\n./b.tmx\r\n");
    }
};

LOZENGE_TEST(RuleFilesTest)

} // namespace lozenge::test

#include "rule_files_test.moc"
