#include "widgets/project/findings_view.h"

#include "widgets/controls.h"
#include "widgets/theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace lozenge {
namespace {

constexpr int kAsideRole = Qt::UserRole;

/// A file has its count at its side. A finding takes up to three lines, and has its place below.
class FindingDelegate : public QStyledItemDelegate {
public:
    explicit FindingDelegate(QTreeView *view) : QStyledItemDelegate(view), m_view(view) {}

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const int line = option.fontMetrics.lineSpacing();
        if (!index.parent().isValid())
            return {100, line + 6};
        const QRect room(0, 0, m_view->viewport()->width() - 2 * m_view->indentation() - 6, 0);
        const int text = option.fontMetrics.boundingRect(room, Qt::TextWordWrap, index.data().toString()).height();
        return {100, std::min(text, 3 * line) + (index.data(kAsideRole).toString().isEmpty() ? 0 : line) + 6};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, option.palette.highlight());
        const QString aside = index.data(kAsideRole).toString();
        const QString text = index.data().toString();
        const bool isFile = !index.parent().isValid();
        QRect room = option.rect.adjusted(2, 3, -4, -3);
        painter->save();
        painter->setPen(themeColors().mutedText);
        painter->drawText(room, (isFile ? Qt::AlignRight : Qt::AlignBottom) | Qt::TextSingleLine,
                          option.fontMetrics.elidedText(aside, Qt::ElideMiddle, room.width()));
        painter->setPen(themeColors().text);
        if (isFile) {
            QFont bold = option.font;
            bold.setWeight(QFont::DemiBold);
            painter->setFont(bold);
            const int width = room.width() - option.fontMetrics.horizontalAdvance(aside) - 6;
            painter->drawText(room, Qt::TextSingleLine,
                              painter->fontMetrics().elidedText(text, Qt::ElideMiddle, width));
        } else {
            room.setBottom(room.bottom() - (aside.isEmpty() ? 0 : option.fontMetrics.lineSpacing()));
            painter->drawText(room, Qt::TextWordWrap, text);
        }
        painter->restore();
    }

private:
    const QTreeView *m_view;
};

} // namespace

FindingsView::FindingsView()
{
    setObjectName("findings");
    setAccessibleName(tr("Results"));
    setHeaderHidden(true);
    setIndentation(12);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(header(), &QHeaderView::sectionResized, this, [this] { scheduleDelayedItemsLayout(); });
    setItemDelegate(new FindingDelegate(this));
    connect(this, &QTreeWidget::itemExpanded, this, &FindingsView::fill);
    connect(this, &QTreeWidget::itemClicked, this, &FindingsView::choose);
    connect(this, &QTreeWidget::itemActivated, this, &FindingsView::choose);
}

void FindingsView::present(std::vector<FileFindings> files, const ProjectRoot &root)
{
    clear();
    m_files = std::move(files);
    QList<QTreeWidgetItem *> items;
    for (const FileFindings &file : m_files) {
        auto *item = new QTreeWidgetItem({file.path.section(u'/', -1)});
        item->setData(0, kAsideRole, QLocale().toString(file.count));
        item->setToolTip(0, plainToolTip(root.relative(file.path)));
        item->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
        items.append(item);
    }
    addTopLevelItems(items);
    // The rest are filled when they are opened.
    constexpr std::size_t kRowsAtOnce = 300;
    std::size_t rows = 0;
    for (qsizetype i = 0; i < items.size() && rows < kRowsAtOnce; ++i) {
        fill(items[i]);
        items[i]->setExpanded(true);
        rows += m_files[i].listed.size() + 1;
    }
}

void FindingsView::fill(QTreeWidgetItem *file)
{
    if (file->childCount() > 0)
        return;
    FileFindings &found = m_files[indexOfTopLevelItem(file)];
    if (found.listLater)
        found.listed = std::exchange(found.listLater, {})();
    QList<QTreeWidgetItem *> items;
    for (const Finding &finding : found.listed) {
        auto *item = new QTreeWidgetItem({finding.text.simplified()});
        item->setData(0, kAsideRole, finding.place);
        item->setToolTip(0, plainToolTip((finding.text + u'\n' + finding.place).trimmed()));
        items.append(item);
    }
    if (found.count > items.size())
        items.append(new QTreeWidgetItem({tr("and %L1 more").arg(found.count - items.size())}));
    file->addChildren(items);
}

QString FindingsView::currentPath() const
{
    QTreeWidgetItem *item = currentItem();
    return item ? m_files[indexOfTopLevelItem(item->parent() ? item->parent() : item)].path : QString();
}

void FindingsView::choose(const QTreeWidgetItem *item)
{
    const QModelIndex index = indexFromItem(item);
    const FileFindings &file = m_files[(item->parent() ? index.parent() : index).row()];
    const bool isListed = item->parent() && index.row() < std::ssize(file.listed);
    emit chosen(QString(file.path), isListed ? Spot(file.listed[index.row()].spot) : Spot());
}

} // namespace lozenge
