#include "widgets/inspector/mismatch_shading.h"

#include "core/map/qt_geometry.h"

#include <QDeadlineTimer>
#include <QPainter>

namespace lozenge {
namespace {

constexpr int kShadeSide = 64;

} // namespace

QImage MismatchShading::shade(QPointF topLeft) const
{
    const QRgb wrong = qPremultiply(qRgba(255, 40, 110, 150));
    QImage square(kShadeSide, kShadeSide, QImage::Format_ARGB32_Premultiplied);
    for (int y = 0; y < kShadeSide; ++y) {
        auto *pixels = reinterpret_cast<QRgb *>(square.scanLine(y));
        for (int x = 0; x < kShadeSide; ++x) {
            const WorldPoint local = toWorldPoint(topLeft + QPointF(x + 0.5, y + 0.5) / m_subject.scale);
            const WorldPoint point =
                (m_subject.game.grid == m_subject.shown ? local : m_subject.shown.unturnPoint(local))
                + m_subject.game.shift();
            pixels[x] = picksWrongly(m_subject.picker, m_subject.game, point) ? wrong : 0;
        }
    }
    return square;
}

bool MismatchShading::paint(QPainter &painter, const Camera &camera, QRect exposed, Picker picker,
                            const GameLayer &game, const PlacedLayer &shown)
{
    Subject subject{picker, game, shown.grid, std::exp2(std::round(std::log2(camera.zoom)))};
    if (picker == Picker::NoHeight) // Hills stay upright when the map turns.
        subject.game.grid = shown.grid;
    if (picker != Picker::NoParallax)
        subject.game.parallax = {};
    if (std::exchange(m_subject, subject) != subject)
        m_squares.clear();

    const QTransform toScreen = QTransform::fromTranslate(shown.shift.x, shown.shift.y) * toQt(camera.transform());
    const double side = kShadeSide / subject.scale;
    const QRectF area = toScreen.inverted().mapRect(QRectF(exposed));
    const auto indexAt = [side](double position) { return static_cast<qint64>(std::floor(position / side)); };
    const QDeadlineTimer deadline(10);
    bool whole = true;
    painter.save();
    painter.setTransform(toScreen, true);
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (qint64 row = indexAt(area.top()); row <= indexAt(area.bottom()); ++row) {
        for (qint64 column = indexAt(area.left()); column <= indexAt(area.right()); ++column) {
            const QRectF place(static_cast<double>(column) * side, static_cast<double>(row) * side, side, side);
            if (!toScreen.mapRect(place).intersects(exposed))
                continue;
            // One missing square is always made, however long the drawing took.
            if (!m_squares.contains({column, row}) && whole) {
                m_squares.insert({column, row}, new QImage(shade(place.topLeft())));
                whole = !deadline.hasExpired();
            }
            if (const QImage *square = m_squares.object({column, row}))
                painter.drawImage(place, *square);
        }
    }
    painter.restore();
    return whole;
}

} // namespace lozenge
