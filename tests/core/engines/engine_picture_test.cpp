#include "core/exports/engines/game_export.h"
#include "core/render/scene.h"
#include "tests/core/engines/sti_placer.h"
#include "tests/support/grids.h"
#include "tests/support/map_folder.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QPainter>
#include <QProcess>
#include <QRegularExpression>
#include <QtEndian>

namespace lozenge::test {

/// Draws each export by the rules that its engine is known to follow, and compares that with the editor's picture.
class EnginePictureTest : public QObject {
    Q_OBJECT

    /// Ground, and apart from one another tall art of an odd size with an offset, in every flip.
    static Map mapOn(const GridSpec &spec)
    {
        Map map = makeTestMap(spec, 9, 6);
        map.layers.resize(2);
        QImage art(2 * 13, 37, QImage::Format_ARGB32_Premultiplied);
        for (int i = 0; i < art.width() * art.height(); ++i)
            art.setPixel(i % 26, i / 26, qRgb(i % 26 / 5 * 50, i / 26 / 8 * 60, 30));
        const Gid tall = map.addTileset(Cow(Tileset{.name = "tall",
                                                    .tileSize = {13, 37},
                                                    .tileOffset = {4, -3},
                                                    .image = {.pixels = art, .unsavedName = "tall.png"}}));
        for (int i = 0; i < 54; ++i)
            map.layers[0].cells.set({i % 9, i / 9}, 1 + i * 7 % 16);
        for (Gid i = 0; i < 4; ++i)
            map.layers[1].cells.set({static_cast<int>(i % 2 * 6 + 1), static_cast<int>(i / 2 * 5)},
                                    (tall + i % 2) | (i * 7 % 8) << 29);
        map.layers[1].offset = {5, -8};
        return map;
    }

    static void addRows()
    {
        QTest::addColumn<GridSpec>("spec");
        QTest::addColumn<int>("turn");
        for (const NamedSpec &entry : testSpecs()) {
            for (const int turn : {0, 1}) {
                if (entry.spec.orientation != Orientation::Oblique && entry.spec.renderOrder == RenderOrder::RightDown)
                    QTest::addRow("%s, turn %d", entry.name, turn) << entry.spec << turn;
            }
        }
    }

    /// Exports the row's map, lets `draw` paint the file, and compares.
    template <class Draw>
    static void check(Engine engine, Draw draw)
    {
        QFETCH(const GridSpec, spec);
        QFETCH(const int, turn);
        const Map map = mapOn(spec);
        const QTemporaryDir scratch;
        const QString source = scratch.filePath("m.tmx");
        const Result<ExportPlan> plan = planExport({.sources = {source},
                                                    .engine = engine,
                                                    .folder = scratch.path(),
                                                    .turn = turn,
                                                    .openMaps = {{source, map}}});
        LOZENGE_VERIFY_OK(plan.and_then([](const ExportPlan &made) { return writeExport(made, OnConflict::Keep); }));

        constexpr int kMargin = 48;
        const WorldRect frame = map.grid().turned(turn).bounds(map.extent());
        const QPoint corner = turn == 0 ? QPoint() : QPoint(qFloor(frame.left), qFloor(frame.top));
        QImage ours(qRound(frame.width()) + 2 * kMargin, qRound(frame.height()) + 2 * kMargin,
                    QImage::Format_ARGB32_Premultiplied);
        ours.fill(0);
        QImage theirs = ours.copy();
        Scene(map).draw(ours, ours.rect(), {1, corner.x() - kMargin, corner.y() - kMargin}, {{.turn = turn}});
        QPainter painter(&theirs);
        // Half pixels round down.
        painter.translate(kMargin - 0.01, kMargin - 0.01);
        draw(painter, QDir(scratch.path()), bytesOnDisk(scratch.filePath(plan->maps.constFirst())));
        painter.end();

        int wrong = 0;
        for (int y = 0; y < ours.height(); ++y) {
            for (int x = 0; x < ours.width(); ++x)
                wrong += ours.pixel(x, y) == theirs.pixel(x, y) ? 0 : 1;
        }
        // Diamonds of an odd size share a pixel at their tips, and the tiles here are drawn in the file's order.
        const bool sharesTips = spec.orientation == Orientation::Isometric && spec.cellWidth % 2 == 1;
        QCOMPARE_LE(wrong, sharesTips ? map.extent().area() / 2 : 0);
    }

    static QString found(const QString &text, const QString &pattern, int group = 1)
    {
        return QRegularExpression(pattern).match(text).captured(group);
    }
    static QPointF pointOf(const QString &text, const QString &key)
    {
        const QString pattern = u'\n' + key + " = Vector2i?\\((.*), (.*)\\)";
        return {found(text, pattern).toDouble(), found(text, pattern, 2).toDouble()};
    }

