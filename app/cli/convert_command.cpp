#include "app/cli/command.h"
#include "core/base/tr.h"
#include "core/exports/export_map.h"

#include "core/formats/tiled/tiled_file.h"
#include "core/map/file_references.h"
#include <QFileInfo>
#include <algorithm>

namespace lozenge::cli {
namespace {

/// Pictures have `lozenge render`.
std::vector<SharedFormat> convertFormats()
{
    std::vector<SharedFormat> all = formats(FileKind::Map, FormatUse::Save);
    all.append_range(formats(FileKind::Map, FormatUse::Export));
    std::erase_if(all, [](const SharedFormat &format) { return format->id == u"png"; });
    return all;
}

Result<SharedFormat> chosenFormat(const QString &target, const QCommandLineParser &parser)
{
    const QString id = parser.value("format");
    SharedFormat format = findFormat(FileKind::Map, FormatUse::Save, target, id);
    if (!format || parser.isSet("embed"))
        format = findFormat(FileKind::Map, FormatUse::Export, target, id);
    if (parser.isSet("embed") && (!format || !format->embeds))
        return failure(Tr::tr("--embed is for TMX and TMJ"));
    if (!format && !id.isEmpty()) {
        QStringList ids;
        for (const SharedFormat &each : convertFormats())
            ids.append(each->id);
        return failure(Tr::tr("--format takes one of %1").arg(ids.join(u", ")));
    }
    if (!format)
        return std::unexpected(unknownSuffixError(target, convertFormats()));
    if (format->id == u"png")
        return failure(Tr::tr("use lozenge render for a picture"), target);
    // Tiled's writers and Fallout's go by the name too, as does whatever opens the file again.
    if (const SharedFormat named = findFormat(FileKind::Map, FormatUse::Save, target);
        (named || !format->isExport) && !format->hasSuffixOf(target))
        return std::unexpected(unknownSuffixError(target, {format}));
    return format;
}

Result<QVariantMap> switchesFor(const FileFormat &format, const QCommandLineParser &parser)
{
    QVariantMap values;
    for (const SharedFormat &each : convertFormats()) {
        for (const FormatOption &option : each->options) {
            if (!parser.optionNames().contains(option.id))
                continue;
            if (!std::ranges::contains(format.options, option.id, &FormatOption::id))
                return failure(Tr::tr("--%1 is for %2").arg(option.id, each->name));
            values.insert(option.id, true);
        }
    }
    return values;
}

/// By either name, as maps and tilesets share the suffixes .json and .xml.
bool convertsTileset(const QStringList &paths)
{
    return std::ranges::any_of(paths, [](const QString &path) { return kindOfFile(path) == FileKind::Tileset; });
}

/// Refuses what is more likely a slip, such as `convert *.tmx`, than the result of an earlier run.
Result<> mayReplace(const QString &target, FileKind kind, const std::vector<UsedFile> &used,
                    const QCommandLineParser &parser)
{
    const QFileInfo from(parser.positionalArguments().constFirst());
    const QFileInfo to(target);
    const auto isTarget = [&to](const QString &path) { return QFileInfo(path) == to; };
    if (parser.isSet("force") || !to.isFile() || to.size() == 0 || isTarget(from.filePath()))
        return {};
    const auto refusal = [&](const QString &what) {
        return failure(Tr::tr("%1; choose another name, or add --force").arg(what), target);
    };
    if (std::ranges::any_of(used, [&](const UsedFile &each) { return isTarget(each.file.path); }))
        return refusal(Tr::tr("%1 uses this file").arg(from.fileName()));
    if (from.suffix().compare(to.suffix(), Qt::CaseInsensitive) == 0 && QFileInfo(from.path()) == QFileInfo(to.path()))
        return refusal(Tr::tr("this is another file of the same kind beside %1").arg(from.fileName()));
    const bool anyKind =
        findFormat(FileKind::Map, FormatUse::Open, target) && findFormat(FileKind::Tileset, FormatUse::Open, target);
    if (anyKind && !parser.isSet("format") && tiled::kindOfContent(target) != kind)
        return refusal(Tr::tr("this file holds something else"));
    return {};
}

Result<> requireParts(const Map &map, const QCommandLineParser &parser)
{
    for (const UsedFile &used : filesOf(map)) {
        if (used.unread && used.use != FileUse::Image && !parser.isSet("force"))
            return failure(Tr::tr("a game could not load the export without this file; add --force to write it anyway"),
                           used.file.path);
    }
    return {};
}

int convertTileset(const QString &source, const QString &target, const QCommandLineParser &parser)
{
    if (!findFormat(FileKind::Tileset, FormatUse::Save, target))
        return wrongUsage(unknownSuffixError(target, formats(FileKind::Tileset, FormatUse::Save)).message());
    std::vector<Error> warnings;
    const Result<Tileset> tileset = loadTileset(source, {.warnings = &warnings});
    for (const Error &warning : warnings)
        warn(Tr::tr("warning: %1").arg(warning.message()));
    const Result<> saved = tileset.and_then([&](const Tileset &read) {
        return mayReplace(target, FileKind::Tileset, filesOf(read), parser).and_then([&] {
            return saveTileset(read, target);
        });
    });
    return saved ? kDone : fail(saved.error());
}

int convertMap(const QString &target, const QCommandLineParser &parser)
{
    const Result<SharedFormat> format = chosenFormat(target, parser);
    const Result<QVariantMap> values =
        format.and_then([&](const SharedFormat &chosen) { return switchesFor(*chosen, parser); });
    if (!values)
        return wrongUsage(values.error().message());

    const Result<Map> map = openMap(parser.positionalArguments().at(0), parser);
    if (!map)
        return fail(map.error());
    const Result<> allowed = mayReplace(target, FileKind::Map, filesOf(*map), parser).and_then([&] {
        return (*format)->embeds ? requireParts(*map, parser) : Result<>();
    });
    if (!allowed)
        return fail(allowed.error());
    if (!(*format)->isExport)
        return saveWithWarnings(*map, target, (*format)->id);
    const ExportRequest request{target, {.format = (*format)->id, .values = *values}};
    const int status = exportWithWarnings(*map, request, parser);
    if (status == kDone && (*format)->targets && target == parser.positionalArguments().at(1))
        print(exportTargets(*map, request).join(u'\n') + u'\n');
    return status;
}

int runConvert(const QCommandLineParser &parser)
{
    const QStringList paths = parser.positionalArguments();
    if (paths[1] != kStandardStream)
        return convertsTileset(paths) ? convertTileset(paths[0], paths[1], parser) : convertMap(paths[1], parser);
    if (parser.value("format") != u"csv")
        return wrongUsage(
            Tr::tr("standard output takes --format csv; other formats hold paths that lead from their file"));
    return writeToOutput("csv", [&](const QString &path) { return convertMap(path, parser); });
}

} // namespace

Command convertCommand()
{
    QList<QCommandLineOption> options{
        {"embed", Tr::tr("Embed tilesets and resolve templates in a TMX or TMJ, as Phaser needs.")},
        {"format", Tr::tr("The format, where OUT's suffix is not enough."), "NAME"},
        {"force", Tr::tr("Replace OUT whatever it is, and export although a tileset or template is missing.")},
        gameDataOption()};
    for (const SharedFormat &format : convertFormats()) {
        for (const FormatOption &option : format->options) {
            if (option.usual.typeId() == QMetaType::Bool)
                options.append({option.id, format->name + ": " + option.label + u'.'});
        }
    }
    return {
        "convert",
        "IN OUT [--embed] [--format NAME]",
        QT_TRANSLATE_NOOP("lozenge::Tr", "Write a map or tileset in the format of OUT's suffix, such as .tmj or .tsx."),
        2,
        2,
        options,
        runConvert};
}

} // namespace lozenge::cli
