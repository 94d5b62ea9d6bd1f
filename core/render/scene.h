#pragma once

#include "core/render/look.h"

namespace lozenge {

class RenderCaches;

/// Something seen at a point: an object or, when `objectId` is 0, the tile in a cell.
struct Hit {
    int layerId = 0;
    int objectId = 0;
    int objectIndex = -1;
    Cell cell;
    Gid gid = 0;
};

/// An upright raster: pixel = world * scale - origin.
struct Raster {
    double scale = 1;
    qint64 originX = 0;
    qint64 originY = 0;

    friend bool operator==(const Raster &, const Raster &) = default;
};

/// The compositor: a map with the caches that make it quick to draw and to hit. It serves the canvas, the minimap,
/// thumbnails and PNG export. One thread uses a scene at a time.
class Scene {
public:
    explicit Scene(Map map = {});
    ~Scene();
    Scene(const Scene &) = delete;
    Scene &operator=(const Scene &) = delete;

    const Map &map() const;
    /// Only keeps a copy. The caches catch up when next used, in proportion to what is not shared.
    void setMap(const Map &map);

    /// Draws over what `area` of the target holds. The target is premultiplied ARGB32 or RGB32.
    void draw(QImage &target, QRect area, const Raster &raster, const Look &look);

    /// What is seen at the point, front first. Pictures count by their opaque pixels, shapes by their outlines,
    /// within `tolerance` world pixels; their insides come last in their layer. Locked layers are included.
    std::vector<Hit> hitsAt(WorldPoint point, const Look &look, double tolerance = 0);
    /// The shown objects whose boxes touch the area.
    std::vector<Hit> objectsIn(WorldRect area, const Look &look);

    /// For views, which draw maps of their own with them and leave map() alone.
    RenderCaches &caches() { return *m_caches; }

private:
    Map m_map;
    std::unique_ptr<RenderCaches> m_caches;
};

/// The box that a picture of the whole map covers. Unturned, it is tmxrasterizer's.
WorldRect pictureBounds(const Map &map, const View &view);
/// The whole map, fitted within `size`, on a transparent background.
QImage thumbnail(const Map &map, QSize size, const View &view = {});

} // namespace lozenge
