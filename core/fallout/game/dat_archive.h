#pragma once

#include "core/base/result.h"

#include <QHash>
#include <QStringList>

#include <functional>

namespace lozenge::fallout {

/// Game files are named without regard to case, with either kind of slash. This is the one spelling.
QString gamePath(const QString &path);

/// A DAT1 (Fallout 1) or DAT2 (Fallout 2) archive. Only its directory is held in memory.
class DatArchive {
public:
    static constexpr qint64 kMaxFileBytes = qint64{64} << 20;
    /// Gives up to `count` bytes from `position`.
    using Source = std::function<QByteArray(qint64 position, qint64 count)>;

    /// Errors name no file.
    static Result<DatArchive> open(Source source, qint64 size);
    static Result<DatArchive> fromBytes(const QByteArray &bytes);
    /// The file is open only while something is read, so modders' tools can replace it.
    static Result<DatArchive> fromFile(const QString &path);

    /// All paths here are as gamePath() spells them.
    QStringList paths() const { return m_entries.keys(); }
    bool contains(const QString &path) const { return m_entries.contains(path); }
    Result<QByteArray> read(const QString &path) const;

private:
    enum class Method : std::uint8_t { Stored, Zlib, Lzss, LzssBlocks };
    struct Entry {
        Method method = Method::Stored;
        qint64 position = 0;
        qint64 size = 0;
        qint64 packedSize = 0;
    };

    bool readDat1Directory();
    bool readDat2Directory();

    Source m_source;
    qint64 m_size = 0;
    QHash<QString, Entry> m_entries;
};

} // namespace lozenge::fallout
