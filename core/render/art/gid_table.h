#pragma once

#include "core/map/tile_data.h"

#include <memory>
#include <unordered_map>

namespace lozenge {

/// A small value for each gid, flags included. Any thread may call value(); the owner guards the rest with a lock.
template <class Value>
class GidTable {
public:
    /// Value{} when it is not set, and for the highest gids.
    Value value(Gid gid) const
    {
        const Block *block = isUsual(gid) ? m_blocks[blockOf(gid)].load(std::memory_order_acquire) : nullptr;
        return block ? (*block)[gid % kBlockSize].load(std::memory_order_acquire) : Value{};
    }

    /// Likewise, but it knows the highest gids too.
    Value find(Gid gid) const
    {
        const auto high = m_high.find(gid);
        return high == m_high.end() ? value(gid) : high->second;
    }

    void set(Gid gid, Value value)
    {
        if (!isUsual(gid)) {
            if (m_high.size() > kLimit)
                m_high.clear();
            m_high[gid] = value;
            return;
        }
        std::atomic<Block *> &block = m_blocks[blockOf(gid)];
        if (!block)
            block = m_owned.emplace_back(std::make_unique<Block>()).get();
        (*block)[gid % kBlockSize].store(value, std::memory_order_release);
    }

private:
    static constexpr Gid kLimit = 1 << 17;
    static constexpr Gid kBlockSize = 1024;
    using Block = std::array<std::atomic<Value>, kBlockSize>;

    static bool isUsual(Gid gid) { return withoutFlags(gid) < kLimit; }
    static std::size_t blockOf(Gid gid) { return withoutFlags(gid) / kBlockSize * 16 + (gid >> 28); }

    std::array<std::atomic<Block *>, std::size_t{kLimit} / kBlockSize * 16> m_blocks{};
    std::vector<std::unique_ptr<Block>> m_owned;
    std::unordered_map<Gid, Value> m_high;
};

} // namespace lozenge
