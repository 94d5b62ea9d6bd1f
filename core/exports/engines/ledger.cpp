#include "core/exports/engines/ledger.h"

#include "core/exports/engines/bundle.h"
#include "core/formats/file_io.h"
#include "core/formats/json_file.h"

#include <QJsonArray>

namespace lozenge::engines {
namespace {

QMap<QString, QByteArray> digestsIn(const QJsonValue &json)
{
    QMap<QString, QByteArray> digests;
    const QJsonObject object = json.toObject();
    for (auto item = object.begin(); item != object.end(); ++item)
        digests.insert(item.key(), item.value().toString().toLatin1());
    return digests;
}

QJsonObject jsonOf(const QMap<QString, QByteArray> &digests)
{
    QJsonObject object;
    for (const auto [name, digest] : digests.asKeyValueRange())
        object.insert(name, QString::fromLatin1(digest));
    return object;
}

} // namespace

Ledger Ledger::read(const QDir &folder)
{
    const QJsonObject json = readJsonFile(folder.filePath(kFileName)).value_or(JsonFile{}).object;
    Ledger ledger{digestsIn(json["files"])};
    // What it lists may be removed, so it has no say outside its folder.
    const QString inside = folder.canonicalPath() + u'/';
    ledger.digests.removeIf([&](const auto &item) {
        return !QFileInfo(folder.filePath(item.key())).canonicalFilePath().startsWith(inside);
    });
    const QJsonObject maps = json["maps"].toObject();
    for (auto item = maps.begin(); item != maps.end(); ++item) {
        const QJsonObject entry = item.value().toObject();
        ledger.entries.insert(item.key(),
                              {entry["source"].toString(), entry["settings"].toString(), digestsIn(entry["inputs"]),
                               entry["files"].toVariant().toStringList(), entry["notes"].toVariant().toStringList()});
    }
    return ledger;
}

QByteArray Ledger::bytes() const
{
    QJsonObject maps;
    for (const auto [name, entry] : entries.asKeyValueRange()) {
        maps.insert(name,
                    QJsonObject{{"source", entry.source},
                                {"settings", entry.settings},
                                {"inputs", jsonOf(entry.inputs)},
                                {"files", QJsonArray::fromStringList(entry.files)},
                                {"notes", QJsonArray::fromStringList(entry.notes)}});
    }
    return jsonBytes({{{"files", jsonOf(digests)}, {"maps", maps}}});
}

QByteArray DiskDigests::of(const QString &name)
{
    std::unique_lock lock(m_mutex);
    if (const auto known = m_known.constFind(name); known != m_known.cend())
        return *known;
    lock.unlock();
    const QFileInfo file(QDir::cleanPath(QDir(m_folder).filePath(name)));
    const QByteArray digest =
        file.exists() || file.isSymLink() ? readFile(file.filePath()).transform(digestOf).value_or("?") : QByteArray();
    lock.lock();
    return *m_known.insert(name, digest);
}

} // namespace lozenge::engines
