#include "widgets/project/go_to_spot.h"

#include "core/base/tr.h"
#include "core/project/project.h"
#include "core/render/object_geometry.h"
#include "widgets/canvas/canvas.h"
#include "widgets/workspace.h"

namespace lozenge {

void goToSpot(Canvas &canvas, const Spot &spot)
{
    Document &document = canvas.document();
    if (!document.map().findLayer(spot.layerId))
        return;
    document.setCurrentLayer(spot.layerId);
    const PlacedLayer placed = canvas.currentLayer();
    const Layer &layer = *document.map().findLayer(spot.layerId);
    if (const int index = layer.objects.indexOf(spot.objectId); index >= 0 && !spot.cell) {
        canvas.lookAt(objectGeometry(document.map(), placed, layer.objects[index]).anchor);
        document.selectObjects({spot.objectId});
        return;
    }
    CellSet cells;
    std::optional<Cell> first = spot.cell;
    if (first)
        cells.insert(*first);
    for (const ChunkKey key : spot.gid == 0 ? std::vector<ChunkKey>() : layer.cells.keys()) {
        const TileChunk &chunk = *layer.cells.find(key);
        for (int i = 0; i < kChunkSide * kChunkSide; ++i) {
            if (withoutFlags(chunk[i]) != spot.gid)
                continue;
            const Cell cell{key.cells().left + i % kChunkSide, key.cells().top + i / kChunkSide};
            cells.insert(cell);
            first = std::min(first.value_or(cell), cell);
        }
    }
    if (first) {
        canvas.lookAt(placed.centre(placed.grid.toAxial(*first)));
        document.selectCells(spot.cell ? Tr::tr("Select Cell") : Tr::tr("Select Cells"), cells);
    }
}

void openAtSpot(Workspace &workspace, const QString &path, const Spot &spot)
{
    const auto isCurrent = [&workspace, path] {
        return workspace.document() && workspace.document() == workspace.project()->documentOf(path);
    };
    const auto go = [&workspace, spot, isCurrent] {
        if (!isCurrent())
            return;
        if (spot.objectId != 0)
            workspace.setTool("selectObjects");
        if (!workspace.document()->isTileset())
            goToSpot(*workspace.canvas(), spot);
        else if (spot.tile >= 0)
            emit workspace.tilesFocused(workspace.document()->map().tilesets.front().firstGid, {spot.tile});
    };
    emit workspace.openRequested(path);
    // Queued, as a new canvas fits its map once it has a size.
    if (isCurrent())
        QMetaObject::invokeMethod(&workspace, go, Qt::QueuedConnection);
    else if (workspace.isBusy())
        QObject::connect(&workspace, &Workspace::documentChanged, &workspace, go,
                         static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
}

} // namespace lozenge
