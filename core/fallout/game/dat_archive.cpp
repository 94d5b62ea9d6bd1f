#include "core/fallout/game/dat_archive.h"

#include "core/base/tr.h"
#include "core/fallout/byte_cursor.h"
#include "core/formats/compression.h"

#include <QFile>
#include <QFileInfo>

#include <array>

namespace lozenge::fallout {
namespace {

/// The games' own directories take about one MiB.
constexpr qint64 kMaxDirectoryBytes = qint64{16} << 20;
/// A DAT1 repeats a folder's name in memory for each of its files, so their number needs a bound of its own.
constexpr int kMaxDat1Files = 200'000;

/// Stops when the input ends, or the output has `limit` bytes.
void expandLzss(QByteArrayView packed, qint64 limit, QByteArray &out)
{
    constexpr int kRing = 4096;
    std::array<char, kRing> ring{};
    ring.fill(' ');
    int head = 4078;
    const auto put = [&](char byte) {
        ring[head] = byte;
        head = (head + 1) % kRing;
        if (out.size() < limit)
            out.append(byte);
    };
    ByteCursor in(packed);
    while (in.remaining() > 0 && out.size() < limit) {
        const int control = in.big<quint8>();
        for (int item = 0; item < 8 && in.remaining() > 0; ++item) {
            const int first = in.big<quint8>();
            if (control >> item & 1) {
                put(static_cast<char>(first));
                continue;
            }
            const int second = in.big<quint8>();
            for (int step = 0; step < second % 16 + 3 && !in.overran(); ++step)
                put(ring[(first + second / 16 * 256 + step) % kRing]);
        }
    }
}

void expandLzssBlocks(QByteArrayView packed, qint64 limit, QByteArray &out)
{
    for (ByteCursor in(packed); in.remaining() > 0 && out.size() < limit;) {
        const quint16 head = in.big<quint16>();
        const QByteArrayView block = in.take(head & 0x7FFF);
        if (head & 0x8000)
            out.append(block.first(std::min<qint64>(block.size(), limit - out.size())));
        else
            expandLzss(block, limit, out);
    }
}

QString shortName(ByteCursor &cursor) { return QString::fromLatin1(cursor.take(cursor.big<quint8>())); }

} // namespace

QString gamePath(const QString &path)
{
    const QString plain = path.toLower().replace(u'\\', u'/');
    return plain.startsWith(u"./") ? plain.sliced(2) : plain;
}

Result<DatArchive> DatArchive::open(Source source, qint64 size)
{
    DatArchive archive;
    archive.m_source = std::move(source);
    archive.m_size = size;
    if (archive.readDat2Directory())
        return archive;
    archive.m_entries.clear();
    if (archive.readDat1Directory())
        return archive;
    return failure(Tr::tr("it is not a DAT archive of Fallout 1 or 2, or its directory is damaged"));
}

Result<DatArchive> DatArchive::fromBytes(const QByteArray &bytes)
{
    return open([bytes](qint64 position, qint64 count) { return bytes.mid(position, count); }, bytes.size());
}

Result<DatArchive> DatArchive::fromFile(const QString &path)
{
    const auto source = [path](qint64 position, qint64 count) {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) && file.seek(position) ? file.read(count) : QByteArray();
    };
    return open(source, QFileInfo(path).size()).transform_error([&](const Error &error) {
        return Error{error.cause, path};
    });
}

bool DatArchive::readDat2Directory()
{
    constexpr qint64 kFooter = 8;
    if (m_size < kFooter)
        return false;
    const QByteArray footerBytes = m_source(m_size - kFooter, kFooter);
    ByteCursor footer(footerBytes);
    const qint64 directorySize = footer.little<quint32>();
    const qint64 archiveSize = footer.little<quint32>();
    if (directorySize > kMaxDirectoryBytes || archiveSize > m_size || directorySize + kFooter > archiveSize)
        return false;
    const QByteArray directory = m_source(m_size - kFooter - directorySize, directorySize);
    ByteCursor cursor(directory);
    for (auto left = cursor.little<quint32>(); left > 0 && !cursor.overran(); --left) {
        const QString path = QString::fromLatin1(cursor.take(cursor.little<quint32>()));
        Entry &entry = m_entries[gamePath(path)];
        entry.method = cursor.little<quint8>() == 0 ? Method::Stored : Method::Zlib;
        entry.size = cursor.little<quint32>();
        entry.packedSize = cursor.little<quint32>();
        entry.position = m_size - archiveSize + cursor.little<quint32>();
    }
    return !cursor.overran();
}

bool DatArchive::readDat1Directory()
{
    const QByteArray head = m_source(0, std::min(m_size, kMaxDirectoryBytes / 4));
    ByteCursor cursor(head);
    const qint32 folderCount = cursor.word();
    if (folderCount <= 0 || folderCount > cursor.word() || folderCount > cursor.remaining() / 16)
        return false;
    cursor.take(8);
    QStringList folders;
    while (folders.size() < folderCount && !cursor.overran())
        folders.append(shortName(cursor));
    for (const QString &folder : std::as_const(folders)) {
        const qint32 fileCount = cursor.word();
        cursor.take(12);
        for (qint32 file = 0; file < fileCount && !cursor.overran(); ++file) {
            Entry &entry = m_entries[gamePath(folder + u'/' + shortName(cursor))];
            const qint32 method = cursor.word();
            entry.method = method == 0x20 ? Method::Stored : method == 0x40 ? Method::LzssBlocks : Method::Lzss;
            entry.position = cursor.big<quint32>();
            entry.size = cursor.big<quint32>();
            entry.packedSize = cursor.big<quint32>();
            if ((method != 0 && method != 0x10 && entry.method == Method::Lzss) || m_entries.size() > kMaxDat1Files)
                return false;
        }
    }
    return !cursor.overran();
}

Result<QByteArray> DatArchive::read(const QString &path) const
{
    if (!contains(path))
        return failure(Tr::tr("there is no such file in the archive"), path);
    const Entry entry = m_entries.value(path);
    const qint64 stored = entry.method == Method::Stored ? entry.size : entry.packedSize;
    if (std::max(entry.size, stored) > kMaxFileBytes)
        return failure(Tr::tr("it is larger than %1 MiB").arg(kMaxFileBytes >> 20), path);
    if (entry.position + stored > m_size)
        return failure(Tr::tr("it reaches past the end of the archive"), path);

    const QByteArray packed = m_source(entry.position, stored);
    QByteArray bytes;
    if (entry.method == Method::Stored)
        bytes = packed;
    else if (entry.method == Method::Lzss)
        expandLzss(packed, entry.size, bytes);
    else if (entry.method == Method::LzssBlocks)
        expandLzssBlocks(packed, entry.size, bytes);
    else
        bytes = decompress(packed, Compression::Zlib, entry.size).value_or(QByteArray());
    if (bytes.size() != entry.size)
        return failure(Tr::tr("its data in the archive is damaged"), path);
    return bytes;
}

} // namespace lozenge::fallout
