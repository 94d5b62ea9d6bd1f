#include "core/edit/layer_edits.h"
#include "core/edit/new_map.h"
#include "core/map/conventions.h"
#include "tests/app/window_fixture.h"
#include "tests/support/suite.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAccessible>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QGroupBox>
#include <QLabel>
#include <QMenuBar>
#include <QScreen>
#include <QTabBar>

namespace lozenge::test {

/// Rules that hold for every control of every panel and dialog.
class WindowRulesTest : public QObject {
    Q_OBJECT

    static constexpr QLatin1StringView kName{"<b>x a&b"};

    /// Everything that can have a name has the awkward one.
    static Map awkwardMap(GridPreset preset)
    {
        Map map = newMap(preset);
        const Property property = Property::ofText(kName, kName);
        Layer things = map.makeLayer(LayerKind::Objects, {});
        things.objects.append(
            Object{.id = map.nextObjectId++, .name = kName, .className = kName, .properties = {property}});
        map.layers.push_back(things);
        addElevation(map);
        map.properties.append(property);
        for (Layer *layer : map.allLayers())
            layer->name = kName;
        for (MapTileset &entry : map.tilesets) {
            Tileset &tileset = entry.tileset.edit();
            tileset.name = kName;
            for (Tile &tile : tileset.tiles)
                lozenge::setProperty(tile.properties, Property::ofText(kNameProperty, kName));
            for (TerrainSet &set : tileset.terrainSets) {
                set.name = kName;
                for (Terrain &terrain : set.terrains)
                    terrain.name = kName;
            }
        }
        return map;
    }

    static QString whereIs(const QWidget *widget)
    {
        QStringList way;
        for (; widget && way.size() < 7; widget = widget->parentWidget())
            way.prepend(widget->windowTitle().isEmpty() ? widget->metaObject()->className() : widget->windowTitle());
        return way.join(" > ");
    }

    static bool lacksName(QWidget *widget)
    {
        // The parts of Qt's own controls are named by the whole.
        for (const QWidget *part = widget; part; part = part->parentWidget()) {
            if (part != widget
                && (part->inherits("QComboBox") || part->inherits("QAbstractSpinBox")
                    || part->inherits("QKeySequenceEdit") || part->inherits("QLineEdit")))
                return false;
        }
        const bool isControl = (widget->focusPolicy() & Qt::TabFocus) != 0 || widget->inherits("QAbstractButton");
        if (!isControl || widget->objectName().startsWith("qt_") || widget->inherits("QTableCornerButton")
            || widget->focusProxy() || widget->inherits("QScrollArea") || widget->inherits("QMenuBar"))
            return false;
        return QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty();
    }

    static void collectToolTips(const QAbstractItemModel &model, const QModelIndex &parent, QStringList &tips)
    {
        for (int row = 0; row < std::min(model.rowCount(parent), 30); ++row) {
            tips.append(model.index(row, 0, parent).data(Qt::ToolTipRole).toString());
            tips.append(model.index(row, 1, parent).data(Qt::ToolTipRole).toString());
            if (model.hasChildren(model.index(row, 0, parent)))
                collectToolTips(model, model.index(row, 0, parent), tips);
        }
    }

    static bool misshowsName(const QWidget *widget)
    {
        QStringList markup{widget->toolTip()}; // Qt reads tags in these,
        QStringList marked;                    // and takes an & in these for a shortcut's mark.
        if (const auto *label = qobject_cast<const QLabel *>(widget)) {
            markup.append(label->textFormat() == Qt::PlainText ? QString() : label->text());
            marked.append(label->buddy() ? label->text() : QString());
        } else if (const auto *button = qobject_cast<const QAbstractButton *>(widget)) {
            marked.append(button->text());
        } else if (const auto *box = qobject_cast<const QGroupBox *>(widget)) {
            marked.append(box->title());
        } else if (const auto *view = qobject_cast<const QAbstractItemView *>(widget); view && view->model()) {
            collectToolTips(*view->model(), {}, markup);
        } else if (const auto *tabs = qobject_cast<const QTabBar *>(widget)) {
            for (int i = 0; i < tabs->count(); ++i) {
                markup.append(tabs->tabToolTip(i));
                marked.append(tabs->tabText(i));
            }
        }
        for (const QAction *action : widget->actions())
            marked.append(action->text());
        return markup.join(u' ').contains("<b>x") || marked.join(u' ').contains("a&b");
    }

