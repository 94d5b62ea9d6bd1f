#include "core/fallout/rules/settling.h"

#include "core/fallout/mapping/scripts.h"
#include "core/fallout/rules/entrances.h"

namespace lozenge::fallout {
namespace {

class Settler {
public:
    explicit Settler(const Map &map) : m_map(map) {}

    void adopt(Properties &properties, bool spatial)
    {
        if (!spatial && !named(properties, n.pid))
            return;
        for (const QString &name : {n.combatId, n.leftovers})
            removeProperty(properties, name);
        if (!spatial)
            setProperty(properties, Property::ofInt(n.objectId, fresh().objectId()));
        renewSlot(properties, spatial);
        for (Property &property : properties) {
            if (property.name != n.inventory)
                continue;
            for (Property &entry : property.members)
                adopt(entry.members, false);
        }
    }

    void follow(const Properties &before, Properties &after, bool spatial)
    {
        const auto changed = [&](const QString &name, Word fallback) {
            return wordOf(before, name, fallback) != wordOf(after, name, fallback);
        };
        if (changed(n.script, -1))
            renewSlot(after, spatial);
        if (changed(n.lightStrength, 0))
            setFlags(after, kLightFlag, wordOf(after, n.lightStrength) > 0);
        if (membersOf(before, n.exit) != membersOf(after, n.exit))
            fitExitArt(after);
        const QString ladder = QStringLiteral("ladder");
        if (wordOf(membersOf(before, ladder), n.hex, -1) < 0 && wordOf(membersOf(after, ladder), n.hex, -1) >= 0
            && wordOf(membersOf(before, ladder), n.map) == kTownMap
            && wordOf(membersOf(after, ladder), n.map) == kTownMap)
            setMember(after, ladder, n.map, kThisMap);
        followInventory(membersOf(before, n.inventory), after);
    }

private:
    FreshIds &fresh() { return m_fresh ? *m_fresh : m_fresh.emplace(m_map); }

    /// An old slot would point at variables that belong to another object or script.
    void renewSlot(Properties &properties, bool spatial)
    {
        for (const QString &name : {n.sid, n.scriptLine, n.scriptSlot})
            removeProperty(properties, name);
        if (wordOf(properties, n.script, -1) < 0)
            return;
        const int kind = spatial ? int{ScriptKind::Spatial} : scriptKindOf(wordOf(properties, n.pid));
        properties.append(Property::ofClass(n.scriptSlot, n.slotClass, {Property::ofInt(n.sid, fresh().sid(kind))}));
    }

    /// Entries have no ids that could be trusted, so only a list that keeps its length is compared.
    void followInventory(const Properties &before, Properties &holder)
    {
        Properties entries = membersOf(holder, n.inventory);
        if (entries.size() != before.size() || entries == before)
            return;
        for (qsizetype index = 0; index < entries.size(); ++index) {
            if (const Properties &old = before[index].members;
                wordOf(old, n.objectId) == wordOf(entries[index].members, n.objectId))
                follow(old, entries[index].members, false);
        }
        std::ranges::find(holder, n.inventory, &Property::name)->members = entries;
    }

    const Names &n = names();
    const Map &m_map;
    std::optional<FreshIds> m_fresh;
};

/// By id, the objects of `before` that are no longer in the same place in `after`.
QHash<int, const Object *> displacedObjects(const Map &before, const Map &after)
{
    QHash<int, const Object *> found;
    for (const Layer *layer : before.allLayers()) {
        const Layer *later = after.findLayer(layer->id);
        for (const int index : layer->objects.changedSince(later ? later->objects : ObjectList())) {
            if (index < layer->objects.size())
                found.insert(layer->objects[index].id, &layer->objects[index]);
        }
    }
    return found;
}

} // namespace

void settleObjects(const Map &before, Map &after)
{
    const QHash<int, const Object *> earlier = displacedObjects(before, after);
    Settler settler(after);
    for (Layer *layer : after.allLayers()) {
        const Layer *old = before.findLayer(layer->id);
        for (const int index : layer->objects.changedSince(old ? old->objects : ObjectList())) {
            if (index >= layer->objects.size())
                continue;
            const Object &object = layer->objects[index];
            const Object *was = earlier.value(object.id);
            const bool spatial = object.className == names().spatialClass;
            if (!was)
                settler.adopt(layer->objects.edit(index).properties, spatial);
            else if (was != &object && was->properties != object.properties)
                settler.follow(was->properties, layer->objects.edit(index).properties, spatial);
        }
    }
}

} // namespace lozenge::fallout
