#include "tests/support/suite.h"

#include <QGuiApplication>

int main(int argc, char **argv)
{
    lozenge::test::isolateEnvironment();
    const QGuiApplication application(argc, argv);
    return lozenge::test::runTests(QGuiApplication::arguments());
}
