#include "core/exports/engines/game_export.h"

#include "core/base/parallel.h"
#include "core/base/tr.h"
#include "core/exports/engines/export_sources.h"
#include "core/exports/engines/writers.h"
#include "core/formats/conflict_file.h"
#include "core/formats/file_io.h"
#include "core/formats/map_file.h"
#include "core/formats/project_file.h"
#include "core/map/file_references.h"
#include "core/project/library.h"

#include <algorithm>
#include <ranges>

namespace lozenge {
namespace engines {
namespace {

bool isRuleMap(const Map &map)
{
    const auto has = [&](QStringView prefix) {
        return std::ranges::any_of(map.allLayers(), [&](const Layer *layer) {
            return layer->name.startsWith(prefix, Qt::CaseInsensitive) && layer->name.contains(u'_');
        });
    };
    return has(u"input") && has(u"output");
}

class Planner {
public:
    explicit Planner(const GameExport &request)
        : m_request(request), m_folder(QDir::cleanPath(QDir(request.folder).absolutePath())), m_bundle(m_folder.path()),
          m_disk(m_folder),
          m_plan{.folder = m_folder.path(), .engine = request.engine, .before = Ledger::read(m_folder)},
          m_settings(QStringLiteral("%1 %2, elevation %3, turn %4")
                         .arg(factsOf(request.engine).id, QLatin1StringView(LOZENGE_VERSION))
                         .arg(request.elevation)
                         .arg(request.turn))
    {
    }

    Result<ExportPlan> plan(Progress *progress)
    {
        if (const QFileInfo folder(m_folder.path()); folder.exists() && !folder.isDir())
            return failure(Tr::tr("this is not a folder"), m_request.folder);
        const Result<ExportSources> sources = gatherSources(m_request.sources, m_request.root);
        if (!sources)
            return std::unexpected(sources.error());
        const Result<QStringList> names = nameMaps(*sources);
        if (!names)
            return std::unexpected(names.error());
        std::vector<Result<Ledger::Entry>> entries(names->size());
        std::atomic<int> done = 0;
        forEachInParallel(entries.size(), [&](std::size_t index) {
            const QString &path = sources->maps[static_cast<int>(index)];
            entries[index] = advance(progress, static_cast<double>(done++) / static_cast<double>(entries.size()))
                ? planMap(path, names->at(static_cast<int>(index)), sources->named.contains(path))
                : failure(Tr::tr("stopped before the end"));
        });
        for (const auto [path, name, entry] : std::views::zip(sources->maps, *names, entries)) {
            if (!entry)
                return std::unexpected(entry.error());
            if (!entry->files.isEmpty())
                add(path, name, *entry);
        }
        for (const World &world : sources->worlds)
            planWorld(world, *sources, *names);
        return compareWithDisk(*sources).transform([this] { return std::move(m_plan); });
    }

private:
    /// A map that the folder already has keeps its place, whichever maps it is exported with.
    QString nameFor(const QString &path, const ExportSources &sources, QStringView suffix) const
    {
        const QString source = m_folder.relativeFilePath(path);
        for (const auto [name, entry] : m_plan.before.entries.asKeyValueRange()) {
            if (entry.source == source && name.endsWith(suffix) && m_plan.before.digests.contains(name))
                return name;
        }
        const QFileInfo file(QDir(sources.root).relativeFilePath(path));
        return QDir::cleanPath(file.path() + u'/' + file.completeBaseName()) + suffix.toString();
    }

    Result<QStringList> nameMaps(const ExportSources &sources) const
    {
        QStringList names;
        QHash<QString, QString> owners{{QStringLiteral("lozenge.lua"), Tr::tr("the loader")}};
        for (const QString &path : sources.maps) {
            names.append(nameFor(path, sources, factsOf(m_request.engine).mapSuffix));
            if (const QString other = std::exchange(owners[names.last().toCaseFolded()], path); !other.isEmpty())
                return failure(Tr::tr("this and %1 would both be %2; rename one").arg(other, names.last()), path);
        }
        return names;
    }

    bool isUpToDate(const Ledger::Entry &entry, const Ledger::Entry &wanted)
    {
        const auto unchanged = [this](const auto &input) { return m_disk.of(input.first) == input.second; };
        const auto inputs = entry.inputs.asKeyValueRange();
        return entry.source == wanted.source && entry.settings == wanted.settings && !entry.inputs.isEmpty()
            && std::all_of(inputs.begin(), inputs.end(), unchanged);
    }

