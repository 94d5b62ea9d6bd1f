#include "core/formats/points/point_list.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"

#include <QStringEncoder>

namespace lozenge::test {

class PointListTest : public QObject {
    Q_OBJECT

private slots:
    void everyUsualFormGivesTheSamePoints_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        const auto row = [](const char *name, const QByteArray &bytes) { QTest::newRow(name) << bytes; };
        row("plain", "1.5,-2\n30,4\n");
        row("header, no last newline", "x,y\n1.5,-2\n30,4");
        row("Windows", "\xEF\xBB\xBFX,Y\r\n1.5,-2\r\n30,4\r\n\r\n");
        row("old Mac", "1.5,-2\r30,4\r");
        row("UTF-16", QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(u"x\ty\n1.5\t-2\n30\t4"));
        row("decimal comma", "sep=;\nx;y\n1,5;-2\n;\n30;4\n");
        row("quoted", "\"x\",\"y\"\n\"1,5\",\"-2\"\n\"30\",\"4\"\n");
        row("spaces", "  1.5   -2\n+30 4e0\n");
        row("padded", "1.5,\t-2,\n 30 , 4 ,\n");
        row("brackets",
            "(1.5, \xE2\x88\x92"
            "2)\n(30, 4)\n");
        row("titles and comments", "Clicks of run 2\n\n# from the log\nx,y\n1.5,-2\nx,y\n30,4\n");
        row("other columns", "id,World Y (px),note,world_x\n1,-2,\"a, b\",1.5\n2,4,,30\n");
        row("pasted from Markdown", "```csv\nx,y\n1.5,-2\n30,4\n```\n");
        row("unknown names", "left,top\n1.5,-2\n30,4\n");
        row("three settled decimals", "1,500;-2,0\n30;4\n");
    }
    void everyUsualFormGivesTheSamePoints()
    {
        QFETCH(const QByteArray, bytes);
        const Result<std::vector<WorldPoint>> points = parsePoints(bytes);
        LOZENGE_VERIFY_OK(points);
        QVERIFY(*points == (std::vector<WorldPoint>{{1.5, -2}, {30, 4}}));
    }

    void badListsNameTheLineAndCause_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char *name, const char *bytes, int line, const char *cause) {
            QTest::newRow(name) << QByteArray(bytes) << line << cause;
        };
        row("typo in the first line", "12,abc\n3,4\n", 1, "abc");
        row("typo later", "1,2\r\n\r\n3,4o\r\n", 3, "4o");
        row("one value", "7\n1,2\n", 1, "expected x,y");
        row("bare decimal commas", "1,5,2,5\n", 1, "decimal point");
        row("bare decimal commas under a header", "x,y\n1,5,2,5\n", 2, "header has 2");
        row("a spreadsheet's error", "x,y\n#DIV/0!,4\n", 2, "#DIV/0!");
        row("grouped, then doubtful", "1,065.25;6\n2,037;7\n", 2, "2,037");
        row("thousands or fraction", "5;6\n1,234;7\n", 2, "1,234");
        row("thousands beside decimal commas", "5,5;6\n1.234;7\n", 2, "1.234");
        row("missing", "x,y\n,4\n", 2, "missing");
        row("infinite", "1,inf\n", 1, "out of range");
        row("not a number", "1,nan\n", 1, "not a number");
        row("twice", "x,y,x\n1,2,3\n", 1, "two columns");
        row("prose", "hello\nworld\n", 0, "no line");
    }
    void badListsNameTheLineAndCause()
    {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, cause);
        const Result<std::vector<WorldPoint>> points = parsePoints(bytes);
        QVERIFY(!points);
        QTEST(points.error().line, "line");
        QVERIFY2(points.error().cause.contains(cause), qPrintable(points.error().cause));
    }

    void thousandsAreReadWhereNothingElseCanBeMeant()
    {
        for (const char *line : {"\"-1,065.25\",7", "-1.065,25;7", "-1 065,25;7", "-1\u00A0065.25\t7"})
            QVERIFY2(parsePoints(line).value().at(0) == (WorldPoint{-1065.25, 7}), line);
        QVERIFY(!parsePoints("1,06.25;7"));
    }

    void anEmptyListHasNoPoints()
    {
        QVERIFY(parsePoints("")->empty());
        QVERIFY(parsePoints("x,y\n")->empty());
    }

    void answersAreCellsOrIndices()
    {
        QCOMPARE(parseAnswers("row;col;y;x\n4;-3;2;1\n")->at(0).cell.value(), (Cell{-3, 4}));
        QCOMPARE(parseAnswers("1,2,-3,4\n")->at(0).cell.value(), (Cell{-3, 4}));
        QCOMPARE(parseAnswers("x,y,hex\n1,2,19500\n")->at(0).index, 19500);
        QCOMPARE(parseAnswers("1,2,3,4\n1,2,3.5,4\n").error().line, 2);
        QCOMPARE(parseAnswers("1,2,3,4\n1,2,3\n").error().line, 2);
    }

    void numbersSurviveWritingAndReading()
    {
        for (const double value : {0.1, -1e-7, 123456789.125, 1.0 / 3, 100000.0}) {
            QByteArray line = "0,";
            appendNumber(line, value);
            QVERIFY(!line.contains('e'));
            QVERIFY(parsePoints(line)->at(0).y == value);
        }
    }
};

LOZENGE_TEST(PointListTest)

} // namespace lozenge::test

#include "point_list_test.moc"
