#include "widgets/objects/object_list.h"

#include "core/base/background.h"
#include "core/map/id_lookup.h"
#include "widgets/controls.h"
#include "widgets/objects/object_actions.h"
#include "widgets/objects/object_options.h"
#include "widgets/theme.h"
#include "widgets/workspace.h"

#include <QAbstractTableModel>
#include <QBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTableView>
#include <QTimer>

namespace lozenge {
namespace {

/// Qt's selections are slow beyond this many separate runs. The rows are then only coloured as selected.
constexpr qsizetype kMostSelectedRuns = 200;

/// Rows are looked up when they are painted, so a list costs what the panel shows.
class ObjectRows : public QAbstractTableModel {
public:
    enum Column : std::uint8_t { Title, Detail, Id, Count };
    using QAbstractTableModel::QAbstractTableModel;

    void present(Map map, std::vector<ObjectSlot> rows)
    {
        const bool sameRows = rows == m_rows;
        if (!sameRows)
            beginResetModel();
        m_map = std::move(map);
        m_rows = std::move(rows);
        if (!sameRows)
            endResetModel();
    }
    void setSelected(QSet<int> ids) { m_selected = std::move(ids); }
    const Object &object(int row) const { return objectAt(m_map, m_rows[row]); }

    int rowCount(const QModelIndex &parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
    }
    int columnCount(const QModelIndex &parent) const override { return parent.isValid() ? 0 : Count; }

    QVariant data(const QModelIndex &index, int role) const override
    {
        const Object &shown = object(index.row());
        const bool isTitle = index.column() == Title;
        switch (role) {
        case Qt::DisplayRole:
            return text(index);
        case Qt::ToolTipRole:
            return plainToolTip(text(index));
        case Qt::DecorationRole:
            return isTitle ? iconOf(shown) : QVariant();
        case Qt::ForegroundRole:
            return isTitle && shown.visible ? QVariant() : themeColors().mutedText;
        case Qt::BackgroundRole:
            return m_selected.contains(shown.id) ? QPalette().highlight() : QVariant();
        case Qt::TextAlignmentRole:
            return (Qt::AlignVCenter | (index.column() == Id ? Qt::AlignRight : Qt::AlignLeft)).toInt();
        default:
            return {};
        }
    }

private:
    QString text(const QModelIndex &index) const
    {
        const Object &shown = object(index.row());
        if (index.column() == Title)
            return objectTitle(m_map, shown).left(200).simplified();
        if (index.column() == Id)
            return QString::number(shown.id);
        const int layerId = m_rows[index.row()].layerId;
        const Layer *group = m_map.parentOf(layerId);
        const Layer &layer = *m_map.findLayer(layerId);
        return group && hasOwnGrid(layer) ? group->name : layer.name;
    }

    QIcon iconOf(const Object &shown) const
    {
        const bool pictorial = shown.gid != 0 || (m_map.game && shown.shape == ObjectShape::Point);
        const QString name = !shown.visible ? "eye-off" : pictorial ? "object-tile" : shapeIconName(shown.shape);
        if (!m_icons.contains(name))
            m_icons.insert(name, icon(name));
        return m_icons.value(name);
    }

    Map m_map;
    std::vector<ObjectSlot> m_rows;
    QSet<int> m_selected;
    mutable QHash<QString, QIcon> m_icons;
};

class ObjectListPanel : public QWidget {
public:
    explicit ObjectListPanel(Workspace &workspace)
        : m_workspace(workspace), m_search(new QLineEdit), m_count(plainLabel()), m_table(new QTableView),
          m_empty(helpLabel()), m_rows(new ObjectRows(this))
    {
        m_search->setObjectName("objectSearch");
        m_search->setPlaceholderText(Tr::tr("Name, class, id or property"));
        m_search->setAccessibleName(Tr::tr("Search objects"));
        addClearButton(*m_search);
        m_count->setProperty("muted", true);
        m_empty->setAlignment(Qt::AlignCenter);
        setUpTable();
        auto *top = new QHBoxLayout;
        top->setContentsMargins(6, 4, 8, 2);
        top->setSpacing(8);
        top->addWidget(m_search);
        top->addWidget(m_count);
        auto *column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addLayout(top);
        column->addWidget(m_table, 1);
        column->addWidget(m_empty, 1);
        setFocusProxy(m_search);

        m_stale.setSingleShot(true);
        m_stale.callOnTimeout(this, &ObjectListPanel::search);
        connect(m_search, &QLineEdit::textChanged, this, &ObjectListPanel::outdate);
        connect(m_search, &QLineEdit::returnPressed, this, [this] {
            m_table->selectAll();
            m_table->setFocus();
        });
        connect(&workspace, &Workspace::mapChanged, this, &ObjectListPanel::outdate);
        connect(&workspace, &Workspace::documentChanged, this, [this] {
            m_rows->present({}, {});
            outdate();
        });
        connect(&workspace, &Workspace::selectionChanged, this, [this] { showSelection(true); });
        connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
                &ObjectListPanel::takeSelection);
        connect(m_table, &QWidget::customContextMenuRequested, this, [this] { showObjectMenu(m_workspace); });
    }

protected:
    void showEvent(QShowEvent * /*event*/) override { outdate(); }

private:
    void setUpTable()
    {
        m_table->setObjectName("objectList");
        m_table->setAccessibleName(Tr::tr("Objects"));
        m_table->setModel(m_rows);
        m_table->setFrameShape(QFrame::NoFrame);
        m_table->viewport()->setBackgroundRole(QPalette::Window);
        m_table->setShowGrid(false);
        m_table->setWordWrap(false);
        m_table->setTabKeyNavigation(false);
        m_table->setIconSize({16, 16});
        m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
        m_table->setContextMenuPolicy(Qt::CustomContextMenu);
        m_table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_table->verticalHeader()->hide();
        m_table->verticalHeader()->setMinimumSectionSize(0);
        m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
        QHeaderView &columns = *m_table->horizontalHeader();
        columns.hide();
        columns.setSectionResizeMode(ObjectRows::Title, QHeaderView::Stretch);
        columns.resizeSection(ObjectRows::Detail, fontMetrics().horizontalAdvance(u'n') * 11);
    }

