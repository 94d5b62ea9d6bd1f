#pragma once

#include "core/project/brush.h"
#include "core/project/history.h"

#include <QObject>

namespace lozenge {

class Project;

/// An open map, or a tileset on its own, with its history. Every edit is a new snapshot of the map, so undo needs no
/// code of its own. The map shown is the snapshot with the library's present version of each shared file.
class Document : public QObject {
    Q_OBJECT

public:
    /// Names one version of the map. Undoing an edit brings the earlier number back.
    using Revision = qint64;

    /// Starts with a tile layer and a tile chosen. `path` is empty for an untitled map.
    explicit Document(Map map, QString path = {}, std::shared_ptr<Project> project = {});
    /// Its map has only that tileset, and takes no edit but those of the tileset.
    static std::unique_ptr<Document> ofTileset(Cow<Tileset> tileset, std::shared_ptr<Project> project);
    /// For a tool or command to work on aside. It has no history and no library, and may live on any thread.
    static std::unique_ptr<Document> scratch(Map map, Selection selection);
    /// Its unsaved edits of shared files go with it.
    ~Document() override;

    using Taker = std::function<void(const QString &text, Edited)>;
    /// For a tool to work on in this one's place: it has that map and those cells selected, and all else from here.
    /// Its edits, followed already, go to `take`.
    std::unique_ptr<Document> standIn(Map map, CellSet cells, Taker take) const;

    Project &project() const { return *m_project; }
    Library &library() const;
    void join(std::shared_ptr<Project> project);
    bool isTileset() const { return m_isTileset; }

    const Map &map() const { return m_shown; }
    /// Without the tilesets that only the brush uses: what is saved and exported.
    Map ownMap() const;
    const Selection &selection() const { return m_state.selection; }
    const Layer *currentLayer() const { return map().findLayer(selection().layerId); }
    const Brush &brush() const { return m_brush; }
    History &undoStack() { return m_history; }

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
    /// For an edit that may take over 100 ms: it runs as the project's task. A failure becomes a notice. So does a
    /// change of the map meanwhile, and the edit is then dropped.
    void run(const QString &text, const Edit &edit);
    void runAtOnce(const QString &text, const Edit &edit);
    /// One undo step that puts a map as it was loaded in this one's place. Shared files keep their edits.
    void replace(const QString &text, Map loaded);
    /// One undo step that gives a tileset's or a template's file another value.
    void editFile(const QString &text, const SharedValue &value);

    /// Replaces the follower with that key; an empty function ends it. They are called in the order of their keys.
    void setFollower(const QString &key, EditFollower follower);
    /// An edited map with what its followers add: for a preview. Applying it adds that by itself.
    Map followed(Map edited) const;

    /// An undo step that does not mark the map as modified.
    void selectCells(const QString &text, CellSet cells);
    /// These four are not undo steps.
    void selectObjects(QSet<int> ids);
    void setCurrentLayer(int id, QSet<int> others = {});
    void setBrush(Brush brush);
    /// Lends the map these tilesets, in place of those lent before: see MapTileset::borrowed.
    void borrow(std::vector<Cow<Tileset>> tilesets);
    bool hasChosenBrush() const { return m_hasChosenBrush; }
    /// Applies to the map and to every version of it in the history something that is no edit.
    void rewriteHistory(const std::function<void(Map &)> &update);

    const QString &path() const { return m_path; }
    /// The file's name, or the name given to an untitled map.
    QString title() const;
    void setUntitledName(const QString &name);
    Revision revision() const { return m_state.revision; }
    /// Whether the map itself was edited since it was saved.
    bool hasOwnChanges() const { return ownRevision(revision()) != m_savedRevision; }
    /// Also when a renumbered tileset has outdated its file.
    bool needsWriting() const { return hasOwnChanges() || m_isRenumbered; }
    /// Also when shared files hold unsaved edits that were made here.
    bool isModified() const;
    /// The map as its file holds it.
    const Map &savedMap() const { return m_savedMap; }
    /// Editing may have gone on while `map`, at `revision`, was being written.
    void markSaved(const QString &path, Map map, Revision revision);
    /// No version in the history matches the file: the work was recovered, or the file is gone.
    void markUnsaved();
    /// The file was renumbered to suit the shared files as they are now.
    void markRenumbered();
    /// Its file was moved or renamed.
    void setPath(const QString &path);

signals:
    void mapChanged(const lozenge::Map &before);
    void selectionChanged();
    void brushChanged();
    /// The path, the title or the modified mark may have changed.
    void fileStateChanged();
    void noticed(const lozenge::Notice &notice);
    /// An edit's `afterwards` was called, so a tool may have something else to show.
    void toolStateChanged();

private:
    friend class Project;

    Document(Map map, Selection selection, std::shared_ptr<Project> project, Taker take);

    std::function<Result<Edited>(Progress &)> prepare(const Edit &edit) const;
    void finish(const QString &text, Result<Edited> edited);
    Edited followed(Edited edited) const;
    void commit(const QString &text, Edited edited, const QString &mergeKey = {},
                std::shared_ptr<History::Link> link = {});
    void enter(const Snapshot &snapshot, const std::vector<SharedEdit> &edits);
    /// `upToDate` is as for Library::conform().
    Map presented(const Map *upToDate) const;
    void show(Map map);
    void followLibrary();
    void leaveProject();
    void checkNumbering();
    Revision ownRevision(Revision revision) const { return m_ownRevisions.value(revision, revision); }

    std::shared_ptr<Project> m_project;
    Snapshot m_state;
    Map m_shown;
    qint64 m_showings = 0; ///< Counts the changes of m_shown.
    bool m_entering = false;
    Brush m_brush;
    bool m_hasChosenBrush = false;
    std::vector<Cow<Tileset>> m_borrowed;
    QMap<QString, EditFollower> m_followers;
    Taker m_take; ///< Only a scratch document or a stand-in has one.
    bool m_isTileset = false;
    QString m_path;
    QString m_untitledName;
    Map m_savedMap;
    Revision m_savedRevision = 0;
    Revision m_lastRevision = 0;
    QHash<Revision, Revision> m_ownRevisions; ///< For those that changed only shared files: the last that did more.
    bool m_isRenumbered = false;
    History m_history;
};

} // namespace lozenge
