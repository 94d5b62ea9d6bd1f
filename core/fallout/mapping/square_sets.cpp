#include "core/fallout/mapping/square_sets.h"

#include <QStringList>

namespace lozenge::fallout {

QString squaresText(const SquareSet &squares)
{
    QStringList runs;
    for (int square = 0; square < kSquareCount; ++square) {
        if (!squares[square])
            continue;
        const int first = square;
        while (square + 1 < kSquareCount && squares[square + 1])
            ++square;
        runs.append(first == square ? QString::number(first) : QStringLiteral("%1-%2").arg(first).arg(square));
    }
    return runs.join(u',');
}

std::optional<SquareSet> parseSquareSet(const QString &text)
{
    SquareSet squares;
    for (const QStringView run : QStringView(text).tokenize(u',', Qt::SkipEmptyParts)) {
        const qsizetype dash = run.indexOf(u'-');
        bool firstRead = false;
        bool lastRead = false;
        const int first = (dash < 0 ? run : run.first(dash)).toInt(&firstRead);
        const int last = run.sliced(dash + 1).toInt(&lastRead);
        if (!firstRead || !lastRead || last < first || last >= kSquareCount)
            return {};
        squares |= ~SquareSet() >> (kSquareCount - 1 - (last - first)) << first;
    }
    return squares;
}

} // namespace lozenge::fallout