    static void inspect(const QWidget &window, QStringList &faults)
    {
        for (QWidget *widget : window.findChildren<QWidget *>()) {
            if (widget->isVisible() && lacksName(widget))
                faults.append("no accessible name: " + whereIs(widget));
            if (misshowsName(widget))
                faults.append("a name is not shown as typed: " + whereIs(widget));
        }
    }

    /// Inspects and closes the dialogs that the action opens.
    static void visit(WindowFixture &fixture, QAction &action, QStringList &faults)
    {
        const auto closeDialogs = [&] {
            for (QWidget *window : QApplication::topLevelWidgets()) {
                auto *dialog = qobject_cast<QDialog *>(window);
                if (!dialog || !dialog->isVisible())
                    continue;
                if (!qobject_cast<QFileDialog *>(dialog))
                    inspect(*dialog, faults);
                // What a screen of 1024 by 600 leaves, within a title bar and a task bar.
                const QSize least = dialog->minimumSizeHint();
                if (least.width() > 1016 || least.height() > 540
                    || dialog->height() > dialog->screen()->availableSize().height())
                    faults.append(QString("too large at %1 px: ").arg(least.height()) + whereIs(dialog));
                dialog->reject();
            }
        };
        QTimer visitor;
        visitor.callOnTimeout(closeDialogs);
        visitor.start(0);
        action.trigger();
        closeDialogs();
        fixture.settle();
    }

private slots:
    void noKeyHasTwoMeanings()
    {
        WindowFixture fixture;
        QMap<QKeySequence, QString> owners;
        QSet<QString> ids;
        for (const Workspace::RegisteredAction &entry : fixture.workspace().actions()) {
            QVERIFY2(!ids.contains(entry.spec.id), qPrintable(entry.spec.id));
            ids.insert(entry.spec.id);
            for (const QKeySequence &key : entry.action->shortcuts()) {
                QVERIFY2(!owners.contains(key), qPrintable(entry.spec.id + " and " + owners.value(key)));
                owners.insert(key, entry.spec.id);
            }
        }
        // The menu bar's own keys count too.
        for (const QAction *menu : fixture.window.findChild<QMenuBar *>()->actions())
            QVERIFY2(!owners.contains(QKeySequence::mnemonic(menu->text())), qPrintable(menu->text()));
        QVERIFY(owners.size() > 50);
    }

    void controlsHaveNamesAndShowNamesAsTyped_data()
    {
        QTest::addColumn<GridPreset>("preset");
        QTest::newRow("diamond") << GridPreset::Diamond;
        QTest::newRow("fallout") << GridPreset::Fallout;
    }

    void controlsHaveNamesAndShowNamesAsTyped()
    {
        QFETCH(const GridPreset, preset);
        WindowFixture fixture;
        fixture.countsActions = false;
        QStringList faults;
        inspect(fixture.window, faults);
        fixture.workspace().addEditor(std::make_unique<Document>(awkwardMap(preset)));
        fixture.document().setUntitledName(kName);
        fixture.document().edit(kName, [](Map &map) { map.className = kName; });
        fixture.workspace().notify(Notice{kName, kName, [] {}});
        for (const QSet<int> &objects : {QSet<int>(), QSet{1}}) {
            fixture.document().selectObjects(objects);
            for (const Workspace::RegisteredAction &entry : fixture.workspace().actions()) {
                const bool shows = entry.spec.id.startsWith("panel.") || entry.spec.id.startsWith("tool.");
                if (entry.action->isEnabled() && (shows || (objects.isEmpty() && entry.spec.text.endsWith(u'…'))))
                    visit(fixture, *entry.action, faults);
                if (shows)
                    inspect(fixture.window, faults);
            }
        }
        faults.removeDuplicates();
        QVERIFY2(faults.isEmpty(), qPrintable(u'\n' + faults.join(u'\n')));
    }
};

LOZENGE_TEST(WindowRulesTest)

} // namespace lozenge::test

#include "window_rules_test.moc"
