#include "core/edit/tilesets/slicing.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <numeric>

namespace lozenge {
namespace {

constexpr int kSmallestTile = 8;
constexpr int kMostSamples = 1024; // Pixels read along a line.
constexpr int kMostSampleTiles = 200;

bool isSolid(QRgb pixel) { return qAlpha(pixel) >= 64; }

/// What each column, or each row, of an image is like.
class SheetProfile {
public:
    SheetProfile(const QImage &image, Qt::Orientation axis)
        : m_length(axis == Qt::Horizontal ? image.width() : image.height()), m_carried(m_length),
          m_plain(m_length, true), m_repeats(m_length, true)
    {
        const int breadth = axis == Qt::Horizontal ? image.height() : image.width();
        const auto *bits = reinterpret_cast<const QRgb *>(image.constBits());
        const qsizetype stride = image.bytesPerLine() / 4;
        const qsizetype along = axis == Qt::Horizontal ? 1 : stride;
        const qsizetype across = axis == Qt::Horizontal ? stride : 1;
        for (int j = 0; j < breadth; j += (breadth / kMostSamples) | 1) {
            for (int i = 0; i < m_length; ++i) {
                const QRgb pixel = bits[i * along + j * across];
                const QRgb before = bits[std::max(i - 1, 0) * along + j * across];
                const int change = std::abs(qRed(pixel) - qRed(before)) + std::abs(qGreen(pixel) - qGreen(before))
                    + std::abs(qBlue(pixel) - qBlue(before));
                m_carried[i] += isSolid(pixel) && isSolid(before) && change < 24 ? 1 : 0;
                m_plain[i] = m_plain[i] && pixel == bits[i * along];
                m_repeats[i] = m_repeats[i] && pixel == before;
            }
        }
    }

    /// The tile size at which the gaps fall on plain lines, or on lines that repeat the tiles' edges; else 0.
    int sizeBetweenGaps(int margin, int spacing) const
    {
        for (int size = kSmallestTile; 2 * (size + margin) + spacing <= m_length; ++size) {
            const int pitch = size + spacing;
            int gaps = 0;
            int plainGaps = 0;
            int sharpGaps = 0;
            bool extruded = margin == 1 && spacing == 2 && m_repeats[1];
            bool bordered = false;
            bool textured = false; // Flat colours repeat at any width.
            for (int gap = margin + size; gap + pitch <= m_length; gap += pitch) {
                const bool isPlain = std::all_of(&m_plain[gap], &m_plain[gap + spacing], std::identity());
                ++gaps;
                plainGaps += isPlain ? 1 : 0;
                extruded = extruded && m_repeats[gap] && !m_repeats[gap + 1] && m_repeats[gap + 2];
                textured = textured || !m_repeats[gap - 1];
                bordered = bordered || (!m_plain[gap - 1] && !m_plain[gap + spacing]);
                sharpGaps += isPlain && !m_plain[gap - 1] && !m_plain[gap + spacing] ? 1 : 0;
            }
            // Packed sheets have odd things among their tiles and after them. Many gaps of just this width outweigh
            // those.
            if (sharpGaps >= 5 && 2 * sharpGaps > gaps)
                return size;
            if ((m_length - 2 * margin + spacing) % pitch > spacing + margin + 2)
                continue;
            const bool plain = plainGaps == gaps;
            if ((plain || (extruded && textured)) && bordered)
                return size;
        }
        return 0;
    }

    /// The smallest size whose cuts go through about as little art as any. `expected` is believed on less evidence
    /// when `likely`, as sheets often have things that span several tiles. Tiles are not much smaller than `usual`.
    int tileSize(int expected, bool likely, int usual) const
    {
        const bool fits = expected > 0 && expected <= m_length && m_length % expected <= 1;
        double best = 1;
        for (int size = kSmallestTile; size <= m_length / 2; ++size)
            best = std::min(best, cutCost(size));
        if (fits && likely && expected < m_length && cutCost(expected) < 0.9)
            best = cutCost(expected);
        else if (best > 0.6)
            return fits && (likely || m_length > 4 * expected) ? expected : m_length;
        for (int size = fits ? std::max(usual * 3 / 4, kSmallestTile) : kSmallestTile; size <= m_length / 2; ++size) {
            if (cutCost(size) <= best + (1 - best) * 0.2)
                return size;
        }
        return fits ? expected : m_length;
    }

private:
    /// How much art carries on across the cuts: 0 for none, 1 for as much as across any line.
    double cutCost(int size) const
    {
        const double total = std::accumulate(m_carried.begin(), m_carried.end(), 0.0);
        if (m_length % size > 1 || total == 0)
            return 1;
        double sum = 0;
        for (int cut = size; cut + size <= m_length; cut += size)
            sum += m_carried[cut];
        const int cuts = m_length / size - 1;
        return sum / cuts / (total / m_length);
    }

