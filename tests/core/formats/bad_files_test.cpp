#include "core/formats/file_limits.h"
#include "core/formats/file_paths.h"
#include "core/formats/tiled/tiled_file.h"
#include "tests/core/formats/case_folder.h"

namespace lozenge::test {

class BadFilesTest : public QObject {
    Q_OBJECT

private slots:
    void errorsNameFileLineAndCause_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("cause");
        const auto data = [](const QByteArray &format, const QByteArray &text,
                             const QByteArray &size = R"(width="2" height="2")") {
            return tmxAround("<layer name=\"a\"><data " + format + ">" + text + "</data></layer>", size);
        };
        const auto zeros = [](int bytes) { return qCompress(QByteArray(bytes, 0)).mid(4); };
        const QByteArray csv = R"(encoding="csv")";
        const QByteArray zlib = R"(encoding="base64" compression="zlib")";
        const QByteArray json = R"({"width":1,"height":1,"tilewidth":8,"tileheight":8,)"
                                "\n";
        const auto nested = [](const QByteArray &open, const QByteArray &close) {
            return open.repeated(5000) + close.repeated(5000);
        };

        QTest::newRow("empty") << QByteArray() << 0 << "empty";
        QTest::newRow("a picture") << CaseFolder().read("tiles.png").repeated(100) << 0 << "neither XML nor JSON";
        QTest::newRow("a web page") << QByteArray("<html/>") << 1 << "not a map";
        QTest::newRow("other JSON") << QByteArray(R"({"name": "x"})") << 1 << "not a map";
        QTest::newRow("a tileset") << CaseFolder().read("atlas.tsx") << 2 << "a tileset, not a map";
        QTest::newRow("cut XML") << data(csv, "1,2,3,4").chopped(8) << 2 << "cut short";
        QTest::newRow("cut JSON") << json + R"("layers":[)" << 2 << "cut short";
        QTest::newRow("no comma") << json + "\"layers\":[]\n\"a\":1}" << 3 << "comma";
        QTest::newRow("not UTF-8") << tmxAround("<layer name=\"\xE9\"/>") << 2 << "UTF-8";
        QTest::newRow("ambiguous comma") << tmxAround("<layer\noffsetx=\"1,234\"/>") << 2 << "1,234";
        QTest::newRow("ambiguous point") << tmxAround(
            R"(<objectgroup><object><polygon points="1,2,5"/></object></objectgroup>)")
                                         << 2 << "1,2,5";
        QTest::newRow("word in cells") << data(csv, "\n1,2,\n3,x\n") << 4 << QStringLiteral("“x”");
        QTest::newRow("gid too large") << data(csv, "1,2,3,4294967296") << 2 << "4294967296";
        QTest::newRow("few cells") << data(csv, "1,2,3") << 2 << "3 cells, not the 4";
        QTest::newRow("many cells") << json + R"("layers":[{"type":"tilelayer","data":[1,2]}]})" << 2
                                    << "2 cells, not the 1";
        QTest::newRow("not base64") << data(zlib, "ab*d") << 2 << "base64";
        QTest::newRow("cut stream") << data(zlib, zeros(16).chopped(5).toBase64()) << 2 << "cut short";
        QTest::newRow("expands") << data(zlib, zeros(1 << 20).toBase64()) << 2 << "expands";
        QTest::newRow("lies") << data(zlib, zeros(16).toBase64(), R"(width="16384" height="16384")") << 2 << "4 cells";
        QTest::newRow("compression") << data(R"(encoding="base64" compression="lzma")", "") << 2 << "lzma";
        QTest::newRow("wide") << tmxAround("", R"(width="65537" height="1")") << 1 << "limit";
        QTest::newRow("negative") << tmxAround("", R"(width="-1" height="1")") << 1 << "negative";
        QTest::newRow("flat grid") << tmxAround("", R"(skewx="16" skewy="16")").replace("orthogonal", "oblique") << 1
                                   << "no area";
        QTest::newRow("orientation") << tmxAround("").replace("orthogonal", "round") << 1 << "round";
        QTest::newRow("far chunk") << data(csv, R"(<chunk x="1000000000" width="1" height="1">1</chunk>)") << 2
                                   << "limits";
        QTest::newRow("layers") << tmxAround(QByteArray("<group/>").repeated(limits::kLayers + 1)) << 2
                                << "more layers";
        QTest::newRow("cells") << tmxAround(QByteArray("<layer><data/></layer>").repeated(9),
                                            R"(width="16384" height="16384")")
                               << 2 << "more cells";
        QTest::newRow("long XML") << "<?xml version='1.0'?>\n<osm>" + QByteArray("<a/>").repeated(2000) << 0
                                  << "none of Tiled's";
        QTest::newRow("groups") << tmxAround(nested("<group>", "</group>")) << 2 << "nesting";
        QTest::newRow("classes") << tmxAround(
            nested("<properties><property type=\"class\">", "</property></properties>"))
                                 << 2 << "nesting";
        QTest::newRow("arrays") << json + R"("layers":)" + nested("[", "]") + "}" << 2 << "nested";
        QTest::newRow("own tileset") << tmxAround(R"(<tileset source="bad.tmx"/>)") << 2 << "refers to itself";
        QTest::newRow("own template") << tmxAround(R"(<objectgroup><object template="./bad.tmx"/></objectgroup>)") << 2
                                      << "refers to itself";
    }

