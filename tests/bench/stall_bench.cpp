// Every command and tool of the window, on the largest inputs, for the longest time that it keeps the window waiting.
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
    constexpr int kRest = 100;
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

/// Tries one thing after another from the same start: the whole map in view, and all of a layer selected and copied.
class StallHunt {
public:
    StallHunt(Map map, int layerId) : m_window(std::move(map)), m_editor(*m_window.workspace().editor())
    {
        m_window.document().setCurrentLayer(layerId);
        m_window.workspace().setTool("select");
        m_window.view(0);
        m_window.trigger("edit.selectAll");
        m_window.trigger("edit.copy");
        m_tool = m_window.workspace().toolId();
        m_firstStep = steps().index();
        m_selection = m_window.document().selection();
        longestPause(m_window, [] {});
    }

    void tryEveryCommand()
    {
        for (const Workspace::RegisteredAction &entry : std::vector(m_window.workspace().actions())) {
            QAction *action = entry.action;
            if (!action->isEnabled() || entry.spec.id == "file.quit" || entry.spec.id.startsWith("file.close"))
                continue;
            const bool wasChecked = action->isChecked();
            time(action->iconText(), [action] { action->trigger(); });
            if (steps().index() > m_firstStep)
                time("Undo " + action->iconText(), [this] { steps().setIndex(m_firstStep); });
            if (action->isChecked() != wasChecked && !action->actionGroup())
                action->trigger();
            startOver();
        }
    }

    void tryEveryTool()
    {
        for (const ToolSpec &tool : m_window.workspace().tools()) {
            const QAction *action = m_window.workspace().action("tool." + tool.id);
            for (const bool selected : {true, false}) {
                if (!selected)
                    m_window.trigger("edit.selectNone");
                m_window.workspace().setTool(tool.id);
                const QString name = action->iconText() + (selected ? "" : ", nothing selected");
                time(name + ": hover", [this] { m_window.move({600, 400}); });
                time(name + ": press", [this] { m_window.press({600, 400}); });
                time(name + ": drag", [this] { m_window.move({1300, 700}); });
                time(name + ": release", [this] { m_window.release({1300, 700}); });
                startOver();
            }
        }
    }

    void report(const QString &input) const
    {
        for (int rank = 0; const auto &[pause, name] : m_pauses) {
            if (++rank <= 3 || pause > kStallTarget)
                Bench::record(QStringLiteral("%1 of %2: %3").arg(rank).arg(m_pauses.size()).arg(name), input,
                              kStallTarget, {pause});
        }
    }

private:
    QUndoStack &steps() { return m_editor.document().undoStack(); }
    void time(const QString &name, const std::function<void()> &begin)
    {
        m_pauses.emplace(longestPause(m_window, begin), name);
    }

    void startOver()
    {
        Workspace &workspace = m_window.workspace();
        workspace.setCurrent(&m_editor);
        steps().setIndex(m_firstStep);
        workspace.setTool("brush");
        workspace.setTool(m_tool);
        m_editor.document().setCurrentLayer(m_selection.layerId);
        m_editor.document().selectObjects(m_selection.objects);
        m_window.canvas().setLook({});
        m_window.view(0);
    }

    BenchWindow m_window;
    Editor &m_editor;
    QString m_tool;
    int m_firstStep = 0;
    Selection m_selection;
    std::multimap<double, QString, std::greater<>> m_pauses;
};

void huntStalls(const QString &input, const Map &map, int layerId)
{
    StallHunt hunt(map, layerId);
    hunt.tryEveryTool();
    hunt.tryEveryCommand();
    hunt.report(input);
}

LOZENGE_BENCH(stalls, "The longest pauses, of every command and tool")
{
    const Map large = landMap(GridPreset::Diamond, 4096);
    huntStalls(mapLabel(GridPreset::Diamond, 4096), large, large.layers.front().id);
    Map crowded = landMap(GridPreset::Square, 1024);
    const int layer = addObjects(crowded, 100'000);
    huntStalls("100,000 objects", crowded, layer);
}

} // namespace
} // namespace lozenge::bench
