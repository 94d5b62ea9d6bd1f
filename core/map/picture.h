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

struct ObjectArt {
    Picture picture;   ///< Null to show nothing.
    bool flat = false; ///< Lies on the ground, under all objects of its layer that are not flat.
};

/// Art that is looked up when first needed, outside the map's own files. Called from several threads.
/// The same question must give the same QImage each time, as caches know an image by its cacheKey().
class ArtSource {
public:
    virtual ~ArtSource() = default;
    /// For a tile that has no image in the map's tilesets. `gid` has no flags. Null when there is none.
    virtual Picture tile(Gid gid) const = 0;
    /// For an object without a gid, in a view turned by `turn`. Empty to have it drawn as its shape.
    virtual std::optional<ObjectArt> object(const Object &object, int turn) const = 0;
};

} // namespace lozenge
