// Bringing images, tilesets and templates into the current map, or into a new one.
#pragma once

#include "core/map/picture.h"

#include <functional>

namespace lozenge {

class Workspace;

/// Each by its suffix.
void importArt(Workspace &workspace, const QStringList &paths);
void addTilesetFiles(Workspace &workspace, const QStringList &paths);
/// `then` is not called if one of them cannot be read; the user is told.
void loadImages(Workspace &workspace, const QStringList &paths,
                const std::function<void(const QList<ImageRef> &)> &then);
/// Above the current layer.
void addImageLayers(Workspace &workspace, const QList<ImageRef> &images);

} // namespace lozenge
