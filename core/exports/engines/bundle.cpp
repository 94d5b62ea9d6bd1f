#include "core/exports/engines/bundle.h"

#include "core/exports/png_stream.h"
#include "core/render/raster/resample.h"

#include <QCryptographicHash>
#include <QFile>
#include <QtEndian>

#include <cmath>
#include <format>
#include <ranges>

namespace lozenge::engines {
namespace {

constexpr QByteArrayView kPngSignature{"\x89PNG\r\n\x1a\n"};

QByteArray pixelKey(Pixels pixels)
{
    QCryptographicHash hash(QCryptographicHash::Md5);
    for (int y = 0; y < pixels.height; ++y)
        hash.addData(QByteArrayView(reinterpret_cast<const char *>(pixels.row(y)), pixels.width * 4));
    return hash.result().toHex() + QByteArray::number(pixels.width);
}

QByteArray paintedPng(QSize size, const std::function<void(const Surface &)> &paint)
{
    QByteArray bytes;
    const auto sink = [&](QByteArrayView piece) { return !bytes.append(piece).isNull(); };
    const Result<> written = streamPng(sink, size, [&]() -> PiecePainter {
        return
            [&](QImage &piece, QPoint corner) { paint(Surface::of(piece, 1, {1.0 * corner.x(), 1.0 * corner.y()})); };
    });
    if (!written)
        throw Error(written.error());
    return bytes;
}

/// Browsers convert the colours of a PNG that names a colour space. Editors and the other engines do not.
QByteArray withoutColorSpace(const QByteArray &png)
{
    QByteArray plain = kPngSignature.toByteArray();
    constexpr qsizetype kFrame = 12; // A chunk's length, type and checksum.
    for (qsizetype at = plain.size(), size = 0; at + kFrame <= png.size(); at += size) {
        size = std::min(kFrame + qFromBigEndian<quint32>(png.constData() + at), png.size() - at);
        if (const QByteArray type = png.mid(at + 4, 4); type != "gAMA" && type != "cHRM" && type != "iCCP")
            plain.append(png.constData() + at, size);
    }
    return plain;
}

QString fileTitle(const QString &title)
{
    QString safe;
    for (const QChar character : title.left(48))
        safe += character.isLetterOrNumber() || character == u'-' ? character.toLower() : QChar(u'_');
    return safe.isEmpty() ? QStringLiteral("art") : safe;
}

} // namespace

QByteArray digestOf(QByteArrayView bytes) { return QCryptographicHash::hash(bytes, QCryptographicHash::Md5).toHex(); }

QString UniqueNames::take(const QString &wanted)
{
    QString name = wanted;
    while (m_lastNumbers.contains(name))
        name = wanted + u'_' + QString::number(++m_lastNumbers[wanted]);
    m_lastNumbers.insert(name, 1);
    return name;
}

void Bundle::add(const QString &name, const std::function<QByteArray()> &make)
{
    std::unique_lock lock(m_mutex);
    if (m_files.contains(name))
        return;
    m_files.insert(name, {});
    lock.unlock();
    const QByteArray bytes = make();
    lock.lock();
    m_files.insert(name, bytes);
}

Sheet Sheet::toHold(QSize slotSize, std::size_t count)
{
    const double columns = std::ceil(std::sqrt(static_cast<double>(count) * slotSize.height() / slotSize.width()));
    return {slotSize, static_cast<int>(std::clamp(columns, 1.0, std::max(1.0, static_cast<double>(count))))};
}

QSize Sheet::size() const
{
    return {columns * slotSize.width(),
            (cellOf(std::max<std::size_t>(places.size(), 1) - 1).y() + 1) * slotSize.height()};
}

QPoint Sheet::cellOf(std::size_t slot) const
{
    return {static_cast<int>(slot) % columns, static_cast<int>(slot) / columns};
}

MapFiles::MapFiles(Bundle &bundle, const Map &map, QString name, QString source)
    : m_bundle(bundle), m_name(std::move(name)), m_source(std::move(source))
{
    const auto learn = [this](const ImageRef &image) {
        if (image.pixels.isNull())
            return;
        m_images.insert(image.pixels.cacheKey(), &image);
        if (!image.file.path.isEmpty())
            m_imageKeys.insert(image.pixels.cacheKey(),
                               keyOf(image.file) + QByteArray::number(image.pixels.width()) + 'x'
                                   + QByteArray::number(image.pixels.height())
                                   + (image.transparent.isValid() ? image.transparent.name().toLatin1() : ""));
    };
    for (const MapTileset &entry : map.tilesets) {
        learn(entry.tileset->image);
        for (const Tile &tile : entry.tileset->tiles)
            learn(tile.image);
    }
    for (const Layer *layer : map.allLayers())
        learn(layer->image);
}

void MapFiles::add(const QString &name, const std::function<QByteArray()> &make)
{
    if (m_added.contains(name))
        return;
    m_added.insert(name);
    m_used.append(name);
    m_bundle.add(name, make);
}

QString MapFiles::addScript(const QString &name)
{
    add(name, [&] { return readFile(":/engines/" + name).value(); });
    return name;
}

QString MapFiles::addShared(const QString &folder, const QString &title, const QByteArray &key, const QString &suffix,
                            const std::function<QByteArray()> &make)
{
    const QString name = folder + u'/' + fileTitle(title) + u'-' + QString::fromLatin1(digestOf(key).left(8)) + suffix;
    add(name, make);
    return name;
}

QByteArray MapFiles::keyOf(const FileRef &file) const { return m_bundle.folder().relativeFilePath(file.path).toUtf8(); }

QByteArray MapFiles::keyOf(const QImage &image) const { return m_imageKeys.value(image.cacheKey()); }

QString MapFiles::addImage(const QImage &image, const QColor &tint)
{
    const ImageRef *origin = m_images.value(image.cacheKey());
    const Pixels pixels = Pixels::of(image, image.rect());
    const QString path = origin ? origin->file.path : QString();
    const QString title = QFileInfo(path.isEmpty() && origin ? origin->unsavedName : path).completeBaseName();
    const QByteArray key = (path.isEmpty() ? pixelKey(pixels) : keyOf(image)) + QByteArray::number(tint.rgba());
    return addShared("art", title, key, ".png", [&] {
        if (!path.isEmpty() && !origin->transparent.isValid() && tint == Qt::white) {
            if (const QByteArray bytes = readFile(path).value_or(QByteArray()); bytes.startsWith(kPngSignature))
                return withoutColorSpace(bytes);
        }
        return paintedPng(image.size(), [&](const Surface &surface) {
            drawStretched(surface, pixels, {0, 0, 1.0 * pixels.width, 1.0 * pixels.height}, {withOpacity(tint, 1)});
        });
    });
}

QString MapFiles::addSheet(const QString &title, const Sheet &sheet)
{
    const auto [width, height] = std::pair{sheet.slotSize.width(), sheet.slotSize.height()};
    std::string key = std::format("{} {} {} {}", width, height, sheet.columns, sheet.tint.rgba());
    std::vector<std::pair<const Texture *, WorldRect>> pieces;
    for (const auto [index, slot] : std::views::enumerate(sheet.places)) {
        if (!slot.still)
            continue;
        const QPoint cell = sheet.cellOf(index);
        const WorldRect box =
            slot.still->box.translated(WorldPoint{1.0 * cell.x() * width, 1.0 * cell.y() * height} - slot.corner);
        pieces.emplace_back(slot.still->texture, box);
        const Picture &picture = slot.still->picture;
        const QByteArray file = keyOf(picture.image);
        key += (file.isEmpty() ? pixelKey(slot.still->texture->pixels()) : file).toStdString();
        key += std::format(" {} {} {} {} {} {} {} {} {};", picture.rect.x(), picture.rect.y(), picture.rect.width(),
                           picture.rect.height(), slot.still->flags, box.left, box.top, box.right, box.bottom);
    }
    return addShared("art", title, QByteArray::fromStdString(key), ".png", [&] {
        return paintedPng(sheet.size(), [&](const Surface &surface) {
            for (const auto &[texture, box] : pieces) {
                if (!surface.cover(box).intersected(surface.clip).empty())
                    drawStretched(surface, texture->pixels(), box, {withOpacity(sheet.tint, 1)});
            }
        });
    });
}

QString MapFiles::link(const QString &name) const
{
    const QDir &root = m_bundle.folder();
    return QFileInfo(root.filePath(m_name)).dir().relativeFilePath(root.filePath(name));
}

Properties MapFiles::exported(Properties properties, bool ofTileset)
{
    for (Property &property : properties) {
        property.foreign.reset();
        property.members = exported(property.members, ofTileset);
        auto *file = std::get_if<FileRef>(&property.value);
        if (!file || file->empty())
            continue;
        const bool onDisk = QDir::isAbsolutePath(file->path);
        QString text = onDisk && !ofTileset && !m_source.isEmpty()
            ? QFileInfo(m_source).dir().relativeFilePath(file->path)
            : file->written;
        if (text.endsWith(u".tmx", Qt::CaseInsensitive) || text.endsWith(u".tmj", Qt::CaseInsensitive))
            text = text.chopped(3) + QFileInfo(m_name).suffix();
        else if (onDisk && !property.name.startsWith(u"godot.") && !m_leftBehind.contains(text))
            m_leftBehind.append(text);
        *file = {.written = text};
    }
    return properties;
}

} // namespace lozenge::engines
