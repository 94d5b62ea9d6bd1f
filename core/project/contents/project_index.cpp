#include "core/project/contents/project_index.h"

#include "core/formats/world_file.h"
#include "core/project/contents/batch_reader.h"

#include <QSet>

#include <algorithm>
#include <ranges>

namespace lozenge {
namespace {

Result<std::shared_ptr<const FileIndex>> indexOfEntry(const ProjectEntry &entry, BatchReader &reader)
{
    if (entry.hasContent()) {
        return reader.read(entry).transform(
            [&](const FileContent &content) { return std::make_shared<const FileIndex>(entry.path, &content); });
    }
    QStringList named;
    if (entry.kind == EntryKind::World) {
        const Result<World> world = loadWorld(entry.path);
        if (!world)
            return std::unexpected(world.error());
        for (const WorldMember &member : membersOf(*world))
            named.append(member.file.path);
    }
    return std::make_shared<const FileIndex>(entry.path, nullptr, named);
}

} // namespace

void ProjectIndex::update(const ProjectEntries &entries, const QStringList &gameFolders, Progress *progress)
{
    QSet<QString> changedParts;
    bool namesChanged = false;
    for (const ProjectEntry &entry : entries) {
        const auto known = m_files.constFind(entry.path);
        namesChanged = namesChanged || known == m_files.constEnd();
        const bool isPart = entry.kind == EntryKind::Tileset || entry.kind == EntryKind::Template;
        if (isPart && known != m_files.constEnd() && known->entry != entry)
            changedParts.insert(realPath(entry.path));
    }
    m_files.removeIf([&](QMap<QString, Known>::iterator known) {
        const ProjectEntry *now = findEntry(entries, known.key());
        const auto isChanged = [&](const QString &file) { return changedParts.contains(file); };
        return !now || *now != known->entry || (now->kind == EntryKind::World && namesChanged)
            || (!changedParts.isEmpty() && known->index && std::ranges::any_of((*known->index)->files(), isChanged));
    });
    BatchReader reader(BatchReader::Images::Skip, gameFolders);
    for (const auto &[done, entry] : std::views::enumerate(entries)) {
        if (!advance(progress, static_cast<double>(done) / static_cast<double>(entries.size())))
            return;
        if (!m_files.contains(entry.path))
            m_files.insert(entry.path, {entry, indexOfEntry(entry, reader)});
    }
}

Findings ProjectIndex::find(Query query, const QHash<QString, Map> &edited) const
{
    if (auto *file = std::get_if<FileQuery>(&query))
        file->path = realPath(file->path);
    constexpr std::size_t kListedAtOnce = 1000; // A common word is in every object of every map.
    std::size_t listed = 0;
    Findings found;
    for (const auto [path, known] : m_files.asKeyValueRange()) {
        FileFindings inFile;
        if (const auto open = edited.constFind(path); open != edited.constEnd()) {
            const FileContent content(*open);
            inFile = FileIndex(path, &content).find(query);
        } else if (known.index) {
            inFile = (*known.index)->find(query);
            if (std::exchange(listed, listed + inFile.listed.size()) >= kListedAtOnce)
                inFile = {path, {}, inFile.count, [index = *known.index, query] { return index->find(query).listed; }};
        } else {
            found.unread.push_back(known.index.error());
        }
        if (inFile.count > 0)
            found.files.push_back(std::move(inFile));
    }
    return found;
}

} // namespace lozenge
