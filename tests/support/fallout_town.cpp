#include "tests/support/fallout_town.h"

#include <QtEndian>

namespace lozenge::test {
namespace {

/// All directions share these frames, of one palette entry each and with a step of (2, -1), at 10 a second.
QByteArray steppingFrm(QSize size, const QList<int> &colours)
{
    const auto shorts = [](const QList<int> &values) {
        QByteArray bytes;
        for (const int value : values)
            bytes.append(static_cast<char>(value >> 8)).append(static_cast<char>(value));
        return bytes;
    };
    QByteArray bytes = (bigWords({4}) + shorts({10, 0, static_cast<int>(colours.size())})).leftJustified(62, '\0');
    const int area = size.width() * size.height();
    for (const int colour : colours)
        bytes += shorts({size.width(), size.height()}) + bigWords({area}) + shorts({2, -1})
            + QByteArray(area, static_cast<char>(colour));
    return bytes;
}

/// `words` are by byte position.
QByteArray townPro(qint32 pid, qint32 fid, qint32 flags, qint32 subtype, const QMap<int, qint32> &words = {})
{
    QByteArray bytes = proBytes(pid, fid, flags, subtype).leftJustified(420, '\0');
    for (const auto [position, word] : words.asKeyValueRange())
        qToBigEndian(word, bytes.data() + position);
    return bytes;
}

} // namespace

NamedFiles townGame()
{
    using namespace town;
    constexpr qint32 kFlat = 8;
    constexpr qint32 kAlongRow = 0x08000000;
    return {
        {"color.pal", paletteBytes()},
        {"art/tiles/tiles.lst", "reserved.frm\ngrid000.frm\nsand.frm\nplanks.frm\nslate.frm\n"},
        {"art/tiles/reserved.frm", frmBytes({80, 36}, 1)},
        {"art/tiles/sand.frm", steppingFrm({80, 36}, {190})},
        {"art/tiles/planks.frm", frmBytes({80, 36}, 100)},
        {"art/tiles/slate.frm", frmBytes({80, 36}, 20)},
        {"art/items/items.lst", "pistol.frm\n"},
        {"art/items/pistol.frm", frmBytes({12, 8}, 60)},
        {"art/critters/critters.lst", "guard\n"},
        {"art/critters/guardaa.frm", frmBytes({20, 60}, 50)},
        {"art/critters/guardha.frm", frmBytes({24, 60}, 50)},
        {"art/scenery/scenery.lst", "door.frm\nladder.frm\npit.frm\nblock.frm\nfan.frm\n"},
        {"art/scenery/door.frm", steppingFrm({20, 70}, {40, 41, 42})},
        {"art/scenery/ladder.frm", frmBytes({20, 12}, 70)},
        {"art/scenery/pit.frm", steppingFrm({24, 12}, {238})},
        {"art/scenery/block.frm", frmBytes({1, 1}, 0)},
        {"art/scenery/fan.frm", steppingFrm({10, 10}, {60, 120, 180})},
        {"art/walls/walls.lst", "adobe1.frm\nadobe2.frm\nadobe3.frm\nbrick1.frm\n"},
        {"art/walls/adobe1.frm", frmBytes({16, 90}, 120)},
        {"art/walls/adobe2.frm", frmBytes({32, 90}, 130)},
        {"art/walls/adobe3.frm", frmBytes({16, 90}, 130)},
        {"art/walls/brick1.frm", frmBytes({16, 90}, 30)},
        {"proto/items/items.lst", "1.pro\n2.pro\n3.pro\n"},
        {"proto/items/1.pro", townPro(kPistol, 0, kFlat, 3, {{57, 5}, {113, 29}, {117, 12}})},
        {"proto/items/2.pro", townPro(kChest, 0, 0, 1)},
        {"proto/items/3.pro", townPro(kJacket, 0, kFlat, 0)},
        {"proto/critters/critters.lst", "1.pro\n"},
        {"proto/critters/1.pro", townPro(kGuard, 0x01000000, 0, 0, {{36, 7}, {40, 3}, {76, 40}, {80, 8}})},
        {"proto/scenery/scenery.lst", "1.pro\n2.pro\n3.pro\n4.pro\n5.pro\n"},
        {"proto/scenery/1.pro", townPro(kDoor, 0x02000000, 0, 0)},
        {"proto/scenery/2.pro", townPro(kLadder, 0x02000001, kFlat, 4, {{41, -1}})},
        {"proto/scenery/3.pro", townPro(kFirePit, 0x02000002, kFlat, 5)},
        {"proto/scenery/4.pro", townPro(kBlocker, 0x02000003, kFlat, 5)},
        {"proto/scenery/5.pro", townPro(kFan, 0x02000004, 0, 5)},
        {"proto/walls/walls.lst", "1.pro\n2.pro\n3.pro\n4.pro\n"},
        {"proto/walls/1.pro", townPro(kColumnWall, 0x03000000, 0, 0)},
        {"proto/walls/2.pro", townPro(kWideWall, 0x03000001, 0, 0, {{24, kAlongRow}})},
        {"proto/walls/3.pro", townPro(kNarrowWall, 0x03000002, 0, 0, {{24, kAlongRow}})},
        {"proto/walls/4.pro", townPro(0x03000004, 0x03000003, 0, 0)},
        {"scripts/scripts.lst",
         "mill.int ; The mill's map # local_vars=0\r\nsentry.int ; On watch # local_vars=4\r\nmiller.int\r\n"},
        {"data/ai.txt", "[Watchman]\r\npacket_num=7\r\n\r\n[Coward] ; runs\r\nPacket_Num = 12\r\n"},
        {"data/maps.txt",
         "; No gaps\r\n[Map 000]\r\nlookup_name=Dunes\r\nmap_name=dunes\r\n\r\n[Map 001]\r\nlookup_name=Ford ; wet\r\n"
         "map_name=ford\r\nmusic=river\r\n\r\n[Map 002]\r\nlookup_name=Quarry\r\nmap_name=quarry"},
        {"maps/ford.map", FalloutMapFile{.name = "FORD.MAP", .header = {{20, 15100}}}.bytes()},
        {"text/english/game/pro_item.msg", "{100}{}{Pistol}\r\n{200}{}{Chest}\r\n{300}{}{Jacket}\r\n"},
        {"text/english/game/pro_crit.msg", "{100}{}{Guard}\r\n"},
        {"text/english/game/pro_scen.msg", "{100}{}{Plank door}\r\n{200}{}{Cellar ladder}\r\n{300}{}{Fire pit}\r\n"},
        {"text/english/game/scrname.msg", "{103}{}{Old Hob}\r\n"},
    };
}

} // namespace lozenge::test
