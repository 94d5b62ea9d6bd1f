#include "core/samples/samples.h"
#include "tests/app/window_fixture.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"
#include "widgets/settings.h"
#include "widgets/welcome/new_map_dialog.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QSpinBox>
#include <QTemporaryDir>
#include <QUndoView>

namespace lozenge::test {

class WelcomeTest : public QObject {
    Q_OBJECT

    template <class Widget>
    static Widget *named(const QWidget &parent, const QString &name)
    {
        const QList<Widget *> all = parent.findChildren<Widget *>();
        const auto found = std::ranges::find_if(
            all, [&](const Widget *widget) { return widget->isVisible() && widget->accessibleName() == name; });
        return found == all.end() ? nullptr : *found;
    }

private slots:
    void aCardAndAClickPaintATile()
    {
        WindowFixture fixture;
        const QTemporaryDir folder;
        for (const PresetInfo &info : gridPresets()) {
            fixture.trigger("help.welcome");
            auto *card = named<QAbstractButton>(fixture.window, info.title);
            QVERIFY(card);
            QTest::mouseClick(card, Qt::LeftButton);
            fixture.settle();
            QCOMPARE(fixture.document().map().spec, presetSpec(info.preset));
            QVERIFY(!fixture.document().isModified());

            const Cell cell{10, 12};
            fixture.drag({fixture.at(cell)});
            const Layer painted = *fixture.document().currentLayer();
            QCOMPARE(painted.cells.usedCells(), CellRect::of(cell));

            const QString path = folder.filePath(info.id + ".tmx");
            LOZENGE_VERIFY_OK(saveMap(fixture.document().map(), path));
            const Result<Map> reopened = loadMap(path);
            LOZENGE_VERIFY_OK(reopened);
            const Gid gid = reopened->findLayer(painted.id)->cells.at(cell);
            QCOMPARE(gid, painted.cells.at(cell));
            QVERIFY(!reopened->tileRef(gid).tileset().image.pixels.isNull());
        }
        QCOMPARE(fixture.document().title(), "Untitled 6");
    }

    void samplesOpenAsCopies()
    {
        WindowFixture fixture;
        for (const Sample &sample : samples()) {
            fixture.trigger("help.welcome");
            auto *card = named<QAbstractButton>(fixture.window, sample.title);
            QVERIFY(card);
            if (!sample.worldPieces.isEmpty())
                continue; // A world needs files; WorldWindowTest opens it.
            QTest::keyClick(card, Qt::Key_Return);
            fixture.settle();
            QCOMPARE(fixture.document().title(), sample.title);
            QVERIFY(fixture.document().path().isEmpty());
            for (const QString &id : sample.actions)
                QVERIFY2(fixture.workspace().action(id), qPrintable(id));
        }
    }

    void theDialogMakesWhatItsFieldsSay()
    {
        NewMapDialog dialog(nullptr);
        dialog.show();
        dialog.findChild<QComboBox *>()->setCurrentText("Hex flat");
        named<QSpinBox>(dialog, "Map width")->setValue(7);
        named<QSpinBox>(dialog, "Cell width")->setValue(20);
        named<QSpinBox>(dialog, "Cell height")->setValue(14);
        const Map map = dialog.maker()();
        QCOMPARE(map.spec, (GridSpec{Orientation::Hexagonal, 20, 14, 10, StaggerAxis::X}));
        QCOMPARE(QSize(map.width, map.height), QSize(7, 32));
    }

    void recoveredWorkIsOfferedAndRestored()
    {
        WindowFixture fixture;
        Map map = makeTestMap({});
        map.findLayer(1)->cells.set({3, 4}, 5);
        LOZENGE_VERIFY_OK(RecoverySlot::create(dataFolder("recovery"))->write(map, {}, {.title = "<b>x</b>"}));
        fixture.window.start({});
        QTRY_VERIFY(named<QAbstractButton>(fixture.window, "Restore <b>x</b>"));
        named<QAbstractButton>(fixture.window, "Restore <b>x</b>")->click();
        fixture.settle();
        QCOMPARE(fixture.document().map().findLayer(1)->cells.at({3, 4}), 5U);
        QVERIFY(fixture.document().isModified());
    }

    void theMinimapMovesTheView_data() { addSpecRows(); }
    void theMinimapMovesTheView()
    {
        QFETCH(GridSpec, spec);
        WindowFixture fixture(makeTestMap(spec));
        fixture.trigger("panel.minimap");
        auto *minimap = named<QWidget>(fixture.window, "Minimap");
        QVERIFY(minimap);
        const WorldRect bounds = pictureBounds(fixture.document().map(), {});
        fixture.canvas().lookAt({-5000, 9000});
        const auto middleIsShown = [&] {
            QTest::mouseClick(minimap, Qt::LeftButton);
            return length(fixture.canvas().camera().centre - bounds.centre()) < (bounds.width() + bounds.height()) / 50;
        };
        QTRY_VERIFY(middleIsShown());
    }

    void theHistoryGoesBackToAStep()
    {
        WindowFixture fixture(makeTestMap({}));
        for (int column = 0; column < 3; ++column)
            fixture.drag({fixture.at({column, 0})});
        fixture.trigger("panel.history");
        auto *history = named<QUndoView>(fixture.window, "Undo history");
        QVERIFY(history);
        QTest::mouseClick(history->viewport(), Qt::LeftButton, {},
                          history->visualRect(history->model()->index(1, 0)).center());
        QCOMPARE(fixture.document().currentLayer()->cells.usedCells(), CellRect::of({0, 0}));
    }
};

LOZENGE_TEST(WelcomeTest)

} // namespace lozenge::test

#include "welcome_test.moc"
