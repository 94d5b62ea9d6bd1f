#pragma once

#include "core/map/object.h"

#include <QImage>

#include <optional>

namespace lozenge {

/// An image that a file refers to or holds.
struct ImageRef {
    FileRef file;
    /// Premultiplied ARGB32 with the transparent colour already cleared. Null when it could not be read.
    QImage pixels;
    QSize declaredSize;
    QColor transparent; ///< Invalid when there is none.
    /// Set for art that exists only in memory: saving writes it beside the map under a name like this one.
    QString unsavedName;
    QByteArray embedded; ///< The encoded image, when it is stored inside the map or tileset.
    ForeignData foreign;

    bool empty() const { return file.empty() && unsavedName.isEmpty() && embedded.isEmpty(); }
    /// Compares pixels by identity.
    bool operator==(const ImageRef &other) const;
};

/// Part of a premultiplied ARGB32 image.
struct Picture {
    QImage image;
    QRect rect;
    /// A tile's: added to its anchor. An object's: from its position to the picture's top-left.
    QPoint offset;

    bool isNull() const { return image.isNull(); }
};

} // namespace lozenge
