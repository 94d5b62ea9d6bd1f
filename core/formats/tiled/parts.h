// The parts of Tiled's files, each read from an Element and described to a Draft. Readers throw Error.
#pragma once

#include "core/formats/tiled/loader.h"
#include "core/formats/tiled/refusals.h"
#include "core/formats/tiled/syntax/draft.h"
#include "core/formats/tiled/words.h"

namespace lozenge::tiled {

inline constexpr std::string_view kFormatVersion = "1.10";

// property_parts.cpp
void readProperties(Element &owner, Properties &properties, int depth = 0);
void writeProperties(Draft &owner, const Properties &properties);
/// JSON before 1.2: one object of values and, if not null, one of their types.
Properties readKeyedProperties(Element &owner, const Node &values, const Node *types);

// object_parts.cpp
void readObject(Element &element, Loader &loader, Object &object);
void writeObject(Draft &draft, const Object &object);
void readObjects(Element &group, Loader &loader, ObjectList &objects);
void writeObjects(Draft &group, const ObjectList &objects);
/// Gives every object an id of its own, and sets Map::nextObjectId.
void numberObjects(Map &map);
/// An old map stays without object ids until an object is added or referred to.
void decideOnIds(Draft &root, const Map &map);
/// "type", or "class" in the files of Tiled 1.9.
void readClassName(Element &element, QString &className);
std::string_view classKey(const Draft &draft);

// template_parts.cpp
ObjectTemplate readTemplate(Element &root, Loader &loader);
void writeTemplate(Draft &root, const ObjectTemplate &objectTemplate);
/// Puts the tiles that instances inherit into the map's numbering, adding the tilesets that it does not list.
void inheritTiles(Map &map);
/// The map's tilesets, less those that were added for templates and that nothing else uses.
std::vector<const MapTileset *> listedTilesets(const Map &map);

// image_parts.cpp
void readImageRef(Element &owner, ImageRef &image);
/// `from` is any element of the file that holds the image.
void giveImagePixels(Element &from, Loader &loader, ImageRef &image);
void writeImage(Draft &owner, const ImageRef &image);

// tileset_parts.cpp
Tileset readTilesetFile(Element &root, Loader &loader);
void writeTilesetFile(Draft &root, const Tileset &tileset);
MapTileset readTilesetEntry(Element &element, Loader &loader);
/// `inside` puts an external tileset's content into a recovery copy.
void writeTilesetEntry(Draft &draft, const MapTileset &entry, bool inside = false);

// editor_settings.cpp
void readEditorSettings(Element &root);
void writeEditorSettings(Draft &root, const ForeignData &form);

// terrain_parts.cpp
/// A tile's four corners in the terrains before Tiled 1.5, by tile id.
using OldTerrainMarks = QMap<int, TerrainMarks>;
void readOldTerrainMarks(Element &tile, int id, OldTerrainMarks &marks);
/// True when they are in a dialect from before Tiled 1.5.
bool readTerrainSets(Element &tileset, const OldTerrainMarks &oldMarks, QList<TerrainSet> &sets);
void writeTerrainSets(Draft &tileset, const QList<TerrainSet> &sets);

// cell_reading.cpp and cell_writing.cpp
/// Also takes the layer's form.
void readCells(Element &element, Loader &loader, const Map &map, Layer &layer);
void writeLayerSize(Draft &draft, const Map &map, const Layer &layer);
void writeCells(Draft &draft, const Map &map, const Layer &layer);

// survey.cpp
/// How many cells the map's layers declare. Refuses too many cells or objects before any is read.
qint64 surveyCells(const Element &root, const Map &map);

// map_parts.cpp
/// One map on its way out.
struct MapJob {
    const Map &map;
    std::vector<const Tileset *> inside; ///< External tilesets that a recovery copy holds.
    std::size_t layerCount = map.allLayers().size();
    std::size_t layersWritten = 0;
};
Map readMap(Element &root, Loader &loader);
void writeMap(Draft &root, MapJob &job);

} // namespace lozenge::tiled
