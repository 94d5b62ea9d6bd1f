#include "core/base/tr.h"
#include "widgets/panels/overview_panels.h"
#include "widgets/workspace.h"

#include <QStyledItemDelegate>
#include <QUndoView>

namespace lozenge {
namespace {

/// The steps after the current one have been undone.
class UndoneStepsGrey : public QStyledItemDelegate {
public:
    explicit UndoneStepsGrey(QUndoView *view) : QStyledItemDelegate(view), m_view(view) {}

protected:
    void initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        if (m_view->stack() && index.row() > m_view->stack()->index())
            option->palette.setColor(QPalette::Text, option->palette.color(QPalette::Disabled, QPalette::Text));
    }

private:
    QUndoView *m_view;
};

} // namespace

void installHistory(Workspace &workspace)
{
    auto *view = new QUndoView;
    view->setAccessibleName(Tr::tr("Undo history"));
    view->setEmptyLabel(Tr::tr("Start"));
    view->setUniformItemSizes(true);
    view->setSpacing(1);
    view->setItemDelegate(new UndoneStepsGrey(view));
    QObject::connect(&workspace, &Workspace::documentChanged, view, [&workspace, view] {
        view->setStack(workspace.document() ? &workspace.document()->undoStack() : nullptr);
    });
    workspace.addPanel(
        {.id = "history", .title = Tr::tr("History"), .slot = PanelSlot::Top, .order = 40, .widget = view});
}

} // namespace lozenge
