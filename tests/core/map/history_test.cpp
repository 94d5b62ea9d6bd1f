#include "core/project/document.h"
#include "tests/support/grids.h"
#include "tests/support/map_folder.h"
#include "tests/support/suite.h"

#include <QSignalSpy>

#include <random>

namespace lozenge::test {

class HistoryTest : public QObject {
    Q_OBJECT

    static Map blank() { return makeTestMap(testSpecs().front().spec); }

    static void paint(Document &document, Gid gid, const QString &mergeKey = {})
    {
        document.edit("Paint", [gid](Map &map) { map.layers[0].cells.set({0, 0}, gid); }, mergeKey);
    }

    static void save(Document &document) { document.markSaved("map.tmx", document.map(), document.revision()); }

private slots:
    /// Every edit paints a new number, so the first cell names the version.
    void anyOrderOfEditsUndoAndSavingMatchesAList()
    {
        std::mt19937 random(3);
        Document document(blank());
        std::vector<Gid> versions{0};
        std::size_t place = 0;
        Gid saved = 0;
        for (Gid step = 1; step < 2000; ++step) {
            const auto choice = random() % 10;
            if (choice < 3) {
                paint(document, step);
                versions.resize(++place);
                versions.push_back(step);
            } else if (choice < 6) {
                document.undoStack().undo();
                place -= place > 0 ? 1 : 0;
            } else if (choice < 9) {
                document.undoStack().redo();
                place = std::min(place + 1, versions.size() - 1);
            } else {
                save(document);
                saved = versions[place];
            }
            QCOMPARE(firstCellOf(document.map()), versions[place]);
            QCOMPARE(firstCellOf(document.savedMap()), saved);
            QCOMPARE(document.isModified(), versions[place] != saved);
        }
    }

    void whatChangesNothingIsNoStep()
    {
        Document document(blank());
        const QSignalSpy changes(&document, &Document::fileStateChanged);
        paint(document, 0);
        document.setCurrentLayer(2);
        document.selectObjects({4});
        QCOMPARE(document.undoStack().count(), 0);
        QCOMPARE(changes.count(), 0);
    }

    void selectingIsAStepButNoModification()
    {
        Document document(blank());
        CellSet cells;
        cells.insert(Cell{1, 1});
        document.selectCells("Select", cells);
        QVERIFY(!document.isModified());
        document.undoStack().undo();
        QVERIFY(document.selection().cells.empty());
    }

    void stepsMergeButNotAcrossASave()
    {
        Document document(blank());
        paint(document, 1, "drag");
        paint(document, 2, "drag");
        save(document);
        paint(document, 3, "drag");
        paint(document, 4, "other");
        QCOMPARE(document.undoStack().count(), 3);
        document.undoStack().setIndex(1);
        QCOMPARE(firstCellOf(document.map()), 2U);
        QVERIFY(!document.isModified());
        document.undoStack().undo();
        QCOMPARE(firstCellOf(document.map()), 0U);
    }

    void anEditDuringASaveStaysModified()
    {
        Document document(blank());
        paint(document, 1);
        const Map beingWritten = document.map();
        const Document::Revision revision = document.revision();
        paint(document, 2);
        document.markSaved("map.tmx", beingWritten, revision);
        QVERIFY(document.isModified());
    }

    void aLongHistoryDoesNotPassForSaved()
    {
        Document document(blank());
        for (Gid gid = 1; gid <= History::kMostSteps + 5; ++gid)
            paint(document, gid);
        document.undoStack().setIndex(0);
        QCOMPARE(firstCellOf(document.map()), 5U);
        QVERIFY(document.isModified());
    }

    void theCurrentLayerAlwaysExists()
    {
        Document document(blank());
        document.setCurrentLayer(2, {3});
        document.edit("Remove", [](Map &map) { map.layers.resize(1); });
        QCOMPARE(document.selection().layers(), QList{1});
        document.undoStack().undo();
        QCOMPARE(document.selection().layers(), QList({2, 3}));
    }

    void changesFromDiskReachEveryStepAndAreNoEdit()
    {
        Document document(blank());
        paint(document, 1);
        save(document);
        document.rewriteHistory([](Map &map) { map.tilesets[0].tileset.edit().name = "reloaded"; });
        QVERIFY(!document.isModified());
        document.undoStack().undo();
        QCOMPARE(document.map().tilesets[0].tileset->name, "reloaded");
        document.edit("Rename", [](Map &map) { map.tilesets[0].tileset.edit().name = "mine"; });
        QCOMPARE(document.map().tilesets[0].tileset->name, "mine");
    }
};

LOZENGE_TEST(HistoryTest)

} // namespace lozenge::test

#include "history_test.moc"