    Result<Ledger::Entry> planMap(const QString &path, const QString &name, bool isNamed)
    {
        if (const Result<> settled = requireNoConflicts(path); !settled)
            return std::unexpected(settled.error());
        Ledger::Entry entry{m_folder.relativeFilePath(path), m_settings};
        const bool isOpen = m_request.openMaps.contains(path);
        const bool isAsOnDisk = !isOpen && !m_request.editedFiles;
        const QString project = findProject(path);
        if (!project.isEmpty())
            entry.settings += ", " + QString::fromLatin1(m_disk.of(project));
        if (const Ledger::Entry known = m_plan.before.entries.value(name); isAsOnDisk && isUpToDate(known, entry))
            return known;
        // Before the load, so that a save meanwhile is seen by the next export.
        entry.inputs.insert(entry.source, m_disk.of(entry.source));
        Result<Map> map = isOpen ? m_request.openMaps[path]
                                 : loadMap(path, {.gameFolders = m_request.gameFolders, .library = m_library});
        if (!map)
            return std::unexpected(map.error());
        if (!isNamed && isRuleMap(*map))
            return Ledger::Entry{};
        const Result<PropertyTypes> types = project.isEmpty() ? PropertyTypes{} : loadPropertyTypes(project);
        if (!types)
            return std::unexpected(types.error());
        if (!isOpen && m_request.editedFiles)
            m_library->conform(*map);
        try {
            Stage stage(*map, *types, {.turn = m_request.turn, .elevation = m_request.elevation},
                        m_request.engine != Engine::Godot);
            MapFiles files(m_bundle, stage.map(), name, path);
            if (m_request.engine == Engine::Godot)
                addGodotScene(stage, files);
            else
                addClientMap(stage, files, m_request.engine);
            if (!files.leftBehind().isEmpty())
                stage.note(
                    Tr::tr("Files that properties name, such as %1, are not copied.").arg(files.leftBehind().first()));
            entry.files = files.used();
            entry.notes = stage.notes;
        } catch (const Error &error) {
            return failure(error.cause, path);
        }
        for (const UsedFile &used : filesOf(*map)) {
            const QString relative = m_folder.relativeFilePath(used.file.path);
            if (used.use != FileUse::Property)
                entry.inputs.insert(relative, m_disk.of(relative));
        }
        if (!isAsOnDisk || map->game)
            entry.inputs.clear();
        return entry;
    }

    void add(const QString &path, const QString &name, const Ledger::Entry &entry)
    {
        m_plan.maps.append(name);
        m_plan.entries.insert(name, entry);
        for (const QString &note : entry.notes) {
            m_plan.notes.append(QFileInfo(path).fileName() + ": " + note);
            if (!m_plan.before.entries.value(name).notes.contains(note))
                m_plan.newNotes.append(m_plan.notes.constLast());
        }
    }

    void planWorld(const World &world, const ExportSources &sources, const QStringList &names)
    {
        if (m_request.turn != 0) {
            m_plan.notes.append(Tr::tr("%1: Each map is turned by itself, so the world that joins them is left out.")
                                    .arg(QFileInfo(world.path).fileName()));
            m_plan.newNotes.append(m_plan.notes.constLast());
            return;
        }
        const QString name = nameFor(world.path, sources, factsOf(m_request.engine).worldSuffix);
        const QDir from = QFileInfo(m_folder.filePath(name)).dir();
        std::vector<WorldPart> parts;
        Ledger::Entry entry{.source = m_folder.relativeFilePath(world.path), .files = {name}};
        for (const WorldMember &member : membersOf(world)) {
            if (const qsizetype index = sources.maps.indexOf(member.file.path); index >= 0)
                parts.emplace_back(from.relativeFilePath(m_folder.filePath(names[index])), member.position);
            else
                entry.notes.append(Tr::tr("The map %1 is missing, so it is left out.").arg(member.file.written));
        }
        m_bundle.add(name, [&] {
            return m_request.engine == Engine::Godot ? godotWorld(QFileInfo(world.path).completeBaseName(), parts)
                                                     : clientWorld(parts, m_request.engine);
        });
        add(world.path, name, entry);
    }

    Result<> compareWithDisk(const ExportSources &sources)
    {
        const QStringList names = m_bundle.files().keys();
        std::vector<QByteArray> digests(names.size());
        forEachInParallel(digests.size(), [&](std::size_t index) {
            digests[index] = digestOf(m_bundle.files()[names[static_cast<int>(index)]]);
            m_disk.of(names[static_cast<int>(index)]);
        });
        QSet<QString> originals;
        for (const QString &path : sources.maps)
            originals.insert(QFileInfo(path).canonicalFilePath());
        for (const auto [name, digest] : std::views::zip(names, digests)) {
            m_plan.digests.insert(name, digest);
            const QByteArray onDisk = m_disk.of(name);
            if (onDisk == digest)
                continue;
            m_plan.files.insert(name, m_bundle.files()[name]);
            const QFileInfo target(m_folder.filePath(name));
            if (target.exists() && originals.contains(target.canonicalFilePath()))
                return failure(Tr::tr("the export would replace this map; choose another folder"), target.filePath());
            if (!onDisk.isEmpty() && onDisk != m_plan.before.digests.value(name))
                m_plan.conflicts.append(name);
        }
        return {};
    }

