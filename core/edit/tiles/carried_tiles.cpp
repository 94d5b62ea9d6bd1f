#include "core/edit/tiles/carried_tiles.h"

#include "core/base/tr.h"
#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/tile_layers.h"

namespace lozenge {

CarriedTiles::CarriedTiles(TileBlock block, Kind kind)
    : m_block(std::move(block)), m_kind(kind), m_vacated(kind == Kind::Move ? m_block.cells : CellSet()),
      m_at(m_block.held)
{
}

void CarriedTiles::reorient(ToolContext &context, const Reorientation &change, bool thenDrop,
                            const std::function<void(CarriedTiles)> &keep) const
{
    context.document.run(
        stepText(),
        [before = *this, change, thenDrop, keep, turn = context.look.view.turn,
         target = PaintTarget::of(context.currentLayer())](const Map &map, const Selection &selection, Progress &) {
            CarriedTiles tiles = before;
            tiles.m_block = reorientedBlock(std::move(tiles.m_block), turn, change);
            tiles.m_shown.reset();
            Edited edited = thenDrop ? tiles.dropped(map, selection, target, nullptr) : Edited(map);
            if (!thenDrop || !edited.refusal.isEmpty())
                edited.afterwards = [keep, tiles] { keep(tiles); };
            return edited;
        });
}

QString CarriedTiles::stepText() const
{
    return isPaste() ? Tr::tr("Paste") : m_kind == Kind::Move ? Tr::tr("Move Tiles") : Tr::tr("Copy Tiles");
}

Edited CarriedTiles::dropped(Map map, Selection selection, const PaintTarget &target, std::vector<Mark> *marks) const
{
    std::vector<int> layers = m_block.layerIds;
    if (isPaste())
        layers = layersNamed(map, target.layerId, target.elevation,
                             layers.size() > 1 ? m_block.layerNames() : QStringList());
    else
        eraseCells(map, layers, m_vacated);
    InkOutcome outcome = placeBlock(map, m_block, target, layers, m_at);
    if (marks)
        *marks = std::move(outcome.marks);
    selection.cells = clippedTo(CellShift(m_block.source, m_block.held, map, m_at)(m_block.cells), target.limits);
    selection.objects.clear();
    const bool offTheMap = selection.cells.empty();
    Edited edited(std::move(map), std::move(selection));
    edited.refusal = offTheMap && !marks ? Tr::tr("That is off the map.") : outcome.problem;
    return edited;
}

Preview CarriedTiles::preview(const ToolContext &context)
{
    const PlacedLayer placed = context.currentLayer();
    const PaintTarget target = PaintTarget::of(placed);
    // Tall art reaches into view from a few cells away.
    const CellRect visible = target.grid.visibleRange(context.camera.visibleWorld().grown(256));
    const Conditions conditions{m_at, context.document.revision(), target.layerId, context.look.view.turn, visible};
    if (m_shown && m_shown->first == conditions)
        return m_shown->second;

    const Map &map = context.map();
    CarriedTiles seen(m_block, m_kind);
    seen.m_at = m_at;
    seen.m_block.cells = clippedTo(m_block.cells, CellShift(map, m_at, m_block.source, m_block.held).around(visible));
    seen.m_vacated = clippedTo(m_vacated, visible);
    Preview preview{.highlightCell = false, .cursor = Qt::SizeAllCursor};
    if (seen.m_block.cells.count() <= kLargeEdit) {
        Edited edited = seen.dropped(map, context.document.selection(), target, &preview.marks);
        preview.map = edited.refusal.isEmpty() ? std::optional(std::move(edited.map)) : std::nullopt;
        preview.selection = std::move(edited.selection);
        preview.message = edited.refusal;
    } else {
        const CellRect box = m_block.cells.bounds();
        const CellShift shift(m_block.source, m_block.held, map, m_at);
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
                         [tiles = *this, target = PaintTarget::of(context.currentLayer())](
                             const Map &map, const Selection &selection, Progress &) {
                             return tiles.dropped(map, selection, target, nullptr);
                         });
}

} // namespace lozenge
