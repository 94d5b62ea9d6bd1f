#include "core/map/conventions.h"
#include "core/samples/railway_art.h"
#include "core/starter/noise.h"
#include "core/starter/props.h"
#include "core/starter/sheet.h"

#include <QPainterPath>

namespace lozenge::railway {
namespace {

using starter::lit;

constexpr QColor kCliff(104, 66, 84);
constexpr QColor kTurf(104, 160, 96);
constexpr QColor kTrestle(150, 98, 76);
constexpr QColor kIron(56, 52, 78);
constexpr QColor kLampLight(255, 222, 140);

/// `zero` is the pixel of the picture from which draw(painter) measures.
template <class Draw>
Tile &addDrawn(starter::Sheet &sheet, const QString &name, const QString &layer, QPoint zero, Draw draw)
{
    QImage picture = sheet.blank();
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.translate(zero);
    draw(painter);
    painter.end();
    return sheet.add(std::move(picture), starter::labelled(name, layer));
}

void drawCliff(QPainter &painter, unsigned joined, int seed)
{
    const auto beyond = [joined](int edge) { return (joined >> edge & 1) != 0 ? 16.0 : 0.0; };
    const QRectF body = QRectF(0, 0, kCell, kCell).adjusted(-beyond(3), -beyond(0), beyond(1), beyond(2));
    painter.setBrush(lit(kCliff, 0.68));
    painter.drawRoundedRect(body, 9, 9);
    painter.setCompositionMode(QPainter::CompositionMode_SourceAtop);
    painter.setBrush(kCliff);
    painter.drawRoundedRect(body.adjusted(3, 0, -3, -5), 7, 7);
    starter::Dice dice(seed);
    for (int i = 0; i < 3; ++i) {
        painter.setBrush(lit(kCliff, i == seed % 3 ? 1.09 : 0.86));
        painter.drawRoundedRect(QRectF{dice.between(2, 19), 2 + i * 10 + dice.between(0, 3), dice.between(5, 11), 4}, 2,
                                2);
    }
    if (beyond(0) > 0)
        return;
    for (const auto &[depth, color] : {std::pair{9.0, lit(kCliff, 0.62)}, {6.0, kTurf}}) {
        painter.setBrush(color);
        painter.drawRect(QRectF(0, 0, kCell, depth));
        for (int x = 4; x < kCell; x += 8)
            painter.drawEllipse(QPointF(x, depth), 4.4, x % 16 == 4 ? 4.5 : 2.6);
    }
    painter.fillRect(0, 0, kCell, 3, QColor(196, 208, 120));
}

void drawTrestle(QPainter &painter, bool withDeck)
{
    painter.setPen(QPen(lit(kTrestle, 0.66), 2.5));
    painter.drawLine(0, 0, kCell, kCell);
    painter.drawLine(kCell, 0, 0, kCell);
    for (const int x : {0, kCell - 2})
        painter.fillRect(x, 0, 2, kCell, lit(kTrestle, x == 0 ? 1 : 0.84));
    painter.fillRect(0, 0, kCell, withDeck ? 8 : 3, lit(kTrestle, withDeck ? 1.05 : 0.84));
    if (withDeck)
        painter.fillRect(0, 6, kCell, 2, lit(kTrestle, 0.66));
}

void drawRails(QPainter &painter)
{
    for (int x = 2; x < kCell; x += 8)
        painter.fillRect(x, kCell - 2, 5, 2, lit(kTrestle, 0.6));
    painter.fillRect(0, kCell - 4, kCell, 2, kIron);
    painter.fillRect(0, kCell - 5, kCell, 1, QColor(236, 190, 176));
}

void drawFlowers(QPainter &painter, const QColor &petals, int seed)
{
    starter::Dice dice(seed);
    for (int i = 0; i < 7; ++i) {
        const QPointF root(4 + i * 4, kCell);
        const QPointF tip = root + QPointF{dice.between(-2, 2), -dice.between(7, 17)};
        painter.setPen(QPen(lit(kTurf, dice.between(0.7, 1.1)), 1.5, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(root, tip);
        painter.setPen(QPen(petals, 4, Qt::SolidLine, Qt::RoundCap));
        if (i % 2 == 1)
            painter.drawPoint(tip);
    }
}

void drawCoin(QPainter &painter, int frame)
{
    const double half = std::array{7.5, 5.5, 2.0, 5.5}[frame];
    painter.setPen(QPen(QColor(196, 122, 48), 1.5));
    painter.setBrush(QColor(255, 212, 92));
    painter.drawEllipse(QPointF(16, 16), half, 7.5);
    painter.drawLine(16, 13, 16, 19);
}

void drawCart(QPainter &painter, const QColor &load)
{
    starter::Dice dice(load.red());
    for (int i = 0; i < 9; ++i) {
        painter.setBrush(lit(load, dice.between(0.75, 1.25)));
        painter.drawEllipse(QPointF(i < 4 ? -9 + i * 6 : -38 + i * 6.3, i < 4 ? -35 : -31), 4.6, 4.4);
    }
    const QColor paint(70, 138, 150);
    painter.setBrush(paint);
    painter.drawPolygon(QPolygonF({{-18, -30}, {18, -30}, {14, -11}, {-14, -11}}));
    for (const int x : {-9, 6})
        painter.fillRect(x, -30, 3, 19, lit(paint, 0.72));
    painter.setBrush(lit(paint, 1.3));
    painter.drawRoundedRect(QRectF(-20, -32, 40, 4), 2, 2);
    painter.setPen(QPen(lit(kIron, 0.6), 3.2));
    painter.setBrush(QColor(214, 190, 184));
    for (const int x : {-9, 9})
        painter.drawEllipse(QPointF(x, -10), 3.8, 3.8);
}

void drawRailwayLamp(QPainter &painter)
{
    QRadialGradient glow(11, -68, 36);
    glow.setStops({{0, QColor(255, 222, 140, 150)}, {1, QColor(255, 222, 140, 0)}});
    painter.fillRect(-25, -104, 72, 72, glow);
    painter.fillRect(-3, -86, 4, 86, kIron);
    painter.fillRect(-5, -9, 8, 9, kIron);
    painter.fillRect(-6, -82, 21, 3, kIron);
    painter.setBrush(kIron);
    painter.drawPolygon(QPolygonF({{11, -80}, {18, -73}, {4, -73}}));
    painter.setBrush(kLampLight);
    painter.drawPolygon(QPolygonF({{6, -73}, {16, -73}, {14, -62}, {8, -62}}));
}

void drawRunner(QPainter &painter, const QColor &coat)
{
    const QColor boots(44, 36, 62);
    painter.setPen(QPen(boots, 5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(QPolygonF({{0, -17}, {-4, -9}, {-11, -8}}));
    painter.drawPolyline(QPolygonF({{0, -17}, {7, -12}, {6, -3}}));
    painter.setPen(QPen(lit(coat, 0.62), 4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(QPolygonF({{2, -29}, {8, -24}, {13, -28}}));
    painter.setPen(QPen(coat, 12, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(0, -20, 2, -28);
    painter.setPen(QPen(lit(coat, 0.8), 4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(QPolygonF({{1, -29}, {-6, -26}, {-4, -20}}));
    painter.setPen(QPen(QColor(232, 78, 84), 3.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(QPolygonF({{7, -32}, {-3, -34}, {-9, -33}, {-14, -36}}));
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(252, 214, 176));
    painter.drawEllipse(QPointF(4, -40), 7, 7);
    painter.setBrush(coat);
    painter.drawChord(QRectF(-3.5, -49, 15, 14), 0, 180 * 16);
    painter.drawRoundedRect(QRectF(2, -44, 13, 2.6), 1.3, 1.3);
    painter.setBrush(boots);
    painter.drawEllipse(QPointF(7.5, -39), 1.1, 1.3);
}

} // namespace

Tileset groundTiles(const GridSpec &spec)
{
    starter::Sheet sheet("Cliffs", {0, -kCell, kCell, kCell});
    TerrainSet cliffs =
        starter::makeTerrainSet("Cliffs", TerrainSetType::Edge, 4, {starter::makeTerrain("Cliff", kTurf, 14)});
    for (int id = 0; id < 19; ++id) {
        const auto joined = static_cast<unsigned>(std::min(id, 15));
        if (joined != 0)
            cliffs.marks[id] = starter::marksFor(joined, 4, cliffs.type, 0, 1);
        addDrawn(sheet, joined == 15 ? "Rock" : "", "Ground", {}, [&](QPainter &painter) {
            drawCliff(painter, joined, id);
        }).properties.append(Property::ofBool(kBlocksProperty, true));
    }
    sheet.tileset().terrainSets = {cliffs};
    for (const bool withDeck : {true, false})
        addDrawn(sheet, withDeck ? "Deck" : "Trestle", "Ground", {},
                 [withDeck](QPainter &painter) { drawTrestle(painter, withDeck); });
    addDrawn(sheet, "Rails", "Track", {}, drawRails);
    for (const QColor &petals : {QColor(255, 226, 150), QColor(255, 170, 190)})
        addDrawn(sheet, "Flowers", "Scenery", {},
                 [&](QPainter &painter) { drawFlowers(painter, petals, petals.blue()); });
    const int coin = sheet.nextId();
    for (int frame = 0; frame < 4; ++frame) {
        addDrawn(sheet, frame == 0 ? "Coin" : "", "Track", {},
                 [frame](QPainter &painter) { drawCoin(painter, frame); });
        sheet.tileset().editTile(coin).animation.append({coin + frame, 160, {}});
    }
    return std::move(sheet).pack(spec, 7);
}

Tileset standingTiles(const GridSpec &spec)
{
    constexpr QPoint kFoot(56, 144);
    starter::Sheet sheet("Lineside", {kCell / 2 - kFoot.x(), -kFoot.y(), 2 * kFoot.x(), kFoot.y()});
    const starter::Plane large({Orientation::Orthogonal, 76, 76});
    for (const double height : {1.7, 1.25}) {
        QImage picture = sheet.blank();
        {
            starter::Stage stage(picture, large, kFoot);
            starter::drawPine(stage, height);
            QPainter &painter = stage.upright();
            painter.setCompositionMode(QPainter::CompositionMode_SourceAtop);
            painter.fillRect(-1, -2, 2, 2, QColor(70, 40, 96, 105));
            // From the side there is no shadow on the ground to see.
            painter.setCompositionMode(QPainter::CompositionMode_Clear);
            for (const double left : {-1.0, 0.09})
                painter.fillRect(QRectF(left, -0.19, 0.91, 0.2), Qt::black);
        }
        sheet.add(std::move(picture), starter::labelled("Pine", "Scenery"));
    }
    addDrawn(sheet, "Lamp", "Scenery", kFoot, drawRailwayLamp);
    for (const QColor &load : {QColor(250, 196, 84), QColor(84, 76, 104), QColor(214, 120, 190)})
        addDrawn(sheet, "Cart", "Carts", kFoot, [&](QPainter &painter) { drawCart(painter, load); });
    for (const QColor &coat : {QColor(250, 184, 70), QColor(86, 200, 240)})
        addDrawn(sheet, "Runner", {}, kFoot, [&](QPainter &painter) { drawRunner(painter, coat); }).className =
            kWalkerClass;
    return std::move(sheet).pack(spec, 4);
}

} // namespace lozenge::railway
