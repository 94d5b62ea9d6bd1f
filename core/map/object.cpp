#include "core/map/object.h"

namespace lozenge {

bool Object::operator==(const Object &other) const = default;

int ObjectList::indexOf(int id) const
{
    for (int index = 0; index < m_size; ++index) {
        if ((*this)[index].id == id)
            return index;
    }
    return -1;
}

void ObjectList::append(Cow<Object> object)
{
    auto &blocks = m_blocks.edit();
    if (slotOf(m_size) == 0)
        blocks.emplace_back();
    blocks.back().edit().push_back(std::move(object));
    ++m_size;
}

std::vector<int> ObjectList::changedSince(const ObjectList &other) const
{
    std::vector<int> changed;
    const int common = std::min(m_size, other.m_size);
    for (int start = 0; start < common; start += kBlockSize) {
        if ((*m_blocks)[blockOf(start)].sharesWith((*other.m_blocks)[blockOf(start)]))
            continue;
        for (int index = start; index < std::min(common, start + kBlockSize); ++index) {
            if (!shared(index).sharesWith(other.shared(index)))
                changed.push_back(index);
        }
    }
    for (int index = common; index < std::max(m_size, other.m_size); ++index)
        changed.push_back(index);
    return changed;
}

bool ObjectList::operator==(const ObjectList &other) const { return m_blocks == other.m_blocks; }

} // namespace lozenge
