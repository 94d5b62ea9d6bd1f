// A script is kept with the object that it belongs to, so that moving, copying and deleting need no bookkeeping.
// The file's lists are taken apart on reading and put together again on writing.
#pragma once

#include "core/fallout/mapping/fields.h"

#include <QHash>
#include <QSet>

#include <map>

namespace lozenge::fallout {

/// Hands a file's script slots out to their objects.
class ScriptHandout {
public:
    explicit ScriptHandout(const MapRecord &map);

    /// Appends the properties for an object's sid and script.
    void describe(const ObjectRecord &object, Properties &properties);
    /// With no ids yet.
    std::vector<Object> takeSpatial(int elevation);
    /// The slots that nothing took, as the items of a list.
    Properties loose() const;
    /// The padding of each list.
    Properties leftovers() const;

private:
    const MapRecord &m_map;
    QHash<Word, int> m_free; ///< By sid: the place in its list of a slot that an object may take.
    std::array<QSet<int>, ScriptKind::Count> m_taken;
};

/// Hands out numbers that a map does not use.
class FreshIds {
public:
    explicit FreshIds(const Map &map);

    Word sid(int kind);
    Word objectId();

private:
    void note(const Properties &properties);

    QSet<Word> m_sids;
    QSet<Word> m_objectIds;
    std::array<int, ScriptKind::Count> m_lastSerial{};
    Word m_lastObjectId = 0;
};

int scriptKindOf(Word pid);

/// Builds a file's script lists from its objects' properties.
class ScriptGathering {
public:
    ScriptGathering(const Map &map, Faults &faults) : m_map(map), m_faults(faults) {}

    /// Takes the object's script, if it has one, and sets its sid and script line.
    void addOwned(const Properties &properties, ObjectRecord &object);
    void addSpatial(const Properties &properties, int hex, int elevation);
    /// Adds the loose scripts and the padding.
    std::array<ScriptList, ScriptKind::Count> finish();

private:
    /// A slot's place in its list, and the slot. New ones have the highest place.
    using Entry = std::pair<quint32, ScriptSlot>;

    Entry readSlot(const Properties &members, Word ownerId);
    ScriptSlot &addAttached(const Properties &properties, int kind, Word ownerId);

    const Map &m_map;
    Faults &m_faults;
    std::optional<FreshIds> m_fresh;
    QSet<Word> m_attached;
    std::array<std::multimap<quint32, ScriptSlot>, ScriptKind::Count> m_entries;
};

} // namespace lozenge::fallout
