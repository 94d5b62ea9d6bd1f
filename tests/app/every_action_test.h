#pragma once

#include "tests/app/window_fixture.h"
#include "tests/support/suite.h"

namespace lozenge::test {

/// Runs after all other classes.
class EveryActionTest : public QObject {
    Q_OBJECT

private slots:
    void someTestTriggeredIt()
    {
        WindowFixture fixture;
        QStringList untried;
        for (const Workspace::RegisteredAction &entry : fixture.workspace().actions()) {
            if (!WindowFixture::triggeredActions().contains(entry.spec.id))
                untried.append(entry.spec.id);
        }
        for (const QString &id : untried)
            QTest::qFail(qPrintable("No test triggers " + id), __FILE__, __LINE__);
    }
};

} // namespace lozenge::test
