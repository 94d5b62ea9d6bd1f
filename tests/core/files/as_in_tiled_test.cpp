#include "core/edit/objects/object_store.h"
#include "core/edit/properties/fields.h"
#include "core/formats/shared_files.h"
#include "core/formats/tiled/tiled_file.h"
#include "core/map/templates.h"
#include "tests/core/formats/case_folder.h"
#include "tests/core/render/pictures.h"

namespace lozenge::test {

/// Where Tiled reads, writes or draws in a way that its documentation does not give. It made each expected.png.
class AsInTiledTest : public QObject {
    Q_OBJECT

    struct ImageCounter : SharedFiles {
        SharedReading file(const QString &, const std::function<SharedReading()> &read) override { return read(); }
        Result<> loadImage(ImageRef &image) override
        {
            ++decoded;
            return loadPixels(image);
        }
        std::atomic<int> decoded = 0;
    };

private slots:
    void thePictureIsTmxrasterizers_data()
    {
        QTest::addColumn<QString>("name");
        for (const char *name : {"map-as-image", "object-diagonal-flag", "object-fit-offset", "png-frame"})
            QTest::newRow(name) << name;
    }
    void thePictureIsTmxrasterizers()
    {
        QFETCH(QString, name);
        const CaseFolder folder(name);
        const QImage expected =
            QImage(folder.path("expected.png")).convertToFormat(QImage::Format_ARGB32_Premultiplied);
        const QImage drawn = Drawing(folder.open("map.tmx")).image;
        QCOMPARE(drawn.size(), expected.size());
        QCOMPARE(differingPixels(drawn, expected, 3), 0);
    }

    void textBreaksAnywhereAndEndsAtItsBox()
    {
        Map map = CaseFolder("text-wrap-and-clip").open("map.tmx");
        const auto inked = [&map] {
            const Drawing drawing(map, WorldRect{0, 0, 400, 200});
            QRect box;
            for (int y = 0; y < 200; ++y) {
                for (int x = 0; x < 400; ++x)
                    box |= drawing.pixel(x, y) != 0 ? QRect(x, y, 1, 1) : QRect();
            }
            return box;
        };
        QVERIFY(QRect(0, 0, 61, 61).contains(inked()) && inked().height() > 40);
        map.layers[0].objects.edit(0).text.edit().wrap = false;
        QVERIFY(QRect(0, 0, 61, 22).contains(inked()));

        const Fields fields = objectFields(map, {1}, std::make_shared<const PropertyTypes>());
        std::ranges::find(fields, FieldKind::LongText, &Field::kind)->set(map, "What is typed stays in sight");
        QVERIFY(inked().width() > 150);
    }

    void anOverrideThatNoFileCanStateDetaches_data()
    {
        QTest::addColumn<Object>("change");
        const Object zone{.name = "zone", .className = "Trigger", .size = {64, 64}, .shape = ObjectShape::Ellipse};
        const auto row = [&zone](const char *name, auto Object::*member, auto value) {
            Object changed = zone;
            changed.*member = std::move(value);
            QTest::newRow(name) << changed;
        };
        row("name", &Object::name, QString());
        row("class", &Object::className, QString());
        row("size", &Object::size, Vec{});
        row("height", &Object::size, Vec{10, 0});
        row("shape", &Object::shape, ObjectShape::Rectangle);
    }
    void anOverrideThatNoFileCanStateDetaches()
    {
        QFETCH(Object, change);
        const CaseFolder folder("template-shape-override");
        const auto apply = [&change](Object &object) {
            std::tie(object.name, object.className, object.size, object.shape) =
                std::tie(change.name, change.className, change.size, change.shape);
        };
        Map edited = folder.open("map.tmx");
        Map outdated = edited;
        editObject(edited, {2, 0}, apply);
        QVERIFY(!edited.layers[0].objects[0].source);
        apply(outdated.layers[0].objects.edit(0));
        for (const char *name : {"saved.tmx", "saved.tmj"}) {
            LOZENGE_VERIFY_OK(saveMap(outdated, folder.path(name)));
            QCOMPARE(differingFields(folder.open(name).layers.at(0).objects[0], change), 0);
        }
    }

