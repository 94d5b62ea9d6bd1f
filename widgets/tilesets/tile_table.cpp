#include "widgets/tilesets/tile_table.h"

#include "widgets/theme.h"
#include "widgets/tilesets/sheet_views.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace lozenge {

class TileTable::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void present(const Tileset &next)
    {
        constexpr int kCollectionColumns = 5;
        QList<int> nextIds = next.tileIds();
        const int nextColumns = next.isAtlas() ? std::max(1, next.columns()) : kCollectionColumns;
        const bool same = nextIds == ids && nextColumns == columns;
        if (!same)
            beginResetModel();
        tileset = next;
        ids = std::move(nextIds);
        columns = nextColumns;
        if (!same)
            endResetModel();
    }
    int idAt(const QModelIndex &index) const
    {
        return index.isValid() ? ids.value(index.row() * columns + index.column(), -1) : -1;
    }

    int rowCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>((ids.size() + columns - 1) / columns);
    }
    int columnCount(const QModelIndex &parent) const override { return parent.isValid() ? 0 : columns; }
    Qt::ItemFlags flags(const QModelIndex &index) const override
    {
        return idAt(index) < 0 ? Qt::NoItemFlags : Qt::ItemIsEnabled | Qt::ItemIsSelectable;
    }
    QVariant data(const QModelIndex &index, int role) const override
    {
        const bool named = idAt(index) >= 0 && (role == Qt::ToolTipRole || role == Qt::AccessibleTextRole);
        return named ? TileTable::tr("Tile %1").arg(idAt(index)) : QVariant();
    }

    Tileset tileset;
    QList<int> ids;
    int columns = 1;
};

class TileTable::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(Model *model) : QStyledItemDelegate(model), m_model(model) {}

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const int id = m_model->idAt(index);
        if (id < 0)
            return;
        const ThemeColors colors = themeColors();
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        const QRect box = option.rect.adjusted(1, 1, -1, -1);
        painter->save();
        painter->fillRect(box, selected ? option.palette.highlight() : colors.paper);
        paintFitted(*painter, m_model->tileset.picture(id), box.adjusted(1, 1, -1, -1));
        if (selected || option.state.testFlag(QStyle::State_HasFocus)) {
            painter->setPen(
                QPen(colors.accent, 2, selected ? Qt::SolidLine : Qt::DotLine, Qt::SquareCap, Qt::MiterJoin));
            painter->drawRect(box);
        }
        if (const Tile *tile = m_model->tileset.tile(id)) {
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(colors.surround);
            painter->setBrush(colors.good);
            const QPointF corner = box.bottomRight() - QPointF(2, 2);
            if (!tile->animation.isEmpty())
                painter->drawPolygon(
                    QPolygonF({corner + QPointF(-8, -10), corner + QPointF(0, -5), corner + QPointF(-8, 0)}));
            painter->setBrush(colors.bad);
            if (!tile->collision.empty())
                painter->drawRect(QRectF(box.left() + 3, corner.y() - 7, 7, 7));
        }
        painter->restore();
    }

private:
    Model *m_model;
};

TileTable::TileTable() : m_model(new Model(this))
{
    setAccessibleName(tr("Tiles"));
    setModel(m_model);
    setItemDelegate(new Delegate(m_model));
    setShowGrid(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerPixel);
    for (QHeaderView *header : {horizontalHeader(), verticalHeader()}) {
        header->hide();
        header->setMinimumSectionSize(1);
    }
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &TileTable::selectedIdsChanged);
    connect(this, &QTableView::pressed, this, &TileTable::pick);
    connect(this, &QTableView::doubleClicked, this, &TileTable::pick);
}

void TileTable::present(const Tileset &tileset)
{
    m_model->present(tileset);
    sizeCells();
    viewport()->update();
}

/// As wide as the view allows, but never too small to tell apart.
void TileTable::sizeCells()
{
    const QSizeF tile = m_model->tileset.tileSize.expandedTo({1, 1});
    const int room = (width() - 20) / m_model->columns - 4;
    const double fitting = std::clamp(room, 28, 128) / tile.width();
    const double scale =
        fitting >= 0.85 && m_model->tileset.isAtlas() ? std::max(1.0, std::floor(fitting + 0.25)) : fitting;
    horizontalHeader()->setDefaultSectionSize(qRound(tile.width() * scale) + 4);
    verticalHeader()->setDefaultSectionSize(std::clamp(qRound(tile.height() * scale), 12, 256) + 4);
}

QList<int> TileTable::selectedIds() const
{
    QList<int> places;
    for (const QItemSelectionRange &range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            for (int column = range.left(); column <= range.right(); ++column)
                places.append(row * m_model->columns + column);
        }
    }
    std::ranges::sort(places);
    QList<int> ids;
    for (const int place : std::as_const(places)) {
        if (place < m_model->ids.size())
            ids.append(m_model->ids[place]);
    }
    return ids;
}

void TileTable::selectIds(const QList<int> &ids)
{
    const QSet<int> wanted(ids.begin(), ids.end());
    const int columns = m_model->columns;
    QItemSelection runs;
    for (int place = 0; place < m_model->ids.size(); ++place) {
        if (!wanted.contains(m_model->ids[place]))
            continue;
        const QModelIndex first = m_model->index(place / columns, place % columns);
        while ((place + 1) % columns != 0 && wanted.contains(m_model->ids.value(place + 1, -1)))
            ++place;
        runs.select(first, m_model->index(place / columns, place % columns));
    }
    if (!runs.isEmpty())
        selectionModel()->setCurrentIndex(runs.first().topLeft(), QItemSelectionModel::NoUpdate);
    selectionModel()->select(runs, QItemSelectionModel::ClearAndSelect);
}

void TileTable::setPicking(bool on)
{
    m_picking = on;
    viewport()->setCursor(on ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void TileTable::pick(const QModelIndex &index)
{
    if (m_picking && m_model->idAt(index) >= 0)
        emit tilePicked(m_model->idAt(index));
}

void TileTable::resizeEvent(QResizeEvent *event)
{
    QTableView::resizeEvent(event);
    sizeCells();
}

void TileTable::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        pick(currentIndex());
    else
        QTableView::keyPressEvent(event);
}

QItemSelectionModel::SelectionFlags TileTable::selectionCommand(const QModelIndex &index, const QEvent *event) const
{
    return m_picking ? QItemSelectionModel::NoUpdate : QTableView::selectionCommand(index, event);
}

} // namespace lozenge
