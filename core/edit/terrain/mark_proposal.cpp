// Each pixel votes for the terrain whose whole tile has its colour. A mark goes by the votes around its corner or
// edge, the nearest counting most: that point is in the terrain, however little of the tile is.
#include "core/edit/terrain/mark_proposal.h"

#include "core/edit/terrain/terrain_edits.h"
#include "core/map/qt_geometry.h"
#include "core/map/terrain_layout.h"

#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <ranges>
#include <unordered_map>

namespace lozenge {
namespace {

/// Of the votes that a terrain's own whole tile gets: a mark is left unset below this.
constexpr double kLeastLikeness = 0.15;

/// Six bits a channel. Empty where the art is clear.
using Shade = std::optional<QRgb>;

/// Points all over a cell, and how much each counts for each site.
struct CellSamples {
    CellSamples(const Grid &grid, const TerrainLayout &layout) : weights(layout.sites().size())
    {
        constexpr double kMostAcross = 40;
        const WorldRect box = grid.cellBox();
        const Vec pitch{std::max(1.0, box.width() / kMostAcross), std::max(1.0, box.height() / kMostAcross)};
        for (int row = 0; row * pitch.y < box.height(); ++row) {
            for (int column = 0; column * pitch.x < box.width(); ++column) {
                const Vec point{box.left + (column + 0.5) * pitch.x, box.top + (row + 0.5) * pitch.y};
                if (grid.pick(grid.centre(Axial{}) + point).axial == Axial{})
                    points.push_back(point);
            }
        }
        // Distances are in cells, on ground that is not squashed.
        const Affine toCells = grid.hexagon() ? Affine{{1 / box.width(), 0}, {0, 1 / box.height()}, {}}
                                              : Affine{grid.stepQ(), grid.stepR(), {}}.inverted();
        for (const auto &[site, weight] : std::views::zip(layout.sites(), weights)) {
            for (const Vec point : points)
                weight.push_back(std::exp(-length(toCells.linear(point - site.offset)) / 0.06));
        }
    }

    std::vector<Shade> shadesOf(const Map &map, const Picture &picture) const
    {
        const QTransform toPicture = cellInPicture(map, picture.rect.size(), picture.offset);
        std::vector<Shade> shades;
        for (const Vec point : points) {
            const QPointF at = toPicture.map(toQt(point));
            const QPoint pixel = picture.rect.topLeft() + QPoint(qFloor(at.x()), qFloor(at.y()));
            const QRgb color = picture.rect.contains(pixel) ? qUnpremultiply(picture.image.pixel(pixel)) : 0;
            shades.push_back(qAlpha(color) > 127 ? Shade(color & 0xFCFCFC) : std::nullopt);
        }
        return shades;
    }

    std::vector<Vec> points;
    std::vector<std::vector<double>> weights;
};

struct Example {
    int terrain = 0;
    std::vector<Shade> shades;
    std::vector<std::pair<QRgb, double>> palette; ///< The shares add up to 1.
};

Example exampleOf(int terrain, std::vector<Shade> shades, const CellSamples &samples, bool fillsCell)
{
    // A road's whole tile is a crossing, which shows road only at its edges.
    std::map<QRgb, double> amounts;
    double total = 0;
    for (std::size_t point = 0; point < shades.size(); ++point) {
        double amount = fillsCell ? 1 : 0;
        for (const std::vector<double> &weights : samples.weights)
            amount += weights[point];
        if (const Shade shade = shades[point]) {
            amounts[*shade] += amount;
            total += amount;
        }
    }
    Example example{terrain, std::move(shades), {}};
    for (const auto [color, amount] : amounts)
        example.palette.emplace_back(color, amount / total);
    return example;
}

class MarkReader {
public:
    MarkReader(const CellSamples &samples, std::vector<Example> examples)
        : m_samples(samples), m_examples(std::move(examples))
    {
        for (std::size_t index = 0; index < m_examples.size(); ++index)
            m_ownVotes.push_back(votesOn(m_examples[index].shades)[index]);
    }

