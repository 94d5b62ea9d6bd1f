#include "core/exports/engines/stage.h"

#include "core/base/parallel.h"
#include "core/base/tr.h"
#include "core/exports/standalone_map.h"
#include "core/map/conventions.h"
#include "core/map/stack.h"
#include "core/play/obstacles.h"
#include "core/render/art/turned_tiles.h"
#include "core/render/compose/composition.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <unordered_set>

namespace lozenge::engines {
namespace {

void requireFiles(const Map &map)
{
    for (const MapTileset &entry : map.tilesets) {
        if (const Tileset &tileset = *entry.tileset; !tileset.loadError.isEmpty())
            throw Error{Tr::tr("the tileset %1 could not be read: %2").arg(tileset.source.written, tileset.loadError)};
    }
    for (const Layer *layer : map.allLayers()) {
        for (const Object &object : layer->objects) {
            if (object.source && !object.source->loadError.isEmpty())
                throw Error{Tr::tr("the template %1 could not be read: %2")
                                .arg(object.source->file.written, object.source->loadError)};
        }
    }
}

void requirePixels(const ImageRef &image)
{
    if (!image.empty() && image.pixels.isNull())
        throw Error{Tr::tr("the image %1 could not be read").arg(image.file.written)};
}

/// The one elevation that is left counts as the lowest.
Map shownPart(const Map &map, const View &view)
{
    requireFiles(map);
    Map shown = standaloneMap(map);
    shown.tilesets = map.tilesets;
    if (auto plain = map.game ? map.game->withoutMarkers(map) : nullptr)
        shown.game = std::move(plain);
    const std::vector<const Layer *> elevations = elevationsOf(map);
    if (view.elevation > 0 && view.elevation >= std::ssize(elevations) && !elevations.empty())
        throw Error{
            Tr::tr("there is no elevation %1; the highest is %2").arg(view.elevation).arg(elevations.size() - 1)};
    for (const auto [index, elevation] : std::views::enumerate(elevations)) {
        if (index != view.elevation)
            std::erase_if(shown.layers, [id = elevation->id](const Layer &layer) { return layer.id == id; });
    }
    return shown;
}

/// Calls visit(cell, gid) for the cells within the limits that are not empty.
template <class Visit>
void forEachFilledCell(const TileData &cells, CellRect limits, Visit visit)
{
    for (const ChunkKey key : cells.keys()) {
        const TileChunk &chunk = *cells.find(key);
        const CellRect part = key.cells().intersected(limits);
        for (int row = part.top; row < part.bottom; ++row) {
            for (int column = part.left; column < part.right; ++column) {
                if (const Gid gid = chunk[indexInChunk({column, row})]; withoutFlags(gid) != 0)
                    visit(Cell{column, row}, gid);
            }
        }
    }
}

void addMissing(Properties &properties, const Properties &inherited)
{
    for (const Property &property : inherited) {
        const auto own = std::ranges::find(properties, property.name, &Property::name);
        if (own == properties.end())
            properties.append(property);
        else if (own->type == PropertyType::Class && own->customType == property.customType)
            addMissing(own->members, property.members);
    }
}

Vec wholePixels(Vec vector) { return {std::floor(vector.x + 0.5), std::floor(vector.y + 0.5)}; }

} // namespace

const Tile *recordOf(const Map &map, Gid gid)
{
    const TileRef ref = map.tileRef(gid);
    return ref ? ref.tileset().tile(ref.id) : nullptr;
}

bool Still::isPlain() const
{
    return !picture.isNull() && flags == 0 && QSizeF(box.width(), box.height()) == picture.rect.size();
}

Stage::Stage(const Map &map, const PropertyTypes &types, const View &view, bool fromZero)
    : m_map(shownPart(map, view)), m_types(types), m_turn(floorMod(view.turn, map.grid().sides())),
      m_unturned(map.grid()), m_turned(m_unturned.turned(m_turn)), m_catalog(m_map, m_turn)
{
    placeCells(fromZero);
    addLayers(placeLayers(m_map, {.turn = m_turn}));
    sortTallestLayer();
    findBlocked();
    for (const MapTileset &entry : m_map.tilesets) {
        if (const ImageRef &image = entry.tileset->image; !image.empty() && image.pixels.isNull())
            note(Tr::tr("The image %1 could not be read. The map uses none of its tiles, so they are left out.")
                     .arg(image.file.written));
    }
    if (hasEngineGrid())
        return;
    note(Tr::tr("The engine has no oblique grid, so the tiles are sprites. The blocked cells keep their numbers, but "
                "not their places."));
    for (StagedLayer &layer : layers)
        turnIntoSprites(layer);
}

bool Stage::hasEngineGrid() const
{
    return m_map.spec.orientation != Orientation::Oblique || (m_map.spec.skewX == 0 && m_map.spec.skewY == 0);
}

QSize Stage::cellSize() const
{
    const WorldRect box = m_grid.cellBox();
    return QSizeF(box.width(), box.height()).toSize();
}

Properties Stage::withDefaults(const QString &className, Properties properties, int depth) const
{
    constexpr int kDeepest = 6; // A class may hold itself.
    if (m_types.classes.isEmpty() || depth > kDeepest)
        return properties;
    addMissing(properties, m_types.classes.value(className).members);
    for (Property &property : properties) {
        if (property.type == PropertyType::Class || property.type == PropertyType::List)
            property.members = withDefaults(property.customType, property.members, depth + 1);
    }
    return properties;
}

void Stage::inherit(Object &object) const
{
    if (const Tile *tile = recordOf(m_map, object.gid)) {
        object.className = object.className.isEmpty() ? tile->className : object.className;
        addMissing(object.properties, tile->properties);
    }
    object.properties = withDefaults(object.className, object.properties);
}

void Stage::note(const QString &sentence)
{
    if (!notes.contains(sentence))
        notes.append(sentence);
}

void Stage::placeCells(bool fromZero)
{
    const CellRect own = m_map.extent();
    m_extent = own;
    if (m_turn != 0 && !own.empty()) {
        // On every grid the outermost cells are among the two by two in each corner.
        m_extent = {};
        for (const int row : {own.top, own.top + 1, own.bottom - 2, own.bottom - 1}) {
            for (const int column : {own.left, own.left + 1, own.right - 2, own.right - 1}) {
                if (own.contains({column, row}))
                    m_extent = m_extent.united(CellRect::of(staged({column, row})));
            }
        }
        const WorldRect frame = m_turned.bounds(own);
        m_move = {-std::floor(frame.left), -std::floor(frame.top)};
    }
    // An even step keeps shifted rows and columns shifted.
    if (m_turn != 0 || fromZero)
        m_first = {std::min(m_extent.left, m_turn != 0 ? m_extent.left : 0) & ~1,
                   std::min(m_extent.top, m_turn != 0 ? m_extent.top : 0) & ~1};
    m_extent = {m_extent.left - m_first.column, m_extent.top - m_first.row, m_extent.right - m_first.column,
                m_extent.bottom - m_first.row};
    m_grid = m_unturned.translated(m_unturned.centre(m_first) - m_unturned.centre(Cell{}) + m_move);
}

Cell Stage::staged(Cell own) const
{
    const Cell cell = m_turn == 0 ? own : m_unturned.toCell(m_turned.toAxial(own));
    return {cell.column - m_first.column, cell.row - m_first.row};
}

void Stage::addLayers(const std::vector<PlacedLayer> &placed)
{
    const auto groupOf = [](const PlacedLayer &each) {
        return each.layer->kind == LayerKind::Image ? 0 : each.depthGroup != 0 ? each.depthGroup : each.stackId;
    };
    const auto together = [&](const PlacedLayer &a, const PlacedLayer &b) {
        return groupOf(a) != 0 && groupOf(a) == groupOf(b);
    };
    int sorting = 0;
    for (const auto pass : placed | std::views::chunk_by(together)) {
        std::vector<StagedLayer> standing;
        for (const PlacedLayer &each : pass) {
            StagedLayer layer = stageLayer(each);
            const auto hasDepth = [this](Gid gid) { return cellFigure(gid).depth != 0; };
            if (groupOf(each) == 0 && (m_turn == 0 || std::ranges::none_of(layer.gids, hasDepth))) {
                layers.push_back(std::move(layer));
                continue;
            }
            // In a stack, what is walked on can also hide. It sorts by its cell's far side, behind whoever is on it.
            const double underfoot = each.stackId != 0 ? m_grid.cellBox().top : 0;
            layer.depth = each.holdsBlocks ? underfoot : 0;
            std::optional<StagedLayer> ground = each.holdsBlocks ? std::nullopt : splitOffGround(layer);
            const bool allFlat = ground && layer.gids.empty() && layer.objects.empty();
            if (ground) {
                ground->name = allFlat ? layer.name : layer.name + " ground";
                ground->depth = underfoot;
                (each.stackId != 0 ? standing : layers).push_back(std::move(*ground));
            }
            if (!allFlat)
                standing.push_back(std::move(layer));
        }
        sorting += standing.empty() ? 0 : 1;
        for (StagedLayer &layer : standing) {
            layer.sorting = sorting;
            layers.push_back(std::move(layer));
        }
    }
}

/// Walkers should pass behind trees also on a map that sorts nothing. One layer looks the same sorted or not.
void Stage::sortTallestLayer()
{
    const auto ground = std::ranges::find(layers, LayerKind::Tiles, &StagedLayer::kind);
    if (ground == layers.end() || m_map.spec.renderOrder != RenderOrder::RightDown || !hasEngineGrid()
        || std::ranges::any_of(layers, &StagedLayer::sorting))
        return;
    StagedLayer *tallest = nullptr;
    double highest = m_grid.cellBox().top - m_grid.cellBox().height() / 4;
    for (StagedLayer &layer : std::ranges::subrange(ground + 1, layers.end())) {
        if (!layer.visible || layer.parallax != Vec{1, 1} || layer.source->className == kRoofClass)
            continue;
        for (const Gid gid : layer.gids) {
            if (const double top = m_catalog.fit(m_catalog.art(gid).at(0)).top; top < highest) {
                highest = top;
                tallest = &layer;
            }
        }
    }
    if (tallest) {
        tallest->sorting = 1;
        tallest->sortsAlone = true;
    }
}

StagedLayer Stage::stageLayer(const PlacedLayer &placed)
{
    const Layer &source = *placed.layer;
    StagedLayer layer{.source = &source,
                      .name = source.name,
                      .kind = source.kind,
                      .offset = wholePixels(placed.offset),
                      .parallax = placed.parallax,
                      .opacity = placed.opacity,
                      .tint = placed.tint,
                      .visible = placed.visible};
    for (const Layer *group = m_map.parentOf(source.id); group; group = m_map.parentOf(group->id))
        layer.groups.insert(layer.groups.begin(), group);
    const auto sorter =
        std::ranges::find(layer.groups, placed.depthGroup != 0 ? placed.depthGroup : placed.stackId, &Layer::id);
    layer.wholeGroups = std::min<std::size_t>(sorter - layer.groups.begin() + 1, layer.groups.size());
    if (source.kind == LayerKind::Tiles) {
        stageCells(layer, placed.limits);
    } else if (source.kind == LayerKind::Objects) {
        stageObjects(layer, placed);
    } else {
        requirePixels(source.image);
        if (!source.image.pixels.isNull())
            layer.imageBox = imageLayerBox(m_map, placed).translated(m_move);
    }
    return layer;
}

bool Stage::hasArt(Gid gid, const Layer &layer)
{
    if (!m_map.picture(gid).isNull())
        return true;
    if (const TileRef ref = m_map.tileRef(gid))
        requirePixels(ref.tileset().image);
    if (const Tile *tile = recordOf(m_map, gid))
        requirePixels(tile->image);
    note(Tr::tr("The layer “%1” has tiles that are in no tileset. They are left out.").arg(layer.name));
    return false;
}

void Stage::stageCells(StagedLayer &layer, CellRect limits)
{
    const TileData &cells = layer.source->cells;
    std::unordered_set<Gid> used;
    std::array<Gid, 1024> recent{};
    bool asItIs = m_turn == 0 && m_first == Cell{};
    for (const ChunkKey key : cells.keys()) {
        for (const Gid gid : *cells.find(key)) {
            if (std::exchange(recent[gid % recent.size()], gid) != gid && gid != 0)
                used.insert(gid);
        }
    }
    asItIs &= std::erase_if(used, [&](Gid gid) { return withoutFlags(gid) == 0 || !hasArt(gid, *layer.source); }) == 0;
    if (const CellRect filled = cells.usedCells(); asItIs && filled.intersected(limits) == filled) {
        layer.cells = cells;
    } else {
        forEachFilledCell(cells, limits, [&](Cell cell, Gid gid) {
            if (used.contains(gid))
                layer.cells.set(staged(cell), gid);
        });
    }
    layer.gids.assign(used.begin(), used.end());
    std::ranges::sort(layer.gids);
}

void Stage::stageObjects(StagedLayer &layer, const PlacedLayer &placed)
{
    using enum PlacedObject::Kind;
    Layer shown = *placed.layer;
    for (int index = 0; index < shown.objects.size(); ++index) {
        if (!shown.objects[index].visible)
            shown.objects.edit(index).visible = true;
    }
    PlacedLayer whole = placed;
    whole.layer = &shown;
    ObjectItemMaker maker(m_map, whole, m_catalog);
    std::vector<ObjectItem> items;
    items.reserve(shown.objects.size());
    for (int index = 0; index < shown.objects.size(); ++index)
        items.push_back(maker.item(index).value_or(ObjectItem{.index = index, .band = 1}));
    std::ranges::sort(items, std::less{});
    for (const ObjectItem &item : items) {
        const Object &object = placed.layer->objects[item.index];
        StagedObject &made = layer.objects.emplace_back(object, maker.place(object));
        if (item.art && (object.gid == 0 || hasArt(object.gid, shown))) {
            made.figure = &spriteFigure(*item.art, facingOf(m_map, object.gid, m_turn), made.placed.picture);
            made.placed.box = maker.pictureBox(object, made.placed);
        } else if (made.placed.kind != Text && made.placed.kind != Shape) {
            made.object.shape = ObjectShape::Point;
            made.placed.kind = Shape;
            made.placed.box = WorldRect::of({});
        }
        inherit(made.object);
        made.object.gid = made.figure ? object.gid : 0;
        made.placed.anchor = made.placed.anchor + m_move;
        made.placed.foot = made.placed.foot + m_move;
        made.placed.toWorld.shift = made.placed.toWorld.shift + m_move;
    }
}

/// What lies flat is drawn before all that is sorted, so it needs a layer of its own.
std::optional<StagedLayer> Stage::splitOffGround(StagedLayer &layer)
{
    const auto flatObject = [](const StagedObject &each) { return each.placed.kind == PlacedObject::Kind::FlatArt; };
    const auto flatTile = [this](Gid gid) { return liesFlat(gid); };
    if (std::ranges::none_of(layer.objects, flatObject) && std::ranges::none_of(layer.gids, flatTile))
        return {};
    StagedLayer ground = layer;
    std::erase_if(layer.objects, flatObject);
    std::erase_if(ground.objects, std::not_fn(flatObject));
    std::erase_if(layer.gids, flatTile);
    std::erase_if(ground.gids, std::not_fn(flatTile));
    if (layer.gids.empty())
        return ground;
    for (const ChunkKey key : layer.cells.keys()) {
        for (const auto [standing, lying] : std::views::zip(layer.cells.edit(key), ground.cells.edit(key))) {
            if (standing != 0)
                (std::ranges::binary_search(ground.gids, standing) ? standing : lying) = 0;
        }
    }
    return ground;
}

bool Stage::liesFlat(Gid gid) { return m_catalog.fit(m_catalog.art(gid).at(0)).confined; }

bool Stage::overlaps(const StagedLayer &layer)
{
    const WorldRect cell = m_grid.cellBox();
    return std::ranges::any_of(layer.gids, [&](Gid gid) {
        return !(m_catalog.shape().upright && cell.united(cellFigure(gid).box) == cell) && !liesFlat(gid);
    });
}

std::vector<Still> Stage::stillsOf(const TileArt &art, Gid gid, const Picture &picture) const
{
    const Tile *tile = recordOf(m_map, gid);
    const bool ownFrames = tile && !picture.isNull() && tile->animation.size() == std::ssize(art.frames);
    std::vector<Still> stills;
    qint64 start = 0;
    for (const auto [index, frame] : std::views::enumerate(art.frames)) {
        const Picture shown = ownFrames ? m_map.tileRef(gid).tileset().picture(tile->animation[index].tile) : Picture{};
        if (frame.end > start || (index == 0 && art.frames.back().end == 0))
            stills.emplace_back(frame.art->texture, frame.art->box, static_cast<int>(frame.end - start), shown,
                                gid & kGidFlags);
        start = frame.end;
    }
    if (stills.empty())
        stills.emplace_back(art.texture, art.box, 0, picture, gid & kGidFlags);
    return stills;
}

const Figure &Stage::cellFigure(Gid gid)
{
    const auto [place, isNew] = m_cellFigures.try_emplace(gid, Figure{gid});
    Figure &figure = place->second;
    const Picture picture = isNew ? m_map.picture(gid) : Picture{};
    if (picture.isNull())
        return figure;
    const TileArt &art = m_catalog.art(gid);
    const bool own = m_turn == 0 || art.texture->pixels().bits == Pixels::of(picture.image, picture.rect).bits;
    figure.stills = stillsOf(art, gid, own ? picture : Picture{});
    figure.depth = art.depth;
    const Vec centre = m_grid.centre(Cell{}) - WorldPoint{};
    for (Still &still : figure.stills) {
        const PixelBox pixels = Surface{}.cover(still.box.translated(centre));
        // Diamonds of an odd size are half a pixel apart, so no one rounding suits all cells. The engine rounds those.
        const Vec step = m_grid.stepQ();
        const WorldPoint corner{
            step.x == std::floor(step.x) ? pixels.left - centre.x : std::round(2 * still.box.left) / 2,
            step.y == std::floor(step.y) ? pixels.top - centre.y : std::round(2 * still.box.top) / 2};
        still.box = {corner.x, corner.y, corner.x + std::max(1, pixels.width()),
                     corner.y + std::max(1, pixels.height())};
        if (!own
            || (m_turn != 0 && !still.picture.isNull()
                && still.texture->pixels().bits != Pixels::of(still.picture.image, still.picture.rect).bits))
            still.picture = {};
        figure.box = figure.box.united(still.box);
    }
    return figure;
}

const Figure &Stage::spriteFigure(const TileArt &art, Gid shown, const Picture &picture)
{
    const auto [place, isNew] = m_spriteFigures.try_emplace(&art, Figure{shown & ~(kFlipDiagonal | kTurn120)});
    Figure &figure = place->second;
    if (!isNew)
        return figure;
    figure.stills = stillsOf(art, figure.gid, picture);
    const QSize size = figure.stills.front().texture->size();
    figure.box = {0, 0, 1.0 * size.width(), 1.0 * size.height()};
    for (Still &still : figure.stills)
        still.box = figure.box;
    return figure;
}

void Stage::turnIntoSprites(StagedLayer &layer)
{
    if (layer.kind != LayerKind::Tiles)
        return;
    layer.kind = LayerKind::Objects;
    forEachTile(m_grid, m_extent, layer.cells, m_grid.bounds(m_extent), [&](Gid gid, WorldPoint centre, Cell) {
        StagedObject &sprite = layer.objects.emplace_back();
        sprite.figure = &cellFigure(gid);
        sprite.wasCell = true;
        sprite.object.gid = gid;
        inherit(sprite.object);
        sprite.placed.kind = PlacedObject::Kind::Tile;
        sprite.placed.anchor = centre;
        sprite.placed.foot = centre + Vec{0, layer.depth + sprite.figure->depth};
        sprite.placed.toWorld.shift = centre - WorldPoint{};
        sprite.placed.box = sprite.figure->box;
    });
    layer.cells = {};
    layer.gids.clear();
}

void Stage::findBlocked()
{
    const CellRect own = m_map.extent();
    std::set<ChunkKey> wanted;
    if (!m_map.infinite)
        forEachChunkPart(own, [&](ChunkKey key, CellRect) { wanted.insert(key); });
    for (const Layer *layer : std::as_const(m_map).allLayers())
        std::ranges::copy(layer->cells.keys(), std::inserter(wanted, wanted.end()));
    const std::vector keys(wanted.begin(), wanted.end());
    const Obstacles onGround(m_map, 0);
    // Where a stack has blocks, it is their top that counts.
    const auto stacked =
        std::ranges::find_if(layers, [](const StagedLayer &layer) { return layer.source->className == kLevelClass; });
    const Obstacles onStack(m_map, stacked == layers.end() ? 0 : stacked->source->id);
    const auto isOpen = [&, heights = onStack.layer().heights](Cell cell) {
        const int level = heights ? heights->surface(cell, kMaxLevels) : -1;
        return level < 0 ? onGround.isOpen(m_unturned.toAxial(cell)) : onStack.isOpen(m_unturned.toAxial(cell), level);
    };
    std::vector<std::vector<Cell>> found(keys.size());
    forEachInParallelIfSlow(keys.size(), [&](std::size_t index) {
        const CellRect part = keys[index].cells().intersected(own);
        for (int row = part.top; row < part.bottom; ++row) {
            for (int column = part.left; column < part.right; ++column) {
                if (!isOpen({column, row}))
                    found[index].push_back(staged({column, row}));
            }
        }
    });
    for (const Cell cell : found | std::views::join)
        m_blocked.set(cell, 1);
}

} // namespace lozenge::engines
