#include "core/merge/change.h"

#include "core/base/tr.h"

#include <QStringList>

#include <map>
#include <ranges>

namespace lozenge {
namespace {

constexpr std::size_t kMostAlike = 6; // More are counted instead of listed.

QString cellsText(const CellSet &cells)
{
    const CellRect box = cells.bounds();
    if (box.area() == 1)
        return Tr::tr("cell %1,%2").arg(box.left).arg(box.top);
    return Tr::tr("%1 cells from %2,%3 to %4,%5")
        .arg(cells.count())
        .arg(box.left)
        .arg(box.top)
        .arg(box.right - 1)
        .arg(box.bottom - 1);
}

QString verbOf(Change::Kind kind)
{
    return std::array{Tr::tr("edited"), Tr::tr("added"), Tr::tr("removed"), Tr::tr("moved")}[std::to_underlying(kind)];
}

QString lineFor(std::span<const Change> ofOneOwner)
{
    const Change &first = ofOneOwner.front();
    if (first.subject == Change::Subject::Cells && ofOneOwner.size() > kMostAlike) {
        CellSet all;
        for (const Change &change : ofOneOwner)
            all.unite(change.cells);
        return Tr::tr("%1: %2, in %3 areas").arg(first.owner, cellsText(all)).arg(ofOneOwner.size());
    }
    QStringList details;
    for (const Change &change : ofOneOwner | std::views::take(kMostAlike))
        details.append(change.detail());
    if (ofOneOwner.size() > kMostAlike)
        details.append(Tr::tr("and %1 more").arg(ofOneOwner.size() - kMostAlike));
    return first.owner + ": " + details.join("; ");
}

} // namespace

QString Change::detail() const
{
    if (subject == Subject::Cells)
        return cellsText(cells);
    if (kind == Kind::Moved && part.isEmpty())
        return Tr::tr("moved from %1 to %2").arg(before, after);
    if (kind != Kind::Edited)
        return (part + u' ' + verbOf(kind) + u' ' + (kind == Kind::Removed ? before : after)).trimmed();
    return before == after ? Tr::tr("%1 changed").arg(part) : part + u' ' + before + QStringLiteral(" → ") + after;
}

bool Change::isAbout(const Change &other) const
{
    return std::tie(subject, kind, layerId, objectId, owner, part)
        == std::tie(other.subject, other.kind, other.layerId, other.objectId, other.owner, other.part)
        && cells == other.cells;
}

QStringList summarize(const std::vector<Change> &changes)
{
    const auto haveOneOwner = [](const Change &a, const Change &b) {
        return std::tie(a.subject, a.layerId, a.objectId, a.owner)
            == std::tie(b.subject, b.layerId, b.objectId, b.owner);
    };
    QStringList lines;
    std::map<Change::Kind, std::vector<std::span<const Change>>> objects;
    for (const std::span<const Change> group : changes | std::views::chunk_by(haveOneOwner)) {
        const Change &first = group.front();
        if (first.subject == Change::Subject::Object)
            objects[group.size() == 1 && first.part.isEmpty() ? first.kind : Change::Kind::Edited].push_back(group);
        else
            lines.append(lineFor(group));
    }
    for (const auto &[kind, groups] : objects) {
        const bool areMany = groups.size() > 2 * kMostAlike;
        for (const std::span<const Change> group : groups | std::views::take(areMany ? kMostAlike : groups.size()))
            lines.append(lineFor(group));
        if (areMany)
            lines.append(Tr::tr("%1 more objects %2").arg(groups.size() - kMostAlike).arg(verbOf(kind)));
    }
    return lines;
}

} // namespace lozenge
