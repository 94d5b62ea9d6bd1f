#include "core/project/contents/file_index.h"

#include "core/base/tr.h"
#include "core/map/game.h"
#include "core/map/part_walk.h"

#include <QFileInfo>
#include <QHash>
#include <QStringMatcher>

#include <algorithm>
#include <map>
#include <ranges>

namespace lozenge {
namespace {

/// An object counts no cells.
QString cellCountText(qint64 cells)
{
    return cells == 0 ? Tr::tr("an object") : cells == 1 ? Tr::tr("1 cell") : Tr::tr("%L1 cells").arg(cells);
}

} // namespace

QString tilesetKey(const Tileset &tileset, const QString &holder)
{
    if (!tileset.source.empty())
        return realPath(tileset.source.path);
    if (tileset.image.file.empty())
        return holder + u'\n' + tileset.name;
    return realPath(tileset.image.file.path)
        + QStringLiteral("\n%1 %2 %3 %4")
              .arg(tileset.tileSize.width())
              .arg(tileset.tileSize.height())
              .arg(tileset.spacing)
              .arg(tileset.margin);
}

class FileIndex::Builder {
public:
    explicit Builder(FileIndex &index) : m_index(index) {}

    void operator()(const Map &map)
    {
        addTexts(0, {}, map.className, map.properties);
        for (const MapTileset &entry : map.tilesets)
            addTileset(entry);
        for (const Layer *layer : map.allLayers()) {
            const int owner = addOwner({.layerId = layer->id});
            addTexts(owner, layer->name, layer->className, layer->properties);
            addFile(layer->image.file.path, owner);
            addCells(layer->cells, owner);
            for (const Object &object : layer->objects)
                addObject(map, object, addOwner({.layerId = layer->id, .objectId = object.id, .parent = owner}));
        }
    }

    void operator()(const Tileset &tileset, int owner = 0)
    {
        addTexts(owner, tileset.name, tileset.className, tileset.properties);
        addFile(tileset.image.file.path, owner);
        for (const TerrainSet &set : tileset.terrainSets) {
            addTexts(addOwner({.parent = owner}), set.name, set.className, set.properties);
            for (const Terrain &terrain : set.terrains)
                addTexts(addOwner({.parent = owner}), terrain.name, terrain.className, terrain.properties);
        }
        for (const auto [id, tile] : tileset.tiles.asKeyValueRange()) {
            const int tileOwner = addOwner({.tile = id, .parent = owner});
            addTexts(tileOwner, {}, tile.className, tile.properties);
            addFile(tile.image.file.path, tileOwner);
            for (const Object &shape : tile.collision)
                addTexts(tileOwner, shape.name, shape.className, shape.properties);
        }
    }

    void operator()(const ObjectTemplate &source)
    {
        if (source.tileset)
            addTileset(*source.tileset);
        addObject({}, source.object, 0);
    }

    void addFile(const QString &path, int owner, int line = -1, int tileset = -1)
    {
        if (path.isEmpty())
            return;
        QString &real = m_real[path];
        if (real.isEmpty())
            real = realPath(path);
        m_index.m_files.push_back({real, owner, line, tileset});
    }

private:
    int addOwner(const Owner &owner)
    {
        m_index.m_owners.push_back(owner);
        return static_cast<int>(m_index.m_owners.size()) - 1;
    }

    int addLine(int owner, SearchIn kind, const QString &text)
    {
        if (text.isEmpty())
            return -1;
        m_index.m_text.append(text).append(u'\n');
        m_index.m_lines.push_back({static_cast<int>(m_index.m_text.size()), owner, kind});
        return static_cast<int>(m_index.m_lines.size()) - 1;
    }

    void addTexts(int owner, const QString &name, const QString &className, const Properties &properties)
    {
        if (const int line = addLine(owner, SearchIn::Names, name); m_index.m_owners[owner].tile < 0)
            m_index.m_owners[owner].name = line;
        addLine(owner, SearchIn::Classes, className);
        addProperties(owner, properties, {});
    }

