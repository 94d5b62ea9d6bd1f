#include "core/edit/stamps/stamp_files.h"

#include "core/base/tr.h"
#include "core/formats/format_table.h"
#include "core/formats/json_file.h"
#include "core/formats/tiled/tiled_file.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace lozenge {
namespace {

bool isTiledStamp(const QString &path) { return path.endsWith(u".stamp", Qt::CaseInsensitive); }

Result<NamedBlock> namedStampOf(Map map, const QString &name, const QString &path)
{
    constexpr std::int64_t kMostStampCells = 1 << 20;
    TileBlock block = blockOf(std::move(map));
    if (block.cells.empty())
        return failure(Tr::tr("it holds no tile and no object"), path);
    if (block.cells.count() > kMostStampCells)
        return failure(Tr::tr("it is too large for a stamp"), path);
    return NamedBlock{name, std::move(block)};
}

Result<std::vector<NamedBlock>> loadTiledStamp(const QString &path, const LoadOptions &options)
{
    const Result<JsonFile> file = readJsonFile(path);
    if (!file)
        return std::unexpected(file.error());
    const QJsonArray variations = file->object["variations"].toArray();
    QString name = file->object["name"].toString();
    if (name.trimmed().isEmpty())
        name = QFileInfo(path).completeBaseName();
    std::vector<NamedBlock> stamps;
    for (const QJsonValue variation : variations) {
        const QString number = QString::number(stamps.size() + 1);
        Result<Map> map =
            tiled::parseMap(QJsonDocument(variation["map"].toObject()).toJson(QJsonDocument::Compact), path, options);
        if (!map)
            return failure(Tr::tr("variation %1: %2").arg(number, map.error().cause), path);
        Result<NamedBlock> stamp =
            namedStampOf(std::move(*map), variations.size() > 1 ? name + u' ' + number : name, path);
        if (!stamp)
            return std::unexpected(stamp.error());
        stamps.push_back(std::move(*stamp));
    }
    if (stamps.empty())
        return failure(Tr::tr("it has no variations"), path);
    return stamps;
}

} // namespace

QStringList stampFilesIn(const QString &folder)
{
    QStringList paths;
    for (const QFileInfo &file : QDir(folder).entryInfoList(QDir::Files, QDir::Name | QDir::IgnoreCase)) {
        if (isTiledStamp(file.filePath()) || kindOfFile(file.filePath()) == FileKind::Map)
            paths.append(file.absoluteFilePath());
    }
    return paths;
}

Result<std::vector<NamedBlock>> loadStamps(const QString &path, const LoadOptions &options)
{
    if (isTiledStamp(path))
        return loadTiledStamp(path, options);
    return loadMap(path, options)
        .and_then([&path](Map map) { return namedStampOf(std::move(map), QFileInfo(path).completeBaseName(), path); })
        .transform([](NamedBlock stamp) { return std::vector{std::move(stamp)}; });
}

QString stampPath(const QString &folder, const QString &name)
{
    static const QRegularExpression forbidden(QStringLiteral(R"(^\.|[\x00-\x1F/\\:*?"<>|])"));
    return folder + u'/' + name.trimmed().left(80).replace(forbidden, "_") + ".tmx";
}

Result<> saveStamp(const TileBlock &block, const QString &path)
{
    return croppedMapOf(block).and_then([&path](const Map &map) {
        QFileInfo(path).dir().mkpath(".");
        return saveMap(map, path);
    });
}

} // namespace lozenge
