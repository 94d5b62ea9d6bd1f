#include "core/fallout/mapping/scripts.h"

#include "core/base/tr.h"
#include "core/fallout/numbering.h"

namespace lozenge::fallout {
namespace {

bool belongsToObjects(int kind) { return kind == ScriptKind::Item || kind == ScriptKind::Critter; }

Properties slotMembers(const ScriptSlot &slot, int order, Word usualOwner)
{
    Properties members;
    appendFields(members, slotFields(), slot);
    members.append(Property::ofInt(names().order, order));
    if (slot[SlotWord::OwnerId] != usualOwner)
        members.append(Property::ofInt(names().ownerId, slot[SlotWord::OwnerId]));
    if (slot[SlotWord::Pointer] != 0)
        members.append(Property::ofText(names().leftovers, QString::number(slot[SlotWord::Pointer])));
    return members;
}

void appendScript(Properties &properties, const ScriptSlot &slot, int order, Word usualOwner)
{
    properties.append(Property::ofInt(names().script, slot[SlotWord::Line]));
    properties.append(Property::ofClass(names().scriptSlot, names().slotClass, slotMembers(slot, order, usualOwner)));
}

/// `stored` is what leftovers() wrote: the count at that time, the blocks' trailers, then the unused slots.
void padList(ScriptList &list, const std::vector<Word> &stored)
{
    constexpr int kSlots = ScriptList::kBlockSlots;
    const auto at = [&](int index) { return index < std::ssize(stored) ? stored[index] : 0; };
    const int count = static_cast<int>(list.used.size());
    const int oldCount = std::clamp(at(0), 0, kMaxListLength);
    const int oldBlocks = ScriptList::blocksFor(oldCount);
    for (int block = 0; block < ScriptList::blocksFor(count); ++block) {
        list.trailers.push_back(count == oldCount ? at(1 + 2 * block) : std::min(kSlots, count - block * kSlots));
        list.trailers.push_back(block < oldBlocks ? at(2 + 2 * block) : 0);
    }
    for (int place = count; place % kSlots != 0; ++place) {
        ScriptSlot &slot = list.padding.emplace_back();
        for (int word = 0; word < SlotWord::Count && place >= oldCount; ++word)
            slot[word] = at(1 + 2 * oldBlocks + (place - oldCount) * SlotWord::Count + word);
    }
}

} // namespace

int scriptKindOf(Word pid) { return topByte(pid) == ObjectType::Critter ? ScriptKind::Critter : ScriptKind::Item; }

ScriptHandout::ScriptHandout(const MapRecord &map) : m_map(map)
{
    for (const int kind : {ScriptKind::Spatial, ScriptKind::Item, ScriptKind::Critter}) {
        int order = 0;
        for (const ScriptSlot &slot : map.scripts[kind].used) {
            const Word sid = slot[SlotWord::Sid];
            if (topByte(sid) == kind && slot[SlotWord::Line] >= 0 && !m_free.contains(sid))
                m_free.insert(sid, order);
            ++order;
        }
    }
}

void ScriptHandout::describe(const ObjectRecord &object, Properties &properties)
{
    const Word sid = object.words[ObjectWord::Sid];
    Word usualLine = -1;
    if (belongsToObjects(topByte(sid)) && m_free.contains(sid)) {
        const int order = m_free.take(sid);
        const ScriptSlot &slot = m_map.scripts[topByte(sid)].used[order];
        m_taken[topByte(sid)].insert(order);
        appendScript(properties, slot, order, object.words[ObjectWord::Id]);
        usualLine = slot[SlotWord::Line];
    } else if (sid != -1) {
        properties.append(Property::ofInt(names().sid, sid));
    }
    if (object.words[ObjectWord::ScriptLine] != usualLine)
        properties.append(Property::ofInt(names().scriptLine, object.words[ObjectWord::ScriptLine]));
}

std::vector<Object> ScriptHandout::takeSpatial(int elevation)
{
    const HexPlaces places;
    std::vector<Object> objects;
    const std::vector<ScriptSlot> &used = m_map.scripts[ScriptKind::Spatial].used;
    for (int order = 0; order < std::ssize(used); ++order) {
        const ScriptSlot &slot = used[order];
        const Word where = slot[SlotWord::Where];
        if (topByte(slot[SlotWord::Sid]) != ScriptKind::Spatial || m_free.value(slot[SlotWord::Sid], -1) != order
            || packedElevation(where) != elevation || packedHex(where) >= kHexCount)
            continue;
        m_taken[ScriptKind::Spatial].insert(order);
        Object &object = objects.emplace_back();
        object.className = names().spatialClass;
        object.shape = ObjectShape::Point;
        object.position = places.positionOf(packedHex(where));
        object.properties.append(Property::ofInt(names().radius, slot[SlotWord::Radius]));
        if (packedOrientation(where) != 0)
            object.properties.append(Property::ofInt(names().orientation, packedOrientation(where)));
        appendScript(object.properties, slot, order, -1);
    }
    return objects;
}

Properties ScriptHandout::loose() const
{
    Properties items;
    for (int kind = 0; kind < ScriptKind::Count; ++kind) {
        const std::vector<ScriptSlot> &used = m_map.scripts[kind].used;
        for (int order = 0; order < std::ssize(used); ++order) {
            if (m_taken[kind].contains(order))
                continue;
            Properties members{Property::ofInt(names().list, kind)};
            appendFields(members, looseSlotFields(), used[order]);
            items.append(Property::ofClass({}, names().looseClass, members + slotMembers(used[order], order, -1)));
        }
    }
    return items;
}

Properties ScriptHandout::leftovers() const
{
    Properties members;
    for (int kind = 0; kind < ScriptKind::Count; ++kind) {
        const ScriptList &list = m_map.scripts[kind];
        if (list.used.empty())
            continue;
        std::vector<Word> words{static_cast<Word>(list.used.size())};
        std::ranges::copy(list.trailers, std::back_inserter(words));
        for (const ScriptSlot &slot : list.padding)
            std::ranges::copy(slot, std::back_inserter(words));
        members.append(Property::ofText(names().scriptLists[kind], leftoverText(words)));
    }
    return members;
}

FreshIds::FreshIds(const Map &map)
{
    for (const Property &script : membersOf(map.properties, names().looseScripts)) {
        m_sids.insert(wordOf(script.members, names().sid, -1));
        m_objectIds.insert(wordOf(script.members, names().ownerId));
    }
    for (const Layer *layer : map.allLayers()) {
        for (const Object &object : layer->objects)
            note(object.properties);
    }
}

void FreshIds::note(const Properties &properties)
{
    m_objectIds.insert(wordOf(properties, names().objectId));
    for (const Properties *holder : {&properties, &membersOf(properties, names().scriptSlot)}) {
        if (const Word sid = wordOf(*holder, names().sid, -1); sid != -1)
            m_sids.insert(sid);
    }
    for (const Property &item : membersOf(properties, names().inventory))
        note(item.members);
}

Word FreshIds::sid(int kind)
{
    while (m_sids.contains(kind << 24 | ++m_lastSerial[kind])) {
    }
    return kind << 24 | m_lastSerial[kind];
}

Word FreshIds::objectId()
{
    while (m_objectIds.contains(++m_lastObjectId)) {
    }
    return m_lastObjectId;
}

ScriptGathering::Entry ScriptGathering::readSlot(const Properties &members, Word ownerId)
{
    ScriptSlot slot{};
    m_faults.readFields(members, slotFields(), slot);
    slot[SlotWord::OwnerId] = m_faults.number(named(members, names().ownerId), ownerId);
    slot[SlotWord::Pointer] = wordOf(members, names().leftovers);
    return {static_cast<quint32>(m_faults.number(named(members, names().order), -1)), slot};
}

ScriptSlot &ScriptGathering::addAttached(const Properties &properties, int kind, Word ownerId)
{
    auto [order, slot] = readSlot(membersOf(properties, names().scriptSlot), ownerId);
    const Word sid = slot[SlotWord::Sid];
    const bool fits = belongsToObjects(kind) ? belongsToObjects(topByte(sid)) : topByte(sid) == kind;
    // A script that was just attached, or an object that another program copied, has no slot of its own yet.
    if (!fits || m_attached.contains(sid)) {
        if (!m_fresh)
            m_fresh.emplace(m_map);
        std::tie(order, slot) = readSlot({}, ownerId);
        slot[SlotWord::Sid] = m_fresh->sid(kind);
    }
    slot[SlotWord::Line] = wordOf(properties, names().script);
    m_attached.insert(slot[SlotWord::Sid]);
    return m_entries[topByte(slot[SlotWord::Sid])].emplace(order, slot)->second;
}

void ScriptGathering::addOwned(const Properties &properties, ObjectRecord &object)
{
    const Word line = m_faults.number(named(properties, names().script), -1, -1, std::numeric_limits<Word>::max());
    const int kind = scriptKindOf(object.words[ObjectWord::Pid]);
    object.words[ObjectWord::Sid] = line < 0
        ? m_faults.number(named(properties, names().sid), -1)
        : addAttached(properties, kind, object.words[ObjectWord::Id])[SlotWord::Sid];
    const bool detached = line < 0 && named(properties, names().scriptSlot);
    object.words[ObjectWord::ScriptLine] = detached ? -1 : m_faults.number(named(properties, names().scriptLine), line);
}

void ScriptGathering::addSpatial(const Properties &properties, int hex, int elevation)
{
    if (m_faults.number(named(properties, names().script), -1, -1, std::numeric_limits<Word>::max()) < 0)
        m_faults.add(Tr::tr("it names no script; set its \"script\" to a line of scripts.lst"));
    ScriptSlot &slot = addAttached(properties, ScriptKind::Spatial, -1);
    slot[SlotWord::Radius] = m_faults.number(named(properties, names().radius), 0);
    slot[SlotWord::Where] =
        packPosition(hex, elevation, m_faults.number(named(properties, names().orientation), 0, 0, 7));
}

std::array<ScriptList, ScriptKind::Count> ScriptGathering::finish()
{
    for (const Property &script : membersOf(m_map.properties, names().looseScripts)) {
        auto [order, slot] = readSlot(script.members, -1);
        m_faults.readFields(script.members, looseSlotFields(), slot);
        m_entries[m_faults.number(named(script.members, names().list), 0, 0, ScriptKind::Count - 1)].emplace(order,
                                                                                                             slot);
    }
    std::array<ScriptList, ScriptKind::Count> lists;
    const Properties &leftovers = membersOf(m_map.properties, names().leftovers);
    for (int kind = 0; kind < ScriptKind::Count; ++kind) {
        if (std::ssize(m_entries[kind]) > kMaxListLength)
            m_faults.add(Tr::tr("there are more than %1 scripts of one kind").arg(kMaxListLength));
        for (const auto &[order, slot] : m_entries[kind])
            lists[kind].used.push_back(slot);
        padList(lists[kind], parseLeftovers(textProperty(leftovers, names().scriptLists[kind])));
    }
    return lists;
}

} // namespace lozenge::fallout
