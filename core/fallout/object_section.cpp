#include "core/fallout/object_section.h"

#include "core/base/tr.h"
#include "core/fallout/byte_cursor.h"
#include "core/fallout/numbering.h"

#include <QHash>

namespace lozenge::fallout {
namespace {

/// The search may visit twice the records that could fit in the file, and this many more. Real maps need little
/// more than one visit for each.
constexpr qint64 kSpareVisits = 500'000;
/// Of items and scenery in one map. The games have about 2,500.
constexpr std::size_t kMaxKinds = 65'536;
constexpr qint64 kRecordBytes = ObjectWord::Count * sizeof(Word);

using TailLengths = QHash<Word, int>;

int fixedTailLength(Word pid) { return topByte(pid) == ObjectType::Critter ? 10 : isExitGrid(pid) ? 4 : 0; }

/// A place in the object section. It is a plain value, so the search can return to it.
class ObjectWalk {
public:
    enum class Step : std::uint8_t { Record, End, CutShort, BadCount, BadRecord, Leftover };

    ObjectWalk(QByteArrayView bytes, qint64 position) : m_cursor(bytes, position), m_unclaimed(m_cursor.word()) {}

    /// Reads the next record up to its tail.
    Step next(ObjectRecord &record)
    {
        while (m_depth > 0 && m_owed[m_depth] == 0)
            --m_depth;
        while (m_depth == 0 && m_owed[0] == 0) {
            if (m_cursor.overran())
                return Step::CutShort;
            if (++m_elevation == kElevations)
                return m_unclaimed != 0 ? Step::BadCount : m_cursor.remaining() > 0 ? Step::Leftover : Step::End;
            m_owed[0] = m_cursor.word();
            if (m_owed[0] < 0 || m_owed[0] > m_unclaimed)
                return Step::BadCount;
            m_unclaimed -= m_owed[0];
        }
        record.quantity = m_depth > 0 ? m_cursor.word() : 1;
        const QByteArrayView words = m_cursor.take(kRecordBytes);
        if (m_cursor.overran())
            return Step::CutShort;
        qFromBigEndian<Word>(words.data(), ObjectWord::Count, record.words.data());
        if (!isPlausible(record))
            return Step::BadRecord;
        --m_owed[m_depth];
        m_owed[++m_depth] = record.words[ObjectWord::InventoryCount];
        return Step::Record;
    }

    ByteCursor &cursor() { return m_cursor; }
    void skipTail(int words) { m_cursor.take(words * qint64{sizeof(Word)}); }
    /// These two are of the record last read.
    int elevation() const { return m_elevation; }
    int depth() const { return m_depth - 1; }

private:
    bool isPlausible(const ObjectRecord &record) const
    {
        const auto &words = record.words;
        const Word held = words[ObjectWord::InventoryCount];
        if (words[ObjectWord::Hex] < -1 || words[ObjectWord::Hex] >= kHexCount || m_depth > kMaxNesting || held < 0
            || held > std::max(words[ObjectWord::Capacity], 0)
            || (m_depth == 0 && words[ObjectWord::Elevation] != m_elevation))
            return false;
        // Shipped maps hold such junk. In an inventory it would also match a sound record read one word late.
        if (words[ObjectWord::Pid] == kJunkPid)
            return m_depth == 0;
        return isPid(words[ObjectWord::Pid]) && words[ObjectWord::Orientation] >= 0
            && words[ObjectWord::Orientation] < 6;
    }

    ByteCursor m_cursor;
    Word m_unclaimed; ///< The file's total, less the elevations' counts so far.
    int m_elevation = -1;
    int m_depth = 0;
    std::array<Word, kMaxNesting + 2> m_owed{}; ///< Records to come: on the elevation, then in each open inventory.
};

QString describeFault(ObjectWalk::Step step, qint64 position)
{
    switch (step) {
    case ObjectWalk::Step::CutShort:
        return Tr::tr("the file ends at byte %1, in the middle of the objects").arg(position);
    case ObjectWalk::Step::BadCount:
        return Tr::tr("the object counts do not add up to their total, at byte %1").arg(position);
    case ObjectWalk::Step::Leftover:
        return Tr::tr("the objects end at byte %1, but the file goes on").arg(position);
    default:
        return Tr::tr("the object at byte %1 is damaged").arg(position - kRecordBytes);
    }
}

/// Tries each length for each pid, depth first, and goes on after an answer to learn whether there is a second.
class TailSearch {
public:
    TailSearch(const TailOracle &oracle, int version) : m_oracle(oracle), m_version(version) {}

