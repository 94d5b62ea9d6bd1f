#include "core/formats/tiled/number_scanner.h"

#include "core/base/tr.h"
#include "core/formats/tiled/syntax/values.h"

#include <QtEndian>

#include <bit>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace lozenge::tiled {
namespace {

constexpr std::size_t kBlockBytes = 64;
constexpr std::size_t kMostInBlock = kBlockBytes / 2;

/// One bit for each byte of a block.
struct BlockMasks {
    std::uint64_t digits = 0;
    std::uint64_t zeros = 0;
    bool plain = false; ///< All the rest are separators.
};

BlockMasks plainMasksOf(const char *block)
{
    BlockMasks masks;
    std::uint64_t separators = 0;
    for (std::size_t index = 0; index < kBlockBytes; ++index) {
        masks.digits |= std::uint64_t{block[index] >= '0' && block[index] <= '9'} << index;
        masks.zeros |= std::uint64_t{block[index] == '0'} << index;
        separators |= std::uint64_t{isCellSeparator(block[index])} << index;
    }
    masks.plain = ~(masks.digits | separators) == 0;
    return masks;
}

BlockMasks masksOf(const char *block)
{
#ifdef __SSE2__
    BlockMasks masks;
    std::uint64_t separators = 0;
    for (std::size_t index = 0; index < kBlockBytes; index += sizeof(__m128i)) {
        const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i *>(block + index));
        const auto equal = [&](char byte) { return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte)); };
        const auto bits = [&](__m128i lanes) { return static_cast<std::uint64_t>(_mm_movemask_epi8(lanes)) << index; };
        masks.digits |=
            bits(_mm_cmpgt_epi8(bytes, _mm_set1_epi8('0' - 1)) & _mm_cmplt_epi8(bytes, _mm_set1_epi8('9' + 1)));
        masks.zeros |= bits(equal('0'));
        separators |= bits(equal(',') | equal(' ') | equal('\n') | equal('\r') | equal('\t'));
    }
    masks.plain = ~(masks.digits | separators) == 0;
    return masks;
#else
    return plainMasksOf(block);
#endif
}

/// Of one to eight digits, with eight bytes to read.
std::uint64_t valueOfDigits(const char *first, int count)
{
    std::uint64_t digits = (qFromLittleEndian<std::uint64_t>(first) & 0x0F0F0F0F0F0F0F0F) << (64 - 8 * count);
    digits = (digits * (10 * 0x100 + 1) >> 8) & 0x00FF00FF00FF00FF;
    digits = (digits * (100 * 0x10000 + 1) >> 16) & 0x0000FFFF0000FFFF;
    return digits * (10000 * 0x100000000 + 1) >> 32;
}

/// More than any gid when there are over ten digits.
std::uint64_t valueOfNumber(const char *first, int count)
{
    if (count <= 4) {
        std::uint32_t digits = (qFromLittleEndian<std::uint32_t>(first) & 0x0F0F0F0F) << (32 - 8 * count);
        digits = (digits * (10 * 0x100 + 1) >> 8) & 0x00FF00FF;
        return digits * (100 * 0x10000 + 1) >> 16;
    }
    if (count <= 8)
        return valueOfDigits(first, count);
    if (count > 10)
        return ~std::uint64_t{0};
    return valueOfDigits(first, count - 8) * 100'000'000 + valueOfDigits(first + count - 8, 8);
}

} // namespace

Error notAGidError(std::string_view word, int line)
{
    return {Tr::tr("the cell data holds “%1”, which is not a tile's number").arg(excerpt(word)), {}, line};
}

std::size_t NumberScanner::fill(std::span<Gid> gids)
{
#if defined(__x86_64__) && defined(__GNUC__)
    // The same code, compiled for the instructions that count and find bits.
    const auto quickly = [&]() __attribute__((target("avx2,bmi,bmi2,popcnt"), flatten)) { return scan(gids); };
    if (m_most == Instructions::Avx2 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        return quickly();
#endif
    return scan(gids);
}

std::size_t NumberScanner::scan(std::span<Gid> gids)
{
    std::ranges::fill(gids, 0);
    std::size_t count = 0;
    while (count < gids.size() && m_at < m_text.size()) {
        const bool hasRoom = gids.size() - count >= kMostInBlock && m_text.size() - m_at >= kBlockBytes + 8;
        if (const std::size_t found = hasRoom ? readBlock(&gids[count]) : 0; found > 0) {
            count += found;
            continue;
        }
        while (m_at < m_text.size() && isCellSeparator(m_text[m_at]))
            ++m_at;
        if (m_at < m_text.size())
            gids[count++] = readOne();
    }
    return count;
}

qint64 NumberScanner::countRest()
{
    std::array<Gid, 256> scratch;
    qint64 count = 0;
    for (std::size_t found = fill(scratch); found > 0; found = fill(scratch))
        count += static_cast<qint64>(found);
    return count;
}

/// Takes the numbers that end in the next 64 bytes, or none if any is unusual. Finding all their places first lets
/// the processor convert several at once, and pass over the empty cells, which are most.
std::size_t NumberScanner::readBlock(Gid *gids)
{
    const char *const block = m_text.data() + m_at;
    const BlockMasks masks = m_most == Instructions::Plain ? plainMasksOf(block) : masksOf(block);
    const int length = static_cast<int>(kBlockBytes) - std::countl_one(masks.digits);
    if (!masks.plain || length == 0)
        return 0;
    const std::uint64_t digits = masks.digits & ~std::uint64_t{0} >> (64 - length);
    const std::uint64_t starts = digits & ~(digits << 1);
    const std::uint64_t empty = starts & masks.zeros & ~(digits >> 1);
    int index = 0;
    for (std::uint64_t rest = starts & ~empty; rest != 0; rest &= rest - 1) {
        const int start = std::countr_zero(rest);
        const int count = std::countr_one(digits >> start);
        const std::uint64_t value = valueOfNumber(block + start, count);
        if (value > ~Gid{0})
            return 0;
        gids[empty == 0 ? index++ : std::popcount(starts & ((std::uint64_t{1} << start) - 1))] =
            static_cast<Gid>(value);
    }
    m_at += static_cast<std::size_t>(length);
    return static_cast<std::size_t>(empty == 0 ? index : std::popcount(starts));
}

Q_NEVER_INLINE Gid NumberScanner::readOne()
{
    const std::string_view rest = m_text.substr(m_at);
    const std::string_view word(rest.begin(), std::ranges::find_if(rest, isCellSeparator));
    Gid gid = 0;
    if (double number = 0; !decode(word, number) || number != std::trunc(number) || !decode(word, gid))
        throw notAGidError(word, lineAt(m_text, m_at) - 1);
    m_at += word.size();
    return gid;
}

} // namespace lozenge::tiled
