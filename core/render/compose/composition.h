#pragma once

#include "core/render/compose/cell_walks.h"
#include "core/render/compose/lighting.h"
#include "core/render/compose/render_caches.h"
#include "core/render/scene.h"

namespace lozenge {

/// A layer that is drawn, with all that the look does to it.
struct ShownLayer {
    PlacedLayer placed;
    Blending ink;       ///< For pictures.
    double opacity = 1; ///< For shapes and text.
    TileData tiles;     ///< Without what is cut away, or buried in a stack.
    TileData overhead;  ///< For blocks: those of the level above.
    std::vector<Cell> fadedCells;
    std::vector<int> fadedObjects;            ///< Indices.
    std::unique_ptr<ObjectItemMaker> objects; ///< Null on other kinds of layer.
    bool endsGround = false;                  ///< The lighting falls on it and on all before it, once it is drawn.
    const Lighting *lighting = nullptr;       ///< For the objects after that, each by itself.

    const Layer &layer() const { return *placed.layer; }
};

/// One map under one look: what there is to see, and in which order. Drawing, hitting and finding what changed all go
/// through it, so they agree.
class Composition {
public:
    /// Layers that are drawn in one go: a single one, a group that is sorted by depth, or a stack.
    using Pass = std::span<const ShownLayer>;
    /// Draws on the top of a block that has none above it. The centre is without the layer's shift.
    using TopPainter = std::function<void(const ShownLayer &, WorldPoint centre, Cell)>;

    Composition(RenderCaches &caches, Map map, Look look);
    Q_DISABLE_COPY_MOVE(Composition)

    const Map &map() const { return m_map; }
    const Look &look() const { return m_look; }
    ArtSet &art() const { return *m_art; }
    const std::optional<Lighting> &lighting() const { return m_lighting; }
    std::span<const ShownLayer> layers() const { return m_layers; }
    static std::vector<Pass> passesOf(std::span<const ShownLayer> layers);
    /// How many layers go under the grid lines of this one: all, or those before the art that stands on its cells.
    std::size_t layersUnderGrid(int layerId) const;

    /// Whether cells are too small at this scale to be worth a sprite each, so that an overview stands in.
    bool isFromAfar(double scale) const;

    /// Makes ready to draw these parts of the surface. False when they would be rougher than they should. In
    /// drawing.cpp.
    bool prepare(const Surface &surface, const QRegion &parts, Pace pace) const;
    /// Draws a run of layers(), or from afar all of them, and returns the time at which something that it drew next
    /// changes. Several threads may draw within the parts last prepared.
    std::optional<qint64> draw(const Surface &surface, std::span<const ShownLayer> layers,
                               const TopPainter &paintTop = {}) const;
    /// As Scene's. In hits.cpp.
    std::vector<Hit> hitsAt(WorldPoint point, double tolerance) const;

    /// The shown objects of a layer that touch an area of the view's world, back to front.
    std::vector<const ObjectItem *> objectsIn(const ShownLayer &layer, WorldRect area) const;

    /// Calls visit(gid, centre, cell) for the tiles that may show in an area of the view's world. The centre is
    /// without the layer's shift.
    template <class Visit>
    void forEachTileIn(const ShownLayer &layer, WorldRect area, Visit visit) const
    {
        const WorldRect reach = m_art->catalog.reach();
        area = area.translated(-layer.placed.shift);
        forEachTile(
            layer.placed.grid, layer.placed.limits, layer.tiles,
            {area.left - reach.right, area.top - reach.bottom, area.right - reach.left, area.bottom - reach.top},
            visit);
    }

    /// Calls onTile(layer, gid, centre, cell) and onObject(layer, item), back to front.
    template <class OnTile, class OnObject>
    void forEachPiece(Pass pass, WorldRect area, OnTile onTile, OnObject onObject, const TopPainter &onTop = {}) const
    {
        const bool byDepth = sortsByDepth(pass);
        const bool isStack = pass.front().placed.stackId != 0;
        std::vector<Standing> standing = isStack ? stackPieces(pass, area, onTop != nullptr) : std::vector<Standing>();
        for (const ShownLayer &layer : isStack ? Pass() : pass) {
            if (layer.objects) {
                for (const ObjectItem *item : objectsIn(layer, area)) {
                    if (byDepth && item->band > 0)
                        standing.push_back({item->art ? item->depth : HUGE_VAL, &layer, item});
                    else
                        onObject(layer, *item);
                }
            } else if (layer.layer().kind == LayerKind::Tiles) {
                forEachTileIn(layer, area, [&](Gid gid, WorldPoint centre, Cell cell) {
                    const TileArt &art = m_art->catalog.art(gid);
                    if (byDepth && !liesFlat(art))
                        standing.push_back({centre.y + art.depth, &layer, nullptr, gid, centre, cell});
                    else
                        onTile(layer, gid, centre, cell);
                });
            }
        }
        if (!isStack)
            std::ranges::stable_sort(standing, {}, &Standing::depth);
        for (const Standing &piece : standing) {
            if (piece.item)
                onObject(*piece.layer, *piece.item);
            else if (piece.gid != 0)
                onTile(*piece.layer, piece.gid, piece.centre, piece.cell);
            else
                onTop(*piece.layer, piece.centre, piece.cell);
        }
    }

private:
    struct Standing {
        double depth = 0;
        const ShownLayer *layer = nullptr;
        const ObjectItem *item = nullptr;
        Gid gid = 0;
        WorldPoint centre;
        Cell cell;
    };

    const ObjectIndex &indexOf(const ShownLayer &layer) const;
    bool sortsByDepth(Pass pass) const;
    bool liesFlat(const TileArt &art) const { return m_art->catalog.fit(art.at(0)).confined; }
    void drawTiles(const ShownLayer &layer, const Surface &surface, std::optional<qint64> &nextChange) const;
    void drawPass(Pass pass, const Surface &surface, const TopPainter &paintTop,
                  std::optional<qint64> &nextChange) const;
    void show(const PlacedLayer &placed, bool inFocus);
    void prepareLighting();
    /// These two are in stack_order.cpp. A piece with no gid and no item is a block's top.
    void prepareStacks();
    std::vector<Standing> stackPieces(Pass pass, WorldRect area, bool withTops) const;
    /// In hits.cpp.
    void fadeWhatHides(WorldPoint point);

    Map m_map;
    Look m_look;
    std::shared_ptr<ArtSet> m_art;
    std::vector<ShownLayer> m_layers;
    std::optional<Lighting> m_lighting;
};

/// Where an image layer's picture is in a turned view, without the layer's shift. Empty when it has none.
WorldRect imageLayerBox(const Map &map, const PlacedLayer &placed);

} // namespace lozenge
