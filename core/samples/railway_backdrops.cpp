#include "core/map/colors.h"
#include "core/samples/railway_art.h"
#include "core/starter/noise.h"

#include <QPainter>
#include <QPainterPath>

namespace lozenge::railway {
namespace {

constexpr int kBackdropWidth = 1536;

template <class Draw>
QImage backdrop(int width, int height, Draw draw)
{
    QImage picture(width, height, QImage::Format_ARGB32_Premultiplied);
    picture.fill(0);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    draw(painter);
    return picture;
}

/// Drawn three times, a width apart, so that what crosses an edge comes back at the other.
template <class Draw>
QImage repeatingBackdrop(int height, Draw draw)
{
    return backdrop(kBackdropWidth, height, [&](QPainter &painter) {
        for (const int shift : {-kBackdropWidth, 0, kBackdropWidth}) {
            painter.setTransform(QTransform::fromTranslate(shift, 0));
            draw(painter);
        }
    });
}

QLinearGradient downwards(double top, double bottom, const QGradientStops &stops)
{
    QLinearGradient gradient(0, top, 0, bottom);
    gradient.setStops(stops);
    return gradient;
}

} // namespace

QImage sky(int height)
{
    constexpr int kWidth = 2560;
    return backdrop(kWidth, height, [height](QPainter &painter) {
        painter.fillRect(0, 0, kWidth, height,
                         downwards(0, 430,
                                   {{0, QColor(36, 36, 86)},
                                    {0.34, QColor(98, 66, 138)},
                                    {0.6, QColor(214, 106, 136)},
                                    {0.8, QColor(252, 160, 122)},
                                    {1, QColor(255, 214, 150)}}));
        starter::Dice dice(1);
        for (int i = 0; i < 220; ++i) {
            const QPointF star{dice.between(4, kWidth - 4), dice.between(4, 200)};
            const double radius = dice.between(0.5, 1.3);
            painter.setBrush(QColor(255, 244, 226, qRound(230 - star.y() * 1.1)));
            painter.drawEllipse(star, radius, radius);
        }
        const QPointF sun(1250, 282);
        for (const auto &[radius, alpha] : {std::pair{170, 14}, {122, 20}, {84, 34}, {52, 255}}) {
            painter.setBrush(QColor(255, 238, 190, alpha));
            painter.drawEllipse(sun, radius, radius);
        }
    });
}

QImage clouds()
{
    return repeatingBackdrop(190, [](QPainter &painter) {
        starter::Dice dice(5);
        for (int i = 0; i < 7; ++i) {
            const QPointF at{i * 220 + dice.between(0, 110), 40 + (i * 3 % 7) * 19.0};
            const double half = dice.between(50, 110);
            QPainterPath cloud;
            cloud.setFillRule(Qt::WindingFill);
            for (int bar = 0; bar < 3; ++bar) {
                const double reach = half * (1 - 0.3 * bar);
                cloud.addRoundedRect(at.x() - reach + dice.between(-22, 22), at.y() - bar * 9, 2 * reach, 13, 6.5, 6.5);
            }
            const QColor underside = mixedColors(QColor(190, 124, 170), QColor(255, 200, 170), at.y() / 170);
            painter.fillPath(cloud,
                             downwards(at.y() - 18, at.y() + 13,
                                       {{0, mixedColors(underside, QColor(130, 84, 150), 0.45)}, {1, underside}}));
        }
    });
}

QImage mountains()
{
    constexpr int kHeight = 260;
    return repeatingBackdrop(kHeight, [](QPainter &painter) {
        const QColor haze(238, 156, 142);
        starter::Dice dice(3);
        for (const auto &[x, top] :
             {std::pair{250, 64}, {640, 50}, {1010, 78}, {1250, 112}, {1440, 70}, {90, 22}, {460, 6}, {830, 26}}) {
            const QPointF peak(x, top);
            const double half = (kHeight - top) * 1.3;
            QPolygonF left{peak};
            QPolygonF right{peak};
            QPolygonF spine{peak};
            for (int step = 1; step <= 6; ++step) {
                const double y = top + (kHeight - top) * step / 6.0;
                left.prepend({x - half * step / 6 + dice.between(-16, 16), y});
                right.append({x + half * step / 6 + dice.between(-16, 16), y});
                spine.prepend({x + (step % 2 == 0 ? -9 : 15) + step * dice.between(1, 6), y});
            }
            painter.setBrush(downwards(0, kHeight * 0.85, {{0, QColor(112, 76, 142)}, {1, haze}}));
            painter.drawPolygon(left + right);
            painter.setBrush(
                downwards(0, kHeight * 0.85, {{0, QColor(226, 138, 150)}, {0.5, QColor(206, 124, 144)}, {1, haze}}));
            painter.drawPolygon(spine + right);
        }
    });
}

QImage ridge(const QColor &crest, const QColor &foot, double treeHeight, int height, int seed)
{
    const auto top = [&](double x) {
        const double along = x / kBackdropWidth;
        return treeHeight * 1.3 + 30 + 22 * starter::cellNoise(along, 0, 5, seed)
            + 7 * starter::cellNoise(along, 0, 17, seed);
    };
    return repeatingBackdrop(height, [&](QPainter &painter) {
        painter.setBrush(downwards(treeHeight + 20, treeHeight + 170, {{0, crest}, {1, foot}}));
        QPolygonF hill{{kBackdropWidth + 8.0, 1.0 * height}, {-8, 1.0 * height}};
        for (int x = -8; x <= kBackdropWidth + 8; x += 8)
            hill.append({1.0 * x, top(x)});
        painter.drawPolygon(hill);
        starter::Dice dice(seed);
        for (int slot = 0; slot * treeHeight * 0.3 < kBackdropWidth; ++slot) {
            const double x = (slot + dice.between(0, 0.8)) * treeHeight * 0.3;
            const double tall = treeHeight * dice.between(0.6, 1.3);
            if (starter::cellNoise(x / kBackdropWidth, 0, 9, seed + 1) < -0.25)
                continue;
            for (int tier = 0; tier < 3; ++tier) {
                const double base = top(x) + 4 - tall * 0.24 * tier;
                const double half = tall * (0.27 - 0.06 * tier);
                painter.drawPolygon(QPolygonF({{x - half, base}, {x + half, base}, {x, base - tall * 0.52}}));
            }
        }
    });
}

QImage undergrowth()
{
    constexpr int kHeight = 120;
    return repeatingBackdrop(kHeight, [](QPainter &painter) {
        painter.setBrush(QColor(24, 20, 46));
        starter::Dice dice(9);
        for (int x = 0; x < kBackdropWidth; x += 16) {
            const double lush = 0.5 + 0.5 * starter::cellNoise(1.0 * x / kBackdropWidth, 0, 7, 2);
            painter.drawEllipse(QPointF(x, kHeight), dice.between(22, 36), 16 + 34 * lush);
            for (int blade = 0; blade < 3; ++blade) {
                const QPointF root{x + dice.between(-8, 8), kHeight};
                const QPointF tip = root + QPointF{dice.between(-26, 26), -dice.between(24, 40 + 76 * lush)};
                QPainterPath leaf(root - QPointF(4, 0));
                leaf.quadTo({root.x() - 3, tip.y() + 18}, tip);
                leaf.quadTo({root.x() + 3, tip.y() + 22}, root + QPointF(4, 0));
                painter.drawPath(leaf);
            }
        }
    });
}

} // namespace lozenge::railway
