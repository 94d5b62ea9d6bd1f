#include "core/edit/new_map.h"
#include "core/samples/samples.h"
#include "tests/app/monkey.h"
#include "tests/support/map_folder.h"
#include "tests/support/suite.h"
#include "widgets/editor.h"

#include <QScopeGuard>

namespace lozenge::test {

/// LOZENGE_MONKEY_EVENTS sets the length of the run, and LOZENGE_MONKEY_SEED its first seed. Each seed has a window
/// of its own, so a crash is repeated by starting at the last seed that was printed.
class MonkeyTest : public QObject {
    Q_OBJECT

    static Map startingMap(unsigned seed)
    {
        const std::vector<PresetInfo> presets = gridPresets();
        const std::vector<Sample> ready = samples();
        return seed % 2 == 0 ? ready[seed / 2 % ready.size()].make()
                             : newMap(presets[seed / 2 % presets.size()].preset);
    }

    /// Whatever was done to it, a map keeps its ids apart, and can be saved and opened again.
    static void checkMap(const Map &map, const MapFolder &folder)
    {
        QSet<int> layerIds;
        QSet<int> objectIds;
        for (const Layer *layer : map.allLayers()) {
            QVERIFY(!layerIds.contains(layer->id));
            layerIds.insert(layer->id);
            for (const Object &object : layer->objects) {
                QVERIFY(!objectIds.contains(object.id));
                objectIds.insert(object.id);
            }
        }
        LOZENGE_VERIFY_OK(saveMap(map, folder.path("checked.tmx"), {.selfContained = true}));
        const Map reopened = folder.load("checked.tmx");
        for (const Layer *layer : map.allLayers()) {
            const Layer *same = reopened.findLayer(layer->id);
            QVERIFY2(same && same->name == layer->name && same->objects.size() == layer->objects.size()
                         && same->cells == layer->cells,
                     qPrintable(layer->name));
        }
    }

private slots:
    void randomInputBreaksNothing()
    {
        constexpr int kEventsInOneWindow = 500;
        const QByteArray home = qgetenv("HOME");
        const auto goBack = qScopeGuard([home, start = QDir::currentPath()] {
            qputenv("HOME", home);
            QDir::setCurrent(start);
        });
        int changes = 0;
        unsigned seed = qEnvironmentVariable("LOZENGE_MONKEY_SEED", "0").toUInt();
        for (int left = qEnvironmentVariable("LOZENGE_MONKEY_EVENTS", "1000").toInt(); left > 0; ++seed) {
            qInfo("seed %u, %d events to go", seed, left);
            const MapFolder folder(24);
            qputenv("HOME", QFile::encodeName(folder.path({})));
            QVERIFY(QDir::setCurrent(folder.path({})));
            WindowFixture fixture;
            fixture.countsActions = false;
            connect(&fixture.workspace(), &Workspace::mapChanged, &fixture.window, [&changes] { ++changes; });
            fixture.open(folder.path());
            fixture.workspace().addEditor(std::make_unique<Document>(startingMap(seed)));
            left -= Monkey(fixture, folder.path({}), seed).play(std::min(left, kEventsInOneWindow));
            for (const Editor *editor : fixture.workspace().editors())
                checkMap(editor->document().map(), folder);
        }
        qInfo("the maps changed %d times", changes);
        QVERIFY(changes > 0);
    }
};

LOZENGE_TEST(MonkeyTest)

} // namespace lozenge::test

#include "monkey_test.moc"
