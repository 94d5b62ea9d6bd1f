#pragma once

#include "core/map/cell_set.h"
#include "core/map/map.h"
#include "core/project/brush.h"

#include <QObject>
#include <QSet>
#include <QUndoStack>

namespace lozenge {

struct Selection {
    int layerId = 0; ///< The current layer.
    CellSet cells;
    QSet<int> objects;     ///< By id.
    QSet<int> otherLayers; ///< Selected along with the current one.

    /// The current layer, then the others.
    QList<int> layers() const { return layerId == 0 ? QList<int>() : QList{layerId} + otherLayers.values(); }

    friend bool operator==(const Selection &, const Selection &) = default;
};

/// An open map with its history. Every edit is a new snapshot of the map, so undo needs no code of its own.
class Document : public QObject {
    Q_OBJECT

public:
    /// Names one version of the map. Undoing an edit brings the earlier number back.
    using Revision = qint64;
    static constexpr int kUndoLimit = 1000;

    /// Starts with a tile layer and a tile chosen. `path` is empty for an untitled map.
    explicit Document(Map map, QString path = {});

    const Map &map() const { return m_state.map; }
    const Selection &selection() const { return m_state.selection; }
    const Layer *currentLayer() const { return map().findLayer(selection().layerId); }
    const Brush &brush() const { return m_brush; }
    QUndoStack &undoStack() { return m_undoStack; }

    /// One undo step, unless nothing changes. Steps in a row with the same `mergeKey` become one.
    void apply(const QString &text, Map map, std::optional<Selection> selection = {}, const QString &mergeKey = {});
    /// Applies change(Map &) to a copy.
    template <class Change>
    void edit(const QString &text, Change change, const QString &mergeKey = {})
    {
        Map next = map();
        change(next);
        apply(text, std::move(next), {}, mergeKey);
    }
    /// An undo step that does not mark the map as modified.
    void selectCells(const QString &text, CellSet cells);
    /// These three are not undo steps.
    void selectObjects(QSet<int> ids);
    void setCurrentLayer(int id, QSet<int> others = {});
    void setBrush(Brush brush);
    /// Applies to the map and to every version of it in the history something that is no edit, such as art that
    /// changed on disk. It is called again on each undo and redo, so it must be quick and safe to repeat.
    /// A later call with the same key replaces it.
    void refresh(const QString &key, std::function<void(Map &)> update);
    /// As refresh(), but once, so later edits are left alone: for a tileset whose file has changed.
    void rewriteHistory(const std::function<void(Map &)> &update);

    const QString &path() const { return m_path; }
    /// The file's name, or the name given to an untitled map.
    QString title() const;
    void setUntitledName(const QString &name);
    Revision revision() const { return m_state.revision; }
    bool isModified() const { return revision() != m_savedRevision; }
    /// The map as its file holds it, and each external tileset as its own file does.
    const Map &savedMap() const { return m_savedMap; }
    /// Records what an external tileset's file holds, so that saving leaves the file alone until it is edited.
    void markTilesetSaved(const Cow<Tileset> &tileset);
    /// Editing may have gone on while `map`, at `revision`, was being written.
    void markSaved(const QString &path, Map map, Revision revision);
    /// No version in the history matches the file: the work was recovered, or the file is gone.
    void markUnsaved(Map onDisk);

signals:
    void mapChanged(const lozenge::Map &before);
    void selectionChanged();
    void brushChanged();
    /// The path, the title or the modified mark may have changed.
    void fileStateChanged();

private:
    struct State {
        Map map;
        Selection selection;
        Revision revision = 0;
    };
    class Step;

    void enter(State state);

    State m_state;
    Brush m_brush;
    QString m_path;
    QString m_untitledName;
    Map m_savedMap;
    Revision m_savedRevision = 0;
    Revision m_lastRevision = 0;
    QMap<QString, std::function<void(Map &)>> m_refreshers;
    QUndoStack m_undoStack;
};

} // namespace lozenge
