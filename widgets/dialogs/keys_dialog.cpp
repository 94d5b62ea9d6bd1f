#include "widgets/dialogs/keys_dialog.h"

#include "core/base/tr.h"
#include "widgets/action_index.h"
#include "widgets/controls.h"
#include "widgets/key_bindings.h"

#include <QAction>
#include <QDialog>
#include <QHeaderView>
#include <QKeySequenceEdit>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace lozenge {
namespace {

class KeysDialog : public QDialog {
public:
    explicit KeysDialog(Workspace &workspace)
        : QDialog(workspace.window()), m_entries(actionsInMenuOrder(workspace)), m_filter(new QLineEdit),
          m_list(new QTreeWidget), m_recorder(new QKeySequenceEdit),
          m_note(helpLabel(Tr::tr("Choose a command, click the field, and press its new key.")))
    {
        std::erase_if(m_entries, [](const auto *entry) { return entry->action->menu() != nullptr; });
        setWindowTitle(Tr::tr("Keys"));
        resize(680, 560);
        m_filter->setPlaceholderText(Tr::tr("Search commands and keys"));
        m_filter->setAccessibleName(m_filter->placeholderText());
        m_list->setAccessibleName(Tr::tr("Commands"));
        m_list->setHeaderLabels({Tr::tr("Command"), Tr::tr("Menu"), Tr::tr("Keys")});
        m_list->setRootIsDecorated(false);
        m_list->header()->resizeSection(0, 290);
        m_list->header()->resizeSection(1, 160);
        m_recorder->setAccessibleName(Tr::tr("New key"));
        for (const auto *entry : m_entries)
            m_list->addTopLevelItem(new QTreeWidgetItem({actionTitle(*entry->action), menuPath(entry->spec)}));
        m_list->setCurrentItem(m_list->topLevelItem(0));

        auto *row = new QHBoxLayout;
        row->addWidget(m_recorder, 1);
        const auto addButton = [&](const QString &text, const std::function<void()> &action) {
            auto *button = new QPushButton(text);
            button->setAutoDefault(false);
            connect(button, &QPushButton::clicked, this, action);
            row->addWidget(button);
        };
        addButton(Tr::tr("No Key"), [this] { bind({}); });
        addButton(Tr::tr("Default"), [this] { bind(current().spec.keys); });
        addButton(Tr::tr("All Defaults"), [this] {
            for (const auto *entry : m_entries)
                rebindKeys(*entry->action, entry->spec.keys, entry->spec.keys);
            showRows();
        });
        addButton(Tr::tr("Close"), [this] { accept(); });
        auto *layout = new QVBoxLayout(this);
        layout->addWidget(m_filter);
        layout->addWidget(m_list);
        layout->addWidget(m_note);
        layout->addLayout(row);

        connect(m_filter, &QLineEdit::textChanged, this, &KeysDialog::showRows);
        connect(m_list, &QTreeWidget::itemActivated, this, [this] { m_recorder->setFocus(); });
        connect(m_recorder, &QKeySequenceEdit::editingFinished, this, [this] {
            if (m_recorder->keySequence().isEmpty())
                return;
            const QKeySequence key(m_recorder->keySequence()[0]);
            m_recorder->clear();
            bind({key});
            m_list->setFocus();
        });
        showRows();
    }

private:
    const Workspace::RegisteredAction &current() const { return *m_entries[std::max(0, m_list->currentIndex().row())]; }

    void bind(const QList<QKeySequence> &keys)
    {
        for (const auto *other : m_entries) {
            QList<QKeySequence> kept = other->action->shortcuts();
            if (other == &current() || kept.removeIf([&](const QKeySequence &key) { return keys.contains(key); }) == 0)
                continue;
            rebindKeys(*other->action, kept, other->spec.keys);
            m_note->setText(Tr::tr("%1 was taken from “%2”.").arg(keysText(keys), actionTitle(*other->action)));
        }
        rebindKeys(*current().action, keys, current().spec.keys);
        showRows();
    }

    void showRows()
    {
        for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
            QTreeWidgetItem &item = *m_list->topLevelItem(row);
            item.setText(2, keysText(m_entries[row]->action->shortcuts()));
            item.setHidden(!(item.text(0) + u' ' + item.text(1) + u' ' + item.text(2))
                                .contains(m_filter->text(), Qt::CaseInsensitive));
        }
        if (QTreeWidgetItemIterator first(m_list, QTreeWidgetItemIterator::NotHidden);
            *first && (!m_list->currentItem() || m_list->currentItem()->isHidden()))
            m_list->setCurrentItem(*first);
    }

    std::vector<const Workspace::RegisteredAction *> m_entries;
    QLineEdit *m_filter;
    QTreeWidget *m_list;
    QKeySequenceEdit *m_recorder;
    QLabel *m_note;
};

} // namespace

void showKeysDialog(Workspace &workspace) { KeysDialog(workspace).exec(); }

} // namespace lozenge
