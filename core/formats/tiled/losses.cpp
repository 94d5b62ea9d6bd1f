#include "core/base/tr.h"
#include "core/formats/tiled/syntax/draft.h"
#include "core/formats/tiled/syntax/syntax.h"
#include "core/formats/tiled/tiled_file.h"

#include "core/formats/member_types.h"
#include <unordered_set>

namespace lozenge::tiled {
namespace {

/// Walks all that goes into the map's own file.
class LossFinder {
public:
    explicit LossFinder(const QString &path) : m_path(path), m_json(isJsonName(path)) {}

    void look(const Map &map)
    {
        lookAtOwner(map);
        for (const MapTileset &entry : map.tilesets) {
            look(entry.foreign);
            if (entry.tileset->source.empty())
                look(*entry.tileset);
        }
        for (const Layer *layer : map.allLayers()) {
            lookAtOwner(*layer);
            look(layer->name);
            look(layer->image.foreign);
            look(layer->objects);
        }
    }

    QStringList sentences() const
    {
        constexpr qsizetype kMostNames = 6;
        QStringList found;
        if (m_comments)
            found.append(Tr::tr("JSON cannot hold the comments of the XML file."));
        if (!m_names.isEmpty()) {
            const QString names = m_names.mid(0, kMostNames).join(u", ") + (m_names.size() > kMostNames ? ", …" : "");
            found.append(
                (m_json ? Tr::tr("JSON cannot hold these parts, which another program added to the XML file: %1.")
                        : Tr::tr("XML cannot hold these parts, which another program added to the JSON file: %1."))
                    .arg(names));
        }
        if (m_memberTypes)
            found.append(Tr::tr("JSON keeps the values of class members, but not that they are colours, files or "
                                "objects, and no project there says so."));
        if (m_controlCodes)
            found.append(Tr::tr("XML cannot hold the control characters in some names or texts."));
        return found;
    }

private:
    template <class Owner>
    void lookAtOwner(const Owner &owner)
    {
        look(owner.foreign);
        look(owner.properties, nullptr);
    }

    void look(const ForeignData &form)
    {
        if (!form || form->json == m_json || !m_seen.insert(form.get()).second)
            return;
        for (const Foreign::Entry &entry : form->entries) {
            look(entry.inner);
            if (entry.role != Foreign::Role::Unknown || canCross(entry) || entry.kind == Kind::Null)
                continue;
            const QString name = entry.name.empty() ? excerpt(entry.text) : excerpt(entry.name);
            if (entry.kind == Kind::Markup)
                m_comments = true;
            else if (m_names.size() < 100 && !m_names.contains(name))
                m_names.append(name);
        }
    }

    void look(const QString &text)
    {
        const auto isControl = [](QChar unit) {
            return unit < u' ' && unit != u'\n' && unit != u'\r' && unit != u'\t';
        };
        m_controlCodes = m_controlCodes || (!m_json && std::ranges::any_of(text, isControl));
    }

    bool isDeclared(const Property &member, const Property &holder)
    {
        if (!m_types)
            m_types = propertyTypesNear(m_path).value_or(PropertyTypes());
        const Property *declared = declaredMember(*m_types, holder.customType, member.name);
        return declared && declared->type == member.type;
    }

    /// `holder` is the class's value that they are the members of, or null.
    void look(const Properties &properties, const Property *holder)
    {
        for (const Property &property : properties) {
            const PropertyType type = property.type;
            if (m_json && holder
                && (type == PropertyType::Color || type == PropertyType::File || type == PropertyType::Object)
                && !isDeclared(property, *holder))
                m_memberTypes = true;
            if (const auto *text = std::get_if<QString>(&property.value))
                look(*text);
            look(property.foreign);
            look(property.members, type == PropertyType::Class ? &property : nullptr);
        }
    }

    void look(const ObjectList &objects)
    {
        for (const Object &object : objects) {
            lookAtOwner(object);
            look(object.name);
            look(object.text->text);
        }
    }

    void look(const Tileset &tileset)
    {
        lookAtOwner(tileset);
        look(tileset.image.foreign);
        for (const Tile &tile : tileset.tiles) {
            lookAtOwner(tile);
            look(tile.collision);
        }
        for (const TerrainSet &set : tileset.terrainSets) {
            lookAtOwner(set);
            for (const Terrain &terrain : set.terrains)
                lookAtOwner(terrain);
        }
    }

    QString m_path;
    bool m_json;
    std::optional<PropertyTypes> m_types;
    std::unordered_set<const Foreign *> m_seen;
    QStringList m_names;
    bool m_comments = false;
    bool m_memberTypes = false;
    bool m_controlCodes = false;
};

} // namespace

QStringList losses(const Map &map, const QString &path)
{
    LossFinder finder(path);
    finder.look(map);
    return finder.sentences();
}

} // namespace lozenge::tiled
