#include "app/cli/command.h"
#include "app/main_window.h"
#include "core/base/allocator.h"
#include "core/base/background.h"
#include "core/exports/built_in_formats.h"
#include "widgets/settings.h"

#include <QApplication>
#include <QLoggingCategory>

namespace {

/// Edits work on copies, so one that runs out of memory has changed nothing, and the user can still save.
class Application : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject *receiver, QEvent *event) override
    {
        try {
            return QApplication::notify(receiver, event);
        } catch (const std::bad_alloc &) {
            lozenge::reportOutOfMemory();
            return true;
        }
    }
};

} // namespace

int main(int argc, char **argv)
{
    lozenge::tuneAllocator();
    lozenge::addBuiltInFormats();
    // Otherwise libpng remarks on the colour profile of every other tileset.
    QLoggingCategory::setFilterRules("qt.gui.imageio.info=false");
    if (const std::optional<int> status = lozenge::cli::runCommandLine(argc, argv))
        return *status;

    const Application application(argc, argv);
    QGuiApplication::setDesktopFileName("lozenge");
    lozenge::locateSettings();
    lozenge::MainWindow window;
    window.start(QApplication::arguments().mid(1));
    window.show();
    return QApplication::exec();
}