    int m_length;
    std::vector<int> m_carried; ///< Pixels that continue the line before.
    std::vector<std::uint8_t> m_plain;
    std::vector<std::uint8_t> m_repeats;
};

/// As in "dungeon_16x16.png", unless that is the size of the whole image.
QSize sizeInName(const QString &name, QSize image)
{
    const QRegularExpressionMatch match = QRegularExpression(QStringLiteral("(\\d{1,4})x(\\d{1,4})")).match(name);
    const QSize size(match.captured(1).toInt(), match.captured(2).toInt());
    const bool fits = std::min(size.width(), size.height()) >= kSmallestTile && size != image
        && image.width() % size.width() == 0 && image.height() % size.height() == 0;
    return fits ? size : QSize();
}

/// Calls visit(picture, its opaque bounds) for the first tiles that are not blank.
template <class Visit>
void forSampleTiles(const Tileset &tileset, Visit visit)
{
    for (const int id : tileset.tileIds().mid(0, kMostSampleTiles)) {
        const Picture picture = tileset.picture(id);
        if (const QRect bounds = opaqueBounds(picture); !bounds.isEmpty())
            visit(picture, bounds);
    }
}

} // namespace

Tileset guessSheet(const ImageRef &image, QSize cell)
{
    Tileset sheet;
    sheet.image = image;
    sheet.name = QFileInfo(image.file.path).completeBaseName();
    const SheetProfile columns(image.pixels, Qt::Horizontal);
    const SheetProfile rows(image.pixels, Qt::Vertical);
    // Every second or third gap is regular too, so the finest cut is the true one.
    for (const auto &[margin, spacing] : {std::pair(1, 2), {0, 1}, {1, 1}, {0, 2}, {2, 2}, {2, 4}, {0, 4}, {4, 4}}) {
        const QSize size(columns.sizeBetweenGaps(margin, spacing), rows.sizeBetweenGaps(margin, spacing));
        const QSize pitch = size + QSize(spacing, spacing);
        const bool finer = sheet.tileSize.isEmpty() || pitch.width() < sheet.tileSize.width() + sheet.spacing;
        if (!size.isEmpty() && finer && pitch != cell) {
            sheet.tileSize = size;
            sheet.margin = margin;
            sheet.spacing = spacing;
        }
    }
    if (!sheet.tileSize.isEmpty())
        return sheet;
    sheet.tileSize = sizeInName(sheet.name, image.pixels.size());
    if (sheet.tileSize.isEmpty()) {
        const int width = columns.tileSize(cell.isEmpty() ? 32 : cell.width(), true, cell.isEmpty() ? 0 : cell.width());
        const bool square = cell.isEmpty() || cell.width() == cell.height();
        const bool sameAsCell = !cell.isEmpty() && width == cell.width();
        sheet.tileSize = {width,
                          rows.tileSize(!square && sameAsCell ? cell.height() : width, square, square ? width : 0)};
    }
    return sheet;
}

QPoint guessTileOffset(const Tileset &tileset, const GridSpec &spec)
{
    const Grid grid = makeGrid(spec, 1);
    if (grid.sides() == 4 && grid.stepQ().y == 0 && grid.stepR().x == 0)
        return {};
    std::vector<int> widths;
    std::vector<int> blankBelow;
    forSampleTiles(tileset, [&](const Picture &picture, QRect bounds) {
        widths.push_back(picture.rect.width());
        blankBelow.push_back(picture.rect.height() - 1 - bounds.bottom());
    });
    if (widths.empty())
        return {};
    std::ranges::sort(widths);
    std::ranges::sort(blankBelow);
    // Ground reaches the cell's lowest point and things that stand on it do not, so the lower ones count.
    const int blank = blankBelow[blankBelow.size() / 4];
    const Vec anchor = tileAnchor(spec);
    return {qRound(-widths[widths.size() / 2] / 2.0 - anchor.x),
            qRound(grid.cellBox().bottom - anchor.y) + (blank > 1 ? blank : 0)};
}

QSize guessCellSize(const Tileset &tileset, GridPreset preset)
{
    const QSize tile = tileset.tileSize.expandedTo({4, 4});
    const QSize usual = gridPresets()[static_cast<std::size_t>(preset)].cellSize;
    // Art may stand taller than its cell, but seldom wider. Hexagons come in many proportions.
    const int height = tile.width() * usual.height() / usual.width();
    const bool hexagons = makeGrid(presetSpec(preset), 1).sides() == 6;
    return {tile.width(), hexagons && tile.height() * 4 < height * 5 ? tile.height() : std::min(tile.height(), height)};
}

std::optional<GridPreset> untouchedPreset(const Map &map)
{
    const auto inUse = [](const Layer *layer) { return !layer->cells.keys().empty() || !layer->objects.empty(); };
    const auto imported = [](const MapTileset &entry) { return entry.tileset->image.unsavedName.isEmpty(); };
    if (std::ranges::any_of(map.tilesets, imported) || std::ranges::any_of(map.allLayers(), inUse))
        return {};
    for (const PresetInfo &info : gridPresets()) {
        if (info.preset != GridPreset::Fallout
            && presetSpec(info.preset, {map.spec.cellWidth, map.spec.cellHeight}) == map.spec)
            return info.preset;
    }
    return {};
}

GridSpec guessGrid(const Tileset &tileset)
{
    if (tileset.isometricGrid && !tileset.gridSize.isEmpty())
        return presetSpec(GridPreset::Diamond, tileset.gridSize.expandedTo({4, 4}));
    const GridPreset preset = looksIsometric(tileset) ? GridPreset::Diamond : GridPreset::Square;
    return presetSpec(preset, guessCellSize(tileset, preset));
}

void takeCellShape(Tileset &tileset, const GridSpec &spec)
{
    const Grid grid = makeGrid(spec, 1);
    if (grid.sides() == 4 && grid.stepQ().x == -grid.stepR().x && grid.stepQ().y == grid.stepR().y) {
        tileset.isometricGrid = true;
        tileset.gridSize = {spec.cellWidth, spec.cellHeight};
    }
}

int firstDrawnTile(const Tileset &tileset)
{
    const QList<int> ids = tileset.tileIds();
    const auto found = std::ranges::find_if(ids, [&](int id) { return !opaqueBounds(tileset.picture(id)).isEmpty(); });
    return found == ids.end() ? ids.value(0) : *found;
}

bool looksIsometric(const Tileset &tileset)
{
    int pointed = 0;
    int others = 0;
    forSampleTiles(tileset, [&](const Picture &picture, QRect bounds) {
        const int width = picture.rect.width();
        if (bounds.width() * 10 < width * 9)
            return;
        Picture tip = picture;
        tip.rect =
            QRect(picture.rect.left(), picture.rect.top() + bounds.bottom() - width / 16, width, 1) & picture.rect;
        const QRect row = opaqueBounds(tip);
        ++(row.width() * 2 < width && std::abs(row.center().x() - width / 2) * 8 < width ? pointed : others);
    });
    return pointed > others;
}

QRect opaqueBounds(const Picture &picture)
{
    QRect bounds;
    for (int y = 0; y < picture.rect.height(); ++y) {
        const std::span line(reinterpret_cast<const QRgb *>(picture.image.constScanLine(picture.rect.top() + y))
                                 + picture.rect.left(),
                             picture.rect.width());
        const auto left = static_cast<int>(std::ranges::find_if(line, isSolid) - line.begin());
        const auto end = static_cast<int>(line.rend() - std::find_if(line.rbegin(), line.rend(), isSolid));
        if (left < end)
            bounds |= QRect(left, y, end - left, 1);
    }
    return bounds;
}

} // namespace lozenge
