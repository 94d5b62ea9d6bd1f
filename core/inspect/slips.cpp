#include "core/inspect/slips.h"

#include "core/base/tr.h"

#include <QStringList>

#include <algorithm>
#include <functional>
#include <map>
#include <ranges>

namespace lozenge {
namespace {

using Guess = std::function<Cell(WorldPoint)>;

bool accountsFor(const Guess &guess, const GameLayer &layer, std::span<const PickAnswer> answers)
{
    return std::ranges::all_of(answers, [&](const PickAnswer &answer) {
        return std::ranges::any_of(std::views::iota(0, 13), [&](int way) {
            const Vec nudge = way == 0 ? Vec{} : Vec{std::cos(way * 0.5236), std::sin(way * 0.5236)} * 1e-6;
            const Cell cell = guess(answer.point + nudge);
            return answer.cell ? *answer.cell == cell : answer.index == layer.indexOf(cell);
        });
    });
}

Guess movedBy(Guess guess, Cell by)
{
    return [guess = std::move(guess), by](WorldPoint point) {
        const Cell cell = guess(point);
        return Cell{cell.column + by.column, cell.row + by.row};
    };
}

/// What has to be added to the guess for it to account for every answer.
std::optional<Cell> steadyDifference(const Guess &guess, const GameLayer &layer, std::span<const PickAnswer> answers)
{
    std::map<Cell, int> counts;
    for (const PickAnswer &answer : answers | std::views::take(200)) {
        const Cell guessed = guess(answer.point);
        const Cell given = answer.cell.or_else([&] { return layer.cellOf(answer.index); }).value_or(guessed);
        const auto less = [](int a, int b) { return floorToCoordinate(1.0 * a - b); };
        ++counts[{less(given.column, guessed.column), less(given.row, guessed.row)}];
    }
    const Cell usual = std::ranges::max_element(counts, {}, &std::pair<const Cell, int>::second)->first;
    return accountsFor(movedBy(guess, usual), layer, answers) ? std::optional(usual) : std::nullopt;
}

/// An interlocking grid as engines measure it: x along the bands and y across them, from the picture's corner.
struct BandFrame {
    explicit BandFrame(const GameLayer &layer)
        : rows(layer.grid.addressing().shifted == Addressing::Shifted::Rows), even(layer.grid.addressing().parity == 1),
          box(turned({layer.grid.cellBox().width(), layer.grid.cellBox().height()})),
          zero(layer.grid.centre(Cell{}) + layer.shift() - turned(box / 2 + Vec{even ? box.x / 2 : 0, 0}))
    {
    }

    Vec turned(Vec vector) const { return rows ? vector : Vec{vector.y, vector.x}; }
    Cell cell(double slot, double band) const
    {
        const Vec place = turned({slot, band});
        return {floorToCoordinate(place.x), floorToCoordinate(place.y)};
    }

