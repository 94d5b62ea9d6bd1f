#pragma once

#include "core/edit/terrain/terrain_edits.h"
#include "core/map/terrain_layout.h"
#include "widgets/tiles/tile_sheet.h"

namespace lozenge {

/// A tileset with the marks of one terrain set drawn over it, in the shape of the map's cells.
class MarksSheet : public TileSheet {
    Q_OBJECT

public:
    MarksSheet();

    /// `terrain` is what a click marks. Without a set, the tiles are only shown.
    void showMarks(const Map &map, const MapTileset &entry, const TerrainSet *set, int terrain);
    /// Until this is called without one, a click places the template, which is shown under the pointer.
    void offerTemplate(std::optional<TerrainTemplate> pattern, int around = 0);
    /// Meanwhile a click chooses a tile and marks nothing.
    void askForWholeTiles(bool asks);
    void showDoubtful(QSet<int> tiles);

signals:
    /// The changes of one drag share a `stroke`.
    void marked(int tile, const lozenge::TerrainMarks &marks, int stroke);
    void templatePlaced(int firstTile);
    void wholeTileChosen(int tile);
    /// The user wants no more of the template, or of choosing whole tiles.
    void cancelled();

protected:
    void paintOver(QPainter &painter, int index) const override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override { mousePressEvent(event); }
    void keyPressEvent(QKeyEvent *event) override;
    void leaveEvent(QEvent *event) override;

private:
    int tileAt(int index) const { return static_cast<int>(page().at(index) - page().firstGid); }
    /// From the cell's centre to the viewport.
    QTransform cellToView(int index) const;
    void point(QPoint position, bool wholeTile);
    void pointAtTile(int index, int site);
    /// Gives what is pointed at this terrain.
    void mark(int terrain);
    void arrangeSites();

    Map m_shown;
    Cow<Tileset> m_tileset;
    std::optional<TerrainSet> m_set;
    std::optional<TerrainLayout> m_layout;
    int m_terrain = 1;
    std::optional<TerrainTemplate> m_template;
    int m_around = 0;
    QMap<int, TerrainMarks> m_proposed;
    int m_pointedTile = -1; ///< An index on the page.
    int m_pointedSite = -1; ///< An index in TerrainMarks; -1 for the whole tile.
    int m_stroke = 0;
    bool m_marking = false;
    bool m_asksForTiles = false;
    QSet<int> m_doubtful;
};

} // namespace lozenge