    void addProperties(int owner, const Properties &properties, const QString &prefix)
    {
        for (const auto &[index, property] : std::views::enumerate(properties)) {
            const QString name = prefix + (property.name.isEmpty() ? QString::number(index) : property.name);
            const auto *file = std::get_if<FileRef>(&property.value);
            const bool isGroup = property.type == PropertyType::Class || property.type == PropertyType::List;
            const QString value = file && !file->written.isEmpty() ? file->written : property.text();
            const int line = addLine(owner, SearchIn::Properties, isGroup ? name : name + " = " + value);
            addLine(owner, SearchIn::Classes, property.customType);
            if (file)
                addFile(file->path, owner, line);
            addProperties(owner, property.members, name + u'.');
        }
    }

    void addTileset(const MapTileset &entry)
    {
        const Tileset &tileset = *entry.tileset;
        const auto number = static_cast<int>(m_index.m_tilesets.size());
        m_index.m_tilesets.push_back({tilesetKey(tileset, m_index.m_path), entry.firstGid});
        if (tileset.source.empty())
            (*this)(tileset, addOwner({}));
        else
            m_index.m_files.push_back({m_index.m_tilesets.back().key, 0, -1, number});
    }

    void addCells(const TileData &cells, int owner)
    {
        std::map<Gid, int> counts;
        for (const ChunkKey key : cells.keys()) {
            const TileChunk &chunk = *cells.find(key);
            for (auto run = chunk.begin(); run != chunk.end();) {
                const auto end = std::find_if(run, chunk.end(), [gid = *run](Gid other) { return other != gid; });
                if (withoutFlags(*run) != 0)
                    counts[withoutFlags(*run)] += static_cast<int>(end - run);
                run = end;
            }
        }
        for (const auto &[gid, count] : counts)
            m_index.m_tiles.push_back({gid, owner, count});
    }

    void addObject(const Map &map, const Object &object, int owner)
    {
        // A game's objects have dozens of numbers each, and names that only the game knows.
        if (map.game) {
            addTexts(owner, object.name.isEmpty() ? map.game->objectName(map, object) : object.name, object.className,
                     {});
            addLine(owner, SearchIn::Properties, map.game->searchText(object));
        } else {
            addTexts(owner, object.name, effectiveClass(map, object), object.properties);
        }
        if (object.shape == ObjectShape::Text)
            addLine(owner, SearchIn::Everything, object.text->text);
        if (object.gid != 0)
            m_index.m_tiles.push_back({withoutFlags(object.gid), owner, 0});
        if (object.source)
            addFile(object.source->file.path, owner);
    }

