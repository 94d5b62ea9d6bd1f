#include "core/map/templates.h"
#include "core/project/saving.h"
#include "tests/core/edit/random_editor.h"
#include "tests/core/formats/case_folder.h"
#include "tests/core/render/pictures.h"

#include <QTextStream>

namespace lozenge::test {

/// A map's values in effect as lines of text, whatever its numbering, its spelling and its instances' overrides.
class ValueList {
public:
    explicit ValueList(const Map &map) : m_map(map)
    {
        add("map", map.width, map.height, map.infinite, map.className, map.background.name(QColor::HexArgb),
            map.parallaxOrigin.x, map.parallaxOrigin.y);
        addProperties(map.properties);
        for (const Layer *layer : map.allLayers())
            addLayer(*layer);
        for (const Tileset *tileset : std::as_const(m_used))
            addTileset(*tileset);
    }

    QStringList lines;

private:
    void add(const auto &...values)
    {
        QTextStream line(&lines.emplaceBack());
        line.setRealNumberPrecision(17);
        ((line << values << '|'), ...);
    }

    QString tileOf(Gid gid)
    {
        const TileRef tile = m_map.tileRef(gid);
        if (!tile)
            return QString::number(gid);
        const QString name = tile.tileset().source.path + tile.tileset().name;
        if (!m_used.contains(name))
            m_used.insert(name, &tile.tileset());
        return QStringLiteral("%1 %2 %3").arg(name).arg(tile.id).arg(gid & kGidFlags);
    }

    void addProperties(const Properties &properties)
    {
        for (const Property &property : properties) {
            const auto *file = std::get_if<FileRef>(&property.value);
            add("property", property.name, static_cast<int>(property.type), property.customType,
                file ? file->path : property.text(), property.members.size());
            addProperties(property.members);
        }
    }

    void addLayer(const Layer &layer)
    {
        add("layer", layer.id, layer.name, layer.className, layer.visible, layer.locked, layer.opacity, layer.offset.x,
            layer.offset.y, layer.parallax.x, layer.parallax.y, layer.tint.name(QColor::HexArgb),
            static_cast<int>(layer.blend), layer.sortObjects, layer.repeatX, layer.repeatY, layer.children.size());
        addProperties(layer.properties);
        for (const auto &[cell, gid] : tilesOn(m_map, layer.id))
            add("cell", cell.column, cell.row, tileOf(gid));
        for (Object object : layer.objects) {
            detachFromTemplate(object);
            add("object", object.id, object.name, object.className, object.position.x, object.position.y, object.size.x,
                object.size.y, object.rotation, object.opacity, object.visible, static_cast<int>(object.shape),
                tileOf(object.gid));
            for (const Vec point : object.points)
                add("point", point.x, point.y);
            if (const ObjectText &text = *object.text; object.shape == ObjectShape::Text)
                add("text", text.text, text.fontFamily, text.pixelSize, text.wrap, text.bold, text.alignment.toInt());
            addProperties(object.properties);
        }
    }

    void addTileset(const Tileset &tileset)
    {
        add("tileset", tileset.name, tileset.className, tileset.image.file.path);
        addProperties(tileset.properties);
        for (const auto [id, tile] : tileset.tiles.asKeyValueRange()) {
            if (tile.className.isEmpty() && tile.probability == 1 && tile.animation.isEmpty()
                && tile.properties.isEmpty())
                continue;
            add("tile", id, tile.className, tile.probability, tile.animation.size());
            addProperties(tile.properties);
        }
    }

    const Map &m_map;
    QMap<QString, const Tileset *> m_used;
};

class ReopeningTest : public QObject {
    Q_OBJECT

