#include "tests/app/window_fixture.h"
#include "tests/core/heights/hill_maps.h"
#include "tests/support/suite.h"
#include "widgets/workspace.h"

#include <QAbstractButton>
#include <QAbstractSlider>
#include <QApplication>
#include <QInputDialog>
#include <QProcess>
#include <QSpinBox>
#include <QTemporaryDir>
#include <QTreeWidget>

namespace lozenge::test {

class HeightsWindowTest : public QObject {
    Q_OBJECT

    template <class Widget>
    static Widget &named(WindowFixture &fixture, const QString &name)
    {
        const QList<Widget *> all = fixture.window.findChildren<Widget *>();
        const auto found = std::ranges::find_if(
            all, [&](Widget *each) { return each->isVisible() && each->accessibleName() == name; });
        if (found == all.end())
            qFatal("no control is called %s", qPrintable(name));
        return **found;
    }

    static ScreenPoint topOf(WindowFixture &fixture, Cell cell)
    {
        const PlacedLayer stack = fixture.canvas().currentLayer();
        return fixture.canvas().camera().toScreen(stack.centre(stack.grid.toAxial(cell)));
    }

    static QByteArray run(const QStringList &arguments, const QByteArray &input = {}, int status = 0)
    {
        QProcess process;
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(programPath("lozenge"), arguments);
        process.write(input);
        process.closeWriteChannel();
        process.waitForFinished(60'000);
        return process.exitCode() == status ? process.readAll() : "wrong status: " + process.readAll();
    }

private slots:
    void sculptingCuttingAndShowingHeights()
    {
        WindowFixture fixture(plainOf(GridPreset::Diamond));
        fixture.trigger("tool.sculpt");
        named<QAbstractButton>(fixture, "Set level").click();
        named<QSpinBox>(fixture, "Level").setValue(5);
        fixture.drag({topOf(fixture, {6, 6})});
        QCOMPARE(storedTop(fixture.document().map(), {6, 6}), 5);
        QCOMPARE(storedTop(fixture.document().map(), {7, 6}), 5);
        const QString panel = "Layers";
        const QTreeWidget &layers = named<QTreeWidget>(fixture, panel);
        QCOMPARE(layers.topLevelItemCount(), 1);
        QCOMPARE(layers.topLevelItem(0)->childCount(), 0);

        const auto picture = [&] { return fixture.canvas().viewport()->grab().toImage(); };
        const QImage plain = picture();
        for (const char *action : {"view.heightNumbers", "view.heightColours"}) {
            const QImage before = picture();
            fixture.trigger(action);
            QVERIFY(picture() != before && picture() != plain);
        }
        fixture.trigger("view.heightColours");
        QCOMPARE(picture(), plain);

        named<QAbstractSlider>(fixture, "Cut away above level").setValue(3);
        fixture.trigger("view.cutLower");
        QCOMPARE(fixture.canvas().currentLayer().heights->surface({6, 6}), 2);
        for (int i = 0; i < 3; ++i)
            fixture.trigger("view.cutHigher");
        QCOMPARE(picture(), plain);
    }

    void stacksAreMadeAdoptedAndImported()
    {
        Map blank = plainOf(GridPreset::Square);
        blank.layers.clear();
        blank.nextLayerId = kStack;
        WindowFixture fixture(blank);
        fixture.trigger("layer.addStack");
        QCOMPARE(storedTop(fixture.document().map(), {11, 11}), 0);

        const QTemporaryDir folder;
        QImage white(3, 3, QImage::Format_RGB32);
        white.fill(Qt::white);
        QVERIFY(white.save(folder.filePath("high.png")));
        QTimer answerer;
        answerer.callOnTimeout([] {
            if (auto *dialog = qobject_cast<QInputDialog *>(QApplication::activeModalWidget())) {
                dialog->setIntValue(4);
                dialog->accept();
            }
        });
        answerer.start(10);
        fixture.answerNext(folder.filePath("high.png"));
        fixture.trigger("map.importHeights");
        QCOMPARE(storedTop(fixture.document().map(), {11, 11}), 3);

        const Map stacked = fixture.document().map();
        fixture.trigger("layer.stack");
        QVERIFY(!hasStack(fixture.document().map()));
        fixture.trigger("layer.stack");
        QVERIFY(fixture.document().map() == stacked);
    }

    void anObjectThatIsNudgedClimbsWithTheGround()
    {
        Map map = plainOf(GridPreset::Square);
        buildColumn(map, {6, 5}, 3);
        WindowFixture fixture(map);
        fixture.document().setBrush({.stamp = Stamp::of(namedTile(map, "Bush"))});
        fixture.trigger("tool.placeObject");
        fixture.drag({topOf(fixture, {5, 5})});
        const int layerId = fixture.document().map().layers.front().children[4].id;
        fixture.document().edit("Move",
                                [&](Map &moved) { moved.findLayer(layerId)->objects.edit(0).position.x += 16; });
        QCOMPARE(storedLevelOfObject(fixture.document().map(), 1), 3);
    }

    void anotherStepKeepsTheLevels()
    {
        Map map = plainOf(GridPreset::Square);
        buildColumn(map, {6, 5}, 3);
        WindowFixture fixture(map);
        fixture.document().edit("Step", [](Map &changed) {
            lozenge::setProperty(changed.layers.front().properties, Property::ofInt(kStepProperty, 7));
        });
        QCOMPARE(storedTop(fixture.document().map(), {6, 5}), 3);
    }

    void theSamplesOpen()
    {
        WindowFixture fixture;
        for (const char *action : {"sample.gorge", "sample.highland"}) {
            fixture.trigger(action);
            QVERIFY(fixture.canvas().currentLayer().heights->count() >= 10);
        }
        QCOMPARE(fixture.workspace().toolId(), "sculpt");
    }

    void theCommandLineGivesLevelAndFace()
    {
        const QTemporaryDir folder;
        QImage grey(2, 1, QImage::Format_RGB32);
        grey.setPixel(0, 0, qRgb(0, 0, 0));
        grey.setPixel(1, 0, qRgb(255, 255, 255));
        QVERIFY(grey.save(folder.filePath("grey.png")));
        const QString map = folder.filePath("hills.tmx");
        const QStringList make{"new",    map,   "--grid",    "square",
                               "--size", "2x1", "--heights", folder.filePath("grey.png")};
        QVERIFY(run(make + QStringList{"--levels", "300"}, {}, 1).contains("at most 256"));
        QCOMPARE(run(make + QStringList{"--levels", "3"}), "");
        // Cells are 32 pixels and a step is 12, so the second top spans y from -24 to 8.
        QCOMPARE(run({"pick", map, "--layer", "Land"}, "5,5\n40,-20\n40,10\n40,25\n5,-5\n"),
                 "x,y,column,row,index,level,face\n5,5,0,0,0,0,top\n40,-20,1,0,1,2,top\n40,10,1,0,1,2,side\n"
                 "40,25,1,0,1,1,side\n5,-5,0,-1,-1,-1,\n");
    }
};

LOZENGE_TEST(HeightsWindowTest)

} // namespace lozenge::test

#include "heights_window_test.moc"
