#pragma once

#include "core/edit/tilesets/art_files.h"
#include "core/project/disk_stamp.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace lozenge {

class Editor;
class Workspace;

/// Keeps one editor's images and templates as their files have them, and offers to locate what is missing.
class ArtWatcher : public QObject {
    Q_OBJECT

public:
    /// The editor owns it.
    ArtWatcher(Workspace &workspace, Editor &editor);

private:
    void listFiles();
    void watchFiles();
    void checkFiles();
    void reread(const ArtFile &file);
    void offerToAdjust();
    void offerToLocate();
    void locate(const ArtFile &file);

    Workspace &m_workspace;
    Editor &m_editor;
    std::vector<ArtFile> m_files;
    QHash<QString, DiskStamp> m_stamps;
    QStringList m_missing; ///< Those that the user has been told of.
    QString m_misfit;      ///< Likewise.
    bool m_opened = false;
    QFileSystemWatcher m_watcher;
    QTimer m_edited;
    QTimer m_settle;
};

} // namespace lozenge
