#pragma once

#include "core/base/result.h"
#include "core/map/tileset.h"
#include "core/project/disk_stamp.h"

#include <QHash>

#include <mutex>

namespace lozenge {

/// fileIdentity(), remembered for each spelling. For any thread.
class FileIdentities {
public:
    QString operator()(const QString &path) const;
    void forget();

private:
    mutable std::mutex m_mutex;
    mutable QHash<QString, QString> m_known;
};

/// The library's decoded images: one for each file and transparent colour. For any thread.
class ImageStore {
public:
    explicit ImageStore(const FileIdentities &identify) : m_identify(identify) {}

    /// Decodes the file unless it is known and has not changed.
    Result<> load(ImageRef &image);
    /// Gives the image the store's pixels. One that is new to the store is taken as it is.
    void share(ImageRef &image);
    /// Copies the tileset only if an image changes.
    void share(Cow<Tileset> &tileset);
    /// Decodes again what has changed on disk, and returns why any of that failed. Their old pixels stay.
    std::vector<Error> refresh();
    /// Whether any pixels were replaced since the last call.
    bool takeChanged();
    QStringList paths() const;
    /// Drops the images that nothing else holds.
    void trim();

private:
    using Key = std::pair<QString, QRgb>;
    struct Entry {
        ImageRef image;
        DiskStamp stamp;
        std::optional<Error> error;
        bool replaced = false; ///< Older pixels may live on in a history or the clipboard, so it is never dropped.
    };

    Key keyOf(const ImageRef &image) const;

    const FileIdentities &m_identify;
    mutable std::mutex m_mutex;
    QHash<Key, Entry> m_entries;
    bool m_changed = false;
};

/// Whether a file that was not found may be looked for again: an address or another machine's share is not.
bool mayLookFor(const QString &path);

} // namespace lozenge