    const GameExport &m_request;
    QDir m_folder;
    std::shared_ptr<Library> m_library = m_request.editedFiles ? m_request.editedFiles : std::make_shared<Library>();
    Bundle m_bundle;
    DiskDigests m_disk;
    ExportPlan m_plan;
    QString m_settings;
};

Result<> writeInto(const QString &path, const QByteArray &bytes)
{
    if (const QString folder = QFileInfo(path).path(); !QDir().mkpath(folder))
        return failure(Tr::tr("the folder could not be made"), folder);
    return writeFile(path, bytes);
}

/// Godot would otherwise recolour faint pixels, such as shadows. From then on the file is Godot's and the user's.
Result<> suggestImportSettings(const QString &image)
{
    if (!image.endsWith(u".png") || QFileInfo::exists(image + ".import"))
        return {};
    return writeFile(image + ".import",
                     "[remap]\n\nimporter=\"texture\"\ntype=\"CompressedTexture2D\"\n\n[params]\n\n"
                     "process/fix_alpha_border=false\n");
}

void removeUnneeded(Ledger &ledger, const QDir &folder)
{
    QSet<QString> needed;
    for (const Ledger::Entry &entry : std::as_const(ledger.entries))
        needed.unite({entry.files.begin(), entry.files.end()});
    DiskDigests disk(folder);
    ledger.digests.removeIf([&](const auto &file) {
        return !needed.contains(file.key())
            && (disk.of(file.key()) != file.value() || QFile::remove(folder.filePath(file.key())));
    });
}

} // namespace
} // namespace engines

Result<ExportPlan> planExport(const GameExport &request, Progress *progress)
{
    return engines::Planner(request).plan(progress);
}

Result<int> writeExport(const ExportPlan &plan, OnConflict onConflict, Progress *progress)
{
    const QDir folder(plan.folder);
    engines::Ledger ledger = plan.before;
    QStringList kept = onConflict == OnConflict::Keep ? plan.conflicts : QStringList();
    QStringList names = plan.files.keys();
    names.removeIf([&](const QString &name) { return kept.contains(name); });
    // What maps refer to goes first, so that a full disk leaves no map that lacks its art.
    std::ranges::stable_partition(names, [&](const QString &name) { return !plan.entries.contains(name); });
    engines::DiskDigests disk(folder);
    const auto write = [&](const QString &name, double fraction) -> Result<> {
        const QByteArray onDisk = disk.of(name);
        if (!onDisk.isEmpty() && onDisk != plan.before.digests.value(name) && !plan.conflicts.contains(name))
            return failure(Tr::tr("this was changed during the export"), folder.filePath(name));
        if (!advance(progress, fraction))
            return failure(Tr::tr("stopped before the end"));
        return engines::writeInto(folder.filePath(name), plan.files[name]).and_then([&] {
            return plan.engine == Engine::Godot ? engines::suggestImportSettings(folder.filePath(name)) : Result<>{};
        });
    };
    Result<> outcome;
    int written = 0;
    while (written < names.size() && (outcome = write(names[written], written / static_cast<double>(names.size()))))
        ++written;
    kept += names.mid(written);
    for (const auto [name, digest] : plan.digests.asKeyValueRange()) {
        if (!kept.contains(name))
            ledger.digests.insert(name, digest);
    }
    for (const auto [name, planned] : plan.entries.asKeyValueRange()) {
        engines::Ledger::Entry entry = planned;
        if (std::ranges::any_of(entry.files, [&](const QString &file) { return kept.contains(file); })) {
            // It is part old and part new: it needs the files of both, and has to be made again.
            entry.files += ledger.entries.value(name).files;
            entry.files.removeDuplicates();
            entry.inputs.clear();
        }
        // A file that it shares may later be written for another map, from other inputs.
        for (const QString &file : entry.inputs.isEmpty() ? QStringList() : entry.files)
            entry.inputs.insert(file, ledger.digests.value(file));
        ledger.entries.insert(name, entry);
    }
    engines::removeUnneeded(ledger, folder);
    const QByteArray bytes = ledger.bytes();
    Result<> noted;
    if (disk.of(engines::Ledger::kFileName) != engines::digestOf(bytes))
        noted = engines::writeInto(folder.filePath(engines::Ledger::kFileName), bytes);
    return (outcome ? noted : outcome).transform([written] { return written; });
}

} // namespace lozenge
