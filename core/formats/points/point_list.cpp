#include "core/formats/points/point_list.h"

#include "core/base/tr.h"
#include "core/formats/points/number_table.h"

#include <QStringDecoder>

#include <array>
#include <charconv>

namespace lozenge {
namespace {

QString decodeList(QByteArrayView bytes)
{
    return QStringDecoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8)).decode(bytes);
}

/// The place of the first of these names that the header has, or -1.
Result<int> findColumn(const QStringList &names, const QStringList &spellings)
{
    for (const QString &spelling : spellings) {
        if (names.count(spelling) > 1)
            return failure(Tr::tr("two columns are called “%1”").arg(spelling));
        if (names.contains(spelling))
            return static_cast<int>(names.indexOf(spelling));
    }
    return -1;
}

/// Empty unless the header has both.
Result<std::vector<int>> findPair(const QStringList &names, const QStringList &first, const QStringList &second)
{
    const Result<int> a = findColumn(names, first);
    const Result<int> b = findColumn(names, second);
    if (!a || !b)
        return std::unexpected(a ? b.error() : a.error());
    return *a >= 0 && *b >= 0 ? std::vector{*a, *b} : std::vector<int>{};
}

Result<std::vector<int>> findPointColumns(const QStringList &names)
{
    const auto spellings = [](const QString &axis) {
        return QStringList{axis,       "world" + axis, axis + "world", "pixel" + axis,
                           "p" + axis, axis + "px",    "pos" + axis,   "point" + axis};
    };
    return findPair(names, spellings("x"), spellings("y"));
}

Result<std::vector<int>> findAnswerColumns(const QStringList &names)
{
    Result<std::vector<int>> columns = findPointColumns(names);
    if (!columns || columns->empty())
        return columns;
    Result<std::vector<int>> cell =
        findPair(names, {"column", "col", "cellx", "tilex", "gamecolumn"}, {"row", "celly", "tiley", "gamerow"});
    if (!cell)
        return cell;
    columns->insert(columns->end(), cell->begin(), cell->end());
    if (!cell->empty())
        return columns;
    const Result<int> index = findColumn(names, {"index", "hex", "square"});
    if (!index || *index < 0)
        return failure(Tr::tr("the header must name your game's answers: “column” and “row”, or “index”"));
    columns->push_back(*index);
    return columns;
}

} // namespace

Result<std::vector<WorldPoint>> parsePoints(QByteArrayView bytes)
{
    std::vector<WorldPoint> points;
    const auto takeRow = [&](std::span<const double> values, int) {
        points.push_back({values[0], values[1]});
        return Result<>{};
    };
    return readNumberTable(decodeList(bytes), {findPointColumns, {2}, "x,y"}, takeRow).transform([&] {
        return std::move(points);
    });
}

Result<std::vector<PickAnswer>> parseAnswers(QByteArrayView bytes)
{
    std::vector<PickAnswer> answers;
    const auto takeRow = [&](std::span<const double> values, int line) -> Result<> {
        for (const double value : values.subspan(2)) {
            if (value != std::floor(value))
                return failure(Tr::tr("%1 is not a whole number, as a column, row or index must be").arg(value));
        }
        PickAnswer answer{.point = {values[0], values[1]}, .line = line};
        if (values.size() == 3)
            answer.index = static_cast<qint64>(values[2]);
        else
            answer.cell = Cell{floorToCoordinate(values[2]), floorToCoordinate(values[3])};
        answers.push_back(answer);
        return {};
    };
    return readNumberTable(decodeList(bytes), {findAnswerColumns, {3, 4}, "x,y,column,row"}, takeRow).transform([&] {
        return std::move(answers);
    });
}

void appendNumber(QByteArray &text, double value)
{
    std::array<char, 400> digits; // Enough for any double.
    char *const end = digits.data() + digits.size();
    const bool whole = std::abs(value) < 1e15 && value == std::floor(value);
    const char *last = whole ? std::to_chars(digits.data(), end, static_cast<qint64>(value)).ptr
                             : std::to_chars(digits.data(), end, value, std::chars_format::fixed).ptr;
    text.append(digits.data(), last - digits.data());
}

} // namespace lozenge
