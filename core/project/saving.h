// Saving a document with the shared files that it has to take along.
#pragma once

#include "core/project/file_batch.h"
#include "core/project/library.h"

namespace lozenge {

class Document;
class Project;
struct RecoveredWork;

/// The edited files that the document uses or that were edited in it, tilesets first.
std::vector<SharedFile> unsavedFilesOf(const Document &document);

/// Whether other maps' files may be wrong once this one is written: it has grown, or its tiles were renumbered.
bool outdatesMaps(const SharedFile &file);

struct Renumbering {
    FileBatch batch;
    QStringList unreadable; ///< The maps and templates that could not be looked into.
};
/// Looks through these maps and templates, as they are on disk, for those whose gids `files` will outdate.
Renumbering planRenumbering(const std::vector<SharedFile> &files, const QStringList &candidates, Progress &progress);

struct SavePlan {
    std::vector<SharedValue> shared;
    FileBatch renumbering;
    std::optional<Map> map;
    QString path;
    QString versions; ///< The folder for earlier versions.
};

struct SaveOutcome {
    Result<> result;
    DiskStamps written; ///< Only some of the plan's files, if it failed.
    /// Where the art that was only in memory went, by QImage::cacheKey().
    QHash<qint64, FileRef> storedArt;
};

/// For any thread.
SaveOutcome carryOut(const SavePlan &plan, Progress *progress = nullptr);
/// Tells the library and the document what was written. The plan was made at `revision`.
void noteOutcome(Document &document, const SavePlan &plan, const SaveOutcome &outcome, qint64 revision);

/// A document that holds the work as unsaved, with its edits of shared files made again.
std::unique_ptr<Document> restoredDocument(RecoveredWork work, const std::shared_ptr<Project> &project);

} // namespace lozenge
