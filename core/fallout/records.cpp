#include "core/fallout/records.h"

#include "core/base/tr.h"
#include "core/fallout/byte_cursor.h"
#include "core/fallout/numbering.h"
#include "core/fallout/object_section.h"

#include <span>

namespace lozenge::fallout {
namespace {

/// A slot's length follows its own sid, even when that is leftover memory.
bool slotStores(const ScriptSlot &slot, int word)
{
    const int kind = topByte(slot[SlotWord::Sid]);
    if (word == SlotWord::Where)
        return kind == ScriptKind::Spatial || kind == ScriptKind::Timed;
    return word != SlotWord::Radius || kind == ScriptKind::Spatial;
}

std::vector<Word> parseVariables(ByteCursor &cursor, Word count)
{
    std::vector<Word> values(std::max(count, 0));
    for (Word &value : values)
        value = cursor.word();
    return values;
}

void parseSquares(ByteCursor &cursor, ElevationRecord &elevation)
{
    for (int square = 0; square < kSquareCount; ++square) {
        elevation.roof.push_back(cursor.big<quint16>());
        elevation.floor.push_back(cursor.big<quint16>());
    }
}

Result<> parseScripts(ByteCursor &cursor, ScriptList &list)
{
    const Word count = cursor.word();
    if (count < 0 || count > kMaxListLength)
        return failure(Tr::tr("it claims %1 scripts, at byte %2").arg(count).arg(cursor.position() - 4));
    for (int block = 0; block < ScriptList::blocksFor(count) && !cursor.overran(); ++block) {
        for (int place = 0; place < ScriptList::kBlockSlots; ++place) {
            ScriptSlot &slot = (std::ssize(list.used) < count ? list.used : list.padding).emplace_back();
            for (int word = 0; word < SlotWord::Count; ++word)
                slot[word] = slotStores(slot, word) ? cursor.word() : 0;
        }
        list.trailers.push_back(cursor.word());
        list.trailers.push_back(cursor.word());
    }
    return {};
}

void putWords(QByteArray &bytes, std::span<const Word> words)
{
    const qsizetype start = bytes.size();
    bytes.append(static_cast<qsizetype>(words.size_bytes()), '\0');
    if (!words.empty())
        qToBigEndian<Word>(words.data(), std::ssize(words), bytes.data() + start);
}

void putWord(QByteArray &bytes, qint64 value)
{
    const auto word = static_cast<Word>(value);
    putWords(bytes, {&word, 1});
}

void putScripts(QByteArray &bytes, const ScriptList &list)
{
    putWord(bytes, std::ssize(list.used));
    const std::size_t count = list.used.size();
    for (std::size_t index = 0; index < count + list.padding.size(); ++index) {
        const ScriptSlot &slot = index < count ? list.used[index] : list.padding[index - count];
        for (int word = 0; word < SlotWord::Count; ++word) {
            if (slotStores(slot, word))
                putWord(bytes, slot[word]);
        }
        if ((index + 1) % ScriptList::kBlockSlots == 0)
            putWords(bytes, std::span(list.trailers).subspan(index / ScriptList::kBlockSlots * 2, 2));
    }
}

void putObject(QByteArray &bytes, const ObjectRecord &object)
{
    putWords(bytes, object.words);
    putWords(bytes, object.tail);
    for (const ObjectRecord &item : object.inventory) {
        putWord(bytes, item.quantity);
        putObject(bytes, item);
    }
}

} // namespace

Result<MapRecord> parseRecords(QByteArrayView bytes, const TailOracle &oracle)
{
    if (bytes.size() > kMaxMapBytes)
        return failure(Tr::tr("it is larger than %1 MiB, the limit for a Fallout map").arg(kMaxMapBytes >> 20));
    MapRecord map;
    ByteCursor cursor(bytes);
    for (Word &word : map.header)
        word = cursor.word();
    if (cursor.overran())
        return failure(Tr::tr("it is not a Fallout map: it is shorter than a header"));
    if (const Word version = map.header[HeaderWord::Version]; version != 19 && version != 20)
        return failure(Tr::tr("it is not a Fallout map: its version is %1, not 19 or 20").arg(version));

    const Word most = std::max(map.header[HeaderWord::GlobalCount], map.header[HeaderWord::LocalCount]);
    if (most > kMaxListLength)
        return failure(Tr::tr("its header claims %1 variables; the limit is %2").arg(most).arg(kMaxListLength));
    map.globals = parseVariables(cursor, map.header[HeaderWord::GlobalCount]);
    map.locals = parseVariables(cursor, map.header[HeaderWord::LocalCount]);
    for (int elevation = 0; elevation < kElevations; ++elevation) {
        if (!(map.header[HeaderWord::Flags] & noSquaresFlag(elevation)))
            parseSquares(cursor, map.elevations[elevation]);
    }
    if (cursor.overran())
        return failure(Tr::tr("the file ends at byte %1, before its squares do").arg(bytes.size()));

    for (ScriptList &list : map.scripts) {
        if (const Result<> parsed = parseScripts(cursor, list); !parsed)
            return std::unexpected(parsed.error());
    }
    if (cursor.overran())
        return failure(Tr::tr("the file ends at byte %1, before its scripts do").arg(bytes.size()));
    if (const Result<> parsed = parseObjects(bytes, cursor.position(), oracle, map); !parsed)
        return std::unexpected(parsed.error());
    return map;
}

QByteArray serializeRecords(const MapRecord &map)
{
    QByteArray bytes;
    putWords(bytes, map.header);
    putWords(bytes, map.globals);
    putWords(bytes, map.locals);
    qint64 total = 0;
    for (const ElevationRecord &elevation : map.elevations) {
        for (std::size_t square = 0; square < elevation.floor.size(); ++square)
            putWord(bytes, qint64{elevation.roof[square]} << 16 | elevation.floor[square]);
        total += std::ssize(elevation.objects);
    }
    for (const ScriptList &list : map.scripts)
        putScripts(bytes, list);
    putWord(bytes, total);
    for (const ElevationRecord &elevation : map.elevations) {
        putWord(bytes, std::ssize(elevation.objects));
        for (const ObjectRecord &object : elevation.objects)
            putObject(bytes, object);
    }
    return bytes;
}

} // namespace lozenge::fallout
