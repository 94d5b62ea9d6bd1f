#include "core/base/tr.h"
#include "core/formats/file_io.h"
#include "core/inspect/mistakes.h"

namespace lozenge {
namespace {

constexpr double kOnEdge = 1e-9; ///< Pixels.

bool agrees(const GameLayer &layer, const PickAnswer &answer, Cell cell)
{
    return answer.cell ? *answer.cell == cell : answer.index == layer.indexOf(cell);
}

/// Whether the answer names some cell whose outline touches the point.
bool touches(const GameLayer &layer, const PickAnswer &answer, Axial right)
{
    for (int i = 0; i < 9; ++i) {
        const Axial other = right + Axial{i % 3 - 1, i / 3 - 1};
        if (agrees(layer, answer, layer.grid.toCell(other))
            && depthInside(layer.grid, other, answer.point - layer.shift()) > -kOnEdge)
            return true;
    }
    return false;
}

/// Mistakes in handling the answer, which no way of picking makes.
QString explainSlip(const Verdict &verdict, const GameLayer &layer, std::span<const PickAnswer> answers)
{
    const WrongAnswer &first = verdict.wrong.front();
    if (!first.given.cell || verdict.wrong.size() < 3)
        return {};
    const auto always = [&](auto change) {
        return std::ranges::all_of(
            answers, [&](const PickAnswer &answer) { return answer.cell == change(layer.pick(answer.point)); });
    };
    const int columns = first.given.cell->column - first.right.column;
    const int rows = first.given.cell->row - first.right.row;
    if (always([&](const Pick &pick) { return Cell{pick.cell.column + columns, pick.cell.row + rows}; })) {
        return Tr::tr("Every answer is off by %1, %2. The game's origin is elsewhere, or it counts from 1.")
            .arg(columns)
            .arg(rows);
    }
    if (always([](const Pick &pick) { return Cell{pick.cell.row, pick.cell.column}; }))
        return Tr::tr("Column and row are swapped in every answer.");
    if (always([](const Pick &pick) { return Cell{pick.axial.q, pick.axial.r}; }))
        return Tr::tr("The answers are the lattice's q and r. The last step, to column and row, is missing.");
    return {};
}

void blamePickers(Verdict &verdict, const GameLayer &layer, std::span<const PickAnswer> answers)
{
    // A mistake is a suspect only if it predicts the answers better than exact picking does.
    qsizetype fewestMisses = std::ssize(verdict.wrong) + verdict.ties;
    qsizetype explained = 0;
    for (const Picker picker : pickersFor(layer)) {
        const auto predicts = [&](const PickAnswer &answer) {
            return agrees(layer, answer, pickAs(picker, layer, answer.point));
        };
        const qsizetype hits = std::ranges::count_if(verdict.wrong, predicts, &WrongAnswer::given);
        if (hits * 2 <= std::ssize(verdict.wrong))
            continue;
        const qsizetype misses = std::ssize(answers) - std::ranges::count_if(answers, predicts);
        if (misses < fewestMisses) {
            fewestMisses = misses;
            explained = hits;
            verdict.culprits = {picker};
        } else if (misses == fewestMisses && hits == explained) {
            verdict.culprits.push_back(picker);
        }
    }
    if (verdict.culprits.empty()) {
        verdict.explanation = Tr::tr("No known mistake explains them. Check the layer, the cell size and the origin.");
        return;
    }
    const PickerText best = describePicker(verdict.culprits.front());
    verdict.explanation = explained == std::ssize(verdict.wrong)
        ? Tr::tr("“%1” explains all of them. %2").arg(best.title, best.method)
        : Tr::tr("“%1” explains %2 of them. %3").arg(best.title, QString::number(explained), best.method);
    for (const Picker other : std::span(verdict.culprits).subspan(1))
        verdict.explanation += u' ' + Tr::tr("“%1” fits as well.").arg(describePicker(other).title);
}

} // namespace

QString Verdict::summary() const
{
    QString text = wrong.empty() ? Tr::tr("No wrong answers among %1.").arg(total)
                                 : Tr::tr("Wrong answers: %1 of %2.").arg(wrong.size()).arg(total);
    if (ties > 0)
        text += u' ' + Tr::tr("Exactly on an edge and given to its other side, which does no harm: %1.").arg(ties);
    return text;
}

Verdict verifyAnswers(const GameLayer &layer, std::span<const PickAnswer> answers)
{
    Verdict verdict;
    verdict.total = std::ssize(answers);
    for (PickAnswer answer : answers) {
        const Pick pick = layer.pick(answer.point);
        if (agrees(layer, answer, pick.cell))
            continue;
        if (touches(layer, answer, pick.axial)) {
            ++verdict.ties;
            continue;
        }
        if (!answer.cell)
            answer.cell = layer.cellOf(answer.index);
        verdict.wrong.push_back({answer, pick.cell});
    }
    if (!verdict.wrong.empty())
        verdict.explanation = explainSlip(verdict, layer, answers);
    if (!verdict.wrong.empty() && verdict.explanation.isEmpty())
        blamePickers(verdict, layer, answers);
    return verdict;
}

Result<Verdict> verifyFile(const GameLayer &layer, const QString &path)
{
    const Result<std::vector<PickAnswer>> answers = readFile(path).and_then(parseAnswers);
    if (!answers)
        return failure(answers.error().cause, path, answers.error().line);
    if (answers->empty())
        return failure(Tr::tr("the list has no answers"), path);
    if (layer.limits.empty() && !answers->front().cell)
        return failure(Tr::tr("cells of an infinite map have no index; give column and row"), path);
    return verifyAnswers(layer, *answers);
}

} // namespace lozenge
