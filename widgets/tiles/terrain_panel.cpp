#include "widgets/tiles/terrain_panel.h"

#include "core/edit/terrain/paint_terrain.h"
#include "core/edit/terrain/terrain_tiles.h"
#include "widgets/controls.h"
#include "widgets/tiles/marks_dialog.h"
#include "widgets/tiles/tile_settings.h"
#include "widgets/tiles/tile_sheet.h"
#include "widgets/workspace.h"

#include <QAction>
#include <QPainter>
#include <QPointer>
#include <QPushButton>
#include <QTreeWidget>
#include <QUuid>
#include <QVBoxLayout>

namespace lozenge {
namespace {

constexpr QSize kTerrainIcon{40, 28};

class TerrainItem : public QTreeWidgetItem {
public:
    TerrainItem(QTreeWidgetItem *parent, const QString &name, TerrainChoice terrain)
        : QTreeWidgetItem(parent, {name}, UserType), choice(terrain)
    {
    }

    const TerrainChoice choice;
};

QIcon terrainIcon(const Picture &sample, const QColor &color, double pixelRatio)
{
    QPixmap canvas(kTerrainIcon * pixelRatio);
    canvas.fill(Qt::transparent);
    QPainter painter(&canvas);
    const QSize shape = sample.isNull() ? QSize(1, 1) : sample.rect.size();
    QRect rect({}, shape.scaled(canvas.size() * 0.92, Qt::KeepAspectRatio).expandedTo({1, 1}));
    rect.moveCenter(canvas.rect().center());
    if (sample.isNull())
        painter.fillRect(rect, color);
    else
        painter.drawPixmap(rect, scaledPicture(sample, rect.size()));
    painter.end();
    QIcon result(canvas);
    result.addPixmap(canvas, QIcon::Selected);
    return result;
}

} // namespace

TerrainPanel::TerrainPanel(TileSettings &settings)
    : m_settings(settings), m_workspace(settings.workspace()), m_tree(new QTreeWidget)
{
    m_tree->setAccessibleName(tr("Terrains"));
    m_tree->setHeaderHidden(true);
    m_tree->setRootIsDecorated(false);
    m_tree->setItemsExpandable(false);
    m_tree->setIndentation(0);
    m_tree->setIconSize(kTerrainIcon);
    setFocusProxy(m_tree);
    QLabel *help = helpLabel(tr("With terrain you paint grass, water or road, and the editor picks tiles that join. "
                                "Mark a tileset to get started."));
    help->setAlignment(Qt::AlignCenter);
    help->setMargin(10);
    m_help = help;
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(4, 4, 4, 6);
    column->addWidget(m_tree, 1);
    column->addWidget(m_help, 1);
    QAction *edit = m_workspace.addAction({.id = "terrain.edit",
                                           .text = tr("Edit Terrain…"),
                                           .menu = Menu::Map,
                                           .group = 30,
                                           .enabled = [this] { return startingChoice().firstGid != 0; },
                                           .forTilesets = true},
                                          [this] { editTerrain(); });
    auto *button = new QPushButton(edit->text());
    column->addWidget(button, 0, Qt::AlignHCenter);
    connect(button, &QPushButton::clicked, edit, &QAction::trigger);
    connect(edit, &QAction::enabledChanged, button, &QWidget::setEnabled);

    connect(m_tree, &QTreeWidget::itemSelectionChanged, this, [this] { choose(m_tree->selectedItems().value(0)); });
    connect(m_tree, &QTreeWidget::itemPressed, this, &TerrainPanel::choose);
    connect(m_tree, &QTreeWidget::itemActivated, this, &TerrainPanel::choose);
    connect(&m_workspace, &Workspace::documentChanged, this, &TerrainPanel::listTerrains);
    connect(&m_workspace, &Workspace::brushChanged, this, &TerrainPanel::followBrush);
    connect(&m_workspace, &Workspace::tilesFocused, this, [this](Gid firstGid) { m_turnedTo = firstGid; });
    for (const auto signal : {&Workspace::documentChanged, &Workspace::brushChanged})
        connect(&m_workspace, signal, this, [this] { m_turnedTo = 0; });
    connect(&m_workspace, &Workspace::mapChanged, this, [this](const Map &before) {
        if (m_workspace.document()->map().tilesets != before.tilesets)
            listTerrains();
    });
}

void TerrainPanel::listTerrains()
{
    const QSignalBlocker quiet(m_tree);
    const Map map = m_workspace.document() ? m_workspace.document()->map() : Map();
    m_tree->clear();
    QFont bold = font();
    bold.setBold(true);
    for (const MapTileset &entry : map.tilesets) {
        for (int index = 0; index < entry.tileset->terrainSets.size(); ++index) {
            const TerrainSet &set = entry.tileset->terrainSets[index];
            auto *heading = new QTreeWidgetItem(m_tree, {set.name.isEmpty() ? entry.tileset->name : set.name});
            heading->setFlags(Qt::ItemIsEnabled);
            heading->setFont(0, bold);
            heading->setSizeHint(0, {0, fontMetrics().height() + 8});
            heading->setToolTip(0, plainToolTip(tr("In the tileset “%1”").arg(entry.tileset->name)));
            for (int terrain = 1; terrain <= std::min<qsizetype>(set.terrains.size(), 255); ++terrain) {
                const TerrainChoice choice{entry.firstGid, index, terrain};
                const Terrain &kind = set.terrains[terrain - 1];
                auto *item =
                    new TerrainItem(heading, kind.name.isEmpty() ? tr("Terrain %1").arg(terrain) : kind.name, choice);
                const Picture sample = trimmedPicture(map.picture(terrainSample(map, choice)));
                item->setIcon(0, terrainIcon(sample, kind.color, devicePixelRatio()));
            }
        }
    }
    m_tree->expandAll();
    m_tree->setVisible(m_tree->topLevelItemCount() > 0);
    m_help->setVisible(m_tree->topLevelItemCount() == 0);
    if (m_workspace.document())
        followBrush();
}

void TerrainPanel::followBrush()
{
    const QSignalBlocker quiet(m_tree);
    const TerrainChoice current = validTerrain(m_workspace.document()->map(), m_workspace.document()->brush().terrain);
    for (QTreeWidgetItemIterator item(m_tree, QTreeWidgetItemIterator::Selectable); *item; ++item) {
        if (static_cast<const TerrainItem *>(*item)->choice == current)
            m_tree->setCurrentItem(*item);
    }
}

TerrainChoice TerrainPanel::startingChoice() const
{
    const Map &map = m_workspace.document()->map();
    const Brush &brush = m_workspace.document()->brush();
    const TerrainChoice terrain = validTerrain(map, brush.terrain);
    const TileRef tile = map.tileRef(m_turnedTo != 0 ? m_turnedTo : brush.stamp.pieces.value(0).gid);
    const bool onTile = tile && tile.tileset().loadError.isEmpty();
    const bool paintsTerrain = m_settings.options().useTerrain && m_turnedTo == 0;
    if (terrain.firstGid != 0 && (paintsTerrain || !onTile || tile.entry->firstGid == terrain.firstGid))
        return terrain;
    if (onTile)
        return {tile.entry->firstGid, 0, 1};
    const auto readable =
        std::ranges::find_if(map.tilesets, [](const MapTileset &entry) { return entry.tileset->loadError.isEmpty(); });
    return {readable == map.tilesets.end() ? 0 : readable->firstGid, 0, 1};
}

void TerrainPanel::editTerrain()
{
    const QPointer document(m_workspace.document());
    MarksDialog dialog(document->map(), startingChoice(), m_workspace.window());
    // Each mark is in the map at once, and all of one visit are one step. Only the sets are taken, as art or the whole
    // map may have been reloaded meanwhile.
    connect(&dialog, &MarksDialog::edited, this, [&, visit = QUuid::createUuid().toString()](const Map &before) {
        const auto take = [&](Map &map) {
            for (MapTileset &entry : map.tilesets) {
                const TileRef was = before.tileRef(entry.firstGid);
                const TileRef now = dialog.map().tileRef(entry.firstGid);
                if (was && was.id == 0 && was.tileset().terrainSets != now.tileset().terrainSets)
                    entry.tileset.edit().terrainSets = now.tileset().terrainSets;
            }
        };
        if (document)
            document->edit(dialog.windowTitle(), take, visit);
    });
    const Document::Revision revision = document->revision();
    dialog.exec();
    if (!document || document->revision() == revision)
        return;
    if (document == m_workspace.document() && findTerrainSet(document->map(), dialog.choice()))
        chooseTerrain(dialog.choice());
}

void TerrainPanel::choose(const QTreeWidgetItem *item)
{
    if (item && item->type() == QTreeWidgetItem::UserType)
        chooseTerrain(static_cast<const TerrainItem *>(item)->choice);
}

void TerrainPanel::chooseTerrain(TerrainChoice choice)
{
    Brush brush = m_workspace.document()->brush();
    brush.terrain = choice;
    m_workspace.document()->setBrush(std::move(brush));
    m_settings.useChoice(true);
}

} // namespace lozenge
