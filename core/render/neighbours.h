// The other maps of a world, drawn around the one that a view shows.
#pragma once

#include "core/render/scene.h"

#include <QRegion>

namespace lozenge {

class Composition;
struct Surface;
enum class Pace : std::uint8_t;

/// Holds all that the map draws, tall art and objects beyond its edges too.
WorldRect artBounds(Scene &scene, const View &view);

/// A map drawn once at a small scale, to stand in for it from afar.
struct Likeness {
    QImage image;
    WorldRect box;
    double scale = 0;

    static Likeness of(Scene &scene, const View &view, WorldRect bounds, double scale);
};

struct ShownNeighbour {
    /// Beside the view's own map, the ground of both goes under what stands on either.
    enum class Depth : std::uint8_t { Under, Behind, InFront };

    qsizetype id = 0; ///< The same from frame to frame.
    Vec shift;        ///< From its own frame, in which the rest is, to the view's.
    Depth depth = Depth::Under;
    WorldRect bounds; ///< Nothing is drawn outside it.
    Grid grid;        ///< With `cells`, where its paper goes.
    CellRect cells;
    QColor background;

    /// With a scene, `map` is drawn with that scene's caches; without one, the likeness if there is one.
    std::shared_ptr<Scene> scene;
    std::shared_ptr<const Map> map;
    View view;
    Likeness likeness;
};

/// How many of its layers are drawn as its ground. From afar they cannot be drawn apart, so that is all of them.
std::size_t groundLayerCount(const Composition &composition, double scale);

/// The part of a ViewPainter that draws them.
class NeighbourPainter {
public:
    NeighbourPainter();
    ~NeighbourPainter();
    Q_DISABLE_COPY_MOVE(NeighbourPainter)

    /// Takes the next frame's, back to front, and returns the pixels of the picture in which they differ from the last.
    QRegion setNeighbours(std::vector<ShownNeighbour> neighbours, const Surface &picture);
    bool empty() const;
    /// As Composition::prepare().
    bool prepare(const Surface &surface, const QRegion &parts, Pace pace) const;

    /// In the order of drawing. The view's own map has its ground after the first, and the rest after the second.
    enum class Stage : std::uint8_t { Ground, Behind, InFront };
    void draw(const Surface &band, Stage stage, QRgb paper = 0) const;

private:
    struct Entry;
    std::vector<Entry> m_entries;
};

} // namespace lozenge
