#include "tests/app/every_action_test.h"
#include "widgets/settings.h"

#include <QApplication>

int main(int argc, char **argv)
{
    lozenge::test::isolateEnvironment();
    const QApplication application(argc, argv);
    lozenge::locateSettings();
    lozenge::test::EveryActionTest everyAction;
    return lozenge::test::runTests(QApplication::arguments(), &everyAction);
}
