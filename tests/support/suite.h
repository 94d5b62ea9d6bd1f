// Many test classes in one program.
#pragma once

#include <QJsonObject>
#include <QTest>

namespace lozenge::test {

bool registerTest(QObject *(*make)());

/// Runs every registered class. A first argument such as "GridTest" picks one, and the rest go to Qt Test.
/// A Qt warning fails its class, unless QTest::ignoreMessage() expected it. `afterAll` runs only when none is picked.
int runTests(const QStringList &arguments, QObject *afterAll = nullptr);
/// Call before making the application: no display is needed, and the user's settings and data stay untouched.
void isolateEnvironment();

/// Whether it is on the PATH. If not, the test is skipped or, with LOZENGE_STRICT=ON, failed; return at once.
bool needProgram(const QString &name);

/// A path from the project's root.
QString sourcePath(const QString &relative);
/// A program of this build, such as "lozenge".
QString programPath(const QString &name);
/// A file in tests/cases/NAME, and that case's expected.json.
QString casePath(const QString &name, const QString &file = QStringLiteral("map.tmx"));
QJsonObject caseExpectations(const QString &name);

} // namespace lozenge::test

#define LOZENGE_TEST(Class)                                                                                            \
    const bool registered##Class = lozenge::test::registerTest([]() -> QObject * { return new (Class); });

/// Fails with the error's message unless the Result holds a value.
#define LOZENGE_VERIFY_OK(result)                                                                                      \
    do {                                                                                                               \
        const auto &verified = (result);                                                                               \
        QVERIFY2(verified.has_value(), verified.has_value() ? "" : qPrintable(verified.error().message()));            \
    } while (false)
