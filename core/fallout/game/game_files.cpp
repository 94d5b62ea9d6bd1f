#include "core/fallout/game/game_files.h"

#include "core/formats/file_io.h"

#include <QDir>
#include <QDirIterator>

namespace lozenge::fallout {
namespace {

bool archiveComesFirst(const QString &a, const QString &b)
{
    const auto rank = [](const QString &name) { return name.startsWith(u"patch") ? 0 : name == u"master.dat" ? 2 : 1; };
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

void GameFiles::findPlaces() const
{
    m_places.emplace();
    for (const QString &folder : m_folders) {
        m_places->push_back({folder, QFileInfo(folder).isFile(), true, {}});
        const QHash<QString, QString> entries = listing(folder);
        if (entries.contains(QStringLiteral("data")))
            m_places->push_back({entries.value(QStringLiteral("data")), false, false, {}});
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

std::optional<QByteArray> GameFiles::read(const QString &path) const
{
    const QString wanted = gamePath(path);
    const std::scoped_lock lock(m_mutex);
    if (!m_places)
        findPlaces();
    for (Place &place : *m_places) {
        if (place.isArchive && !place.archive) {
            place.archive = DatArchive::fromFile(place.path);
            if (!*place.archive && place.isKnownArchive)
                noteFault(place.archive->error());
        }
        const QString loose = place.isArchive ? QString() : findLoose(place.path, wanted);
        if (loose.isEmpty() && !(place.isArchive && *place.archive && (*place.archive)->contains(wanted)))
            continue;
        Result<QByteArray> bytes =
            place.isArchive ? (*place.archive)->read(wanted) : readFile(loose, DatArchive::kMaxFileBytes);
        if (bytes)
            return std::move(*bytes);
        noteFault({bytes.error().cause, place.isArchive ? place.path + u'/' + wanted : loose});
    }
    return {};
}

std::vector<Error> GameFiles::faults() const
{
    const std::scoped_lock lock(m_mutex);
    return m_faults;
}

void GameFiles::noteFault(const Error &error) const
{
    constexpr std::size_t kMaxKept = 100;
    const std::scoped_lock lock(m_mutex);
    if (m_faults.size() < kMaxKept && std::ranges::count(m_faults, error.file, &Error::file) == 0)
        m_faults.push_back(error);
}

} // namespace lozenge::fallout
