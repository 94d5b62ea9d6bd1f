#include "core/edit/objects/object_store.h"
#include "core/edit/tiles/reshape.h"
#include "core/edit/tilesets/tileset_edits.h"
#include "core/fallout/fallout_file.h"
#include "core/formats/conflict_file.h"
#include "core/merge/version_files.h"
#include "tests/support/fallout_inputs.h"
#include "tests/support/grids.h"
#include "tests/support/map_folder.h"
#include "tests/support/suite.h"

#include <QDir>

#include <random>

namespace lozenge::test {
namespace {

using Step = std::function<void(Map &)>;

/// All that the edits below can change, by names and art instead of ids and gids.
QStringList meaningOf(const Map &map)
{
    const auto tileOf = [&map](Gid gid) {
        const TileRef tile = map.tileRef(gid);
        return tile ? tile.tileset().name + QString::number(tile.id + 100 * (gid >> 28)) : "-";
    };
    const auto propertiesOf = [&map](const Properties &properties) {
        QStringList texts;
        for (const Property &property : properties) {
            const bool refers = property.type == PropertyType::Object;
            texts.append(property.name + u'='
                         + (refers ? findObject(map, static_cast<int>(property.toInt()))->name : property.text()));
        }
        texts.sort();
        return texts.join(u',');
    };
    QStringList lines{QStringLiteral("%1x%2 ").arg(map.width).arg(map.height) + propertiesOf(map.properties)};
    QStringList layerOrder;
    for (const Layer *layer : map.allLayers()) {
        QString cells;
        for (int index = 0; layer->kind == LayerKind::Tiles && index < map.width * map.height; ++index)
            cells += tileOf(layer->cells.at({index % map.width, index / map.width})) + u' ';
        lines.append(layer->name + QString::number(layer->opacity) + cells);
        if (!layer->name.startsWith(u"new"))
            layerOrder.append(layer->name);
        for (const Object &object : layer->objects) {
            const WorldPoint at = map.objectProjection()(WorldPoint{} + object.position);
            lines.append(
                QStringLiteral("%1 %2 %3,%4 ").arg(layer->name, object.name).arg(qRound(at.x)).arg(qRound(at.y))
                + tileOf(object.gid) + propertiesOf(object.properties));
        }
    }
    lines.sort();
    return lines + layerOrder;
}

void changeObject(Map &map, int id, const std::function<void(Object &)> &change)
{
    if (const std::vector<ObjectSlot> found = findObjects(map, {id}); !found.empty())
        editObject(map, found.front(), change);
}

/// Edits that touch only what belongs to this side: its own columns, objects, properties and aspects of layers.
std::vector<Step> stepsOf(int side, std::mt19937 &random)
{
    std::vector<Step> steps;
    for (int count = 0; count < 8; ++count) {
        const QString name = QStringLiteral("new%1-%2").arg(side).arg(count);
        const Cell cell{static_cast<int>(random() % 6) * 2 + side, static_cast<int>(random() % 12)};
        const int own = 1 + static_cast<int>(random() % 3) * 2 + side;
        const Gid gid = static_cast<Gid>(random() % 17) | (random() % 4 == 0 ? kFlipVertical : 0);
        const std::array<Step, 10> kinds{
            [=](Map &map) { map.findLayer(1)->cells.set(cell, withoutFlags(gid) ? gid : 0); },
            [=](Map &map) {
                changeObject(map, own, [&](Object &object) { object.position = {8.0 * cell.column, 8.0 * cell.row}; });
            },
            [=](Map &map) {
                changeObject(map, 7, [&](Object &object) { setProperty(object.properties, Property::ofInt(name, 1)); });
            },
            [=](Map &map) { removeObjects(map, {own}); },
            [=](Map &map) {
                Property link = Property::ofInt("link", addObject(map, 3, {.name = name + "target"}));
                link.type = PropertyType::Object;
                addObject(map, 3, {.name = name, .gid = 3, .properties = {link}});
            },
            [=](Map &map) { setProperty(map.properties, Property::ofText(name, "x")); },
            [=](Map &map) {
                map.layers.push_back(map.makeLayer(LayerKind::Tiles, name));
                map.layers.back().cells.set(cell, 2);
            },
            [=](Map &map) {
                Tileset tileset = *map.tilesets.front().tileset;
                tileset.name = name;
                map.findLayer(2)->cells.set(cell, map.addTileset(Cow(tileset)) + 5);
            },
            [=](Map &map) {
                side == 0 ? void(map.findLayer(1)->name = "renamed") : void(map.findLayer(1)->opacity = 0.5);
            },
            [=](Map &map) { side == 0 ? std::swap(map.layers[0], map.layers[1]) : void(); },
        };
        steps.push_back(kinds[random() % kinds.size()]);
    }
    return steps;
}

Map after(Map map, const std::vector<Step> &steps)
{
    for (const Step &step : steps)
        step(map);
    return map;
}

QByteArray smallMap(const QByteArray &attributes, const QByteArray &inside)
{
    return R"(<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8" nextlayerid="3" nextobjectid="3")"
        + attributes + ">" + inside + "</map>";
}

} // namespace

class MergeTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    QString at(const QString &name) const { return m_folder.filePath(name); }

    Map throughFile(const Map &map, const QString &name) const
    {
        return saveMap(map, at(name)).and_then([&] { return loadMap(at(name)); }).value();
    }

    Map busyMap(const GridSpec &spec, std::mt19937 &random) const
    {
        Map map = makeTestMap(spec);
        for (int index = 0; index < 144; ++index)
            map.layers[0].cells.set({index % 12, index / 12}, 1 + random() % 16);
        for (int id = 1; id <= 7; ++id)
            addObject(map, 3, {.name = QString::number(id), .position = {10.0 * id, 20}});
        return throughFile(map, "base.tmx");
    }

    /// The conflicts' texts; the result is in "ours".
    QStringList mergeTexts(const QString &suffix, const QByteArray &base, const QByteArray &ours,
                           const QByteArray &theirs) const
    {
        for (const auto &[name, bytes] : {std::pair("base", base), {"ours", ours}, {"theirs", theirs}})
            replaceOnDisk(at(name), bytes);
        const auto conflicts = mergeFiles(at("base"), at("ours"), at("theirs"), at("real." + suffix));
        return conflicts ? summarize(*conflicts) : QStringList{"failed: " + conflicts.error().message()};
    }

private slots:
    void independentEditsGiveWhatBothMadeInTurnWould_data() { addSpecRows(); }
    void independentEditsGiveWhatBothMadeInTurnWould()
    {
        QFETCH(GridSpec, spec);
        for (unsigned seed = 0; seed < 6; ++seed) {
            std::mt19937 random(seed);
            const Map base = busyMap(spec, random);
            const std::vector<Step> first = stepsOf(0, random);
            const std::vector<Step> second = stepsOf(1, random);
            const auto grown = [keep = CellRect{-int(seed % 3), -int(seed % 2), 12 + int(seed / 4), 12}](
                                   const Map &map) { return resizedMap(map, keep)->map; };
            const QStringList expected = meaningOf(grown(after(after(base, first), second)));
            const QString suffix = seed % 2 == 0 ? ".tmx" : ".tmj";
            throughFile(base, "base" + suffix);
            for (const bool swapped : {false, true}) {
                throughFile(after(base, first), (swapped ? "theirs" : "ours") + suffix);
                throughFile(grown(after(base, second)), (swapped ? "ours" : "theirs") + suffix);
                const auto conflicts =
                    mergeFiles(at("base" + suffix), at("ours" + suffix), at("theirs" + suffix), at("ours" + suffix));
                LOZENGE_VERIFY_OK(conflicts);
                QCOMPARE(summarize(*conflicts), QStringList());
                QCOMPARE(meaningOf(loadMap(at("ours" + suffix)).value()), expected);
            }
        }
    }

    void anUnchangedSideGivesTheOtherAndRevertingAllGivesTheBase_data() { addSpecRows(); }
    void anUnchangedSideGivesTheOtherAndRevertingAllGivesTheBase()
    {
        QFETCH(GridSpec, spec);
        std::mt19937 random(7);
        const Map base = busyMap(spec, random);
        const Map edited = throughFile(after(after(base, stepsOf(0, random)), stepsOf(1, random)), "edited.tmx");
        const QByteArray old = bytesOnDisk(at("base.tmx"));
        const QByteArray now = bytesOnDisk(at("edited.tmx"));
        for (const auto &[ours, theirs] : {std::pair(old, now), {now, old}}) {
            QCOMPARE(mergeTexts("tmx", old, ours, theirs), QStringList());
            QCOMPARE(bytesOnDisk(at("ours")), now);
        }
        QCOMPARE(meaningOf(mergeMaps(base, base, edited)->ours), meaningOf(edited));
        QCOMPARE(meaningOf(withChangesReverted(base, edited, [](Change &) { return true; })), meaningOf(base));
    }

    void encodingFirstGidsAndSyntaxAreNoChanges()
    {
        std::mt19937 random(1);
        const Map base = busyMap({}, random);
        Map other = base;
        Tileset unused = *base.tilesets[0].tileset;
        unused.name = "unused";
        const Map longer = after(base, {[&](Map &map) { map.addTileset(Cow(unused)); }});
        other.tilesets = {{1, Cow(unused), {}}, {40, base.tilesets[0].tileset, {}}};
        other.layers[0].encoding = CellEncoding::Zstd;
        for (int index = 0; index < 144; ++index)
            other.layers[0].cells.set({index % 12, index / 12}, base.layers[0].cells.at({index % 12, index / 12}) + 39);
        QCOMPARE(summarize(compareMaps(throughFile(longer, "a.tmx"), throughFile(other, "b.tmj")).changes),
                 QStringList());
    }

    void aComparisonSaysWhatChangedInAFewLines()
    {
        std::mt19937 random(1);
        const Map base = busyMap({}, random);
        Map map = base;
        for (const Cell cell : {Cell{0, 0}, Cell{1, 1}, Cell{11, 11}})
            map.layers[0].cells.set(cell, 0);
        map.layers[1].name = "roof";
        changeObject(map, 2, [](Object &object) { object.position.x = 25; });
        changeObject(map, 3, [](Object &object) { object.properties = {Property::ofBool("locked", true)}; });
        removeObjects(map, {4});
        QCOMPARE(summarize(compareMaps(base, resizedMap(map, {-2, 0, 12, 12})->map).changes),
                 QStringList({"map: size 12x12 → 14x12, with cell 0,0 now at 2,0",
                              "layer “ground”: 2 cells from 2,0 to 3,1; cell 13,11",
                              "layer “roof”: name “top” → “roof”", "object 3 “3”: property “locked” added true",
                              "object 4 “4”: removed", "object 2 “2”: moved from 84,20 to 89,20"}));
    }

    void aConflictKeepsOursAndRecordsTheirs()
    {
        const auto version = [](const char *cells, const char *objects) {
            return smallMap(
                {},
                QByteArray(
                    R"(<tileset firstgid="1" source="gone.tsx"/><layer id="1" name="a" width="2" height="1"><data encoding="csv">)")
                    + cells + R"(</data></layer><objectgroup id="2">)" + objects + "</objectgroup>");
        };
        QCOMPARE(mergeTexts("tmx", version("1,1", R"(<object id="1" name="door"/>)"), version("2,1", ""),
                            version("3,4", R"(<object id="1" name="gate"/>)")),
                 QStringList({"layer “a”: cell 0,0", "object 1 “gate”: removed"}));
        QVERIFY(!requireNoConflicts(at("real.tmx")));
        Map map = loadMap(at("real.tmx"), {.bytesFrom = at("ours")}).value();
        QVERIFY(firstCellOf(map) == 2 && map.layers[0].cells.at({1, 0}) == 4 && !findObject(map, 1));
        const Conflicts conflicts = loadConflicts(at("real.tmx"), {}).value();
        map.layers[0].cells.set({1, 0}, 9);
        map = conflicts.withTheirs(map, conflicts.list().at(1)).value();
        QVERIFY(firstCellOf(map) == 2 && findObject(map, 1)->name == "gate");
        map = conflicts.withTheirs(map, conflicts.list().at(0)).value();
        QVERIFY(firstCellOf(map) == 3 && map.layers[0].cells.at({1, 0}) == 9);
    }

    void whatOneSideCropsOrRemovesAndTheOtherEditsIsAConflict()
    {
        std::mt19937 random(1);
        const Map base = busyMap({}, random);
        Map painted = base;
        painted.layers[0].cells.set({11, 0}, 1 | kFlipVertical);
        const Merged cropped = mergeMaps(base, resizedMap(base, {0, 0, 8, 12})->map, painted).value();
        QCOMPARE(cropped.theirs.value().layers[0].cells.at({11, 0}), 1 | kFlipVertical);
        Map without = base;
        without.layers.erase(without.layers.begin());
        const Merged removed = mergeMaps(base, without, painted).value();
        QCOMPARE(meaningOf(removed.ours), meaningOf(without));
        QCOMPARE(meaningOf(removed.theirs.value()), meaningOf(painted));
    }

    void unknownPartsMergeByElementOrConflict()
    {
        QCOMPARE(mergeTexts("tmx", smallMap(R"( wind="1")", "<spawn a='1'/><spawn a='2'/>"),
                            smallMap(R"( wind="1" rain="1")", "<spawn a='1'/><spawn a='2'/><spawn a='3'/>"),
                            smallMap(R"( wind="2")", "<spawn a='9'/><spawn a='2'/><music/>")),
                 QStringList());
        const QByteArray merged = bytesOnDisk(at("ours")).replace('\'', '"');
        for (const char *part : {R"(wind="2")", R"(rain="1")", R"(a="9")", R"(a="2")", R"(a="3")", "<music"})
            QVERIFY2(merged.contains(part), part);
        QVERIFY(!merged.contains(R"(a="1")"));
        QCOMPARE(mergeTexts("tmx", smallMap({}, "<spawn a='1'/>"), smallMap({}, "<spawn a='2'/>"),
                            smallMap({}, "<spawn a='3'/>")),
                 QStringList{"map: unknown part “spawn” changed"});
    }

    void tilesetsMergeByTile()
    {
        const auto version = [](const char *tiles) {
            return QByteArray(
                       R"(<tileset name="t" tilewidth="8" tileheight="8" tilecount="4" columns="2"><image source="t.png" width="16" height="16"/>)")
                + tiles + "</tileset>";
        };
        QCOMPARE(mergeTexts("tsx", version(""), version(R"(<tile id="0" type="water"/><tile id="1" type="a"/>)"),
                            version(R"(<tile id="0" probability="2"/><tile id="1" type="b"/>)")),
                 QStringList{"tileset “t”: tile 1, class “b” → “a”"});
        const Tileset merged = loadTileset(at("real.tsx"), {.bytesFrom = at("ours")}).value();
        QVERIFY(merged.tile(0)->className == "water" && merged.tile(0)->probability == 2 && merged.tileCount() == 4);
    }

    void aSheetThatOneSideWidenedKeepsTheOthersTiles()
    {
        const auto version = [](int columns, const char *cells) {
            return smallMap(
                {},
                QStringLiteral(
                    R"(<tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="t.png" width="%1" height="16"/>
                </tileset><layer id="1" width="2" height="1"><data encoding="csv">%2</data></layer>)")
                    .arg(8 * columns)
                    .arg(cells)
                    .toUtf8());
        };
        QCOMPARE(mergeTexts("tmx", version(2, "3,0"), version(2, "3,4"), version(3, "4,0")), QStringList());
        QVERIFY(bytesOnDisk(at("ours")).contains("4,5") && bytesOnDisk(at("ours")).contains(R"(width="24")"));
    }

    void aDamagedInputLeavesOursUntouched()
    {
        const QByteArray good = smallMap({}, {});
        QVERIFY(mergeTexts("tmx", good, good, "<map <<<<").value(0).contains("theirs"));
        QCOMPARE(bytesOnDisk(at("ours")), good);
    }
};

LOZENGE_TEST(MergeTest)

} // namespace lozenge::test

#include "merge_test.moc"
