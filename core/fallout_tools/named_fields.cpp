#include "core/fallout_tools/named_fields.h"

#include "core/edit/objects/object_store.h"
#include "core/edit/properties/field_maker.h"
#include "core/fallout/catalogue.h"
#include "core/fallout/fallout_game.h"
#include "core/fallout/game/directions.h"
#include "core/fallout/mapping/fields.h"
#include "core/fallout/rules/entrances.h"
#include "core/fallout/rules/inventory.h"
#include "core/fallout/rules/switches.h"

namespace lozenge::fallout {
namespace {

using PanelField = lozenge::Field;
using PanelFields = lozenge::Fields;

/// How a number is read from an object's properties, and put back.
struct WordAccess {
    std::function<Word(const Properties &)> get;
    std::function<void(Properties &, Word)> set;
};

WordAccess ownWord(const QString &name)
{
    return {[name](const Properties &properties) { return wordOf(properties, name); },
            [name](Properties &properties, Word word) { setWord(properties, name, word); }};
}

WordAccess critterWord(const QString &name)
{
    return {[name](const Properties &properties) { return wordOf(membersOf(properties, names().critter), name); },
            [name](Properties &properties, Word word) { setMember(properties, names().critter, name, word); }};
}

class NamedFields {
public:
    NamedFields(const Map &map, const FieldMaker<Object> &make)
        : m_map(map), m_game(FalloutGame::of(map)->sharedData()), m_make(make), m_first(*make.things().front())
    {
    }

    PanelFields all(const FieldDialogs &dialogs)
    {
        addTitle();
        addScript();
        if (m_make.all([](const Object &object) { return object.className == names().spatialClass; })) {
            m_fields.push_back(number(Tr::tr("Radius"), ownWord(names().radius), 0, kFalloutHexes));
            return std::move(m_fields);
        }
        addDestination(dialogs.destination);
        addSwitches(Tr::tr("State"), {{Switch::Locked, Tr::tr("Locked")}, {Switch::Open, Tr::tr("Open")}});
        addInventory(dialogs.inventory);
        addCritter();
        if (m_make.all([](const Object &object) {
                return topByte(wordOf(object.properties, names().pid)) == ObjectType::Critter;
            }))
            m_fields.push_back(
                choice(Tr::tr("Facing"), ownWord(names().orientation), listingOf(directionNames()), false));
        addLight();
        addSwitches(Tr::tr("Body"), {{Switch::Blocks, Tr::tr("Blocks")}, {Switch::Flat, Tr::tr("Flat")}});
        if (addSwitches(Tr::tr("Lets through"),
                        {{Switch::LightPasses, Tr::tr("Light")}, {Switch::ShotsPass, Tr::tr("Shots")}}))
            addTranslucency();
        return std::move(m_fields);
    }

private:
    static Listing listingOf(const QStringList &titles)
    {
        Listing listing;
        for (const QString &title : titles)
            listing.insert(static_cast<int>(listing.size()), title);
        return listing;
    }

    PanelField number(const QString &label, const WordAccess &word, double lowest, double highest) const
    {
        return limited(
            m_make.field(
                FieldKind::Integer, label, [word](const Object &object) { return qint64{word.get(object.properties)}; },
                [word](Object &object, const QVariant &value) { word.set(object.properties, value.toInt()); }),
            lowest, highest);
    }

    /// Numbers that the objects have and the list lacks are added to it.
    PanelField choice(const QString &label, const WordAccess &word, Listing listing, bool numbered = true) const
    {
        for (const Object *object : m_make.things()) {
            if (!listing.contains(word.get(object->properties)))
                listing.insert(word.get(object->properties), Tr::tr("Not listed"));
        }
        const QList<int> numbers = listing.keys();
        PanelField made = m_make.field(
            FieldKind::Choice, label,
            [word, numbers](const Object &object) {
                return static_cast<int>(std::ranges::lower_bound(numbers, word.get(object.properties))
                                        - numbers.begin());
            },
            [word, numbers](Object &object, const QVariant &index) {
                word.set(object.properties, numbers.value(index.toInt()));
            });
        for (const int each : numbers)
            made.choices.append(numbered ? choiceText(listing, each) : listing[each]);
        return made;
    }

