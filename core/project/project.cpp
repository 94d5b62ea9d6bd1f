#include "core/project/project.h"

#include "core/formats/tiled/tiled_file.h"
#include "core/project/contents/project_files.h"
#include "core/project/document.h"

#include <QDirIterator>
#include <QThread>

namespace lozenge {

// The last holder may be a job on another thread.
Project::Project()
    : m_library(new Library, [](Library *library) {
          if (library->thread() == QThread::currentThread())
              delete library;
          else
              library->deleteLater();
      })
{
}

Document *Project::documentOf(const QString &path) const
{
    const QString wanted = fileIdentity(path);
    const auto found = std::ranges::find_if(m_documents, [&](const Document *document) {
        return !document->path().isEmpty() && m_library->identify(document->path()) == wanted;
    });
    return found == m_documents.end() ? nullptr : *found;
}

void Project::setOpened(const QString &file, const QStringList &folders)
{
    m_openedFile = file;
    m_openedFolders = folders;
    emit typesChanged();
}

Result<std::shared_ptr<const PropertyTypes>> Project::typesFor(const QString &mapPath)
{
    QString file = findProject(mapPath);
    const auto holdsMap = [&](const QString &folder) { return mapPath.isEmpty() || isWithin(mapPath, folder); };
    if ((file.isEmpty() || QFileInfo(file).path() == QFileInfo(m_openedFile).path())
        && std::ranges::any_of(m_openedFolders, holdsMap))
        file = m_openedFile.isEmpty() ? file : m_openedFile;
    const DiskStamp stamp = DiskStamp::of(file);
    if (!m_types.contains(file) || m_types[file].stamp != stamp) {
        const Result<PropertyTypes> types = file.isEmpty() ? PropertyTypes() : loadPropertyTypes(file);
        m_types[file] = {stamp,
                         types.transform([](const auto &read) { return std::make_shared<const PropertyTypes>(read); })};
    }
    return m_types[file].types;
}

std::function<QStringList()> Project::neighbourFinder() const
{
    QStringList open;
    for (const Document *document : m_documents)
        open += sharedFilesOf(document->map()) + QStringList{document->path()};
    open.removeAll(QString());
    open.removeDuplicates();
    return [open, opened = m_openedFolders] {
        QMap<QString, bool> folders; // Whether it is a project's, with all that lies below.
        for (const QString &path : open) {
            const QString project = findProject(path);
            folders[QFileInfo(project.isEmpty() ? path : project).path()] |= !project.isEmpty();
        }
        for (const QString &folder : opened)
            folders[folder] = true;
        QStringList patterns;
        for (const FileFormat &format : tiled::fileFormats())
            patterns += format.kind == FileKind::Tileset ? QStringList() : format.suffixes;
        for (QString &pattern : patterns)
            pattern.prepend("*.");
        QStringList found;
        for (const auto [folder, isProject] : folders.asKeyValueRange()) {
            QDirIterator files(folder, patterns, QDir::Files,
                               isProject ? QDirIterator::Subdirectories : QDirIterator::NoIteratorFlags);
            while (files.hasNext())
                found.append(files.next());
        }
        found.sort();
        QSet<QString> seen;
        found.removeIf([&seen](const QString &path) {
            const qsizetype before = seen.size();
            seen.insert(fileIdentity(path));
            return seen.size() == before;
        });
        return found;
    };
}

void Project::apply(const QString &text, std::vector<std::pair<Document *, Edited>> edits)
{
    const auto link = std::make_shared<History::Link>();
    for (auto &[document, edited] : edits)
        document->commit(text, document->followed(std::move(edited)), {}, link);
}

void Project::startTask(const QString &title, std::function<void(Progress &)> work,
                        std::function<void(bool)> done) const
{
    if (m_runner) {
        m_runner(title, std::move(work), std::move(done));
        return;
    }
    Progress progress;
    work(progress);
    done(false);
}

void Project::trim()
{
    QStringList used;
    for (const Document *document : m_documents)
        used += sharedFilesOf(document->map());
    m_library->keepOnly(used);
}

} // namespace lozenge
