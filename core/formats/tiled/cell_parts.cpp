#include "core/formats/file_limits.h"
#include "core/formats/tiled/parts.h"
#include "core/map/tr.h"

#include <QVariant>

#include <map>
#include <set>

namespace lozenge::tiled {

/// No two compressors give the same bytes, so cells that did not change are saved as they were read.
struct PackedCells {
    struct Piece {
        CellRect area;
        QByteArray bytes;
    };

    TileData cells;
    CellEncoding encoding = CellEncoding::Csv;
    std::map<Cell, Piece> pieces; ///< By their first cell.
};

namespace {

constexpr ListName kChunkList{"chunks", "chunk"};
constexpr std::string_view kXmlEncodings[] = {"", "csv", "base64"};
constexpr std::string_view kCompressions[] = {"", "gzip", "zlib", "zstd"};
constexpr std::size_t kCsvIndex = 1;
constexpr std::size_t kBase64Index = 2;
constexpr QSize kUsualChunk{16, 16};
// Facts of a layer.
constexpr std::string_view kOwnArea =
    "area"; ///< Where it is not the map's: left, top, right, bottom, and the map's size.
constexpr std::string_view kChunkSize = "chunk-size";
constexpr std::string_view kSpacing = "spacing"; ///< The encoding's number and a CellSpacing.

template <class... Values>
std::string joinedFact(const Values &...values)
{
    return QStringList{QVariant(values).toString()...}.join(u'|').toStdString();
}

QStringList splitFact(std::string_view fact, qsizetype count)
{
    const QStringList values = toQString(fact).split(u'|');
    return values.size() == count ? values : QStringList();
}

/// A recovery copy is written often and read seldom, so it takes the quickest compression.
CellEncoding encodingFor(const Target &target, const Layer &layer)
{
    if (target.recovery)
        return CellEncoding::Zstd;
    return target.json && layer.encoding == CellEncoding::Xml ? CellEncoding::Csv : layer.encoding;
}

CellSpacing usualSpacing(const Output &out, CellEncoding encoding, bool json, int depth)
{
    if (!json)
        return encoding == CellEncoding::Csv ? CellSpacing{"\n", ",", ",\n", "\n"}
                                             : CellSpacing{out.lineStart(depth + 1), {}, {}, out.lineStart(depth)};
    if (encoding != CellEncoding::Csv)
        return {};
    if (out.jsonLayout == Output::JsonLayout::Compact)
        return {{}, ",", ",", {}};
    return {{}, ", ", ',' + out.lineStart(depth + 1), {}};
}

class CellReading {
public:
    CellReading(Loader &loader, Layer &layer) : m_loader(loader), m_layer(layer) {}

    void readEncoding(Element &holder)
    {
        const std::string_view encoding = holder.peekText("encoding");
        const std::string_view compression = holder.peekText("compression");
        if (std::ranges::count(kXmlEncodings, encoding) == 0)
            holder.refuse(Tr::tr("the encoding “%1” is unknown").arg(excerpt(encoding)));
        std::size_t index = 0;
        holder.choice("encoding", index, kXmlEncodings, holder.json() ? kCsvIndex : 0);
        if (index != kBase64Index) {
            m_layer.encoding = index == kCsvIndex || holder.json() ? CellEncoding::Csv : CellEncoding::Xml;
            return;
        }
        if (std::ranges::count(kCompressions, compression) == 0)
            holder.refuse(Tr::tr("the compression “%1” is unknown").arg(excerpt(compression)));
        holder.choice("compression", index, kCompressions);
        m_layer.encoding = static_cast<CellEncoding>(static_cast<std::size_t>(CellEncoding::Base64) + index);
    }

    void readChunk(Element &chunk)
    {
        QPoint corner;
        QSize size(0, 0);
        chunk.point(corner);
        chunk.field("width", size.rwidth());
        chunk.field("height", size.rheight());
        if (!m_chunkSize.isValid())
            m_chunkSize = size;
        readArea(chunk, checkedArea(chunk, corner, size));
    }

    void readArea(Element &holder, CellRect area)
    {
        m_loader.countCells(holder, area.area());
        const Node *data = holder.json() ? holder.peek("data") : &holder.node();
        if (!data)
            return;
        try {
            if (m_layer.encoding == CellEncoding::Xml)
                readTileElements(holder, area);
            else
                readText(holder.json() ? holder.take("data") : holder.content(), data->kind == Kind::Array, area);
        } catch (Error &error) {
            error.cause = Tr::tr("layer “%1”: %2").arg(m_layer.name, error.cause);
            error.line += holder.source().syntax().lineOf(*data);
            throw;
        }
    }

