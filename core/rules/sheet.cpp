#include "core/rules/sheet.h"

#include "core/edit/tiles/cell_access.h"

namespace lozenge::rules {
namespace {

constexpr int kNotAsked = -1;
constexpr int kHoldsNone = -2;
constexpr BitChunk kNoBits{};

} // namespace

Sheet::Sheet(const Target &target, TileData cells, CellRect limits)
    : m_target(target), m_cells(std::move(cells)), m_limits(limits)
{
}

void Sheet::setBorder(Border border)
{
    if (std::exchange(m_border, border) != border)
        ++m_version;
}

Gid Sheet::at(Cell cell)
{
    if (!holds(cell)) {
        if (m_border == Border::Wrapped)
            cell = wrapped(cell);
        else if (m_border == Border::Nearest)
            cell = {std::clamp(cell.column, 0, m_limits.right - 1), std::clamp(cell.row, 0, m_limits.bottom - 1)};
        else
            return 0;
    }
    const TileChunk *chunk = slotAt(ChunkKey::of(cell)).chunk;
    return chunk ? (*chunk)[indexInChunk(cell)] : 0;
}

Sheet::Slot &Sheet::findSlot(ChunkKey key)
{
    const auto [entry, isNew] = m_slots.try_emplace(key);
    Slot &slot = entry->second;
    if (isNew) {
        slot.key = key;
        slot.chunk = m_cells.find(key);
        slot.atEdge = !m_limits.empty() && m_limits.united(key.cells()) != m_limits;
    }
    return slot;
}

void Sheet::sortByGid(Slot &slot)
{
    TileChunk seen; // NOLINT(*-member-init): filled before it is read, and most chunks do not need it.
    const TileChunk *chunk = slot.chunk;
    if (slot.atEdge || !chunk) {
        const CellRect cells = slot.key.cells();
        for (int i = 0; Gid &gid : seen) {
            gid = slot.atEdge ? at({cells.left + i % kChunkSide, cells.top + i / kChunkSide}) : 0;
            ++i;
        }
        chunk = &seen;
    }
    const std::vector<Gid> &mentioned = m_target.mentioned;
    m_planeOf.assign(mentioned.size(), -1);
    slot.byGid.clear();
    for (std::size_t row = 0; row < kChunkSide; ++row) {
        const Gid *line = &(*chunk)[row * kChunkSide];
        for (int first = 0, end = 1; first < kChunkSide; first = end++) {
            const Gid gid = line[first];
            while (end < kChunkSide && line[end] == gid)
                ++end;
            const auto found = std::ranges::lower_bound(mentioned, gid);
            if (found == mentioned.end() || *found != gid)
                continue;
            int &plane = m_planeOf[static_cast<std::size_t>(found - mentioned.begin())];
            if (plane < 0) {
                plane = static_cast<int>(slot.byGid.size());
                slot.byGid.emplace_back(gid, kNoBits);
            }
            slot.byGid[static_cast<std::size_t>(plane)].second[row] |= ~0U >> (kChunkSide - (end - first)) << first;
        }
    }
    slot.answerOf.assign(m_target.tests.size(), kNotAsked);
    slot.answers.clear();
    slot.sortedAt = m_version;
}

const BitChunk &Sheet::passing(std::size_t test, ChunkKey key)
{
    Slot &slot = slotAt(key);
    if (slot.sortedAt == 0 || (slot.atEdge && slot.sortedAt != m_version))
        sortByGid(slot);
    const Test &asked = m_target.tests[test];
    int &answer = slot.answerOf[test];
    if (answer == kNotAsked) {
        answer = kHoldsNone;
        for (const auto &[gid, bits] : slot.byGid) {
            if (!std::ranges::binary_search(asked.gids, gid))
                continue;
            if (answer == kHoldsNone) {
                answer = static_cast<int>(slot.answers.size());
                slot.answers.push_back(asked.negated ? kFullBitChunk : kNoBits);
            }
            for (std::size_t row = 0; row < kChunkSide; ++row)
                slot.answers.back()[row] ^= bits[row];
        }
    }
    if (answer == kHoldsNone)
        return asked.negated ? kFullBitChunk : kNoBits;
    return slot.answers[static_cast<std::size_t>(answer)];
}

} // namespace lozenge::rules
