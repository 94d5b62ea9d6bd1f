#pragma once

#include "core/fallout/game/dat_archive.h"

#include <QSet>

#include <mutex>
#include <optional>

namespace lozenge::fallout {

/// The user's folders, and before them those around the map unless it lies in one of theirs.
QStringList searchFolders(const QStringList &gameFolders, const QString &mapPath);

/// Loose files and archives as one tree. Nothing is read before it is asked for. Safe on several threads.
class GameFiles {
public:
    /// Highest priority first; an entry may also be one archive. Within a folder, loose files come first, then
    /// those in its data folder, its mods from the last in mods/mods_order.txt, and its archives: patches from the
    /// last, others such as f2_res.dat by name, critter.dat and master.dat.
    explicit GameFiles(QStringList folders) : m_folders(std::move(folders)) {}

    /// Empty when no place has it, or it cannot be read.
    std::optional<QByteArray> read(const QString &path) const;
    bool contains(const QString &path) const;
    /// Whether the game itself is among the places, and not only mods.
    bool hasMaster() const;
    /// What was damaged so far, each file once, and one entry for all that were missing.
    std::vector<Error> faults() const;
    void noteFault(const Error &error) const;
    void noteMissing(const QString &path) const;

private:
    struct Place {
        QString path;
        bool isArchive = false;
        bool isKnownArchive = false; ///< By the user or by its name. Other programs also name files .dat.
        std::optional<Result<DatArchive>> archive;
    };

    /// The paths on disk in a folder, by lower-case name.
    const QHash<QString, QString> &listing(const QString &folder) const;
    QString findLoose(QString folder, const QString &path) const;
    void addMods(const QString &folder) const;
    void findPlaces() const;
    std::vector<Place> &places() const;
    /// Empty when the place does not have it.
    QString pathIn(Place &place, const QString &wanted) const;

    QStringList m_folders;
    mutable std::recursive_mutex m_mutex;
    mutable std::vector<Error> m_faults;
    mutable QSet<QString> m_missing;
    mutable QString m_firstMissing;
    mutable std::optional<std::vector<Place>> m_places;
    mutable QHash<QString, QHash<QString, QString>> m_listings;
};

} // namespace lozenge::fallout
