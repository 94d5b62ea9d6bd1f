#include "widgets/world/world_overlay.h"

#include "core/base/tr.h"
#include "core/map/qt_geometry.h"
#include "widgets/canvas/canvas.h"
#include "widgets/canvas/marks.h"
#include "widgets/theme.h"
#include "widgets/world/world_view.h"

#include <QPainter>
#include <QPixmapCache>

namespace lozenge {
namespace {

/// Logical pixels that a map must span to get an outline, and a name.
constexpr double kLeastOutlined = 20;
constexpr double kLeastLabelled = 64;

QPixmap namePlate(const QString &text, QFont font, bool isGap, double pixelRatio)
{
    const QString key = QStringLiteral("world %1 %2 %3").arg(isGap).arg(pixelRatio).arg(text);
    QPixmap plate;
    if (QPixmapCache::find(key, &plate))
        return plate;
    font.setPointSizeF(font.pointSizeF() * 0.85);
    const QSizeF size = QFontMetricsF(font).size(0, text) + QSizeF(14, 6);
    plate = QPixmap((size * pixelRatio).toSize());
    plate.setDevicePixelRatio(pixelRatio);
    plate.fill(Qt::transparent);
    QPainter painter(&plate);
    painter.setFont(font);
    paintLabel(painter, QRectF(QPointF(), size).center(), text,
               isGap ? QColor(150, 32, 30, 230) : QColor(20, 22, 28, 185));
    painter.end();
    QPixmapCache::insert(key, plate);
    return plate;
}

/// Without the words that it begins with like the other.
QString ownPart(const QString &name, const QString &other)
{
    qsizetype shared = std::ranges::mismatch(name, other).in1 - name.begin();
    while (shared > 0 && name[shared - 1].isLetterOrNumber())
        --shared;
    return name.size() - shared > 3 ? name.mid(shared) : name;
}

QPixmap fittingPlate(const QString &name, const QString &current, const QString &state, double width,
                     const QPainter &painter)
{
    QPixmap plate;
    const auto fits = [&](const QString &text) {
        plate = namePlate(state.isEmpty() ? text : text + u'\n' + state, painter.font(), !state.isEmpty(),
                          painter.device()->devicePixelRatio());
        return plate.deviceIndependentSize().width() <= width;
    };
    if (const QString part = ownPart(name, current); !fits(name) && !fits(part)) {
        const double share = (width - 14) / (plate.deviceIndependentSize().width() - 14);
        fits(part.left(std::max<qsizetype>(static_cast<qsizetype>(share * static_cast<double>(part.size())) - 1, 1))
             + u'…');
    }
    return plate;
}

} // namespace

void paintWorldOverlay(QPainter &painter, const Canvas &canvas, QRect exposed, WorldView &view)
{
    const QTransform toScreen = toQt(canvas.camera().transform());
    const QRectF viewport(QPointF(), toQt(canvas.camera().viewport));
    const double zoom = canvas.camera().zoom;
    const auto trace = [&](const WorldView::Seen &member, const QPen &pen) {
        painter.setPen(pen);
        if (member.grid.cellBox().width() * zoom < 6) {
            painter.drawPolygon(toScreen.map(toQt(member.corners())));
            return;
        }
        for (const std::vector<WorldPoint> &outline : member.outlines())
            painter.drawPolygon(toScreen.map(toQt(outline)));
    };
    const QString current = view.world().members()[view.index()].label();
    const WorldView::Seen *own = nullptr;
    std::vector<std::pair<QPointF, QPixmap>> plates;
    for (const WorldView::Seen &member : view.seen(canvas.look().view.turn)) {
        const QRectF box = toScreen.mapRect(toQt(member.area));
        const OpenWorld::Member &listed = view.world().members()[member.index];
        const bool isGap = !listed.file->fault.isEmpty();
        if (member.index == view.index())
            own = &member;
        if (own == &member || !box.adjusted(-2, -2, 2, 2).intersects(exposed))
            continue;
        painter.setBrush(isGap ? QBrush(QColor(255, 92, 88, 70), Qt::BDiagPattern) : Qt::NoBrush);
        if (isGap || std::min(box.width(), box.height()) >= kLeastOutlined)
            trace(member, QPen(isGap ? QColor(255, 92, 88) : QColor(10, 12, 18, 170), 0));
        if (box.width() < kLeastLabelled)
            continue;
        const QRectF room =
            viewport.contains(box) ? box : toScreen.map(toQt(member.corners())).intersected(viewport).boundingRect();
        if (room.width() < kLeastLabelled || room.height() < kLeastLabelled / 2)
            continue;
        const QString state = !isGap ? QString() : listed.file->stamp.exists() ? Tr::tr("damaged") : Tr::tr("missing");
        plates.emplace_back(room.center(), fittingPlate(listed.label(), current, state, room.width(), painter));
    }
    painter.setBrush(Qt::NoBrush);
    for (const auto &[color, width] : {std::pair(QColor(10, 12, 18, 170), 4), {themeColors().accent, 2}}) {
        if (own && view.world().members().size() > 1)
            trace(*own, QPen(color, width, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
    }
    for (const auto &[centre, plate] : plates) {
        const QSizeF size = plate.deviceIndependentSize();
        painter.drawPixmap((centre - QPointF(size.width(), size.height()) / 2).toPoint(), plate);
    }
}

} // namespace lozenge
