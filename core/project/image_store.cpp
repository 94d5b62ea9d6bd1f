#include "core/project/image_store.h"

#include "core/formats/file_paths.h"
#include "core/formats/map_file.h"

namespace lozenge {

bool mayLookFor(const QString &path) { return FilePaths(QStringLiteral("/")).mayOpen(path); }

QString FileIdentities::operator()(const QString &path) const
{
    const std::scoped_lock lock(m_mutex);
    QString &identity = m_known[path];
    if (identity.isEmpty())
        identity = mayLookFor(path) ? fileIdentity(path) : path;
    return identity;
}

void FileIdentities::forget()
{
    const std::scoped_lock lock(m_mutex);
    m_known.clear();
}

ImageStore::Key ImageStore::keyOf(const ImageRef &image) const
{
    return {m_identify(image.file.path), image.transparent.isValid() ? image.transparent.rgb() : 0};
}

Result<> ImageStore::load(ImageRef &image)
{
    const Key key = keyOf(image);
    const DiskStamp stamp = DiskStamp::of(image.file.path);
    std::unique_lock lock(m_mutex);
    const auto isKnown = [&] { return m_entries.contains(key) && m_entries[key].stamp == stamp; };
    if (!isKnown()) {
        lock.unlock();
        ImageRef fresh{.file = image.file, .transparent = image.transparent};
        const Result<> loaded = loadPixels(fresh);
        lock.lock();
        if (!isKnown()) {
            const bool replaces = m_entries.contains(key);
            Entry &entry = m_entries[key];
            entry.stamp = stamp;
            entry.error = loaded ? std::nullopt : std::optional(loaded.error());
            if (loaded || !replaces)
                entry.image = std::move(fresh);
            if (loaded && replaces)
                entry.replaced = m_changed = true;
        }
    }
    const Entry &entry = m_entries[key];
    image.pixels = entry.image.pixels;
    return entry.error ? std::unexpected(*entry.error) : Result<>();
}

void ImageStore::share(ImageRef &image)
{
    if (image.file.path.isEmpty() || !image.embedded.isEmpty()
        || (image.pixels.isNull() && !mayLookFor(image.file.path)))
        return;
    const Key key = keyOf(image);
    const std::scoped_lock lock(m_mutex);
    Entry &entry = m_entries[key];
    if (!entry.image.pixels.isNull()) {
        image.pixels = entry.image.pixels;
    } else if (entry.image.file.empty() || !image.pixels.isNull()) {
        entry = {{.file = image.file, .pixels = image.pixels, .transparent = image.transparent},
                 image.pixels.isNull() ? DiskStamp() : DiskStamp::of(image.file.path)};
    }
}

void ImageStore::share(Cow<Tileset> &tileset)
{
    const auto shared = [this](ImageRef image) {
        share(image);
        return image.pixels;
    };
    const Cow<Tileset> before = tileset;
    if (const QImage pixels = shared(before->image); pixels.cacheKey() != before->image.pixels.cacheKey())
        tileset.edit().image.pixels = pixels;
    for (const auto [id, tile] : before->tiles.asKeyValueRange()) {
        if (tile.image.empty())
            continue;
        if (const QImage pixels = shared(tile.image); pixels.cacheKey() != tile.image.pixels.cacheKey())
            tileset.edit().editTile(id).image.pixels = pixels;
    }
}

std::vector<Error> ImageStore::refresh()
{
    std::unique_lock lock(m_mutex);
    const QHash<Key, Entry> entries = m_entries;
    lock.unlock();
    std::vector<Error> errors;
    for (Entry entry : entries) {
        if (const DiskStamp now = DiskStamp::of(entry.image.file.path); now == entry.stamp || !now.exists())
            continue;
        if (const Result<> loaded = load(entry.image); !loaded && !entry.image.pixels.isNull())
            errors.push_back(loaded.error());
    }
    return errors;
}

bool ImageStore::takeChanged()
{
    const std::scoped_lock lock(m_mutex);
    return std::exchange(m_changed, false);
}

QStringList ImageStore::paths() const
{
    const std::scoped_lock lock(m_mutex);
    QStringList paths;
    for (const Entry &entry : m_entries)
        paths.append(entry.image.file.path);
    return paths;
}

void ImageStore::trim()
{
    const std::scoped_lock lock(m_mutex);
    m_entries.removeIf([](const auto &entry) { return entry->image.pixels.isDetached() && !entry->replaced; });
}

} // namespace lozenge
