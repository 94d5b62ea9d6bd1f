#include "core/geometry/camera.h"
#include "core/map/qt_geometry.h"
#include "core/starter/noise.h"
#include "core/starter/props.h"

#include <QPainterPath>

namespace lozenge::starter {
namespace {

constexpr QColor kBark(122, 84, 58);

void fillShape(QPainter &painter, const QColor &color, const QList<QPointF> &corners)
{
    painter.setBrush(color);
    painter.drawPolygon(QPolygonF(corners));
}

void fillDisc(QPainter &painter, const QColor &color, QPointF centre, double radius)
{
    painter.setBrush(color);
    painter.drawEllipse(centre, radius, radius);
}

void drawTrunk(QPainter &painter, double height)
{
    fillShape(
        painter, kBark,
        {{-0.1, 0.02}, {0, 0.05}, {0.1, 0.02}, {0.06, -0.12}, {0.055, -height}, {-0.055, -height}, {-0.06, -0.12}});
    fillShape(painter, lit(kBark, 0.72),
              {{0.01, 0.05},
               {0.1, 0.02},
               {0.06, -0.12},
               {0.055, -height},
               {-0.055, -height},
               {-0.055, 0.2 - height},
               {0.01, 0.26 - height}});
}

/// Round clumps in four tones, each tone smaller and further towards the light.
void drawFoliage(QPainter &painter, QPointF centre, double radius, const QColor &leaves, int seed)
{
    struct Tone {
        double brightness;
        double scale;
        QPointF shift;
    };
    for (const Tone &tone : {Tone{0.56, 1.05, {0, 0}}, Tone{0.78, 1, {0, 0}}, Tone{1, 0.8, {-0.1, -0.17}},
                             Tone{1.2, 0.44, {-0.26, -0.38}}}) {
        Dice dice(tone.scale >= 1 ? seed : seed + qRound(tone.scale * 100));
        const QPointF middle = centre + tone.shift * radius;
        const double reach = radius * tone.scale;
        fillDisc(painter, lit(leaves, tone.brightness), middle, reach * 0.68);
        for (int i = 0; i < 8; ++i) {
            const Vec way = rotated({reach * dice.between(0.54, 0.66), 0}, i * 45 + dice.between(0, 24));
            fillDisc(painter, lit(leaves, tone.brightness), middle + QPointF(way.x, way.y * 0.92),
                     reach * dice.between(0.34, 0.44));
        }
    }
    Dice dice(seed + 7);
    for (int i = 0; i < 5; ++i) {
        const Vec way = rotated({radius * dice.between(0.3, 0.62), 0}, i * 62 + dice.between(-60, -30));
        painter.setBrush(lit(leaves, way.x + way.y > radius * 0.4 ? 1 : 1.2));
        painter.drawEllipse(centre + toQt(way), radius * 0.11, radius * 0.075);
    }
}

} // namespace

void drawLeafyTree(Stage &stage, const QColor &leaves, int seed)
{
    stage.roundShadow(0.42);
    QPainter &painter = stage.upright();
    drawTrunk(painter, 0.56);
    drawFoliage(painter, {0, -0.88}, 0.5, leaves, seed);
}

void drawPine(Stage &stage, double height)
{
    const QColor needles(48, 130, 92);
    stage.roundShadow(0.36);
    QPainter &painter = stage.upright();
    drawTrunk(painter, 0.4);
    for (int tier = 0; tier < 4; ++tier) {
        const double half = (0.46 - tier * 0.09) * (0.4 + height * 0.36);
        const double base = -0.24 - tier * (height - 0.66) / 3;
        const QPointF tip(0, base - (tier == 3 ? 0.42 : 0.58));
        const QList<QPointF> skirt{{-half, base - 0.03}, {-half * 0.55, base + 0.04}, {-half * 0.3, base + 0.01},
                                   {0.02, base + 0.08},  {half * 0.32, base + 0.01},  {half * 0.58, base + 0.04},
                                   {half, base - 0.03}};
        painter.setPen(QPen(lit(needles, 0.55), 0.04, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        fillShape(painter, needles, skirt + QList{tip});
        painter.setPen(Qt::NoPen);
        fillShape(painter, lit(needles, 0.76 + tier * 0.02), skirt + QList{tip});
        fillShape(painter, lit(needles, 0.98 + tier * 0.03), skirt.first(4) + QList{tip});
        fillShape(painter, lit(needles, 1.14 + tier * 0.03), skirt.first(2) + QList{tip});
    }
}

void drawBush(Stage &stage)
{
    stage.roundShadow(0.3);
    QPainter &painter = stage.upright();
    drawFoliage(painter, {0, -0.15}, 0.25, QColor(84, 160, 78), 4);
    for (const QPointF berry : {QPointF(-0.1, -0.12), QPointF(0.09, -0.22), QPointF(0.11, -0.05)})
        fillDisc(painter, QColor(232, 84, 92), berry, 0.03);
}

void drawRock(Stage &stage, double radius, int seed)
{
    const QColor granite(158, 162, 172);
    stage.roundShadow(radius * 1.02);
    QPainter &painter = stage.upright();
    Dice dice(seed);
    const auto near = [&](double x, double y) {
        return QPointF{x + dice.between(-0.09, 0.09), y + dice.between(-0.09, 0.09)} * radius;
    };
    const QList<QPointF> rim{near(-0.95, 0.05), near(-0.8, -0.85), near(-0.3, -1.55), near(0.4, -1.45),
                             near(0.85, -0.75), near(0.98, 0.08),  near(0.3, 0.42),   near(-0.45, 0.38)};
    const QPointF shoulder = near(-0.35, -0.6);
    const QPointF peak = near(0.2, -0.85);
    painter.setPen(QPen(lit(granite, 0.52), 0.04, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    fillShape(painter, granite, rim);
    painter.setPen(Qt::NoPen);
    fillShape(painter, lit(granite, 0.88), rim);
    fillShape(painter, lit(granite, 0.7), {peak, rim[3], rim[4], rim[5], rim[6]});
    fillShape(painter, lit(granite, 1.06), {rim[0], rim[1], shoulder, rim[7]});
    fillShape(painter, lit(granite, 1.38), {rim[1], rim[2], rim[3], peak, shoulder});
}

void drawWalker(Stage &stage)
{
    const QColor coat(222, 72, 66);
    const QColor straw(246, 208, 112);
    stage.roundShadow(0.19);
    QPainter &painter = stage.upright();
    painter.setBrush(QColor(62, 54, 74));
    painter.drawRoundedRect(QRectF(-0.1, -0.2, 0.085, 0.23), 0.03, 0.03);
    painter.drawRoundedRect(QRectF(0.015, -0.2, 0.085, 0.23), 0.03, 0.03);
    painter.setPen(QPen(lit(coat, 0.5), 0.025));
    painter.setBrush(coat);
    painter.drawRoundedRect(QRectF(-0.15, -0.5, 0.3, 0.35), 0.1, 0.1);
    fillDisc(painter, QColor(252, 214, 176), {0, -0.59}, 0.135);
    painter.setPen(QPen(lit(straw, 0.55), 0.022));
    painter.setBrush(straw);
    painter.drawEllipse(QPointF(0, -0.69), 0.21, 0.06);
    painter.drawChord(QRectF(-0.11, -0.82, 0.22, 0.24), 0, 180 * 16);
    painter.setPen(Qt::NoPen);
    for (const double x : {-0.05, 0.05})
        fillDisc(painter, QColor(50, 40, 54), {x, -0.565}, 0.019);
}

void drawCampfire(Stage &stage, int frame)
{
    stage.roundShadow(0.27);
    QPainter &painter = stage.upright();
    for (int i = 0; i < 9; ++i) {
        const Vec way = rotated({0.22, 0}, i * 40 + 10);
        fillDisc(painter, lit(QColor(160, 162, 170), 0.8 + 0.15 * (i % 3)), {way.x, way.y * stage.squash()}, 0.055);
    }
    painter.setPen(QPen(kBark, 0.07, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QLineF(-0.13, 0.03, 0.12, -0.05));
    painter.drawLine(QLineF(0.13, 0.03, -0.12, -0.05));
    const Vec flicker = rotated({0.05, 0}, frame * 90);
    for (const auto &[color, scale] : {std::pair{QColor(242, 104, 48), 1.0}, {QColor(255, 210, 84), 0.6}}) {
        QPainterPath flame;
        flame.cubicTo(QPointF(-0.24, -0.02) * scale, QPointF(-0.1, -0.26) * scale,
                      QPointF(flicker.x, flicker.y - 0.46) * scale);
        flame.cubicTo(QPointF(0.08, -0.26) * scale, QPointF(0.24, -0.02) * scale, QPointF());
        painter.fillPath(flame, color);
    }
}

} // namespace lozenge::starter