    void finish(Element &element)
    {
        if (m_chunkSize.isValid())
            element.fact(kChunkSize, joinedFact(m_chunkSize.width(), m_chunkSize.height()));
        if (!m_spacing.empty())
            element.fact(kSpacing, m_spacing);
        m_layer.foreign = element.form();
        if (m_packed.pieces.empty() || element.source().isRecoveryCopy())
            return;
        m_packed.cells = m_layer.cells;
        m_packed.encoding = m_layer.encoding;
        const auto form = std::make_shared<Foreign>(*m_layer.foreign);
        form->packed = std::make_shared<const PackedCells>(std::move(m_packed));
        m_layer.foreign = form;
    }

    static CellRect checkedArea(const Element &element, QPoint corner, QSize size)
    {
        if (const QString fault = sizeFault(size.width(), size.height()); !fault.isEmpty())
            element.refuse(fault);
        requireWithin(element, "x", corner.x(), -limits::kChunkReach, limits::kChunkReach - size.width());
        requireWithin(element, "y", corner.y(), -limits::kChunkReach, limits::kChunkReach - size.height());
        return {corner.x(), corner.y(), corner.x() + size.width(), corner.y() + size.height()};
    }

private:
    void readText(std::string_view text, bool isArray, CellRect area)
    {
        if (isArray) {
            text = text.substr(1, text.size() - 2);
            m_layer.encoding = CellEncoding::Csv;
        }
        const bool numbers = m_layer.encoding == CellEncoding::Csv;
        if (m_spacing.empty()) {
            // "?" stands for whatever is usual where it is written.
            const CellSpacing spacing = spacingOf(text, numbers ? area.width() : 0, {"?", "?", "?", "?"});
            m_spacing = std::to_string(static_cast<int>(m_layer.encoding)) + '|' + spacing.lead + '|' + spacing.between
                + '|' + spacing.rowEnd + '|' + spacing.tail;
        }
        if (numbers) {
            m_loader.decoder().readNumbers(text, area, m_layer.cells);
            return;
        }
        QByteArray packed = m_loader.decoder().readBase64(text, m_layer.encoding, area, m_layer.cells);
        // Where chunks overlap, the bytes of one are not the cells that the layer ends up with.
        m_overlaps = m_overlaps || (m_chunkSize.isValid() && !isAligned(area));
        if (m_overlaps)
            m_packed.pieces.clear();
        else if (!packed.isEmpty())
            m_packed.pieces[{area.left, area.top}] = {area, std::move(packed)};
    }

    bool isAligned(CellRect area) const
    {
        return !area.empty() && QSize(area.width(), area.height()) == m_chunkSize && area.left % area.width() == 0
            && area.top % area.height() == 0;
    }

    void readTileElements(const Element &holder, CellRect area)
    {
        qint64 count = 0;
        holder.forEachPart(holder.node(), [&](const Node &tile) {
            if (tile.kind != Kind::Object || tile.name != "tile")
                return;
            Gid gid = 0;
            holder.forEachPart(tile, [&](const Node &field) {
                if (field.name == "gid" && !decode(field.text, gid))
                    throw Error{
                        Tr::tr("the cell data holds “%1”, which is not a tile's number").arg(excerpt(field.text)),
                        {},
                        holder.source().syntax().lineOf(tile) - holder.source().syntax().lineOf(holder.node())};
            });
            if (count < area.area())
                m_layer.cells.set({area.left + static_cast<int>(count % area.width()),
                                   area.top + static_cast<int>(count / area.width())},
                                  gid);
            ++count;
        });
        if (count != area.area() && count > 0)
            throw cellCountError(count, area);
    }

