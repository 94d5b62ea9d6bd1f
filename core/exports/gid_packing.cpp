#include "core/exports/gid_packing.h"

namespace lozenge {
namespace {

/// How many gids each tileset needs: for its tiles, and for any that the map uses beyond them.
/// Empty when the tilesets already follow one another.
std::vector<Gid> gidSpans(const Map &map)
{
    std::vector<Gid> spans;
    bool packed = true;
    Gid next = 1;
    for (const MapTileset &entry : map.tilesets) {
        const bool unknown = !entry.tileset->loadError.isEmpty() && &entry != &map.tilesets.back();
        spans.push_back(unknown ? (&entry + 1)->firstGid - entry.firstGid : entry.tileset->idLimit());
        packed = packed && entry.firstGid == next;
        next += spans.back();
    }
    if (packed)
        return {};
    const auto note = [&](Gid gid) {
        if (const TileRef tile = gid == 0 ? TileRef() : map.tileRef(gid)) {
            Gid &span = spans[tile.entry - map.tilesets.data()];
            span = std::max<Gid>(span, tile.id + 1);
        }
    };
    for (const Layer *layer : map.allLayers()) {
        for (const ChunkKey key : layer->cells.keys())
            std::ranges::for_each(*layer->cells.find(key), note);
        for (const Object &object : layer->objects)
            note(object.gid);
    }
    return spans;
}

} // namespace

Map withPackedGids(const Map &map)
{
    Map packed = map;
    const std::vector<Gid> spans = gidSpans(map);
    if (spans.empty())
        return packed;
    qint64 next = 1;
    for (std::size_t i = 0; i < spans.size(); ++i) {
        packed.tilesets[i].firstGid = static_cast<Gid>(next);
        next += spans[i];
        if (next > withoutFlags(~Gid{0}))
            return map;
    }
    const auto renumbered = [&](Gid gid) -> Gid {
        const TileRef tile = gid == 0 ? TileRef() : map.tileRef(gid);
        return tile ? (gid & kGidFlags) | (packed.tilesets[tile.entry - map.tilesets.data()].firstGid + tile.id) : 0;
    };
    for (Layer *layer : packed.allLayers()) {
        for (const ChunkKey key : layer->cells.keys()) {
            TileChunk &chunk = layer->cells.edit(key);
            std::ranges::transform(chunk, chunk.begin(), renumbered);
        }
        for (int i = 0; i < layer->objects.size(); ++i) {
            if (const Gid gid = layer->objects[i].gid; renumbered(gid) != gid)
                layer->objects.edit(i).gid = renumbered(gid);
        }
    }
    return packed;
}

} // namespace lozenge
