#include "app/cli/command.h"
#include "app/main_window.h"
#include "core/base/allocator.h"
#include "widgets/settings.h"

#include "core/exports/built_in_formats.h"
#include <QApplication>
#include <QLoggingCategory>

int main(int argc, char **argv)
{
    lozenge::tuneAllocator();
    lozenge::addBuiltInFormats();
    // Otherwise libpng remarks on the colour profile of every other tileset.
    QLoggingCategory::setFilterRules("qt.gui.imageio.info=false");
    if (const std::optional<int> status = lozenge::cli::runCommandLine(argc, argv))
        return *status;

    const QApplication application(argc, argv);
    QGuiApplication::setDesktopFileName("lozenge");
    lozenge::locateSettings();
    lozenge::MainWindow window;
    window.start(QApplication::arguments().mid(1));
    window.show();
    return QApplication::exec();
}
