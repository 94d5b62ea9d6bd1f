// Where rules match. A check is made for 32 by 32 positions at once, by shifting the bits of the cells that pass it.
#include "core/edit/tiles/cell_access.h"
#include "core/rules/machine.h"

#include <bit>

namespace lozenge::rules {
namespace {

constexpr std::uint64_t kWhetherToTry = 1;

std::uint32_t anyOf(const BitChunk &bits, int firstRow = 0, int endRow = kChunkSide)
{
    std::uint32_t any = 0;
    for (int row = firstRow; row < endRow; ++row)
        any |= bits[static_cast<std::size_t>(row)];
    return any;
}

/// The bits n of a word for which first + n is a multiple of `mod`.
std::uint32_t everyNth(int first, int mod)
{
    if (mod == 1)
        return ~0U;
    std::uint32_t bits = 0;
    for (int n = floorMod(-first, mod); n < kChunkSide; n += mod)
        bits |= 1U << n;
    return bits;
}

} // namespace

CellRect Machine::limitsOf(const Step &step, const Shape &shape) const
{
    const CellRect cells = m_map.infinite ? kEverywhere : CellRect{0, 0, m_map.width, m_map.height};
    CellRect limits = m_border == Border::Closed
        ? CellRect{-shape.box.left, -shape.box.top, cells.right - shape.box.right + 1,
                   cells.bottom - shape.box.bottom + 1}
        : touching(coveredFrom({0, 0, cells.right, cells.bottom}, within(m_stage->source->radius)), shape.box);
    // Tiled finds the phase from where the area starts. We take it from where the whole map does.
    const RuleOptions &options = step.rule->options;
    limits.left += (limits.left + options.offsetX) % options.modX;
    limits.top += (limits.top + options.offsetY) % options.modY;
    if (m_map.infinite) {
        limits.left -= kMaxCoordinate / options.modX * options.modX;
        limits.top -= kMaxCoordinate / options.modY * options.modY;
    }
    return limits;
}

double Machine::roll(const Pose &pose, Cell position, std::uint64_t purpose) const
{
    qint64 seed = m_seed;
    for (const Member &member : m_members) {
        if (member.cells.contains(position)) {
            position = moved(position, {-member.cells.left, -member.cells.top});
            seed = member.seed;
            break;
        }
    }
    const std::uint64_t place =
        std::uint64_t{static_cast<std::uint32_t>(position.row)} << 32 | static_cast<std::uint32_t>(position.column);
    return static_cast<double>(stir(stir(stir(pose.key, purpose), static_cast<std::uint64_t>(seed)), place) >> 11)
        * 0x1p-53;
}

Machine::Bar Machine::barAt(const Step &step, const Pose &pose, Cell position) const
{
    const RuleOptions &options = step.rule->options;
    const Shape &shape = shapeAt(pose, position);
    const CellRect limits = limitsOf(step, shape);
    if (!limits.contains(position))
        return Bar::Border;
    if (!m_members.empty() && m_stage->source->border == Border::Closed) {
        const CellRect box = coveredFrom(CellRect::of(position), shape.box);
        std::int64_t covered = 0;
        for (const Member &member : m_members)
            covered += member.cells.intersected(box).area();
        if (covered < box.area())
            return Bar::Border;
    }
    if ((position.column - limits.left) % options.modX != 0 || (position.row - limits.top) % options.modY != 0)
        return Bar::Mod;
    return options.chance < 1 && roll(pose, position, kWhetherToTry) >= options.chance ? Bar::Chance : Bar::None;
}

const Shape &Machine::shapeAt(const Pose &pose, Cell position) const
{
    const int line = m_addressing.shifted == Addressing::Shifted::Rows ? position.row : position.column;
    return pose.shapes[static_cast<std::size_t>(line) & (pose.shapes.size() - 1)];
}

bool Machine::passes(const Check &check, Cell position)
{
    const Gid gid = m_sheets[check.target].at(moved(position, check.at));
    return m_program.targets[check.target].tests[check.test].passes(gid);
}

BitChunk Machine::candidates(const Step &step, const Pose &pose, std::size_t parity, ChunkKey key, CellRect box) const
{
    const RuleOptions &options = step.rule->options;
    const CellRect cells = key.cells();
    BitChunk bits = box.united(cells) == box ? kFullBitChunk : bitsWithin(key, box);
    if (options.modX == 1 && options.modY == 1 && pose.shapes.size() == 1)
        return bits;
    const CellRect limits = limitsOf(step, pose.shapes[parity]);
    std::uint32_t columns = everyNth(cells.left - limits.left, options.modX);
    std::uint32_t rows = everyNth(cells.top - limits.top, options.modY);
    if (pose.shapes.size() == 2)
        (m_addressing.shifted == Addressing::Shifted::Rows ? rows : columns) &= 0x55555555U << parity;
    for (std::size_t row = 0; row < kChunkSide; ++row)
        bits[row] &= (rows >> row & 1) != 0 ? columns : 0;
    return bits;
}

BitChunk Machine::passingAll(const std::vector<Check> &checks, ChunkKey key, BitChunk bits,
                             const std::vector<bool> &unknown)
{
    for (const Check &check : checks) {
        if (unknown[check.target])
            continue;
        Sheet &sheet = m_sheets[check.target];
        const Cell corner = moved({key.cells().left, key.cells().top}, check.at);
        const ChunkKey first = ChunkKey::of(corner);
        const int across = corner.column & (kChunkSide - 1);
        const int down = corner.row & (kChunkSide - 1);
        std::uint32_t left = 0;
        for (int below = 0; below < 2; ++below) {
            const int firstRow = below == 0 ? 0 : kChunkSide - down;
            const int endRow = below == 0 ? kChunkSide - down : kChunkSide;
            const std::uint32_t wanted = anyOf(bits, firstRow, endRow);
            // Only the chunks that a remaining position reads are looked at.
            const bool needsWest = wanted << across != 0;
            const bool needsEast = wanted >> (kChunkSide - 1 - across) >> 1 != 0;
            const BitChunk &west = needsWest ? sheet.passing(check.test, {first.x, first.y + below}) : kFullBitChunk;
            const BitChunk &east =
                needsEast ? sheet.passing(check.test, {first.x + 1, first.y + below}) : kFullBitChunk;
            const int shift = down - below * kChunkSide;
            for (int row = firstRow; row < endRow; ++row) {
                const int from = row + shift;
                left |= bits[static_cast<std::size_t>(row)] &= west[static_cast<std::size_t>(from)] >> across
                    | east[static_cast<std::size_t>(from)] << (kChunkSide - 1 - across) << 1;
            }
        }
        if (left == 0)
            break;
    }
    return bits;
}

Matches Machine::match(const Step &step, const Pose &pose, const Where &where, const std::vector<bool> &unknown)
{
    Matches matches;
    for (std::size_t parity = 0; parity < pose.shapes.size(); ++parity) {
        const Shape &shape = pose.shapes[parity];
        const auto [wanted, cells] = where(step, shape);
        const CellRect box = wanted.intersected(limitsOf(step, shape));
        const auto matchChunk = [&](ChunkKey key, CellRect /*part*/ = {}) {
            BitChunk tried = candidates(step, pose, parity, key, box);
            if (cells)
                std::ranges::transform(tried, *cells->find(key), tried.begin(), std::bit_and());
            BitChunk found{};
            for (const std::vector<Check> &checks : shape.patterns)
                std::ranges::transform(found, passingAll(checks, key, tried, unknown), found.begin(), std::bit_or());
            if (anyOf(found) != 0)
                matches.push_back({key, found});
        };
        const auto middle = std::ssize(matches);
        if (cells)
            std::ranges::for_each(cells->keys(), matchChunk);
        else
            forEachChunkPart(box, matchChunk);
        std::inplace_merge(matches.begin(), matches.begin() + middle, matches.end(),
                           [](const Patch &a, const Patch &b) { return a.key < b.key; });
    }
    // The two parities of one chunk become one patch.
    for (std::size_t i = 1; i < matches.size(); ++i) {
        if (matches[i].key == matches[i - 1].key)
            std::ranges::transform(matches[i].bits, std::exchange(matches[i - 1].bits, {}), matches[i].bits.begin(),
                                   std::bit_or());
    }
    if (step.rule->options.chance < 1 || !m_members.empty()) {
        for (auto &[key, bits] : matches) {
            for (Cell start{key.cells().left, key.cells().top}; std::uint32_t &word : bits) {
                for (std::uint32_t rest = word; rest != 0; rest &= rest - 1) {
                    if (barAt(step, pose, {start.column + std::countr_zero(rest), start.row}) != Bar::None)
                        word &= ~(1U << std::countr_zero(rest));
                }
                ++start.row;
            }
        }
    }
    std::erase_if(matches, [](const Patch &patch) { return anyOf(patch.bits) == 0; });
    return matches;
}

} // namespace lozenge::rules
