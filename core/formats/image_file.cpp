#include "core/formats/image_file.h"

#include "core/base/tr.h"
#include "core/formats/file_io.h"
#include "core/formats/file_limits.h"
#include "core/formats/format_table.h"

#include <QBuffer>
#include <QDir>
#include <QImageReader>

#include <mutex>

namespace lozenge {
namespace {

Result<QImage> (*mapPainter)(const QString &path) = nullptr;

void clearColor(QImage &image, QColor color)
{
    image.convertTo(QImage::Format_ARGB32);
    const QRgb key = color.rgb();
    for (int y = 0; y < image.height(); ++y) {
        auto *row = reinterpret_cast<QRgb *>(image.scanLine(y));
        std::replace(row, row + image.width(), key, QRgb{0});
    }
}

Result<QImage> decodeImage(QByteArray bytes)
{
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer);
    if (bytes.startsWith("\x89PNG")) {
        // Otherwise Qt loads every image plug-in to ask it.
        reader.setFormat("png");
        reader.setAutoDetectImageFormat(false);
    }
    const QSize size = reader.size();
    if (qint64{size.width()} * size.height() > limits::kImagePixels) {
        return failure(Tr::tr("the image is %1 x %2 pixels; the limit is %3 in all")
                           .arg(size.width())
                           .arg(size.height())
                           .arg(limits::kImagePixels));
    }
    static std::once_flag limited;
    std::call_once(limited, QImageReader::setAllocationLimit, static_cast<int>(limits::kImagePixels * 4 >> 20));
    QImage image = reader.read();
    if (image.isNull())
        return failure(Tr::tr("the image could not be read: %1").arg(reader.errorString()));
    return image;
}

bool holdsImage(const QString &path, const ImageRef &image)
{
    if (!image.embedded.isEmpty())
        return readFile(path, image.embedded.size()).value_or(QByteArray()) == image.embedded;
    ImageRef stored;
    stored.file.path = path;
    return loadPixels(stored) && stored.pixels == image.pixels.convertToFormat(stored.pixels.format());
}

} // namespace

void setMapPainter(Result<QImage> (*paint)(const QString &path)) { mapPainter = paint; }

bool namesMap(const ImageRef &image)
{
    return mapPainter && image.embedded.isEmpty() && kindOfFile(image.file.path) == FileKind::Map;
}

Result<> loadPixels(ImageRef &image)
{
    Result<QImage> pixels = namesMap(image) ? mapPainter(image.file.path)
        : image.embedded.isEmpty()          ? readFile(image.file.path).and_then(decodeImage)
                                            : decodeImage(image.embedded);
    if (!pixels)
        return failure(pixels.error().cause, image.file.path);
    if (image.transparent.isValid())
        clearColor(*pixels, image.transparent);
    image.pixels = std::move(*pixels).convertToFormat(QImage::Format_ARGB32_Premultiplied);
    image.pixels.setDevicePixelRatio(1);
    return {};
}

QByteArray encodeImage(const ImageRef &image)
{
    QByteArray bytes = image.embedded;
    if (bytes.isEmpty()) {
        QBuffer buffer(&bytes);
        image.pixels.save(&buffer, "png");
    }
    return bytes;
}

QString imageFormatOf(const QByteArray &encoded)
{
    QBuffer buffer;
    buffer.setData(encoded);
    buffer.open(QIODevice::ReadOnly);
    const QByteArray format = QImageReader::imageFormat(&buffer);
    return format.isEmpty() ? QStringLiteral("png") : QString::fromLatin1(format);
}

Result<FileRef> storeImage(const ImageRef &image, const QString &folder)
{
    const QString wish = QFileInfo(QString(image.unsavedName).replace(u'\\', u'/')).completeBaseName();
    const QString base = wish.isEmpty() ? QStringLiteral("image") : wish;
    const QString suffix = u'.' + imageFormatOf(image.embedded);
    for (int attempt = 1;; ++attempt) {
        const QString name = attempt == 1 ? base + suffix : base + u'-' + QString::number(attempt) + suffix;
        const QFileInfo file(QDir(folder), name);
        FileRef reference{file.filePath(), name};
        if (!file.exists() && !file.isSymLink())
            return writeFile(reference.path, encodeImage(image)).transform([&] { return reference; });
        if (holdsImage(reference.path, image))
            return reference;
    }
}

} // namespace lozenge
