#pragma once

#include "core/base/cow.h"
#include "core/geometry/spaces.h"

#include <array>
#include <unordered_map>
#include <vector>

namespace lozenge {

inline constexpr int kChunkShift = 5;
inline constexpr int kChunkSide = 1 << kChunkShift;

/// A chunk's place, in chunks.
struct ChunkKey {
    int x = 0;
    int y = 0;

    static constexpr ChunkKey of(Cell cell) { return {cell.column >> kChunkShift, cell.row >> kChunkShift}; }
    constexpr CellRect cells() const
    {
        return {x * kChunkSide, y * kChunkSide, (x + 1) * kChunkSide, (y + 1) * kChunkSide};
    }
    friend constexpr bool operator==(ChunkKey, ChunkKey) = default;
    friend constexpr bool operator<(ChunkKey a, ChunkKey b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }
};

struct ChunkKeyHash {
    std::size_t operator()(ChunkKey key) const noexcept
    {
        return static_cast<std::size_t>(key.x) * 0x9E3779B1U + static_cast<std::size_t>(key.y);
    }
};

/// Calls visit(key, the part of the area inside that chunk).
template <class Visit>
void forEachChunkPart(CellRect area, Visit visit)
{
    if (area.empty())
        return;
    const ChunkKey first = ChunkKey::of({area.left, area.top});
    const ChunkKey last = ChunkKey::of({area.right - 1, area.bottom - 1});
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x)
            visit(ChunkKey{x, y}, ChunkKey{x, y}.cells().intersected(area));
    }
}

/// A sparse plane of chunks, in pages of 8x8. Table, pages and chunks are each copied on write, so a copy costs
/// nothing, an edit costs one page, and two versions are compared by address. An absent chunk equals Chunk{}.
template <class Chunk>
class ChunkTable {
public:
    const Chunk *find(ChunkKey key) const
    {
        const auto page = m_pages->find(pageOf(key));
        return page == m_pages->end() ? nullptr : (*page->second)[slotOf(key)].get();
    }
    /// Makes the chunk if it is absent. The reference is good until the table is next copied.
    Chunk &edit(ChunkKey key) { return slot(key).edit(); }
    /// For sharing one chunk among many places, or dropping one with `= {}`.
    Cow<Chunk> &slot(ChunkKey key) { return m_pages.edit()[pageOf(key)].edit()[slotOf(key)]; }

    /// The chunks that exist, row by row. Some may be blank.
    std::vector<ChunkKey> keys() const { return changedSince({}); }

    template <class Test>
    bool anyChunk(Test test) const
    {
        for (const auto &[key, page] : *m_pages) {
            for (const Cow<Chunk> &chunk : *page) {
                if (chunk.get() && test(*chunk))
                    return true;
            }
        }
        return false;
    }

    /// The chunks that are not shared with `other`, row by row. Takes time in proportion to the pages.
    std::vector<ChunkKey> changedSince(const ChunkTable &other) const
    {
        std::vector<ChunkKey> changed;
        if (sharesWith(other))
            return changed;
        const Cow<Page> none;
        for (const auto &[key, page] : *m_pages) {
            const auto match = other.m_pages->find(key);
            compare(key, page, match == other.m_pages->end() ? none : match->second, changed);
        }
        for (const auto &[key, page] : *other.m_pages) {
            if (!m_pages->contains(key))
                compare(key, page, none, changed);
        }
        std::sort(changed.begin(), changed.end());
        return changed;
    }
    bool sharesWith(const ChunkTable &other) const { return m_pages.sharesWith(other.m_pages); }

    friend bool operator==(const ChunkTable &a, const ChunkTable &b)
    {
        const Chunk blank{};
        for (const ChunkKey key : a.changedSince(b)) {
            const Chunk *first = a.find(key);
            const Chunk *second = b.find(key);
            if ((first ? *first : blank) != (second ? *second : blank))
                return false;
        }
        return true;
    }

private:
    using Page = std::array<Cow<Chunk>, 64>;

    static ChunkKey pageOf(ChunkKey key) { return {key.x >> 3, key.y >> 3}; }
    static std::size_t slotOf(ChunkKey key) { return static_cast<std::size_t>((key.y & 7) << 3 | (key.x & 7)); }
    static void compare(ChunkKey page, const Cow<Page> &a, const Cow<Page> &b, std::vector<ChunkKey> &changed)
    {
        if (a.sharesWith(b))
            return;
        for (int i = 0; i < 64; ++i) {
            if (!(*a)[static_cast<std::size_t>(i)].sharesWith((*b)[static_cast<std::size_t>(i)]))
                changed.push_back({page.x * 8 + (i & 7), page.y * 8 + (i >> 3)});
        }
    }

    Cow<std::unordered_map<ChunkKey, Cow<Page>, ChunkKeyHash>> m_pages;
};

} // namespace lozenge
