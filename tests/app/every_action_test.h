#pragma once

#include "tests/app/window_fixture.h"
#include "tests/support/suite.h"

#include <cstdio>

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
            std::printf("No test triggers %s\n", qPrintable(id));
        QCOMPARE(untried.size(), 0);
    }
};

} // namespace lozenge::test