    Loader &m_loader;
    Layer &m_layer;
    PackedCells m_packed;
    bool m_overlaps = false;
    QSize m_chunkSize;
    std::string m_spacing;
};

CellRect areaToWrite(const Map &map, const Layer &layer)
{
    const QStringList own = splitFact(factOf(layer.foreign, kOwnArea), 6);
    if (!own.isEmpty() && own[4].toInt() == map.width && own[5].toInt() == map.height) {
        const CellRect area{own[0].toInt(), own[1].toInt(), own[2].toInt(), own[3].toInt()};
        return layer.cells.usedCells().empty() ? area : area.united(layer.cells.usedCells());
    }
    return {0, 0, map.width, map.height};
}

/// Those with any tile in them, row by row.
std::vector<CellRect> chunksToWrite(const Layer &layer)
{
    constexpr int kLargestChunk = 1024;
    const QStringList own = splitFact(factOf(layer.foreign, kChunkSize), 2);
    QSize size = own.isEmpty() ? kUsualChunk : QSize(own[0].toInt(), own[1].toInt());
    if (size.isEmpty() || std::max(size.width(), size.height()) > kLargestChunk)
        size = kUsualChunk;
    std::set<Cell> corners;
    for (const ChunkKey key : layer.cells.keys()) {
        const CellRect stored = key.cells();
        const TileChunk &gids = *layer.cells.find(key);
        for (int top = stored.top - floorMod(stored.top, size.height()); top < stored.bottom; top += size.height()) {
            for (int left = stored.left - floorMod(stored.left, size.width()); left < stored.right;
                 left += size.width()) {
                const CellRect part = stored.intersected({left, top, left + size.width(), top + size.height()});
                bool used = false;
                for (int row = part.top; row < part.bottom && !used; ++row)
                    used = std::ranges::any_of(
                        std::span(&gids[indexInChunk({part.left, row})], static_cast<std::size_t>(part.width())),
                        std::identity());
                if (used)
                    corners.insert({left, top});
            }
        }
    }
    std::vector<CellRect> chunks;
    chunks.reserve(corners.size());
    for (const Cell corner : corners)
        chunks.push_back({corner.column, corner.row, corner.column + size.width(), corner.row + size.height()});
    return chunks;
}

QByteArray packedBytes(const Layer &layer, CellRect area, CellEncoding encoding)
{
    const PackedCells *packed = layer.foreign ? layer.foreign->packed.get() : nullptr;
    if (packed && packed->encoding == encoding) {
        const auto piece = packed->pieces.find({area.left, area.top});
        bool unchanged = piece != packed->pieces.end() && piece->second.area == area;
        forEachChunkPart(area, [&](ChunkKey key, CellRect part) {
            if (unchanged && packed->cells.find(key) != layer.cells.find(key))
                unchanged = packCells(packed->cells, part, CellEncoding::Base64)
                    == packCells(layer.cells, part, CellEncoding::Base64);
        });
        if (unchanged)
            return piece->second.bytes;
    }
    return packCells(layer.cells, area, encoding);
}

void printTileElements(Output &out, const TileData &cells, CellRect area, int depth)
{
    TileReader reader(cells);
    for (int row = area.top; row < area.bottom; ++row) {
        for (int column = area.left; column < area.right; ++column) {
            const Gid gid = reader.at({column, row});
            out.newLine(depth + 1);
            out << (gid == 0 ? "<tile/>" : "<tile gid=\"" + std::to_string(gid) + "\"/>");
        }
    }
    out.newLine(depth);
}

void writeArea(Draft &holder, const Layer &layer, CellRect area)
{
    const bool json = holder.json();
    const CellEncoding encoding = encodingFor(holder.target(), layer);
    const bool sameSyntax = layer.foreign && layer.foreign->json == json && !holder.target().recovery;
    holder.stream("data", [&layer, area, json, encoding, sameSyntax](Output &out, int depth) {
        if (encoding == CellEncoding::Xml) {
            printTileElements(out, layer.cells, area, depth);
            return;
        }
        CellSpacing spacing = usualSpacing(out, encoding, json, depth);
        const QStringList own = splitFact(sameSyntax ? factOf(layer.foreign, kSpacing) : std::string_view(), 5);
        if (!own.isEmpty() && own[0].toInt() == static_cast<int>(encoding)) {
            qsizetype index = 0;
            for (std::string *gap : {&spacing.lead, &spacing.between, &spacing.rowEnd, &spacing.tail}) {
                if (own[++index] != u'?')
                    *gap = own[index].toStdString();
            }
        }
        if (encoding == CellEncoding::Csv) {
            out << (json ? "[" : "");
            printNumbers(out, layer.cells, area, spacing);
            out << (json ? "]" : "");
            return;
        }
        QByteArray text = packedBytes(layer, area, encoding).toBase64();
        if (json && out.jsonLayout == Output::JsonLayout::Tiled)
            text.replace('/', "\\/");
        out << (json ? "\"" : spacing.lead);
        out << viewOf(text);
        out << (json ? "\"" : spacing.tail);
    });
}

void writeEncodedCells(Draft &holder, const Map &map, const Layer &layer)
{
    const CellEncoding encoding = encodingFor(holder.target(), layer);
    const std::size_t index = encoding == CellEncoding::Xml ? 0
        : encoding == CellEncoding::Csv                     ? kCsvIndex
                                                            : kBase64Index;
    holder.choice("encoding", index, kXmlEncodings, holder.json() ? kCsvIndex : 0);
    if (index == kBase64Index) {
        holder.choice("compression",
                      static_cast<std::size_t>(encoding) - static_cast<std::size_t>(CellEncoding::Base64),
                      kCompressions, 0, When::Json);
    }
    if (!map.infinite) {
        writeArea(holder, layer, areaToWrite(map, layer));
        return;
    }
    const auto chunks = std::make_shared<const std::vector<CellRect>>(chunksToWrite(layer));
    const auto writeChunk = [&layer, chunks](Draft &chunk, int place) {
        const CellRect area = (*chunks)[static_cast<std::size_t>(place)];
        chunk.point({area.left, area.top});
        chunk.size("width", "height", {area.width(), area.height()}, When::Always);
        writeArea(chunk, layer, area);
    };
    if (!holder.json()) {
        holder.children("chunk", "chunk", Kind::Object, std::ssize(*chunks), writeChunk);
        return;
    }
    holder.list(kChunkList, std::ssize(*chunks), writeChunk, When::Always);
    CellRect bounds;
    for (const CellRect chunk : *chunks)
        bounds = bounds.united(chunk);
    holder.field("startx", bounds.left, 0, When::Always);
    holder.field("starty", bounds.top, 0, When::Always);
    holder.size("width", "height", {bounds.width(), bounds.height()}, When::Always);
}

} // namespace

void readCells(Element &element, Loader &loader, const Map &map, Layer &layer)
{
    const auto readOwnArea = [&] {
        QPoint corner;
        QSize size;
        element.point(corner);
        element.field("width", size.rwidth(), map.width);
        element.field("height", size.rheight(), map.height);
        return CellReading::checkedArea(element, corner, size);
    };
    CellReading reading(loader, layer);
    CellRect area{0, 0, map.width, map.height};
    bool chunked = false;
    const auto readChunk = [&](Element &chunk) { reading.readChunk(chunk); };
    if (element.json()) {
        reading.readEncoding(element);
        chunked = element.list(kChunkList, readChunk);
        if (!chunked)
            reading.readArea(element, area = readOwnArea());
    } else {
        if (!map.infinite)
            area = readOwnArea();
        const QSize stated(QByteArrayView(element.peekText("width")).toInt(),
                           QByteArrayView(element.peekText("height")).toInt());
        element.child(
            "data",
            [&](Element &data) {
                reading.readEncoding(data);
                chunked = data.child("chunk", readChunk, "tile");
                const bool blank = layer.encoding != CellEncoding::Xml && trimmed(data.content()).empty();
                if (!chunked && !(blank && map.infinite))
                    reading.readArea(data, map.infinite ? CellReading::checkedArea(data, {}, stated) : area);
            },
            "tile");
    }
    if (map.infinite && !element.json()) {
        element.usual("width", Kind::Number, std::to_string(map.width), When::New);
        element.usual("height", Kind::Number, std::to_string(map.height), When::New);
    } else if (chunked && element.json()) {
        for (const std::string_view name : {"startx", "starty", "width", "height"})
            element.take(name);
        QPoint corner;
        element.point(corner);
    }
    if (!map.infinite && area != CellRect{0, 0, map.width, map.height})
        element.fact(kOwnArea, joinedFact(area.left, area.top, area.right, area.bottom, map.width, map.height));
    reading.finish(element);
    if (int encoding = 0; element.source().isRecoveryCopy() && decode(element.peekText(recovery::kEncoding), encoding))
        layer.encoding = static_cast<CellEncoding>(std::clamp(encoding, 0, static_cast<int>(CellEncoding::Zstd)));
}

void writeLayerSize(Draft &draft, const Map &map, const Layer &layer)
{
    const CellRect area = map.infinite ? CellRect{} : areaToWrite(map, layer);
    draft.field("x", area.left, 0, When::Json);
    draft.field("y", area.top, 0, When::Json);
    if (!map.infinite) {
        draft.size("width", "height", {area.width(), area.height()}, When::Always);
    } else if (!draft.json()) {
        draft.usual("width", Kind::Number, std::to_string(map.width), When::Always);
        draft.usual("height", Kind::Number, std::to_string(map.height), When::Always);
    }
    if (draft.target().recovery)
        draft.field(recovery::kEncoding, static_cast<int>(layer.encoding), -1);
}

void writeCells(Draft &draft, const Map &map, const Layer &layer)
{
    if (draft.json())
        writeEncodedCells(draft, map, layer);
    else
        draft.child("data", true, [&map, &layer](Draft &data) { writeEncodedCells(data, map, layer); });
}

} // namespace lozenge::tiled
