#include "tests/support/suite.h"

#include <QApplication>

int main(int argc, char **argv)
{
    lozenge::test::isolateEnvironment();
    const QApplication application(argc, argv);
    return lozenge::test::runTests(QApplication::arguments());
}
