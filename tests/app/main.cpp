#include "tests/support/suite.h"
#include "widgets/settings.h"

#include <QApplication>

int main(int argc, char **argv)
{
    lozenge::test::isolateEnvironment();
    const QApplication application(argc, argv);
    lozenge::locateSettings();
    return lozenge::test::runTests(QApplication::arguments());
}
