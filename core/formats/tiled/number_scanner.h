#pragma once

#include "core/formats/tiled/syntax/syntax.h"
#include "core/map/tile_data.h"

namespace lozenge::tiled {

constexpr bool isCellSeparator(char character) { return character == ',' || isBlank(character); }

/// Reads gids with any run of commas and blanks between them. Throws Error, whose line counts from 0.
class NumberScanner {
public:
    enum class Instructions : std::uint8_t { Plain, Sse2, Avx2 };

    /// It uses the best instructions that the processor has, up to `most`. All give the same numbers.
    explicit NumberScanner(std::string_view text, Instructions most = Instructions::Avx2) : m_text(text), m_most(most)
    {
    }

    /// Returns how many it found.
    std::size_t fill(std::span<Gid> gids);
    qint64 countRest();

private:
    std::size_t scan(std::span<Gid> gids);
    std::size_t readBlock(Gid *gids);
    Gid readOne();

    std::string_view m_text;
    Instructions m_most;
    std::size_t m_at = 0; ///< Never inside a number.
};

Error notAGidError(std::string_view word, int line);

} // namespace lozenge::tiled
