// What the inspector adds to a move of the pointer, and walkers and second cameras in motion.
#include "core/play/walker_tool.h"
#include "core/samples/showcases.h"
#include "tests/bench/bench.h"
#include "tests/bench/inputs.h"
#include "widgets/editor.h"

#include <QDockWidget>
#include <QMainWindow>

namespace lozenge::bench {
namespace {

/// The median CPU time of a move, in milliseconds.
double pointerCost(BenchWindow &window)
{
    std::vector<double> times(300);
    std::ranges::generate(times, [&window, step = 0]() mutable {
        return cpuTime([&] {
            window.move(BenchWindow::wander(step++));
            window.settle();
        });
    });
    return quantile(times, 0.5);
}

LOZENGE_BENCH(inspector, "Picking inspector")
{
    for (const GridPreset preset : {GridPreset::Square, GridPreset::Staggered, GridPreset::HexPointy}) {
        BenchWindow window(landMap(preset, 1024));
        window.view(1);
        window.trigger("tool.inspector");
        window.trigger("tool.brush");
        auto *dock = window.window.findChild<QDockWidget *>("inspector");
        // Tall enough to show every step.
        qobject_cast<QMainWindow *>(dock->parentWidget())->resizeDocks({dock}, {4000}, Qt::Vertical);
        window.settle();
        const double with = pointerCost(window);
        dock->hide();
        window.settle();
        bench.figure("Added to a pointer move by the inspector (target 1 ms)", mapLabel(preset, 1024),
                     QStringLiteral("%1 ms").arg(with - pointerCost(window), 0, 'f', 2));
    }
}

LOZENGE_BENCH(walkers, "Walkers and two cameras")
{
    for (const int side : {64, 4096}) {
        BenchWindow window(landMap(GridPreset::Staggered, side));
        const QString input = mapLabel(GridPreset::Staggered, side);
        window.view(1);
        window.trigger("tool.walker");
        bench.once("Drop a walker", input, 100, [&] {
            for (int step = 0; !WalkerTool::selectedWalker(window.document()) && step < 1000; step += 20)
                window.drag({BenchWindow::wander(step)});
        });
        bench.series("Preview its way", input, 16, 200, [&](int step) {
            window.move(BenchWindow::wander(step * 3));
            window.settle();
        });
        window.view(0);
        bench.series("Send it across the map (in the background)", input, 0, 2,
                     [&](int step) { window.drag({window.at({side - 2 - step, side - 2})}); });
    }
    BenchWindow window(makeRailway());
    window.trigger("tool.players");
    bench.series("Move a player, with both views", "the railway sample", 16, 60, [&](int) {
        window.canvas().lookAt(window.canvas().camera().centre + Vec{3, 0});
        window.settle();
    });
}

} // namespace
} // namespace lozenge::bench
