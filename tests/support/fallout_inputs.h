// Fallout's files, built byte by byte from their description and without the code under test.
#pragma once

#include <QByteArray>
#include <QList>
#include <QMap>
#include <QPoint>
#include <QSize>
#include <QString>

#include <array>

namespace lozenge::test {

QByteArray bigWords(const QList<qint32> &words);

struct FalloutObject {
    qint32 pid = 0x03000001;
    qint32 hex = 20100;
    QList<qint32> tail;
    QMap<int, qint32> words; ///< By their place in the record. They override all else.
    qint32 quantity = 1;
    std::vector<FalloutObject> inventory;
};

struct FalloutScript {
    qint32 sid = 0;
    qint32 line = 0;
    qint32 ownerId = 0;
    QList<qint32> where; ///< Position and radius, or a time.
    qint32 firstLocal = -1;
    qint32 localCount = 0;
};

struct FalloutMapFile {
    QByteArray name = "TEST.MAP";
    qint32 version = 20;
    qint32 flags = 12;
    QMap<int, qint32> header; ///< By byte position. They override all else.
    QList<qint32> globals;
    QList<qint32> locals;
    std::array<QMap<int, quint16>, 3> floor; ///< By square number; the rest are empty.
    std::array<QMap<int, quint16>, 3> roof;
    std::array<QList<FalloutScript>, 5> scripts;
    bool junkPadding = false; ///< Unused script slots hold leftovers of all three lengths.
    std::array<std::vector<FalloutObject>, 3> objects;

    QByteArray bytes() const;
};

/// Every kind of object and script, and every oddity that shipped maps have.
FalloutMapFile oddFalloutMap(int version = 20);
/// A town of this many objects on three elevations, mixed as in the largest real maps.
FalloutMapFile largeFalloutMap(int objects);

/// Frame f of direction d is filled with palette index `colour` + 6 f + d, but for a clear top-left pixel.
QByteArray frmBytes(QSize size, int colour, QPoint shift = {}, int frames = 1);
/// Entry i is (i mod 64, i div 4, 7), and those from 229 are unset.
QByteArray paletteBytes();
/// `rest` follows the subtype.
QByteArray proBytes(qint32 pid, qint32 fid, qint32 flags, qint32 subtype, const QByteArray &rest = {});

using NamedFiles = QMap<QString, QByteArray>;
/// `method` is 0x20 (stored), 0x10 (one LZSS stream of literals) or 0x40 (blocks, stored and packed in turn).
QByteArray dat1Bytes(const NamedFiles &files, int method);
QByteArray dat2Bytes(const NamedFiles &files, bool compressed);

/// A small game. Tile 2 is 80x36 and tile 3 80x40. Wall 1 and critter 1 have art. Scenery 1 is a door, 2 a ladder
/// and 3 plain; item 1 is a weapon named "Zip gun".
NamedFiles tinyGame();
void writeFiles(const QString &folder, const NamedFiles &files);

} // namespace lozenge::test
