#include "core/edit/tiles/carried_tiles.h"

#include "core/base/tr.h"
#include "core/edit/heights/carried_columns.h"
#include "core/edit/heights/surface_ink.h"
#include "core/edit/objects/object_store.h"
#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/cell_selection.h"
#include "core/edit/tiles/tile_layers.h"

namespace lozenge {

/// Where it is dropped. It holds values only, so it can go to another thread.
struct CarriedTiles::Site {
    Site(const ToolContext &context, const TileBlock &block)
        : map(context.map()), selection(context.document.selection()), target(PaintTarget::of(context.currentLayer())),
          elevation(context.look.view.elevation), document(&context.document), isHome(block.document == document)
    {
    }

    Map map;
    Selection selection;
    PaintTarget target;
    int elevation;
    QPointer<Document> document;
    bool isHome;
    int columnsGoIn = 0; ///< A stack.
};

CarriedTiles::CarriedTiles(TileBlock block, Kind kind)
    : m_block(std::move(block)), m_kind(kind), m_vacated(kind == Kind::Move ? m_block.cells : CellSet()),
      m_at(m_block.held)
{
}

std::optional<CarriedTiles> CarriedTiles::lifted(ToolContext &context, bool allLayers, bool keepOriginal)
{
    if (const FloatingTiles *floating = FloatingTiles::in(context, allLayers); floating && !keepOriginal)
        return floating->tiles;
    std::optional<TileBlock> block = selectedBlock(context, allLayers, true);
    if (!block)
        return std::nullopt;
    return CarriedTiles(std::move(*block), keepOriginal ? Kind::Copy : Kind::Move);
}

bool CarriedTiles::requireLayer(ToolContext &context) const
{
    return isPaste() && m_block.isOneLayer() ? requirePaintable(context) : requireTileGrid(context);
}

void CarriedTiles::holdBy(const Map &map, Cell cell)
{
    m_block.held = CellShift(map, m_at, m_block.source, m_block.held)(cell);
    m_at = cell;
}

void CarriedTiles::reorient(ToolContext &context, const Reorientation &change, bool thenDrop,
                            const std::function<void(CarriedTiles)> &keep) const
{
    context.document.run(stepText(),
                         [before = *this, change, thenDrop, keep, turn = context.look.view.turn,
                          site = Site(context, m_block)](const Map &, const Selection &, Progress &) {
                             CarriedTiles tiles = before;
                             tiles.m_block = reorientedBlock(std::move(tiles.m_block), turn, change);
                             tiles.m_shown.reset();
                             Edited edited = thenDrop ? tiles.dropped(site) : Edited(site.map);
                             if (!thenDrop || !edited.refusal.isEmpty())
                                 edited.afterwards = [keep, tiles] { keep(tiles); };
                             return edited;
                         });
}

QString CarriedTiles::stepText() const
{
    return isPaste()                        ? Tr::tr("Paste")
        : m_kind == Kind::Copy && !m_ground ? Tr::tr("Copy Tiles")
                                            : Tr::tr("Move Tiles");
}

Result<QSet<int>> CarriedTiles::putOn(Map &map, const Site &site, InkOutcome &outcome) const
{
    const int stackId = site.target.layerId;
    const bool isColumns = holdsColumns(m_block);
    if (!site.target.heights && isColumns && m_kind == Kind::Paste)
        return failure(Tr::tr("Hills go on a stack. Choose one in the Layers panel, or use Layer > New Stack."));
    if (!site.target.heights)
        return putOnLayers(map, site, outcome);
    CellSet touched = CellShift(m_block.source, m_block.held, map, m_at)(m_block.cells);
    touched.unite(m_vacated);
    if (isColumns) {
        // Buildings bring their own level ground.
        Site bare = site;
        bare.target.heights.reset();
        bare.columnsGoIn = stackId;
        vacate(map, stackId, m_block, m_vacated);
        const Result<QSet<int>> objects = putOnLayers(map, bare, outcome);
        settleOnColumns(map, stackId, touched);
        outcome.marks.clear();
        return objects;
    }
    FlatOptions options = flatAround(touched.bounds());
    if (m_kind == Kind::Paste && m_block.isOneLayer())
        options.current = m_block.source.findLayer(m_block.layerIds.front())->name;
    FlatStack flat(map, stackId, std::move(options));
    const Result<QSet<int>> objects = putOnLayers(flat.map, site, outcome);
    map = flat.draped();
    outcome.marks = liftedMarks(std::move(outcome.marks), site.target);
    return objects;
}

Result<QSet<int>> CarriedTiles::putOnLayers(Map &map, const Site &site, InkOutcome &outcome) const
{
    Result<std::vector<int>> layers = m_block.layerIds;
    if (site.columnsGoIn != 0)
        layers = makeRoomForColumns(map, site.columnsGoIn, m_block, m_at);
    else if (m_kind != Kind::Paste)
        eraseCells(map, *layers, m_vacated);
    else if (m_block.isOneLayer())
        layers = std::vector{site.target.layerId};
    else
        layers = layersForBlock(map, m_block, site.target.layerId, site.elevation);
    if (!layers)
        return std::unexpected(layers.error());
    outcome = placeBlock(map, m_block, site.target, *layers, m_at);
    if (!outcome.problem.isEmpty())
        return failure(outcome.problem);
    CopiedObjects objects = m_block.copiedObjects();
    objects.staysInMap = site.isHome;
    if (m_kind == Kind::Move)
        return moveObjects(map, objects, m_at).transform([this] { return m_block.objects; });
    // A new object layer goes above the tiles.
    int top = site.target.layerId;
    for (const int id : *layers)
        top = id != 0 ? id : top;
    return dropCopies(map, objects, m_at, top, site.elevation);
}

Edited CarriedTiles::dropped(const Site &site) const
{
    CarriedTiles tiles = *this;
    tiles.m_shown.reset();
    tiles.m_ground = m_ground.value_or(site.map);
    Map map = *tiles.m_ground;
    InkOutcome outcome;
    const Result<QSet<int>> objects = putOn(map, site, outcome);
    Selection selection = site.selection;
    selection.cells = clippedTo(CellShift(m_block.source, m_block.held, map, m_at)(m_block.cells), site.target.limits);
    selection.objects.clear();
    selection.floating = std::make_shared<FloatingTiles>(std::move(tiles), selection.cells,
                                                         objects.value_or(QSet<int>()), selection.layerId);
    if (site.target.heights) // What is dropped on a stack is part of its ground at once.
        selection.floating.reset();
    Edited edited(std::move(map), selection);
    if (selection.cells.empty() || !objects)
        edited.refusal = objects ? Tr::tr("That is off the map.") : objects.error().message();
    // The document may add to the edit.
    edited.afterwards = [floating = selection.floating, document = site.document] {
        if (document && floating)
            floating->shown = document->map();
    };
    return edited;
}

Preview CarriedTiles::preview(const ToolContext &context)
{
    constexpr qsizetype kMostShownObjects = 2000;
    const Site site(context, m_block);
    const PaintTarget &target = site.target;
    if (isPaste() && m_block.isOneLayer() && !isPaintable(context.currentLayer()))
        return {.cursor = Qt::ForbiddenCursor};
    // Tall art reaches into view from a few cells away.
    WorldRect seenWorld = context.camera.visibleWorld().grown(256);
    seenWorld.bottom += target.heights ? target.heights->count() * target.heights->step : 0;
    const CellRect visible = target.grid.visibleRange(seenWorld);
    const Conditions conditions{m_at, context.document.revision(), target.layerId, context.look.view.turn, visible};
    if (m_shown && m_shown->first == conditions)
        return m_shown->second;

    m_shown.reset();
    Map map = m_ground.value_or(site.map);
    const CellShift shift(m_block.source, m_block.held, map, m_at);
    CarriedTiles seen = *this;
    seen.m_block.cells = clippedTo(m_block.cells, CellShift(map, m_at, m_block.source, m_block.held).around(visible));
    seen.m_vacated = clippedTo(m_vacated, visible);
    Preview preview{.highlightCell = false, .cursor = Qt::SizeAllCursor};
    if (seen.m_block.cells.count() <= kLargeEdit && m_block.objects.size() <= kMostShownObjects) {
        InkOutcome outcome;
        const Result<QSet<int>> objects = seen.putOn(map, site, outcome);
        preview.marks = std::move(outcome.marks);
        preview.selection = Selection{.layerId = site.selection.layerId,
                                      .cells = clippedTo(shift(seen.m_block.cells), target.limits),
                                      .objects = objects.value_or(QSet<int>())};
        if (objects)
            preview.map = std::move(map);
        else
            preview.message = objects.error().message();
    } else {
        const CellRect box = m_block.cells.bounds();
        Mark &frame = preview.marks.emplace_back(Mark{Mark::Kind::Outline});
        for (const Cell corner : {Cell{box.left, box.top}, Cell{box.right - 1, box.top},
                                  Cell{box.right - 1, box.bottom - 1}, Cell{box.left, box.bottom - 1}})
            frame.points.push_back(target.grid.centre(shift(corner)));
    }
    m_shown = {conditions, preview};
    return preview;
}

void CarriedTiles::drop(ToolContext &context) const
{
    context.document.run(stepText(),
                         [tiles = *this, site = Site(context, m_block)](const Map &, const Selection &, Progress &) {
                             return tiles.dropped(site);
                         });
}

const FloatingTiles *FloatingTiles::in(const ToolContext &context, bool allLayers)
{
    const Selection &selection = context.document.selection();
    const FloatingTiles *floating = selection.floating.get();
    if (!floating || floating->cells != selection.cells || floating->shown != context.map())
        return nullptr;
    const bool sameLayers = floating->tiles.m_kind == CarriedTiles::Kind::Paste
        ? floating->layerId == selection.layerId
        : floating->tiles.m_block.layerIds == workingLayers(context, allLayers);
    return sameLayers ? floating : nullptr;
}

TileBlock FloatingTiles::block(const ToolContext &context) const
{
    Map map = shown;
    for (Layer *layer : map.allLayers())
        layer->cells = {};
    CarriedTiles alone = tiles;
    alone.m_block.objects.clear();
    InkOutcome outcome;
    // Without its ground, a building that needs one is refused. Then what is seen has to do.
    if (!alone.putOn(map, CarriedTiles::Site(context, alone.m_block), outcome))
        map = shown;
    std::vector<int> layerIds;
    for (const Layer *layer : map.allLayers()) {
        const bool isItsOwn = tiles.m_kind == CarriedTiles::Kind::Paste
            ? !layer->cells.usedCells().empty() && (!tiles.m_block.isOneLayer() || layer->id == layerId)
            : std::ranges::contains(tiles.m_block.layerIds, layer->id);
        if (isItsOwn)
            layerIds.push_back(layer->id);
    }
    TileBlock own = TileBlock::of(std::move(map), std::move(layerIds), cells);
    own.objects = objects;
    own.document = &context.document;
    return own;
}

Map FloatingTiles::mapWithout() const
{
    Map map = *tiles.m_ground;
    if (tiles.m_kind == CarriedTiles::Kind::Move) {
        eraseCells(map, tiles.m_block.layerIds, tiles.m_vacated);
        removeObjects(map, objects);
    }
    return map;
}

} // namespace lozenge
