#include "core/edit/objects/object_store.h"
#include "core/edit/properties/field_text.h"
#include "core/fallout/fallout_file.h"
#include "core/formats/file_io.h"
#include "core/map/templates.h"
#include "tests/support/grids.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

namespace lozenge::test {
namespace {

constexpr const char *kProjectText = R"({"propertyTypes": [
  {"name": "Side", "type": "enum", "storageType": "string", "values": ["north", "south"]},
  {"name": "Immune", "type": "enum", "storageType": "int", "valuesAsFlags": true, "values": ["fire", "ice", "acid"]},
  {"name": "Stats", "type": "class", "useAs": ["property"], "members": [
    {"name": "speed", "type": "float", "value": 2},
    {"name": "immune", "type": "int", "propertyType": "Immune", "value": 1}]},
  {"name": "Guard", "type": "class", "useAs": ["object"], "members": [
    {"name": "side", "type": "string", "propertyType": "Side", "value": "south"},
    {"name": "voice", "type": "file", "value": "sounds/hey.ogg"},
    {"name": "stats", "type": "class", "propertyType": "Stats", "value": {"speed": 3}}]}]})";

/// By the labels that lead to it, through groups and rows. A blank field when there is none.
Field fieldNamed(const Fields &fields, const QStringList &path)
{
    const auto found = std::ranges::find(fields, path.first(), &Field::label);
    if (found == fields.end())
        return {.set = [](Map &, const QVariant &) { QTest::qFail("no such field", __FILE__, __LINE__); }};
    return path.size() == 1 ? *found : fieldNamed(found->children ? found->children() : found->parts, path.mid(1));
}

void collectEditableFields(const Fields &fields, const QStringList &path, QList<QStringList> &found)
{
    for (const Field &field : fields) {
        if (field.set)
            found.append(path + QStringList{field.label});
        collectEditableFields(field.children ? field.children() : field.parts, path + QStringList{field.label}, found);
    }
}

/// One that the field does not have now. Invalid for files, which have to exist.
QVariant anotherValue(const Field &field)
{
    switch (field.kind) {
    case FieldKind::Bool:
        return !field.value.toBool();
    case FieldKind::Choice:
        return (field.value.toInt() + 1) % static_cast<int>(field.choices.size());
    case FieldKind::Color:
        return field.label == u"Clear colour" ? QVariant() : QColor(1, 2, 3);
    case FieldKind::Integer:
    case FieldKind::Number:
    case FieldKind::Reference:
        return field.value.toInt() > 0 ? field.value.toInt() - 1 : 1;
    case FieldKind::File:
        return {};
    default:
        return QStringLiteral("<b>\"two\nlines\"");
    }
}

} // namespace

class FieldsTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    SharedTypes m_types;

    Field field(const Map &map, const QSet<int> &ids, const QStringList &path) const
    {
        return fieldNamed(objectFields(map, ids, m_types), path);
    }

