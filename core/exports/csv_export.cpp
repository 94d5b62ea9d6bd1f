#include "core/exports/csv_export.h"

#include "core/base/tr.h"
#include "core/exports/text_stream.h"
#include "core/formats/file_limits.h"

#include <QFileInfo>
#include <QHash>

#include <charconv>

namespace lozenge {
namespace {

struct CsvSheet {
    const Layer *layer;
    QString file;
};

void collectCsvSheets(const std::vector<Layer> &layers, const QString &prefix, std::vector<CsvSheet> &sheets)
{
    for (const Layer &layer : layers) {
        if (layer.kind == LayerKind::Tiles)
            sheets.push_back({&layer, prefix + u'_' + layer.name});
        collectCsvSheets(layer.children, prefix + u'_' + layer.name, sheets);
    }
}

/// Part of a file name that every system accepts. The end is kept, as it holds the layer's own name.
QString asNamePart(const QString &text)
{
    constexpr int kMostBytes = 120;
    QString part;
    for (const char32_t code : text.right(kMostBytes).toUcs4()) {
        const bool reserved = code < 0x80 && QStringView(u"/\\:*?\"<>|").contains(QChar(code));
        part += reserved || !QChar::isPrint(code) ? QStringLiteral("_") : QString::fromUcs4(&code, 1);
    }
    while (part.toUtf8().size() > kMostBytes)
        part.remove(0, part.front().isHighSurrogate() ? 2 : 1);
    return part;
}

std::vector<CsvSheet> csvSheets(const Map &map, const QString &path)
{
    std::vector<CsvSheet> sheets;
    collectCsvSheets(map.layers, {}, sheets);
    if (sheets.size() == 1)
        return {{sheets.front().layer, path}};
    const QString suffix = u'.' + QFileInfo(path).suffix();
    const QString stem = path.endsWith(suffix) ? path.chopped(suffix.size()) : path;
    // Windows and macOS take names that differ only in case or in how accents are composed for the same file.
    const auto identity = [](const QString &name) {
        return name.normalized(QString::NormalizationForm_C).toCaseFolded();
    };
    QHash<QString, int> taken;
    for (CsvSheet &sheet : sheets) {
        const QString wish = asNamePart(sheet.file);
        QString name = wish;
        while (taken.contains(identity(name)))
            name = wish + u'-' + QString::number(++taken[identity(wish)]);
        taken.insert(identity(name), 1);
        sheet.file = stem + name + suffix;
    }
    return sheets;
}

/// Calls visit(the gids of one row, its number) from the top, reading a strip of chunks at a time.
template <class Visit>
void forEachCellRow(const TileData &cells, CellRect area, Visit visit)
{
    if (area.empty())
        return;
    const int stripRows = std::clamp((1 << 18) / area.width(), 1, kChunkSide);
    std::vector<Gid> strip;
    for (int top = area.top; top < area.bottom; top += stripRows) {
        const CellRect part{area.left, top, area.right, std::min(top + stripRows, area.bottom)};
        strip.resize(static_cast<std::size_t>(part.area()));
        cells.read(part, strip);
        for (int row = 0; row < part.height(); ++row)
            visit(std::span<const Gid>(strip).subspan(static_cast<std::size_t>(row) * area.width(), area.width()),
                  top + row);
    }
}

/// Writes number(gid) for each, with commas between them.
template <class Number>
void writeCellRow(tiled::Output &out, std::span<const Gid> gids, Number number)
{
    constexpr std::size_t kLongest = 12;
    constexpr std::size_t kAtOnce = tiled::Output::kCapacity / kLongest / 8;
    while (!gids.empty()) {
        const std::span<const Gid> part = gids.first(std::min(gids.size(), kAtOnce));
        char *end = out.room(part.size() * kLongest);
        for (const Gid gid : part) {
            end = std::to_chars(end, end + kLongest, number(gid)).ptr;
            *end++ = ',';
        }
        gids = gids.subspan(part.size());
        out.advance(gids.empty() ? end - 1 : end);
    }
}

struct CsvJob {
    const Map &map;
    CsvNumbering numbering;
    Progress *progress;
    std::vector<CsvSheet> sheets;
    CellRect area = map.extent();

    void writeSheet(tiled::Output &out, std::size_t index) const
    {
        const auto acrossTilesets = [](Gid gid) { return withoutFlags(gid) == 0 ? -1 : static_cast<qint32>(gid - 1); };
        const auto withinTileset = [this](Gid gid) {
            const TileRef tile = gid == 0 ? TileRef() : map.tileRef(gid);
            return tile ? static_cast<qint32>((gid & kGidFlags) | static_cast<Gid>(tile.id)) : -1;
        };
        forEachCellRow(sheets[index].layer->cells, area, [&](std::span<const Gid> gids, int row) {
            const double done = static_cast<double>(index) + static_cast<double>(row - area.top) / area.height();
            advanceOrStop(progress, done / static_cast<double>(sheets.size()));
            if (numbering == CsvNumbering::AcrossTilesets)
                writeCellRow(out, gids, acrossTilesets);
            else
                writeCellRow(out, gids, withinTileset);
            out << '\n';
        });
    }

    /// Each file is finished only after those that follow it, so a failure or a cancel replaces none of them.
    Result<> writeTogether(std::size_t first, std::size_t end) const
    {
        if (first == end)
            return {};
        return writeFile(sheets[first].file, [&](const ByteSink &sink) {
            return writeThrough(sink, [&](tiled::Output &out) { writeSheet(out, first); }).and_then([&] {
                return writeTogether(first + 1, end);
            });
        });
    }
};

} // namespace

QStringList csvFiles(const Map &map, const QString &path)
{
    QStringList files;
    for (const CsvSheet &sheet : csvSheets(map, path))
        files.append(sheet.file);
    return files;
}

Result<> exportCsv(const Map &map, const QString &path, CsvNumbering numbering, Progress *progress)
{
    constexpr std::size_t kMostOpenFiles = 100;
    constexpr int kLongestRow = 1 << 24;
    const CsvJob job{map, numbering, progress, csvSheets(map, path)};
    if (job.sheets.empty())
        return failure(Tr::tr("the map has no tile layer"), path);
    if (job.area.width() > kLongestRow || job.area.area() > limits::kCells / std::ssize(job.sheets))
        return failure(Tr::tr("the cells in use span %1 by %2, too far apart for CSV; Lua and TMJ skip the empty space")
                           .arg(job.area.width())
                           .arg(job.area.height()),
                       path);
    for (std::size_t first = 0; first < job.sheets.size(); first += kMostOpenFiles) {
        if (Result<> written = job.writeTogether(first, std::min(first + kMostOpenFiles, job.sheets.size())); !written)
            return written;
    }
    return {};
}

} // namespace lozenge
