#pragma once

#include "core/edit/tiles/named_tiles.h"

#include <QSet>
#include <QWidget>

class QComboBox;

namespace lozenge {

class GameTileFilter;
class TileSettings;
class TileSheet;
class Workspace;

/// The palette: a page for each tileset, and one of the tiles that have names.
class TilesPanel : public QWidget {
    Q_OBJECT

public:
    explicit TilesPanel(TileSettings &settings);

private:
    QWidget *makeHeader();
    QWidget *makeEmptyPage();
    /// With `newDocument`, the page follows the brush. Otherwise it stays, or goes to a tileset that was added.
    void listPages(bool newDocument);
    void showPage();
    void followBrush();
    void choose(const QList<int> &indices);
    void trigger(const QString &actionId);

    TileSettings &m_settings;
    Workspace &m_workspace;
    QComboBox *m_pages;
    TileSheet *m_sheet;
    QWidget *m_header;
    GameTileFilter *m_filter;
    QWidget *m_empty;
    std::size_t m_tilesetCount = 0;
    QSet<Gid> m_inBrush;
    QList<NamedTile> m_named;
    bool m_choosing = false;
};

} // namespace lozenge
