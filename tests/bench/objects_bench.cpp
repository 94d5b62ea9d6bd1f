#include "core/edit/tilesets/slicing.h"
#include "tests/bench/bench.h"
#include "tests/bench/inputs.h"
#include "widgets/properties/field_form.h"

#include <QLineEdit>
#include <QTableView>
#include <QTest>

namespace lozenge::bench {
namespace {

/// Until the panels, which gather large selections on another thread, have caught up too.
void awaitPanels(BenchWindow &window)
{
    window.settle();
    const auto *form = window.window.findChild<FieldForm *>();
    std::ignore = QTest::qWaitFor([form] { return form->isEnabled(); });
}

void timeObjectEdits(Bench &bench, int count)
{
    const QString input = QStringLiteral("%L1 objects").arg(count);
    Map map = landMap(GridPreset::Diamond, 512);
    const int layer = addObjects(map, count);
    BenchWindow window(map);
    window.view(1);
    window.document().setCurrentLayer(layer);
    window.trigger("tool.placeObject");
    const ScreenPoint start = BenchWindow::wander(0);
    window.move(start);
    window.settle();
    bench.series("Place an object", input, 50, 10, [&](int step) {
        window.drag({start + Vec{64.0 * (9 - step), 0}});
        window.settle();
    });
    window.trigger("tool.selectObjects");
    bench.series("Select an object and show its properties", input, 50, 20, [&](int step) {
        window.document().selectObjects({count - step});
        window.settle();
    });
    window.press(start);
    bench.series("Drag an object, one step", input, 4, 200, [&](int step) {
        window.move(BenchWindow::wander(step + 1));
        window.settle();
    });
    window.release(BenchWindow::wander(200));

    const auto *list = window.window.findChild<QTableView *>("objectList");
    bench.once("Open the object list", input, 100, [&] {
        window.trigger("object.find");
        std::ignore = QTest::qWaitFor([&] { return list->model()->rowCount() > count; });
        window.settle();
    });

    bench.once("Search the list, in the background", input, 100, [&] {
        window.window.findChild<QLineEdit *>("objectSearch")->setText("ellipse");
        std::ignore = QTest::qWaitFor([&] { return list->model()->rowCount() < count; });
    });
    bench.once("Select all", input, 100, [&] {
        window.trigger("edit.selectAll");
        window.canvas().repaint();
    });
    bench.once("Their properties, in the background", input, 0, [&] { awaitPanels(window); });
    window.canvas().setFocus();
    bench.once("Move all, in the background", input, 0, [&] {
        window.key(Qt::Key_Right);
        window.settle();
    });
    awaitPanels(window);
    bench.once("Delete all", input, 100, [&] {
        window.trigger("edit.delete");
        window.settle();
    });
}

LOZENGE_BENCH(objects, "Objects and tilesets")
{
    for (const int count : {1000, 100'000})
        timeObjectEdits(bench, count);
    ImageRef sheet = landMap(GridPreset::Square, 8).tilesets.front().tileset->image;
    sheet.pixels = sheet.pixels.scaled(4096, 4096);
    bench.once("Guess how to cut a sheet", "4096x4096 image", 100, [&] { guessSheet(sheet, {32, 32}); });
}

} // namespace
} // namespace lozenge::bench