    bool rows;
    bool even;
    Vec box;
    WorldPoint zero;
};

/// What convertPixelToTile gives, rounded down. Its tests of the corners never see the point.
Cell pickAsSti(const GameLayer &layer, WorldPoint point)
{
    const BandFrame frame(layer);
    const Vec at = frame.turned(point - frame.zero);
    const std::optional<Hexagon> &shape = layer.grid.hexagon();
    if (!shape) {
        const double band = std::ceil((at.y - (frame.even ? frame.box.y / 2 : 0)) / frame.box.y);
        const bool stays = frame.even && std::fmod(band, 2) != 0;
        return frame.cell(std::ceil(at.x / frame.box.x) - (stays ? 0 : 1), band - 1);
    }
    const double pitch = shape->side + shape->tip;
    const double band = std::ceil(at.y - (frame.even ? frame.box.y : shape->tip)) / pitch;
    const double slot = std::ceil(at.x) / frame.box.x;
    if ((floorToCoordinate(band) % 2 == 0) == frame.even)
        return frame.cell(slot + 0.5, band + 1);
    const bool firstIsNearer = std::hypot(frame.box.x, shape->side) <= shape->side + pitch;
    return firstIsNearer ? frame.cell(slot + 1, band + 1) : frame.cell(slot, band + 2);
}

/// Phaser finds the right flat hexagon, and numbers it as if it were pointy.
Cell pickAsPhaser(const GameLayer &layer, WorldPoint point)
{
    const BandFrame frame(layer);
    const Axial first = layer.grid.toAxial({});
    const Vec shift = frame.turned({frame.even ? frame.box.x / 2 : 0, 0});
    const auto [band, slot] = layer.grid.toAxial(pickAs(Picker::CubeRounding, layer, point + shift)) - first;
    return {slot + ((band + (frame.even ? 1 : 0)) >> 1), band};
}

QString explainByEngine(const GameLayer &layer, std::span<const PickAnswer> answers)
{
    if (layer.grid.addressing().shifted == Addressing::Shifted::None)
        return {};
    if (steadyDifference(std::bind_front(pickAsSti, std::cref(layer)), layer, answers))
        return Tr::tr("These are the answers of Simple Tiled Implementation's convertPixelToTile, which is wrong on "
                      "staggered and hexagonal maps. Use the function that --code lua prints.");
    if (layer.grid.hexagon() && !layer.grid.hexagon()->pointy
        && steadyDifference(std::bind_front(pickAsPhaser, std::cref(layer)), layer, answers))
        return Tr::tr("Column and row are swapped, as Phaser's worldToTileXY swaps them on flat hexagons. Use the "
                      "function that --code javascript prints.");
    return {};
}

QString describeShift(const GameLayer &layer, Vec shift)
{
    const WorldRect box = layer.grid.cellBox();
    const Vec halves{std::abs(2 * shift.x / box.width()), std::abs(2 * shift.y / box.height())};
    const QString text =
        Tr::tr("Every answer is that of the point %1, %2 pixels further on.").arg(shift.x).arg(shift.y) + u' ';
    if ((halves.x == 0 || halves.x == 1) && (halves.y == 0 || halves.y == 1))
        return text + Tr::tr("That is half a cell: the game mixes up a cell's centre and the corner of its box.");
    return text + Tr::tr("The game's origin is elsewhere, or it leaves out its camera or a layer's offset.");
}

QString explainByOrigin(const GameLayer &layer, std::span<const PickAnswer> answers)
{
    Vec sum;
    for (const PickAnswer &answer : answers) {
        if (!answer.cell)
            return {};
        sum = sum + (layer.grid.centre(*answer.cell) + layer.shift() - answer.point);
    }
    const Vec mean = sum / static_cast<double>(answers.size());
    const Vec half = Vec{layer.grid.cellBox().width(), layer.grid.cellBox().height()} / 2;
    // Half cells are the likeliest, and then whole pixels, nearest first.
    std::vector<Vec> shifts;
    for (const auto &[step, reach] : {std::pair{half, 1}, {Vec{1, 1}, 24}}) {
        const auto first = std::ssize(shifts);
        for (const auto [x, y] :
             std::views::cartesian_product(std::views::iota(-reach, reach + 1), std::views::iota(-reach, reach + 1)))
            shifts.push_back({(std::round(mean.x / step.x) + x) * step.x, (std::round(mean.y / step.y) + y) * step.y});
        std::ranges::stable_sort(shifts.begin() + first, shifts.end(), {},
                                 [&](Vec shift) { return length(shift - mean); });
    }
    for (const Vec shift : shifts) {
        if (accountsFor([&](WorldPoint point) { return layer.pick(point + shift).cell; }, layer, answers))
            return describeShift(layer, shift);
    }
    return {};
}

} // namespace

QString explainBySlip(const GameLayer &layer, std::span<const PickAnswer> answers)
{
    const auto pick = [&](WorldPoint point) { return layer.pick(point); };
    const Addressing &addressing = layer.grid.addressing();
    const bool rows = addressing.shifted == Addressing::Shifted::Rows;
    // The right cell, with the shift of its band worked out in another way.
    const auto halving = [&](int (*half)(int band, int parity)) -> Guess {
        return [&, half](WorldPoint point) {
            Cell cell = pick(point).cell;
            const int band = rows ? cell.row : cell.column;
            if (addressing.shifted != Addressing::Shifted::None)
                (rows ? cell.column : cell.row) += half(band, addressing.parity) - ((band + addressing.parity) >> 1);
            return cell;
        };
    };
    const QString remainder = Tr::tr("The right cell is found, but a signed remainder or division turns it into column "
                                     "and row: “% 2” gives −1 below zero. Use “& 1”, and round down.");
    const std::pair<Guess, QString> slips[] = {
        {[&](WorldPoint point) { return pick(point).cell; }, {}},
        {[&](WorldPoint point) { return Cell{pick(point).cell.row, pick(point).cell.column}; },
         Tr::tr("Column and row are swapped in every answer.")},
        {[&](WorldPoint point) { return Cell{pick(point).axial.q, pick(point).axial.r}; },
         Tr::tr("The answers are the lattice's axial q and r. The last step, to column and row, is missing.")},
        {halving([](int band, int parity) { return (band + (parity == 0 ? -1 : 1) * (band % 2)) / 2; }), remainder},
        {halving([](int band, int parity) { return (band + parity) / 2; }), remainder},
        {halving([](int band, int parity) { return (band + 1 - parity) >> 1; }),
         Tr::tr("The right cell is found, but it is turned into column and row for the other stagger parity.")}};
    for (const auto &[guess, text] : slips) {
        const std::optional<Cell> by = steadyDifference(guess, layer, answers);
        if (!by)
            continue;
        const QString off = *by == Cell{1, 1}
            ? Tr::tr("Every answer is off by 1, 1: the game counts from 1.")
            : Tr::tr("Every answer is off by %1, %2. The game's origin is elsewhere.").arg(by->column).arg(by->row);
        return (*by == Cell{} ? text : text + u' ' + off).trimmed();
    }
    return {};
}

QString explainByShift(const GameLayer &layer, std::span<const PickAnswer> answers)
{
    for (const auto explain : {explainByOrigin, explainByEngine}) {
        if (QString text = explain(layer, answers); !text.isEmpty())
            return text;
    }
    for (const Picker picker : pickersFor(layer)) {
        const auto by =
            steadyDifference([&](WorldPoint point) { return pickAs(picker, layer, point); }, layer, answers);
        if (by && *by != Cell{}) {
            const PickerText text = describePicker(picker);
            return Tr::tr("“%1” explains all of them, with %2, %3 added to each. %4")
                .arg(text.title, QString::number(by->column), QString::number(by->row), text.method);
        }
    }
    return {};
}

QString whereWrongAnswersLie(const GameLayer &layer, std::span<const WrongAnswer> wrong, qsizetype total)
{
    const auto all = [&](auto test) { return wrong.size() >= 3 && std::ranges::all_of(wrong, test); };
    const Grid &grid = layer.grid;
    CellRect cells;
    double deepest = 0;
    for (const auto &[given, right] : wrong) {
        cells = cells.united(CellRect::of(right));
        deepest = std::max(deepest, depthInside(grid, grid.toAxial(right), given.point - layer.shift()));
    }
    QStringList facts{Tr::tr("The wrong answers lie in columns %1 to %2 and rows %3 to %4.")
                          .arg(cells.left)
                          .arg(cells.right - 1)
                          .arg(cells.top)
                          .arg(cells.bottom - 1)};
    if (std::ssize(wrong) == total)
        return facts.join(u' ') + u' ' + Tr::tr("None is right.");
    if (all([](const WrongAnswer &each) { return each.given.point.x < 0 || each.given.point.y < 0; }))
        facts.append(
            Tr::tr("All are at negative pixels: look for a cast, a division or a remainder that rounds towards zero."));
    else if (all([](const WrongAnswer &each) { return each.right.column < 0 || each.right.row < 0; }))
        facts.append(
            Tr::tr("All are in negative cells: look for a cast, a division or a remainder that rounds towards zero."));
    for (const int odd : {0, 1}) {
        if (all([odd](const WrongAnswer &each) { return (each.right.row & 1) == odd; }))
            facts.append(odd == 1 ? Tr::tr("All are in odd rows.") : Tr::tr("All are in even rows."));
        if (all([odd](const WrongAnswer &each) { return (each.right.column & 1) == odd; }))
            facts.append(odd == 1 ? Tr::tr("All are in odd columns.") : Tr::tr("All are in even columns."));
    }
    if (deepest < 0.6 * depthInside(grid, {}, grid.centre(Axial{})))
        facts.append(Tr::tr("None is more than %1 pixels from an edge.").arg(deepest, 0, 'f', 1));
    if (all([](const WrongAnswer &each) { return each.given.cell && each.given.cell->row == each.right.row; }))
        facts.append(Tr::tr("Each has the right row."));
    if (all([](const WrongAnswer &each) { return each.given.cell && each.given.cell->column == each.right.column; }))
        facts.append(Tr::tr("Each has the right column."));
    return facts.join(u' ');
}

} // namespace lozenge
