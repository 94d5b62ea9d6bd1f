// The images that maps and tilesets use. loadPixels() is declared in map_file.h.
#pragma once

#include "core/base/result.h"
#include "core/map/picture.h"

namespace lozenge {

/// Says how loadPixels() gets the picture of a map that serves as an image. Call before any thread starts.
void setMapPainter(Result<QImage> (*paint)(const QString &path));
bool namesMap(const ImageRef &image);

/// The image as a file's bytes: the embedded ones, else its pixels as a PNG.
QByteArray encodeImage(const ImageRef &image);
/// The usual suffix for such bytes, such as "png".
QString imageFormatOf(const QByteArray &encoded);

/// Finds or writes a file in `folder` for an image that has none. No existing file is changed.
Result<FileRef> storeImage(const ImageRef &image, const QString &folder);

} // namespace lozenge