    /// Godot's map_to_local.
    static QPointF centreInGodot(const QString &tileSet, int x, int y)
    {
        const int shape = found(tileSet, "tile_shape = (\\d)").toInt();
        const int layout = found(tileSet, "tile_layout = (\\d)").toInt();
        const bool vertical = found(tileSet, "tile_offset_axis = (\\d)") == u"1";
        QPointF at(x, y);
        if (shape != 0 && layout == 5)
            at = {(x - y) / 2.0, 1.0 * x + y};
        else if (shape != 0)
            (vertical ? at.ry() : at.rx()) += (((vertical ? x : y) + layout) & 1) / 2.0;
        (vertical ? at.rx() : at.ry()) *= shape == 1 ? 0.5 : shape == 3 ? 0.75 : 1;
        const QPointF size = pointOf(tileSet, "tile_size");
        return {(at.x() + 0.5) * size.x(), (at.y() + 0.5) * size.y()};
    }

private slots:
    void godot_data() { addRows(); }
    void godot()
    {
        check(Engine::Godot, [](QPainter &painter, const QDir &folder, const QString &scene) {
            const QString tileSet = bytesOnDisk(folder.filePath(found(scene, "path=\"(.*tres)\"")));
            const QStringList atlases = tileSet.split("[sub_resource").mid(1);
            for (const QString &node : scene.split("[node")) {
                if (!node.contains("tile_map_data") || node.contains("visible = false"))
                    continue;
                const QByteArray data = QByteArray::fromBase64(found(node, "Array\\(\"(.*)\"").toLatin1());
                for (qsizetype at = 2; at < data.size(); at += 12) {
                    const auto word = [&](int index) {
                        return qFromLittleEndian<qint16>(data.constData() + at + 2 * index);
                    };
                    const QString &atlas = atlases.at(word(2));
                    const QString id = found(atlas, "ExtResource\\(\"(.*)\"");
                    const QImage image(folder.filePath(found(tileSet, "path=\"../(.*)\" id=\"" + id + '"')));
                    const QString key = QStringLiteral("%1:%2/0").arg(word(3)).arg(word(4));
                    QVERIFY(atlas.contains(u'\n' + key + " = 0\n"));
                    QCOMPARE(word(5), 0);
                    const QPoint size = pointOf(atlas, "texture_region_size").toPoint();
                    painter.drawImage(pointOf(node, "position") + centreInGodot(tileSet, word(0), word(1))
                                          - QPointF(size) / 2 - pointOf(atlas, key + "/texture_origin"),
                                      image, QRect(word(3) * size.x(), word(4) * size.y(), size.x(), size.y()));
                }
            }
        });
    }

    void phaser_data() { addRows(); }
    void phaser()
    {
        check(Engine::Phaser, [](QPainter &painter, const QDir &folder, const QByteArray &bytes) {
            const QJsonObject map = QJsonDocument::fromJson(bytes).object();
            const double width = map["tilewidth"].toDouble();
            const double height = map["tileheight"].toDouble();
            const double side = map["hexsidelength"].toDouble();
            const QString kind = map["orientation"].toString();
            const double stagger = kind == u"hexagonal" && map["staggerindex"] == "even" ? -0.5 : 0.5;
            const auto cornerOf = [&](int x, int y) -> QPointF {
                if (kind == u"orthogonal")
                    return {x * width, y * height};
                if (kind == u"isometric")
                    return {(x - y) * width / 2, (x + y) * height / 2};
                if (kind == u"hexagonal" && map["staggeraxis"] == "x")
                    return {x * (width + side) / 2, (y + x % 2 * stagger) * height};
                return {(x + y % 2 * stagger) * width, y * (height + side) / 2};
            };
            for (const QJsonValue layer : map["layers"].toArray()) {
                const QJsonArray data = layer["data"].toArray();
                for (int i = 0; i < data.size(); ++i) {
                    for (const QJsonValue tileset : map["tilesets"].toArray()) {
                        const qint64 id = data[i].toInteger() - tileset["firstgid"].toInt();
                        if (id < 0 || id >= tileset["tilecount"].toInt())
                            continue;
                        QVERIFY(tileset["tileoffset"].isUndefined());
                        const QSize size(tileset["tilewidth"].toInt(), tileset["tileheight"].toInt());
                        const auto [row, column] = std::div(static_cast<int>(id), tileset["columns"].toInt());
                        painter.drawImage(QPointF(layer["offsetx"].toDouble(), layer["offsety"].toDouble())
                                              + cornerOf(i % map["width"].toInt(), i / map["width"].toInt()),
                                          QImage(folder.filePath(tileset["image"].toString())),
                                          QRect({column * size.width(), row * size.height()}, size));
                    }
                }
            }
        });
    }

    void love_data() { addRows(); }
    void love()
    {
        if (!needProgram("lua5.4"))
            return;
        check(Engine::Love, [](QPainter &painter, const QDir &folder, const QByteArray &) {
            QProcess lua;
            lua.setWorkingDirectory(folder.path());
            lua.start("lua5.4", {"-e", kStiPlacer});
            QVERIFY(lua.waitForFinished());
            QCOMPARE(lua.readAllStandardError(), QByteArray());
            for (const QString &line : QString(lua.readAllStandardOutput()).split(u'\n', Qt::SkipEmptyParts)) {
                const QStringList part = line.split(u'\t');
                painter.drawImage(QPointF(part[1].toDouble(), part[2].toDouble()), QImage(folder.filePath(part[0])),
                                  QRect(part[3].toInt(), part[4].toInt(), part[5].toInt(), part[6].toInt()));
            }
        });
    }
};

LOZENGE_TEST(EnginePictureTest)

} // namespace lozenge::test

#include "engine_picture_test.moc"