private slots:
    void initTestCase()
    {
        QVERIFY(QDir(m_folder.path()).mkpath("maps/town"));
        LOZENGE_VERIFY_OK(writeFile(m_folder.filePath("game.tiled-project"), kProjectText));
        const Result<PropertyTypes> types = loadPropertyTypes(findProject(m_folder.filePath("maps/town/inn.tmx")));
        LOZENGE_VERIFY_OK(types);
        m_types = std::make_shared<const PropertyTypes>(*types);
    }

    void aBrokenProjectNamesItsLine()
    {
        const QString path = m_folder.filePath("broken.json");
        LOZENGE_VERIFY_OK(writeFile(path, "{\n\"propertyTypes\": [\n{\"name\" 1}]}"));
        const Result<PropertyTypes> types = loadPropertyTypes(path);
        QVERIFY(!types);
        QCOMPARE(types.error().line, 3);
    }

    void everyFieldShowsWhatItWasGiven_data() { addSpecRows(); }
    void everyFieldShowsWhatItWasGiven()
    {
        QFETCH(GridSpec, spec);
        Map map = makeTestMap(spec);
        map.layers.push_back(map.makeLayer(LayerKind::Image, "sky"));
        map.properties = blankProperties(*m_types);
        addObject(map, 3, {.className = "Guard", .size = {4, 4}, .gid = 1});
        addObject(map, 3, {.shape = ObjectShape::Text});
        addObject(map, 3, {.shape = ObjectShape::Ellipse});
        addObject(map, 3, {.shape = ObjectShape::Polygon, .points = {{0, 0}, {4, 0}, {0, 4}}});
        std::vector<std::function<Fields(const Map &)>> subjects{
            [this](const Map &in) { return mapFields(in, m_types); },
            [this](const Map &in) { return tilesetFields(in, 1, m_types); },
            [this](const Map &in) { return tileFields(in, 1, {2, 3}, m_types); },
            [this](const Map &in) { return objectFields(in, {1, 2, 3}, m_types); }};
        for (int id = 1; id <= 4; ++id) {
            subjects.emplace_back([this, id](const Map &in) { return layerFields(in, {id}, m_types); });
            subjects.emplace_back([this, id](const Map &in) { return objectFields(in, {id}, m_types); });
        }
        for (const auto &subject : subjects) {
            QList<QStringList> paths;
            collectEditableFields(subject(map), {}, paths);
            QVERIFY(paths.size() >= 2);
            for (const QStringList &path : std::as_const(paths)) {
                const Field before = fieldNamed(subject(map), path);
                if (const QVariant value = anotherValue(before); value.isValid()) {
                    Map changed = map;
                    before.set(changed, value);
                    QVERIFY2(changed != map && fieldNamed(subject(changed), path).value == value,
                             qPrintable(path.join(u'/')));
                }
            }
        }
    }

    void classesStoreOnlyWhatDiffers()
    {
        Map map = makeTestMap({});
        addObject(map, 3, {.className = "Guard"});
        QCOMPARE(field(map, {1}, {"Class"}).choices, QStringList{"Guard"});
        QCOMPARE(field(map, {1}, {"side"}).value, 1);
        QCOMPARE(field(map, {1}, {"voice"}).value, m_folder.filePath("sounds/hey.ogg"));
        QCOMPARE(field(map, {1}, {"stats", "speed"}).kind, FieldKind::Number);
        QCOMPARE(field(map, {1}, {"stats", "speed"}).value, 3.0);
        QCOMPARE(field(map, {1}, {"stats", "immune"}).summary, "fire");

        field(map, {1}, {"stats", "immune", "acid"}).set(map, true);
        const Properties own = findObject(map, 1)->properties;
        QCOMPARE(own.size(), 1);
        QCOMPARE(intProperty(own.first().members, "immune"), 5);
        QCOMPARE(field(map, {1}, {"stats", "speed"}).value, 3.0);
        QVERIFY(field(map, {1}, {"stats"}).removeResets);
        field(map, {1}, {"stats"}).remove(map);
        QVERIFY(findObject(map, 1)->properties.isEmpty());
    }

    void severalObjectsChangeTogether()
    {
        Map map = makeTestMap({});
        addObject(map, 3, {.position = {1, 5}, .properties = {Property::ofInt("hp", 1)}});
        addObject(map, 3, {.position = {2, 5}, .properties = {Property::ofText("hp", "lots")}});
        addObject(map, 3, {.position = {3, 5}});
        const QSet all{1, 2, 3};
        QVERIFY(!field(map, all, {"Position", "X"}).value.isValid());
        field(map, all, {"Position", "Y"}).set(map, 9);
        QCOMPARE(findObject(map, 2)->position, (Vec{2, 9}));
        field(map, all, {"hp"}).set(map, 7);
        QCOMPARE(textProperty(findObject(map, 2)->properties, "hp"), "lots");
        const Field heading = field(map, all, {"Custom properties"});
        QVERIFY(!heading.allHave("hp"));
        heading.add(map, Property::ofInt("hp", 4));
        QCOMPARE(intProperty(findObject(map, 1)->properties, "hp"), 7);
        QCOMPARE(intProperty(findObject(map, 3)->properties, "hp"), 4);
        field(map, all, {"hp"}).rename(map, "life");
        QCOMPARE(intProperty(findObject(map, 3)->properties, "life"), 4);
    }

    void falloutInventoriesNest()
    {
        const auto types = std::make_shared<const PropertyTypes>(fallout::propertyTypes());
        Map map = makeTestMap({});
        addObject(map, 3, {.className = "critter"});
        const auto at = [&](const QStringList &path) { return fieldNamed(objectFields(map, {1}, types), path); };
        for (const QStringList &list : {QStringList{"inventory"}, {"inventory", "0", "inventory"}}) {
            QVERIFY(at(list).newItem);
            at(list).add(map, *at(list).newItem);
        }
        QCOMPARE(at({"inventory", "0", "inventory", "0", "quantity"}).value, 1);
        at({"inventory", "0", "inventory", "0", "quantity"}).set(map, 24);
        const Property &bag = findObject(map, 1)->properties.first().members.first();
        QCOMPARE(intProperty(bag.members.first().members.first().members, "quantity"), 24);
    }

    void instancesKeepTheirOverrides()
    {
        Map map = makeTestMap({});
        const QString path = m_folder.filePath("crate.tx");
        const auto write = [&](const Object &object) {
            return saveTemplate(**makeTemplate(map, object, path), path).and_then([&] { return loadTemplate(path); });
        };
        const Result<SharedTemplate> first = write(
            {.name = "crate", .size = {8, 8}, .properties = {Property::ofInt("hp", 1), Property::ofInt("mass", 2)}});
        LOZENGE_VERIFY_OK(first);
        Object instance;
        inheritFrom(map, instance, *first);
        addObject(map, 3, instance);
        addObject(map, 3, instance);
        field(map, {1}, {"Name"}).set(map, "barrel");
        field(map, {1}, {"hp"}).set(map, 9);
        LOZENGE_VERIFY_OK(saveMap(map, m_folder.filePath("yard.tmx")));

        LOZENGE_VERIFY_OK(write(
            {.name = "box", .size = {16, 8}, .properties = {Property::ofInt("hp", 3), Property::ofInt("mass", 4)}}));
        replaceTemplate(map, path, *loadTemplate(path));
        const Result<Map> reloaded = loadMap(m_folder.filePath("yard.tmx"));
        LOZENGE_VERIFY_OK(reloaded);
        for (const Map &version : {map, *reloaded}) {
            QCOMPARE(findObject(version, 1)->name, "barrel");
            QCOMPARE(findObject(version, 2)->name, "box");
            QCOMPARE(findObject(version, 1)->size, (Vec{16, 8}));
            QCOMPARE(field(version, {1}, {"hp"}).value, 9);
            QCOMPARE(field(version, {1}, {"mass"}).value, 4);
        }
        field(map, {1}, {"Name"}).remove(map);
        Object detached = *findObject(map, 1);
        detachFromTemplate(detached);
        QCOMPARE(detached.name, "box");
        QCOMPARE(intProperty(detached.properties, "hp") * 10 + intProperty(detached.properties, "mass"), 94);
        QVERIFY(!makeTemplate(map, {.gid = 1}, path));
    }

    void typedValuesAreReadOrRefused()
    {
        const auto parse = [](FieldKind kind, const char *text) {
            return parseField({kind}, text, "/game/maps").value_or("refused");
        };
        QCOMPARE(parse(FieldKind::Integer, " 9007199254740993 ").toLongLong(), 9007199254740993);
        QCOMPARE(parse(FieldKind::Integer, "0x1F"), 31);
        QCOMPARE(parse(FieldKind::Integer, "010"), 10);
        QCOMPARE(parse(FieldKind::Integer, "1.5"), "refused");
        QCOMPARE(parse(FieldKind::Number, "-2.5e2"), -250.0);
        for (const char *text : {"nan", "inf", "", "1,000.5", "1e999"})
            QCOMPARE(parse(FieldKind::Number, text), "refused");
        QCOMPARE(parse(FieldKind::Color, "80ff0000"), QColor(255, 0, 0, 128));
        QCOMPARE(parse(FieldKind::Color, "#12"), "refused");
        QCOMPARE(parse(FieldKind::Reference, "12 · door"), 12);
        QCOMPARE(parse(FieldKind::File, "..\\art\\a.png"), "/game/art/a.png");
        QCOMPARE(fieldText({FieldKind::File, {}, "/game/art/a.png"}, "/game/maps"), "../art/a.png");
        QCOMPARE(fieldText({FieldKind::Number, {}, 1200000.5}, {}), "1200000.5");
        QCOMPARE(steppedValue({.kind = FieldKind::Number, .value = 0.95, .maximum = 1, .step = 0.1}, 1), 1.0);
    }
};

LOZENGE_TEST(FieldsTest)

} // namespace lozenge::test

#include "fields_test.moc"
