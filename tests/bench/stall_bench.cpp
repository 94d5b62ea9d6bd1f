// Every command of the window, on the largest inputs, for the longest time that it keeps the window waiting.
#include "tests/bench/bench.h"
#include "tests/bench/inputs.h"

#include <QAction>
#include <QApplication>
#include <QElapsedTimer>
#include <QEventLoop>

namespace lozenge::bench {
namespace {

constexpr int kStallTarget = 100;

/// In milliseconds, from the start of `begin` until the window has been at rest for a moment. Dialogs are closed.
double longestPause(BenchWindow &window, const std::function<void()> &begin)
{
    constexpr int kRest = 200;
    QEventLoop loop;
    QElapsedTimer sinceTick;
    QElapsedTimer sinceBusy;
    double longest = 0;
    QTimer ticker;
    ticker.callOnTimeout([&] {
        const double pause = static_cast<double>(sinceTick.nsecsElapsed()) / 1e6;
        longest = std::max(longest, pause);
        const Canvas *canvas = window.workspace().canvas();
        if (pause > 10 || window.workspace().isBusy() || (canvas && canvas->isRough()))
            sinceBusy.start();
        sinceTick.start();
        if (sinceBusy.elapsed() < kRest)
            return;
        QWidget *front = QApplication::activePopupWidget();
        if (front = front ? front : QApplication::activeModalWidget(); front)
            front->close();
        else
            loop.quit();
    });
    QTimer::singleShot(0, begin);
    sinceTick.start();
    sinceBusy.start();
    ticker.start(1);
    loop.exec();
    return longest;
}

void timeEveryCommand(BenchWindow &window, const QString &input)
{
    window.view(0);
    window.trigger("edit.selectAll");
    window.trigger("edit.copy");
    Workspace &workspace = window.workspace();
    Editor *const editor = workspace.editor();
    const QString tool = workspace.toolId();
    QUndoStack &steps = window.document().undoStack();
    const int firstStep = steps.index();
    const Selection selection = window.document().selection();
    const Look look = window.canvas().look();
    longestPause(window, [] {});

    std::multimap<double, QString, std::greater<>> pauses;
    for (const Workspace::RegisteredAction &entry : std::vector(workspace.actions())) {
        QAction *action = entry.action;
        if (!action->isEnabled() || entry.spec.id == "file.quit" || entry.spec.id.startsWith("file.close"))
            continue;
        const QString name = action->iconText();
        const bool wasChecked = action->isChecked();
        pauses.emplace(longestPause(window, [action] { action->trigger(); }), name);
        if (steps.index() > firstStep)
            pauses.emplace(longestPause(window, [&] { steps.setIndex(firstStep); }), "Undo " + name);
        if (action->isChecked() != wasChecked && !action->actionGroup())
            action->trigger();
        workspace.setCurrent(editor);
        steps.setIndex(firstStep);
        workspace.setTool("brush");
        workspace.setTool(tool);
        window.document().setCurrentLayer(selection.layerId);
        if (window.document().selection().objects != selection.objects)
            window.document().selectObjects(selection.objects);
        window.canvas().setLook(look);
        window.view(0);
    }
    for (int rank = 0; const auto &[pause, name] : pauses) {
        if (rank++ < 3 || pause > kStallTarget)
            Bench::record(QStringLiteral("%1 (%2 of %3)").arg(name).arg(rank).arg(pauses.size()), input, kStallTarget,
                          {pause});
    }
}

LOZENGE_BENCH(stalls, "The commands that keep the window waiting longest")
{
    {
        BenchWindow window(landMap(GridPreset::Diamond, 4096));
        window.workspace().setTool("select");
        timeEveryCommand(window, "4096x4096 diamond, all selected");
    }
    Map map = landMap(GridPreset::Square, 1024);
    const int layer = addObjects(map, 100'000);
    BenchWindow window(map);
    window.document().setCurrentLayer(layer);
    timeEveryCommand(window, "100,000 objects, all selected");
}

} // namespace
} // namespace lozenge::bench
