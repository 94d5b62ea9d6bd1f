#include "core/render/art/tile_catalog.h"

#include "core/map/conventions.h"
#include "core/map/footprint.h"
#include "core/map/game.h"
#include "core/map/turn_flags.h"
#include "core/render/art/placeholders.h"
#include "core/render/art/turned_tiles.h"

namespace lozenge {
namespace {

Map withoutLayers(Map map)
{
    map.layers.clear();
    return map;
}

std::vector<ArtFrame> gamesLoop(const Map &map, const Picture &picture)
{
    return map.game ? map.game->animation(picture) : std::vector<ArtFrame>();
}

WorldRect boxAround(WorldPoint centre, Vec size)
{
    return {centre.x - size.x / 2, centre.y - size.y / 2, centre.x + size.x / 2, centre.y + size.y / 2};
}

/// The lowest and the highest alpha of some points, and whether any is in between.
struct AlphaRange {
    int lowest = 255;
    int highest = 0;
    bool translucent = false;

    void add(QRgb pixel)
    {
        lowest = std::min(lowest, qAlpha(pixel));
        highest = std::max(highest, qAlpha(pixel));
        translucent = translucent || (qAlpha(pixel) > 0 && qAlpha(pixel) < 250);
    }
};

AlphaRange alphaAlongRim(Pixels pixels, WorldRect box, const CellShape &shape)
{
    AlphaRange range;
    for (std::size_t i = 0; i < shape.corners.size(); ++i) {
        const Vec edge = shape.corners[(i + 1) % shape.corners.size()] - shape.corners[i];
        for (const double part : {0.1, 0.3, 0.5, 0.7, 0.9})
            range.add(pixels.sample(box, WorldPoint{} + shape.rimTowards(shape.corners[i] + edge * part)));
    }
    return range;
}

CellFit measureFit(Pixels pixels, WorldRect box, const CellShape &shape)
{
    CellFit fit{.confined = true, .top = box.bottom};
    AlphaRange border;
    const Vec pixel{box.width() / pixels.width, box.height() / pixels.height};
    const double tolerance = shape.upright ? 0 : 1.5;
    for (int y = pixels.height - 1; y >= 0; --y) {
        const QRgb *row = pixels.row(y);
        border.add(row[0]);
        int first = 0;
        int last = pixels.width - 1;
        while (first <= last && row[first] == 0)
            ++first;
        if (first > last)
            continue;
        while (row[last] == 0)
            --last;
        fit.top = box.top + y * pixel.y;
        for (const int x : {first, last}) {
            const Vec point{box.left + (x + 0.5) * pixel.x, fit.top + pixel.y / 2};
            fit.confined = fit.confined && shape.distanceOutside(point) <= tolerance;
        }
    }
    const AlphaRange rim = alphaAlongRim(pixels, box, shape);
    fit.touchesRim = rim.highest > 0;
    fit.fillsRim = rim.lowest == 255;
    fit.seeThrough = fit.confined ? rim.translucent : border.translucent;
    fit.raisedFace = std::abs(fit.top - shape.box.top) > 2
        && alphaAlongRim(pixels, box.translated({0, shape.box.top - fit.top}), shape).lowest == 255;
    return fit;
}

/// Flat art, turned with the plane that it lies in. Solid ground keeps its own edge, so that it still joins.
Picture turnedGround(const TileArt &art, bool solid, const CellShape &shape, const Affine &turn)
{
    const Pixels source = art.texture->pixels();
    const Affine back = turn.inverted();
    QImage image(source.width, source.height, QImage::Format_ARGB32_Premultiplied);
    const Surface surface = Surface::of(image);
    for (int y = 0; y < source.height; ++y) {
        for (int x = 0; x < source.width; ++x) {
            const Vec from = back.linear({art.box.left + (x + 0.5) * art.box.width() / source.width,
                                          art.box.top + (y + 0.5) * art.box.height() / source.height});
            QRgb pixel = source.sample(art.box, WorldPoint{} + from);
            if (solid && qAlpha(pixel) < 255)
                pixel = source.sample(art.box, WorldPoint{} + shape.rimTowards(from));
            const QRgb own = source.at(x, y);
            surface.row(y)[x] = solid && (qAlpha(own) < 255 || qAlpha(pixel) < 255) ? own : pixel;
        }
    }
    return {image, image.rect(), {}};
}

} // namespace

qint64 TileArt::timeInLoop(qint64 milliseconds) const
{
    // A frame still shows at the moment when its time is up.
    return milliseconds <= 0 || frames.back().end == 0 ? 0 : (milliseconds - 1) % frames.back().end + 1;
}

const TileArt::Frame &TileArt::frameAt(qint64 milliseconds) const
{
    return *std::ranges::lower_bound(frames, timeInLoop(milliseconds), {}, &Frame::end);
}

std::optional<qint64> TileArt::nextChange(qint64 milliseconds) const
{
    if (frames.size() < 2 || frames.back().end == 0)
        return {};
    return std::max<qint64>(milliseconds, 0) + frameAt(milliseconds).end - timeInLoop(milliseconds) + 1;
}

WorldRect fittedWithin(WorldRect box, QSize shape)
{
    const double factor = std::min(box.width() / shape.width(), box.height() / shape.height());
    return boxAround(box.centre(), {shape.width() * factor, shape.height() * factor});
}

TileCatalog::TileCatalog(const Map &map, int turn)
    : m_map(withoutLayers(map)), m_turn(turn), m_grid(map.grid()), m_shape(m_grid), m_reach(m_shape.box.grown(1))
{
    // A game cannot be asked about all its tiles, so they are taken to be about as large as a cell.
    if (map.game)
        m_reach = m_reach.grown(std::max(m_shape.box.width(), m_shape.box.height()));
    for (const MapTileset &entry : map.tilesets)
        survey(*entry.tileset);
    m_reach = m_reach.intersected(WorldRect::of({}).grown(kMaxReach * m_shape.spacing));
}

void TileCatalog::survey(const Tileset &tileset)
{
    QSize largest = tileset.isAtlas() ? tileset.tileSize : QSize(0, 0);
    double moved = 0;
    for (const Tile &tile : tileset.tiles) {
        largest = largest.expandedTo(tile.imageRect.isNull() ? tile.image.pixels.size() : tile.imageRect.size());
        m_hasAnimations = m_hasAnimations || !tile.animation.isEmpty();
        if (!findProperty(tile.properties, kFootprintProperty))
            continue;
        m_hasFootprints = true;
        const std::vector<Axial> cells = footprintOf(&tile);
        if (m_turn != 0)
            moved = std::max({moved, 1 + 2 * length(footprintCentre(m_grid.turned(m_turn), cells)),
                              1 + 2 * length(footprintCentre(m_grid, cells))});
    }
    Vec offset{1.0 * tileset.tileOffset.x(), 1.0 * tileset.tileOffset.y()};
    if (tileset.renderAtGridSize) {
        largest = {m_map.spec.cellWidth, m_map.spec.cellHeight};
        moved += length(offset) * std::max(largest.width(), largest.height())
            / std::max(1, std::min(tileset.tileSize.width(), tileset.tileSize.height()));
    }
    const double side = std::max(largest.width(), largest.height());
    const WorldPoint corner = WorldPoint{} + tileAnchor(m_map.spec) + offset;
    const double turned = flagsTurnBySixths(m_map.spec) ? side / 2 + 1 : 0;
    m_reach = m_reach.united(WorldRect{corner.x, corner.y - side, corner.x + side, corner.y}.grown(moved + turned));
}

bool TileCatalog::suits(const Map &map, int turn) const
{
    const auto same = [](const MapTileset &a, const MapTileset &b) {
        return a.firstGid == b.firstGid && a.tileset.sharesWith(b.tileset);
    };
    return turn == m_turn && map.spec == m_map.spec && map.game == m_map.game && map.height == m_map.height
        && std::ranges::equal(map.tilesets, m_map.tilesets, same) && map.origin() == m_map.origin()
        && m_textures.count() < kMaxArt;
}

const TileArt &TileCatalog::learn(Gid gid)
{
    const std::scoped_lock lock(m_mutex);
    if (const TileArt *known = m_byGid.find(gid))
        return *known;
    const auto [shown, turning] = turnedTile(m_map, gid, m_turn);
    const std::vector<Axial> cells = footprintOfGid(m_map, gid);
    const Grid turned = m_grid.turned(m_turn);
    Vec shift;
    if (cells.size() > 1 && m_turn != 0) {
        const std::vector<Axial> drawnFor = footprintOfGid(m_map, shown);
        shift = footprintCentre(turned, cells) - footprintCentre(m_grid, drawnFor.size() > 1 ? drawnFor : cells);
    }
    TileArt *made = makeArt(shown, {std::round(shift.x), std::round(shift.y)});
    if (made && cells.size() > 1) {
        for (const Axial &cell : cells)
            made->depth = std::max(made->depth, footprintCentre(turned, {&cell, 1}).y);
        // What stands beside the front cell is in front of the rest.
        made->depth -= m_shape.box.height() / 4;
    }
    // A picture that fills a slanted cell can only be the ground. On an upright one it may as well be a wall.
    if (made && turning != TurnedTile::Art::Right && m_grid.sides() == 4) {
        for (TileArt &still :
             std::ranges::subrange(m_art.begin() + static_cast<std::ptrdiff_t>(made->index), m_art.end())) {
            const CellFit lie = measureFit(still.texture->pixels(), still.box, m_shape);
            if (&still != m_missingTile && lie.confined
                && (turning == TurnedTile::Art::Unturned || (lie.fillsRim && !m_shape.upright)))
                still.texture = &m_textures.texture(turnedGround(still, lie.fillsRim, m_shape, turned.turnAffine()));
        }
    }
    const TileArt *found = made ? made : &missingTile();
    m_byGid.set(gid, found);
    return *found;
}

const TileArt &TileCatalog::objectArt(Gid gid)
{
    if (const TileArt *known = m_byObjectGid.value(gid))
        return *known;
    const std::scoped_lock lock(m_mutex);
    if (const TileArt *known = m_byObjectGid.find(gid))
        return *known;
    // An object is turned by sixths after it has been stretched, so that is left to its placing.
    const Gid turning = flagsTurnBySixths(m_map.spec) ? kFlipDiagonal | kTurn120 : kTurn120;
    const TileArt *made = makeArt(facingOf(m_map, gid, m_turn) & ~turning, {});
    const TileArt &found = made ? *made : missingObject();
    m_byObjectGid.set(gid, &found);
    return found;
}

const TileArt &TileCatalog::pictureArt(const Picture &picture)
{
    const Texture &texture = m_textures.texture(picture);
    const std::scoped_lock lock(m_mutex);
    const TileArt *&art = m_byTexture[&texture];
    if (art)
        return *art;
    TileArt &made = m_art.emplace_back(TileArt{&texture, {}, m_art.size()});
    qint64 end = 0;
    for (const ArtFrame &frame : gamesLoop(m_map, picture)) {
        end += frame.milliseconds;
        made.frames.push_back(
            {&m_art.emplace_back(TileArt{&m_textures.texture(frame.picture), {}, m_art.size()}), end});
    }
    art = &made;
    return made;
}

TileArt *TileCatalog::makeArt(Gid gid, Vec shift)
{
    const Picture picture = m_art.size() < kMaxArt ? m_map.picture(gid) : Picture{};
    if (picture.isNull() || !picture.rect.intersects(picture.image.rect()))
        return nullptr;
    TileArt &art = makeStill(picture, gid, picture.rect.size(), shift);
    const TileRef ref = m_map.tileRef(gid);
    const Tile *tile = ref ? ref.tileset().tile(ref.id) : nullptr;
    qint64 end = 0;
    for (const Frame &frame : tile ? tile->animation : QList<Frame>()) {
        const Picture shown = ref.tileset().picture(frame.tile);
        end += std::max(frame.milliseconds, 0);
        const bool usable = !shown.isNull() && m_art.size() < kMaxArt;
        art.frames.push_back({usable ? &makeStill(shown, gid, picture.rect.size(), shift) : &missingTile(), end});
        art.box = art.box.united(art.frames.back().art->box);
    }
    for (ArtFrame frame : gamesLoop(m_map, picture)) {
        frame.picture.offset = picture.offset;
        end += frame.milliseconds;
        art.frames.push_back({&makeStill(frame.picture, gid, picture.rect.size(), shift), end});
    }
    return &art;
}

TileArt &TileCatalog::makeStill(const Picture &picture, Gid gid, QSize tileSize, Vec shift)
{
    const TileRef ref = m_map.tileRef(gid);
    const Flips flips = Flips::of(gid, flagsTurnBySixths(m_map.spec));
    const Texture &texture = m_textures.texture(picture, flips);
    const QSize slot =
        ref && ref.tileset().renderAtGridSize ? QSize(m_map.spec.cellWidth, m_map.spec.cellHeight) : tileSize;
    Vec size{1.0 * slot.width(), 1.0 * slot.height()};
    Vec factor{size.x / picture.rect.width(), size.y / picture.rect.height()};
    if (ref && ref.tileset().preserveAspect)
        factor.x = factor.y = std::min(factor.x, factor.y);
    const Vec offset{picture.offset.x() * factor.x, picture.offset.y() * factor.y};
    if (flips.transposed) {
        size = {size.y, size.x};
        factor = {factor.y, factor.x};
    }
    const WorldPoint centre = WorldPoint{} + tileAnchor(m_map.spec) + offset + shift + Vec{size.x, -size.y} / 2;
    TileArt &art = m_art.emplace_back();
    art.texture = &texture;
    art.box = boxAround(centre, {texture.size().width() * factor.x, texture.size().height() * factor.y});
    art.index = m_art.size() - 1;
    return art;
}

const TileArt &TileCatalog::missingTile()
{
    if (!m_missingTile) {
        m_missingTile =
            &m_art.emplace_back(TileArt{&m_textures.texture(cellPlaceholder(m_shape)), m_shape.box, m_art.size()});
    }
    return *m_missingTile;
}

const TileArt &TileCatalog::missingObject()
{
    if (!m_missingObject)
        m_missingObject =
            &m_art.emplace_back(TileArt{&m_textures.texture(boxPlaceholder()), m_shape.box, m_art.size()});
    return *m_missingObject;
}

const Texture &TileCatalog::missingPicture()
{
    const std::scoped_lock lock(m_mutex);
    return *missingObject().texture;
}

const CellFit &TileCatalog::measure(const TileArt &art)
{
    const auto index = static_cast<Gid>(art.index);
    const std::scoped_lock lock(m_mutex);
    if (!m_fitByIndex.find(index))
        m_fitByIndex.set(index, &m_fits.emplace_back(measureFit(art.texture->pixels(), art.box, m_shape)));
    return *m_fitByIndex.find(index);
}

} // namespace lozenge
