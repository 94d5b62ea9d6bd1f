#include "core/fallout_tools/wall_pieces.h"

#include "core/fallout/catalogue.h"
#include "core/fallout/fallout_game.h"
#include "core/fallout/mapping/fields.h"

namespace lozenge::fallout {
namespace {

enum WallRole : std::uint8_t { WidePiece, NarrowPiece, ColumnPiece };

/// Corners, doorways and pictures that span several hexes have none.
bool playsRole(const Map &map, const Prototype &wall, int role)
{
    constexpr Word kAlongRow = 0x08000000;
    constexpr auto kCorners = static_cast<Word>(0xF0000000);
    if (wall.moreFlags & kCorners || wall.flags & (kFlatFlag | kNoBlockFlag)
        || ((wall.moreFlags & kAlongRow) == 0) != (role == ColumnPiece))
        return false;
    const std::optional<FrmFrame> art = gameDataOf(map).frame(wall.fid, 0, 0);
    return !art
        || (art->image.width() <= 40 && (role == ColumnPiece || (art->image.width() > 24) == (role == WidePiece)));
}

qsizetype sharedLetters(const QString &a, const QString &b)
{
    const qsizetype shared = std::ranges::mismatch(a, b).in1 - a.begin();
    return std::min<qsizetype>(shared, std::ranges::find_if_not(a, [](QChar c) { return c.isLetter(); }) - a.begin());
}

} // namespace

bool WallPieces::isWall(const Object &object)
{
    return topByte(wordOf(object.properties, names().pid)) == ObjectType::Wall && object.className != blockerClass();
}

WallPieces::WallPieces(const Map &map, const Object &chosen) : m_chosen(chosen), m_pieces{chosen, chosen, chosen}
{
    constexpr int kFarthest = 40;
    const GameData &game = gameDataOf(map);
    const Word pid = wordOf(chosen.properties, names().pid);
    const std::optional<Prototype> own = game.prototype(pid);
    if (!own)
        return;
    const auto artName = [&](const Prototype &wall) { return game.artPath(wall.fid).section(u'/', -1); };
    for (int role = 0; role < std::ssize(m_pieces); ++role) {
        if (playsRole(map, *own, role))
            continue;
        // A set's pictures have like names, and its prototypes are listed together.
        qsizetype best = 0;
        for (int step = 2; step <= 2 * kFarthest + 1; ++step) {
            const Word other = pid + (step % 2 == 0 ? step / 2 : -(step / 2));
            const auto wall = topByte(other) == ObjectType::Wall ? game.prototype(other) : std::nullopt;
            if (const qsizetype likeness = wall ? sharedLetters(artName(*own), artName(*wall)) : 0;
                likeness > best && playsRole(map, *wall, role)) {
                best = likeness;
                m_pieces[role] = newObject(map, other).value_or(chosen);
            }
        }
    }
}

const Object &WallPieces::at(Cell hex, const CellSet &wall) const
{
    const auto has = [&](int columns, int rows) { return wall.contains({hex.column + columns, hex.row + rows}); };
    // A wide piece would stick out at the west corner, and so would any of a row's at the two on the other side.
    if (has(-1, 0) && !has(1, 0) && has(0, 1))
        return m_pieces[NarrowPiece];
    if (has(-1, 0) || (has(1, 0) && !has(0, -1) && !has(0, 1)))
        return m_pieces[hex.column % 2 == 0 ? WidePiece : NarrowPiece];
    return has(0, 1) || has(0, -1) ? m_pieces[ColumnPiece] : m_chosen;
}

} // namespace lozenge::fallout