    void errorsNameFileLineAndCause()
    {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, cause);
        const CaseFolder folder;
        const Result<Map> map = loadMap(folder.write("bad.tmx", bytes));
        QVERIFY(!map);
        QVERIFY2(map.error().cause.contains(cause), qPrintable(map.error().message()));
        QCOMPARE(map.error().file, folder.path("bad.tmx"));
        QTEST(map.error().line, "line");
    }

    void aLoopThroughOtherFilesIsRefused()
    {
        const CaseFolder folder;
        folder.write("atlas.tsx", folder.read("atlas.tsx").replace("<object id", "<object template=\"barrel.tx\" id"));
        const Result<Map> map = loadMap(folder.path("map.tmx"));
        QVERIFY(!map);
        QCOMPARE(map.error().message(),
                 QDir::toNativeSeparators(folder.path("barrel.tx"))
                     + QStringLiteral(":3: “atlas.tsx” refers to itself"));
    }

    void everyCutIsRefused()
    {
        const CaseFolder folder;
        for (const char *name : {"old.tmx", "infinite.tmj"}) {
            const QByteArray whole = folder.read(name).trimmed();
            for (qsizetype size = 0; size < whole.size(); ++size)
                QVERIFY2(!tiled::parseMap(whole.left(size), folder.path(name)), whole.left(size).constData());
        }
    }

    void theLimitsAreWellAboveRealUse()
    {
        const CaseFolder folder;
        const QByteArray groups = QByteArray("<group>").repeated(64) + QByteArray("</group>").repeated(64);
        folder.write(
            "large.tmx",
            tmxAround(groups + QByteArray("<objectgroup/>").repeated(1000), R"(width="16384" height="16384")"));
        Map map = folder.open("large.tmx");
        LOZENGE_VERIFY_OK(saveMap(map, folder.path("large.tmj")));
        QCOMPARE(folder.open("large.tmj").allLayers().size(), 1064U);
        ++map.width;
        QVERIFY(folder.saved(map, "large.tmx").contains("could not be opened again"));
    }

    void onlyLocalFilesMayBeOpened()
    {
        FilePaths paths(casePath("every-feature"));
        for (const char *address :
             {"https://host.invalid/a.png", "//host.invalid/share/a.png", R"(\\host.invalid\a.png)", ":/a.png"}) {
            const FileRef file = paths.resolve(address);
            QVERIFY2(!paths.mayOpen(file.path), address);
            QCOMPARE(paths.spell(file), address);
        }
    }
};

LOZENGE_TEST(BadFilesTest)

} // namespace lozenge::test

#include "bad_files_test.moc"
