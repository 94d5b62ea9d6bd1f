#include "core/merge/version_files.h"

#include "core/base/parallel.h"
#include "core/base/tr.h"
#include "core/formats/conflict_file.h"
#include "core/formats/tiled/tiled_file.h"
#include "core/project/contents/batch_reader.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

namespace lozenge {
namespace {

Result<Version> loadVersion(const VersionFile &file, LoadOptions options)
{
    options.bytesFrom = file.bytesFrom;
    const auto asTileset = [&] {
        return loadTileset(file.place, options).transform([](const Tileset &tileset) {
            return Version{mapAround(tileset), true};
        });
    };
    Result<Version> version = kindOfFile(file.place) == FileKind::Tileset
        ? asTileset()
        : loadMap(file.place, options)
              .transform([](Map &&map) { return Version{std::move(map)}; })
              .or_else([&](const Error &error) {
                  return asTileset().transform_error([&error](const Error &) { return error; });
              });
    if (!version && version.error().file == file.place)
        version.error().file = file.bytesFrom;
    return version;
}

bool isTiledName(const QString &path)
{
    const SharedFormat format = findFormat(FileKind::Map, FormatUse::Save, path);
    return !format || std::ranges::contains(tiled::fileFormats(), format->id, &FileFormat::id);
}

/// A name beside `place` under which it is printed in the syntax that it was read in.
QString nameForPrinting(const ForeignData &form, const QString &place)
{
    return place + (tiled::isJsonForm(form) ? ".tmj" : ".tmx");
}

Result<QByteArray> tiledBytes(const Version &version, const QString &place)
{
    QByteArray bytes;
    const auto sink = [&bytes](QByteArrayView more) { return !bytes.append(more).isNull(); };
    const Map &map = version.map;
    const Result<> printed = version.isTileset
        ? tiled::printTileset(*map.tilesets.front().tileset,
                              nameForPrinting(map.tilesets.front().tileset->foreign, place), sink)
        : tiled::printMap(map, nameForPrinting(map.foreign, place), sink);
    return printed.transform([&bytes] { return bytes; });
}

/// A game's file has no references, and may hold its own name.
Result<QByteArray> bytesOf(const Version &version, const QString &place)
{
    if (version.isTileset || isTiledName(place))
        return tiledBytes(version, place);
    const QTemporaryDir folder;
    const QString file = folder.filePath(QFileInfo(place).fileName());
    return saveMap(version.map, file).and_then([&file] { return readFile(file); });
}

/// Ours, theirs and the base. Without a base, any difference is a conflict.
Result<Merged> mergeVersions(const std::vector<Version> &versions)
{
    if (versions.size() == 3)
        return mergeMaps(versions[2].map, versions[0].map, versions[1].map);
    const bool areAlike = compareMaps(versions[1].map, versions[0].map).changes.empty();
    return Merged{versions[0].map, areAlike ? std::nullopt : std::optional(versions[1].map)};
}

} // namespace

LoadOptions withoutImages(LoadOptions options)
{
    options.library = BatchReader(BatchReader::Images::Skip).options().library;
    return options;
}

Result<std::vector<Version>> loadVersions(const std::vector<VersionFile> &files, const LoadOptions &options)
{
    std::vector<Result<Version>> loaded(files.size());
    forEachInParallel(files.size(), [&](std::size_t index) { loaded[index] = loadVersion(files[index], options); });
    std::vector<Version> versions;
    for (Result<Version> &version : loaded) {
        if (!version)
            return std::unexpected(version.error());
        if (!versions.empty() && version->isTileset != versions.front().isTileset)
            return failure(Tr::tr("a map and a tileset cannot be compared"), files[versions.size()].bytesFrom);
        versions.push_back(std::move(*version));
    }
    return versions;
}

Result<Map> Conflicts::withTheirs(const Map &map, const Change &conflict) const
{
    const Map wanted =
        withChangesReverted(theirs, ours, [&conflict](const Change &change) { return change.isAbout(conflict); });
    return mergeMaps(ours, map, wanted).transform([](const Merged &merged) {
        return merged.theirs.value_or(merged.ours);
    });
}

Result<Conflicts> loadConflicts(const QString &mapPath, const LoadOptions &options)
{
    const QString path = conflictFileOf(mapPath);
    return readFile(path).and_then([&](const QByteArray &bytes) -> Result<Conflicts> {
        const QJsonObject root = QJsonDocument::fromJson(bytes).object();
        Conflicts conflicts;
        for (const auto &[key, side] : {std::pair("ours", &conflicts.ours), std::pair("theirs", &conflicts.theirs)}) {
            const Result<Map> map = tiled::parseMap(root[QLatin1StringView(key)].toString().toUtf8(), path, options);
            if (!map)
                return std::unexpected(map.error());
            *side = *map;
            for (const SharedFormat &format : formats(FileKind::Map, FormatUse::Open)) {
                if (format->adopt)
                    format->adopt(*side, mapPath, options);
            }
        }
        for (const QJsonValue place : root["settled"].toArray())
            conflicts.settled.insert(place.toInt());
        return conflicts;
    });
}

Result<> saveConflicts(const Conflicts &conflicts, const QString &mapPath)
{
    QJsonArray settled;
    for (const int place : conflicts.settled)
        settled.append(place);
    QJsonObject root{{"conflicts", QJsonArray::fromStringList(summarize(conflicts.list()))}, {"settled", settled}};
    for (const auto &[key, side] : {std::pair("ours", &conflicts.ours), std::pair("theirs", &conflicts.theirs)}) {
        const Result<QByteArray> text = tiledBytes({*side}, mapPath);
        if (!text)
            return std::unexpected(text.error());
        root.insert(QLatin1StringView(key), QString::fromUtf8(*text));
    }
    return writeFile(conflictFileOf(mapPath), QJsonDocument(root).toJson());
}

Result<std::vector<Change>> mergeFiles(const QString &base, const QString &ours, const QString &theirs,
                                       const QString &place, const LoadOptions &options)
{
    std::vector<VersionFile> files{{ours, place}, {theirs, place}};
    const Result<QByteArray> baseBytes = readFile(base);
    if (baseBytes != QByteArray()) // Git gives an empty base for a file that both sides added.
        files.push_back({base, place});
    const Result<std::vector<Version>> versions = loadVersions(files, withoutImages(options));
    if (!versions)
        return std::unexpected(versions.error());
    const QByteArray theirBytes = readFile(theirs).value_or(QByteArray());
    if (baseBytes == theirBytes)
        return {};
    if (baseBytes == readFile(ours).value_or(QByteArray()))
        return writeFile(ours, theirBytes).transform([] { return std::vector<Change>(); });

    const Result<Merged> merged = mergeVersions(*versions);
    const Result<QByteArray> bytes = merged.and_then(
        [&](const Merged &result) { return bytesOf({result.ours, versions->front().isTileset}, place); });
    if (!bytes)
        return failure(bytes.error().cause, place);
    const Conflicts conflicts{merged->ours, merged->theirs.value_or(Map()), {}};
    const std::vector<Change> list = merged->theirs ? conflicts.list() : std::vector<Change>();
    return (list.empty() ? Result<>() : saveConflicts(conflicts, place))
        .and_then([&] { return writeFile(ours, *bytes); })
        .transform([&list] { return list; });
}

} // namespace lozenge
