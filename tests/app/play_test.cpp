#include "core/play/two_players.h"
#include "core/play/walkers.h"
#include "tests/app/window_fixture.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"
#include "widgets/editor.h"
#include "widgets/inspector/inspector.h"
#include "widgets/play/player_options.h"

#include <QAction>

namespace lozenge::test {

/// Walkers, two cameras and two players, in the window.
class PlayTest : public QObject {
    Q_OBJECT

    static WorldPoint shownFeet(WindowFixture &app)
    {
        const Map shown = app.workspace().editor()->withLiveChanges(app.document().map());
        return feetOf(shown, findWalkers(shown, {}).at(0));
    }

private slots:
    void aWalkerGlidesWhileTheInspectorFollows()
    {
        WindowFixture app(makeTestMap({}));
        const Inspector &inspector = *app.workspace().findChild<Inspector *>();
        app.trigger("tool.walker");
        app.drag({app.at({1, 1})});
        app.press(app.at({2, 1}));
        QVERIFY(shownFeet(app) == (WorldPoint{48, 48}));
        app.release(app.at({2, 1}));
        QTRY_VERIFY(shownFeet(app) == (WorldPoint{80, 48}));
        QCOMPARE(inspector.inspect()->pick.cell, (Cell{2, 1}));

        app.drag({app.at({11, 11})});
        QVERIFY(QTest::qWaitFor([&] { return shownFeet(app) != WorldPoint{80, 48}; }));
        QVERIFY(length(inspector.inspect()->world - shownFeet(app)) < 1e-3);
        app.trigger("edit.undo");
        QVERIFY(shownFeet(app) == (WorldPoint{80, 48}));

        app.drag({app.at({11, 11})});
        app.workspace().removeEditor(app.workspace().editor());
        app.settle();
        QVERIFY(!inspector.isFollowing());
    }

    void twoCamerasAreIndependentAndShareTheDocument()
    {
        WindowFixture app(makeTestMap({Orientation::Isometric, 64, 32}));
        app.document().setCurrentLayer(1);
        app.trigger("view.split");
        const std::vector<Canvas *> both = app.workspace().editor()->canvases();
        const Camera first = both.at(0)->camera();
        const QImage before = both[0]->grab().toImage();
        app.trigger("view.otherCamera");
        for (const char *id : {"view.turnRight", "view.rotateLeft", "view.zoomIn", "view.zoomIn"})
            app.trigger(id);
        QVERIFY(both[0]->camera() == first);
        QCOMPARE(both[0]->look().view.turn, 0);
        QCOMPARE(both.at(1)->look().view.turn, 1);
        QCOMPARE(both[1]->camera().angle, -15.0);
        QVERIFY(both[0]->grab().toImage() != before);

        app.trigger("tool.brush");
        app.drag({app.at({6, 5})});
        QVERIFY(app.document().map().layers[0].cells.at({6, 5}) != 0);
        app.trigger("view.split");
        QCOMPARE(&app.canvas(), both[0]);
        QVERIFY(!app.workspace().action("view.otherCamera")->isEnabled());
    }

    void eachCameraFollowsItsPlayer()
    {
        Map map = makeTestMap({});
        map.layers[1].parallax = {2, 1};
        for (const WorldPoint feet : {WorldPoint{80, 48}, {208, 48}})
            addWalker(map, {}, 3, feet);
        WindowFixture app(map);
        app.trigger("tool.players");
        const std::vector<Canvas *> both = app.workspace().editor()->canvases();
        QVERIFY(app.window.findChild<PlayerOptions *>()->layers() == (PlayerLayers{3, 2}));
        QVERIFY(both.at(0)->camera().centre == (WorldPoint{80, 48} + kCameraLead));
        both[0]->setFocus();
        app.key(Qt::Key_Right);
        QTRY_VERIFY(both[0]->camera().centre == (WorldPoint{112, 48} + kCameraLead));
        app.trigger("view.zoomIn");
        QVERIFY(both[0]->camera().centre == (WorldPoint{112, 48} + kCameraLead));
        QVERIFY(both.at(1)->camera().centre == (WorldPoint{208, 48} + kCameraLead));

        app.trigger("tool.brush");
        QCOMPARE(app.workspace().editor()->canvases().size(), 1U);
        QVERIFY(app.workspace().editor()->withLiveChanges(app.document().map()) == map);
        QVERIFY(!app.document().isModified());
    }

    void thePreviewEndsWithItsSplitAndSurvivesItsLayers()
    {
        WindowFixture app(makeTestMap({Orientation::Hexagonal, 28, 32, 16}));
        app.trigger("tool.players");
        app.document().edit("Remove", [](Map &map) { map.layers.clear(); });
        QVERIFY(!app.canvas().grab().isNull());
        app.trigger("view.split");
        QVERIFY(app.workspace().toolId() != u"players");
        QCOMPARE(app.workspace().editor()->canvases().size(), 1U);
    }
};

LOZENGE_TEST(PlayTest)

} // namespace lozenge::test

#include "play_test.moc"
