#include "core/base/tr.h"
#include "widgets/panels/overview_panels.h"
#include "widgets/workspace.h"

#include <QUndoView>

namespace lozenge {

void installHistory(Workspace &workspace)
{
    auto *view = new QUndoView;
    view->setAccessibleName(Tr::tr("Undo history"));
    view->setEmptyLabel(Tr::tr("Start"));
    view->setUniformItemSizes(true);
    view->setSpacing(1);
    QObject::connect(&workspace, &Workspace::documentChanged, view, [&workspace, view] {
        view->setStack(workspace.document() ? &workspace.document()->undoStack() : nullptr);
    });
    workspace.addPanel(
        {.id = "history", .title = Tr::tr("History"), .slot = PanelSlot::Top, .order = 40, .widget = view});
}

} // namespace lozenge
