#include "core/map/conventions.h"
#include "core/map/game.h"
#include "core/render/object_geometry.h"
#include "tests/core/render/pictures.h"
#include "tests/support/suite.h"

namespace lozenge::test {
namespace {

constexpr QRgb kTowerColor = 0xFFC02020;
constexpr QRgb kOtherColor = 0xFF2020C0;

Map squares() { return makeTestMap({Orientation::Orthogonal, 16, 16}, 8, 8); }

void sortByDepth(Map &map)
{
    Layer group = map.makeLayer(LayerKind::Group, "world");
    group.properties.append(Property::ofBool(kDepthSortProperty, true));
    group.children = std::exchange(map.layers, {});
    map.layers.push_back(group);
}

/// Objects 1 and 2 are large squares of two colours; those named "flat" lie flat.
class SquareArt : public Game {
public:
    Picture tile(Gid /*gid*/) const override { return {}; }
    std::optional<ObjectArt> object(const Object &object, int /*turn*/) const override
    {
        return ObjectArt{{m_images[object.id - 1], {0, 0, 300, 300}, {-150, -150}}, object.name == u"flat"};
    }

private:
    std::array<QImage, 2> m_images{solidImage({300, 300}, kTowerColor), solidImage({300, 300}, kOtherColor)};
};

/// Turned views, depth, elevations and hits.
class LookingTest : public QObject {
    Q_OBJECT

private slots:
    void aFullTurnIsTheIdentity_data() { addSpecRows(); }
    void aFullTurnIsTheIdentity()
    {
        QFETCH(GridSpec, spec);
        Map map = filledMap(spec, 5);
        map.layers[1].cells.set({1, 3}, addPicture(map, solidImage({9, 70}, kTowerColor)));
        map.layers[2].objects.append(Object{.id = 1, .position = {30, 40}, .gid = 3});
        const QImage unturned = Drawing(map).image;
        QCOMPARE(Drawing(map, {{.turn = map.grid().sides()}}).image, unturned);
        QCOMPARE(Drawing(map, {{.turn = -map.grid().sides()}}).image, unturned);
        QVERIFY(Drawing(map, {{.turn = 1}}).image != unturned);
    }

    void pickingInvertsDrawing_data() { addSpecRows(); }
    void pickingInvertsDrawing()
    {
        QFETCH(GridSpec, spec);
        Map map = filledMap(spec, 40);
        TestDice dice(1);
        TestScreen screen;
        int probed = 0;
        for (int turn = 0; turn < map.grid().sides(); ++turn) {
            map.layers[0].parallax = {dice.between(0.8, 1.2), dice.between(0.8, 1.2)};
            map.layers[0].offset = {dice.between(-20, 20), dice.between(-20, 20)};
            ViewFrame frame = frameOf(map, dice.between(0.6, 2.5), turn == 1 ? 0 : dice.between(-180, 180));
            frame.pixelRatio = std::array{1.0, 2.0, 1.5}[turn % 3];
            frame.moving = true;
            frame.camera.centre = map.grid().turned(turn).centre(Cell{20, 20});
            frame.look.view = {.turn = turn, .parallaxCamera = frame.camera.centre};
            const QImage &image = screen.show(frame);
            screen.scene.setMap(map);
            const PlacedLayer layer = placeLayer(map, frame.look.view, 1);
            for (int i = 0; i < 100; ++i) {
                const QPoint pixel(dice.below(image.width()), dice.below(image.height()));
                const WorldPoint point =
                    frame.camera.toWorld(ScreenPoint{} + Vec{pixel.x() + 0.5, pixel.y() + 0.5} / frame.pixelRatio);
                const Pick pick = layer.pick(point);
                if (!map.contains(pick.cell)
                    || !insideConvex(layer.shiftedGrid().outline(pick.axial), point, -1 - 2 / frame.camera.zoom))
                    continue;
                ++probed;
                QCOMPARE(image.pixel(pixel), testColor(patternGid(pick.cell)));
                const std::vector<Hit> hits = screen.scene.hitsAt(point, frame.look);
                QCOMPARE(hits.size(), 1U);
                QCOMPARE(hits[0].cell, pick.cell);
            }
        }
        QVERIFY(probed > 40);
    }

