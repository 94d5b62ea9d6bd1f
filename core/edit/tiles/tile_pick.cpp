#include "core/edit/tiles/tile_pick.h"

#include "core/base/tr.h"
#include "core/edit/heights/carried_columns.h"
#include "core/edit/terrain/paint_terrain.h"
#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/cell_selection.h"
#include "core/edit/tiles/gid_translator.h"
#include "core/edit/tiles/paint_tools.h"
#include "core/edit/tiles/stamps.h"
#include "core/edit/tiles/tile_layers.h"

namespace lozenge {
namespace {

class TilePickDrag : public Drag {
public:
    TilePickDrag(Axial start, const TileOptions &options, bool switchToBrush)
        : m_start(start), m_options(options), m_switchToBrush(switchToBrush)
    {
    }

    Preview update(ToolContext &context, const Input &input) override
    {
        const PlacedLayer placed = context.currentLayer();
        const Axial end = placed.pick(input.world).axial;
        Preview preview{.cursor = Qt::PointingHandCursor};
        if (end == m_start)
            return preview;
        preview.selection = context.document.selection();
        preview.selection->cells = boxCells(placed.grid, m_start, end, m_options.boxSides(), placed.limits);
        preview.message = boxSizeText(placed.grid, m_start, end, m_options.boxSides());
        return preview;
    }

    void finish(ToolContext &context, const Input &input) override
    {
        const PlacedLayer placed = context.currentLayer();
        const Axial end = placed.pick(input.world).axial;
        const CellSet cells = boxCells(placed.grid, m_start, end, m_options.boxSides(), placed.limits);
        if (cells.count() > kLargeEdit) {
            context.notify({.text = Tr::tr("That is too large for a stamp. Select it, then move or copy it.")});
            return;
        }
        const bool isClick = end == m_start;
        // With Shift, or while the other layers are dimmed, the current layer is meant even where it is covered.
        const bool looksThrough = input.modifiers.testFlag(Qt::ShiftModifier) || context.look.focusLayer != 0;
        Stamp stamp = isClick && !looksThrough ? pickWhatIsSeen(context, input.world) : Stamp();
        if (stamp.empty()) {
            const TileBlock block = workingBlock(context, cells, m_options.allLayers && !isClick, false);
            stamp = stampOf(placed.heights ? surfaceOfBlock(block, placed.stackId) : block);
        }
        if (stamp.empty() && isClick)
            stamp = pickWhatIsSeen(context, input.world);
        if (stamp.empty() && !stamp.objects) {
            context.notify({.text = Tr::tr("There are no tiles here to pick.")});
            return;
        }
        setStamp(context.document, std::move(stamp));
        if (m_switchToBrush)
            context.switchTool(QStringLiteral("brush"));
    }

private:
    static Stamp pickWhatIsSeen(ToolContext &context, WorldPoint point)
    {
        for (const Hit &hit : context.scene.hitsAt(point, context.look)) {
            const PlacedLayer placed = placeLayer(context.map(), context.look.view, hit.layerId);
            if (hit.objectId != 0 && hit.gid == 0)
                continue;
            if (isPaintable(placed))
                context.document.setCurrentLayer(hit.layerId);
            return Stamp::of(hit.objectId != 0 ? hit.gid : placed.layer->cells.at(hit.cell));
        }
        return {};
    }

    Axial m_start;
    TileOptions m_options;
    bool m_switchToBrush;
};

} // namespace

std::unique_ptr<Drag> beginTilePick(ToolContext &context, const Input &input, const TileOptions &options,
                                    bool switchToBrush)
{
    return std::make_unique<TilePickDrag>(context.currentLayer().pick(input.world).axial, options, switchToBrush);
}

bool pickTerrain(ToolContext &context, WorldPoint point)
{
    std::vector<PlacedLayer> layers = tileLayersOn(context.map(), context.look.view, context.look.view.elevation);
    std::ranges::reverse(layers);
    if (const PlacedLayer current = context.currentLayer(); current.layer)
        layers.insert(layers.begin(), current);
    Brush brush = context.document.brush();
    for (const PlacedLayer &placed : layers) {
        const std::optional<TerrainChoice> choice = terrainAt(context.map(), placed, point, brush.terrain);
        if (!choice || !placed.visible)
            continue;
        brush.terrain = *choice;
        context.document.setCurrentLayer(placed.layer->id);
        context.document.setBrush(std::move(brush));
        return true;
    }
    return false;
}

void setStamp(Document &document, Stamp stamp)
{
    Brush brush = document.brush();
    brush.object.reset();
    brush.stamp = std::move(stamp);
    document.setBrush(std::move(brush));
}

void setForeignStamp(Document &document, const Stamp &stamp, const Map &source)
{
    document.borrow(tilesetsLacking(document.ownMap(), {stamp}, source));
    Map map = document.map();
    setStamp(document, translatedStamp(stamp, source, map));
}

} // namespace lozenge
