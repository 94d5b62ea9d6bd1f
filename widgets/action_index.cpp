#include "widgets/action_index.h"

#include "core/base/tr.h"

namespace lozenge {

QString menuTitle(Menu menu)
{
    const QStringList titles{Tr::tr("Other"), Tr::tr("&File"),  Tr::tr("&Edit"),  Tr::tr("&View"),
                             Tr::tr("&Map"),  Tr::tr("&Layer"), Tr::tr("&Tools"), Tr::tr("&Help")};
    return titles[static_cast<int>(menu)];
}

QString menuPath(const ActionSpec &spec)
{
    return QString(spec.submenu.isEmpty() ? menuTitle(spec.menu) : menuTitle(spec.menu) + " > " + spec.submenu)
        .remove(u'&');
}

std::vector<const Workspace::RegisteredAction *> actionsInMenuOrder(const Workspace &workspace)
{
    std::vector<const Workspace::RegisteredAction *> entries;
    for (const Workspace::RegisteredAction &entry : workspace.actions())
        entries.push_back(&entry);
    std::ranges::stable_sort(entries, {}, [](const auto *entry) {
        return std::tuple(entry->spec.menu == Menu::None, entry->spec.menu, entry->spec.group);
    });
    return entries;
}

} // namespace lozenge
