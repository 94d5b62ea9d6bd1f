#pragma once

#include "core/map/cell_set.h"
#include "core/rules/program.h"

#include <unordered_map>

namespace lozenge::rules {

/// One layer's cells during a run. It answers a test for a whole chunk at once, as bits.
class Sheet {
public:
    /// `limits` are the map's cells, or empty on an infinite map.
    Sheet(const Target &target, TileData cells, CellRect limits);
    Sheet(const Sheet &) = delete;
    Sheet &operator=(const Sheet &) = delete;
    ~Sheet() = default;

    void setBorder(Border border);
    Gid at(Cell cell);
    /// False when the cell is off the map.
    bool set(Cell cell, Gid gid)
    {
        if (!holds(cell)) {
            if (m_border != Border::Wrapped)
                return false;
            cell = wrapped(cell);
        }
        Slot &slot = slotAt(ChunkKey::of(cell));
        if ((slot.chunk ? (*slot.chunk)[indexInChunk(cell)] : 0) != gid) {
            if (!slot.writable)
                slot.chunk = slot.writable = &m_cells.edit(slot.key);
            (*slot.writable)[indexInChunk(cell)] = gid;
            slot.sortedAt = 0;
            ++m_version;
        }
        return true;
    }
    /// The chunk's cells that pass. Good until the next call about that chunk.
    const BitChunk &passing(std::size_t test, ChunkKey key);
    Cell wrapped(Cell cell) const
    {
        return {floorMod(cell.column, m_limits.right), floorMod(cell.row, m_limits.bottom)};
    }

    /// Rises whenever what at() gives may have changed.
    std::uint64_t version() const { return m_version; }
    /// Do not set() a cell while a copy of this is kept.
    const TileData &cells() const { return m_cells; }

private:
    struct Slot {
        ChunkKey key;
        const TileChunk *chunk = nullptr;
        TileChunk *writable = nullptr;
        bool atEdge = false;        ///< Some of it is off the map, and may show cells from elsewhere.
        std::uint64_t sortedAt = 0; ///< The version from which the rest stems; 0 when it is out of date.
        std::vector<std::pair<Gid, BitChunk>> byGid; ///< Only gids that tests mention.
        std::vector<int> answerOf;                   ///< By test: an index into `answers`, or a negative mark.
        std::vector<BitChunk> answers;
    };

    bool holds(Cell cell) const { return m_limits.contains(cell) || m_limits.empty(); }
    Slot &slotAt(ChunkKey key)
    {
        Slot *&recent = m_recent[static_cast<std::size_t>((key.y & 3) << 6 | (key.x & 63))];
        if (!recent || recent->key != key)
            recent = &findSlot(key);
        return *recent;
    }
    Slot &findSlot(ChunkKey key);
    void sortByGid(Slot &slot);

    const Target &m_target;
    TileData m_cells;
    CellRect m_limits;
    Border m_border = Border::Closed;
    std::uint64_t m_version = 1;
    std::unordered_map<ChunkKey, Slot, ChunkKeyHash> m_slots;
    std::array<Slot *, 256> m_recent{};
    std::vector<int> m_planeOf; ///< Scratch for sortByGid(), by index in Target::mentioned.
};

} // namespace lozenge::rules
