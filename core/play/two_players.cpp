#include "core/play/two_players.h"

#include "core/edit/tiles/tile_layers.h"
#include "core/geometry/ghost.h"
#include "core/map/conventions.h"
#include "core/play/walkers.h"

namespace lozenge {
namespace {

/// How far the player moves for each pixel that its camera does. No camera can follow a layer that stands still on
/// screen, so there it moves with the player.
Vec followingRate(const View &view, const PlacedLayer &players)
{
    const auto rate = [&](double factor) { return view.parallaxCamera && std::abs(factor) > 1e-6 ? factor : 1; };
    return {rate(players.parallax.x), rate(players.parallax.y)};
}

/// From a point of a layer in one view to the same point of it in another.
WorldPoint carryAcross(WorldPoint point, const PlacedLayer &from, const PlacedLayer &to)
{
    return (to.grid.turnAffine() * from.grid.turnAffine().inverted())(point - to.shift) + to.shift;
}

} // namespace

PlayerLayers likelyPlayerLayers(const Map &map, const View &view, int currentLayerId)
{
    const std::vector<ObjectSlot> walkers = findWalkers(map, view);
    std::vector<PlacedLayer> tiles = tileLayersOn(map, view, view.elevation);
    std::erase_if(tiles,
                  [](const PlacedLayer &placed) { return !placed.visible || placed.layer->className == kRoofClass; });
    PlayerLayers layers{walkers.empty() ? currentLayerId : walkers.front().layerId, currentLayerId};
    const Vec rate = placeLayer(map, view, layers.players).parallax;
    const auto other =
        std::find_if(tiles.rbegin(), tiles.rend(), [rate](const PlacedLayer &each) { return each.parallax != rate; });
    if (!tiles.empty())
        layers.obstacles = (other == tiles.rend() ? tiles.back() : *other).layer->id;
    return layers;
}

PlayerView::PlayerView(const Map &map, View view, PlayerLayers layers, WorldPoint feet)
    : parallaxOrigin(WorldPoint{} + map.parallaxOrigin), frozen(!view.parallaxCamera),
      players(placeLayer(map, view, layers.players))
{
    const Vec place = players.grid.turnAffine()(feet - players.offset) + players.offset + kCameraLead - parallaxOrigin;
    const Vec rate = followingRate(view, players);
    camera = parallaxOrigin + Vec{place.x / rate.x, place.y / rate.y};
    if (!frozen)
        view.parallaxCamera = camera;
    players = placeLayer(map, view, layers.players);
    obstacles = placeLayer(map, view, layers.obstacles);
    drawn = feetInView(players, feet);
}

WorldPoint feetFollowedBy(const Map &map, const View &view, int playersLayerId, WorldPoint camera)
{
    PlacedLayer players = placeLayer(map, view, playersLayerId);
    players.shift = players.offset;
    const Vec rate = followingRate(view, players);
    const Vec moved = camera - WorldPoint{} - map.parallaxOrigin;
    const WorldPoint place = WorldPoint{} + map.parallaxOrigin + Vec{moved.x * rate.x, moved.y * rate.y};
    return feetFromView(players, place - kCameraLead);
}

Ghosts ghostsOf(const PlayerView &player, const PlayerView &other)
{
    GhostSetup setup{.ownCamera = player.camera - player.parallaxOrigin,
                     .otherCamera = other.camera - other.parallaxOrigin};
    if (!player.frozen) {
        setup.playerFactor = player.players.parallax;
        setup.obstacleFactor = player.obstacles.parallax;
    }
    const WorldPoint place = player.drawn - parallaxShift(setup.playerFactor, setup.ownCamera);
    return {carryAcross(ghostPosition(place, setup), player.obstacles, other.obstacles),
            carryAcross(uncorrectedGhostPosition(place, setup), player.players, other.players)};
}

std::optional<Cell> nearestObstacle(const PlayerView &player)
{
    constexpr int kReach = 14; // Cells.
    const PlacedLayer &layer = player.obstacles;
    if (!layer.layer)
        return {};
    const Axial middle = layer.pick(player.drawn).axial;
    std::optional<Axial> nearest;
    const auto distance = [&](Axial cell) { return length(layer.centre(cell) - player.drawn); };
    for (int radius = 0; radius <= kReach; ++radius) {
        for (const Axial cell : layer.grid.ring(middle, radius)) {
            if (layer.layer->cells.at(layer.grid.toCell(cell)) != 0
                && (!nearest || distance(cell) < distance(*nearest)))
                nearest = cell;
        }
    }
    return nearest ? std::optional(layer.grid.toCell(*nearest)) : std::nullopt;
}

} // namespace lozenge
