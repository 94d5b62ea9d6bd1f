#include "app/termination.h"

#include <QGuiApplication>
#include <QSocketNotifier>

#ifdef Q_OS_UNIX
#include <csignal>
#include <unistd.h>
#endif

namespace lozenge {

#ifdef Q_OS_UNIX
namespace {

std::array<int, 2> signalPipe{-1, -1};

void forwardSignal(int number)
{
    constexpr unsigned kSecondsOfGrace = 20; // A window that hangs still ends.
    ::alarm(kSecondsOfGrace);
    std::ignore = ::write(signalPipe[1], &number, sizeof number);
}

void handleEndingSignals(void (*handler)(int))
{
    for (const int number : {SIGTERM, SIGHUP, SIGINT}) {
        if (std::signal(number, handler) == SIG_IGN) // As under nohup.
            std::signal(number, SIG_IGN);
    }
}

} // namespace
#endif

void onTermination(QObject *context, const std::function<void()> &lastWork)
{
    QObject::connect(qGuiApp, &QGuiApplication::commitDataRequest, context, lastWork, Qt::DirectConnection);
#ifdef Q_OS_UNIX
    if (signalPipe[0] < 0 && ::pipe(signalPipe.data()) != 0)
        return;
    auto *notifier = new QSocketNotifier(signalPipe[0], QSocketNotifier::Read, context);
    QObject::connect(notifier, &QSocketNotifier::activated, context, [lastWork] {
        int number = SIGTERM;
        std::ignore = ::read(signalPipe[0], &number, sizeof number);
        lastWork();
        std::signal(number, SIG_DFL);
        std::raise(number);
    });
    QObject::connect(notifier, &QObject::destroyed, [] { handleEndingSignals(SIG_DFL); });
    handleEndingSignals(forwardSignal);
#endif
}

} // namespace lozenge
