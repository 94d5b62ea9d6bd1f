#include "widgets/rules/rule_words.h"

#include "core/base/tr.h"
#include "core/edit/tiles/tile_layers.h"

#include <QFileInfo>

namespace lozenge {

QString tilesInWords(const Map &map, const std::vector<Gid> &gids, bool refused)
{
    constexpr qsizetype kMostNames = 5;
    QStringList names;
    for (const Gid gid : gids) {
        const QString name = gid == 0 ? Tr::tr("empty") : tileName(map, gid);
        names.append(gid == withoutFlags(gid) ? name : Tr::tr("%1 (flipped)").arg(name));
    }
    names.removeDuplicates();
    if (names.isEmpty())
        return refused ? Tr::tr("anything") : Tr::tr("a tile that it also refuses");
    if (names.size() > kMostNames)
        names = names.first(kMostNames - 1) << Tr::tr("%1 others").arg(names.size() - kMostNames + 1);
    const QString last = names.takeLast();
    const QString list = names.isEmpty() ? last : Tr::tr("%1 or %2").arg(names.join(u", "), last);
    return refused ? Tr::tr("not %1").arg(list) : list;
}

QString ruleInWords(const rules::RuleSet &set, rules::RuleRef rule)
{
    const rules::RuleMap &ruleMap = *set.maps[rule.map];
    if (set.maps.size() == 1 || ruleMap.file.isEmpty())
        return ruleMap.titleOf(rule.rule);
    return Tr::tr("%1 of %2").arg(ruleMap.titleOf(rule.rule), QFileInfo(ruleMap.file).fileName());
}

QString verdictInWords(const rules::Diagnosis &diagnosis, int sides)
{
    using enum rules::Diagnosis::Verdict;
    QStringList pose;
    if (diagnosis.mirrored)
        pose.append(Tr::tr("mirrored"));
    if (diagnosis.turn != 0)
        pose.append(Tr::tr("turned by %1°").arg(360 * diagnosis.turn / sides));
    const QString how = pose.join(Tr::tr(" and "));
    switch (diagnosis.verdict) {
    case Applies:
        return how.isEmpty() ? Tr::tr("It applies here.") : Tr::tr("It applies here, %1.").arg(how);
    case Disabled:
        return Tr::tr("It is switched off, or lacks a pattern or an output.");
    case NoPattern:
        return Tr::tr("Its pattern is blank, so it never matches.");
    case PatternFails:
        return how.isEmpty() ? Tr::tr("Its pattern does not fit.")
                             : Tr::tr("Its pattern does not fit. It is closest %1.").arg(how);
    case OffMap:
        return Tr::tr("Its pattern would reach over the map’s edge, and MatchOutsideMap is off.");
    case Mod:
        return Tr::tr("Its pattern fits, but its ModX or ModY skips this cell.");
    case Chance:
        return Tr::tr("Its pattern fits, but chance went against it here.");
    case Overlaps:
        return Tr::tr("Its pattern fits, but what it wrote at another cell is in the way.");
    case Locked:
        break;
    }
    return Tr::tr("Its pattern fits, but the layer that it writes is locked.");
}

} // namespace lozenge
