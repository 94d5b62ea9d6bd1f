#include "widgets/search_combo.h"

#include "core/base/tr.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QScreen>
#include <QVBoxLayout>

namespace lozenge {
namespace {

class ChoicePopup : public QFrame {
public:
    explicit ChoicePopup(QComboBox &combo)
        : QFrame(&combo, Qt::Popup), m_combo(combo), m_query(new QLineEdit), m_list(new QListWidget)
    {
        setAttribute(Qt::WA_DeleteOnClose);
        setFrameShape(QFrame::StyledPanel);
        m_query->setAccessibleName(Tr::tr("Search the choices"));
        m_query->setPlaceholderText(Tr::tr("Search"));
        m_list->setAccessibleName(combo.accessibleName());
        m_list->setFocusPolicy(Qt::NoFocus);
        m_list->setUniformItemSizes(true);
        m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        auto *column = new QVBoxLayout(this);
        column->setContentsMargins(4, 4, 4, 4);
        column->setSpacing(4);
        column->addWidget(m_query);
        column->addWidget(m_list);
        connect(m_query, &QLineEdit::textChanged, this, &ChoicePopup::filter);
        connect(m_list, &QListWidget::itemClicked, this, &ChoicePopup::choose);
    }

    void open(const QString &typed)
    {
        resize(std::max(m_combo.width(), fontMetrics().averageCharWidth() * 64), fontMetrics().height() * 22);
        const QRect room = m_combo.screen()->availableGeometry();
        const QPoint below = m_combo.mapToGlobal(m_combo.rect().bottomLeft());
        move(std::max(room.left(), std::min(below.x(), room.right() - width())),
             std::max(room.top(), std::min(below.y(), room.bottom() - height())));
        show();
        m_query->setFocus();
        m_query->setText(typed);
        filter();
    }

private:
    void filter()
    {
        m_list->clear();
        for (int index = 0; index < m_combo.count(); ++index) {
            if (matchesQuery(m_combo.itemText(index), m_query->text()))
                (new QListWidgetItem(m_combo.itemText(index), m_list))->setData(Qt::UserRole, index);
        }
        m_list->setCurrentRow(m_query->text().isEmpty() ? m_combo.currentIndex() : 0);
    }

    void choose(const QListWidgetItem *item)
    {
        if (!item)
            return;
        const int index = item->data(Qt::UserRole).toInt();
        close();
        m_combo.setCurrentIndex(index);
        emit m_combo.activated(index);
    }

    void keyPressEvent(QKeyEvent *event) override
    {
        const int key = event->key();
        if (key == Qt::Key_Return || key == Qt::Key_Enter) {
            choose(m_list->currentItem());
        } else if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown) {
            const int rows = key == Qt::Key_Up || key == Qt::Key_Down ? 1 : 12;
            const int row = m_list->currentRow() + (key == Qt::Key_Up || key == Qt::Key_PageUp ? -rows : rows);
            m_list->setCurrentRow(std::max(0, std::min(row, m_list->count() - 1)));
        } else {
            QFrame::keyPressEvent(event);
        }
    }

    QComboBox &m_combo;
    QLineEdit *m_query;
    QListWidget *m_list;
};

} // namespace

bool matchesQuery(const QString &text, const QString &query)
{
    return std::ranges::all_of(query.split(u' ', Qt::SkipEmptyParts),
                               [&](const QString &word) { return text.contains(word, Qt::CaseInsensitive); });
}

SearchCombo::SearchCombo()
{
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(4);
}

bool SearchCombo::isLong() const { return count() > 14; }

void SearchCombo::search(const QString &typed) { (new ChoicePopup(*this))->open(typed); }

void SearchCombo::showPopup() { isLong() ? search({}) : QComboBox::showPopup(); }

void SearchCombo::keyPressEvent(QKeyEvent *event)
{
    if (const QString typed = event->text(); isLong() && !typed.isEmpty() && typed.front().isLetterOrNumber())
        search(typed);
    else
        QComboBox::keyPressEvent(event);
}

} // namespace lozenge
