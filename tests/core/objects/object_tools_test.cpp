#include "core/edit/objects/object_edits.h"
#include "core/edit/objects/placement.h"
#include "core/edit/objects/tools/object_frame.h"
#include "core/edit/objects/tools/object_tools.h"
#include "core/fallout/fallout_file.h"
#include "core/map/conventions.h"
#include "core/map/qt_geometry.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"
#include "tests/support/tool_driver.h"

namespace lozenge::test {
namespace {

class ObjectDesk : public ToolDriver {
public:
    explicit ObjectDesk(Map map, int turn = 0) : ToolDriver(std::move(map))
    {
        look.view.turn = turn;
        camera.zoom = 4;
        camera.angle = turn * 25;
    }

    int place(Cell cell, Gid gid = 1)
    {
        document.setBrush({Stamp::of(gid)});
        drag(placing, {at(cell) + Vec{1, -1}});
        return selected().id;
    }
    int draw(ObjectShape shape, const std::vector<WorldPoint> &points)
    {
        options->shape = shape;
        if (shape != ObjectShape::Polygon && shape != ObjectShape::Polyline) {
            drag(drawing, points, Qt::ControlModifier);
            return selected().id;
        }
        for (const WorldPoint point : points)
            drag(drawing, {point}, Qt::ControlModifier);
        key(drawing, Qt::Key_Return);
        return selected().id;
    }
    void key(Tool &tool, int key, Qt::KeyboardModifiers modifiers = {})
    {
        run([&](ToolContext &now) { tool.key(now, key, modifiers); });
    }
    void run(const std::function<void(ToolContext &)> &command)
    {
        ToolContext now = context();
        command(now);
    }

    Object object(int id) const
    {
        const Object *found = findObject(document.map(), id);
        return found ? *found : Object();
    }
    Object selected() const { return object(document.selection().objects.values().value(0)); }
    Placer placer() const { return {document.map(), look.view, document.selection().layerId}; }
    QPolygonF outline(int id) const { return toQt(placer().outline(object(id))); }
    /// The colour that the compositor draws there.
    QRgb seenAt(WorldPoint point)
    {
        QImage pixel(1, 1, QImage::Format_ARGB32_Premultiplied);
        pixel.fill(0);
        context().scene.draw(pixel, pixel.rect(), {1, qRound64(std::floor(point.x)), qRound64(std::floor(point.y))},
                             look);
        return pixel.pixel(0, 0);
    }

    std::shared_ptr<ObjectToolOptions> options = std::make_shared<ObjectToolOptions>();
    SelectObjectsTool selecting{options};
    PlaceObjectTool placing{options};
    DrawObjectTool drawing{options};
};

void addTurnedSpecRows()
{
    QTest::addColumn<GridSpec>("spec");
    QTest::addColumn<int>("turn");
    for (const NamedSpec &entry : testSpecs()) {
        for (const int turn : {0, 1, 3})
            QTest::addRow("%s turn %d", entry.name, turn) << entry.spec << turn;
    }
}

bool liesAt(QPointF point, WorldPoint expected, double slack = 1e-3)
{
    return length(toWorldPoint(point) - expected) <= slack;
}

WorldPoint wholePixelNear(WorldPoint point) { return {std::round(point.x), std::round(point.y)}; }

Property referenceTo(int id) { return {"target", PropertyType::Object, qint64{id}}; }

QList<int> idsInOrder(const Layer &layer)
{
    QList<int> ids;
    for (const Object &object : layer.objects)
        ids.append(object.id);
    return ids;
}

} // namespace

class ObjectToolsTest : public QObject {
    Q_OBJECT

private slots:
    void tilesArePlacedMovedAndCopiedOntoCells_data() { addTurnedSpecRows(); }
    void tilesArePlacedMovedAndCopiedOntoCells()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        Map map = makeTestMap(spec);
        map.layers.pop_back();
        ObjectDesk desk(map, turn);
        const int id = desk.place({2, 3}, 5);
        QCOMPARE(desk.document.currentLayer()->kind, LayerKind::Objects);
        QCOMPARE(desk.seenAt(desk.at({2, 3})), testColor(5));