    void aMapThatShowsItselfEnds()
    {
        const CaseFolder folder;
        folder.write("m.tmx", tmxAround(R"(<imagelayer id="1"><image source="m.tmx"/></imagelayer>)"));
        QVERIFY(!folder.open("m.tmx").layers.at(0).image.pixels.isNull());
    }

    void arraysBreakWhereTiledBrokeThem()
    {
        const CaseFolder folder("json-bytes");
        QCOMPARE(folder.saved(folder.open("map.tmj"), "again.tmj"), folder.read("map.tmj"));
    }

    void aBareControlCharacterInJsonIsText()
    {
        const CaseFolder folder("json-control-character");
        const Map map = folder.open("map.tmj");
        QCOMPARE(textProperty(map.properties, "note"), "one\vtwo");
        QVERIFY(folder.saved(map, "again.tmj").contains(R"("one\u000btwo")"));
        const QString open = folder.write("open.tmj", folder.read("map.tmj").replace("two\"", "two"));
        QCOMPARE(loadMap(open).error().line, 12);
    }

    void whatTiledWouldMisreadIsStated()
    {
        const CaseFolder folder("imagelayer-offset-y");
        QVERIFY(folder.saved(folder.open("map.tmj"), "m.tmx").contains(R"(offsetx="0" offsety="64")"));

        folder.write("bare.tmj", folder.read("map.tmj").replace(R"("opacity":1,"visible":true,)", ""));
        const QByteArray json = folder.saved(folder.open("bare.tmj"), "bare.tmj");
        QVERIFY(json.contains(R"("opacity":1)") && json.contains(R"("visible":true)"));

        folder.write("comma.tmx", tmxAround(R"(<objectgroup id="1" opacity="0,5"/>)"));
        QVERIFY(folder.saved(folder.open("comma.tmx"), "comma.tmx").contains(R"(opacity="0.5")"));
    }

    void anIdAtTheLimitOpensAgainAndOnePastItIsNotSaved()
    {
        const CaseFolder folder;
        folder.write("m.tmx", tmxAround(R"(<objectgroup id="1073741824"><object id="1073741824"/></objectgroup>)"));
        Map map = folder.open("m.tmx");
        LOZENGE_VERIFY_OK(saveMap(map, folder.path("m.tmj")));
        QCOMPARE(folder.open("m.tmj").layers.at(0).objects[0].id, 1 << 30);
        map.layers[0].objects.append(Object{.id = map.nextObjectId++});
        QVERIFY(folder.saved(map, "m.tmj").contains("past the limit"));
    }

    void aDamagedMapIsRefusedBeforeAnyImageIsDecoded_data()
    {
        QTest::addColumn<QByteArray>("art");
        QTest::newRow("embedded") << QByteArray(
            R"(<tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>)");
        QTest::newRow("external") << QByteArray(R"(<tileset firstgid="1" source="atlas.tsx"/>)");
        QTest::newRow("layer") << QByteArray(R"(<imagelayer><image source="tiles.png"/></imagelayer>)");
        QTest::newRow("template") << QByteArray(R"(<objectgroup><object template="barrel.tx"/></objectgroup>)");
    }
    void aDamagedMapIsRefusedBeforeAnyImageIsDecoded()
    {
        QFETCH(QByteArray, art);
        const CaseFolder folder;
        const auto counter = std::make_shared<ImageCounter>();
        const auto opens = [&](const QByteArray &rest) {
            return tiled::parseMap(tmxAround(art + rest), folder.path("m.tmx"), {.library = counter}).has_value();
        };
        QVERIFY(!opens(R"(<layer width="2" height="2"><data encoding="csv">1,1,1</data></layer>)"));
        QVERIFY(!opens(R"(<tileset firstgid="99" name="bad" tilewidth="-5" tileheight="8"/>)"));
        QCOMPARE(counter->decoded.load(), 0);
        QVERIFY(opens({}));
        QVERIFY(counter->decoded > 0);
    }
};

LOZENGE_TEST(AsInTiledTest)

} // namespace lozenge::test

#include "as_in_tiled_test.moc"
