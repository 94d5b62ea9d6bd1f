#include "widgets/tiles/tiles_panel.h"

#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/stamps.h"
#include "core/edit/tiles/tile_layers.h"
#include "core/edit/tiles/tile_pick.h"
#include "widgets/canvas/canvas.h"
#include "widgets/controls.h"
#include "widgets/editor.h"
#include "widgets/tiles/game_tile_filter.h"
#include "widgets/tiles/tile_settings.h"
#include "widgets/tiles/tile_sheet.h"
#include "widgets/workspace.h"

#include <QComboBox>
#include <QMenu>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QVBoxLayout>

namespace lozenge {

TilesPanel::TilesPanel(TileSettings &settings)
    : m_settings(settings), m_workspace(settings.workspace()), m_pages(new QComboBox), m_sheet(new TileSheet),
      m_header(makeHeader()), m_filter(new GameTileFilter([this] { showPage(); })), m_empty(makeEmptyPage())
{
    m_sheet->setAccessibleName(tr("Tiles"));
    setFocusProxy(m_sheet);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_header);
    column->addWidget(m_filter);
    column->addWidget(m_sheet, 1);
    column->addWidget(m_empty, 1);

    connect(m_sheet, &TileSheet::chosen, this, &TilesPanel::choose);
    connect(m_sheet, &TileSheet::activated, this, [this] { m_workspace.canvas()->setFocus(); });
    connect(m_pages, &QComboBox::activated, this, [this] {
        showPage();
        if (m_sheet->page().firstGid != 0)
            emit m_workspace.tilesFocused(m_sheet->page().firstGid, {});
    });
    connect(&m_workspace, &Workspace::editorAdded, this, [](const Editor *editor) {
        Document &document = editor->document();
        setStamp(document, withVariants(document.map(), document.brush().stamp));
    });
    connect(&m_workspace, &Workspace::documentChanged, this, [this] { listPages(true); });
    connect(&m_workspace, &Workspace::brushChanged, this, &TilesPanel::followBrush);
    connect(&m_workspace, &Workspace::mapChanged, this, [this](const Map &before) {
        const Map &map = m_workspace.document()->map();
        if (map.tilesets != before.tilesets || map.game != before.game)
            listPages(false);
        else if (m_filter->followsCells())
            showPage();
    });
}

QWidget *TilesPanel::makeHeader()
{
    m_pages->setAccessibleName(tr("Tileset"));
    m_pages->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_pages->setMaxVisibleItems(24);
    auto *header = new QWidget;
    auto *row = new QHBoxLayout(header);
    row->setContentsMargins(6, 5, 4, 2);
    row->setSpacing(1);
    row->addWidget(m_pages, 1);
    row->addSpacing(4);
    const auto addButton = [&](const QString &iconName, const QString &name, const std::function<void()> &run) {
        QToolButton *button = iconButton(iconName, name);
        connect(button, &QToolButton::clicked, this, run);
        row->addWidget(button);
    };
    addButton("zoom-out", tr("Smaller Tiles"), [this] { m_sheet->zoomBy(-1); });
    addButton("zoom-in", tr("Larger Tiles"), [this] { m_sheet->zoomBy(1); });
    addButton("add", tr("Import a Tileset"), [this] { trigger("tileset.import"); });

    auto *menu = new QMenu(this);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        if (m_sheet->page().firstGid != 0)
            emit m_workspace.tilesFocused(m_sheet->page().firstGid, {});
        menu->clear();
        for (const auto &[spec, action] : m_workspace.actions()) {
            if (spec.id.startsWith(u"tileset."))
                menu->addAction(action);
        }
    });
    QToolButton *more = iconButton("more", tr("Tileset Commands"));
    more->setMenu(menu);
    more->setPopupMode(QToolButton::InstantPopup);
    row->addWidget(more);
    return header;
}

QWidget *TilesPanel::makeEmptyPage()
{
    auto *page = new QWidget;
    QLabel *help = helpLabel(tr("This map has no tiles yet. Drop an image on the window, or import a tileset."));
    help->setAlignment(Qt::AlignCenter);
    auto *import = new QPushButton(tr("Import…"));
    connect(import, &QPushButton::clicked, this, [this] { trigger("tileset.import"); });
    auto *column = new QVBoxLayout(page);
    column->addStretch();
    column->addWidget(help);
    column->addWidget(import, 0, Qt::AlignHCenter);
    column->addStretch();
    return page;
}

void TilesPanel::trigger(const QString &actionId)
{
    if (QAction *action = m_workspace.action(actionId))
        action->trigger();
}