        desk.document.selectObjects({});
        desk.drag(desk.selecting, {desk.at({2, 3}), desk.at({7, 6}) + Vec{1, 1}});
        QCOMPARE(desk.selected().id, id);
        QCOMPARE(desk.seenAt(desk.at({7, 6})), testColor(5));
        QCOMPARE(desk.seenAt(desk.at({2, 3})), 0U);

        desk.run([&](ToolContext &now) { pasteObjects(now, copyObjects(now), desk.at({4, 9})); });
        QCOMPARE(desk.seenAt(desk.at({4, 9})), testColor(5));
        QVERIFY(desk.selected().id != id);
        desk.look.view.turn = 0;
        for (const Cell cell : {Cell{7, 6}, Cell{4, 9}})
            QCOMPARE(desk.seenAt(desk.at(cell)), testColor(5));

        QCOMPARE(desk.document.undoStack().count(), 3);
        desk.document.undoStack().setIndex(0);
        QVERIFY(desk.document.map() == map);
    }

    void shapesFollowThePointer_data() { addTurnedSpecRows(); }
    void shapesFollowThePointer()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        ObjectDesk desk(makeTestMap(spec), turn);
        const WorldPoint a = wholePixelNear(desk.at({3, 3}));
        const std::vector<WorldPoint> corners{a, a + Vec{90, 7}, a + Vec{31, 83}};
        const int polygon = desk.draw(ObjectShape::Polygon, corners);
        QCOMPARE(desk.object(polygon).points.size(), 3);
        for (int i = 0; i < 3; ++i)
            QVERIFY(liesAt(desk.outline(polygon)[i], corners[i]));

        desk.key(desk.selecting, Qt::Key_Return);
        desk.drag(desk.selecting, {corners[1], corners[1] + Vec{10, -20}}, Qt::ControlModifier);
        QVERIFY(liesAt(desk.outline(polygon)[1], corners[1] + Vec{10, -20}));
        const WorldPoint between = corners[2] + (corners[0] - corners[2]) / 2;
        desk.drag(desk.selecting, {between});
        QVERIFY(liesAt(desk.outline(polygon).value(3), between));
        desk.drag(desk.selecting, {corners[0]}, {}, Qt::RightButton);
        QVERIFY(liesAt(desk.outline(polygon)[2], between));
        desk.drag(desk.selecting, {between}, {}, Qt::RightButton);
        QCOMPARE(desk.object(polygon).points.size(), 3);
        QCOMPARE(desk.notices.size(), 1U);

