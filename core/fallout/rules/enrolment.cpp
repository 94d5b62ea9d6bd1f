#include "core/fallout/rules/enrolment.h"

#include "core/base/tr.h"
#include "core/fallout/fallout_game.h"
#include "core/fallout/mapping/header.h"
#include "core/formats/file_io.h"

#include <QDir>
#include <QRegularExpression>
#include <QStringDecoder>
#include <QStringEncoder>

namespace lozenge::fallout {
namespace {

/// The entry of that name in any letter case, or where it would be.
QString entryIn(const QString &folder, const QString &name)
{
    const QDir dir(folder);
    return dir.filePath(dir.entryList({name}).value(0, name));
}

Result<QByteArray> withEntry(QByteArray list, const char *codePage, const std::vector<ListedMap> &known,
                             const ListedMap &entry)
{
    constexpr int kLongestName = 39;
    static const QRegularExpression markup(QStringLiteral(R"([;=\[\]\x00-\x1F])"));
    const QByteArray name = QStringEncoder(codePage)(entry.name);
    if (name.isEmpty() || name.size() > kLongestName || (entry.name + entry.music).contains(markup)
        || QString(QStringDecoder(codePage)(name)) != entry.name)
        return failure(Tr::tr("the name must have 1 to 39 characters of the game's language, and none of ; = [ ]"));
    if (std::ranges::contains(known, entry.name.toLower(), [](const ListedMap &map) { return map.name.toLower(); }))
        return failure(Tr::tr("another map is called \"%1\"").arg(entry.name));

    const QByteArray lineEnd = list.contains('\n') && !list.contains("\r\n") ? "\n" : "\r\n";
    // Nothing is read after the mark with which DOS ended a file.
    const qsizetype end = list.contains('\x1A') ? list.indexOf('\x1A') : list.size();
    QByteArrayList lines{{},
                         QString::asprintf("[Map %03d]", static_cast<int>(known.size())).toLatin1(),
                         "lookup_name=" + name,
                         "map_name=" + entry.file.toLatin1()};
    if (!list.first(end).endsWith('\n'))
        lines.prepend(QByteArray());
    if (!entry.music.isEmpty())
        lines.append("music=" + entry.music.toLatin1());
    return list.insert(end, (lines << "saved=Yes" << QByteArray()).join(lineEnd));
}

/// A copy of another map starts with that map's file, which has the variables' names.
QByteArray variablesFile(const Map &map)
{
    const QString original = textProperty(map.properties, names().name).section(u'.', 0, 0);
    if (std::optional<QByteArray> bytes = gameDataOf(map).files().read("maps/" + original + ".gam"))
        return std::move(*bytes);
    QByteArray text = "// This map's variables, a line each: MVAR_NAME := 0;\r\n\r\nMAP_GLOBAL_VARS:\r\n";
    int index = 0;
    for (const Property &value : membersOf(map.properties, names().globals))
        text += "MVAR_" + QByteArray::number(index++) + " := " + QByteArray::number(value.toInt()) + ";\r\n";
    return text;
}

} // namespace

Result<Enrolment> planEnrolment(const Map &map, const QString &mapPath, const ListedMap &entry)
{
    const QFileInfo file(mapPath);
    const QString stem = file.completeBaseName().toLower();
    if (file.suffix().toLower() != u"map" || file.dir().dirName().toLower() != u"maps")
        return failure(Tr::tr("save it as a MAP in the maps folder of your mod, or in the game's data/maps"));
    if (nameForPath(mapPath) != file.fileName().toUpper() || stem.contains(QRegularExpression(R"([^\w -])")))
        return failure(Tr::tr("the game needs a file name of at most 11 plain letters and digits before \".map\""));

    if (const QString header = headerNameIn(map.properties, mapPath); header.section(u'.', 0, 0).toLower() != stem)
        return failure(Tr::tr("it would run as %1; clear the name in Map > Fallout Header, and save it").arg(header));

    const GameData &game = gameDataOf(map);
    const QString listPath = entryIn(entryIn(QFileInfo(file.absolutePath()).path(), "data"), "maps.txt");
    Result<QByteArray> list = failure(Tr::tr("no game folder has data/maps.txt; see Edit > Fallout Game Folders"));
    if (QFileInfo::exists(listPath))
        list = readFile(listPath, DatArchive::kMaxFileBytes);
    else if (const std::optional<QByteArray> games = game.files().read(QStringLiteral("data/maps.txt")))
        list = *games;
    if (!list)
        return std::unexpected(list.error());
    const char *codePage = codePageOf(game.language());
    const std::vector<ListedMap> known = parseMapList(QStringDecoder(codePage)(*list));
    if (known.empty())
        return failure(Tr::tr("it lists no map; it must be plain text, and begin with [Map 000]"), listPath);

    Enrolment plan{static_cast<int>(std::ranges::find(known, stem, &ListedMap::file) - known.begin())};
    if (plan.number == std::ssize(known)) {
        const Result<QByteArray> longer = withEntry(*list, codePage, known, {entry.name.trimmed(), stem, entry.music});
        if (!longer)
            return std::unexpected(longer.error());
        plan.list = {listPath, *longer};
    }
    if (const QString path = entryIn(file.absolutePath(), stem + ".gam");
        !QFileInfo::exists(path) && !game.files().contains("maps/" + stem + ".gam"))
        plan.variables = {path, variablesFile(map)};
    return plan;
}

Result<> enrol(const Enrolment &plan)
{
    // The entry comes last, so that the game never lists a map whose variables could not be written.
    for (const std::optional<Enrolment::File> &file : {plan.variables, plan.list}) {
        if (!file)
            continue;
        QDir().mkpath(QFileInfo(file->path).path());
        if (Result<> written = writeFile(file->path, file->bytes); !written)
            return written;
    }
    return {};
}

} // namespace lozenge::fallout
