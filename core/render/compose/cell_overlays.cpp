#include "core/render/compose/cell_overlays.h"

#include "core/map/stack.h"
#include "core/render/compose/cell_walks.h"
#include "core/render/raster/pixel_math.h"
#include "core/render/raster/polygons.h"

#include <QPainter>
#include <QPainterPath>

namespace lozenge {
namespace {

constexpr QLatin1StringView kGlyphs{"0123456789,-"};
constexpr int kGlyphAdvance = 6;
constexpr QSize kGlyphSize(10, 14);

/// Calls visit(axial) for the cells that may touch the area.
template <class Visit>
void forEachCellNear(const Grid &grid, WorldRect area, Visit visit)
{
    const WorldRect box = grid.cellBox();
    for (const CellRun run :
         grid.runs({area.left - box.right, area.top - box.bottom, area.right - box.left, area.bottom - box.top})) {
        for (int i = 0; i < run.count; ++i)
            visit(run.first + grid.drawOrder().along * i);
    }
}

/// The cell's outline in pixels. Corner `sides` is corner 0 again.
std::array<Vec, 7> pixelOutline(const Surface &surface, const Grid &grid, Axial cell)
{
    std::array<Vec, 7> outline;
    for (int i = 0; i <= grid.sides(); ++i)
        outline[i] = surface.toPixels(grid.centre(cell) + grid.corners()[i % grid.sides()]);
    return outline;
}

std::array<Vec, 4> pixelCorners(const Surface &surface, const CellShape &shape, WorldRect cells)
{
    const auto corner = [&](double column, double row) { return surface.toPixels(shape.fromAddress({column, row})); };
    return {corner(cells.left, cells.top), corner(cells.right, cells.top), corner(cells.right, cells.bottom),
            corner(cells.left, cells.bottom)};
}

WorldRect fractional(CellRect cells)
{
    return {1.0 * cells.left, 1.0 * cells.top, 1.0 * cells.right, 1.0 * cells.bottom};
}

/// Darkens light pixels and lightens dark ones.
void traceGridLine(const Surface &surface, Vec from, Vec to, unsigned strength)
{
    // As mixedPixel(), with each channel in 16 bits of one word.
    constexpr quint64 kOnes = 0x0001000100010001;
    const quint64 kept = 256 - strength;
    const quint64 black = 128 * kOnes + (quint64{255} * strength << 48);
    const quint64 grey = black + quint64{0xA0} * strength * (kOnes >> 16);
    traceLine<LineEdges::Crisp>(surface, from, to, surface.lineWidth, [=](QRgb &pixel, unsigned /*coverage*/) {
        const quint64 channels = (pixel & 0x00FF00FF) | quint64{pixel & 0xFF00FF00} << 24; // Alpha, green, red, blue.
        const bool dark = (channels * 0x0001000100020000 >> 48) < quint64{4} * 64;
        const quint64 mixed = (channels * kept + (dark ? grey : black)) >> 8 & 255 * kOnes;
        pixel = static_cast<QRgb>(mixed | mixed >> 24);
    });
}

/// Lines fade away as they close in on each other. `gap` is in logical pixels.
unsigned gridStrength(double gap) { return static_cast<unsigned>(std::clamp(floorPixel((gap - 6) * 4), 0, 64)); }

/// When lines get too close, every eighth stays, and then every 64th.
void drawStraightGrid(const Surface &surface, const PlacedLayer &layer, const CellShape &shape)
{
    const CellRect limits = layer.limits;
    const CellRect range = layer.grid.visibleRange(surface.world(2 * surface.lineWidth)).intersected(limits);
    const double gap = shape.spacing * surface.scale / surface.lineWidth;
    int stride = 1;
    while (stride < kMaxCoordinate / 8 && gridStrength(gap * stride) == 0)
        stride *= 8;
    const auto strength = [&](int line) {
        const unsigned own = gridStrength(gap * stride);
        const unsigned eighth = std::max(own, 40U);
        return line % (qint64{stride} * 8) == 0 ? eighth : stride > 1 ? std::min(own, 40U) : own;
    };
    // Lines are cut at multiples of this, and not at the clip, so that they do not depend on it.
    const int piece = static_cast<int>(std::min<qint64>(qint64{stride} * 64, kMaxCoordinate));
    const auto point = [&](int column, int row) {
        return surface.toPixels(shape.fromAddress({1.0 * column, 1.0 * row}));
    };
    if (range.empty())
        return;
    for (int row = range.top & -stride; row <= range.bottom; row += stride) {
        for (int from = range.left & -piece; from < range.right; from += piece)
            traceGridLine(surface, point(std::max(from, limits.left), row),
                          point(std::min(from + piece, limits.right), row), strength(row));
    }
    for (int column = range.left & -stride; column <= range.right; column += stride) {
        for (int from = range.top & -piece; from < range.bottom; from += piece)
            traceGridLine(surface, point(column, std::max(from, limits.top)),
                          point(column, std::min(from + piece, limits.bottom)), strength(column));
    }
}

void tintSmallCells(const Surface &surface, const CellShape &shape, const CellSet &cells, QRgb tint)
{
    forEachPageRun<kChunkShift>(surface, shape.fromAddress, [&](PageRun run) {
        const BitChunk *chunk = cells.find(run.page);
        if (!chunk)
            return;
        int start = 0;
        for (int i = 0; i <= run.count; ++i, run.u += run.stepU, run.v += run.stepV) {
            if (i < run.count && ((*chunk)[run.v >> 32] >> (run.u >> 32) & 1) != 0)
                continue;
            if (i > start)
                washRow(run.target + start, i - start, tint);
            start = i + 1;
        }
    });
}

} // namespace

void fillPaper(const Surface &surface, const PlacedLayer &map, QRgb paper, QRgb surround)
{
    const CellShape shape(map.grid);
    const bool endless = map.limits.left <= -kMaxCoordinate;
    // A jagged edge is filled straight well inside, and then cell by cell.
    const bool jagged = !endless && shape.jagged && shape.spacing * surface.scale >= 3;
    const CellRect limits = map.limits;
    const CellRect inner{limits.left + 2, limits.top + 2, limits.right - 2, limits.bottom - 2};
    const WorldRect straight = fractional(limits).grown(jagged ? -1 : 0);
    const WorldRect shown = boundsOf(shape.fromAddress.inverted(), surface.world());
    if (endless || shown.intersected(straight.grown(jagged ? -3 : 0)) == shown) {
        washBox(surface, surface.clip, paper);
        return;
    }
    washBox(surface, surface.clip, surround);
    if (!straight.empty())
        fillPolygon(surface, pixelCorners(surface, shape, straight), paper);
    if (!jagged)
        return;
    const CellRect range = map.grid.visibleRange(surface.world()).intersected(limits);
    for (int row = range.top; row < range.bottom; ++row) {
        for (int column = range.left; column < range.right; ++column) {
            if (inner.contains({column, row})) {
                column = inner.right - 1;
                continue;
            }
            const std::array<Vec, 7> outline = pixelOutline(surface, map.grid, map.grid.toAxial({column, row}));
            fillPolygon(surface, std::span(outline).first(map.grid.sides()), paper);
        }
    }
}

void drawGridLines(const Surface &unshifted, const PlacedLayer &layer)
{
    const Surface surface = unshifted.shifted(layer.shift);
    const Grid &grid = layer.grid;
    const CellShape shape(grid);
    if (!shape.jagged) {
        drawStraightGrid(surface, layer, shape);
        return;
    }
    const unsigned strength = gridStrength(shape.spacing * surface.scale / surface.lineWidth - 2);
    if (strength == 0)
        return;
    const int sides = grid.sides();
    forEachCellNear(grid, surface.world(2 * surface.lineWidth), [&](Axial cell) {
        const Cell address = grid.toCell(cell);
        if (!layer.limits.contains(address))
            return;
        const CellRect around{address.column - 2, address.row - 2, address.column + 3, address.row + 3};
        const bool inland = around.intersected(layer.limits) == around;
        const std::array<Vec, 7> outline = pixelOutline(surface, grid, cell);
        // Half of a cell's edges are drawn by its neighbours, where it has them.
        for (int side = 0; side < (inland ? sides / 2 : sides); ++side) {
            if (side < sides / 2 || !layer.limits.contains(grid.toCell(cell + grid.directions()[side])))
                traceGridLine(surface, outline[side], outline[side + 1], strength);
        }
    });
}

void drawSelectedCells(const Surface &unshifted, const PlacedLayer &layer, const CellSet &cells, const QColor &accent)
{
    constexpr double kLeastOutlinedCell = 8; // Pixels.
    const Surface surface = unshifted.shifted(layer.shift);
    const Grid &grid = layer.grid;
    const CellShape shape(grid);
    if (std::sqrt(shape.area) * surface.scale < kLeastOutlinedCell) {
        tintSmallCells(surface.clipped(surface.cover(grid.bounds(layer.limits)).grown(2)), shape, cells,
                       withOpacity(accent, 0.45));
        return;
    }
    const QRgb tint = withOpacity(accent, 0.33);
    std::vector<std::array<Vec, 2>> border;
    ChunkKey lastKey;
    const BitChunk *lastChunk = cells.find(lastKey);
    const auto selected = [&](Axial axial) {
        const Cell cell = grid.toCell(axial);
        if (const ChunkKey key = ChunkKey::of(cell); key != lastKey)
            lastChunk = cells.find(lastKey = key);
        return lastChunk && ((*lastChunk)[cell.row & (kChunkSide - 1)] >> (cell.column & (kChunkSide - 1)) & 1) != 0;
    };
    forEachCellNear(grid, surface.world(3 * surface.lineWidth), [&](Axial cell) {
        if (!selected(cell))
            return;
        const std::array<Vec, 7> outline = pixelOutline(surface, grid, cell);
        if (shape.upright)
            washBox(surface, surface.cover(shape.box.translated(grid.centre(cell) - WorldPoint{})), tint);
        else
            fillPolygon(surface, std::span(outline).first(grid.sides()), tint);
        for (int side = 0; side < grid.sides(); ++side) {
            if (!selected(cell + grid.directions()[side]))
                border.push_back({outline[side], outline[side + 1]});
        }
    });
    const QRgb line = withOpacity(accent, 1);
    for (const std::array<Vec, 2> &edge : border)
        strokePath(surface, edge, false, 2 * surface.lineWidth, line);
}

TopMarks::TopMarks(const Surface &surface, const Map &map, const PlacedLayer &current, bool gridLines,
                   const CellSet &selected, const QColor &accent, HeightDisplay display)
    : m_map(map), m_surface(surface), m_current(current), m_shape(current.grid),
      m_lineStrength(
          gridLines && current.heights ? gridStrength(m_shape.spacing * surface.scale / surface.lineWidth - 4) : 0),
      m_selected(current.heights && !selected.empty() ? &selected : nullptr), m_accent(accent),
      m_coloured(display == HeightDisplay::Colours)
{
}

bool TopMarks::isRamp(Gid gid) const
{
    if (const auto known = m_ramps.constFind(gid); known != m_ramps.cend())
        return *known;
    const TileRef ref = m_map.tileRef(gid);
    const Tile *tile = ref ? ref.tileset().tile(ref.id) : nullptr;
    return m_ramps[gid] = tile && findProperty(tile->properties, kRampProperty);
}

void TopMarks::draw(const PlacedLayer &level, WorldPoint centre, Cell cell) const
{
    const Surface surface = m_surface.shifted(level.shift);
    const Grid &grid = level.grid;
    const PixelBox box = surface.cover(m_shape.box.translated(centre - WorldPoint{}));
    if (box.grown(2 + floorPixel(2 * surface.lineWidth)).intersected(surface.clip).empty())
        return;
    const Axial axial = grid.toAxial(cell);
    const std::array<Vec, 7> outline = pixelOutline(surface, grid, axial);
    const auto tint = [&](QRgb color) { fillPolygon(surface, std::span(outline).first(grid.sides()), color); };
    if (m_coloured) // From blue through green and yellow to red, and round again after 18 levels.
        tint(withOpacity(QColor::fromHsv(floorMod(220 - 20 * level.level, 360), 190, level.level % 2 == 0 ? 250 : 215),
                         0.8));
    if (level.stackId != m_current.stackId)
        return;
    const bool selected = m_selected && m_selected->contains(cell);
    if (selected)
        tint(withOpacity(m_accent, 0.4));
    // A ramp is lower than its outline, so lines would hang in the air.
    const bool lined = m_lineStrength > 0 && !isRamp(level.layer->cells.at(cell));
    const bool bordered = selected && box.width() >= 8;
    for (int side = 0; side < grid.sides() && (bordered || lined); ++side) {
        const Cell next = grid.toCell(axial + grid.directions()[side]);
        const bool covered = m_current.heights->at(next, level.level + 1) != 0;
        const bool drops = !covered && m_current.heights->at(next, level.level) == 0;
        // Of two tops side by side, the one that is drawn later draws the line.
        const Vec way = grid.centre(next) - centre;
        const bool drawnLater = way.y < 0 || (way.y == 0 && (way.x < 0 || drops));
        if (bordered && (covered || drops || !m_selected->contains(next)))
            strokePath(surface, std::span(outline).subspan(side, 2), false, 2 * surface.lineWidth,
                       withOpacity(m_accent, 1));
        else if (drawnLater && lined)
            traceGridLine(surface, outline[side], outline[side + 1], drops ? 2 * m_lineStrength : m_lineStrength / 2);
    }
}

void CoordinateLabels::makeGlyphs(double pixelRatio)
{
    QFont font;
    font.setPixelSize(10);
    m_glyphs.clear();
    for (const char glyph : kGlyphs) {
        QImage image(kGlyphSize * pixelRatio, QImage::Format_ARGB32_Premultiplied);
        image.setDevicePixelRatio(pixelRatio);
        image.fill(0);
        QPainterPath path;
        path.addText(0, 11, font, QString(QLatin1Char(glyph)));
        path.translate(kGlyphSize.width() / 2.0 - path.boundingRect().center().x(), 0);
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.strokePath(path, QPen(QColor(0, 0, 0, 170), 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.fillPath(path, Qt::white);
        painter.end();
        m_glyphs.push_back(image);
    }
}

void CoordinateLabels::paint(QPainter &painter, QRect area, const Camera &camera, const PlacedLayer &layer,
                             double pixelRatio, bool levels)
{
    const Grid grid = layer.shiftedGrid();
    const WorldRect shown = camera.visibleWorld();
    const Vec highest = layer.lift(layer.heights ? layer.heights->count() : 0);
    const CellRect range = grid.visibleRange(shown.united(shown.translated(-highest))).intersected(layer.limits);
    const auto digits = [](int low, int high) {
        return std::max(QString::number(low).size(), QString::number(high - 1).size());
    };
    const double widest =
        static_cast<double>(levels ? 3 : digits(range.left, range.right) + digits(range.top, range.bottom) + 1)
        * kGlyphAdvance;
    const double room =
        camera.angle == 0 ? grid.cellBox().width() : std::min(grid.cellBox().width(), grid.cellBox().height());
    if (range.empty() || room * camera.zoom < widest + 2 || grid.cellBox().height() * camera.zoom < kGlyphSize.height())
        return;
    if (m_glyphs.empty() || m_glyphs.front().devicePixelRatio() != pixelRatio)
        makeGlyphs(pixelRatio);
    const Affine toScreen = camera.transform();
    const WorldRect screen{1.0 * area.x(), 1.0 * area.y(), 1.0 * area.x() + area.width(),
                           1.0 * area.y() + area.height()};
    const WorldRect seen = boundsOf(toScreen.inverted(), screen.grown(kGlyphSize.height()));
    const auto write = [&](WorldPoint at, Cell cell, int level) {
        const QByteArray text =
            levels ? QByteArray::number(level) : QByteArray::number(cell.column) + ',' + QByteArray::number(cell.row);
        const WorldPoint centre = toScreen(at);
        int x = floorPixel(centre.x) - (static_cast<int>(text.size() - 1) * kGlyphAdvance + kGlyphSize.width()) / 2;
        for (const char glyph : text) {
            painter.drawImage(x, floorPixel(centre.y) - kGlyphSize.height() / 2,
                              m_glyphs[kGlyphs.indexOf(QLatin1Char(glyph))]);
            x += kGlyphAdvance;
        }
    };
    if (!layer.heights) {
        forEachCellNear(grid, seen, [&](Axial axial) {
            if (const Cell cell = grid.toCell(axial); layer.limits.contains(cell))
                write(grid.centre(axial), cell, 0);
        });
        return;
    }
    for (int level = 0; level < layer.heights->count(); ++level) {
        const Vec lift = layer.lift(level);
        forEachTile(grid, layer.limits, layer.heights->levels[level], seen.translated(-lift).grown(widest),
                    [&](Gid, WorldPoint centre, Cell cell) {
                        if (layer.heights->at(cell, level + 1) != 0)
                            return;
                        if (const Pick front = layer.pick(centre + lift); front.cell == cell && front.level == level)
                            write(centre + lift, cell, level);
                    });
    }
}

} // namespace lozenge
