#include "core/project/document.h"

#include "core/map/view.h"

#include <QFileInfo>

namespace lozenge {
namespace {

/// The lowest tile layer that can be painted, else the lowest layer of any kind.
int startingLayer(const Map &map)
{
    const std::vector<PlacedLayer> layers = placeLayers(map, {});
    for (const PlacedLayer &placed : layers) {
        if (placed.layer->kind == LayerKind::Tiles && placed.visible && !placed.locked)
            return placed.layer->id;
    }
    return layers.empty() ? 0 : layers.front().layer->id;
}

/// A tile that suits the layer: one that it already uses, else the map's first.
Gid startingTile(const Map &map, const Layer *layer)
{
    Gid used = 0;
    if (layer) {
        layer->cells.anyChunk([&](const TileChunk &chunk) {
            used = withoutFlags(std::ranges::max(chunk, {}, withoutFlags));
            return used != 0;
        });
    }
    if (used != 0)
        return used;
    for (const MapTileset &entry : map.tilesets) {
        const Tileset &tileset = *entry.tileset;
        if (tileset.tileCount() > 0)
            return entry.firstGid + static_cast<Gid>(tileset.isAtlas() ? 0 : tileset.tileIds().first());
    }
    return 0;
}

} // namespace

class Document::Step : public QUndoCommand {
public:
    Step(Document &document, const QString &text, State after, QString mergeKey)
        : QUndoCommand(text), m_document(document), m_before(document.m_state), m_after(std::move(after)),
          m_mergeKey(std::move(mergeKey))
    {
    }

    void undo() override { m_document.enter(m_before); }
    void redo() override { m_document.enter(m_after); }
    int id() const override { return m_mergeKey.isEmpty() ? -1 : 1; }
    bool mergeWith(const QUndoCommand *other) override
    {
        const auto *next = static_cast<const Step *>(other);
        if (next->m_mergeKey != m_mergeKey || m_after.revision == m_document.m_savedRevision)
            return false;
        m_after = next->m_after;
        return true;
    }
    /// Const because the stack hands out its commands that way.
    void rewrite(const std::function<void(Map &)> &update) const
    {
        update(m_before.map);
        update(m_after.map);
    }

private:
    Document &m_document;
    mutable State m_before;
    mutable State m_after;
    QString m_mergeKey;
};

Document::Document(Map map, QString path) : m_path(std::move(path)), m_untitledName(tr("Untitled")), m_savedMap(map)
{
    m_state.selection.layerId = startingLayer(map);
    m_state.map = std::move(map);
    if (const Gid gid = startingTile(m_state.map, currentLayer()))
        m_brush.stamp = Stamp::of(gid);
    m_undoStack.setUndoLimit(kUndoLimit);
}

void Document::apply(const QString &text, Map map, std::optional<Selection> selection, const QString &mergeKey)
{
    const bool mapChanges = map != m_state.map;
    State after{std::move(map), std::move(selection).value_or(m_state.selection),
                mapChanges ? ++m_lastRevision : revision()};
    if (mapChanges || after.selection.cells != m_state.selection.cells)
        m_undoStack.push(new Step(*this, text, std::move(after), mergeKey));
    else
        enter(std::move(after));
}

void Document::selectCells(const QString &text, CellSet cells)
{
    Selection next = selection();
    next.cells = std::move(cells);
    apply(text, map(), std::move(next));
}

void Document::selectObjects(QSet<int> ids)
{
    if (ids == selection().objects)
        return;
    m_state.selection.objects = std::move(ids);
    emit selectionChanged();
}

void Document::setCurrentLayer(int id, QSet<int> others)
{
    others.remove(id);
    if ((id == selection().layerId && others == selection().otherLayers) || !map().findLayer(id))
        return;
    m_state.selection.layerId = id;
    m_state.selection.otherLayers = std::move(others);
    emit selectionChanged();
}

void Document::setBrush(Brush brush)
{
    m_brush = std::move(brush);
    emit brushChanged();
}

void Document::refresh(const QString &key, std::function<void(Map &)> update)
{
    const Map before = map();
    update(m_savedMap);
    update(m_state.map);
    m_refreshers[key] = std::move(update);
    emit mapChanged(before);
}

void Document::rewriteHistory(const std::function<void(Map &)> &update)
{
    const Map before = map();
    for (int index = 0; index < m_undoStack.count(); ++index) {
        if (const auto *step = dynamic_cast<const Step *>(m_undoStack.command(index)))
            step->rewrite(update);
    }
    update(m_savedMap);
    update(m_state.map);
    emit mapChanged(before);
}

void Document::enter(State state)
{
    for (const auto &update : std::as_const(m_refreshers))
        update(state.map);
    if (!state.map.findLayer(state.selection.layerId))
        state.selection.layerId = startingLayer(state.map);
    state.selection.otherLayers.removeIf(
        [&](int id) { return id == state.selection.layerId || !state.map.findLayer(id); });
    if (state.revision == revision())
        state.map = map();
    const State before = std::exchange(m_state, std::move(state));
    if (before.revision != revision()) {
        emit mapChanged(before.map);
        emit fileStateChanged();
    }
    if (before.selection != selection())
        emit selectionChanged();
}

QString Document::title() const { return m_path.isEmpty() ? m_untitledName : QFileInfo(m_path).fileName(); }

void Document::setUntitledName(const QString &name)
{
    m_untitledName = name;
    emit fileStateChanged();
}

void Document::markSaved(const QString &path, Map map, Revision revision)
{
    m_path = path;
    m_savedMap = std::move(map);
    m_savedRevision = revision;
    emit fileStateChanged();
}

void Document::markTilesetSaved(const Cow<Tileset> &tileset)
{
    bool listed = false;
    for (MapTileset &entry : m_savedMap.tilesets) {
        if (entry.tileset->source.path == tileset->source.path) {
            entry.tileset = tileset;
            listed = true;
        }
    }
    if (!listed)
        m_savedMap.tilesets.push_back({withoutFlags(~Gid{0}), tileset, {}}); // Past every gid in use.
}

void Document::markUnsaved(Map onDisk) { markSaved(m_path, std::move(onDisk), -1); }

} // namespace lozenge
