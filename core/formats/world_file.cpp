#include "core/formats/world_file.h"

#include "core/base/tr.h"
#include "core/formats/file_io.h"
#include "core/formats/file_paths.h"
#include "core/formats/json_file.h"

#include <QDir>
#include <QJsonArray>
#include <QRegularExpression>

#include <ranges>

namespace lozenge {
namespace {

/// Pixels from zero. Sums of a few positions and sizes still fit an int.
constexpr qint64 kWorldReach = 1 << 29;

/// Reads the whole numbers of one entry. As in Tiled, anything else counts as absent.
struct WorldNumbers {
    const QJsonObject &entry;
    QString owner;
    std::vector<Error> &warnings;

    int operator()(QStringView key, int otherwise = 0) const
    {
        const QJsonValue value = entry[key];
        const qint64 number = value.toInteger(kWorldReach + 1);
        if (number >= -kWorldReach && number <= kWorldReach)
            return static_cast<int>(number);
        if (!value.isUndefined()) {
            warnings.push_back({Tr::tr("“%1” of %2 is not a whole number within ±%3, so it counts as %4")
                                    .arg(key, owner, QString::number(kWorldReach), QString::number(otherwise))});
        }
        return otherwise;
    }
};

WorldMember readWorldMember(const QJsonObject &entry, FilePaths &paths, std::vector<Error> &warnings)
{
    const QString name = entry[u"fileName"].toString();
    if (name.isEmpty())
        warnings.push_back({Tr::tr("an entry of “maps” has no “fileName”")});
    const WorldNumbers number{entry, name, warnings};
    return {paths.resolve(name), {number(u"x"), number(u"y")}, {number(u"width"), number(u"height")}, -1, entry};
}

WorldPattern readWorldPattern(const QJsonObject &entry, std::vector<Error> &warnings)
{
    WorldPattern pattern{.regexp = entry[u"regexp"].toString(), .json = entry};
    const WorldNumbers number{entry, Tr::tr("the pattern “%1”").arg(pattern.regexp), warnings};
    pattern.multiplier = {number(u"multiplierX", 1), number(u"multiplierY", 1)};
    pattern.offset = {number(u"offsetX"), number(u"offsetY")};
    pattern.mapSize = {number(u"mapWidth", std::abs(pattern.multiplier.x())),
                       number(u"mapHeight", std::abs(pattern.multiplier.y()))};
    if (const QString fault = pattern.fault(); !fault.isEmpty())
        warnings.push_back({Tr::tr("the pattern “%1” is left out: %2").arg(pattern.regexp, fault)});
    return pattern;
}

/// What was read stays as it was spelled, or absent, for as long as it means the same.
void putWorldNumber(QJsonObject &entry, QStringView key, int value, int otherwise = 0)
{
    std::vector<Error> ignored;
    if (WorldNumbers{entry, {}, ignored}(key, otherwise) != value)
        entry[key] = value;
}

QJsonObject worldMemberJson(const WorldMember &member, FilePaths &paths)
{
    QJsonObject entry = member.json;
    if (entry.isEmpty() && !member.file.empty())
        entry = {{"x", 0}, {"y", 0}, {"width", 0}, {"height", 0}};
    if (!member.file.empty())
        entry[u"fileName"] = paths.spell(member.file);
    putWorldNumber(entry, u"x", member.position.x());
    putWorldNumber(entry, u"y", member.position.y());
    putWorldNumber(entry, u"width", member.size.width());
    putWorldNumber(entry, u"height", member.size.height());
    return entry;
}

QJsonObject worldPatternJson(const WorldPattern &pattern)
{
    QJsonObject entry = pattern.json;
    entry[u"regexp"] = pattern.regexp;
    putWorldNumber(entry, u"multiplierX", pattern.multiplier.x(), 1);
    putWorldNumber(entry, u"multiplierY", pattern.multiplier.y(), 1);
    putWorldNumber(entry, u"offsetX", pattern.offset.x());
    putWorldNumber(entry, u"offsetY", pattern.offset.y());
    putWorldNumber(entry, u"mapWidth", pattern.mapSize.width(), std::abs(pattern.multiplier.x()));
    putWorldNumber(entry, u"mapHeight", pattern.mapSize.height(), std::abs(pattern.multiplier.y()));
    return entry;
}

std::optional<QPoint> matchedPosition(const WorldPattern &pattern, const QRegularExpressionMatch &match)
{
    const qint64 x = qint64{match.capturedView(1).toInt()} * pattern.multiplier.x() + pattern.offset.x();
    const qint64 y = qint64{match.capturedView(2).toInt()} * pattern.multiplier.y() + pattern.offset.y();
    if (!match.hasMatch() || std::max(std::abs(x), std::abs(y)) > kWorldReach)
        return {};
    return QPoint(static_cast<int>(x), static_cast<int>(y));
}

} // namespace

QString WorldPattern::fault() const
{
    const QRegularExpression expression(regexp);
    if (!expression.isValid())
        return expression.errorString();
    if (expression.captureCount() != 2)
        return Tr::tr("it needs two captures, for x and y, and has %1").arg(expression.captureCount());
    if (multiplier.x() == 0 || multiplier.y() == 0)
        return Tr::tr("a multiplier is 0");
    return mapSize.isEmpty() ? Tr::tr("its maps' width or height is below 1") : QString();
}

std::optional<QPoint> WorldPattern::positionOf(const QString &fileName) const
{
    return fault().isEmpty() ? matchedPosition(*this, QRegularExpression(regexp).match(fileName)) : std::nullopt;
}

QString WorldPattern::nameAt(QPoint position, const QString &like) const
{
    if (!positionOf(like))
        return {};
    const QRegularExpressionMatch match = QRegularExpression(regexp).match(like);
    const QPoint way = position - offset;
    const auto isPadded = [&](int capture) {
        return match.capturedLength(capture) > 1 && match.capturedView(capture)[0] == u'0';
    };
    for (const bool padded : {isPadded(1) || isPadded(2), true}) {
        QString name = like;
        for (const auto &[capture, number] : {std::pair(2, way.y() / multiplier.y()), {1, way.x() / multiplier.x()}}) {
            const qsizetype length = match.capturedLength(capture);
            const qsizetype digits = length - (match.capturedView(capture).startsWith(u'-') ? 1 : 0);
            const QString spelled = QString::number(std::abs(number)).rightJustified(padded ? digits : 0, u'0');
            if (match.capturedStart(capture) >= 0)
                name.replace(match.capturedStart(capture), length, number < 0 ? u'-' + spelled : spelled);
        }
        if (positionOf(name) == position)
            return name;
    }
    return {};
}

bool isWorldFile(const QString &path) { return path.endsWith(u".world", Qt::CaseInsensitive); }

Result<World> loadWorld(const QString &path, std::vector<Error> *warnings)
{
    const Result<JsonFile> file = readJsonFile(path);
    if (!file)
        return std::unexpected(file.error());
    const QJsonObject &json = file->object;
    for (const QStringView key : {QStringView(u"maps"), QStringView(u"patterns")}) {
        const QJsonArray entries = json[key].toArray();
        const bool sound = std::all_of(entries.begin(), entries.end(), [](auto entry) { return entry.isObject(); });
        if (json.contains(key) && !(json[key].isArray() && sound))
            return failure(Tr::tr("“%1” is not a list of objects, so this is not a world").arg(key), path);
    }
    FilePaths paths(path);
    std::vector<Error> found;
    const WorldNumbers number{json, Tr::tr("the world"), found};
    World world{.path = paths.file(),
                .onlyAdjacent = json[u"onlyShowAdjacentMaps"].toBool(),
                .grid = {number(u"gridWidth"), number(u"gridHeight")},
                .json = json,
                .crLf = file->crLf};
    for (const QJsonArray entries = json[u"maps"].toArray(); const QJsonValue entry : entries)
        world.listed.append(readWorldMember(entry.toObject(), paths, found));
    for (const QJsonArray entries = json[u"patterns"].toArray(); const QJsonValue entry : entries)
        world.patterns.append(readWorldPattern(entry.toObject(), found));
    for (const Error &warning : found) {
        if (warnings)
            warnings->push_back({warning.cause, path});
    }
    return world;
}

QByteArray worldBytes(const World &world)
{
    QJsonObject json = world.json;
    if (json.isEmpty())
        json = {{"type", "world"}, {"maps", QJsonArray()}, {"onlyShowAdjacentMaps", false}};
    FilePaths paths(world.path);
    QJsonArray maps;
    for (const WorldMember &member : world.listed)
        maps.append(worldMemberJson(member, paths));
    QJsonArray patterns;
    for (const WorldPattern &pattern : world.patterns)
        patterns.append(worldPatternJson(pattern));
    for (const auto &[key, list] : {std::pair<QStringView, QJsonArray>(u"maps", maps), {u"patterns", patterns}}) {
        if (!list.isEmpty())
            json[key] = list;
        else if (!json.value(key).toArray().isEmpty())
            json.remove(key);
    }
    if (json.value(u"onlyShowAdjacentMaps").toBool() != world.onlyAdjacent)
        json[u"onlyShowAdjacentMaps"] = world.onlyAdjacent;
    putWorldNumber(json, u"gridWidth", world.grid.width());
    putWorldNumber(json, u"gridHeight", world.grid.height());
    return jsonBytes({json, world.crLf});
}

Result<> saveWorld(const World &world) { return writeFile(world.path, worldBytes(world)); }

QList<WorldMember> membersOf(const World &world)
{
    QList<WorldMember> members = world.listed;
    if (world.patterns.isEmpty())
        return members;
    const QDir folder = QFileInfo(world.path).dir();
    const QStringList names = folder.entryList(QDir::Files, QDir::Name);
    for (const auto [index, pattern] : std::views::enumerate(world.patterns)) {
        if (!pattern.fault().isEmpty())
            continue;
        const QRegularExpression expression(pattern.regexp);
        for (const QString &name : names) {
            if (const std::optional<QPoint> position = matchedPosition(pattern, expression.match(name)))
                members.append({{folder.filePath(name), name}, *position, pattern.mapSize, static_cast<int>(index)});
        }
    }
    return members;
}

} // namespace lozenge