    void turnedArtStaysUprightAndIsSortedAgain()
    {
        Map map = squares();
        map.layers[1].cells.set({3, 3}, addPicture(map, solidImage({16, 48}, kTowerColor)));
        map.layers[1].cells.set({3, 4}, addPicture(map, solidImage({16, 48}, kOtherColor)));
        QCOMPARE(Drawing(map).at({56, 56}), kOtherColor);
        // Half a turn about cell (0, 0) takes (3, 3) to (-3, -3), in front of (-3, -4).
        const Drawing turned(map, {{.turn = 2}});
        QCOMPARE(turned.at({-40, -56}), kTowerColor);
        QCOMPARE(turned.at({-40, -79}), kTowerColor);
        QCOMPARE(turned.at({-40, -90}), kOtherColor);
    }

    void facingsNameTheArtOfEachSide()
    {
        Map map = squares();
        map.tilesets[0].tileset.edit().editTile(0).properties.append(Property::ofText(kFacingsProperty, "0,4,8,12"));
        map.layers[0].cells.set({2, 1}, 1);
        for (int turn = 0; turn < 4; ++turn)
            QCOMPARE(Drawing(map, {{.turn = turn}}).at(map.grid().turned(turn).centre(Cell{2, 1})),
                     testColor(1 + 4 * turn));
    }

    void terrainGivesWayToTheTileWithItsMarksTurned()
    {
        Map map = squares();
        TerrainSet set;
        set.marks = {{0, {0, 1, 0, 2, 0, 2, 0, 2}}, {5, {0, 2, 0, 1, 0, 2, 0, 2}}};
        map.tilesets[0].tileset.edit().terrainSets.append(set);
        map.layers[0].cells.set({}, 1);
        QCOMPARE(Drawing(map, {{.turn = 1}}).at({8, 8}), testColor(6));
    }

    void groundOnSlantedCellsTurnsWithTheWorld()
    {
        Map map = makeTestMap({Orientation::Isometric, 64, 32}, 1, 1);
        const Picture plain = map.picture(1);
        QImage art = plain.image.copy(plain.rect);
        QPainter(&art).fillRect(29, 5, 6, 4, kTowerColor); // Near the top corner.
        map.layers[0].cells.set({}, addPicture(map, art));
        const std::array<WorldPoint, 4> corners{{{32, 7}, {50, 16}, {32, 25}, {14, 16}}};
        for (int turn = 0; turn < 4; ++turn) {
            const Drawing drawing(map, {{.turn = turn}});
            for (int corner = 0; corner < 4; ++corner)
                QCOMPARE(drawing.at(corners[corner]), corner == turn ? kTowerColor : testColor(1));
        }
    }

    void aHouseStaysOnItsFootprint()
    {
        Map map = squares();
        const Gid house = addPicture(map, solidImage({32, 32}, kTowerColor));
        map.tilesets[1].tileset.edit().editTile(0).properties.append(
            Property::ofText(kFootprintProperty, "0,0 1,0 0,-1 1,-1"));
        map.layers[1].cells.set({3, 3}, house);
        for (int turn = 0; turn < 4; ++turn) {
            const Drawing drawing(map, {{.turn = turn}});
            for (int i = 0; i < 64; ++i) {
                const Cell cell{i % 8, i / 8};
                QCOMPARE(drawing.at(map.grid().turned(turn).centre(cell)),
                         (CellRect{3, 2, 5, 4}.contains(cell) ? kTowerColor : 0));
            }
        }
    }

    void aWalkerPassesBehindAndInFrontOfTallArt()
    {
        Map map = filledMap({Orientation::Orthogonal, 16, 16}, 8, 1);
        map.layers[1].cells.set({3, 4}, addPicture(map, solidImage({16, 48}, kTowerColor)));
        map.layers[2].objects.append(
            Object{.id = 1, .className = kWalkerClass, .gid = addPicture(map, solidImage({16, 32}, kOtherColor))});
        sortByDepth(map);
        // The tower's cell ends at y = 80.
        for (const double bottom : {70.0, 79.0, 81.0, 90.0}) {
            map.findLayer(3)->objects.edit(0).position = {54, bottom};
            const Drawing drawing(map);
            QCOMPARE(drawing.at({60, 65}), bottom < 80 ? kTowerColor : kOtherColor);
            QCOMPARE(drawing.at({68, bottom - 0.5}), kOtherColor);
            QCOMPARE(Scene(map).hitsAt({60, 65}, {}).front().objectId, bottom < 80 ? 0 : 1);
        }
    }