    static constexpr auto kProject = R"({"propertyTypes": [
        {"name": "Side", "type": "enum", "storageType": "int", "values": ["in", "out"]},
        {"name": "Lock", "type": "class", "members": [
            {"name": "key", "type": "object", "value": 0}, {"name": "icon", "type": "file", "value": ""}]},
        {"name": "Door", "type": "class", "members": [
            {"name": "sound", "type": "file", "value": ""}, {"name": "glow", "type": "color", "value": ""},
            {"name": "speed", "type": "float", "value": 0}, {"name": "note", "type": "string", "value": ""},
            {"name": "side", "type": "int", "propertyType": "Side", "value": 0},
            {"name": "lock", "type": "class", "propertyType": "Lock", "value": {}}]}]})";

    /// A tileset in each syntax, and templates of each kind of object, all in folders of their own.
    static Map startingMap(const CaseFolder &folder, const GridSpec &spec)
    {
        folder.write("game.tiled-project", kProject);
        for (const char *name : {"art", "kit", "maps/deep"})
            QDir().mkpath(folder.path(name));
        Map map = makeTestMap(spec, 8, 8);
        const Tileset tiles = *std::exchange(map.tilesets, {}).front().tileset;
        for (const char *name : {"art/a.tsx", "art/b.tsj"}) {
            saveTileset(tiles, folder.path(name)).value();
            map.addTileset(Cow(loadTileset(folder.path(name)).value()));
        }
        const Property door = Property::ofClass(
            "door", "Door",
            {{.name = "sound", .type = PropertyType::File, .value = FileRef{folder.path("tiles.png"), {}}}});
        const std::vector<Object> kinds{
            {.name = "zone", .className = "Door", .size = {20, 30}, .shape = ObjectShape::Ellipse},
            {.name = "crate", .size = {32, 32}, .gid = 3, .properties = {door}},
            {.size = {32, 16}, .rotation = 30, .gid = map.tilesets[1].firstGid + 5},
            {.name = "path", .shape = ObjectShape::Polyline, .points = {{0, 0}, {20, 4}, {8, 30}}},
            {.size = {60, 20}, .shape = ObjectShape::Text, .text = Cow(ObjectText{.text = "sign"})}};
        for (int i = 0; i < 15; ++i) {
            const QString path = folder.path(QStringLiteral("kit/%1.%2").arg(i % 5).arg(i % 5 % 2 == 0 ? "tx" : "tj"));
            saveTemplate(*makeTemplate(map, kinds[i % 5], path).value(), path).value();
            Object instance{.id = map.nextObjectId++, .position = {9.0 * i, 100 - 5.0 * i}, .properties = {door}};
            inheritFrom(map, instance, loadTemplate(path).value());
            map.findLayer(3)->objects.append(instance);
        }
        return map;
    }

private slots:
    void theSameValuesAndPictureComeBack_data() { addSpecRows(); }
    void theSameValuesAndPictureComeBack()
    {
        QFETCH(GridSpec, spec);
        const CaseFolder folder;
        LOZENGE_VERIFY_OK(saveMap(startingMap(folder, spec), folder.path("start.tmx")));
        TileDriver driver(folder.open("start.tmx"), 0);
        RandomEditor editor(driver,
                            spec.cellWidth * 100 + spec.cellHeight + spec.hexSide
                                + qEnvironmentVariableIntValue("LOZENGE_SEED"));
        editor.types =
            std::make_shared<const PropertyTypes>(loadPropertyTypes(folder.path("game.tiled-project")).value());

        for (const char *name : {"maps/a.tmj", "maps/deep/b.tmx", "c.tmx", "maps/deep/d.tmj"}) {
            for (int i = 0; i < 20; ++i) {
                editor.edit();
                editor.editObjectField();
                editor.editObjectField();
            }
            const Map shown = driver.document.ownMap();
            SavePlan plan{.map = shown, .path = folder.path(name), .versions = folder.path("versions")};
            for (const SharedFile &file : unsavedFilesOf(driver.document))
                plan.shared.push_back(file.value);
            const SaveOutcome outcome = carryOut(plan);
            LOZENGE_VERIFY_OK(outcome.result);
            noteOutcome(driver.document, plan, outcome, driver.document.revision());

            const Map reopened = folder.open(name);
            const QStringList expected = ValueList(shown).lines;
            const QStringList found = ValueList(reopened).lines;
            for (qsizetype i = 0; i < std::max(expected.size(), found.size()); ++i)
                QCOMPARE(found.value(i), expected.value(i));
            const WorldRect area = WorldRect::of(shown.grid().centre(Cell{4, 4})).grown(200);
            QCOMPARE(Drawing(reopened, area).image, Drawing(shown, area).image);
            QCOMPARE(lossesOnSaving(shown, plan.path), QStringList());
            driver.document.replace("Reopen", reopened);
        }
    }
};

LOZENGE_TEST(ReopeningTest)

} // namespace lozenge::test

#include "reopening_test.moc"
