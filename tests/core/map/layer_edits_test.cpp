#include "core/edit/layer_edits.h"
#include "core/map/view.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"

#include <QSet>

#include <random>

namespace lozenge::test {

class LayerEditsTest : public QObject {
    Q_OBJECT

    enum LayerId : std::uint8_t { A = 1, B, C, G, D };

    /// "a g(b c) d", bottom first.
    static Map nested()
    {
        Map map = makeTestMap(testSpecs().front().spec);
        map.layers[0].name = "a";
        map.layers[1].name = "b";
        map.layers[2].name = "c";
        Layer group = map.makeLayer(LayerKind::Group, "g");
        group.children = {map.layers[1], map.layers[2]};
        map.layers = {map.layers[0], group, map.makeLayer(LayerKind::Tiles, "d")};
        return map;
    }

    static QString outline(const std::vector<Layer> &layers)
    {
        QStringList parts;
        for (const Layer &layer : layers)
            parts.append(layer.kind == LayerKind::Group ? layer.name + '(' + outline(layer.children) + ')'
                                                        : layer.name);
        return parts.join(u' ');
    }

    static QString after(const std::function<void(Map &)> &change)
    {
        Map map = nested();
        change(map);
        return outline(map.layers);
    }

private slots:
    void layersGoWhereTheyAreSent()
    {
        QCOMPARE(after([](Map &map) { addLayer(map, map.makeLayer(LayerKind::Tiles, "b"), B); }), "a g(b b 2 c) d");
        QCOMPARE(after([](Map &map) { addLayer(map, map.makeLayer(LayerKind::Tiles, "n"), G); }), "a g(b c n) d");
        QCOMPARE(after([](Map &map) { removeLayer(map, G); }), "a d");
        QCOMPARE(after([](Map &map) { moveLayer(map, A, 0, 2); }), "g(b c) a d");
        QCOMPARE(after([](Map &map) { moveLayer(map, D, G, 1); }), "a g(b d c)");
        QCOMPARE(after([](Map &map) { moveLayer(map, G, G, 0); }), "a g(b c) d");
        QCOMPARE(after([](Map &map) { moveLayer(map, A, D, 0); }), "a g(b c) d");
        QCOMPARE(after([](Map &map) { stepLayer(map, B, 1); }), "a g(c b) d");
        QCOMPARE(after([](Map &map) { stepLayer(map, B, -1); }), "a b g(c) d");
        QCOMPARE(after([](Map &map) { stepLayer(map, D, 1); }), "a g(b c) d");
        QCOMPARE(after([](Map &map) { groupLayers(map, {D, A}); }), "g(b c) Group(a d)");
        QCOMPARE(after([](Map &map) { groupLayers(map, {B, G}); }), "a Group(g(b c)) d");
        QCOMPARE(after([](Map &map) { ungroupLayer(map, G); }), "a b c d");
        QCOMPARE(after([](Map &map) { duplicateLayer(map, G); }), "a g(b c) g 2(b c) d");
    }

    void ungroupingKeepsThePicture()
    {
        Map map = nested();
        for (const int id : {G, B}) {
            Layer &layer = *map.findLayer(id);
            layer.offset = {3.0 * id, -7};
            layer.parallax = {0.5, 2};
            layer.opacity = 0.5;
            layer.tint = QColor(255, 50 * id, 0);
        }
        const View view{.parallaxCamera = WorldPoint{64, 32}};
        const Map grouped = map;
        ungroupLayer(map, G);
        for (const int id : {B, C}) {
            const PlacedLayer before = placeLayer(grouped, view, id);
            const PlacedLayer now = placeLayer(map, view, id);
            QVERIFY(now.shift == before.shift);
            QCOMPARE(now.opacity, before.opacity);
            QCOMPARE(now.tint.rgba(), before.tint.rgba());
        }
    }

    void copiedObjectsReferToEachOther()
    {
        const auto pointingAt = [](int id, qint64 target) {
            return Object{.id = id, .properties = {{.name = "target", .type = PropertyType::Object, .value = target}}};
        };
        Map map = nested();
        map.findLayer(C)->objects.append(pointingAt(1, 2));
        map.findLayer(C)->objects.append(pointingAt(2, 9));
        map.nextObjectId = 10;
        const int copyId = duplicateLayer(map, C);
        const ObjectList &copies = map.findLayer(copyId)->objects;
        QCOMPARE(copies[0].id, 10);
        QCOMPARE(intProperty(copies[0].properties, "target"), 11);
        QCOMPARE(intProperty(copies[1].properties, "target"), 9);
        QCOMPARE(intProperty(map.findLayer(C)->objects[0].properties, "target"), 2);
    }

    void theFirstNewElevationWrapsTheMap()
    {
        Map map = nested();
        map.findLayer(B)->cells.set({1, 1}, 3);
        addElevation(map);
        QCOMPARE(outline(map.layers), "Elevation 0(a g(b c) d) Elevation 1(a g(b c) d)");
        QCOMPARE(map.findLayer(B)->cells.at({1, 1}), 3U);
        QVERIFY(map.layers[1].children[1].children[0].cells.usedCells().empty());
    }

    void randomEditsLoseNoLayerAndRepeatNoId()
    {
        std::mt19937 random(4);
        for (int round = 0; round < 60; ++round) {
            Map map = nested();
            const auto anyId = [&] { return static_cast<int>(random() % static_cast<unsigned>(map.nextLayerId + 1)); };
            const std::vector<std::function<void()>> edits{[&] { moveLayer(map, anyId(), anyId(), anyId() - 2); },
                                                           [&] { stepLayer(map, anyId(), random() % 2 == 0 ? 1 : -1); },
                                                           [&] { groupLayers(map, {anyId(), anyId(), anyId()}); },
                                                           [&] { ungroupLayer(map, anyId()); },
                                                           [&] { duplicateLayer(map, anyId()); },
                                                           [&] { addElevation(map); }};
            for (int step = 0; step < 15; ++step) {
                edits[random() % edits.size()]();
                QSet<int> ids;
                for (const Layer *layer : map.allLayers()) {
                    QVERIFY(!ids.contains(layer->id) && layer->id < map.nextLayerId);
                    QVERIFY(layer->kind == LayerKind::Group || layer->children.empty());
                    ids.insert(layer->id);
                }
                QVERIFY(ids.contains(QSet<int>{A, B, C, D}));
            }
        }
    }
};

LOZENGE_TEST(LayerEditsTest)

} // namespace lozenge::test

#include "layer_edits_test.moc"
