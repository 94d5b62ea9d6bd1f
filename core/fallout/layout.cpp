#include "core/fallout/layout.h"

#include "core/fallout/fallout_file.h"
#include "core/fallout/mapping/fields.h"
#include "core/fallout/numbering.h"
#include "core/map/conventions.h"
#include "core/map/view.h"

namespace lozenge::fallout {

bool hasFalloutGrid(const Map &map)
{
    const GridSpec floor = falloutFloorSpec();
    return map.spec.orientation == floor.orientation && map.spec.cellWidth == floor.cellWidth
        && map.spec.cellHeight == floor.cellHeight && map.spec.skewX == floor.skewX && map.spec.skewY == floor.skewY
        && map.width == kFalloutSquares && map.height == kFalloutSquares && !map.infinite;
}

int versionOf(const Map &map) { return static_cast<int>(intProperty(map.properties, names().version, 20)); }

bool isFalloutMap(const Map &map) { return hasFalloutGrid(map) && !elevationsOf(map).empty(); }

Layer makeHexLayer(Map &map, const QString &name)
{
    Layer layer = map.makeLayer(LayerKind::Objects, name);
    layer.properties.append(Property::ofText(kGridProperty, kFalloutHexGridName));
    return layer;
}

Map emptyLayout()
{
    Map map;
    map.spec = falloutFloorSpec();
    map.width = kFalloutSquares;
    map.height = kFalloutSquares;
    map.properties.append(
        Property::ofText(kOriginProperty, QStringLiteral("%1,%2").arg(kFalloutOrigin.x).arg(kFalloutOrigin.y)));
    for (int elevation = 0; elevation < kElevations; ++elevation) {
        Layer group = map.makeLayer(LayerKind::Group, QStringLiteral("Elevation %1").arg(elevation));
        group.className = kElevationClass;
        group.children.push_back(map.makeLayer(LayerKind::Tiles, QStringLiteral("floor")));
        group.children.push_back(makeHexLayer(map, QStringLiteral("objects")));
        group.children.push_back(map.makeLayer(LayerKind::Tiles, QStringLiteral("roof")));
        group.children.back().className = kRoofClass;
        group.children.back().offset = kFalloutRoofOffset;
        map.layers.push_back(std::move(group));
    }
    return map;
}

Tileset gameTileset()
{
    Tileset tileset;
    tileset.name = QStringLiteral("Fallout tiles");
    tileset.className = QStringLiteral("lozenge.gameArt");
    tileset.tileSize = {80, 36};
    tileset.tileOffset = {-32, 0};
    tileset.declaredTileCount = kTileIds;
    return tileset;
}

bool listsGameTiles(const Map &map)
{
    return !map.tilesets.empty() && map.tilesets.front().firstGid == 1
        && map.tilesets.front().tileset->className == gameTileset().className;
}

HexPlaces::HexPlaces() : m_grid(falloutHexGrid()), m_toWorld(objectProjection(falloutFloorSpec(), kFalloutSquares))
{
    m_toWorld.shift = kFalloutOrigin;
    m_toStored = m_toWorld.inverted();
}

Vec HexPlaces::positionOf(int hex) const
{
    // Centres fall on half units; rounding takes away what the division by thirds left.
    const WorldPoint stored = m_toStored(m_grid.centre(cellOfHex(hex)));
    return {std::round(stored.x * 2) / 2, std::round(stored.y * 2) / 2};
}

HexPlaces::Place HexPlaces::placeAt(Vec position) const
{
    const WorldPoint world = m_toWorld(WorldPoint{} + position);
    const Pick pick = m_grid.pick(world);
    const int hex = hexNumbers(pick.cell).index;
    if (hex < 0)
        return {};
    const Vec residue = world - m_grid.centre(pick.axial);
    return {hex, {qRound(residue.x), qRound(residue.y)}};
}

} // namespace lozenge::fallout
