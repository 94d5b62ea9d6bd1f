#include "core/exports/project_check.h"

#include "core/base/parallel.h"
#include "core/base/tr.h"
#include "core/formats/conflict_file.h"
#include "core/formats/file_paths.h"
#include "core/formats/project_file.h"
#include "core/formats/world_file.h"
#include "core/map/part_walk.h"
#include "core/project/contents/batch_reader.h"
#include "core/project/disk_stamp.h"

#include <QDir>
#include <QSet>

#include <map>

namespace lozenge {
namespace {

using Severity = FileProblem::Severity;

FileProblem problemOfError(const Error &error, const QString &path, Severity severity)
{
    return {error.file.isEmpty() ? path : error.file, error.line, {error.cause}, severity};
}

bool isLocalFile(const QString &holder, const QString &path)
{
    return FilePaths(holder).mayOpen(path) && QFileInfo(path).isFile();
}

/// A map that holds nothing else, so that one check serves all three.
Map mapAround(const FileContent &content)
{
    if (const Map *map = std::get_if<Map>(&content))
        return *map;
    Map around;
    if (const auto *tileset = std::get_if<Tileset>(&content)) {
        around.tilesets.push_back({1, Cow(*tileset)});
        return around;
    }
    const auto &source = std::get<ObjectTemplate>(content);
    if (source.tileset)
        around.tilesets.push_back(*source.tileset);
    around.layers.push_back(around.makeLayer(LayerKind::Objects, Tr::tr("template")));
    Object object = source.object;
    // They mean something only in a map.
    object.properties.removeIf([](const Property &property) { return property.type == PropertyType::Object; });
    around.layers.back().objects.append(object);
    return around;
}

void collectTypeFaults(const Properties &properties, const PropertyTypes &types, QStringList &faults)
{
    for (const Property &property : properties) {
        const QString &name = property.customType;
        const auto type = types.enums.find(name);
        if (!name.isEmpty() && type == types.enums.end() && !types.classes.contains(name)) {
            faults.append(Tr::tr("“%1” is of type “%2”, which the project does not define").arg(property.name, name));
        } else if (type != types.enums.end() && !type->flags && !property.text().isEmpty()
                   && (property.type == PropertyType::Int
                           ? property.toInt() < 0 || property.toInt() >= type->values.size()
                           : !type->values.contains(property.text()))) {
            faults.append(
                Tr::tr("“%1” is %2, which is no value of the enum “%3”").arg(property.name, property.text(), name));
        }
        collectTypeFaults(property.members, types, faults);
    }
}

class FilesCheck {
public:
    FilesCheck(const QStringList &gameFolders, const QHash<QString, Map> &edited)
        : m_reader(BatchReader::Images::Read, gameFolders), m_edited(edited)
    {
    }

    void add(const QString &path, Progress *progress)
    {
        if (!QFileInfo(path).isDir() && !isProjectFile(path)) {
            const std::optional<EntryKind> kind = entryKindOf(path);
            const bool isChecked = kind && (*kind <= EntryKind::Template || *kind == EntryKind::World);
            addEntry({path, isChecked ? *kind : EntryKind::Map}, Severity::Unreadable);
            if (kind == EntryKind::World)
                addMembers(path);
            return;
        }
        QStringList folders{QDir::cleanPath(path)};
        if (!QFileInfo(path).isDir()) {
            addEntry({path, EntryKind::Project}, Severity::Unreadable);
            folders = ProjectRoot::open(path).value_or(ProjectRoot()).folders;
        }
        for (ProjectEntry entry : listEntries(folders, {}, progress)) {
            if (QDir::isRelativePath(path))
                entry.path = QDir::current().relativeFilePath(entry.path);
            if (entry.hasContent() || entry.kind == EntryKind::World || entry.kind == EntryKind::Project)
                addEntry(entry, Severity::Unreadable);
        }
    }

    CheckReport run(Progress *progress)
    {
        std::atomic<int> done = 0;
        forEachInParallel(m_jobs.size(), [&](std::size_t index) {
            if (advance(progress, done++ / static_cast<double>(m_jobs.size())))
                check(m_jobs[index]);
        });
        QSet<QString> toldOfTilesets;
        for (const Job &job : m_jobs) {
            for (const FileProblem &found : job.found) {
                if (job.entry.kind == EntryKind::Tileset)
                    toldOfTilesets.insert(found.problem.text);
            }
        }
        CheckReport report{static_cast<int>(m_jobs.size())};
        for (const Job &job : m_jobs) {
            for (const FileProblem &found : job.found) {
                if (job.entry.kind == EntryKind::Tileset || found.severity != Severity::Problem
                    || !toldOfTilesets.contains(found.problem.text))
                    report.problems.push_back(found);
            }
        }
        return report;
    }

private:
    struct Job {
        ProjectEntry entry;
        Severity ifUnread = Severity::Unreadable;
        std::shared_ptr<const PropertyTypes> types; ///< Null without a project file.
        std::vector<FileProblem> found;

