#pragma once

#include "core/map/tileset.h"

#include <QTableView>

namespace lozenge {

/// A tileset's tiles, laid out as in its sheet, with a badge on those that have frames or collision shapes.
class TileTable : public QTableView {
    Q_OBJECT

public:
    TileTable();

    /// Keeps the selection for as long as the same tiles are there.
    void present(const Tileset &tileset);
    /// In reading order.
    QList<int> selectedIds() const;
    void selectIds(const QList<int> &ids);
    /// While it is on, a click or Enter does not select but gives tilePicked().
    void setPicking(bool on);

signals:
    void selectedIdsChanged();
    void tilePicked(int id);

protected:
    void resizeEvent(QResizeEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    QItemSelectionModel::SelectionFlags selectionCommand(const QModelIndex &index, const QEvent *event) const override;

private:
    class Model;
    class Delegate;

    void sizeCells();
    void pick(const QModelIndex &index);

    Model *m_model;
    bool m_picking = false;
};

} // namespace lozenge
