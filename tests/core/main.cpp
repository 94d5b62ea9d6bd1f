#include "tests/support/suite.h"

#include "core/exports/built_in_formats.h"
#include <QGuiApplication>

int main(int argc, char **argv)
{
    lozenge::test::isolateEnvironment();
    lozenge::addBuiltInFormats();
    const QGuiApplication application(argc, argv);
    return lozenge::test::runTests(QGuiApplication::arguments());
}
