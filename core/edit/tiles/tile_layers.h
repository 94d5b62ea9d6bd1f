// Which layers the tile tools work on.
#pragma once

#include "core/edit/tool.h"

namespace lozenge {

/// The tile layers that share the view with a layer on this elevation, bottom first. -1 stands for no elevation.
std::vector<PlacedLayer> tileLayersOn(const Map &map, const View &view, int elevation);

/// The tile layers that are selected or in a selected group, or with `all` those of the elevation in view.
/// Hidden ones are left out, and so are locked ones unless `readOnly`.
std::vector<int> workingLayers(const ToolContext &context, bool all, bool readOnly = false);
/// Likewise, the object layers.
std::vector<int> workingObjectLayers(const ToolContext &context, bool all, bool readOnly = false);

/// The tile layer to make current for painting this tile. Its lozenge.layer counts unless the user has chosen a tile
/// layer that no tile names. 0 when there is no tile layer.
int tileLayerFor(const Map &map, int elevation, int currentLayer, Gid gid);
/// As that, but it may be an object layer: the one that the tile names, or one that the user has chosen.
int layerFor(const Map &map, int elevation, int currentLayer, Gid gid);

/// A game's own floor tile, which that game's files can neither flip nor hold as an object.
bool isGameArt(const Map &map, Gid gid);

/// Makes a tile layer just above that one, and returns its id.
int insertTileLayer(Map &map, int aboveLayer, const QString &name);
/// For layers of this or another map, those of their kinds and names on that elevation. Missing ones are made like
/// them, above `layerId`; 0 stands for one that is locked or hidden.
std::vector<int> layersLike(Map &map, int layerId, int elevation, const std::vector<const Layer *> &models);
/// Why layersLike() gave 0.
QString closedLayerMessage(const Layer &model);
/// As layersLike(), for tile layers. Without names it gives `layerId`.
std::vector<int> layersNamed(Map &map, int layerId, int elevation, const QStringList &names);

bool isPaintable(const PlacedLayer &placed);
/// Whether the current layer is. If not, tells the user why and offers the fix.
bool requirePaintable(ToolContext &context);
/// On an infinite map seen from afar, one drag could take in more cells than there is memory for.
bool isTooFarOut(const ToolContext &context);
/// False, and the user is told, if it is.
bool requireCloseEnough(ToolContext &context);

/// Its lozenge.name, else its number.
QString tileName(const Map &map, Gid gid);

} // namespace lozenge
