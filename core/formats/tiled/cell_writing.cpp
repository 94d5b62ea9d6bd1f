#include "core/formats/tiled/cell_form.h"
#include "core/formats/tiled/parts.h"

#include <set>

namespace lozenge::tiled {
namespace {

constexpr QSize kUsualChunk{16, 16};

QStringList splitFact(std::string_view fact, qsizetype count)
{
    const QStringList values = toQString(fact).split(u'|');
    return values.size() == count ? values : QStringList();
}

/// A recovery copy is written often and read seldom, so it takes whatever is quickest.
CellEncoding encodingFor(const Target &target, const Layer &layer)
{
    const PackedCells *packed = layer.foreign ? layer.foreign->packed.get() : nullptr;
    if (target.recovery)
        return packed && packed->cells.sharesWith(layer.cells) ? packed->encoding : CellEncoding::Zstd;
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

QByteArray packedBytes(const Layer &layer, CellRect area, CellEncoding encoding, const Progress *progress)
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
    return packCells(layer.cells, area, encoding, progress);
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
    holder.stream(
        "data",
        [&layer, area, json, encoding, sameSyntax, progress = holder.target().progress](Output &out, int depth) {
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
            QByteArray text = packedBytes(layer, area, encoding, progress).toBase64();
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
