#include "core/play/two_players.h"
#include "core/samples/showcases.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace lozenge::test {

class TwoPlayersTest : public QObject {
    Q_OBJECT

    static constexpr View kLiveView{.parallaxCamera = WorldPoint{}};
    static constexpr PlayerLayers kTestLayers{3, 2};

private slots:
    void theGhostKeepsItsGapUnderAnyTurns_data() { addSpecRows(); }
    void theGhostKeepsItsGapUnderAnyTurns()
    {
        QFETCH(const GridSpec, spec);
        QRandomGenerator random(5);
        const auto any = [&](double least, double most) {
            return Vec{least + random.bounded(most - least), least + random.bounded(most - least)};
        };
        Map map = makeTestMap(spec);
        const int sides = map.grid().sides();
        for (int i = 0; i < 60; ++i) {
            map.parallaxOrigin = any(-100, 100);
            for (Layer &layer : map.layers) {
                layer.parallax = any(0.2, 3);
                layer.offset = any(-30, 30);
            }
            std::array views{kLiveView, kLiveView};
            for (View &view : views)
                view = {.turn = random.bounded(sides),
                        .parallaxCamera = i % 5 == 0 ? std::nullopt : view.parallaxCamera};
            const WorldPoint feet = WorldPoint{} + any(-500, 500);
            const PlayerView own(map, views[0], kTestLayers, feet);
            const PlayerView other(map, views[1], kTestLayers, WorldPoint{} + any(-500, 500));
            QVERIFY(length(own.drawn + kCameraLead - own.camera) < 1e-6);
            QVERIFY(length(feetFollowedBy(map, views[0], 3, own.camera) - feet) < 1e-6);

            // In pixels of the unturned map, so that the two views can be compared.
            const auto gap = [](const PlayerView &view, WorldPoint from) {
                const Grid &grid = view.obstacles.grid;
                return grid.turnAffine().inverted().linear(from - view.obstacles.shiftedGrid().centre(Cell{4, 7}));
            };
            QVERIFY(length(gap(other, ghostsOf(own, other).corrected) - gap(own, own.drawn)) < 1e-6);
        }
    }

    void theUncorrectedGhostIsOffByTheCamerasDistance()
    {
        Map map = makeTestMap({});
        map.layers[1].parallax = {2, 1};
        const PlayerView first(map, kLiveView, kTestLayers, {100, 0});
        const PlayerView second(map, kLiveView, kTestLayers, {300, 0});
        QVERIFY(ghostsOf(second, first).corrected == (WorldPoint{300 + 300 - 100, 0}));
        QVERIFY(ghostsOf(second, first).uncorrected == (WorldPoint{300, 0}));

        map.layers[2].parallax = {0, 0};
        QVERIFY(PlayerView(map, kLiveView, kTestLayers, {100, 0}).camera == (WorldPoint{100, 0} + kCameraLead));
    }

    void theRailwayOffersItsPlayersAndCarts()
    {
        const Map map = makeRailway();
        const PlayerLayers layers = likelyPlayerLayers(map, {}, 1);
        QCOMPARE(map.findLayer(layers.players)->name, "Players");
        QCOMPARE(map.findLayer(layers.obstacles)->name, "Carts");
        const PlayerView view(map, kLiveView, layers, map.grid().centre(Cell{29, 13}));
        QCOMPARE(nearestObstacle(view).value(), (Cell{25, 13}));
    }
};

LOZENGE_TEST(TwoPlayersTest)

} // namespace lozenge::test

#include "two_players_test.moc"
