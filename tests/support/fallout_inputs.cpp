#include "tests/support/fallout_inputs.h"

#include <QDataStream>
#include <QDir>
#include <QFile>
#include <QRandomGenerator>

namespace lozenge::test {
namespace {

template <class... Values>
QByteArray packedValues(QDataStream::ByteOrder order, Values... values)
{
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream.setByteOrder(order);
    (stream << ... << values);
    return bytes;
}

qint32 sizeWord(qsizetype size) { return static_cast<qint32>(size); }

QByteArray objectBytes(const FalloutObject &object, int elevation)
{
    QList<qint32> words(22);
    words[1] = object.hex;
    words[8] = object.pid;
    words[10] = elevation;
    words[11] = object.pid;
    words[12] = words[16] = words[17] = -1;
    words[18] = sizeWord(std::ssize(object.inventory));
    words[19] = object.inventory.empty() ? 0 : 10;
    for (const auto [place, word] : object.words.asKeyValueRange())
        words[place] = word;
    QByteArray bytes = bigWords(words + object.tail);
    for (const FalloutObject &item : object.inventory)
        bytes += bigWords({item.quantity}) + objectBytes(item, 0);
    return bytes;
}

QByteArray scriptListBytes(const QList<FalloutScript> &scripts, bool junk)
{
    const int count = sizeWord(scripts.size());
    QByteArray bytes = bigWords({count});
    for (int index = 0; index < (count + 15) / 16 * 16; ++index) {
        if (index < count) {
            const FalloutScript &script = scripts[index];
            bytes += bigWords({script.sid, -1}) + bigWords(script.where)
                + bigWords({0, script.line, junk ? 77 : 0, script.ownerId, script.firstLocal, script.localCount, 0, 0,
                            0, -1, 0, 0, 0, 0});
        } else {
            const int kind = junk ? index % 4 : 0;
            bytes += QByteArray(kind == 1 ? 72 : kind == 2 ? 68 : 64, static_cast<char>(kind == 3 ? 0xCC : kind));
        }
        if (index % 16 == 15)
            bytes += bigWords({std::min(16, count - index + 15), junk ? 0x1234 : 0});
    }
    return bytes;
}

QByteArray lzssLiterals(const QByteArray &plain)
{
    QByteArray packed;
    for (qsizetype at = 0; at < plain.size(); at += 8)
        packed += '\xFF' + plain.mid(at, 8);
    return packed;
}

QByteArray dat1Data(const QByteArray &plain, int method)
{
    if (method != 0x40)
        return method == 0x20 ? plain : lzssLiterals(plain);
    QByteArray blocks;
    for (qsizetype at = 0; at < plain.size(); at += 100) {
        const bool stored = at % 200 == 0;
        const QByteArray block = stored ? plain.mid(at, 100) : lzssLiterals(plain.mid(at, 100));
        blocks +=
            packedValues(QDataStream::BigEndian, static_cast<quint16>(block.size() | (stored ? 0x8000 : 0))) + block;
    }
    return blocks;
}

QByteArray dat1Name(const QString &name)
{
    return static_cast<char>(name.size()) + name.toUpper().replace(u'/', u'\\').toLatin1();
}

} // namespace

QByteArray bigWords(const QList<qint32> &words)
{
    QByteArray bytes;
    for (const qint32 word : words) {
        for (int shift = 24; shift >= 0; shift -= 8)
            bytes += static_cast<char>(word >> shift);
    }
    return bytes;
}

QByteArray FalloutMapFile::bytes() const
{
    QByteArray out = bigWords({version}) + name.leftJustified(16, '\0')
        + bigWords({20100, 0, 0, sizeWord(locals.size()), 0, flags, 1, sizeWord(globals.size()), -1, 0})
        + QByteArray(176, '\0');
    for (const auto [position, word] : header.asKeyValueRange())
        out.replace(position, 4, bigWords({word}));
    out += bigWords(globals + locals);
    for (int elevation = 0; elevation < 3; ++elevation) {
        QList<qint32> squares(flags & 2 << elevation ? 0 : 10000);
        for (int square = 0; square < squares.size(); ++square)
            squares[square] = roof[elevation].value(square, 1) << 16 | floor[elevation].value(square, 1);
        out += bigWords(squares);
    }
    for (const QList<FalloutScript> &list : scripts)
        out += scriptListBytes(list, junkPadding);
    out += bigWords({sizeWord(std::ssize(objects[0]) + std::ssize(objects[1]) + std::ssize(objects[2]))});
    for (int elevation = 0; elevation < 3; ++elevation) {
        out += bigWords({sizeWord(std::ssize(objects[elevation]))});
        for (const FalloutObject &object : objects[elevation])
            out += objectBytes(object, elevation);
    }
    return out;
}

FalloutMapFile oddFalloutMap(int version)
{
    FalloutMapFile file;
    file.version = version;
    file.name = QByteArray("ODD.MAP\0\xCC junk", 14);
    file.flags = 4;
    file.header = {{36, 12}, {100, -7}, {232, 9}};
    file.globals = {5, -6, 7};
    file.locals = {1, 2};
    file.floor[0] = {{0, 2}, {99, 4095}, {4069, 200}, {9999, 0}};
    file.roof[0] = {{4069, 0x1003}, {4070, 0x1001}, {4170, 3}, {4171, 0xE003}};
    file.junkPadding = true;

    file.scripts[1] = {{0x01000002, 30, -858993460, {2 << 29 | 3 << 26 | 20300, 4}},
                       {0x01000001, 31, 5, {20301, 1}},
                       {0x01000003, 32, 5, {-1, 0}}};
    file.scripts[2] = {{0x02000001, 33, 0, {900}}};
    for (int index = 0; index < 17; ++index)
        file.scripts[3].append({0x03000011 - index, 40 + index, 7});
    file.scripts[3].append({0x03000011, 99, 7});
    file.scripts[4] = {{0x04000001, 60, 8, {}, 0, 2}};

    const FalloutObject weapon{0x00000001, -1, {6, 29}, {{9, 0x02000009}}};
    const FalloutObject ammunition{0x0000001D, 0, {24}, {{10, 2}}, -3};
    const FalloutObject bag{0x0000002E, -1, {}, {{16, 0x03000010}, {19, 40}}, 1, {ammunition}};
    const QList<qint32> ladder = version == 20 ? QList<qint32>{169, 1 << 29 | 14900} : QList<qint32>{1 << 29 | 14900};
    file.objects[0] = {
        {0x01000001,
         20102,
         {0, 0, 7, 0, 12, 1, -1, 36, 0, 0},
         {{0, 8}, {7, 3}, {16, 0x04000001}, {17, 60}, {20, 99}},
         1,
         {weapon, bag}},
        {0x02000001, 20104, {1}, {{0, 7}, {16, 0x03000011}, {17, 40}}},
        {0x02000002, 20106, ladder, {{0, 7}, {16, 0x0300000F}, {17, 5}}},
        {0x02000003, 20106, {}, {{2, -8}, {3, 16}, {4, 320}, {5, -250}, {9, -1}, {16, 0x03000099}}},
        {0x03000001, 20100, {}, {{16, 0x03000011}, {19, -1}}},
        {0x05000010, 39999, {-2, -1, 0, 4}},
        {0x0500000C, 0},
    };
    file.objects[1] = {{0x03000001, 199}};
    file.objects[2] = {{-1, -1, {}, {{7, 123456}}}, {0x04000002, 39800}};
    return file;
}

FalloutMapFile largeFalloutMap(int objects)
{
    QRandomGenerator random(7);
    FalloutMapFile file;
    file.flags = 0;
    for (int elevation = 0; elevation < 3; ++elevation) {
        for (int square = 0; square < 10000; ++square) {
            file.floor[elevation][square] = static_cast<quint16>(2 + square / 2000 * 40 + random.bounded(40));
            if (square % 20 < 6 && square / 100 % 20 < 6)
                file.roof[elevation][square] = static_cast<quint16>(400 + random.bounded(8));
        }
    }
    for (int index = 0; index < objects; ++index) {
        const int step = index / 3 * 14400 / (objects / 3 + 1);
        FalloutObject object{0x03000001 + random.bounded(300), (40 + step / 120) * 200 + 40 + step % 120};
        object.words = {{0, index}, {4, random.bounded(2000)}, {5, random.bounded(2000)}};
        if (const int kind = random.bounded(100); kind == 0) {
            const qint32 sid = 0x04000000 + sizeWord(file.scripts[4].size());
            object.pid = 0x01000001;
            object.tail = {0, 0, 7, 0, 12, 1, -1, 36, 0, 0};
            object.words.insert({{16, sid}, {17, 9}});
            object.inventory = {{0x00000001, -1, {6, 29}}, {0x0000001D, -1, {24}}};
            file.scripts[4].append({sid, 9, index});
        } else if (kind < 55) {
            object.pid = kind < 22 ? 0x0500000C : 0x02000010 + random.bounded(300);
            object.words[9] = static_cast<qint32>(kind < 22 ? 0xA0000018 : kind < 40 ? 0xA0000008 : 0x80008000);
        } else if (kind >= 97) {
            object.words.insert({{9, 0x20}, {13, 6}, {14, 50000}});
        }
        file.objects[index % 3].push_back(object);
    }
    return file;
}

QByteArray frmBytes(QSize size, int colour, QPoint shift, int frames)
{
    const auto half = [](int value) { return packedValues(QDataStream::BigEndian, static_cast<qint16>(value)); };
    const int pixels = size.width() * size.height();
    QByteArray bytes =
        bigWords({4}) + half(10) + half(0) + half(frames) + half(shift.x()).repeated(6) + half(shift.y()).repeated(6);
    for (int direction = 0; direction <= 6; ++direction)
        bytes += bigWords({direction * frames * (12 + pixels)});
    for (int direction = 0; direction < 6; ++direction) {
        for (int frame = 0; frame < frames; ++frame) {
            bytes += half(size.width()) + half(size.height()) + bigWords({pixels}) + half(3) + half(-3) + '\0'
                + QByteArray(pixels - 1, static_cast<char>(colour + 6 * frame + direction));
        }
    }
    return bytes;
}

QByteArray paletteBytes()
{
    QByteArray bytes;
    for (int index = 0; index < 229; ++index)
        bytes.append(static_cast<char>(index % 64)).append(static_cast<char>(index / 4)).append('\7');
    return bytes.leftJustified(768, '\xFF');
}

QByteArray proBytes(qint32 pid, qint32 fid, qint32 flags, qint32 subtype, const QByteArray &rest)
{
    return bigWords({pid, (pid & 0xFFFFFF) * 100, fid, 0, 0, flags, 0, -1, subtype}) + rest;
}

QByteArray dat1Bytes(const NamedFiles &files, int method)
{
    QMap<QString, QStringList> folders;
    for (const QString &path : files.keys())
        folders[path.contains(u'/') ? path.section(u'/', 0, -2) : QStringLiteral(".")].append(path);
    QByteArray directory;
    QByteArray data;
    // The first pass only learns the directory's size.
    for (int pass = 0; pass < 2; ++pass) {
        const qsizetype start = directory.size();
        data.clear();
        directory = bigWords({sizeWord(folders.size()), sizeWord(folders.size()), 0, 12345});
        for (const QString &folder : folders.keys())
            directory += dat1Name(folder);
        for (const QStringList &paths : std::as_const(folders)) {
            directory += bigWords({sizeWord(paths.size()), sizeWord(paths.size()), 16, 678});
            for (const QString &path : paths) {
                const QByteArray packed = dat1Data(files[path], method);
                directory += dat1Name(path.section(u'/', -1))
                    + bigWords({method, sizeWord(start + data.size()), sizeWord(files[path].size()),
                                method == 0x20 ? 0 : sizeWord(packed.size())});
                data += packed;
            }
        }
    }
    return directory + data;
}

QByteArray dat2Bytes(const NamedFiles &files, bool compressed)
{
    const auto little = [](auto... sizes) { return packedValues(QDataStream::LittleEndian, sizeWord(sizes)...); };
    QByteArray data;
    QByteArray directory = little(files.size());
    for (const auto [path, plain] : files.asKeyValueRange()) {
        const QByteArray packed = compressed ? qCompress(plain).mid(4) : plain;
        directory += little(path.size()) + path.toLatin1().replace('/', '\\') + static_cast<char>(compressed)
            + little(plain.size(), packed.size(), data.size());
        data += packed;
    }
    return data + directory + little(directory.size(), data.size() + directory.size() + 8);
}

NamedFiles tinyGame()
{
    const QByteArray weapon = QByteArray(113 - 36, '\0') + bigWords({29, 6}) + '\0';
    return {
        {"COLOR.PAL", paletteBytes()},
        {"Art/Tiles/TILES.LST", "reserved.frm\r\ngrid000.frm\r\nSand.frm ; a remark\r\ntall.frm\r\n\r\n"},
        {"Art/Tiles/sand.FRM", frmBytes({80, 36}, 10, {5, 5})},
        {"Art/Tiles/tall.frm", frmBytes({80, 40}, 20)},
        {"Art/walls/walls.lst", "reserved.frm\nbrick.frm\nblock.frm"},
        {"Art/walls/brick.frm", frmBytes({15, 40}, 30, {2, -3}, 2)},
        {"Art/walls/block.frm", frmBytes({1, 1}, 0)},
        {"Art/critters/critters.lst", "reserv\nhmjmps,2,1\nhmwarr,11"},
        {"Art/critters/hmjmpsaa.frm", frmBytes({20, 60}, 50)},
        {"proto/scenery/scenery.lst", "door.pro\nladder.pro\nrock.pro\n"},
        {"proto/scenery/door.pro", proBytes(0x02000001, 0x02000001, 0, 0, QByteArray(13, '\0'))},
        {"proto/scenery/ladder.pro", proBytes(0x02000002, 0x02000002, 0x10, 4, QByteArray(5, '\0') + bigWords({-1}))},
        {"proto/scenery/rock.pro", proBytes(0x02000003, 0x02000003, 0x40008008, 5)},
        {"proto/items/items.lst", "00000009.pro\n"},
        {"proto/items/00000009.pro", proBytes(0x00000001, 0x00000004, 8, 3, weapon)},
        {"text/english/game/pro_item.msg", "# Items\r\n{100}{}{Zip gun}\r\n{101}{}{It is made of pipes.}\r\n"},
    };
}

void writeFiles(const QString &folder, const NamedFiles &files)
{
    for (const auto [path, bytes] : files.asKeyValueRange()) {
        QFile file(folder + u'/' + path);
        if (!QFileInfo(file).dir().mkpath(QStringLiteral(".")) || !file.open(QIODevice::WriteOnly)
            || file.write(bytes) != bytes.size())
            qFatal("cannot write %s", qPrintable(file.fileName()));
    }
}

} // namespace lozenge::test
