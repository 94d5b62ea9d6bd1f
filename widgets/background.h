#pragma once

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>

namespace lozenge {

/// Not Qt's global pool: painting and scaling images wait for that one, so long work there would stall the window.
QThreadPool &backgroundPool();

/// Runs work() on a pool thread, and then done(its result) on the window's thread if `context` still exists.
/// The window stays usable meanwhile, so `work` must capture values only.
template <class Work, class Done>
void runInBackground(QObject *context, Work work, Done done)
{
    backgroundPool().start([alive = QPointer(context), work = std::move(work), done = std::move(done)]() mutable {
        auto result = std::make_shared<std::invoke_result_t<Work>>(work());
        QMetaObject::invokeMethod(QCoreApplication::instance(), [alive, result, done]() mutable {
            if (alive)
                done(std::move(*result));
        });
    });
}

} // namespace lozenge
