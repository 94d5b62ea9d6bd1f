#include "tests/support/suite.h"

#include <QFile>
#include <QJsonDocument>
#include <QTemporaryDir>

#include <cstdio>

namespace lozenge::test {
namespace {

std::vector<QObject *(*)()> &registry()
{
    static std::vector<QObject *(*)()> makers;
    return makers;
}

} // namespace

bool registerTest(QObject *(*make)())
{
    registry().push_back(make);
    return true;
}

int runTests(const QStringList &arguments)
{
    QStringList rest = arguments;
    const QString wanted = rest.size() > 1 && !rest[1].startsWith(u'-') ? rest.takeAt(1) : QString();
    int passed = 0;
    int failed = 0;
    for (const auto make : registry()) {
        const std::unique_ptr<QObject> test(make());
        const QString name = QString::fromLatin1(test->metaObject()->className()).section(u':', -1);
        if (wanted.isEmpty() || name == wanted)
            ++(QTest::qExec(test.get(), rest) == 0 ? passed : failed);
    }
    std::printf("classes: %d passed, %d failed\n", passed, failed);
    return failed > 0 || passed == 0 ? 1 : 0;
}

void isolateEnvironment()
{
    static const QTemporaryDir home;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("XDG_RUNTIME_DIR", QFile::encodeName(home.path()));
    qputenv("LOZENGE_HOME", QFile::encodeName(home.path()));
}

QString sourcePath(const QString &relative) { return QString::fromUtf8(LOZENGE_SOURCE_DIR "/") + relative; }

QString programPath(const QString &name) { return QString::fromUtf8(LOZENGE_PROGRAM_DIR "/") + name; }

QString casePath(const QString &name, const QString &file) { return sourcePath("tests/cases/" + name + "/" + file); }

QJsonObject caseExpectations(const QString &name)
{
    QFile file(casePath(name, "expected.json"));
    return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
}

} // namespace lozenge::test