    void elevationsRoofsAndFocus()
    {
        Map map = squares();
        std::vector<Layer> leaves = std::exchange(map.layers, {});
        leaves[0].cells.set({}, 16);
        leaves[1].cells.set({1, 0}, 2);
        leaves[1].cells.set({2, 0}, 2);
        leaves[1].className = kRoofClass;
        for (int i = 0; i < 2; ++i) {
            map.layers.push_back(map.makeLayer(LayerKind::Group, {}));
            map.layers[i].className = kElevationClass;
            map.layers[i].children = {leaves[i]};
        }
        QCOMPARE(Drawing(map).at({24, 8}), 0U);
        Look look{{.elevation = 1}};
        QCOMPARE(Drawing(map, look).at({8, 8}), 0U);
        look.view.showElevationBelow = true;
        const QRgb dimmed = Drawing(map, look).at({8, 8});
        QVERIFY(qRed(dimmed) > 0 && qRed(dimmed) < qRed(testColor(16)) / 2);
        QVERIFY(Scene(map).hitsAt({8, 8}, look).empty());
        look.cutAwayLayer = 2;
        look.cutAway.insert(Cell{1, 0});
        QCOMPARE(Drawing(map, look).at({24, 8}), 0U);
        QCOMPARE(Drawing(map, look).at({40, 8}), testColor(2));
        look.focusLayer = map.layers[0].id;
        QVERIFY(qAlpha(Drawing(map, look).at({40, 8})) < 128);
        look.view.showRoofs = false;
        QCOMPARE(Drawing(map, look).at({40, 8}), 0U);
    }

    void revealFadesOnlyWhatStandsInFront()
    {
        Map map = squares();
        map.layers[1].cells.set({3, 4}, addPicture(map, solidImage({16, 48}, kTowerColor)));
        QVERIFY(qAlpha(Drawing(map, {.reveal = WorldPoint{56, 40}}).at({56, 70})) < 128);
        QCOMPARE(Drawing(map, {.reveal = WorldPoint{56, 70}}).at({56, 70}), kTowerColor);
        QCOMPARE(Drawing(map, {.reveal = WorldPoint{70, 40}}).at({56, 70}), kTowerColor);
    }

    void gameArtGoesFlatFirstAndThenByHexNumber()
    {
        Map map = makeTestMap(falloutFloorSpec(), 100, 100);
        map.properties.append(Property::ofText(kOriginProperty, "0,12"));
        map.game = std::make_shared<SquareArt>();
        Layer &layer = map.layers[2];
        layer.properties.append(Property::ofText(kGridProperty, kFalloutHexGridName));
        // The higher hex number is higher on screen here, so sorting by y would give the other order.
        const std::array spots{falloutHexGrid().centre(Cell{100, 101}), falloutHexGrid().centre(Cell{104, 100})};
        QVERIFY(spots[0].y < spots[1].y);
        for (int i = 0; i < 2; ++i)
            layer.objects.append(
                Object{.id = i + 1, .position = map.objectProjection().inverted()(spots[i]) - WorldPoint{}});
        const WorldRect area = WorldRect::of(spots[0]).grown(4);
        QCOMPARE(Drawing(map, area).at(spots[0]), kTowerColor);
        layer.objects.edit(0).name = "flat";
        QCOMPARE(Drawing(map, area).at(spots[0]), kOtherColor);
    }