    Result<TailLengths> run(ObjectWalk walk)
    {
        std::optional<TailLengths> answer;
        qint64 furthest = -1;
        ObjectWalk::Step fault{};
        ObjectRecord record;
        for (qint64 budget = 2 * walk.cursor().remaining() / kRecordBytes + kSpareVisits; budget > 0; --budget) {
            if (m_decided.size() > kMaxKinds)
                return failure(Tr::tr("it has more than %1 kinds of item and scenery").arg(kMaxKinds));
            const ObjectWalk::Step step = walk.next(record);
            if (step == ObjectWalk::Step::Record) {
                walk.skipTail(chooseLength(record.words[ObjectWord::Pid], walk));
                continue;
            }
            if (step == ObjectWalk::Step::End) {
                if (answer)
                    break;
                answer = m_lengths;
            } else if (walk.cursor().position() > furthest) {
                furthest = walk.cursor().position();
                fault = step;
            }
            if (!backtrack(walk))
                return answer ? Result<TailLengths>(*answer) : failure(describeFault(fault, furthest));
        }
        return failure(Tr::tr("the lengths of its objects cannot be told from the file alone; "
                              "name the game folder that holds its PRO files"));
    }

private:
    struct Choice {
        ObjectWalk walk;
        std::size_t decided; ///< How many pids had a length before this one.
        Word pid;
        int length;
    };

    int decide(Word pid, int length)
    {
        m_lengths.insert(pid, length);
        m_decided.push_back(pid);
        return length;
    }

    int chooseLength(Word pid, const ObjectWalk &walk)
    {
        if (!hasSubtype(pid))
            return fixedTailLength(pid);
        if (const int known = m_lengths.value(pid, -1); known >= 0)
            return known;
        if (const std::optional<int> told = m_oracle ? m_oracle(pid, m_version) : std::nullopt)
            return decide(pid, *told);
        m_choices.push_back({walk, m_decided.size(), pid, 0});
        return decide(pid, 0);
    }

    bool backtrack(ObjectWalk &walk)
    {
        while (!m_choices.empty() && m_choices.back().length == 2)
            m_choices.pop_back();
        if (m_choices.empty())
            return false;
        Choice &choice = m_choices.back();
        for (; m_decided.size() > choice.decided; m_decided.pop_back())
            m_lengths.remove(m_decided.back());
        walk = choice.walk;
        walk.skipTail(decide(choice.pid, ++choice.length));
        return true;
    }

    const TailOracle &m_oracle;
    int m_version;
    TailLengths m_lengths;
    std::vector<Word> m_decided;
    std::vector<Choice> m_choices;
};

} // namespace

Result<> parseObjects(QByteArrayView bytes, qint64 position, const TailOracle &oracle, MapRecord &map)
{
    // The file is believed before the prototypes, which may be another game's.
    ObjectWalk walk(bytes, position);
    const int version = map.header[HeaderWord::Version];
    Result<TailLengths> lengths = TailSearch({}, version).run(walk);
    if (!lengths && oracle) {
        if (Result<TailLengths> told = TailSearch(oracle, version).run(walk))
            lengths = std::move(told);
    }
    if (!lengths)
        return std::unexpected(lengths.error());

    for (ObjectRecord record; walk.next(record) == ObjectWalk::Step::Record; record = {}) {
        const Word pid = record.words[ObjectWord::Pid];
        record.tail.resize(lengths->value(pid, fixedTailLength(pid)));
        for (Word &word : record.tail)
            word = walk.cursor().word();
        std::vector<ObjectRecord> *holder = &map.elevations[walk.elevation()].objects;
        for (int level = 0; level < walk.depth(); ++level)
            holder = &holder->back().inventory;
        holder->push_back(std::move(record));
    }
    return {};
}

} // namespace lozenge::fallout
