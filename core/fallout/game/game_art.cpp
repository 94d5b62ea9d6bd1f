#include "core/fallout/game/game_art.h"

#include "core/fallout/game/directions.h"
#include "core/fallout/game/schematic.h"
#include "core/fallout/mapping/mapping.h"
#include "core/fallout/numbering.h"
#include "core/map/conventions.h"

namespace lozenge::fallout {
namespace {

/// Shifts beyond this are junk, and would make every object seem to reach across the map.
constexpr int kMaxShift = 1024;

Marker markerFor(const Object &object, Word pid, Word flags)
{
    if (!isPid(pid))
        return Marker::Other;
    switch (topByte(pid)) {
    case ObjectType::Item:
        return Marker::Item;
    case ObjectType::Critter:
        return Marker::Critter;
    case ObjectType::Misc:
        return isExitGrid(pid) ? Marker::ExitGrid : pid == kScrollBlockerPid ? Marker::ScrollBlocker : Marker::Other;
    default:
        break;
    }
    if (const TailLayout *tail = tailIn(object.properties, 20))
        return tail->name.startsWith(u"door") ? Marker::Door : Marker::Passage;
    if (object.className == blockerClass())
        return Marker::Blocker;
    if (flags & kFlatFlag && flags & kNoBlockFlag)
        return flags & kLightFlag ? Marker::Light : Marker::Decal;
    if (flags & kNoBlockFlag)
        return Marker::Clutter;
    return topByte(pid) == ObjectType::Wall ? Marker::Wall : Marker::Scenery;
}

std::bitset<kTileIds> roofTilesOf(const Map &map)
{
    std::vector<int> lead(kTileIds);
    std::vector<Gid> gids(kSquareCount);
    for (const Layer *layer : map.allLayers()) {
        layer->cells.read({0, 0, kFalloutSquares, kFalloutSquares}, gids);
        const int vote = layer->className == kRoofClass ? 1 : -1;
        for (const Gid gid : gids) {
            if (gid != 0 && gid <= kTileIds)
                lead[gid - 1] += vote;
        }
    }
    std::bitset<kTileIds> roofs;
    for (int id = 0; id < kTileIds; ++id)
        roofs[id] = lead[id] > 0;
    return roofs;
}

} // namespace

GameArt::GameArt(const GameData &data, const Map &map, Unseen unseen)
    : m_data(data), m_unseen(unseen), m_roofTiles(roofTilesOf(map))
{
}

Picture GameArt::tile(Gid gid) const
{
    if (gid == 0 || gid > kTileIds)
        return {};
    const std::scoped_lock lock(m_mutex);
    Picture &picture = m_tiles[gid];
    if (picture.isNull()) {
        const int id = static_cast<int>(gid) - 1;
        const Tileset tileset = gameTileset();
        QImage image = id == kEmptyTile ? QImage() : firstFrame({ObjectType::Tile << 24 | id}).image;
        if (image.isNull())
            image = schematicTile(id, m_roofTiles[id]);
        if (id == kEmptyTile)
            image.fill(Qt::transparent);
        // The engine places a tile by its top edge, and we by its bottom edge.
        picture = {image, image.rect(), tileset.tileOffset + QPoint(0, image.height() - tileset.tileSize.height())};
    }
    return picture;
}

Picture GameArt::firstFrame(const PictureKey &key) const
{
    std::vector<ArtFrame> frames = framesOf(m_data, key);
    Picture first = frames.empty() ? Picture() : frames.front().picture;
    if (frames.size() > 1)
        m_loops[first.image.cacheKey()] = std::move(frames);
    return first;
}

std::vector<ArtFrame> GameArt::animation(const Picture &picture) const
{
    const std::scoped_lock lock(m_mutex);
    return m_loops.value(picture.image.cacheKey());
}

Picture GameArt::gamePicture(PictureKey key, int turn) const
{
    const auto [entry, isNew] = m_frames.try_emplace({key, turn});
    if (isNew && turn != 0) {
        key.direction = directionShown(key.direction, turn);
        entry->second = gamePicture(key, 0);
    } else if (isNew) {
        if (Picture first = firstFrame(key); m_loops.contains(first.image.cacheKey()) || showsAnything(first.image))
            entry->second = std::move(first);
    }
    return entry->second;
}

std::optional<ObjectArt> GameArt::object(const Object &object, int turn) const
{
    const Names &n = names();
    const Properties &properties = object.properties;
    const bool spatial = object.className == n.spatialClass;
    const Property *pidProperty = named(properties, n.pid);
    if (!pidProperty && !spatial)
        return {};

    const std::scoped_lock lock(m_mutex);
    const Property *flagsProperty = named(properties, n.flags);
    const QString flagText = flagsProperty ? flagsProperty->text() : QString();
    auto known = m_flags.constFind(flagText);
    if (known == m_flags.cend())
        known = m_flags.insert(flagText, parseFlags(flagText).value_or(0));
    const Word flags = *known;
    if (flags & kHiddenFlag)
        return ObjectArt{};

    const Word pid = pidProperty ? static_cast<Word>(pidProperty->toInt()) : 0;
    if (m_unseen == Unseen::LeftOut && pid == kScrollBlockerPid)
        return ObjectArt{};
    const int direction = floorMod(wordOf(properties, n.orientation), 6);
    ObjectArt art{{}, spatial || (flags & kFlatFlag)};
    if (isPid(pid)) {
        // Only scripts set scenery going. Doors have a script and frames too, but wait to be used.
        const bool loops =
            topByte(pid) == ObjectType::Scenery && wordOf(properties, n.script, -1) >= 0 && !tailIn(properties, 20);
        art.picture = gamePicture(
            {wordOf(properties, n.fid), direction, wordOf(properties, n.frame), flags & kTranslucencyFlags, loops},
            turn);
    }
    if (art.picture.isNull()) {
        const Marker marker = spatial ? Marker::Script : markerFor(object, pid, flags);
        if (m_unseen == Unseen::LeftOut && (marker == Marker::Blocker || marker == Marker::Light || spatial))
            return ObjectArt{};
        const Key key{static_cast<int>(marker), marker == Marker::Critter ? direction : 0,
                      marker >= Marker::Scenery && marker <= Marker::Decal ? serialOf(pid) % kMarkerShades : 0, turn};
        Picture &picture = m_markers[key];
        if (picture.isNull())
            picture = markerPicture(marker, key[1], key[2], turn);
        art.picture = picture;
    }
    if (isPid(pid)) {
        art.picture.offset += QPoint(std::clamp(wordOf(properties, n.shiftX), -kMaxShift, kMaxShift),
                                     std::clamp(wordOf(properties, n.shiftY), -kMaxShift, kMaxShift));
    }
    return art;
}

} // namespace lozenge::fallout
