#include "tests/support/grids.h"

namespace lozenge::test {

std::vector<NamedSpec> testSpecs()
{
    using enum Orientation;
    using enum StaggerAxis;
    using enum StaggerIndex;
    return {
        {"square", {Orthogonal, 32, 32}},
        {"rectangle-left-up", {Orthogonal, 21, 13, 0, Y, Odd, 0, 0, RenderOrder::LeftUp}},
        {"diamond", {Isometric, 64, 32}},
        {"diamond-odd", {Isometric, 29, 15}},
        {"staggered-y-odd", {Staggered, 64, 32, 0, Y, Odd}},
        {"staggered-y-even", {Staggered, 60, 41, 0, Y, Even}},
        {"staggered-x-odd", {Staggered, 33, 16, 0, X, Odd}},
        {"staggered-x-even", {Staggered, 64, 32, 0, X, Even}},
        {"pointy-odd", {Hexagonal, 28, 32, 16, Y, Odd}},
        {"pointy-even-squashed", {Hexagonal, 64, 32, 16, Y, Even}},
        {"flat-odd-side", {Hexagonal, 32, 28, 15, X, Odd}},
        {"flat-even-squashed", {Hexagonal, 64, 24, 32, X, Even}},
        {"oblique", {Oblique, 32, 20, 0, Y, Odd, -9, 5}},
        {"fallout-floor", falloutFloorSpec()},
    };
}

void addSpecRows()
{
    QTest::addColumn<GridSpec>("spec");
    for (const NamedSpec &entry : testSpecs())
        QTest::newRow(entry.name) << entry.spec;
}

QRgb testColor(Gid gid)
{
    const int id = static_cast<int>(withoutFlags(gid)) - 1;
    return qRgb(40 + id % 4 * 60, 40 + id / 4 * 60, 200 - id * 10);
}

bool insideConvex(std::span<const WorldPoint> polygon, WorldPoint point, double slack)
{
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec edge = polygon[(i + 1) % polygon.size()] - polygon[i];
        if (cross(edge, point - polygon[i]) < -slack * length(edge))
            return false;
    }
    return true;
}

Map makeTestMap(const GridSpec &spec, int width, int height)
{
    Map map;
    map.spec = spec;
    map.width = width;
    map.height = height;
    map.layers.push_back(map.makeLayer(LayerKind::Tiles, "ground"));
    map.layers.push_back(map.makeLayer(LayerKind::Tiles, "top"));
    map.layers.push_back(map.makeLayer(LayerKind::Objects, "things"));

    const Grid grid = map.grid();
    const WorldRect box = grid.cellBox();
    const Vec anchor = tileAnchor(spec);
    Tileset tileset;
    tileset.name = "test";
    tileset.tileOffset = {qRound(std::floor(box.left - anchor.x)), qRound(std::ceil(box.bottom - anchor.y))};
    tileset.tileSize = {qRound(std::ceil(box.right - anchor.x)) - tileset.tileOffset.x(),
                        tileset.tileOffset.y() - qRound(std::floor(box.top - anchor.y))};
    const WorldPoint topLeft = grid.centre(Axial{}) + anchor
        + Vec{1.0 * tileset.tileOffset.x(), 1.0 * tileset.tileOffset.y() - tileset.tileSize.height()};
    QImage sheet(tileset.tileSize * 4, QImage::Format_ARGB32_Premultiplied);
    sheet.fill(0);
    const std::vector<WorldPoint> outline = grid.outline({});
    const auto [tileWidth, tileHeight] = std::pair(tileset.tileSize.width(), tileset.tileSize.height());
    for (int y = 0; y < tileHeight; ++y) {
        for (int x = 0; x < tileWidth; ++x) {
            for (int id = insideConvex(outline, topLeft + Vec{x + 0.5, y + 0.5}) ? 0 : 16; id < 16; ++id)
                sheet.setPixel(id % 4 * tileWidth + x, id / 4 * tileHeight + y, testColor(static_cast<Gid>(id + 1)));
        }
    }
    tileset.image.pixels = sheet;
    tileset.image.declaredSize = sheet.size();
    tileset.image.unsavedName = "test.png";
    map.addTileset(Cow(std::move(tileset)));
    return map;
}

} // namespace lozenge::test

namespace lozenge {

char *toString(Cell cell) { return QTest::toString(QStringLiteral("cell %1, %2").arg(cell.column).arg(cell.row)); }

char *toString(Axial cell) { return QTest::toString(QStringLiteral("axial %1, %2").arg(cell.q).arg(cell.r)); }

} // namespace lozenge
