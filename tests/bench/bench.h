// The benchmark's table of cases. A case times one area of the editor and prints one Markdown table.
#pragma once

#include "tests/app/window_fixture.h"

#include <QTemporaryDir>

namespace lozenge::bench {

/// Of the canvas, in logical pixels.
inline constexpr QSize kCanvasSize(1920, 1080);

/// Milliseconds.
double wallTime(const std::function<void()> &work);
double cpuTime(const std::function<void()> &work);
/// The value that this share of the values does not exceed.
double quantile(std::vector<double> values, double share);

class Bench {
public:
    /// With `cpu`, times are the process's CPU time, which other programs disturb less.
    Bench(QStringList maps, QStringList gameFolders, bool cpu)
        : m_maps(std::move(maps)), m_gameFolders(std::move(gameFolders)), m_cpu(cpu)
    {
    }

    /// Times `work` once and prints a row. `target` is in milliseconds; 0 is none.
    void once(const QString &action, const QString &input, double target, const std::function<void()> &work);
    /// Times step(0) to step(count - 1). The target holds for 95% of them.
    void series(const QString &action, const QString &input, double target, int count,
                const std::function<void(int)> &step);
    /// Prints a row for times that the caller took.
    static void record(const QString &action, const QString &input, double target, const std::vector<double> &times);
    /// Prints a row for a figure that is no time, such as "3.9 bytes".
    void figure(const QString &action, const QString &input, const QString &value);
    /// Runs `lozenge` with these arguments, and times the whole process.
    void command(const QString &action, const QString &input, double target, const QStringList &arguments,
                 bool mayFindFaults = false);

    /// The files named on the command line.
    const QStringList &maps() const { return m_maps; }
    const QStringList &gameFolders() const { return m_gameFolders; }
    /// A path in a folder that is removed at the end.
    QString scratchFile(const QString &name) const { return m_scratch.filePath(name); }
    bool failed() const { return m_failed; }
    /// Prints the message and makes the program end with status 1.
    void fail(const QString &message);

private:
    QStringList m_maps;
    QStringList m_gameFolders;
    bool m_cpu;
    bool m_failed = false;
    QTemporaryDir m_scratch;
};

/// The real main window, with the map open and a canvas of kCanvasSize. Call settle() within the timed work, so that it
/// lasts until the result is painted.
class BenchWindow : public test::WindowFixture {
public:
    explicit BenchWindow(Map map);

    /// Shows the map's centre. A zoom of 0 fits the whole map.
    void view(double zoom, double angle = 0);
    /// Settles, and waits until no draft is shown.
    void awaitSharp();
    /// A point on a curve that wanders over the canvas, a few pixels from the one before.
    static ScreenPoint wander(int step);
};

struct Case {
    const char *name;
    const char *title;
    void (*run)(Bench &);
};

bool addCase(const Case &added);
/// By name.
const std::vector<Case> &cases();

} // namespace lozenge::bench

/// `name` picks the case on the command line, and `title` heads its table. The body that follows gets `Bench &bench`.
#define LOZENGE_BENCH(name, title)                                                                                     \
    void name##Case(Bench &bench);                                                                                     \
    const bool name##Added = addCase({#name, title, name##Case});                                                      \
    void name##Case([[maybe_unused]] Bench &bench)
