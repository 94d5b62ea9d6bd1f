#include "core/exports/map_references.h"

#include "core/base/tr.h"
#include "core/formats/file_paths.h"
#include "core/map/conventions.h"

#include <QFileInfo>
#include <QSet>

#include "core/map/file_references.h"
#include "core/map/game.h"
#include "core/map/stack.h"
#include <map>

namespace lozenge {
namespace {

QString nameOfFile(const FileRef &file) { return file.written.isEmpty() ? file.path : file.written; }

Problem problemAt(const PartPlace &place)
{
    const int layerId = place.layer ? place.layer->id : 0;
    if (const Tileset *tileset = place.tileset) {
        const QString name = tileset->loadError.isEmpty() ? tileset->name : nameOfFile(tileset->source);
        return {place.tile < 0 ? Tr::tr("tileset “%1”").arg(name)
                               : Tr::tr("tileset “%1”, tile %2").arg(name, QString::number(place.tile))};
    }
    if (!place.layer)
        return {Tr::tr("the map")};
    if (!place.object)
        return {Tr::tr("layer “%1”").arg(place.layer->name), layerId};
    return {Tr::tr("layer “%1”, object %2").arg(place.layer->name, QString::number(place.object->id)), layerId,
            place.object->id};
}

class MapCheck {
public:
    explicit MapCheck(const Map &map) : m_map(map)
    {
        for (const Layer *layer : map.allLayers()) {
            for (const Object &object : layer->objects)
                ++m_objectsById[object.id];
        }
    }

    void visitReferences()
    {
        PartVisitor visitor;
        visitor.properties = [this](const Properties &properties, const QString &, const PartPlace &place) {
            visit(properties, place);
            return std::nullopt;
        };
        visitor.image = [this](const ImageRef &image, const PartPlace &place) {
            visit(image, place);
            return std::nullopt;
        };
        visitor.file = [this](const FileRef &file, FileUse use, const QString &loadError, const PartPlace &place) {
            if (!loadError.isEmpty())
                report(place,
                       use == FileUse::Template ? Tr::tr("template %1: %2").arg(nameOfFile(file), loadError)
                                                : loadError);
            else
                checkSpelling(file, place);
            return std::nullopt;
        };
        walkParts(m_map, visitor);
        for (const MapTileset &entry : m_map.tilesets)
            visitTileIds(*entry.tileset);
        QHash<int, qsizetype> rankOfLayer;
        for (const Layer *layer : m_map.allLayers()) {
            rankOfLayer.insert(layer->id, rankOfLayer.size() + 1);
            for (const Object &object : layer->objects)
                visit(object, {.layer = layer, .object = &object});
        }
        std::ranges::stable_sort(problems, {}, [&](const Problem &problem) {
            return std::pair(rankOfLayer.value(problem.layerId), problem.objectId);
        });
    }

    void visitCells()
    {
        for (const Layer *layer : m_map.allLayers()) {
            for (const auto &[gid, found] : cellsWithNoTile(*layer)) {
                const QString cause =
                    found.count == 1 ? noTile(gid) : Tr::tr("%1 (%2 cells)").arg(noTile(gid)).arg(found.count);
                problems.push_back({Tr::tr("layer “%1”, cell %2,%3: %4")
                                        .arg(layer->name, QString::number(found.first.column),
                                             QString::number(found.first.row), cause),
                                    layer->id, 0, found.first});
            }
        }
    }

    std::vector<Problem> problems;

private:
    struct Occurrences {
        Cell first;
        qint64 count = 0;
    };

    static QString noTile(Gid gid) { return Tr::tr("no tileset has a tile for gid %1").arg(gid); }

