#pragma once

#include "widgets/tiles/tile_sheet.h"

namespace lozenge {

/// One tileset's tiles, by id, with badges on those that have frames or collision shapes, or that block walkers.
class TileTable : public TileSheet {
    Q_OBJECT

public:
    TileTable();

    /// Keeps the selection of those that are still there.
    void present(const Tileset &tileset);
    /// In reading order.
    const QList<int> &selectedIds() const { return m_ids; }
    void selectIds(const QList<int> &ids);
    /// While it is on, a click or Enter does not select but gives tilePicked().
    void setPicking(bool on);

signals:
    void selectedIdsChanged();
    void tilePicked(int id);

protected:
    const Tileset &tileset() const { return *map().tilesets.front().tileset; }
    int idAt(int index) const { return static_cast<int>(page().at(index) - page().firstGid); }

    void paintOver(QPainter &painter, int index) const override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override { mousePressEvent(event); }
    void keyPressEvent(QKeyEvent *event) override;

private:
    QList<int> m_ids;
    bool m_picking = false;
};

/// The tiles that a sheet would be cut into. What no tile takes of its image is shown beside them, in red.
class SliceView : public TileTable {
public:
    SliceView();
    void present(const Tileset &tileset, int chosen);

protected:
    void paintOver(QPainter &painter, int index) const override;

private:
    QSize m_leftOver; ///< Pixels, right of the last tile and below it.
};

} // namespace lozenge
