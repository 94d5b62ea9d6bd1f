#include "core/formats/file_io.h"
#include "core/map/gids.h"
#include "core/project/document.h"
#include "core/project/file_batch.h"
#include "core/project/project.h"
#include "tests/support/map_folder.h"
#include "tests/support/suite.h"

#include <QSignalSpy>

#include <random>

namespace lozenge::test {

/// Running edits, the history's limits, first gids and batches of files.
class ProjectCoreTest : public QObject {
    Q_OBJECT

    static Map blank()
    {
        Map map{.width = 64, .height = 64};
        map.layers.push_back(map.makeLayer(LayerKind::Tiles, "ground"));
        return map;
    }

    static Map withFirstCell(Map map, Gid gid)
    {
        map.layers[0].cells.set({0, 0}, gid);
        return map;
    }

    static FileBatch::Writer writing(const QByteArray &bytes)
    {
        return [bytes](const QString &path) { return writeFile(path, bytes); };
    }

private slots:
    void anEditIsDroppedIfTheMapChangedMeanwhile()
    {
        Document document(blank());
        std::function<void()> finish;
        document.project().setTaskRunner([&finish](const QString &, const auto &work, const auto &done) {
            Progress progress;
            work(progress);
            finish = [done] { done(false); };
        });
        const QSignalSpy notices(&document, &Document::noticed);
        document.run("Slow", changing([](Map &map) { map.className = "slow"; }));
        document.apply("Quick", withFirstCell(document.map(), 7));
        finish();
        QCOMPARE(firstCellOf(document.map()), 7U);
        QVERIFY(document.map().className.isEmpty() && notices.size() == 1);
        document.run("Slow", changing([](Map &map) { map.className = "slow"; }));
        finish();
        QCOMPARE(document.map().className, "slow");
    }

    void oneStepSpansDocumentsUntilOneMovesOn()
    {
        const auto project = std::make_shared<Project>();
        Document first(blank(), {}, project);
        Document second(blank(), {}, project);
        project->apply("Both", {{&first, withFirstCell(first.map(), 1)}, {&second, withFirstCell(second.map(), 2)}});
        second.undoStack().undo();
        QCOMPARE(firstCellOf(first.map()) + firstCellOf(second.map()), 0U);
        first.undoStack().redo();
        QCOMPARE(firstCellOf(first.map()) + firstCellOf(second.map()), 3U);
        second.apply("Later", withFirstCell(second.map(), 9));
        first.undoStack().undo();
        QCOMPARE(firstCellOf(first.map()) + firstCellOf(second.map()), 9U);
    }

    void theOldestStepsGoWhenTheHistoryIsFull()
    {
        Snapshot now{blank()};
        History history([&now](const Snapshot &entered, const auto &) { now = entered; }, 10 * sizeof(TileChunk));
        for (Gid gid = 1; gid <= 25; ++gid)
            history.add({"Paint", now, {withFirstCell(now.map, gid), {}, gid}}, false);
        QCOMPARE(firstCellOf(now.map), 25U);
        QCOMPARE(history.count(), 10);
        history.setIndex(0);
        QCOMPARE(firstCellOf(now.map), 15U);
    }

    void mendingFirstGidsKeepsEveryCellOnItsTile()
    {
        std::mt19937 random(1);
        for (int round = 0; round < 200; ++round) {
            Map map = blank();
            for (Gid firstGid = static_cast<Gid>(random() % 6); map.tilesets.size() < 4;
                 firstGid += static_cast<Gid>(1 + random() % 9)) {
                Tileset tileset{.name = QString::number(firstGid)};
                tileset.editTile(static_cast<int>(random() % 12));
                map.tilesets.push_back({firstGid, Cow(tileset), {}});
            }
            for (int column = 0; column < 64; ++column)
                map.layers[0].cells.set({column, 0}, (column + 1) | (column % 2 == 0 ? kFlipVertical : 0));
            const auto tiles = [](const Map &version) {
                QStringList names;
                for (int column = 0; column < 64; ++column) {
                    const Gid gid = version.layers[0].cells.at({column, 0});
                    const TileRef tile = version.tileRef(gid);
                    const bool exists = tile && tile.tileset().hasTile(tile.id);
                    names.append((exists ? tile.tileset().name + u':' + QString::number(tile.id) : "none")
                                 + QString::number(gid >> 28));
                }
                return names;
            };
            Map mended = map;
            mendFirstGids(mended);
            for (const Map &result : {mended, withPackedGids(map)}) {
                QCOMPARE(tiles(result), tiles(map));
                QCOMPARE(result.tilesets.front().firstGid, 1U);
                for (std::size_t i = 1; i < result.tilesets.size(); ++i)
                    QVERIFY(result.tilesets[i].firstGid
                            >= result.tilesets[i - 1].firstGid + result.tilesets[i - 1].tileset->idLimit());
            }
        }
    }

    void aBatchChangesAllFilesOrNone()
    {
        const MapFolder folder;
        const QByteArray original = bytesOnDisk(folder.path());
        FileBatch batch;
        batch.write(folder.path(), DiskStamp::of(folder.path()), writing("changed"));
        batch.write(folder.path("new.txt"), {}, writing("new"));
        batch.move(folder.tilesetPath(), folder.path("art/tiles.tsx"));
        const auto isAsBefore = [&] {
            return bytesOnDisk(folder.path()) == original && QFile::exists(folder.tilesetPath())
                && !QFile::exists(folder.path("new.txt"));
        };

        FileBatch doomed = batch;
        doomed.move(folder.path("tiles.png"), folder.path("new.txt"));
        QVERIFY(!doomed.commit({}) && isAsBefore());

        FileBatch again;
        again.write(folder.path("tiles.png"), DiskStamp::of(folder.path("tiles.png")), writing("changed"));
        const QByteArray art = bytesOnDisk(folder.path("tiles.png"));
        const Result<FileBatch> undo = again.commit({});
        QCOMPARE(bytesOnDisk(folder.path("tiles.png")), "changed");
        QVERIFY(!again.commit({})); // The file is no longer the one that was read.
        LOZENGE_VERIFY_OK(undo->commit({}));
        QCOMPARE(bytesOnDisk(folder.path("tiles.png")), art);
    }
};

LOZENGE_TEST(ProjectCoreTest)

} // namespace lozenge::test

#include "project_core_test.moc"
