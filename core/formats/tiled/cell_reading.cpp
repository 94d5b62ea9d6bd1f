#include "core/base/tr.h"
#include "core/formats/file_limits.h"
#include "core/formats/tiled/cell_form.h"
#include "core/formats/tiled/number_scanner.h"
#include "core/formats/tiled/parts.h"

namespace lozenge::tiled {
namespace {

template <class... Numbers>
std::string joinedFact(Numbers... numbers)
{
    return QStringList{QString::number(numbers)...}.join(u'|').toStdString();
}

class CellReading {
public:
    CellReading(const Element &element, Loader &loader, Layer &layer)
        : m_element(element), m_loader(loader), m_layer(layer)
    {
    }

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
        if (!data || data->kind == Kind::Null)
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
        if (m_packed.pieces.empty() || !m_layer.foreign)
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
        QByteArray packed =
            m_loader.decoder().readBase64(text, m_layer.encoding, area, m_layer.cells, isLastLarge(area));
        // Where chunks overlap, the bytes of one are not the cells that the layer ends up with.
        m_overlaps = m_overlaps || (m_chunkSize.isValid() && !isAligned(area));
        if (m_overlaps)
            m_packed.pieces.clear();
        else if (!packed.isEmpty())
            m_packed.pieces[{area.left, area.top}] = {area, std::move(packed)};
    }

    bool isLastLarge(CellRect area) const
    {
        constexpr int kLarge = 1 << 18;
        if (area.area() < kLarge)
            return false;
        bool more = false;
        for (Node sibling = m_element.node(); !more && m_element.source().syntax().nextPart(sibling, sibling);) {
            if (sibling.name != "objectgroup")
                m_element.forEachPart(sibling, [&](const Node &part) { more = more || part.name == "data"; });
        }
        return !more;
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
                    throw notAGidError(field.text,
                                       holder.source().syntax().lineOf(tile)
                                           - holder.source().syntax().lineOf(holder.node()));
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

    const Element &m_element;
    Loader &m_loader;
    Layer &m_layer;
    PackedCells m_packed;
    bool m_overlaps = false;
    QSize m_chunkSize;
    std::string m_spacing;
};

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
    CellReading reading(element, loader, layer);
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
                if (!chunked && !blank)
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
    if (chunked && !map.infinite) {
        area = area.united(layer.cells.usedCells());
        CellReading::checkedArea(element, {area.left, area.top}, {area.width(), area.height()});
    }
    if (!map.infinite && area != CellRect{0, 0, map.width, map.height})
        element.fact(kOwnArea, joinedFact(area.left, area.top, area.right, area.bottom, map.width, map.height));
    reading.finish(element);
    if (int encoding = 0; element.source().isRecoveryCopy() && decode(element.peekText(recovery::kEncoding), encoding))
        layer.encoding = static_cast<CellEncoding>(std::clamp(encoding, 0, static_cast<int>(CellEncoding::Zstd)));
}

} // namespace lozenge::tiled