    void outdate()
    {
        ++m_version;
        m_stale.start();
    }

    /// Without words to look for, listing is quick on any map.
    void search()
    {
        if (!isVisible() || !m_workspace.document() || m_searching)
            return;
        const Map map = m_workspace.document()->map();
        const QString query = m_search->text().trimmed();
        if (query.isEmpty()) {
            showRows(map, searchObjects(map, query));
            return;
        }
        m_searching = true;
        runInBackground(
            this, [map, query] { return searchObjects(map, query); },
            [this, map, version = m_version](std::vector<ObjectSlot> found) {
                m_searching = false;
                if (version == m_version)
                    showRows(map, std::move(found));
                else
                    search();
            });
    }

    void showRows(const Map &map, std::vector<ObjectSlot> found)
    {
        const int scrolled = m_table->verticalScrollBar()->value();
        m_count->setText(found.empty() ? QString() : QLocale().toString(std::ssize(found)));
        m_table->setVisible(!found.empty());
        m_empty->setVisible(found.empty());
        m_empty->setText(m_search->text().isEmpty() ? Tr::tr("No objects yet. Place or draw one with the object tools.")
                                                    : Tr::tr("No object matches."));
        m_rows->present(map, std::move(found));
        m_table->setColumnWidth(ObjectRows::Id,
                                fontMetrics().horizontalAdvance(QString::number(map.nextObjectId)) + 16);
        m_table->verticalScrollBar()->setValue(scrolled);
        showSelection(false);
    }

    void showSelection(bool scroll)
    {
        if (!isVisible() || !m_workspace.document())
            return;
        const QSet<int> &ids = m_workspace.document()->selection().objects;
        m_rows->setSelected(ids);
        m_table->viewport()->update();
        // Stale rows are about to be replaced, which shows the selection again.
        if (m_syncing || (m_stale.isActive() && ids.size() > 1))
            return;
        const QScopedValueRollback syncing(m_syncing, true);
        QItemSelection runs;
        const IdLookup selected(ids);
        const int count = ids.isEmpty() ? 0 : m_rows->rowCount();
        for (int row = 0; row < count && runs.size() <= kMostSelectedRuns; ++row) {
            const int first = row;
            while (row < count && selected.contains(m_rows->object(row).id))
                ++row;
            if (row > first)
                runs.select(m_rows->index(first, 0), m_rows->index(row - 1, ObjectRows::Id));
        }
        m_table->selectionModel()->select(runs.size() > kMostSelectedRuns ? QItemSelection() : runs,
                                          QItemSelectionModel::ClearAndSelect);
        if (ids.size() == 1 && !runs.isEmpty() && (scroll || !m_table->currentIndex().isValid()))
            m_table->selectionModel()->setCurrentIndex(runs.first().topLeft(), QItemSelectionModel::NoUpdate);
    }

    void takeSelection()
    {
        if (m_syncing || !m_workspace.document())
            return;
        const QScopedValueRollback syncing(m_syncing, true);
        QSet<int> ids;
        for (const QItemSelectionRange &run : m_table->selectionModel()->selection()) {
            for (int row = run.top(); row <= run.bottom(); ++row)
                ids.insert(m_rows->object(row).id);
        }
        m_workspace.setTool("selectObjects");
        if (ids.size() == 1)
            showObject(m_workspace, *ids.begin());
        else
            m_workspace.document()->selectObjects(std::move(ids));
    }

    Workspace &m_workspace;
    QLineEdit *m_search;
    QLabel *m_count;
    QTableView *m_table;
    QLabel *m_empty;
    ObjectRows *m_rows;
    QTimer m_stale;
    int m_version = 0; ///< Counts changes of the map and the query.
    bool m_searching = false;
    bool m_syncing = false;
};

} // namespace

void installObjectList(Workspace &workspace)
{
    auto *panel = new ObjectListPanel(workspace);
    workspace.addPanel({"objects", Tr::tr("Objects"), PanelSlot::Top, 0, panel});
    workspace.addAction({.id = "object.find",
                         .text = Tr::tr("Find Object"),
                         .menu = Menu::Edit,
                         .group = 50,
                         .keys = {Qt::CTRL | Qt::Key_F}},
                        [&workspace, panel] {
                            emit workspace.panelRequested("objects");
                            panel->setFocus(Qt::ShortcutFocusReason);
                        });
}

} // namespace lozenge