void TilesPanel::listPages(bool newDocument)
{
    const Map map = m_workspace.document() ? m_workspace.document()->map() : Map();
    Gid wanted = newDocument ? 0 : m_pages->currentData().toUInt();
    if (!newDocument && map.tilesets.size() > m_tilesetCount)
        wanted = map.tilesets.back().firstGid;
    m_tilesetCount = map.tilesets.size();
    m_named = namedTiles(map);
    m_pages->clear();
    if (!m_named.isEmpty())
        m_pages->addItem(tr("Named tiles"), 0);
    for (const MapTileset &entry : map.tilesets)
        m_pages->addItem(entry.tileset->name.isEmpty() ? tr("Unnamed tileset") : entry.tileset->name, entry.firstGid);
    m_pages->setCurrentIndex(std::max(0, m_pages->findData(wanted)));
    m_header->setVisible(m_pages->count() > 0);
    m_sheet->setVisible(m_pages->count() > 0);
    m_empty->setVisible(m_pages->count() == 0);
    showPage();
    if (newDocument && m_workspace.document())
        followBrush();
}

void TilesPanel::showPage()
{
    const Map map = m_workspace.document() ? m_workspace.document()->map() : Map();
    TilePage page;
    bool isGames = false;
    if (const TileRef first = map.tileRef(m_pages->currentData().toUInt())) {
        page = TilePage::of(*first.entry);
        isGames = !page.gids.isEmpty() && isGameArt(map, page.gids.last());
        if (isGames)
            m_filter->narrow(page, map);
    } else {
        for (const NamedTile &tile : std::as_const(m_named)) {
            page.gids.append(tile.gids.first());
            page.captions.append(tile.name);
        }
        page.count = static_cast<int>(m_named.size());
    }
    m_filter->setVisible(isGames);
    m_sheet->setPage(map, std::move(page));
}

void TilesPanel::followBrush()
{
    const Map &map = m_workspace.document()->map();
    const Stamp &stamp = m_workspace.document()->brush().stamp;
    QSet<Gid> gids;
    for (const Stamp::Piece &piece : stamp.pieces)
        gids.insert(withoutFlags(piece.gid));
    const bool isNews = gids != std::exchange(m_inBrush, gids);
    const Gid first = withoutFlags(stamp.pieces.value(0).gid);
    m_filter->setChosen(map, isGameArt(map, first) ? first : 0);
    Gid shown = first;
    if (m_sheet->page().firstGid == 0) {
        for (const NamedTile &tile : std::as_const(m_named)) {
            if (tile.standsFor(first))
                shown = tile.gids.first();
            if (std::ranges::any_of(tile.gids + tile.facings, [&](Gid gid) { return gids.contains(gid); }))
                gids.insert(tile.gids.first());
        }
    }
    m_sheet->setHighlighted(gids);
    if (m_choosing || !map.tileRef(first) || (!isNews && m_sheet->page().indexOf(shown) >= 0))
        return;
    // The page of names stays for its own tilesets, so that picking a piece of shore does not take it away.
    const Gid firstGid = map.tileRef(first).entry->firstGid;
    const bool staysOnNames = m_sheet->page().firstGid == 0 && std::ranges::any_of(m_named, [&](const NamedTile &tile) {
                                  return map.tileRef(tile.gids.first()).entry->firstGid == firstGid;
                              });
    if (!staysOnNames) {
        m_pages->setCurrentIndex(m_pages->findData(firstGid));
        showPage();
    }
    m_sheet->reveal(m_sheet->page().indexOf(shown));
}

void TilesPanel::choose(const QList<int> &indices)
{
    if (indices.size() > kLargeEdit) {
        m_workspace.notify({.text = tr("That is too large for a stamp."), .isProblem = true});
        return;
    }
    const QScopedValueRollback choosing(m_choosing, true);
    const TilePage page = m_sheet->page();
    Document &document = *m_workspace.document();
    std::vector<std::pair<Cell, Gid>> tiles;
    for (const int index : indices)
        tiles.emplace_back(m_sheet->placeOf(index), page.at(index));
    const Stamp stamp = sheetStamp(document.map().grid(), tiles);
    setStamp(document, page.firstGid == 0 ? withVariants(document.map(), stamp) : stamp);
    m_settings.useChoice(false);

    const TileRef first = document.map().tileRef(page.at(indices.first()));
    QList<int> ids;
    for (const Stamp::Piece &piece : document.brush().stamp.pieces) {
        if (const TileRef tile = document.map().tileRef(piece.gid); tile.entry == first.entry)
            ids.append(tile.id);
    }
    emit m_workspace.tilesFocused(first.entry->firstGid, ids);
}

} // namespace lozenge