        const WorldPoint from = a + Vec{200, 0};
        const WorldPoint to = from + Vec{47, 131};
        const QPolygonF box = desk.outline(desk.draw(ObjectShape::Rectangle, {from, to}));
        for (const WorldPoint end : {from, to})
            QVERIFY(std::ranges::any_of(box, [end](QPointF corner) { return liesAt(corner, end); }));
        QVERIFY(liesAt(desk.outline(desk.draw(ObjectShape::Point, {to + Vec{3, 4}})).value(0), to + Vec{3, 4}));
    }

    void handlesResizeAndRotate_data() { addTurnedSpecRows(); }
    void handlesResizeAndRotate()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        Map map = makeTestMap(spec);
        const int id = addObject(map, 3, {.position = {64, 64}, .size = {60, 40}, .rotation = 30});
        ObjectDesk desk(map, turn);
        desk.document.setCurrentLayer(3);
        desk.document.selectObjects({id});
        const auto frame = [&] {
            return *frameAround(
                placeObjects(desk.document.map(), desk.look.view, findObjects(desk.document.map(), {id})));
        };
        const ObjectFrame before = frame();
        desk.drag(desk.selecting, {before.at({0, 0}), before.at({0, 0}) + Vec{-6, 3}}, Qt::ControlModifier);
        QVERIFY(liesAt(toQt(frame().at({0, 0})), before.at({0, 0}) + Vec{-6, 3}));
        QVERIFY(liesAt(toQt(frame().at({1, 1})), before.at({1, 1})));

        const WorldPoint middle = frame().at({0.5, 0.5});
        const WorldPoint handle = frame().rotationHandle(desk.camera.zoom);
        desk.drag(desk.selecting, {handle, middle + rotated(handle - middle, 43)});
        QCOMPARE(desk.object(id).rotation, 75.0);
        QVERIFY(liesAt(toQt(frame().at({0.5, 0.5})), middle));
    }

    void flipsMirrorWhatIsSeen_data() { addTurnedSpecRows(); }
    void flipsMirrorWhatIsSeen()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        ObjectDesk desk(makeTestMap(spec), turn);
        desk.camera.angle = 0;
        const WorldPoint a = wholePixelNear(desk.at({3, 3}));
        const int id = desk.draw(ObjectShape::Polyline, {a, a + Vec{90, 7}, a + Vec{31, 83}});
        const QPolygonF before = desk.outline(id);
        desk.run([](ToolContext &now) { flipObjects(now, Qt::Horizontal); });
        const QPolygonF after = desk.outline(id);
        for (int i = 1; i < 3; ++i) {
            const QPointF arm = before[i] - before[0];
            QVERIFY(liesAt(after[i] - after[0], {-arm.x(), arm.y()}));
        }
    }

    void aFullTurnBringsEverythingBack_data() { addTurnedSpecRows(); }
    void aFullTurnBringsEverythingBack()
    {
        QFETCH(GridSpec, spec);
        QFETCH(int, turn);
        ObjectDesk desk(makeTestMap(spec), turn);
        const int tile = desk.place({5, 5}, 2);
        const int box = desk.draw(ObjectShape::Ellipse, {desk.at({1, 1}), desk.at({1, 1}) + Vec{37, 91}});
        for (const int id : {tile, box}) {
            desk.document.selectObjects({id});
            const Object before = desk.object(id);
            for (int step = 0; step < desk.placer().layer().grid.sides(); ++step) {
                desk.run([](ToolContext &now) { turnObjects(now, 1); });
                QCOMPARE(desk.seenAt(desk.at({5, 5})), testColor(2));
                QVERIFY(step > 0 || desk.object(id) != before);
            }
            QVERIFY(length(desk.object(id).position - before.position) < 1e-3);
            QVERIFY(length(desk.object(id).size - before.size) < 1e-3);
            QCOMPARE(desk.object(id).rotation, 0.0);
        }
    }

    void clicksGoByVisiblePixels()
    {
        ObjectDesk desk(makeTestMap({Orientation::Isometric, 64, 32}));
        const int back = desk.place({2, 2});
        const int front = desk.place({3, 2}, 2);
        const int twin = desk.place({3, 2}, 3);
        const auto click = [&](WorldPoint point, Qt::KeyboardModifiers modifiers = {}) {
            desk.drag(desk.selecting, {point}, modifiers);
            return desk.document.selection().objects;
        };
        // This point is inside the front picture's box, in a corner that is transparent.
        desk.document.selectObjects({});
        QCOMPARE(click(desk.at({2, 2}) + Vec{5, 3}), QSet{back});
        QCOMPARE(click(desk.at({3, 2}) + Vec{9, 0}), QSet{twin});
        QCOMPARE(click(desk.at({3, 2}) + Vec{9, 0}, Qt::AltModifier), QSet{front});
        QCOMPARE(click(desk.at({2, 2}) - Vec{9, 0}, Qt::ShiftModifier), (QSet{front, back}));
        QCOMPARE(click(desk.at({9, 9})), QSet<int>());
        desk.document.edit({}, [](Map &map) { map.findLayer(3)->locked = true; });
        QCOMPARE(click(desk.at({2, 2})), QSet<int>());
    }

    void theBandIsUprightOnTheScreen()
    {
        Map map = makeTestMap({});
        QList<int> ids;
        for (int i = 0; i < 100; ++i) {
            const int row = i / 10;
            ids.append(addObject(map, 3, {.position = {i % 10 * 31.0, row * 29.0}, .shape = ObjectShape::Point}));
        }
        ObjectDesk desk(map);
        desk.camera.angle = 37;
        const QRectF band(-310.5, 400.5, 520, 610);
        desk.drag(desk.selecting,
                  {desk.camera.toWorld(toScreenPoint(band.topLeft())),
                   desk.camera.toWorld(toScreenPoint(band.bottomRight()))});
        QSet<int> expected;
        for (const int id : std::as_const(ids)) {
            if (band.contains(toQt(desk.camera.toScreen(WorldPoint{} + desk.object(id).position))))
                expected.insert(id);
        }
        QVERIFY(expected.size() > 10);
        QCOMPARE(desk.document.selection().objects, expected);
    }

    void referencesFollowCopies()
    {
        Map map = makeTestMap({});
        const int door = addObject(map, 3, {.size = {8, 8}});
        const int lever =
            addObject(map, 3, {.size = {8, 8}, .properties = {Property::ofList("opens", {referenceTo(door)})}});
        ObjectDesk desk(map);
        const auto target = [](const Object &object) { return object.properties.value(0).members.value(0).toInt(); };
        desk.document.selectObjects({door, lever});
        QCOMPARE(std::ranges::count(desk.hover(desk.selecting, {99, 99}).marks, Mark::Kind::Arrow, &Mark::kind), 1);
        desk.run(duplicateObjects);
        QCOMPARE(target(desk.object(lever + 2)), door + 2);

        desk.document.selectObjects({lever});
        const CopiedObjects copied = copyObjects(desk.context());
        desk.run([&](ToolContext &now) { pasteObjects(now, copied, {}); });
        QCOMPARE(target(desk.selected()), door);
        ObjectDesk other(makeTestMap({}));
        other.run([&](ToolContext &now) { pasteObjects(now, copied, {}); });
        QCOMPARE(target(other.selected()), 0);

        desk.document.selectObjects({door});
        desk.run([](ToolContext &now) {
            const CopiedObjects cut = copyObjects(now);
            deleteObjects(now);
            pasteObjects(now, cut, WorldPoint{100, 100});
        });
        QCOMPARE(desk.selected().id, door);
    }

    void orderAndLayersChange()
    {
        Map map = makeTestMap({});
        for (const double x : {0, 500, 5, 10})
            addObject(map, 3, {.position = {x, 0}, .size = {20, 20}});
        map.layers.push_back(map.makeLayer(LayerKind::Objects, "shifted"));
        map.layers.back().offset = {7, -3};
        ObjectDesk desk(map);
        desk.document.selectObjects({1});
        const auto order = [&](OrderChange change) {
            desk.run([change](ToolContext &now) { orderObjects(now, change); });
            return idsInOrder(*desk.document.map().findLayer(3));
        };
        QCOMPARE(order(OrderChange::Raise), (QList{2, 3, 1, 4}));
        QCOMPARE(order(OrderChange::ToTop), (QList{2, 3, 4, 1}));
        QCOMPARE(order(OrderChange::Lower), (QList{2, 3, 1, 4}));
        QCOMPARE(order(OrderChange::ToBottom), (QList{1, 2, 3, 4}));
        desk.run([](ToolContext &now) { moveObjectsToLayer(now, 4); });
        QCOMPARE(idsInOrder(*desk.document.map().findLayer(4)), QList{1});
        QCOMPARE(desk.object(1).position, (Vec{-7, 3}));

        desk.document.edit({}, [](Map &edited) { edited.findLayer(4)->locked = true; });
        desk.run([](ToolContext &now) { deleteObjects(now); });
        QCOMPARE(desk.object(1).id, 1);
        QCOMPARE(desk.notices.back().fixLabel, "Unlock");
    }

    void falloutObjectsKeepToHexes()
    {
        for (const int turn : {0, 1}) {
            ObjectDesk desk(fallout::blankMap(), turn);
            const auto objectLayer = [&](int elevation) {
                return desk.document.map().layers[elevation].children[1].id;
            };
            const auto hex = [&] {
                return falloutHexGrid()
                    .pick(Placer(desk.document.map(), {}, objectLayer(0)).spot(desk.selected()))
                    .cell;
            };
            desk.document.setCurrentLayer(objectLayer(0));
            desk.document.setBrush({.object = Object{.className = "critter", .shape = ObjectShape::Point}});
            desk.drag(desk.placing, {desk.at({100, 90}) + Vec{2, 1}}, Qt::ControlModifier);
            QCOMPARE(hex(), (Cell{100, 90}));
            desk.drag(desk.selecting, {desk.at({100, 90}), desk.at({103, 95}) + Vec{2, 1}}, Qt::ControlModifier);
            QCOMPARE(hex(), (Cell{103, 95}));
            desk.drag(desk.selecting, {desk.at({103, 95}), desk.at({203, 95})});
            QCOMPARE(hex(), (Cell{103, 95}));
            desk.run([](ToolContext &now) { turnObjects(now, -1); });
            QCOMPARE(intProperty(desk.selected().properties, kDirectionProperty), 5);
            QCOMPARE(hex(), (Cell{103, 95}));

            const CopiedObjects copied = copyObjects(desk.context());
            desk.look.view.elevation = 2;
            desk.document.setCurrentLayer(desk.document.map().layers[2].children[0].id);
            desk.run([&](ToolContext &now) { pasteObjects(now, copied, {}); });
            QCOMPARE(desk.document.map().findLayer(objectLayer(2))->objects.size(), 1);
            QCOMPARE(hex(), (Cell{103, 95}));
        }
    }

    void aCrowdIsEditedInOneStepEach()
    {
        Map map = makeTestMap({});
        const int count = kMostObjectsAtOnce + 1;
        for (int i = 0; i < count; ++i)
            addObject(map, 3, {.position = {i * 32.0, 32}, .size = {32, 32}, .gid = 1});
        ObjectDesk desk(map);
        desk.run(selectAllObjects);
        desk.drag(desk.selecting, {desk.at({0, 0}), desk.at({0, 2})});
        desk.run(duplicateObjects);
        QCOMPARE(desk.object(count).position, (Vec{(count - 1) * 32.0, 96}));
        QCOMPARE(desk.object(2 * count).position, (Vec{count * 32.0, 96}));
        QVERIFY(desk.document.selection().objects.contains(2 * count));
        QCOMPARE(desk.document.undoStack().count(), 2);
    }

    void objectsAreFoundInAnyOrder()
    {
        Map map = makeTestMap({});
        for (const int id : {5, 9, 1, 7, 3, 8})
            map.findLayer(3)->objects.append(Object{.id = id});
        QCOMPARE(findObjects(map, {8, 1, 4, 5}), (std::vector<ObjectSlot>{{3, 0}, {3, 2}, {3, 5}}));
        QCOMPARE(findObject(map, 9)->id, 9);
    }

    void searchFindsEveryWord()
    {
        Map map = makeTestMap({});
        addObject(map, 3, {.name = "Red Door", .className = "Portal"});
        addObject(map, 3,
                  {.name = "chest", .properties = {Property::ofList("loot", {Property::ofText({}, "red key")})}});
        addObject(map, 3, {.shape = ObjectShape::Ellipse});
        const auto found = [&](const char *query) {
            QList<int> ids;
            for (const ObjectSlot slot : searchObjects(map, query))
                ids.append(objectAt(map, slot).id);
            return ids;
        };
        QCOMPARE(found(""), (QList{3, 2, 1}));
        QCOMPARE(found("RED"), (QList{2, 1}));
        QCOMPARE(found("red portal"), QList{1});
        QCOMPARE(found("things ellipse"), QList{3});
        QCOMPARE(found("2"), QList{2});
        QCOMPARE(found("blue"), QList<int>());
    }
};

LOZENGE_TEST(ObjectToolsTest)

} // namespace lozenge::test

#include "object_tools_test.moc"
