#include "core/project/history.h"

#include <QScopedValueRollback>

#include <ranges>

namespace lozenge {
namespace {

/// The chunks and objects of `map` that `other` does not share.
qint64 bytesApart(const Map &map, const Map &other)
{
    constexpr qint64 kObjectBytes = 2 * sizeof(Object); // With its names and properties.
    const Layer none;
    qint64 bytes = 0;
    for (const Layer *layer : map.allLayers()) {
        const Layer *found = other.findLayer(layer->id);
        const Layer &twin = found ? *found : none;
        std::vector<const TileChunk *> chunks; // A fill puts one chunk in many places.
        for (const ChunkKey key : layer->cells.changedSince(twin.cells))
            chunks.push_back(layer->cells.find(key));
        std::erase(chunks, nullptr);
        std::ranges::sort(chunks);
        bytes += (std::ranges::unique(chunks).begin() - chunks.begin()) * qint64{sizeof(TileChunk)};
        // Removing one object moves all those after it, which stay shared.
        std::vector<const Object *> ours;
        std::vector<const Object *> theirs;
        for (const int index : layer->objects.changedSince(twin.objects)) {
            if (index < layer->objects.size())
                ours.push_back(&layer->objects[index]);
            if (index < twin.objects.size())
                theirs.push_back(&twin.objects[index]);
        }
        std::size_t kept = 0;
        for (const Object *object : ours)
            kept += kept < theirs.size() && theirs[kept] == object ? 1 : 0;
        bytes += std::ssize(ours) * qint64{sizeof(void *)} + qint64(ours.size() - kept) * kObjectBytes;
        for (const Object *object : ours)
            bytes += object->points.size() * qint64{sizeof(Vec)};
    }
    return bytes;
}

} // namespace

class History::Command : public QUndoCommand {
public:
    Command(History &history, Step step) : QUndoCommand(step.text), m_history(history), m_step(std::move(step)) {}

    /// The stack hands out its commands as const.
    Step &step() const { return m_step; }

    void undo() override
    {
        std::vector<SharedEdit> back;
        for (const SharedEdit &edit : m_step.sharedEdits | std::views::reverse)
            back.push_back({edit.after, edit.before});
        go(m_step.before, back, false);
    }
    void redo() override
    {
        if (!m_history.m_rebuilding)
            go(m_step.after, m_step.sharedEdits, true);
    }
    int id() const override { return m_step.mergeKey.isEmpty() ? -1 : 1; }
    bool mergeWith(const QUndoCommand *other) override
    {
        const Step &next = static_cast<const Command *>(other)->m_step;
        if (next.mergeKey != m_step.mergeKey || !m_history.m_mayMerge)
            return false;
        m_step.after = next.after;
        for (const SharedEdit &edit : next.sharedEdits) {
            if (!m_step.sharedEdits.empty() && isSameValue(m_step.sharedEdits.back().after, edit.before))
                m_step.sharedEdits.back().after = edit.after;
            else
                m_step.sharedEdits.push_back(edit);
        }
        m_step.bytes = std::max(m_step.bytes, next.bytes);
        return true;
    }

private:
    void go(const Snapshot &snapshot, const std::vector<SharedEdit> &edits, bool forward)
    {
        const QScopedValueRollback moving(m_history.m_moving, true);
        m_history.m_enter(snapshot, edits);
        if (m_step.effect)
            m_step.effect(forward);
        if (m_step.link)
            m_history.follow(*m_step.link, forward);
    }

    History &m_history;
    mutable Step m_step;
};

History::History(Enter enter, qint64 mostBytes) : m_enter(std::move(enter)), m_mostBytes(mostBytes)
{
    setUndoLimit(kMostSteps);
}

History::Step &History::stepAt(int index) const
{
    thread_local Step macro; // Only dialogs make those, on documents of their own.
    const auto *own = dynamic_cast<const Command *>(command(index));
    return own ? own->step() : macro;
}

void History::add(Step step, bool mayMerge)
{
    step.bytes = bytesApart(step.before.map, step.after.map);
    if (step.link)
        step.link->emplace_back(this);
    m_mayMerge = mayMerge;
    push(new Command(*this, std::move(step)));
    const auto isOwn = [this](int index) { return dynamic_cast<const Command *>(command(index)) != nullptr; };
    if (bytes() > m_mostBytes && std::ranges::all_of(std::views::iota(0, count()), isOwn))
        dropOldest();
}

void History::follow(const Link &link, bool forward)
{
    for (History *other : link) {
        const int next = other ? other->index() - (forward ? 0 : 1) : -1;
        if (next >= 0 && next < other->count() && !other->m_moving && other->stepAt(next).link.get() == &link)
            other->setIndex(next + (forward ? 1 : 0));
    }
}

qint64 History::bytes() const
{
    qint64 total = 0;
    for (int index = 0; index < count(); ++index)
        total += stepAt(index).bytes;
    return total;
}

/// The stack cannot lose its first commands, so it is filled again. The newest step always stays.
void History::dropOldest()
{
    std::vector<Step> kept;
    qint64 total = 0;
    for (int index = count() - 1; index >= 0; --index) {
        total += stepAt(index).bytes;
        if (total > m_mostBytes && !kept.empty())
            break;
        kept.push_back(stepAt(index));
    }
    const QScopedValueRollback rebuilding(m_rebuilding, true);
    m_mayMerge = false;
    clear();
    for (Step &step : kept | std::views::reverse) {
        const QSignalBlocker quiet(&step == &kept.front() ? nullptr : this);
        push(new Command(*this, std::move(step)));
    }
}

namespace {

/// As the update leaves it in a map that uses nothing else.
SharedValue updatedValue(const SharedValue &value, const std::function<void(Map &)> &update)
{
    Map map;
    if (const auto *tileset = std::get_if<Cow<Tileset>>(&value)) {
        map.tilesets.push_back({1, *tileset});
        update(map);
        return map.tilesets.front().tileset;
    }
    map.layers.push_back(map.makeLayer(LayerKind::Objects, {}));
    map.layers.front().objects.append(Object{.source = std::get<1>(value)});
    update(map);
    return map.layers.front().objects[0].source;
}

} // namespace

void History::rewrite(const std::function<void(Map &)> &update)
{
    for (int index = 0; index < count(); ++index) {
        update(stepAt(index).before.map);
        update(stepAt(index).after.map);
        for (SharedEdit &edit : stepAt(index).sharedEdits)
            edit = {updatedValue(edit.before, update), updatedValue(edit.after, update)};
    }
}

} // namespace lozenge
