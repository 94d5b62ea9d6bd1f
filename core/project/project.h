#pragma once

#include "core/formats/project_file.h"
#include "core/project/edit.h"
#include "core/project/library.h"

namespace lozenge {

class Document;

/// What the open documents have in common: the library, the property types, and a way to run long work.
/// A lone document has a project to itself; each keeps its project alive.
class Project : public QObject {
    Q_OBJECT

public:
    /// Runs `work` on another thread while the user waits, and then always calls `done`.
    using TaskRunner = std::function<void(const QString &title, std::function<void(Progress &)> work,
                                          std::function<void(bool cancelled)> done)>;

    Project();

    /// Shared, so that work on another thread can hold on to it.
    const std::shared_ptr<Library> &library() const { return m_library; }
    const std::vector<Document *> &documents() const { return m_documents; }
    /// The one that has this file open, however it is spelled; or null.
    Document *documentOf(const QString &path) const;

    /// Says which project file, if any, and which folders the user has opened.
    void setOpened(const QString &file, const QStringList &folders);
    const QString &openedFile() const { return m_openedFile; }
    /// The enums and classes of the nearest project file, else of the opened one that lists the map. They are read
    /// again once that has changed.
    Result<std::shared_ptr<const PropertyTypes>> typesFor(const QString &mapPath);
    /// The maps and templates that may use the same files as the open ones. For any thread.
    std::function<QStringList()> neighbourFinder() const;

    /// One undo step in each document. Undoing it in one undoes it in each other one that has not been edited since.
    void apply(const QString &text, std::vector<std::pair<Document *, Edited>> edits);

    /// Without one, work is done at once.
    void setTaskRunner(TaskRunner runner) { m_runner = std::move(runner); }
    bool runsInBackground() const { return m_runner != nullptr; }
    void startTask(const QString &title, std::function<void(Progress &)> work,
                   std::function<void(bool cancelled)> done) const;
    /// Lets go of the files that no open document uses.
    void trim();

signals:
    /// typesFor() may give something else now.
    void typesChanged();

private:
    friend class Document;
    struct KnownTypes {
        DiskStamp stamp;
        Result<std::shared_ptr<const PropertyTypes>> types;
    };

    std::shared_ptr<Library> m_library;
    std::vector<Document *> m_documents;
    QHash<QString, KnownTypes> m_types; ///< By project file.
    QString m_openedFile;
    QStringList m_openedFolders;
    TaskRunner m_runner;
};

} // namespace lozenge
