#include "widgets/tiles/tile_settings.h"

#include "core/edit/terrain/paint_terrain.h"
#include "core/edit/terrain/terrain_tiles.h"
#include "core/edit/tiles/tile_layers.h"
#include "widgets/canvas/canvas.h"
#include "widgets/workspace.h"

namespace lozenge {

TileSettings::TileSettings(Workspace &workspace) : QObject(&workspace), m_workspace(workspace)
{
    connect(this, &TileSettings::changed, this, [this] {
        if (Canvas *canvas = m_workspace.canvas())
            canvas->refresh();
    });
    for (const auto signal : {&Workspace::brushChanged, &Workspace::documentChanged})
        connect(&workspace, signal, this, &TileSettings::followTerrainKind);
    connect(&workspace, &Workspace::toolChanged, this, [this] {
        if (m_workspace.toolId() == u"brush" || m_workspace.toolId() == u"terrain")
            switchPaint(m_workspace.toolId() == u"terrain");
    });
}

void TileSettings::followTerrainKind()
{
    if (!m_workspace.document())
        return;
    const Map &map = m_workspace.document()->map();
    const TerrainSet *chosen = findTerrainSet(map, validTerrain(map, m_workspace.document()->brush().terrain));
    const bool onEdges = chosen && chosen->type == TerrainSetType::Edge;
    if (std::exchange(m_onEdges, onEdges) != onEdges)
        set(&TileOptions::terrainSize, std::exchange(m_otherTerrainSize, m_options.terrainSize));
}

const Layer *TileSettings::homeLayer(bool terrain) const
{
    const Document *document = m_workspace.document();
    if (!document)
        return nullptr;
    const Map &map = document->map();
    const Brush &brush = document->brush();
    const Gid gid = terrain ? terrainSample(map, validTerrain(map, brush.terrain)) : brush.stamp.pieces.value(0).gid;
    const int elevation = m_workspace.canvas()->look().view.elevation;
    const int current = document->selection().layerId;
    return map.findLayer(terrain ? tileLayerFor(map, elevation, current, gid) : layerFor(map, elevation, current, gid));
}

void TileSettings::switchPaint(bool terrain)
{
    if (terrain == m_options.useTerrain)
        return;
    set(&TileOptions::useTerrain, terrain);
    if (const Layer *home = homeLayer(terrain); home && home->kind == LayerKind::Tiles)
        m_workspace.document()->setCurrentLayer(home->id, m_workspace.document()->selection().otherLayers);
}

void TileSettings::useChoice(bool terrain)
{
    const QString tool = m_workspace.toolId();
    set(&TileOptions::useTerrain, terrain);
    const Layer *home = homeLayer(terrain);
    // Whoever took the place tool on a tile layer wants an object, and that tool finds or makes its own layer.
    if (!terrain && tool == u"placeObject" && home
        && m_workspace.document()->currentLayer()->kind != LayerKind::Objects)
        return;
    const bool asObject = !terrain && home && home->kind == LayerKind::Objects;
    if (home && home != m_workspace.document()->currentLayer())
        m_workspace.document()->setCurrentLayer(home->id);
    if (asObject)
        m_workspace.setTool("placeObject");
    else if (tool != u"fill" && tool != u"shape")
        m_workspace.setTool(terrain ? "terrain" : "brush");
}

} // namespace lozenge
