#include "widgets/background.h"

namespace lozenge {

QThreadPool &backgroundPool()
{
    static QThreadPool *const pool = [] {
        // Work that has begun ends before the application's fonts and plugins go.
        qAddPostRoutine([] {
            backgroundPool().clear();
            backgroundPool().waitForDone();
        });
        return new QThreadPool(QCoreApplication::instance());
    }();
    return *pool;
}

} // namespace lozenge
