#include "widgets/tiles/tile_feature.h"

#include "core/base/tr.h"
#include "core/edit/tiles/paint_tools.h"
#include "core/edit/tiles/select_tools.h"
#include "widgets/tiles/option_row.h"
#include "widgets/tiles/terrain_panel.h"
#include "widgets/tiles/tile_actions.h"
#include "widgets/tiles/tiles_panel.h"
#include "widgets/workspace.h"

namespace lozenge {
namespace {

constexpr bool kCrossesBorders = true;

void addVariantsSwitch(OptionRow &row)
{
    row.addSwitch(&TileOptions::matchVariants, Tr::tr("Across variants"),
                  Tr::tr("Tiles with the same name or terrain marks count as one."));
}

void addPaintTools(TileSettings &settings)
{
    Workspace &workspace = settings.workspace();
    const TileOptions &options = settings.options();

    auto *brush = new OptionRow(settings);
    brush->addSize(&TileOptions::brushSize, Tr::tr("For single tiles and random mode"));
    brush->addActionButtons({"edit.flipHorizontal", "edit.flipVertical", "edit.turnLeft", "edit.turnRight"});
    brush->addRandomMode();
    brush->addSwitch(&TileOptions::allLayers, Tr::tr("All layers"),
                     Tr::tr("A right-drag picks the tiles and objects of every shown layer."));
    workspace.addTool(
        {"brush", Tr::tr("Brush"), "brush", Qt::Key_B, 100, makeBrushTool(options), brush, {}, kCrossesBorders});

    auto *terrain = new OptionRow(settings);
    terrain->addSize(&TileOptions::terrainSize, Tr::tr("Size 1 paints one corner or edge, and size 2 a whole cell"));
    terrain->addSwitch(&TileOptions::eraseTerrain, Tr::tr("Erase"), Tr::tr("Takes this set’s terrain away."));
    workspace.addTool({"terrain",
                       Tr::tr("Terrain"),
                       "terrain",
                       Qt::Key_T,
                       110,
                       makeTerrainTool(options),
                       terrain,
                       {},
                       kCrossesBorders});

    auto *fill = new OptionRow(settings);
    fill->addPaintChoice();
    fill->addRandomMode();
    addVariantsSwitch(*fill);
    workspace.addTool({"fill", Tr::tr("Fill"), "fill", Qt::Key_F, 120, makeFillTool(options), fill});

    auto *shape = new OptionRow(settings);
    shape->addChoices(&TileOptions::shape,
                      {{"shape-line", Tr::tr("Line")},
                       {"shape-box", Tr::tr("Box")},
                       {"shape-ellipse", Tr::tr("Ellipse")},
                       {"shape-ring", Tr::tr("Ring")}});
    shape->addSwitch(&TileOptions::filled, Tr::tr("Filled"), Tr::tr("For boxes and ellipses"));
    shape->addLatticeSwitch();
    shape->addPaintChoice();
    shape->addRandomMode();
    workspace.addTool(
        {"shape", Tr::tr("Shape"), "shape", Qt::Key_P, 130, makeShapeTool(options), shape, {}, kCrossesBorders});

    auto *eraser = new OptionRow(settings);
    eraser->addSize(&TileOptions::eraserSize, {});
    eraser->addSwitch(&TileOptions::allLayers, Tr::tr("All layers"), Tr::tr("Every shown, unlocked tile layer"));
    workspace.addTool(
        {"eraser", Tr::tr("Eraser"), "eraser", Qt::Key_E, 140, makeEraserTool(options), eraser, {}, kCrossesBorders});
}

void addSelectTools(TileSettings &settings)
{
    const auto makeRow = [&](bool TileOptions::*mode, const QList<OptionRow::Choice> &modes) {
        auto *row = new OptionRow(settings);
        row->addChoices(mode, modes);
        row->addChoices(&TileOptions::combine,
                        {{"select-new", Tr::tr("New selection")},
                         {"select-add", Tr::tr("Add (Shift)")},
                         {"select-subtract", Tr::tr("Subtract (Ctrl)")},
                         {"select-intersect", Tr::tr("Intersect (Ctrl+Shift)")}});
        row->addSwitch(&TileOptions::allLayers, Tr::tr("All layers"),
                       Tr::tr("Move, copy and delete the tiles and objects of every shown layer."));
        return row;
    };
    OptionRow *outline =
        makeRow(&TileOptions::lasso, {{"select-box", Tr::tr("Box")}, {"select-lasso", Tr::tr("Lasso")}});
    outline->addLatticeSwitch();
    settings.workspace().addTool({"select", Tr::tr("Select Cells"), "select-box", Qt::Key_R, 200,
                                  std::make_shared<SelectTool>(settings.options(), SelectTool::Kind::Outline),
                                  outline});
    OptionRow *wand = makeRow(&TileOptions::everywhere,
                              {{"wand", Tr::tr("Joined area")}, {"select-same", Tr::tr("Same tile everywhere")}});
    addVariantsSwitch(*wand);
    settings.workspace().addTool({"wand", Tr::tr("Wand"), "wand", Qt::Key_W, 210,
                                  std::make_shared<SelectTool>(settings.options(), SelectTool::Kind::Wand), wand});
}

void addPalettePanels(TileSettings &settings)
{
    Workspace &workspace = settings.workspace();
    auto *tiles = new TilesPanel(settings);
    auto *terrain = new TerrainPanel(settings);
    workspace.addPanel({"tiles", Tr::tr("Tiles"), PanelSlot::Middle, 10, tiles});
    workspace.addPanel({"terrain", Tr::tr("Terrain"), PanelSlot::Middle, 20, terrain});
    // Where the two are tabs, the one in front is the one that the tools paint from.
    QObject::connect(&settings, &TileSettings::changed, tiles, [&settings, tiles, terrain, before = false]() mutable {
        const bool useTerrain = settings.options().useTerrain;
        const QWidget *other = useTerrain ? static_cast<QWidget *>(tiles) : terrain;
        if (std::exchange(before, useTerrain) != useTerrain && !other->visibleRegion().isEmpty())
            emit settings.workspace().panelRequested(useTerrain ? "terrain" : "tiles");
    });
}

} // namespace

void installTiles(Workspace &workspace)
{
    TileSettings &settings = *new TileSettings(workspace);
    addStampActions(settings);
    addClipboardActions(settings);
    addReshapeActions(workspace);
    addPaintTools(settings);
    addSelectTools(settings);
    addPalettePanels(settings);
}

} // namespace lozenge
