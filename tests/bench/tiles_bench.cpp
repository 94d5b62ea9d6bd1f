// Edits of whole areas, terrain, and the palette.
#include "core/edit/tiles/named_tiles.h"
#include "core/edit/tiles/reshape.h"
#include "core/edit/tiles/tile_pick.h"
#include "core/starter/starter_art.h"
#include "tests/bench/bench.h"
#include "tests/bench/inputs.h"
#include "widgets/tiles/tile_sheet.h"

#include <QScrollBar>

namespace lozenge::bench {
namespace {

void chooseGround(BenchWindow &window, starter::GroundTerrain terrain)
{
    window.document().setBrush({.terrain = {window.document().map().tilesets.front().firstGid, 0, terrain}});
    window.workspace().setTool("terrain");
}

/// Each edit takes in every cell of the ground layer.
void timeAreaEdits(Bench &bench, GridPreset preset, int side, double target)
{
    BenchWindow window(landMap(preset, side));
    window.view(1);
    const QString input = mapLabel(preset, side);
    const auto click = [&] { window.drag({BenchWindow::wander(0)}); };
    const auto time = [&](const QString &action, const std::function<void()> &edit) {
        const int steps = window.document().undoStack().index();
        bench.once(action, input, target, edit);
        if (window.document().undoStack().index() == steps)
            bench.fail(action + " changed nothing");
    };
    time("Select all", [&] { window.trigger("edit.selectAll"); });
    window.trigger("edit.copy");
    time("Delete", [&] { window.trigger("edit.delete"); });
    time("Paste", [&] { window.trigger("edit.pasteInPlace"); });
    window.workspace().setTool("select");
    time("Move", [&] { window.drag({BenchWindow::wander(0), BenchWindow::wander(0) + Vec{90, 70}}); });
    for (int i = 0; i < 2; ++i)
        window.trigger("edit.undo");
    window.trigger("edit.selectNone");

    const Map map = window.document().map();
    setStamp(window.document(), withVariants(map, Stamp::of(starter::tilesNamed(map, "Grass").first())));
    window.workspace().setTool("fill");
    time("Fill with random variants", click);
    time("Undo a fill", [&] { window.trigger("edit.undo"); });
    window.trigger("edit.redo");
    window.workspace().setTool("wand");
    time("Wand", click);
    window.trigger("edit.selectNone");
    chooseGround(window, starter::Water);
    window.workspace().setTool("fill");
    time("Terrain fill", click);
}

LOZENGE_BENCH(areas, "Editing a whole layer")
{
    timeAreaEdits(bench, GridPreset::Square, 1024, 100);
    timeAreaEdits(bench, GridPreset::HexFlat, 1024, 100);
    timeAreaEdits(bench, GridPreset::Staggered, 4096, 1000);
}

void timeDrag(Bench &bench, BenchWindow &window, const QString &action, const QString &input, double target)
{
    window.press(BenchWindow::wander(0));
    bench.series(action, input, target, 150, [&](int step) {
        window.move(BenchWindow::wander(step));
        window.settle();
    });
    window.release(BenchWindow::wander(150));
    window.settle();
}

LOZENGE_BENCH(terrain, "Terrain, selections and the palette")
{
    for (const GridPreset preset : {GridPreset::Diamond, GridPreset::HexPointy}) {
        BenchWindow window(landMap(preset, 1024));
        const QString input = mapLabel(preset, 1024);
        window.view(1);
        chooseGround(window, starter::Water);
        timeDrag(bench, window, "Terrain stroke step", input, 4);
        window.workspace().setTool("select");
        timeDrag(bench, window, "Box selection step", input, 16);
        timeDrag(bench, window, "Step of moving that selection", input, 16);
    }

    Map map = landMap(GridPreset::Square, 64);
    Tileset atlas{.name = "large", .tileSize = {16, 16}};
    atlas.image.unsavedName = "large.png";
    atlas.image.pixels = map.tilesets.front().tileset->image.pixels.scaled(1024, 4096);
    map.tilesets = {{1, Cow(atlas), {}}};
    BenchWindow window(map);
    auto *sheet = window.window.findChild<TileSheet *>();
    bench.series("Scroll the palette by a page", "16,384 tiles", 16, 20, [&](int) {
        sheet->verticalScrollBar()->triggerAction(QAbstractSlider::SliderPageStepAdd);
        window.settle();
    });
}

LOZENGE_BENCH(reshape, "Reshaping, in the background")
{
    for (const int side : {1024, 4096}) {
        const Map map = landMap(GridPreset::Diamond, side);
        const auto time = [&](const QString &action, const std::function<Result<Reshaped>()> &work) {
            bench.once(action, mapLabel(GridPreset::Diamond, side), 0, [&] {
                if (const Result<Reshaped> result = work(); !result)
                    bench.fail(result.error().message());
            });
        };
        time("Resize", [&] { return resizedMap(map, {-3, -5, side + 10, side}); });
        time("Convert to staggered", [&] { return convertedMap(map); });
        time("Turn the data", [&] { return reorientedMap(map, Reorientation::turn(map.grid(), 1)); });
    }
}

} // namespace
} // namespace lozenge::bench