    void hitsGoByOpaquePixelsAndOutlines()
    {
        Map map = squares();
        QImage art = solidImage({32, 48}, qRgba(0, 0, 0, 60));
        QPainter(&art).fillRect(12, 0, 8, 48, kTowerColor);
        map.layers[1].cells.set({2, 4}, addPicture(map, art));
        ObjectList &objects = map.layers[2].objects;
        objects.append(Object{.id = 1, .position = {70, 70}, .size = {20, 20}});
        objects.append(Object{.id = 2, .position = {66, 71}, .size = {60, 50}});
        objects.append(Object{
            .id = 3, .position = {0, 100}, .shape = ObjectShape::Polyline, .points = {{0, 0}, {40, 0}, {40, 20}}});
        Scene scene(map);
        const auto idsAt = [&](WorldPoint point) {
            QList<int> ids;
            for (const Hit &hit : scene.hitsAt(point, {}, 2))
                ids.append(hit.objectId);
            return ids;
        };
        QCOMPARE(scene.hitsAt({48, 35}, {}).at(0).cell, (Cell{2, 4}));
        QCOMPARE(idsAt({36, 35}), QList<int>());
        QCOMPARE(idsAt({80, 80}), (QList{1, 2}));
        QCOMPARE(idsAt({80, 72.5}), (QList{2, 1}));
        QCOMPARE(idsAt({20, 101.5}), QList{3});
        QCOMPARE(idsAt({35, 105}), QList<int>());
    }

    void theIndexAgreesWithBruteForceThroughEdits_data() { addSpecRows(); }
    void theIndexAgreesWithBruteForceThroughEdits()
    {
        QFETCH(GridSpec, spec);
        Map map = makeTestMap(spec);
        ObjectList &objects = map.layers[2].objects;
        TestDice dice(2);
        const auto scatter = [&](Object &object) {
            object.position = {dice.between(-900, 900), dice.between(-900, 900)};
            object.size = {dice.between(1, 90), dice.between(1, 90)};
            object.rotation = dice.between(0, 360);
            object.gid = static_cast<Gid>(dice.below(2));
            object.visible = dice.below(9) > 0;
        };
        Scene scene;
        for (const int edits : {600, 1, 3, 40, 300, 2}) {
            for (int i = 0; i < edits; ++i) {
                if (objects.size() < 600 || i % 3 == 1)
                    objects.append(Object{.id = objects.size() + 1});
                scatter(objects.edit(objects.size() <= 600 ? objects.size() - 1 : dice.below(objects.size())));
            }
            scene.setMap(map);
            const Look look{{.turn = edits < 10 ? 0 : 1}};
            const PlacedLayer layer = placeLayer(map, look.view, 3);
            const WorldRect area = WorldRect::of({dice.between(-300, 300), dice.between(-300, 300)}).grown(250);
            QSet<int> expected;
            for (const Object &object : objects) {
                if (object.visible && !objectGeometry(map, layer, object).worldBounds().intersected(area).empty())
                    expected.insert(object.id);
            }
            QList<int> found;
            for (const Hit &hit : scene.objectsIn(area, look))
                found.append(objects[hit.objectIndex].id);
            QCOMPARE(found.size(), expected.size());
            QCOMPARE(QSet<int>(found.begin(), found.end()), expected);
        }
    }

    void aCrowdIsFoundInDrawOrder()
    {
        // Enough for an odd number of batches, with heaps on one spot and one object far from the rest.
        Map map = makeTestMap({});
        map.layers[2].sortObjects = true;
        TestDice dice(6);
        const WorldRect area{-10.5, -10.5, 150.5, 90.5};
        std::vector<std::pair<double, int>> expected;
        for (int id = 1; id <= 20'000; ++id) {
            const Vec place = id == 1 ? Vec{1e7, 0}
                : id % 3 == 0         ? Vec{5, 5}
                                      : Vec{1.0 * dice.below(300), 1.0 * dice.below(300)};
            map.layers[2].objects.append(Object{.id = id, .position = place, .size = {4, 4}});
            if (area.contains(WorldPoint{} + place))
                expected.emplace_back(place.y, id);
        }
        std::ranges::sort(expected);
        QVERIFY(std::ranges::equal(Scene(map).objectsIn(area, {}), expected, {}, &Hit::objectId,
                                   &std::pair<double, int>::second));
    }
};

} // namespace

LOZENGE_TEST(LookingTest)

} // namespace lozenge::test

#include "looking_test.moc"