    std::optional<ProposedMarks> read(const std::vector<Shade> &shades, const TerrainLayout &layout)
    {
        const std::vector<std::vector<double>> votes = votesOn(shades);
        ProposedMarks proposal;
        bool hasGaps = false;
        // A terrain on its own has no rival but the lack of it.
        const double least = m_examples.size() > 1 ? kLeastLikeness : 0.45;
        for (const auto [index, site] : std::views::enumerate(layout.sites())) {
            double best = 0;
            double second = 0;
            for (const auto &[example, got, own] : std::views::zip(m_examples, votes, m_ownVotes)) {
                const double likeness = own[index] > 0 ? got[index] / own[index] : 0;
                second = std::max(second, std::min(best, likeness));
                if (likeness > std::max(best, least))
                    proposal.marks[site.index] = static_cast<std::uint8_t>(example.terrain);
                best = std::max(best, likeness);
            }
            hasGaps |= best <= least;
            proposal.doubtful |= best > least * 0.7 && (best < least + 0.25 || second > 0.7 * best);
        }
        // Trees and crates share some colours with the ground, but are not made of them.
        const double known = knownShare(shades);
        if (proposal.marks == TerrainMarks{} || (hasGaps && m_examples.size() > 1 && known < 0.8))
            return std::nullopt;
        proposal.doubtful |= m_examples.size() > 1 && (hasGaps || known < 0.5);
        return proposal;
    }

private:
    /// By example. They add up to nearly 1 for a colour that any of them has, and nearly 0 for one that none has.
    const std::vector<double> &votesOf(QRgb color)
    {
        constexpr double kStranger = 0.002;
        constexpr double kSpread = 5;
        const auto [entry, isNew] = m_votes.try_emplace(color);
        if (!isNew)
            return entry->second;
        double total = kStranger;
        for (const Example &example : m_examples) {
            double density = 0;
            for (const auto &[other, share] : example.palette) {
                const auto square = [](int value) { return value * value; };
                const double distance = (square(qRed(color) - qRed(other)) + square(qGreen(color) - qGreen(other))
                                         + square(qBlue(color) - qBlue(other)))
                    / (2 * kSpread * kSpread);
                if (distance < 80)
                    density += share * (std::exp(-distance) + 0.02 * std::exp(-distance / 9));
            }
            entry->second.push_back(density);
            total += density;
        }
        for (double &vote : entry->second)
            vote /= total;
        return entry->second;
    }

    /// By example, then by site. Only points count at which the example has art: water may lie lower than its cell.
    std::vector<std::vector<double>> votesOn(const std::vector<Shade> &shades)
    {
        std::vector sums(m_examples.size(), std::vector<double>(m_samples.weights.size()));
        for (std::size_t point = 0; point < shades.size(); ++point) {
            const Shade shade = shades[point];
            if (!shade)
                continue;
            for (const auto &[example, vote, sum] : std::views::zip(m_examples, votesOf(*shade), sums)) {
                for (std::size_t site = 0; example.shades[point] && site < sum.size(); ++site)
                    sum[site] += vote * m_samples.weights[site][point];
            }
        }
        return sums;
    }

    double knownShare(const std::vector<Shade> &shades)
    {
        double known = 0;
        double count = 0;
        for (const Shade shade : shades) {
            count += shade ? 1 : 0;
            known += shade ? std::ranges::fold_left(votesOf(*shade), 0.0, std::plus()) : 0;
        }
        return known / std::max(count, 1.0);
    }

    const CellSamples &m_samples;
    std::vector<Example> m_examples;
    std::vector<std::vector<double>> m_ownVotes;
    std::unordered_map<QRgb, std::vector<double>> m_votes;
};

} // namespace

QTransform cellInPicture(const Map &map, QSize size, QPoint offset)
{
    const QRectF cell = toQt(map.grid().cellBox());
    const QPointF centre = QPointF(0, size.height()) - toQt(tileAnchor(map.spec)) - offset;
    const double shrink = std::min({1.0, size.width() / cell.width(), size.height() / cell.height()});
    const QSizeF half = cell.size() * shrink / 2;
    return QTransform::fromTranslate(std::max(half.width(), std::min(centre.x(), size.width() - half.width())),
                                     std::max(half.height(), std::min(centre.y(), size.height() - half.height())))
        .scale(shrink, shrink);
}

QList<int> wholeTiles(const TerrainSet &set)
{
    QList<int> tiles;
    for (int terrain = 1; terrain <= set.terrains.size(); ++terrain) {
        TerrainMarks whole{};
        for (const int index : TerrainForm::of(set).indices())
            whole[index] = static_cast<std::uint8_t>(terrain);
        const int own = set.terrains[terrain - 1].tile;
        tiles.append(set.marks.value(own) == whole ? own : set.marks.key(whole, -1));
    }
    return tiles;
}

QMap<int, ProposedMarks> proposeMarks(const Map &map, const Tileset &tileset, const TerrainSet &set)
{
    const Grid grid = map.grid();
    const TerrainLayout layout(grid, set);
    const CellSamples samples(grid, layout);
    std::vector<Example> examples;
    for (int terrain = 1; const int tile : wholeTiles(set)) {
        if (const Picture picture = tileset.picture(tile); !picture.isNull())
            examples.push_back(
                exampleOf(terrain, samples.shadesOf(map, picture), samples, set.type != TerrainSetType::Edge));
        ++terrain;
    }
    MarkReader reader(samples, std::move(examples));
    QMap<int, ProposedMarks> proposals;
    for (const int tile : tileset.tileIds()) {
        const Picture picture = tileset.picture(tile);
        if (picture.isNull() || set.marks.contains(tile))
            continue;
        if (const std::optional<ProposedMarks> proposal = reader.read(samples.shadesOf(map, picture), layout))
            proposals.insert(tile, *proposal);
    }
    return proposals;
}

} // namespace lozenge
