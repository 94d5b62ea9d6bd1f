#pragma once

#include "core/formats/tiled/syntax/output.h"
#include "core/map/tile_data.h"

#include <charconv>

namespace lozenge {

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

/// Runs write(Output &), and turns the Error that it or the output throws into a result.
template <class Write>
Result<> writeThrough(const ByteSink &sink, Write write)
{
    try {
        tiled::Output out(sink);
        write(out);
        out.flush();
    } catch (const Error &error) {
        return tl::unexpected(error);
    }
    return {};
}

/// Throws Error once the user has cancelled.
void advanceOrStop(Progress *progress, double fraction);

} // namespace lozenge
