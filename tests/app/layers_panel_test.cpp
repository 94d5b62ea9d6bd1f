#include "core/edit/layer_edits.h"
#include "tests/app/window_fixture.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QSlider>
#include <QTreeWidget>

namespace lozenge::test {

class LayersPanelTest : public QObject {
    Q_OBJECT

    static Map threeLayers() { return makeTestMap(testSpecs().front().spec); }
    static QTreeWidget &treeOf(WindowFixture &fixture) { return *fixture.window.findChild<QTreeWidget *>("layerTree"); }

    /// Top first, with a dot for each level of nesting and a star for being selected.
    static QString rows(WindowFixture &fixture)
    {
        QStringList names;
        for (QTreeWidgetItemIterator item(&treeOf(fixture)); *item; ++item) {
            names.append((*item)->text(0) + ((*item)->isSelected() ? "*" : ""));
            for (const QTreeWidgetItem *parent = (*item)->parent(); parent; parent = parent->parent())
                names.last().prepend(u'.');
        }
        return names.join(u' ');
    }

    static QPoint placeOf(WindowFixture &fixture, int row, int column)
    {
        const QTreeWidget &tree = treeOf(fixture);
        return tree.viewport()->mapTo(&fixture.window, tree.visualRect(tree.model()->index(row, column)).center());
    }

    static void clickRow(WindowFixture &fixture, int row, int column = 0, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::mouseClick(fixture.window.windowHandle(), Qt::LeftButton, modifiers, placeOf(fixture, row, column));
    }

private slots:
    void thePanelAndTheDocumentFollowEachOther()
    {
        WindowFixture fixture(threeLayers());
        QCOMPARE(rows(fixture), "things top ground*");
        clickRow(fixture, 1);
        QCOMPARE(fixture.document().selection().layerId, 2);
        clickRow(fixture, 2, 0, Qt::ControlModifier);
        fixture.key(Qt::Key_J, Qt::ControlModifier);
        QCOMPARE(rows(fixture), "things Group* .top .ground");
        fixture.key(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
        fixture.trigger("layer.lower");
        QCOMPARE(rows(fixture), "things Group .top .Tiles* .ground");
        fixture.trigger("layer.remove");
        QCOMPARE(rows(fixture), "things Group .top .ground*");
        fixture.document().undoStack().setIndex(0);
        QCOMPARE(rows(fixture), "things top* ground*");
    }

    void everyClickOnAnEyeOrALockCounts()
    {
        WindowFixture fixture(threeLayers());
        clickRow(fixture, 1, 2);
        clickRow(fixture, 0, 1);
        QVERIFY(!fixture.document().map().layers[1].visible && fixture.document().map().layers[2].locked);
        QCOMPARE(rows(fixture), "things top ground*");
        QTest::mouseDClick(fixture.window.windowHandle(), Qt::LeftButton, {}, placeOf(fixture, 1, 2));
        QCOMPARE(fixture.document().undoStack().count(), 4);
    }

    void aNameIsTypedAndTheToolKeysStayQuiet()
    {
        WindowFixture fixture(threeLayers());
        fixture.key(Qt::Key_F2);
        for (const char letter : QByteArray("bet a"))
            QTest::keyClick(fixture.window.windowHandle(), letter);
        fixture.key(Qt::Key_Return);
        QCOMPARE(fixture.document().map().layers[0].name, "bet a");
        QCOMPARE(fixture.workspace().toolId(), "brush");
    }

    void aSlideOfTheOpacityIsOneStep()
    {
        WindowFixture fixture(threeLayers());
        auto *slider = treeOf(fixture).parentWidget()->findChild<QSlider *>();
        for (int i = 0; i < 3; ++i)
            QTest::keyClick(slider, Qt::Key_PageDown);
        QCOMPARE(fixture.document().map().layers[0].opacity, 0.7);
        fixture.trigger("edit.undo");
        QCOMPARE(slider->value(), 100);
    }

    void paintingGoesOnAtAnotherElevation()
    {
        Map map = threeLayers();
        addElevation(map);
        WindowFixture fixture(map);
        fixture.document().setCurrentLayer(2);
        fixture.key(Qt::Key_PageUp);
        fixture.key(Qt::Key_PageUp);
        QCOMPARE(fixture.canvas().look().view.elevation, 1);
        fixture.drag({fixture.at({3, 3})});
        QCOMPARE(fixture.document().map().layers[1].children[1].cells.at({3, 3}), 1U);
        QVERIFY(fixture.document().map().layers[0] == map.layers[0]);

        fixture.trigger("layer.addElevation");
        QCOMPARE(fixture.canvas().look().view.elevation, 2);
        fixture.trigger("edit.undo");
        QCOMPARE(fixture.canvas().look().view.elevation, 1);
        fixture.document().setCurrentLayer(1);
        QCOMPARE(fixture.canvas().look().view.elevation, 0);
    }
};

LOZENGE_TEST(LayersPanelTest)

} // namespace lozenge::test

#include "layers_panel_test.moc"