        void warn(const QString &text) { found.push_back({entry.path, 0, {text}, Severity::Warning}); }
    };

    void addEntry(const ProjectEntry &entry, Severity ifUnread)
    {
        const auto [known, isNew] = m_places.try_emplace(fileIdentity(entry.path), m_jobs.size());
        if (!isNew) {
            m_jobs[known->second].ifUnread = std::max(m_jobs[known->second].ifUnread, ifUnread);
            return;
        }
        const QString folder = QFileInfo(entry.path).path();
        if (!m_types.contains(folder)) {
            const QString project = findProject(entry.path);
            const Result<PropertyTypes> types = project.isEmpty() ? failure({}) : loadPropertyTypes(project);
            m_types.insert(folder, types ? std::make_shared<const PropertyTypes>(*types) : nullptr);
        }
        m_jobs.push_back({entry, ifUnread, m_types[folder]});
    }

    void addMembers(const QString &path)
    {
        for (const WorldMember &member : membersOf(loadWorld(path).value_or(World()))) {
            const QString &file = member.file.path;
            if (isLocalFile(path, file))
                addEntry({QDir::isRelativePath(path) ? QDir::current().relativeFilePath(file) : file},
                         Severity::Warning);
        }
    }

    void check(Job &job)
    {
        const Result<> read = job.entry.hasContent() ? checkContent(job)
            : job.entry.kind == EntryKind::World     ? checkWorld(job)
                                                     : checkProject(job);
        if (!read)
            job.found.push_back(problemOfError(read.error(), job.entry.path, job.ifUnread));
    }

    Result<> checkContent(Job &job)
    {
        if (const Result<> settled = requireNoConflicts(job.entry.path); !settled)
            job.found.push_back({job.entry.path, 0, {settled.error().cause}});
        const auto open = m_edited.constFind(job.entry.path);
        return (open == m_edited.constEnd() ? m_reader.read(job.entry) : *open)
            .transform([&](const FileContent &content) {
                const Map map = mapAround(content);
                for (const Problem &problem : checkMap(map))
                    job.found.push_back({job.entry.path, 0, problem});
                PartVisitor visitor{job.entry.kind == EntryKind::Tileset ? Reach::Everything : Reach::OwnFile};
                visitor.properties = [&](const Properties &properties, const QString &, const PartPlace &place) {
                    QStringList faults;
                    collectTypeFaults(properties, *job.types, faults);
                    for (const QString &fault : std::as_const(faults)) {
                        const int objectId = place.layer && place.object ? place.object->id : 0;
                        job.warn(objectId == 0 ? fault : Tr::tr("object %1: %2").arg(QString::number(objectId), fault));
                        job.found.back().problem.layerId = place.layer ? place.layer->id : 0;
                        job.found.back().problem.objectId = objectId;
                    }
                    return std::optional<Properties>();
                };
                if (job.types && !map.game)
                    walkParts(map, visitor);
            });
    }

    static Result<> checkWorld(Job &job)
    {
        std::vector<Error> warnings;
        return loadWorld(job.entry.path, &warnings).transform([&](const World &world) {
            for (const Error &warning : warnings)
                job.found.push_back(problemOfError(warning, job.entry.path, Severity::Warning));
            for (const WorldMember &member : membersOf(world)) {
                if (!isLocalFile(job.entry.path, member.file.path))
                    job.warn(Tr::tr("the map %1 is missing").arg(member.file.written));
            }
        });
    }

    static Result<> checkProject(Job &job)
    {
        return loadPropertyTypes(job.entry.path).transform([&](const PropertyTypes &types) {
            const ProjectRoot root = ProjectRoot::open(job.entry.path).value_or(ProjectRoot());
            for (const QString &folder : root.folders) {
                if (!QFileInfo(folder).isDir())
                    job.warn(Tr::tr("the folder %1 is missing").arg(root.relative(folder)));
            }
            for (const auto [name, type] : types.classes.asKeyValueRange()) {
                QStringList faults;
                collectTypeFaults(type.members, types, faults);
                for (const QString &fault : std::as_const(faults))
                    job.warn(Tr::tr("class “%1”: %2").arg(name, fault));
            }
        });
    }

    BatchReader m_reader;
    const QHash<QString, Map> &m_edited;
    std::vector<Job> m_jobs;
    std::map<QString, std::size_t> m_places;                      ///< In m_jobs, by the file's identity.
    QHash<QString, std::shared_ptr<const PropertyTypes>> m_types; ///< By folder.
};

} // namespace

CheckReport checkFiles(const QStringList &paths, const QStringList &gameFolders, const QHash<QString, Map> &edited,
                       Progress *progress)
{
    FilesCheck check(gameFolders, edited);
    for (const QString &path : paths)
        check.add(path, progress);
    return check.run(progress);
}

} // namespace lozenge
