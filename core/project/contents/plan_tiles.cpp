#include "core/base/tr.h"
#include "core/map/gids.h"
#include "core/project/contents/rewriter.h"

#include <QFileInfo>

#include <algorithm>

namespace lozenge {
namespace {

struct TileReplacement {
    TileKey from;
    Cow<Tileset> tileset;
    TileKey to;

    /// Gives the number of cells and objects that it changed.
    qint64 applyTo(Map &map, const QString &path) const
    {
        qint64 count = 0;
        std::vector<GidRange> ranges;
        for (const MapTileset &entry : map.tilesets) {
            const Gid gid = entry.firstGid + static_cast<Gid>(from.id);
            if (tilesetKey(*entry.tileset, path) == from.tileset && gidsOf(map, entry).contains(gid)) {
                ranges.push_back({gid, gid + 1});
                forEachGid(map, ranges.back(), [&count](Gid, const Object *) { ++count; });
            }
        }
        if (count == 0)
            return 0;
        // A map that was saved before the tileset grew may have no room for the tile in its numbering.
        const auto known = std::ranges::find_if(map.tilesets, [&](const MapTileset &entry) {
            return tilesetKey(*entry.tileset, path) == to.tileset
                && gidsOf(map, entry).contains(entry.firstGid + static_cast<Gid>(to.id));
        });
        const Gid gid =
            (known == map.tilesets.end() ? map.addTileset(tileset) : known->firstGid) + static_cast<Gid>(to.id);
        for (const GidRange range : ranges)
            renumberGids(map, range, [gid](Gid) { return gid; });
        return count;
    }
};

class TileRewriter : public Rewriter {
public:
    explicit TileRewriter(TileReplacement replacement) : m_replacement(std::move(replacement))
    {
        m_clues = {QFileInfo(m_replacement.from.tileset.section(u'\n', 0, 0)).fileName()};
    }

private:
    /// A new tileset goes after the last tile of the others, which their images decide.
    bool needsImages() const override { return true; }

    Outcome rewrite(const FileContent &content, const QString &path) override
    {
        const auto &[from, tileset, to] = m_replacement;
        if (const Map *map = std::get_if<Map>(&content)) {
            Map changed = *map;
            const qint64 count = m_replacement.applyTo(changed, path);
            if (count == 0)
                return {};
            const QString what = count == 1 ? Tr::tr("1 tile") : Tr::tr("%L1 tiles").arg(count);
            const bool grew = changed.tilesets.size() > map->tilesets.size();
            if (grew && tileset->source.empty() && !tileset->image.unsavedName.isEmpty() && tileset->image.file.empty())
                return failure(Tr::tr("the art of the new tile has no file yet"));
            return printed(content, changed, path, grew ? Tr::tr("%1; gets “%2”").arg(what, tileset->name) : what);
        }
        const auto *source = std::get_if<ObjectTemplate>(&content);
        if (!source || !source->tileset || tilesetKey(*source->tileset->tileset, path) != from.tileset
            || withoutFlags(source->object.gid) != source->tileset->firstGid + static_cast<Gid>(from.id))
            return {};
        ObjectTemplate changed = *source;
        if (to.tileset != from.tileset)
            changed.tileset = MapTileset{1, tileset};
        changed.object.gid = (source->object.gid & kGidFlags) | (changed.tileset->firstGid + static_cast<Gid>(to.id));
        return printed(content, changed, path, Tr::tr("1 tile"));
    }

    TileReplacement m_replacement;
};

} // namespace

Planner planTileReplacement(const ProjectRoot &root, const TileKey &from, const Cow<Tileset> &tileset, int id,
                            const QString &holder)
{
    const TileReplacement replacement{from, tileset, {tilesetKey(*tileset, holder), id}};
    return [root, replacement, holder](Progress *progress) {
        ProjectChange change{.title = Tr::tr("Replace Tile")};
        change.carry.map = [replacement, holder](Map map) {
            return replacement.applyTo(map, holder) > 0 ? std::optional(std::move(map)) : std::nullopt;
        };
        return TileRewriter(replacement).plan(std::move(change), root, {}, progress);
    };
}

} // namespace lozenge
