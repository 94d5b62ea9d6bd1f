#include "core/project/contents/rewriter.h"

#include "core/base/parallel.h"
#include "core/base/tr.h"
#include "core/formats/tiled/tiled_file.h"
#include "core/map/file_references.h"
#include "core/project/contents/batch_reader.h"

#include <QSet>
#include <QStringDecoder>

#include <algorithm>
#include <ranges>

namespace lozenge {
namespace {

Result<QByteArray> contentBytes(const FileContent &content, const QString &path)
{
    QByteArray bytes;
    const ByteSink sink = [&bytes](QByteArrayView part) {
        bytes.append(part);
        return true;
    };
    const Result<> result = content.index() == 0 ? tiled::printMap(std::get<0>(content), path, sink)
        : content.index() == 1                   ? tiled::printTileset(std::get<1>(content), path, sink)
                                                 : tiled::printTemplate(std::get<2>(content), path, sink);
    return result.transform([&] { return bytes; });
}

bool mayMention(const QString &path, const QStringList &clues)
{
    const Result<QByteArray> bytes = readFile(path);
    if (!bytes)
        return true;
    const QString text =
        QStringDecoder(QStringConverter::encodingForData(*bytes).value_or(QStringConverter::Utf8))(*bytes);
    return std::ranges::any_of(clues, [&](const QString &clue) { return text.contains(clue, Qt::CaseInsensitive); });
}

} // namespace

std::optional<FileContent> walkContent(const FileContent &content, const PartVisitor &visitor)
{
    return std::visit([&](const auto &whole) { return std::optional<FileContent>(walkParts(whole, visitor)); },
                      content);
}

Rewriter::Outcome Rewriter::printed(const FileContent &before, const FileContent &after, const QString &path,
                                    const QString &what) const
{
    const Result<QByteArray> bytes = contentBytes(after, newPathOf(path));
    if (!bytes)
        return std::unexpected(bytes.error());
    if (contentBytes(before, path).value_or(QByteArray()) == *bytes)
        return {};
    return Rewritten{*bytes, what};
}

Result<ProjectChange> Rewriter::plan(ProjectChange change, const ProjectRoot &root, const QStringList &also,
                                     Progress *progress)
{
    struct Job {
        ProjectEntry entry;
        DiskStamp stamp;
        Outcome outcome;
        bool isUnread = false;
        QStringList named;
    };
    BatchReader reader(needsImages() ? BatchReader::Images::Read : BatchReader::Images::Skip);
    const auto work = [&](Job &job) {
        job.stamp = DiskStamp::of(job.entry.path);
        if (!job.entry.hasContent()) {
            job.outcome = rewriteOther(job.entry, job.named);
            job.isUnread = !job.outcome;
            return;
        }
        const Result<FileContent> content = reader.read(job.entry);
        job.isUnread = !content;
        job.outcome = content.and_then([&](const FileContent &read) {
            for (const UsedFile &used :
                 std::visit([](const auto &whole) { return filesOf(whole, Reach::OwnFile); }, read)) {
                if ((used.use == FileUse::Tileset || used.use == FileUse::Template) && !used.unread)
                    job.named.append(used.file.path);
            }
            return rewrite(read, job.entry.path);
        });
    };

    // Tilesets, templates and lists of rules may lie outside the project's folders, so there can be further rounds.
    ProjectEntries entries = listEntries(root.reach + also, {}, progress);
    std::ranges::stable_partition(entries,
                                  [](const ProjectEntry &entry) { return !QFileInfo(entry.path).isSymLink(); });
    QSet<QString> seen;
    QStringList unread;
    while (!entries.empty()) {
        std::vector<Job> jobs;
        for (const ProjectEntry &entry : std::exchange(entries, {})) {
            const QString identity = fileIdentity(entry.path);
            const bool holdsNames =
                entry.kind != EntryKind::Image && !entry.path.endsWith(u".map", Qt::CaseInsensitive);
            if (holdsNames && !seen.contains(identity))
                jobs.push_back({entry});
            seen.insert(identity);
        }
        std::atomic<int> done = 0;
        forEachInParallel(jobs.size(), [&](std::size_t index) {
            if (advance(progress, done++ / static_cast<double>(jobs.size())))
                work(jobs[index]);
        });
        if (!advance(progress, 1))
            return failure(Tr::tr("cancelled"));
        QStringList named;
        for (const Job &job : jobs) {
            const QString &path = job.entry.path;
            if (Error error = job.outcome.error_or(Error()); !job.outcome) {
                if (job.isUnread && !mayMention(path, m_clues)) {
                    unread.append(root.relative(path));
                    continue;
                }
                error.file = error.file.isEmpty() ? path : error.file;
                error.cause = Tr::tr("%1. It would have to change too, so nothing was changed.").arg(error.cause);
                return std::unexpected(error);
            }
            named += job.named;
            if (const std::optional<Rewritten> &rewritten = *job.outcome) {
                change.lines.push_back({path, rewritten->what});
                change.batch.write(newPathOf(path), job.stamp,
                                   [bytes = rewritten->bytes](const QString &to) { return writeFile(to, bytes); });
            }
        }
        named.removeDuplicates();
        for (const QString &path : std::as_const(named)) {
            const std::optional<EntryKind> kind = path.endsWith(u".txt") ? EntryKind::RuleList : entryKindOf(path);
            if (kind && QFileInfo(path).isFile())
                entries.push_back({path, *kind});
        }
    }
    if (!unread.isEmpty())
        change.notes.append(Tr::tr("These cannot be read, and are left alone: %1").arg(unread.join(u", ")));
    return change;
}

} // namespace lozenge
