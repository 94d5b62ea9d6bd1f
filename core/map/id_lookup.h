#pragma once

#include <QSet>

#include <algorithm>
#include <vector>

namespace lozenge {

/// For asking of every object whether it is in a set. A large set's hash table would miss the cache each time.
class IdLookup {
public:
    explicit IdLookup(QSet<int> ids = {}) : m_ids(std::move(ids))
    {
        constexpr qsizetype kFewestWorthBits = 2000;
        constexpr int kMostBits = 1 << 24;
        if (m_ids.size() < kFewestWorthBits)
            return;
        for (const int id : std::as_const(m_ids)) {
            if (id < 0 || id >= kMostBits)
                continue;
            if (id >= std::ssize(m_bits))
                m_bits.resize(std::min(2 * id + 1, kMostBits));
            m_bits[id] = true;
        }
    }

    const QSet<int> &ids() const { return m_ids; }
    bool contains(int id) const { return id >= 0 && id < std::ssize(m_bits) ? m_bits[id] : m_ids.contains(id); }

private:
    QSet<int> m_ids;
    std::vector<bool> m_bits;
};

} // namespace lozenge
