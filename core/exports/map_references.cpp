#include "core/exports/map_references.h"

#include "core/base/tr.h"
#include "core/fallout/fallout_file.h"
#include "core/formats/file_paths.h"
#include "core/map/conventions.h"

#include <QFileInfo>
#include <QSet>

#include <map>

namespace lozenge {
namespace {

/// One pass over everything in a map that can refer to something else.
class ReferenceWalk {
public:
    explicit ReferenceWalk(const Map &map) : m_map(map) {}

    void visitReferences()
    {
        for (const Layer *layer : m_map.allLayers()) {
            for (const Object &object : layer->objects)
                ++m_objectsById[object.id];
        }
        m_place = [] { return Problem{Tr::tr("the map")}; };
        visit(m_map.properties);
        for (const MapTileset &entry : m_map.tilesets)
            visit(*entry.tileset);
        for (const Layer *layer : m_map.allLayers())
            visit(*layer);
    }

    void visitCells()
    {
        for (const Layer *layer : m_map.allLayers()) {
            for (const auto &[gid, found] : cellsWithNoTile(*layer)) {
                m_place = [&, first = found.first] {
                    return Problem{Tr::tr("layer “%1”, cell %2,%3")
                                       .arg(layer->name, QString::number(first.column), QString::number(first.row)),
                                   layer->id, 0, first};
                };
                report(found.count == 1 ? noTile(gid) : Tr::tr("%1 (%2 cells)").arg(noTile(gid)).arg(found.count));
            }
        }
    }

    std::vector<Problem> problems;
    QSet<QString> files;

private:
    struct Occurrences {
        Cell first;
        qint64 count = 0;
    };

    static QString noTile(Gid gid) { return Tr::tr("no tileset has a tile for gid %1").arg(gid); }

    void report(const QString &cause)
    {
        problems.push_back(m_place());
        problems.back().text += ": " + cause;
    }

    /// The gids of a tileset that could not be read are unknown, not wrong.
    bool lacksTile(Gid gid) const
    {
        const TileRef tile = m_map.tileRef(gid);
        const bool listed = tile && (!tile.tileset().loadError.isEmpty() || tile.tileset().hasTile(tile.id));
        const bool unsized =
            tile && tile.tileset().isAtlas() && tile.tileset().image.pixels.isNull() && tile.tileset().tileCount() == 0;
        return gid != 0 && !listed && !unsized && m_map.picture(gid).isNull();
    }

    std::map<Gid, Occurrences> cellsWithNoTile(const Layer &layer)
    {
        constexpr Gid kRemembered = 1 << 22;
        std::map<Gid, Occurrences> found;
        for (const ChunkKey key : layer.cells.keys()) {
            const TileChunk &chunk = *layer.cells.find(key);
            for (int i = 0; i < kChunkSide * kChunkSide; ++i) {
                const Gid gid = withoutFlags(chunk[i]);
                if (gid < m_goodGids.size() && m_goodGids[gid])
                    continue;
                const Cell cell{key.cells().left + i % kChunkSide, key.cells().top + i / kChunkSide};
                if (lacksTile(gid) && m_map.contains(cell)) {
                    Occurrences &entry = found.try_emplace(gid, Occurrences{cell}).first->second;
                    entry = {std::min(entry.first, cell), entry.count + 1};
                } else if (gid < kRemembered && m_map.contains(cell)) {
                    m_goodGids.resize(std::max<std::size_t>(m_goodGids.size(), gid + 1));
                    m_goodGids[gid] = true;
                }
            }
        }
        return found;
    }

    bool exists(const FileRef &file)
    {
        const auto known = m_existing.constFind(file.path);
        // Addresses are never followed, so nothing is known against them.
        return known != m_existing.constEnd()
            ? *known
            : *m_existing.insert(file.path, !m_paths.mayOpen(file.path) || QFileInfo::exists(file.path));
    }

    static QString nameOf(const FileRef &file) { return file.written.isEmpty() ? file.path : file.written; }

    void visit(const Properties &properties, const QString &prefix = {})
    {
        for (qsizetype i = 0; i < properties.size(); ++i) {
            const Property &property = properties[i];
            const auto name = [&] { return prefix + (property.name.isEmpty() ? QString::number(i) : property.name); };
            if (const FileRef *file = std::get_if<FileRef>(&property.value); file && !file->empty()) {
                files.insert(file->path);
                if (!exists(*file))
                    report(Tr::tr("property “%1” names the missing file %2").arg(name(), nameOf(*file)));
            } else if (property.type == PropertyType::Object && property.toInt() != 0
                       && !m_objectsById.contains(property.toInt())) {
                report(
                    Tr::tr("property “%1” refers to object %2, which is not in the map").arg(name(), property.text()));
            } else if (!property.members.isEmpty()) {
                visit(property.members, name() + u'.');
            }
        }
    }

