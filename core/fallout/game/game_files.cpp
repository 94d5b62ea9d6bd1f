#include "core/fallout/game/game_files.h"

#include "core/base/tr.h"
#include "core/formats/file_io.h"

#include <QDir>
#include <QDirIterator>
#include <QRegularExpression>
#include <QTextStream>

namespace lozenge::fallout {
namespace {

bool archiveComesFirst(const QString &a, const QString &b)
{
    const auto rank = [](const QString &name) {
        return name.startsWith(u"patch") ? 0 : name == u"critter.dat" ? 2 : name == u"master.dat" ? 3 : 1;
    };
    if (rank(a) != rank(b))
        return rank(a) < rank(b);
    return rank(a) == 0 ? a > b : a < b;
}

} // namespace

QStringList searchFolders(const QStringList &gameFolders, const QString &mapPath)
{
    if (mapPath.isEmpty())
        return gameFolders;
    QDir folder = QFileInfo(mapPath).absoluteDir();
    QStringList around{folder.absolutePath()};
    for (const QStringView name : {u"maps", u"data"}) {
        if (folder.dirName().compare(name, Qt::CaseInsensitive) != 0 || !folder.cdUp())
            break;
        around.append(folder.absolutePath());
    }
    const bool named = std::ranges::any_of(
        gameFolders, [&](const QString &path) { return around.contains(QDir(path).absolutePath()); });
    QStringList folders = named ? gameFolders + around : around + gameFolders;
    folders.removeDuplicates();
    return folders;
}

const QHash<QString, QString> &GameFiles::listing(const QString &folder) const
{
    if (const auto found = m_listings.constFind(folder); found != m_listings.cend())
        return *found;
    QHash<QString, QString> &entries = m_listings[folder];
    for (QDirIterator entry(folder, QDir::AllEntries | QDir::NoDotAndDotDot); entry.hasNext();) {
        const QString path = entry.next();
        entries.insert(entry.fileName().toLower(), path);
    }
    return entries;
}

QString GameFiles::findLoose(QString folder, const QString &path) const
{
    for (const QString &name : path.split(u'/')) {
        folder = listing(folder).value(name);
        if (folder.isEmpty())
            break;
    }
    return folder;
}

void GameFiles::addMods(const QString &folder) const
{
    const QString order = findLoose(folder, QStringLiteral("mods/mods_order.txt"));
    if (order.isEmpty())
        return;
    const Result<QByteArray> bytes = readFile(order, 1 << 20);
    if (!bytes)
        return noteFault(bytes.error());
    static const QRegularExpression entry(QStringLiteral(R"((*ANYCRLF)(?m)^[^;#\r\n]+)"));
    const auto first = std::ssize(*m_places);
    for (const QRegularExpressionMatch &match : entry.globalMatch(QTextStream(*bytes).readAll())) {
        const QString name = match.captured().trimmed();
        if (name.isEmpty())
            continue;
        if (const QString path = findLoose(folder, "mods/" + gamePath(name)); !path.isEmpty())
            m_places->insert(m_places->begin() + first, {path, QFileInfo(path).isFile(), true, {}});
        else
            noteFault({Tr::tr("mods_order.txt names this mod, but it is missing"), folder + "/mods/" + name});
    }
}

void GameFiles::findPlaces() const
{
    m_places.emplace();
    for (const QString &folder : m_folders) {
        if (!QFileInfo::exists(folder))
            noteFault({Tr::tr("this game folder does not exist"), folder});
        m_places->push_back({folder, QFileInfo(folder).isFile(), true, {}});
        const QHash<QString, QString> entries = listing(folder);
        if (entries.contains(QStringLiteral("data")))
            m_places->push_back({entries.value(QStringLiteral("data")), false, false, {}});
        addMods(folder);
        QStringList archives = entries.keys();
        archives.removeIf([](const QString &name) { return !name.endsWith(u".dat"); });
        std::ranges::sort(archives, archiveComesFirst);
        // The engine also takes a folder that has an archive's name.
        for (const QString &name : std::as_const(archives)) {
            const bool known = name.startsWith(u"patch") || name == u"master.dat" || name == u"critter.dat";
            m_places->push_back({entries.value(name), QFileInfo(entries.value(name)).isFile(), known, {}});
        }
    }
}

std::vector<GameFiles::Place> &GameFiles::places() const
{
    if (!m_places)
        findPlaces();
    return *m_places;
}

QString GameFiles::pathIn(Place &place, const QString &wanted) const
{
    if (!place.isArchive)
        return findLoose(place.path, wanted);
    if (!place.archive) {
        place.archive = DatArchive::fromFile(place.path);
        if (!*place.archive && place.isKnownArchive)
            noteFault(place.archive->error());
    }
    return *place.archive && (*place.archive)->contains(wanted) ? place.path + u'/' + wanted : QString();
}

std::optional<QByteArray> GameFiles::read(const QString &path) const
{
    const QString wanted = gamePath(path);
    const std::scoped_lock lock(m_mutex);
    for (Place &place : places()) {
        const QString found = pathIn(place, wanted);
        if (found.isEmpty())
            continue;
        Result<QByteArray> bytes =
            place.isArchive ? (*place.archive)->read(wanted) : readFile(found, DatArchive::kMaxFileBytes);
        if (bytes)
            return std::move(*bytes);
        noteFault({bytes.error().cause, found});
    }
    return {};
}

bool GameFiles::contains(const QString &path) const
{
    const std::scoped_lock lock(m_mutex);
    return std::ranges::any_of(places(), [&](Place &place) { return !pathIn(place, gamePath(path)).isEmpty(); });
}

bool GameFiles::hasMaster() const
{
    const std::scoped_lock lock(m_mutex);
    return std::ranges::any_of(
        places(), [](const Place &place) { return place.path.endsWith(u"/master.dat", Qt::CaseInsensitive); });
}

std::vector<Error> GameFiles::faults() const
{
    const std::scoped_lock lock(m_mutex);
    std::vector<Error> all = m_faults;
    if (m_missing.size() == 1) {
        all.push_back({Tr::tr("no game folder has this file"), m_firstMissing});
    } else if (!m_missing.isEmpty()) {
        all.push_back(
            {Tr::tr("no game folder has this file, nor %L1 more that the game lists").arg(m_missing.size() - 1),
             m_firstMissing});
    }
    return all;
}

void GameFiles::noteMissing(const QString &path) const
{
    const std::scoped_lock lock(m_mutex);
    if (m_missing.isEmpty())
        m_firstMissing = path;
    m_missing.insert(path);
}

void GameFiles::noteFault(const Error &error) const
{
    constexpr std::size_t kMaxKept = 100;
    const std::scoped_lock lock(m_mutex);
    if (m_faults.size() < kMaxKept && std::ranges::count(m_faults, error.file, &Error::file) == 0)
        m_faults.push_back(error);
}

} // namespace lozenge::fallout
