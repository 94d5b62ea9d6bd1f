#pragma once

#include "core/geometry/camera.h"
#include "core/inspect/game_layer.h"

#include <QCache>
#include <QImage>

class QPainter;

namespace lozenge {

/// Shades the pixels at which another picker gives a different cell. They are worked out in squares, which are kept
/// (128 MiB at most) while the view pans.
class MismatchShading {
public:
    /// Works for a few milliseconds at most. False when squares are still missing, and it should be called again.
    bool paint(QPainter &painter, const Camera &camera, QRect exposed, Picker picker, const GameLayer &game,
               const PlacedLayer &shown);

private:
    struct Subject {
        Picker picker = Picker::NearestCentre;
        ShiftedGrid game;
        Grid shown;
        double scale = 0; ///< Samples to a world pixel.

        friend bool operator==(const Subject &, const Subject &) = default;
    };

    QImage shade(QPointF topLeft) const;

    Subject m_subject;
    QCache<std::pair<qint64, qint64>, QImage> m_squares{8192};
};

} // namespace lozenge