    void visit(const ImageRef &image)
    {
        files.insert(image.file.path);
        if (image.empty() || !image.pixels.isNull())
            return;
        if (image.file.empty())
            report(Tr::tr("the embedded image could not be read"));
        else
            report((exists(image.file) ? Tr::tr("the image %1 could not be read") : Tr::tr("the image %1 is missing"))
                       .arg(nameOf(image.file)));
    }

    void visit(const Tileset &tileset)
    {
        files.insert(tileset.source.path);
        const QString name = tileset.loadError.isEmpty() ? tileset.name : nameOf(tileset.source);
        m_place = [&] { return Problem{Tr::tr("tileset “%1”").arg(name)}; };
        if (!tileset.loadError.isEmpty())
            report(tileset.loadError);
        visit(tileset.image);
        visit(tileset.properties);
        const auto lacks = [&](int id) { return tileset.tileCount() > 0 && !tileset.hasTile(id); };
        for (const TerrainSet &set : tileset.terrainSets) {
            visit(set.properties);
            for (const Terrain &terrain : set.terrains)
                visit(terrain.properties);
            if (const auto id = std::find_if(set.marks.keyBegin(), set.marks.keyEnd(), lacks); id != set.marks.keyEnd())
                report(
                    Tr::tr("terrain set “%1” marks tile %2, which is not there").arg(set.name, QString::number(*id)));
        }
        for (auto tile = tileset.tiles.begin(); tile != tileset.tiles.end(); ++tile) {
            m_place = [&] { return Problem{Tr::tr("tileset “%1”, tile %2").arg(name, QString::number(tile.key()))}; };
            visit(tile->image);
            visit(tile->properties);
            if (const auto frame = std::ranges::find_if(tile->animation, lacks, &Frame::tile);
                frame != tile->animation.end())
                report(Tr::tr("its animation shows tile %1, which is not there").arg(frame->tile));
            for (const QString &id : textProperty(tile->properties, kFacingsProperty).split(u',', Qt::SkipEmptyParts)) {
                if (lacks(id.toInt()))
                    report(Tr::tr("its facings name tile %1, which is not there").arg(id.toInt()));
            }
        }
    }

    void visit(const Layer &layer)
    {
        m_place = [&] { return Problem{Tr::tr("layer “%1”").arg(layer.name), layer.id}; };
        visit(layer.image);
        visit(layer.properties);
        for (const Object &object : layer.objects) {
            m_place = [&] {
                return Problem{Tr::tr("layer “%1”, object %2").arg(layer.name, QString::number(object.id)), layer.id,
                               object.id};
            };
            visit(object);
        }
    }

    void visit(const Object &object)
    {
        if (int &count = m_objectsById[object.id]; count > 1 && object.id != 0)
            report(Tr::tr("%1 objects have this id").arg(std::exchange(count, 1)));
        if (lacksTile(withoutFlags(object.gid)))
            report(noTile(withoutFlags(object.gid)));
        visit(object.properties);
        if (!object.source || m_templates.contains(object.source->file.path))
            return;
        const ObjectTemplate &source = *object.source;
        m_templates.insert(source.file.path);
        files.insert(source.file.path);
        if (!source.loadError.isEmpty())
            report(Tr::tr("template %1: %2").arg(nameOf(source.file), source.loadError));
        visit(source.object.properties);
        if (source.tileset)
            files.insert(source.tileset->tileset->source.path);
    }

    const Map &m_map;
    const FilePaths m_paths{QStringLiteral("map")};
    std::function<Problem()> m_place; ///< Words are only made for what is reported.
    QHash<qint64, int> m_objectsById;
    QHash<QString, bool> m_existing;
    QSet<QString> m_templates;
    std::vector<bool> m_goodGids{true};
};

} // namespace

std::vector<Problem> checkMap(const Map &map)
{
    ReferenceWalk walk(map);
    walk.visitReferences();
    walk.visitCells();
    for (const QString &text : fallout::problems(map))
        walk.problems.push_back({text});
    return std::move(walk.problems);
}

QStringList filesUsedBy(const Map &map)
{
    ReferenceWalk walk(map);
    walk.visitReferences();
    walk.files.remove({});
    return walk.files.values();
}

} // namespace lozenge
