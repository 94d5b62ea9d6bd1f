#include "core/edit/tiles/tile_pick.h"

#include "core/base/tr.h"
#include "core/edit/terrain/paint_terrain.h"
#include "core/edit/tiles/cell_access.h"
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
        const std::vector<int> layers = workingLayers(context, m_options.allLayers && end != m_start, true);
        Stamp stamp = captureStamp(context.map(), layers, cells);
        if (stamp.empty() && end == m_start)
            stamp = pickWhatIsSeen(context, input.world);
        if (stamp.empty()) {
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
            const Gid gid = hit.objectId == 0 ? context.map().findLayer(hit.layerId)->cells.at(hit.cell) : 0;
            if (gid != 0) {
                context.document.setCurrentLayer(hit.layerId);
                return Stamp::of(gid);
            }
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

} // namespace lozenge