    FileIndex &m_index;
    QHash<QString, QString> m_real;
};

FileIndex::FileIndex(QString path, const FileContent *content, const QStringList &named) : m_path(std::move(path))
{
    Builder builder(*this);
    if (content)
        std::visit(builder, *content);
    for (const QString &file : named)
        builder.addFile(file, 0);
    m_text.squeeze();
    m_owners.shrink_to_fit();
    m_lines.shrink_to_fit();
    m_tiles.shrink_to_fit();
}

QStringList FileIndex::files() const
{
    auto paths = m_files | std::views::transform(&FileUse::path) | std::ranges::to<QStringList>();
    paths.removeDuplicates();
    return paths;
}

QStringView FileIndex::textOf(int line) const
{
    const int start = line == 0 ? 0 : m_lines[line - 1].end;
    return QStringView(m_text).sliced(start, m_lines[line].end - start - 1);
}

QString FileIndex::nameOf(int owner) const
{
    const Owner &named = m_owners[owner];
    if (named.name >= 0)
        return textOf(named.name).left(80).toString();
    if (named.tile >= 0)
        return Tr::tr("tile %1").arg(named.tile);
    return named.objectId != 0 ? Tr::tr("object %1").arg(named.objectId) : QString();
}

Finding *FileIndex::add(FileFindings &found, int owner) const
{
    constexpr int kMostListed = 200;
    if (++found.count > kMostListed)
        return nullptr;
    const Owner &at = m_owners[owner];
    QStringList names{at.parent < 0 ? QString() : nameOf(at.parent), nameOf(owner)};
    names.removeAll(QString());
    return &found.listed.emplace_back(
        Finding{{}, names.join(u" › "), {.layerId = at.layerId, .objectId = at.objectId, .tile = at.tile}});
}

Gid FileIndex::endOf(std::size_t tileset) const
{
    return tileset + 1 < m_tilesets.size() ? m_tilesets[tileset + 1].firstGid : kTurn120;
}

FileFindings FileIndex::find(const Query &query) const
{
    FileFindings found{m_path};
    std::visit([&](const auto &wanted) { find(wanted, found); }, query);
    return found;
}

void FileIndex::find(const TextQuery &query, FileFindings &found) const
{
    constexpr qsizetype kLongestShown = 160;
    if (query.text.isEmpty())
        return;
    const QStringMatcher matcher(query.text, Qt::CaseInsensitive);
    const bool findsNames = query.in == SearchIn::Everything || query.in == SearchIn::Names;
    if (const QString name = m_path.section(u'/', -1); findsNames && matcher.indexIn(name) >= 0)
        add(found, 0)->text = Tr::tr("the file’s name");
    for (qsizetype at = matcher.indexIn(m_text); at >= 0;) {
        const auto line = std::ranges::upper_bound(m_lines, at, {}, &Line::end);
        const bool counts = query.in == SearchIn::Everything || query.in == line->kind;
        if (Finding *finding = counts ? add(found, line->owner) : nullptr) {
            const QString text = textOf(static_cast<int>(line - m_lines.begin())).left(kLongestShown).toString();
            finding->text = line->kind == SearchIn::Classes ? Tr::tr("class %1").arg(text) : text;
            if (const Owner &owner = m_owners[line->owner]; owner.name == line - m_lines.begin())
                finding->place = owner.parent < 0 ? QString() : nameOf(owner.parent);
        }
        at = matcher.indexIn(m_text, line->end);
    }
}

void FileIndex::find(const FileQuery &query, FileFindings &found) const
{
    for (const FileUse &use : m_files) {
        if (!isWithin(use.path, query.path))
            continue;
        const int countBefore = found.count;
        // A tileset's uses are told layer by layer.
        std::map<int, std::pair<Gid, qint64>> byOwner;
        for (const TileUse &tile : m_tiles) {
            if (use.tileset >= 0 && tile.gid >= m_tilesets[use.tileset].firstGid && tile.gid < endOf(use.tileset))
                byOwner.try_emplace(tile.owner, tile.gid, 0).first->second.second += tile.count;
        }
        for (const auto &[owner, tiles] : byOwner) {
            if (Finding *finding = add(found, owner)) {
                finding->text = cellCountText(tiles.second);
                finding->spot.gid = tiles.first;
            }
        }
        if (Finding *finding = found.count == countBefore ? add(found, use.owner) : nullptr) {
            finding->text = use.tileset >= 0 ? Tr::tr("listed, but no tile of it is used")
                : use.line >= 0              ? textOf(use.line).toString()
                                             : QFileInfo(use.path).fileName();
        }
    }
}

void FileIndex::find(const TileKey &tile, FileFindings &found) const
{
    for (const auto &[number, tileset] : std::views::enumerate(m_tilesets)) {
        const Gid gid = tileset.firstGid + static_cast<Gid>(tile.id);
        if (tileset.key != tile.tileset || gid >= endOf(static_cast<std::size_t>(number)))
            continue;
        for (const TileUse &use : m_tiles) {
            if (Finding *finding = use.gid == gid ? add(found, use.owner) : nullptr) {
                finding->text = cellCountText(use.count);
                finding->spot.gid = gid;
            }
        }
    }
}

} // namespace lozenge
