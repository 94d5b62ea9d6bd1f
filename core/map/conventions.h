// The classes and properties in which a map says what TMX has no word for. docs/files.md describes them for users.
#pragma once

#include <QString>

namespace lozenge {

/// Map, string "x,y": added to Tiled's pixel frame to give the world frame.
inline constexpr QLatin1StringView kOriginProperty{"lozenge.origin"};
/// The class of a top-level group that is an elevation. They count from 0, bottom first.
inline constexpr QLatin1StringView kElevationClass{"lozenge.elevation"};
/// The class of a layer that "Show roofs" hides.
inline constexpr QLatin1StringView kRoofClass{"lozenge.roof"};
/// Object layer, string: the grid that its objects snap to, when it is not the map's.
inline constexpr QLatin1StringView kGridProperty{"lozenge.grid"};
inline constexpr QLatin1StringView kFalloutHexGridName{"fallout-hex"};
/// Object on such a layer, int: 0 (also when absent) faces north-east, and 1 to 5 follow clockwise.
inline constexpr QLatin1StringView kDirectionProperty{"orientation"};
/// Group, bool: its layers are drawn together, by depth.
inline constexpr QLatin1StringView kDepthSortProperty{"lozenge.depthSort"};
/// Tile, string of tile ids "a,b,c,d": its art after 0, 1, 2... steps of turning.
inline constexpr QLatin1StringView kFacingsProperty{"lozenge.facings"};
/// Tile, string "q,r q,r ...": the lattice cells that it covers, from its own, which is "0,0". Its art stands on
/// the centre of those cells.
inline constexpr QLatin1StringView kFootprintProperty{"lozenge.footprint"};
/// Tile, string: the kind of ground that it is, such as "water".
inline constexpr QLatin1StringView kGroundProperty{"lozenge.ground"};
/// Tile, string "grass,sand": the kinds of ground that it may stand on.
inline constexpr QLatin1StringView kRequiresProperty{"lozenge.requires"};
/// Tile, bool: walkers cannot enter its cells.
inline constexpr QLatin1StringView kBlocksProperty{"lozenge.blocks"};
/// Tile, string: what the palette and the status bar call it.
inline constexpr QLatin1StringView kNameProperty{"lozenge.name"};
/// Tile, string: the name of the layer on which it usually goes.
inline constexpr QLatin1StringView kLayerProperty{"lozenge.layer"};
/// Terrain set, int: 6 when its marks are a hexagon's, numbered as Grid::directions() or Grid::corners().
inline constexpr QLatin1StringView kSidesProperty{"lozenge.sides"};
/// The class of an object that walks.
inline constexpr QLatin1StringView kWalkerClass{"lozenge.walker"};

} // namespace lozenge
