#include "core/formats/file_io.h"
#include "core/formats/world_file.h"
#include "tests/support/map_folder.h"
#include "tests/support/suite.h"

namespace lozenge::test {

class WorldFileTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    static QByteArray json(QByteArray text) { return text.replace('\'', '"'); }

    Result<World> read(const QByteArray &bytes, std::vector<Error> *warnings = nullptr)
    {
        const QString path = m_folder.filePath("a.world");
        return writeFile(path, bytes).and_then([&] { return loadWorld(path, warnings); });
    }

private slots:
    void whatIsNotUnderstoodIsKept()
    {
        QByteArray bytes = json("{\n"
                                "    'author': {\n"
                                "        'id': 9007199254740993\n"
                                "    },\n"
                                "    'maps': [\n"
                                "        {\n"
                                "            'fileName': './gone.tmx',\n"
                                "            'tag': 'cave',\n"
                                "            'x': 32,\n"
                                "            'y': 1.5\n"
                                "        }\n"
                                "    ],\n"
                                "    'patterns': [\n"
                                "    ]\n"
                                "}\n");
        bytes.replace("\n", "\r\n");
        std::vector<Error> warnings;
        Result<World> world = read(bytes, &warnings);
        LOZENGE_VERIFY_OK(world);
        QCOMPARE(world->listed[0].position, QPoint(32, 0));
        QCOMPARE(warnings.size(), 1U);
        QCOMPARE(worldBytes(*world), bytes);
        world->listed[0].position.rx() = -64;
        QCOMPARE(worldBytes(*world), bytes.replace("\"x\": 32", "\"x\": -64"));
    }

    void patternsPlaceFilesByName()
    {
        for (const char *name : {"c_-1_0.tmx", "c_003_-2.tmx", "old_c_2_2.tmx", "c_x_1.tmx"})
            LOZENGE_VERIFY_OK(writeFile(m_folder.filePath(name), ""));
        std::vector<Error> warnings;
        const Result<World> world =
            read(json("{'maps': [{'fileName': 'z.tmx'}], 'patterns': [{'regexp': 'c_(\\\\d+)'},\n"
                      "            {'regexp': 'c_(-?\\\\d+)_(-?\\\\d+)\\\\.tmx', 'multiplierX': 64, 'multiplierY': "
                      "-32, 'offsetX': 8},\n"
                      "            {'regexp': '(('}, {'regexp': '(.)(.)', 'multiplierY': 0}]}"),
                 &warnings);
        LOZENGE_VERIFY_OK(world);
        QCOMPARE(warnings.size(), 3U);
        QList<QRect> boxes;
        for (const WorldMember &member : membersOf(*world))
            boxes.append({member.position, member.size});
        QCOMPARE(boxes, (QList<QRect>{{0, 0, 0, 0}, {-56, 0, 64, 32}, {200, 64, 64, 32}, {136, -64, 64, 32}}));

        const WorldPattern &pattern = world->patterns[1];
        QCOMPARE(pattern.nameAt({72, 32}, "c_-1_0.tmx"), "c_1_-1.tmx");
        QCOMPARE(pattern.nameAt({264, 64}, "c_003_-2.tmx"), "c_004_-2.tmx");
        QCOMPARE(pattern.nameAt({8 + 9 * 64, 0}, "c_10_0.tmx"), "c_9_0.tmx");
        QCOMPARE(pattern.nameAt({70, 0}, "c_-1_0.tmx"), "");
    }

    void damageIsNamed()
    {
        QCOMPARE(read("{\n\"maps\": [\n{\"x\": 1,,}]}").error().line, 3);
        QVERIFY(read("").error().cause.contains("empty"));
        QVERIFY(read(json("{'maps': ['a.tmx']}")).error().cause.contains("maps"));
        QVERIFY(!read("[]"));
    }
};

LOZENGE_TEST(WorldFileTest)

} // namespace lozenge::test

#include "world_file_test.moc"