    /// A list of nothing but "None" is one whose file is missing.
    void addListed(const QString &label, const WordAccess &word, const Listing &listing, const QString &byNumber)
    {
        m_fields.push_back(listing.isEmpty() || listing.lastKey() == 0
                               ? setWhenDone(explained(number(label, word, 0, 99'999), byNumber))
                               : choice(label, word, listing));
    }

    bool addSwitches(const QString &label, const QList<std::pair<Switch, QString>> &switches)
    {
        PanelFields parts;
        for (const auto &[which, title] : switches) {
            if (!m_make.all([&](const Object &object) { return hasSwitch(*m_game, object.properties, which); }))
                continue;
            parts.push_back(m_make.field(
                FieldKind::Bool, title, [which](const Object &object) { return isOn(object.properties, which); },
                [which, game = m_game](Object &object, const QVariant &on) {
                    setSwitch(*game, object.properties, which, on.toBool());
                }));
        }
        if (!parts.empty())
            m_fields.push_back(rowField(label, parts));
        return !parts.empty();
    }

    void addTitle()
    {
        QMap<QString, int> kinds;
        const bool alike = m_make.all([&](const Object &object) {
            return object.className == m_first.className
                && wordOf(object.properties, names().pid) == wordOf(m_first.properties, names().pid);
        });
        for (const Object *object : m_make.things())
            ++kinds[alike ? objectTitle(m_map, m_first) : object->className];
        QStringList parts;
        for (const auto [kind, count] : kinds.asKeyValueRange())
            parts.append(m_make.things().size() == 1 ? kind : Tr::tr("%L1 × %2").arg(count).arg(kind));
        QString title = parts.join(QStringLiteral(", "));
        if (const QString sort = sortName(m_map, m_first); alike && !title.contains(sort, Qt::CaseInsensitive))
            title = Tr::tr("%1 (%2)").arg(title, sort);
        m_fields.push_back({.kind = FieldKind::Heading, .label = title, .key = QStringLiteral("selected")});
    }

    void addScript()
    {
        if (!m_make.all([](const Object &object) {
                return topByte(wordOf(object.properties, names().pid)) < ObjectType::Tile;
            }))
            return;
        addListed(Tr::tr("Script"),
                  {[](const Properties &properties) {
                       return std::clamp(wordOf(properties, names().script, -1), -1, 1 << 30) + 1;
                   },
                   [](Properties &properties, Word word) {
                       setProperty(properties, Property::ofInt(names().script, word - 1));
                   }},
                  scriptChoices(*m_game),
                  Tr::tr("Its number in scripts.h, or 0 for none. No game folder has scripts.lst."));
    }

    void addDestination(const std::function<void()> &open)
    {
        const auto destination = [version = versionOf(m_map)](const Object &object) {
            return destinationOf(object.properties, version);
        };
        const std::optional<Destination> first = destination(m_first);
        if (!first || !m_make.all([&](const Object &object) { return destination(object).has_value(); }))
            return;
        const bool alike = m_make.all([&](const Object &object) { return destination(object) == first; });
        m_fields.push_back(
            infoField(Tr::tr("Leads to"), alike ? describeDestination(m_map, *first) : Tr::tr("various")));
        m_fields.back().open = open;
    }

    void addInventory(const std::function<void()> &open)
    {
        if (m_make.things().size() > 1 || !canCarry(*m_game, m_first.properties))
            return;
        QStringList carried;
        for (const Property &entry : membersOf(m_first.properties, names().inventory)) {
            const Word quantity = wordOf(entry.members, names().quantity, 1);
            const QString name = kindName(m_map, {.properties = entry.members});
            carried.append(quantity == 1 ? name : Tr::tr("%L1 × %2").arg(quantity).arg(name));
        }
        m_fields.push_back(
            infoField(Tr::tr("Inventory"), carried.isEmpty() ? Tr::tr("Empty") : carried.join(QStringLiteral(", "))));
        m_fields.back().open = open;
    }

    void addCritter()
    {
        if (!addSwitches(Tr::tr("Life"), {{Switch::Dead, Tr::tr("Dead")}}))
            return;
        m_fields.push_back(number(Tr::tr("Hit points"), critterWord("hitPoints"), -9999, 9999));
        addListed(Tr::tr("AI packet"), critterWord("aiPacket"), m_game->listing(GameList::AiPackets),
                  Tr::tr("Its packet_num. No game folder has data/ai.txt."));
        const WordAccess team = critterWord("team");
        Listing teams = m_game->listing(GameList::Teams);
        for (const Layer *layer : m_map.allLayers()) {
            for (const Object &object : layer->objects) {
                if (object.className == objectClasses()[ObjectType::Critter]
                    && !teams.contains(team.get(object.properties)))
                    teams.insert(team.get(object.properties), Tr::tr("With %1").arg(objectTitle(m_map, object)));
            }
        }
        if (teams.lastKey() < std::numeric_limits<int>::max())
            teams.insert(teams.lastKey() + 1, Tr::tr("A new team"));
        m_fields.push_back(choice(Tr::tr("Team"), team, teams));
    }

    void addLight()
    {
        if (!addSwitches(Tr::tr("Light"), {{Switch::Lit, Tr::tr("Lit")}})
            || !m_make.all([](const Object &object) { return isOn(object.properties, Switch::Lit); }))
            return;
        m_fields.push_back(number(Tr::tr("Light radius"), ownWord(names().lightRadius), 0, kMaxLightRadius));
        m_fields.push_back(number(Tr::tr("Strength, %"),
                                  {[](const Properties &properties) {
                                       return qRound(100.0 * wordOf(properties, names().lightStrength) / kFullLight);
                                   },
                                   [](Properties &properties, Word percent) {
                                       setWord(properties, names().lightStrength, percent * kFullLight / 100);
                                   }},
                                  1, 100));
    }

    void addTranslucency()
    {
        constexpr Word kTints = 0xF4000;
        m_fields.push_back(choice(Tr::tr("Translucent"),
                                  {[](const Properties &properties) { return flagsIn(properties) & kTints; },
                                   [](Properties &properties, Word tint) {
                                       setFlags(properties, tint == 0 ? kTints : kTranslucencyFlags, false);
                                       setFlags(properties, tint, true);
                                   }},
                                  {{0, Tr::tr("No")},
                                   {0x4000, Tr::tr("Red")},
                                   {0x10000, Tr::tr("Wall")},
                                   {0x20000, Tr::tr("Glass")},
                                   {0x40000, Tr::tr("Steam")},
                                   {0x80000, Tr::tr("Energy")}},
                                  false));
    }

    const Map &m_map;
    std::shared_ptr<const GameData> m_game;
    const FieldMaker<Object> &m_make;
    const Object &m_first;
    PanelFields m_fields;
};

} // namespace

Listing scriptChoices(const GameData &game)
{
    Listing choices{{0, Tr::tr("None")}};
    for (const auto [line, name] : game.listing(GameList::Scripts).asKeyValueRange())
        choices.insert(choices.cend(), line + 1, name);
    return choices;
}

QString choiceText(const Listing &listing, int number)
{
    return number <= 0 ? listing.value(number)
                       : listing.value(number) + QStringLiteral(" (") + QString::number(number) + u')';
}

void nameFields(lozenge::Fields &fields, const Map &map, const QSet<int> &objectIds, const FieldDialogs &dialogs)
{
    std::vector<const Object *> objects;
    for (const ObjectSlot slot : FalloutGame::of(map) ? findObjects(map, objectIds) : std::vector<ObjectSlot>())
        objects.push_back(&objectAt(map, slot));
    const auto isTheGames = [](const Object *object) {
        return named(object->properties, names().pid) || object->className == names().spatialClass;
    };
    if (objects.empty() || !std::ranges::all_of(objects, isTheGames))
        return;
    const FieldMaker<Object> make(objects, [objectIds](Map &edited, const std::function<void(Object &)> &change) {
        for (const ObjectSlot slot : findObjects(edited, objectIds))
            editObject(edited, slot, change);
    });

    const auto place = std::ranges::find(fields, QStringLiteral("object"), &PanelField::key);
    PanelFields stored(fields.begin(), place);
    std::erase_if(stored, [](const PanelField &field) { return field.label == Tr::tr("Selected"); });
    for (PanelField &field : stored) {
        if (field.label == names().script)
            field.label = Tr::tr("script, from 0");
    }
    fields.erase(fields.begin(), place);
    fields.insert_range(fields.begin(), NamedFields(map, make).all(dialogs));
    fields.push_back(groupField(Tr::tr("Stored fields"), Tr::tr("as the file has them"), std::move(stored)));
}

} // namespace lozenge::fallout
