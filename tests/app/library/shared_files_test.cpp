#include "core/edit/objects/object_store.h"
#include "core/edit/tilesets/art_files.h"
#include "core/edit/tilesets/tileset_edits.h"
#include "core/project/versions.h"
#include "tests/app/file_edits.h"
#include "tests/support/map_folder.h"
#include "tests/support/suite.h"
#include "widgets/settings.h"

#include <QDir>

namespace lozenge::test {
namespace {

/// A tile's colour says where on which sheet it is, so a test sees art and not numbers.
QRgb artAt(int column, int row, int sheet = 0) { return qRgb(40 * column + 10, 40 * row + 10, 100 * sheet); }

QRgb artOf(const Map &map, Gid gid)
{
    const Picture picture = map.picture(gid);
    return picture.isNull() ? 0 : picture.image.pixel(picture.rect.center());
}

/// Of the first row's cells, and then of the objects.
QList<QRgb> artIn(const Map &map)
{
    QList<QRgb> art;
    for (int column = 0; column < map.width; ++column)
        art.append(artOf(map, map.layers.at(0).cells.at({column, 0})));
    for (const Object &object : map.layers.at(1).objects)
        art.append(artOf(map, object.gid));
    return art;
}

} // namespace

/// Maps that share tilesets, templates and images, in the real window.
class SharedFilesTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowFixture> m_window;
    std::unique_ptr<QTemporaryDir> m_folder;
    const QList<QRgb> m_art{artAt(0, 0), artAt(1, 0), artAt(0, 1), artAt(1, 1), artAt(0, 0, 1), artAt(1, 1)};

    QString at(const QString &name) const { return m_folder->filePath(name); }
    QByteArray bytes(const QString &name) const { return bytesOnDisk(at(name)); }
    Map onDisk(const QString &name) const { return loadMap(at(name)).value(); }

    void drawSheet(const QString &name, int columns, int rows, int sheet = 0) const
    {
        QImage image(16 * columns, 16 * rows, QImage::Format_RGB32);
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x)
                image.setPixel(x, y, artAt(x / 16, y / 16, sheet));
        }
        QVERIFY(image.save(at(name)));
    }

    void writeSheet(const QString &name, int sheet) const
    {
        drawSheet(name + ".png", 2, 2, sheet);
        replaceOnDisk(at(name + ".tsx"),
                      QStringLiteral(R"(<tileset name="%1" tilewidth="16" tileheight="16"
            tilecount="4" columns="2"><image source="%1.png" width="32" height="32"/></tileset>)")
                          .arg(name)
                          .toUtf8());
    }

    void writeMap(const QString &name, const QString &tilesets, const QString &cells, const QString &objects = {}) const
    {
        replaceOnDisk(at(name),
                      QStringLiteral(R"(<map orientation="orthogonal" width="5" height="1" tilewidth="16"
            tileheight="16" nextlayerid="3" nextobjectid="2">%1<layer id="1" width="5" height="1">
            <data encoding="csv">%2</data></layer><objectgroup id="2">%3</objectgroup></map>)")
                          .arg(tilesets, cells, objects)
                          .toUtf8());
    }

    Document &open(const QString &name)
    {
        m_window->open(at(name));
        return m_window->document();
    }

    static void setClass(Document &document, int tile, const QString &name)
    {
        document.edit("Class",
                      [&](Map &map) { editTiles(map, 1, {tile}, [&](Tile &each) { each.className = name; }); });
    }

    static QString classOf(const Map &map, int tile) { return map.tilesets.at(0).tileset->tiles.value(tile).className; }

    void keepTilesInPlace()
    {
        QTRY_VERIFY(m_window->banners().contains("has changed in size"));
        m_window->clickBanner("Keep Tiles in Place");
        m_window->settle();
    }

    void restoreNewestVersion(const QString &name)
    {
        const QString version = savedVersions(dataFolder("versions"), at(name)).value(0).file;
        m_window->window.files().fileOf(m_window->workspace().editor()).restoreVersion(at(name), version);
        m_window->settle();
    }

    void crashAndRestore()
    {
        m_window->window.files().flushRecovery();
        m_window.reset();
        m_window = std::make_unique<WindowFixture>(WindowFixture::Start::Restart);
        QVERIFY(restoreAbandonedWork(*m_window, dataFolder("recovery")));
    }

