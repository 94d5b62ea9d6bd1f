#pragma once

#include "core/formats/map_file.h"
#include "core/project/disk_stamp.h"
#include "core/project/document.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace lozenge {

class Editor;
class Workspace;

/// With the game folders that the user named.
LoadOptions usersLoadOptions();

/// Follows the files of a map and of its external tilesets. One that another program changes is reloaded if the user
/// has not edited it; otherwise a banner asks.
class DiskWatch : public QObject {
    Q_OBJECT

public:
    DiskWatch(Workspace &workspace, Editor &editor);

    /// Says which states of these files the document came from, when that was some time ago.
    void assume(const DiskStamps &stamps);
    /// The states that the document is based on, or that the user agreed to overwrite.
    const DiskStamps &stamps() const { return m_stamps; }
    /// What the files are known to hold, for SaveOptions.
    Map onDisk() const;
    /// Whether writing this file would replace another program's changes.
    bool hasForeignChanges(const QString &path) const;
    /// Takes note of what a save wrote, which is only some of the tilesets if it failed.
    void noteWritten(const Map &map, const DiskStamps &written);
    /// An undo step.
    void reloadMap();

private:
    QStringList files() const;
    bool isEdited(const QString &path) const;
    void meetTilesets();
    void watch();
    void check();
    void react(const QString &path);
    void reload(const QString &path);
    void reloadTileset(const QString &path);
    void lose(const QString &path);
    void refuse(const QString &path, const Error &error);
    void keepMine(const QString &path);
    void agree(const QString &path, DiskStamp stamp);

    Workspace &m_workspace;
    Editor &m_editor;
    Document &m_document;
    DiskStamps m_stamps;
    DiskStamps m_announced; ///< Of the files that differ from their stamps, the states that were reacted to.
    /// Gone or unreadable. They mark the document as modified, since it now holds the only good version.
    QSet<QString> m_lost;
    std::optional<Document::Revision> m_unedited; ///< The revision that counted as saved until a file was lost.
    QFileSystemWatcher m_watcher;
    QTimer m_settle;
};

} // namespace lozenge
