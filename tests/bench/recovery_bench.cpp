// Recovery copies, and what they cost the window.
#include "tests/app/file_edits.h"
#include "tests/bench/bench.h"
#include "tests/bench/inputs.h"

#include <QElapsedTimer>
#include <QTest>

namespace lozenge::bench {
namespace {

LOZENGE_BENCH(recovery, "Recovery copies")
{
    for (const int side : {1000, 4096}) {
        const QString input = mapLabel(GridPreset::Square, side);
        BenchWindow window(landMap(GridPreset::Square, side));
        window.view(1);
        QElapsedTimer sinceTick;
        qint64 longestPause = 0;
        QTimer ticker;
        ticker.callOnTimeout([&] { longestPause = std::max(longestPause, sinceTick.restart()); });
        sinceTick.start();
        ticker.start(1);
        const double delay = wallTime([&] {
            test::setFirstCell(window, 0);
            if (!test::waitForRecoveryCopy(window))
                bench.fail("no recovery copy was written");
        });
        bench.figure("From an edit to its recovery copy", input, QStringLiteral("%1 ms").arg(qRound(delay)));
        bench.figure("Longest pause of the window meanwhile", input, QStringLiteral("%1 ms").arg(longestPause));

        test::setFirstCell(window, 1);
        QTest::qWait(720);
        bench.once("Close the map while a copy is being written", input, 100,
                   [&] { window.workspace().removeEditor(window.workspace().editor()); });
    }
}

} // namespace
} // namespace lozenge::bench
