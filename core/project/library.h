#pragma once

#include "core/map/map.h"
#include "core/project/image_store.h"
#include "core/project/shared_values.h"

#include <QObject>

namespace lozenge {

/// A change to a tileset or template that has a file of its own.
struct SharedEdit {
    SharedValue before;
    SharedValue after;
};

/// What the library knows of one such file.
struct SharedFile {
    enum class Trouble : std::uint8_t {
        None,
        Conflict,   ///< Another program changed it, and so did the user.
        Unreadable, ///< It is gone or damaged; the last good value stays.
    };

    SharedValue value;  ///< As the maps show it.
    SharedValue onDisk; ///< As it was last read or written.
    DiskStamp stamp;    ///< The state that `value` is based on, or that the user agreed to replace.
    bool edited = false;
    Trouble trouble = Trouble::None;
    QString cause; ///< Why it is unreadable.

    const QString &path() const { return fileOf(value).path; }
};

/// The one owner of the tilesets, templates and images that maps share, each known by its identity on disk.
///
/// A load (LoadOptions::library) gets them as their files have them, since that is what its gids count in. conform()
/// then brings a map up to the edits that are not saved yet. Reading is for any thread, changing for the library's own.
class Library : public QObject, public SharedFiles, public std::enable_shared_from_this<Library> {
    Q_OBJECT

public:
    /// Who made an edit: a document.
    using Author = const void *;

    SharedReading file(const QString &path, const std::function<SharedReading()> &read) override;
    Result<> loadImage(ImageRef &image) override { return m_images.load(image); }

    /// These two read the file if need be, and give it with its edits.
    Result<Cow<Tileset>> tileset(const QString &path);
    Result<std::shared_ptr<const ObjectTemplate>> objectTemplate(const QString &path);
    /// Gives the map the present version of each file that it uses, and keeps its cells and objects on their art.
    /// Files that are new to the library join it. What the map shares with `upToDate` is passed over.
    void conform(Map &map, const Map *upToDate = nullptr);

    QString identify(const QString &path) const { return m_identify(path); }
    std::optional<SharedFile> find(const QString &path) const;
    /// The files that are edited or in trouble. Quick when there are none.
    std::vector<SharedFile> unsettled() const;
    bool hasEditsBy(Author author, const QString &path = {}) const;

    void edit(Author author, const std::vector<SharedEdit> &edits);
    /// Takes back what this author changed and nobody saved.
    void discardEdits(Author author);
    /// Makes it count as edited, and as based on whatever is on disk now, so that saving replaces that.
    void keepMine(Author author, const QString &path);
    /// Says which state of the file recovered edits were based on.
    void assume(const QString &path, DiskStamp stamp);
    void noteWritten(const SharedValue &value, DiskStamp stamp);

    /// Reads again whatever has changed on disk. For any thread; the maps see it at the next publish().
    std::vector<Error> refresh();
    /// False when there was nothing new.
    bool publish();
    /// Every file that is worth watching.
    QStringList paths() const;
    /// Forgets the unedited files other than these, and the images that nothing holds.
    void keepOnly(const QStringList &paths);

signals:
    /// A file's value or state is not what it was.
    void changed();
    void fileJoined();

private:
    struct Entry {
        SharedValue value;
        SharedValue base; ///< What the edits start from.
        std::vector<std::pair<Author, SharedEdit>> edits;
        DiskStamp baseStamp;
        bool insists = false; ///< Edited whatever its value, as the file is unreadable.

        SharedReading onDisk;
        DiskStamp stamp;
        QString cause;
        bool unpublished = false;
        bool hasChanged = false; ///< Since it was first read.
    };

    void join(const SharedValue &value);
    SharedValue present(const SharedValue &held);
    /// The next three need the lock.
    SharedValue withPresentArt(SharedValue value) const;
    SharedFile describe(const Entry &entry) const;
    void dropEditsIfUndone(Entry &entry) const;

    FileIdentities m_identify;
    mutable ImageStore m_images{m_identify};
    mutable std::mutex m_mutex;
    QHash<QString, Entry> m_entries;
};

/// The tileset and template files that the map uses.
QStringList sharedFilesOf(const Map &map);

} // namespace lozenge
