#include "core/base/tr.h"
#include "core/fallout/fallout_file.h"
#include "core/fallout/mapping/mapping.h"
#include "core/fallout/rules/list_checks.h"
#include "core/map/conventions.h"
#include "core/map/view.h"

#include <QSet>

namespace lozenge::fallout {
namespace {

using NameSet = QSet<QString>;

NameSet namesOf(const Fields &fields, NameSet others = {})
{
    for (const Field &field : fields) {
        others.insert(field.name);
        if (field.form == Field::Form::Position)
            others.unite({names().elevation, names().orientation});
    }
    return others;
}

/// Finds the properties that no word of a MAP holds.
class StrayProperties {
public:
    explicit StrayProperties(int version) : m_version(version) {}

    void note(const Properties &properties, const NameSet &known, const QString &except = {})
    {
        for (const Property &property : properties) {
            if (!known.contains(property.name) && property.name != except)
                m_found.insert(property.name);
        }
    }

    void noteObject(const Properties &properties, bool spatial, bool held)
    {
        const TailLayout *tail = spatial ? nullptr : tailIn(properties, m_version);
        note(properties, spatial ? m_spatial : held ? m_held : m_object, tail ? tail->name : QString());
        note(membersOf(properties, names().scriptSlot), m_slot);
        if (tail)
            note(membersOf(properties, tail->name), namesOf(tail->fields));
        for (const Property &entry : membersOf(properties, names().inventory))
            noteObject(entry.members, false, true);
    }

    QStringList found() const { return m_found.values(); }

private:
    const Names &n = names();
    const NameSet m_object = namesOf(
        objectFields(), {n.hex, n.script, n.scriptSlot, n.scriptLine, n.sid, n.inventory, n.capacity, n.leftovers});
    const NameSet m_held = m_object + NameSet{n.quantity, n.elevation};
    const NameSet m_spatial{n.script, n.scriptSlot, n.radius, n.orientation};
    const NameSet m_slot = namesOf(slotFields(), {n.order, n.ownerId, n.leftovers});
    int m_version;
    NameSet m_found;
};

QString shortList(QStringList items)
{
    constexpr int kShown = 6;
    items.sort();
    items.removeDuplicates();
    return items.mid(0, kShown).join(QStringLiteral(", "))
        + (items.size() > kShown ? QStringLiteral(", …") : QString());
}

bool hasStyle(const Layer &layer)
{
    return layer.opacity != 1 || layer.tint.isValid() || layer.blend != BlendMode::Normal || layer.parallax != Vec{1, 1}
    || layer.offset != (layer.className == kRoofClass ? kFalloutRoofOffset : Vec{});
}

bool hasMoreThanFields(const Object &object)
{
    return !object.name.isEmpty() || object.rotation != 0 || object.opacity != 1 || object.gid != 0
        || object.size != Vec{} || !object.points.isEmpty()
        || !(object.className.isEmpty() || objectClasses().contains(object.className));
}

} // namespace

QStringList losses(const Map &map)
{
    if (!hasFalloutGrid(map))
        return {};
    const Names &n = names();
    StrayProperties stray(wordOf(map.properties, n.version, 20));
    stray.note(map.properties,
               namesOf(headerFields(),
                       {kOriginProperty, n.name, n.savedGame, n.otherFlags, n.gzipped, n.globals, n.locals,
                        n.globalCount, n.localCount, n.looseScripts, n.leftovers}));
    NameSet ofLayers(n.cellFlags.begin(), n.cellFlags.end());
    ofLayers.unite({kGridProperty, n.storeSquares, n.keepOrder});
    const NameSet usualLayers{QStringLiteral("floor"), QStringLiteral("objects"), QStringLiteral("scripts"),
                              QStringLiteral("roof")};
    QStringList styled;
    QStringList extra;
    QStringList objects;
    QStringList walkers;
    for (const Layer *layer : map.allLayers()) {
        stray.note(layer->properties, ofLayers);
        if (hasStyle(*layer))
            styled.append(layer->name);
        if (layer->className != kElevationClass && !usualLayers.contains(layer->name))
            extra.append(layer->name);
        for (const Object &object : layer->objects) {
            stray.noteObject(object.properties, object.className == n.spatialClass, false);
            if (object.className == kWalkerClass)
                walkers.append(QString::number(object.id));
            else if (hasMoreThanFields(object))
                objects.append(QString::number(object.id));
        }
    }
    QStringList art;
    for (const MapTileset &entry : map.tilesets) {
        if (entry.tileset->className != gameTileset().className || !entry.tileset->tiles.isEmpty())
            art.append(entry.tileset->name);
    }

    QStringList lost;
    const auto report = [&](const QStringList &items, const QString &sentence) {
        if (!items.isEmpty())
            lost.append(sentence.arg(shortList(items)));
    };
    report(art, Tr::tr("A MAP keeps only tile numbers, for which the game shows its own art. Tilesets left out: %1."));
    report(stray.found(), Tr::tr("A MAP has no place for these properties: %1."));
    report(extra, Tr::tr("Layers become floor, objects and roof. Their content is kept, but not these layers: %1."));
    report(styled, Tr::tr("Opacity, tint, blend mode, offset and parallax are left out of these layers: %1."));
    report(objects, Tr::tr("Name, class, shape, tile, rotation and opacity are left out of these objects: %1."));
    report(walkers, Tr::tr("Walkers are no part of the game, and are left out: %1."));
    for (const QString &fault : beyondTheLists(map))
        lost.append(Tr::tr("The game may crash or refuse this map: %1.").arg(fault));
    return lost;
}

} // namespace lozenge::fallout