    /// A tileset is met again in each template that uses it.
    void report(const PartPlace &place, const QString &cause)
    {
        Problem problem = problemAt(place);
        problem.text += ": " + cause;
        if (place.tileset && m_ofTilesets.contains(problem.text))
            return;
        if (place.tileset)
            m_ofTilesets.insert(problem.text);
        problems.push_back(std::move(problem));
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

    void checkSpelling(const FileRef &file, const PartPlace &place)
    {
        if (!isMisspelled(file))
            return;
        QStringList names = QString(file.written).replace(u'\\', u'/').split(u'/');
        names.removeIf([](const QString &name) { return name == u"." || name == u".."; });
        report(place,
               Tr::tr("%1 is spelled %2 on disk, and not every system forgives that")
                   .arg(file.written, file.path.section(u'/', -names.size())));
    }

    void visit(const Properties &properties, const PartPlace &place, const QString &prefix = {})
    {
        for (qsizetype i = 0; i < properties.size(); ++i) {
            const Property &property = properties[i];
            const auto name = [&] { return prefix + (property.name.isEmpty() ? QString::number(i) : property.name); };
            const bool namesShape = place.tileset && place.object; // A tile's shapes refer to each other.
            if (const FileRef *file = std::get_if<FileRef>(&property.value); file && !file->empty()) {
                if (exists(*file))
                    checkSpelling(*file, place);
                else
                    report(place, Tr::tr("property “%1” names the missing file %2").arg(name(), nameOfFile(*file)));
            } else if (property.type == PropertyType::Object && property.toInt() != 0 && !namesShape
                       && !m_objectsById.contains(property.toInt())) {
                report(
                    place,
                    Tr::tr("property “%1” refers to object %2, which is not in the map").arg(name(), property.text()));
            } else if (!property.members.isEmpty()) {
                visit(property.members, place, name() + u'.');
            }
        }
    }

    void visit(const ImageRef &image, const PartPlace &place)
    {
        if (!image.pixels.isNull())
            checkSpelling(image.file, place);
        else if (image.file.empty())
            report(place, Tr::tr("the embedded image could not be read"));
        else
            report(place,
                   (exists(image.file) ? Tr::tr("the image %1 could not be read") : Tr::tr("the image %1 is missing"))
                       .arg(nameOfFile(image.file)));
    }

    void visitTileIds(const Tileset &tileset)
    {
        PartPlace place{.tileset = &tileset};
        const auto lacks = [&](int id) { return tileset.tileCount() > 0 && !tileset.hasTile(id); };
        for (const TerrainSet &set : tileset.terrainSets) {
            if (const auto id = std::find_if(set.marks.keyBegin(), set.marks.keyEnd(), lacks); id != set.marks.keyEnd())
                report(
                    place,
                    Tr::tr("terrain set “%1” marks tile %2, which is not there").arg(set.name, QString::number(*id)));
        }
        for (auto tile = tileset.tiles.begin(); tile != tileset.tiles.end(); ++tile) {
            place.tile = tile.key();
            if (const auto frame = std::ranges::find_if(tile->animation, lacks, &Frame::tile);
                frame != tile->animation.end())
                report(place, Tr::tr("its animation shows tile %1, which is not there").arg(frame->tile));
            for (const QString &id : textProperty(tile->properties, kFacingsProperty).split(u',', Qt::SkipEmptyParts)) {
                if (lacks(id.toInt()))
                    report(place, Tr::tr("its facings name tile %1, which is not there").arg(id.toInt()));
            }
        }
    }

    void visit(const Object &object, const PartPlace &place)
    {
        if (int &count = m_objectsById[object.id]; count > 1 && object.id != 0)
            report(place, Tr::tr("%1 objects have this id").arg(std::exchange(count, 1)));
        if (lacksTile(withoutFlags(object.gid)))
            report(place, noTile(withoutFlags(object.gid)));
    }

    const Map &m_map;
    const FilePaths m_paths{QStringLiteral("map")};
    QHash<qint64, int> m_objectsById;
    QHash<QString, bool> m_existing;
    QSet<QString> m_ofTilesets;
    std::vector<bool> m_goodGids{true};
};

} // namespace

std::vector<Problem> checkMap(const Map &map)
{
    MapCheck check(map);
    check.visitReferences();
    check.visitCells();
    for (const QString &text : map.game ? map.game->problems(map) : QStringList())
        check.problems.push_back({text});
    for (const Layer *layer : map.allLayers()) {
        if (const Result<> sound = layer->className == kStackClass ? checkStack(*layer) : Result<>(); !sound)
            check.problems.push_back({sound.error().cause});
    }
    return std::move(check.problems);
}

} // namespace lozenge