private slots:
    void initTestCase() { m_window = std::make_unique<WindowFixture>(); }
    void cleanupTestCase() { m_window.reset(); }

    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        writeSheet("ground", 0);
        writeSheet("walls", 1);
        replaceOnDisk(at("rock.tx"), R"(<template><tileset firstgid="1" source="ground.tsx"/>
            <object name="rock" gid="4" width="16" height="16"/></template>)");
        for (const char *name : {"a.tmx", "b.tmx", "closed.tmx"}) {
            writeMap(name, R"(<tileset firstgid="1" source="ground.tsx"/><tileset firstgid="5" source="walls.tsx"/>)",
                     "1,2,3,4,5", R"(<object id="1" template="rock.tx" x="0" y="16"/>)");
        }
        writeMap("bare.tmx", R"(<tileset firstgid="1" source="walls.tsx"/>)", "1,0,0,0,0");
        m_window->asked.clear();
    }

    void cleanup()
    {
        while (m_window->workspace().editor())
            m_window->workspace().removeEditor(m_window->workspace().editor());
    }

    void aFileExistsOnceHoweverItIsSpelled()
    {
        QVERIFY(QFile::link(at("ground.tsx"), at("alias.tsx")));
        writeMap("linked.tmx", R"(<tileset firstgid="1" source="alias.tsx"/>)", "1,0,0,0,0");
        Document &first = open("a.tmx");
        const Document &second = open("linked.tmx");
        QCOMPARE(first.map().picture(1).image.constBits(), second.map().picture(1).image.constBits());
        setClass(first, 0, "water");
        QCOMPARE(classOf(second.map(), 0), "water");
        m_window->trigger("file.save");
        QVERIFY(bytes("linked.tmx").contains("alias.tsx") && bytes("ground.tsx").contains("water"));
        QVERIFY(!first.isModified());
    }

    void editsInTwoTabsAreBothSavedAndNoMapIsWritten()
    {
        const QByteArray original = bytes("a.tmx");
        Document &b = open("b.tmx");
        Document &a = open("a.tmx");
        setClass(a, 0, "water");
        QVERIFY(a.isModified() && !b.isModified());
        setClass(b, 1, "lava");
        m_window->trigger("file.saveAll");
        QVERIFY(m_window->asked.isEmpty() && !a.isModified() && !b.isModified());
        QCOMPARE(classOf(onDisk("closed.tmx"), 0) + classOf(onDisk("closed.tmx"), 1), "waterlava");
        QCOMPARE(bytes("a.tmx"), original);
        QCOMPARE(savedVersions(dataFolder("versions"), at("ground.tsx")).size(), 1);
    }

    void undoingOrDiscardingKeepsTheOtherTabsEdit()
    {
        Document &b = open("b.tmx");
        Document &a = open("a.tmx");
        setClass(a, 0, "water");
        setClass(b, 1, "lava");
        a.undoStack().undo();
        QCOMPARE(classOf(b.map(), 0) + classOf(b.map(), 1), "lava");
        a.undoStack().redo();
        QCOMPARE(classOf(b.map(), 0) + classOf(b.map(), 1), "waterlava");
        m_window->answerNext("Don't Save");
        m_window->trigger("file.close");
        QCOMPARE(classOf(b.map(), 0) + classOf(b.map(), 1), "lava");
        b.undoStack().undo();
        QVERIFY(!b.isModified());
    }

    void theClipboardDoesNotBringBackAnOldTileset()
    {
        Document &a = open("a.tmx");
        m_window->trigger("edit.selectAll");
        m_window->trigger("edit.copy");
        setClass(a, 0, "water");
        m_window->trigger("file.save");
        m_window->trigger("file.close");
        Document &bare = open("bare.tmx");
        m_window->trigger("edit.pasteInPlace");
        bare.edit("Class", [](Map &map) {
            editTiles(map, map.tilesets.back().firstGid, {1}, [](Tile &tile) { tile.className = "lava"; });
        });
        m_window->trigger("file.save");
        QCOMPARE(classOf(onDisk("a.tmx"), 0) + classOf(onDisk("a.tmx"), 1), "waterlava");
    }

    void anUneditedTilesetNeitherBlocksASaveNorIsWritten()
    {
        open("a.tmx");
        replaceOnDisk(at("ground.tsx"), "<<<<<<< HEAD");
        QTRY_VERIFY(m_window->banners().contains("cannot be read"));
        setFirstCell(*m_window, 2);
        m_window->trigger("file.save");
        QVERIFY(m_window->asked.isEmpty() && !m_window->document().isModified());
        QCOMPARE(bytes("ground.tsx"), "<<<<<<< HEAD");
        QCOMPARE(artOf(m_window->document().map(), 2), artAt(1, 0));

        const QTemporaryDir elsewhere;
        QVERIFY(QDir().rename(m_folder->path(), elsewhere.filePath("renamed")));
        m_window->answerNext(elsewhere.filePath("rescued.tmx"));
        m_window->trigger("file.saveAs");
        QCOMPARE(firstCellOf(loadMap(elsewhere.filePath("rescued.tmx")).value()), 2U);
    }

    void savedStarterArtIsAFileLikeAnyOther()
    {
        Map map = onDisk("bare.tmx");
        map.tilesets[0].tileset = Cow(Tileset{
            .tileSize = {16, 16}, .image = {.pixels = map.picture(1).image, .unsavedName = "starter-ground.png"}});
        const Document &document = m_window->workspace().addEditor(std::make_unique<Document>(map))->document();
        m_window->answerNext(at("new.tmx"));
        m_window->trigger("file.save");
        drawSheet("starter-ground.png", 2, 2, 2);
        QTRY_COMPARE(artOf(document.map(), 1), artAt(0, 0, 2));
        m_window->trigger("file.save");
        QCOMPARE(artOf(onDisk("new.tmx"), 1), artAt(0, 0, 2));
        QVERIFY(!QFile::exists(at("starter-ground-2.png")));
    }

    void aCollectionThatGainsATileMovesTheNextTilesetInEveryMap()
    {
        replaceOnDisk(at("things.tsx"),
                      R"(<tileset name="things" tilewidth="32" tileheight="32" tilecount="1" columns="0">
            <tile id="0"><image source="ground.png"/></tile></tileset>)");
        for (const char *name : {"a.tmx", "b.tmx", "closed.tmx"})
            writeMap(name, R"(<tileset firstgid="1" source="things.tsx"/><tileset firstgid="2" source="walls.tsx"/>)",
                     "2,0,0,0,0");
        const Document &b = open("b.tmx");
        drawSheet("new.png", 1, 1, 2);
        ImageRef image{.file = {at("new.png"), {}}};
        LOZENGE_VERIFY_OK(loadPixels(image));
        open("a.tmx").edit("Add",
                           [&](Map &map) { editTileset(map, 1, [&](Tileset &set) { addTiles(set, {image}); }); });
        QCOMPARE(artOf(b.map(), 2), artAt(0, 0, 2));
        QCOMPARE(artIn(b.map()).first(), artAt(0, 0, 1));
        QVERIFY(!b.isModified());
        m_window->answerNext("Renumber Them");
        m_window->trigger("file.save");
        QVERIFY(bytes("closed.tmx").contains(R"(firstgid="3")") && bytes("a.tmx").contains(R"(firstgid="3")"));
        QCOMPARE(artIn(onDisk("closed.tmx")).first(), artAt(0, 0, 1));
    }

    void aMapThatATilesetOutgrewIsMendedInMemoryOnly()
    {
        writeMap("a.tmx", R"(<tileset firstgid="1" source="ground.tsx"/><tileset firstgid="3" source="walls.tsx"/>)",
                 "1,2,3,4,0");
        const QByteArray original = bytes("a.tmx");
        const Document &document = open("a.tmx");
        QCOMPARE(artOf(document.map(), 3), artAt(0, 1));
        QCOMPARE(artIn(document.map()), QList<QRgb>({artAt(0, 0), artAt(1, 0), artAt(0, 0, 1), artAt(1, 0, 1), 0}));
        QVERIFY(!document.isModified());
        m_window->trigger("file.saveAll");
        QCOMPARE(bytes("a.tmx"), original);
    }

    void loadingTheirsCanBeUndoneAndKeepsAVersion()
    {
        Document &document = open("a.tmx");
        setClass(document, 0, "mine");
        replaceOnDisk(at("ground.tsx"), bytes("ground.tsx").replace(R"(name="ground")", R"(name="theirs")"));
        QTRY_VERIFY(m_window->banners().contains("ground.tsx was changed"));
        m_window->clickBanner("Load Theirs");
        QCOMPARE(tilesetNameIn(document.map()) + classOf(document.map(), 0), "theirs");
        QVERIFY(!document.isModified());
        m_window->trigger("edit.undo");
        QCOMPARE(classOf(document.map(), 0), "mine");
        m_window->trigger("edit.redo");
        restoreNewestVersion("ground.tsx");
        QCOMPARE(classOf(document.map(), 0), "mine");
        QCOMPARE(artIn(document.map()), m_art);
    }

    void aWiderSheetKeepsEveryMapAndTemplateOnItsArt()
    {
        const Document &b = open("b.tmx");
        const Document &a = open("a.tmx");
        drawSheet("ground.png", 3, 2);
        keepTilesInPlace();
        QCOMPARE(artIn(a.map()), m_art);
        QCOMPARE(artIn(b.map()), m_art);
        QVERIFY(b.isModified());
        m_window->trigger("edit.undo");
        QVERIFY(!b.isModified());
        m_window->trigger("edit.redo");

        m_window->answerNext("Renumber Them");
        m_window->trigger("file.save");
        QVERIFY(m_window->asked.join(u' ').contains("closed.tmx") && !m_window->asked.join(u' ').contains("bare.tmx"));
        for (const char *name : {"a.tmx", "b.tmx", "closed.tmx"})
            QCOMPARE(artIn(onDisk(name)), m_art);
        QVERIFY(bytes("ground.tsx").contains(R"(tilecount="6")") && bytes("ground.tsx").contains(R"(columns="3")"));
        QVERIFY(!a.isModified() && !b.isModified());
        QCOMPARE(artIn(b.map()), m_art);
    }

    void closedMapsAreWrittenOnlyWithConsent()
    {
        const QByteArray original = bytes("closed.tmx");
        drawSheet("ground.png", 3, 2);
        open("a.tmx");
        keepTilesInPlace();
        m_window->answerNext("Cancel");
        m_window->trigger("file.save");
        QVERIFY(bytes("ground.tsx").contains(R"(columns="2")"));
        m_window->answerNext("Leave Them");
        m_window->trigger("file.save");
        QCOMPARE(bytes("closed.tmx"), original);
        QCOMPARE(artIn(onDisk("a.tmx")), m_art);
        QVERIFY(bytes("ground.tsx").contains(R"(tilecount="6")") && bytes("ground.tsx").contains(R"(columns="3")"));
    }

    void anImageOfAnotherWidthGetsTheSameOffer_data()
    {
        QTest::addColumn<bool>("located");
        QTest::newRow("typed") << false;
        QTest::newRow("located") << true;
    }

    void anImageOfAnotherWidthGetsTheSameOffer()
    {
        QFETCH(bool, located);
        drawSheet("wider.png", 3, 2);
        QVERIFY(!located || QFile::remove(at("ground.png")));
        Document &document = open("a.tmx");
        if (located) {
            m_window->answerNext(at("wider.png"));
            m_window->clickBanner("Locate…");
            m_window->settle();
        } else {
            document.edit("Image", [&](Map &map) {
                editTileset(map, 1, [&](Tileset &tileset) { pointAtFile(tileset.image, at("wider.png")); });
            });
        }
        keepTilesInPlace();
        QCOMPARE(artIn(document.map()), m_art);
    }

    void replacingOrRemovingATilesetSavesWhatIsShown()
    {
        writeSheet("winter", 2);
        const Document &document = open("a.tmx");
        emit m_window->workspace().tilesFocused(1, {});
        m_window->answerNext(at("winter.tsx"));
        m_window->trigger("tileset.replace");
        QCOMPARE(artIn(document.map()).last(), artAt(1, 1, 2));
        m_window->trigger("file.save");
        QCOMPARE(artIn(onDisk("a.tmx")), artIn(document.map()));

        m_window->answerNext("Remove");
        m_window->trigger("tileset.remove");
        m_window->trigger("file.save");
        QCOMPARE(artIn(onDisk("a.tmx")), QList<QRgb>({0, 0, 0, 0, artAt(0, 0, 1)}));
        QVERIFY(bytes("a.tmx").contains(R"(firstgid="1" source="walls.tsx")"));
    }

    void updatingATemplateIsAnEditOfItsFile()
    {
        const Document &b = open("b.tmx");
        const auto nameInB = [&b] { return findObject(b.map(), 1)->name; };
        Document &a = open("a.tmx");
        a.edit("Name", [](Map &map) {
            map.layers[1].objects.edit(0).name = "boulder";
            map.layers[1].objects.edit(0).overrides |= NameField;
        });
        a.selectObjects({1});
        m_window->trigger("template.update");
        QCOMPARE(nameInB(), "boulder");
        QVERIFY(!bytes("rock.tx").contains("boulder"));
        m_window->trigger("edit.undo");
        QCOMPARE(nameInB(), "rock");
        m_window->trigger("edit.redo");

        crashAndRestore();
        QCOMPARE(findObject(m_window->document().map(), 1)->name, "boulder");
        m_window->trigger("file.save");
        QCOMPARE(findObject(onDisk("closed.tmx"), 1)->name, "boulder");
        restoreNewestVersion("rock.tx");
        QCOMPARE(findObject(m_window->document().map(), 1)->name, "rock");
        QCOMPARE(artIn(m_window->document().map()), m_art);
    }

    void renumberingSurvivesACrash()
    {
        drawSheet("ground.png", 3, 2);
        open("a.tmx");
        keepTilesInPlace();
        crashAndRestore();
        QCOMPARE(artIn(m_window->document().map()), m_art);
        m_window->answerNext("Renumber Them");
        m_window->trigger("file.save");
        for (const char *name : {"a.tmx", "closed.tmx"})
            QCOMPARE(artIn(onDisk(name)), m_art);
    }

    void aTilesetOpensAsADocumentOfItsOwn()
    {
        const Document &map = open("a.tmx");
        Document &tileset = open("ground.tsx");
        QVERIFY(tileset.isTileset() && !m_window->workspace().action("file.saveAs")->isEnabled());
        setClass(tileset, 0, "water");
        QCOMPARE(classOf(map.map(), 0), "water");
        m_window->trigger("file.reload");
        QVERIFY(classOf(map.map(), 0).isEmpty() && !tileset.isModified());
        m_window->trigger("edit.undo");

        crashAndRestore();
        QVERIFY(m_window->document().isTileset() && m_window->document().isModified());
        m_window->trigger("file.save");
        QCOMPARE(classOf(onDisk("closed.tmx"), 0), "water");
        QVERIFY(!m_window->document().isModified());
    }

    void reloadingAMapKeepsTheEditsOfItsTileset()
    {
        Document &document = open("a.tmx");
        setFirstCell(*m_window, 4);
        setClass(document, 0, "water");
        m_window->trigger("file.reload");
        QCOMPARE(artIn(document.map()), m_art);
        QCOMPARE(classOf(document.map(), 0), "water");
        m_window->trigger("edit.undo");
        QCOMPARE(firstCellOf(document.map()), 4U);
    }

    void theBrushFollowsAndItsTilesetStaysOnlyIfUsed()
    {
        open("a.tmx").setBrush({Stamp::of(4)});
        const Document &a = m_window->document();
        open("ground.tsx").setBrush({Stamp::of(1)});
        open("a.tmx");
        QCOMPARE(a.brush().stamp, Stamp::of(4));
        const Document &bare = open("bare.tmx");
        QCOMPARE(artOf(bare.map(), bare.brush().stamp.pieces.at(0).gid), artAt(1, 1));
        QVERIFY(!bare.isModified());
        m_window->trigger("file.save");
        QVERIFY(!bytes("bare.tmx").contains("ground.tsx"));
        m_window->drag({m_window->at({2, 0})});
        m_window->trigger("file.save");
        QCOMPARE(artIn(onDisk("bare.tmx")).at(2), artAt(1, 1));
        m_window->trigger("edit.undo");
        QCOMPARE(artOf(bare.map(), bare.brush().stamp.pieces.at(0).gid), artAt(1, 1));
    }

    void aRewriteWithTheSameSizeAndTimeIsNoticed()
    {
        open("a.tmx");
        setFirstCell(*m_window, 4);
        QTest::qWait(15); // Past the tick of the file system's clock.
        const QByteArray theirs = bytes("a.tmx").replace("1,2,3", "3,2,1");
        const QDateTime time = QFileInfo(at("a.tmx")).lastModified();
        QFile file(at("a.tmx"));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(theirs) > 0 && file.flush());
        QVERIFY(file.setFileTime(time, QFile::FileModificationTime));
        m_window->answerNext("Cancel");
        m_window->trigger("file.save");
        QCOMPARE(bytes("a.tmx"), theirs);
    }

    void noCopyIsPromisedThatCannotBeKept()
    {
        open("a.tmx");
        setFirstCell(*m_window, 4);
        QVERIFY(QDir().mkpath(dataFolder("versions")));
        replaceOnDisk(dataFolder("versions") + u'/' + storageKey(at("a.tmx")), "in the folder's way");
        replaceOnDisk(at("a.tmx"), bytes("a.tmx") + "\n");
        m_window->answerNext("Cancel");
        m_window->trigger("file.save");
        QVERIFY(m_window->asked.join(u' ').contains("for good"));
    }
};

LOZENGE_TEST(SharedFilesTest)

} // namespace lozenge::test

#include "shared_files_test.moc"
