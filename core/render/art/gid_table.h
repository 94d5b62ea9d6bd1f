#pragma once

#include "core/map/tile_data.h"

#include <unordered_map>

namespace lozenge {

/// A small value for each gid, flags included. Usual gids are found by indexing.
template <class Value>
class GidTable {
public:
    /// Value{} until it is set. The reference is good until the next call.
    Value &operator[](Gid gid)
    {
        std::vector<Value> &values = m_byFlags[gid >> 28];
        return withoutFlags(gid) < values.size() ? values[withoutFlags(gid)] : slowSlot(gid);
    }

    /// Value{} when it is not set, and for the highest gids.
    Value value(Gid gid) const
    {
        const std::vector<Value> &values = m_byFlags[gid >> 28];
        return withoutFlags(gid) < values.size() ? values[withoutFlags(gid)] : Value{};
    }

private:
    static constexpr std::size_t kLimit = 1 << 17;

    Value &slowSlot(Gid gid)
    {
        if (withoutFlags(gid) < kLimit) {
            std::vector<Value> &values = m_byFlags[gid >> 28];
            values.resize(withoutFlags(gid) + 1);
            return values.back();
        }
        if (m_high.size() > kLimit)
            m_high.clear();
        return m_high[gid];
    }

    std::array<std::vector<Value>, 16> m_byFlags;
    std::unordered_map<Gid, Value> m_high;
};

} // namespace lozenge
