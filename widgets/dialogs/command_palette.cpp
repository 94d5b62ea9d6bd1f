#include "widgets/dialogs/command_palette.h"

#include "core/base/tr.h"
#include "widgets/action_index.h"
#include "widgets/key_bindings.h"
#include "widgets/theme.h"

#include <QAction>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace lozenge {
namespace {

/// Lower is better; -1 when some word is in neither the title nor the menu.
int commandRank(const QString &query, const QString &title, const QString &path)
{
    int rank = title.startsWith(query, Qt::CaseInsensitive) ? 0 : 1;
    for (const QString &word : query.split(u' ', Qt::SkipEmptyParts)) {
        if (title.contains(word, Qt::CaseInsensitive))
            continue;
        if (!path.contains(word, Qt::CaseInsensitive))
            return -1;
        rank = 2;
    }
    return rank;
}

class CommandPalette : public QFrame {
public:
    explicit CommandPalette(Workspace &workspace)
        : QFrame(workspace.window(), Qt::Popup), m_workspace(workspace), m_query(new QLineEdit), m_list(new QTreeWidget)
    {
        setObjectName("palettePopup");
        setAttribute(Qt::WA_DeleteOnClose);
        m_query->setPlaceholderText(Tr::tr("Type a command"));
        m_query->setAccessibleName(Tr::tr("Search commands"));
        m_query->setTextMargins(4, 4, 4, 4);
        m_list->setAccessibleName(Tr::tr("Commands"));
        m_list->setColumnCount(3);
        m_list->setHeaderHidden(true);
        m_list->setRootIsDecorated(false);
        m_list->setFocusPolicy(Qt::NoFocus);
        m_list->header()->setStretchLastSection(false);
        m_list->header()->setDefaultSectionSize(140);
        m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        auto *layout = new QVBoxLayout(this);
        layout->setContentsMargins(8, 8, 8, 8);
        layout->addWidget(m_query);
        layout->addWidget(m_list);
        connect(m_query, &QLineEdit::textChanged, this, &CommandPalette::search);
        connect(m_query, &QLineEdit::returnPressed, this, &CommandPalette::run);
        connect(m_list, &QTreeWidget::itemClicked, this, &CommandPalette::run);
        search({});
        m_query->setFocus();
    }

protected:
    void keyPressEvent(QKeyEvent *event) override
    {
        const int step = event->key() == Qt::Key_Down ? 1 : event->key() == Qt::Key_Up ? -1 : 0;
        if (step == 0 || m_list->topLevelItemCount() == 0)
            QFrame::keyPressEvent(event);
        else
            m_list->setCurrentItem(
                m_list->topLevelItem(floorMod(m_list->currentIndex().row() + step, m_list->topLevelItemCount())));
    }

private:
    void search(const QString &query)
    {
        std::multimap<int, const Workspace::RegisteredAction *> matches;
        for (const auto *entry : actionsInMenuOrder(m_workspace)) {
            const int rank = commandRank(query.trimmed(), actionTitle(*entry->action), menuPath(entry->spec));
            if (rank >= 0 && entry->action->isEnabled() && !entry->action->menu())
                matches.emplace(rank, entry);
        }
        m_list->clear();
        for (const auto &[rank, entry] : matches) {
            const QAction &action = *entry->action;
            auto *item =
                new QTreeWidgetItem(m_list,
                                    {actionTitle(action) + (action.isChecked() ? QStringLiteral("  ✓") : QString()),
                                     menuPath(entry->spec), keysText(action.shortcuts().mid(0, 1))});
            item->setData(0, Qt::UserRole, entry->spec.id);
            item->setSizeHint(0, {0, fontMetrics().height() + 10});
            item->setForeground(1, themeColors().mutedText);
            item->setTextAlignment(2, Qt::AlignRight | Qt::AlignVCenter);
        }
        m_list->setCurrentItem(m_list->topLevelItem(0));
    }

    void run()
    {
        if (const QTreeWidgetItem *item = m_list->currentItem()) {
            QMetaObject::invokeMethod(m_workspace.action(item->data(0, Qt::UserRole).toString()), &QAction::trigger,
                                      Qt::QueuedConnection);
            close();
        }
    }

    Workspace &m_workspace;
    QLineEdit *m_query;
    QTreeWidget *m_list;
};

} // namespace

void showCommandPalette(Workspace &workspace)
{
    auto *palette = new CommandPalette(workspace);
    palette->resize(620, 400);
    palette->move(workspace.window()->mapToGlobal(QPoint((workspace.window()->width() - palette->width()) / 2, 70)));
    palette->show();
}

} // namespace lozenge
