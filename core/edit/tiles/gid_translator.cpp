#include "core/edit/tiles/gid_translator.h"

#include <ranges>

namespace lozenge {
namespace {

bool showSameImage(const ImageRef &a, const ImageRef &b)
{
    return a.pixels.isNull() || b.pixels.isNull() ? a.file.path == b.file.path : a.pixels == b.pixels;
}

/// Whether every id of `wanted` means the same tile in `present`.
bool standsFor(const Tileset &present, const Tileset &wanted)
{
    if (!present.source.empty() && !wanted.source.empty())
        return present.source.path == wanted.source.path;
    if (present.name != wanted.name || present.tileOffset != wanted.tileOffset || present.isAtlas() != wanted.isAtlas())
        return false;
    if (wanted.isAtlas()) {
        return present.tileSize == wanted.tileSize && present.margin == wanted.margin
            && present.spacing == wanted.spacing && showSameImage(present.image, wanted.image);
    }
    for (const auto [id, tile] : wanted.tiles.asKeyValueRange()) {
        const Tile *match = present.tile(id);
        if (!match || match->imageRect != tile.imageRect || !showSameImage(match->image, tile.image))
            return false;
    }
    return true;
}

} // namespace

Gid adoptTileset(Map &map, const Cow<Tileset> &tileset)
{
    auto found = std::ranges::find(map.tilesets, tileset, &MapTileset::tileset);
    if (found == map.tilesets.end())
        found = std::ranges::find_if(map.tilesets,
                                     [&](const MapTileset &entry) { return standsFor(*entry.tileset, *tileset); });
    return found == map.tilesets.end() ? map.addTileset(tileset) : found->firstGid;
}

Gid GidTranslator::operator()(Gid gid)
{
    const TileRef tile = m_from->tileRef(gid);
    if (!tile)
        return gid;
    Gid &firstGid = m_firstGids[tile.entry->firstGid];
    if (firstGid == 0) {
        // A map may list one tileset twice, so an entry in the same place comes first.
        const TileRef there = m_to->tileRef(gid);
        const bool unmoved = there && there.id == tile.id && there.entry->tileset == tile.entry->tileset;
        firstGid = unmoved ? there.entry->firstGid : adoptTileset(*m_to, tile.entry->tileset);
    }
    return (gid & kGidFlags) | (firstGid + static_cast<Gid>(tile.id));
}

std::vector<Cow<Tileset>> tilesetsLacking(Map map, const Brush &brush, const Map &source)
{
    const auto own = std::ssize(map.tilesets);
    withGids(brush, GidTranslator(source, map));
    return map.tilesets | std::views::drop(own) | std::views::transform(&MapTileset::tileset)
        | std::ranges::to<std::vector>();
}

void carryBrush(const Document &from, Document &to)
{
    const std::vector<Cow<Tileset>> lacking = tilesetsLacking(to.ownMap(), from.brush(), from.map());
    const bool suitsGrid = from.map().spec == to.map().spec;
    if (from.isTileset() || to.isTileset() || from.brush() == Brush() || bool(from.map().game) != bool(to.map().game)
        || (!lacking.empty() && !suitsGrid))
        return;
    to.borrow(lacking);
    Map trial = to.map();
    to.setBrush(withGids(from.brush(), GidTranslator(from.map(), trial)));
}

} // namespace lozenge
