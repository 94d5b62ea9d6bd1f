#include "tests/support/suite.h"

#include <QFile>
#include <QJsonDocument>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTemporaryFile>
#include <QXmlStreamReader>

#include <cstdio>

namespace lozenge::test {
namespace {

std::vector<QObject *(*)()> &registry()
{
    static std::vector<QObject *(*)()> makers;
    return makers;
}

/// Each warning in Qt Test's XML log, with its function. One that QTest::ignoreMessage() expected is not there.
QStringList warningsIn(QIODevice &log)
{
    QStringList warnings;
    QString function;
    bool isWarning = false;
    for (QXmlStreamReader xml(&log); !xml.atEnd();) {
        if (xml.readNext() != QXmlStreamReader::StartElement)
            continue;
        const QXmlStreamAttributes attributes = xml.attributes();
        if (xml.name() == u"TestFunction")
            function = attributes.value("name").toString();
        else if (attributes.hasAttribute("type"))
            isWarning = QStringList{"qwarn", "qcritical", "system", "warn"}.contains(attributes.value("type"));
        else if (xml.name() == u"Description" && isWarning)
            warnings.append(function + "(): " + xml.readElementText());
    }
    return warnings;
}

QString nameOfTest(const QObject &test)
{
    return QString::fromLatin1(test.metaObject()->className()).section(u':', -1);
}

bool passes(QObject &test, QStringList arguments)
{
    QTemporaryFile log;
    if (!log.open())
        return false;
    if (!arguments.contains("-o"))
        arguments << "-o" << "-,txt";
    const int failures = QTest::qExec(&test, arguments << "-o" << log.fileName() + ",xml");
    QStringList warnings = warningsIn(log);
    warnings.removeDuplicates();
    for (const QString &warning : warnings)
        std::printf("FAIL!  : unexpected warning in %s::%s\n", qPrintable(nameOfTest(test)), qPrintable(warning));
    return failures == 0 && warnings.isEmpty();
}

} // namespace

bool registerTest(QObject *(*make)())
{
    registry().push_back(make);
    return true;
}

int runTests(const QStringList &arguments, QObject *afterAll)
{
    QStringList rest = arguments;
    const QString wanted = rest.size() > 1 && !rest[1].startsWith(u'-') ? rest.takeAt(1) : QString();
    int passed = 0;
    int failed = 0;
    for (const auto make : registry()) {
        const std::unique_ptr<QObject> test(make());
        if (wanted.isEmpty() || nameOfTest(*test) == wanted)
            ++(passes(*test, rest) ? passed : failed);
    }
    if (afterAll && wanted.isEmpty())
        ++(passes(*afterAll, rest) ? passed : failed);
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

bool needProgram(const QString &name)
{
    if (!QStandardPaths::findExecutable(name).isEmpty())
        return true;
    const QByteArray message = name.toUtf8() + " is not installed.";
    if (qgetenv("LOZENGE_STRICT") == "ON")
        QTest::qFail(message, __FILE__, __LINE__);
    else
        QTest::qSkip(message, __FILE__, __LINE__);
    return false;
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
