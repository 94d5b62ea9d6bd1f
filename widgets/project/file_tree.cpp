#include "widgets/project/file_tree.h"

#include "widgets/controls.h"
#include "widgets/project/file_thumbnails.h"
#include "widgets/project/open_project.h"
#include "widgets/theme.h"

#include <QDir>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include <algorithm>
#include <ranges>

namespace lozenge {
namespace {

constexpr int kTreePathRole = Qt::UserRole;

/// Asks for a thumbnail only when its row is painted.
class ThumbnailDelegate : public QStyledItemDelegate {
public:
    ThumbnailDelegate(const OpenProject &project, FileThumbnails &thumbnails, QObject *parent)
        : QStyledItemDelegate(parent), m_project(project), m_thumbnails(thumbnails)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const override
    {
        return {100, std::max(FileThumbnails::kSize.height(), option.fontMetrics.height()) + 4};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        constexpr int kSymbolSize = 20;
        const ProjectEntry *entry = findEntry(m_project.entries(), index.data(kTreePathRole).toString());
        QRect place(option.rect.topLeft() + QPoint(2, 2),
                    entry ? FileThumbnails::kSize : QSize(kSymbolSize, FileThumbnails::kSize.height()));
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, option.palette.highlight());
        const QRect text = option.rect.adjusted(place.width() + 8, 0, -2, 0);
        const QIcon picture = entry ? m_thumbnails.iconFor(*entry) : icon("folder");
        if (picture.availableSizes().isEmpty())
            place = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {kSymbolSize, kSymbolSize}, place);
        picture.paint(painter, place);
        painter->setPen(option.palette.color(QPalette::Text));
        painter->drawText(text, Qt::AlignVCenter | Qt::TextSingleLine,
                          option.fontMetrics.elidedText(index.data().toString(), Qt::ElideMiddle, text.width()));
    }

private:
    const OpenProject &m_project;
    FileThumbnails &m_thumbnails;
};

class PathItem : public QStandardItem {
public:
    PathItem(const QString &name, const QString &path) : QStandardItem(name)
    {
        setData(path, kTreePathRole);
        setEditable(false);
    }

    QVariant data(int role) const override
    {
        return role == Qt::ToolTipRole ? plainToolTip(QDir::toNativeSeparators(data(kTreePathRole).toString()))
                                       : QStandardItem::data(role);
    }
};

} // namespace

FileTree::FileTree(OpenProject &project) : m_project(project)
{
    setObjectName("projectTree");
    setAccessibleName(tr("Project files"));
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(12);
    setModel(&m_model);
    auto *thumbnails = new FileThumbnails(project.workspace(), this);
    setItemDelegate(new ThumbnailDelegate(project, *thumbnails, this));
    connect(thumbnails, &FileThumbnails::drawn, viewport(), qOverload<>(&QWidget::update));
    connect(&project, &OpenProject::entriesChanged, this, &FileTree::list);
    connect(&project, &OpenProject::rootChanged, this, &FileTree::list);
    connect(this, &QTreeView::expanded, this,
            [this](const QModelIndex &index) { m_expanded.insert(index.data(kTreePathRole).toString()); });
    connect(this, &QTreeView::collapsed, this,
            [this](const QModelIndex &index) { m_expanded.remove(index.data(kTreePathRole).toString()); });
    connect(this, &QTreeView::activated, this, [this](const QModelIndex &index) {
        if (!m_model.hasChildren(index))
            emit fileActivated(index.data(kTreePathRole).toString());
    });
}

QString FileTree::currentPath() const { return currentIndex().data(kTreePathRole).toString(); }

void FileTree::reveal(const QString &path)
{
    const QStandardItem *item = m_items.value(path);
    m_awaited = item ? QString() : path;
    if (item) {
        setCurrentIndex(item->index());
        scrollTo(item->index());
    }
}

QStandardItem *FileTree::addFolder(QStandardItem *parent, const QString &name, const QString &path)
{
    auto *item = new PathItem(name, path);
    parent->appendRow(item);
    return m_items[path] = item;
}

void FileTree::addFiles(QStandardItem *parent, const QString &folder, std::span<const QString> paths)
{
    const qsizetype start = folder.size() + (folder.endsWith(u'/') ? 0 : 1);
    QList<QStandardItem *> files;
    while (!paths.empty()) {
        const QString &first = paths.front();
        qsizetype slash = first.indexOf(u'/', start);
        if (slash < 0) {
            files.append(m_items[first] = new PathItem(first.sliced(start), first));
            paths = paths.subspan(1);
            continue;
        }
        const auto isInside = [prefix = first.first(slash + 1)](const QString &path) {
            return path.startsWith(prefix);
        };
        const auto inside =
            paths.first(static_cast<std::size_t>(std::ranges::partition_point(paths, isInside) - paths.begin()));
        // A folder that holds only another folder shares its row.
        for (qsizetype next = slash; next >= 0 && inside.back().startsWith(first.first(next + 1));
             next = first.indexOf(u'/', next + 1))
            slash = next;
        addFiles(addFolder(parent, first.sliced(start, slash - start), first.first(slash)), first.first(slash), inside);
        paths = paths.subspan(inside.size());
    }
    // Worlds lead, as each stands for many of the maps.
    std::ranges::stable_sort(files, {}, [](const QStandardItem *item) { return !item->text().endsWith(u".world"); });
    if (!files.isEmpty())
        parent->appendRows(files);
}

void FileTree::list()
{
    const auto paths =
        m_project.entries() | std::views::transform(&ProjectEntry::path) | std::ranges::to<QStringList>();
    viewport()->update();
    if (paths == m_listed)
        return;
    const bool isFirst = std::exchange(m_listed, paths).isEmpty();
    const QString current = m_awaited.isEmpty() ? currentPath() : m_awaited;
    const int scrolled = verticalScrollBar()->value();
    m_items.clear();
    m_model.clear();
    const ProjectRoot &root = m_project.root();
    for (const QString &folder : root.folders) {
        const auto holdsIt = [&](const QString &other) { return other != folder && isWithin(folder, other); };
        QStringList inside = paths;
        inside.removeIf([&](const QString &path) { return !isWithin(path, folder); });
        if (inside.isEmpty() || std::ranges::any_of(root.folders, holdsIt))
            continue;
        QStandardItem *top = m_model.invisibleRootItem();
        addFiles(folder == root.folder ? top : addFolder(top, root.relative(folder), folder), folder, inside);
    }
    // At first, the way to the first map is open.
    const auto map = std::ranges::find(m_project.entries(), EntryKind::Map, &ProjectEntry::kind);
    if (isFirst && map != m_project.entries().end()) {
        for (const QStandardItem *item = m_items.value(map->path); item; item = item->parent())
            m_expanded.insert(item->data(kTreePathRole).toString());
    }
    for (const QString &path : QSet(m_expanded)) {
        if (const QStandardItem *item = m_items.value(path))
            expand(item->index());
    }
    executeDelayedItemsLayout();
    verticalScrollBar()->setValue(scrolled);
    reveal(current);
}

} // namespace lozenge
