#include "core/exports/map_picture.h"

#include "core/base/tr.h"
#include "core/formats/file_limits.h"
#include "core/formats/map_file.h"
#include "core/render/scene.h"

#include <QFileInfo>
#include <QGuiApplication>
#include <QScopeGuard>

#include <cmath>

namespace lozenge {
namespace {

void hideTexts(Map &map)
{
    for (Layer *layer : map.allLayers()) {
        for (int index = 0; index < layer->objects.size(); ++index) {
            if (layer->objects[index].shape == ObjectShape::Text)
                layer->objects.edit(index).visible = false;
        }
    }
}

} // namespace

Result<QImage> pictureOfMapFile(const QString &path)
{
    thread_local QStringList drawing;
    const QString identity = QFileInfo(path).canonicalFilePath();
    if (drawing.contains(identity) || drawing.size() >= limits::kMapsAsImages)
        return failure(Tr::tr("maps that serve as images show each other, or lie too deep inside each other"));
    drawing.append(identity);
    const auto done = qScopeGuard([] { drawing.removeLast(); });

    Result<Map> map = loadMap(path);
    if (!map)
        return failure(map.error().cause);
    if (!qobject_cast<QGuiApplication *>(QCoreApplication::instance())) // A command that draws nothing has no fonts.
        hideTexts(*map);
    const WorldRect bounds = pictureBounds(*map, {});
    if (bounds.width() < 1 || bounds.height() < 1 || bounds.width() * bounds.height() > limits::kImagePixels)
        return failure(Tr::tr("the map's picture is empty, or past the limit of %1 pixels").arg(limits::kImagePixels));
    QImage image(static_cast<int>(bounds.width()), static_cast<int>(bounds.height()),
                 QImage::Format_ARGB32_Premultiplied);
    if (image.isNull())
        return failure(Tr::tr("there is not enough memory"));
    image.fill(map->background.isValid() ? map->background : QColor(Qt::transparent));
    Scene(*map).draw(image, image.rect(), {1, std::llround(bounds.left), std::llround(bounds.top)}, {});
    return image;
}

} // namespace lozenge
