#include "core/base/tr.h"
#include "core/formats/file_io.h"
#include "core/inspect/mistakes.h"
#include "core/inspect/slips.h"

#include <algorithm>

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

/// Returns whether one accounts for every wrong answer.
bool blamePickers(Verdict &verdict, const GameLayer &layer, std::span<const PickAnswer> answers)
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
    if (verdict.culprits.empty())
        return false;
    const PickerText best = describePicker(verdict.culprits.front());
    verdict.explanation = explained == std::ssize(verdict.wrong)
        ? Tr::tr("“%1” explains all of them. %2").arg(best.title, best.method)
        : Tr::tr("“%1” explains %2 of them. %3").arg(best.title, QString::number(explained), best.method);
    for (const Picker other : std::span(verdict.culprits).subspan(1))
        verdict.explanation += u' ' + Tr::tr("“%1” fits as well.").arg(describePicker(other).title);
    return explained == std::ssize(verdict.wrong);
}

void explain(Verdict &verdict, const GameLayer &layer, std::span<const PickAnswer> answers)
{
    // Fewer fit almost anything.
    const bool enough = verdict.wrong.size() >= 3;
    verdict.explanation = enough ? explainBySlip(layer, answers) : QString();
    if (!verdict.explanation.isEmpty())
        return;
    const bool blamed = blamePickers(verdict, layer, answers);
    if (const QString shift = enough ? explainByShift(layer, answers) : QString(); !shift.isEmpty()) {
        verdict.explanation = blamed ? verdict.explanation + u' ' + shift : shift;
        verdict.culprits.resize(blamed ? verdict.culprits.size() : 0);
    } else if (!blamed) {
        verdict.explanation =
            (verdict.culprits.empty() ? Tr::tr("No known mistake explains them.") : verdict.explanation) + u' '
            + whereWrongAnswersLie(layer, verdict.wrong, verdict.total);
    }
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
        explain(verdict, layer, answers);
    return verdict;
}

Result<Verdict> verifyFile(const GameLayer &layer, const QString &path)
{
    return readFile(path).and_then([&](const QByteArray &list) { return verifyList(layer, list, path); });
}

Result<Verdict> verifyList(const GameLayer &layer, QByteArrayView list, const QString &path)
{
    const Result<std::vector<PickAnswer>> answers = parseAnswers(list);
    if (!answers)
        return failure(answers.error().cause, path, answers.error().line);
    if (answers->empty())
        return failure(Tr::tr("the list has no answers"), path);
    if (layer.limits.empty() && !answers->front().cell)
        return failure(Tr::tr("cells of an infinite map have no index; give column and row"), path);
    return verifyAnswers(layer, *answers);
}

} // namespace lozenge
