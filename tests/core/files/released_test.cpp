#include "core/exports/map_references.h"
#include "core/project/recovery_slot.h"
#include "tests/core/formats/case_folder.h"

#include <QUuid>
#include <QXmlStreamReader>

namespace lozenge::test {

/// Files as each release saved them.
class ReleasedTest : public QObject {
    Q_OBJECT

    /// The numbers of tilesets, layers and objects, as Qt's own parser finds them, and the sum of gids.
    static QList<qint64> countsInText(const QByteArray &xml)
    {
        const QStringList tags{"tileset", "layer objectgroup imagelayer group", "object"};
        QList<qint64> counts(4);
        for (QXmlStreamReader reader(xml); !reader.atEnd();) {
            if (reader.readNext() != QXmlStreamReader::StartElement)
                continue;
            for (qsizetype i = 0; i < tags.size(); ++i)
                counts[i] += tags[i].split(u' ').count(reader.name().toString());
            if (reader.attributes().value("encoding") != u"csv")
                continue;
            for (const QString &gid : reader.readElementText().split(u','))
                counts[3] += gid.trimmed().toLongLong();
        }
        return counts;
    }

    static QList<qint64> countsIn(const Map &map)
    {
        QList<qint64> counts{std::ssize(map.tilesets), std::ssize(map.allLayers()), 0, 0};
        for (const Layer *layer : map.allLayers()) {
            counts[2] += layer->objects.size();
            for (const Gid gid : cellsOf(*layer, map.extent()))
                counts[3] += gid;
        }
        return counts;
    }

private slots:
    void aMapOpensWholeAndSavesUnchanged_data()
    {
        QTest::addColumn<QString>("name");
        for (const char *name : {"elevations", "island", "keep", "outpost", "village"})
            QTest::newRow(name) << name;
    }
    void aMapOpensWholeAndSavesUnchanged()
    {
        QFETCH(QString, name);
        const CaseFolder folder("released/0.1.0/" + name);
        const QByteArray original = folder.read(name + ".tmx");
        std::vector<Error> warnings;
        const Result<Map> map = loadMap(folder.path(name + ".tmx"), {.warnings = &warnings});
        LOZENGE_VERIFY_OK(map);
        QVERIFY(warnings.empty() && checkMap(*map).empty());
        QCOMPARE(countsIn(*map), countsInText(original));
        QCOMPARE(intProperty(map->properties, "mapVersion"), name == u"outpost" ? 20 : 0);
        QCOMPARE(folder.saved(*map, "again.tmx"), QByteArray(original).replace("name=\"version", "name=\"mapVersion"));
    }

    void theRecoveryCopyOpensWhole()
    {
        const CaseFolder folder("released/0.1.0/recovery");
        const QByteArray original = folder.read("slot/000000001.tmx");
        QVERIFY(QDir(folder.path({})).rename("slot", QUuid::createUuid().toString(QUuid::WithoutBraces)));
        const std::vector<std::unique_ptr<RecoverySlot>> found = RecoverySlot::abandoned(folder.path({}));
        QCOMPARE(found.size(), 1U);
        const Result<RecoveredWork> work = found[0]->read();
        LOZENGE_VERIFY_OK(work);
        QCOMPARE(work->origin.title, "Untitled");
        QVERIFY(checkMap(work->map).empty());
        const QList<qint64> counts = countsIn(work->map);
        QCOMPARE(counts.first(3), countsInText(original).first(3));
        QCOMPARE(counts[3], 9); // By zstd and Python.
        QCOMPARE(countsInText(folder.saved(work->map, "saved.tmx")), counts);
        QCOMPARE(QImage(folder.path("starter-ground.png")).size(), QSize(558, 224));
    }
};

LOZENGE_TEST(ReleasedTest)

} // namespace lozenge::test

#include "released_test.moc"
