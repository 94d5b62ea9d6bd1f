#include "tests/bench/bench.h"

#include "tests/support/suite.h"

#include <QElapsedTimer>
#include <QProcess>

#include <cstdio>
#include <ctime>

namespace lozenge::bench {
namespace {

std::vector<Case> &caseList()
{
    static std::vector<Case> list;
    return list;
}

QString milliseconds(double time) { return QString::number(time, 'f', time < 1 ? 2 : time < 100 ? 1 : 0); }

void printCells(const QStringList &cells)
{
    std::printf("| %s |\n", qUtf8Printable(cells.join(" | ")));
    std::fflush(stdout);
}

} // namespace

double wallTime(const std::function<void()> &work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

double cpuTime(const std::function<void()> &work)
{
    const std::clock_t start = std::clock();
    work();
    return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double quantile(std::vector<double> values, double share)
{
    std::ranges::sort(values);
    return values[static_cast<std::size_t>(std::max(0.0, std::ceil(share * static_cast<double>(values.size())) - 1))];
}

void Bench::record(const QString &action, const QString &input, double target, const std::vector<double> &times)
{
    const bool several = times.size() > 1;
    const double high = quantile(times, 0.95);
    printCells({action, input, milliseconds(quantile(times, 0.5)), several ? milliseconds(high) : QString(),
                several ? milliseconds(quantile(times, 1)) : QString(),
                target == 0 ? QString() : QString::number(target) + (high > target ? " **missed**" : "")});
}

void Bench::once(const QString &action, const QString &input, double target, const std::function<void()> &work)
{
    series(action, input, target, 1, [&](int) { work(); });
}

void Bench::series(const QString &action, const QString &input, double target, int count,
                   const std::function<void(int)> &step)
{
    std::vector<double> times;
    times.reserve(count);
    for (int i = 0; i < count; ++i)
        times.push_back((m_cpu ? cpuTime : wallTime)([&] { step(i); }));
    record(action, input, target, times);
}

void Bench::figure(const QString &action, const QString &input, const QString &value)
{
    printCells({action, input, value, {}, {}, {}});
}

void Bench::command(const QString &action, const QString &input, double target, const QStringList &arguments,
                    bool mayFindFaults)
{
    QProcess process;
    const double time = wallTime([&] {
        process.start(test::programPath("lozenge"), arguments);
        process.waitForFinished(-1);
    });
    if (process.error() != QProcess::UnknownError || process.exitCode() > (mayFindFaults ? 1 : 0))
        fail("lozenge " + arguments.join(u' ') + ": " + QString::fromUtf8(process.readAllStandardError()));
    else
        record(action, input, target, {time});
}

void Bench::fail(const QString &message)
{
    std::fprintf(stderr, "lozenge-bench: %s\n", qUtf8Printable(message));
    m_failed = true;
}

BenchWindow::BenchWindow(Map map) : WindowFixture(std::move(map))
{
    // The splitter shares out new room, so the size is reached in a few steps.
    for (int tries = 0; tries < 8 && canvas().viewport()->size() != kCanvasSize; ++tries) {
        window.resize(window.size() + kCanvasSize - canvas().viewport()->size());
        settle();
    }
}

void BenchWindow::view(double zoom, double angle)
{
    canvas().rotateTo(angle);
    canvas().fitMap();
    if (zoom > 0) {
        Camera camera = canvas().camera();
        camera.zoom = zoom;
        canvas().setCamera(camera);
    }
    awaitSharp();
}

void BenchWindow::awaitSharp()
{
    do
        settle();
    while (canvas().isRough());
}

ScreenPoint BenchWindow::wander(int step)
{
    return {kCanvasSize.width() / 2.0 + 300 * std::sin(step * 0.04),
            kCanvasSize.height() / 2.0 + 200 * std::sin(step * 0.07)};
}

bool addCase(const Case &added)
{
    const auto byName = [](const Case &a, const Case &b) { return qstrcmp(a.name, b.name) < 0; };
    caseList().insert(std::ranges::upper_bound(caseList(), added, byName), added);
    return true;
}

const std::vector<Case> &cases() { return caseList(); }

} // namespace lozenge::bench
