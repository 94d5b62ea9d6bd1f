#pragma once

#include "core/base/result.h"

#include <QImage>

namespace lozenge {

/// The picture of the map in this file, for a tileset or image layer that names a map as its image.
Result<QImage> pictureOfMapFile(const QString &path);

} // namespace lozenge
