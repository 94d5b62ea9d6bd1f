#include "core/formats/points/number_table.h"

#include "core/base/tr.h"

#include <QRegularExpression>

#include <cmath>
#include <numeric>
#include <optional>

namespace lozenge {
namespace {

constexpr int kMaxTitleLines = 50;
constexpr std::size_t kMaxColumns = 1000;
constexpr qsizetype kMaxNumberLength = 400;
constexpr double kLargestNumber = 1e15;

bool isBlankOrComment(QStringView line)
{
    // Not comments: a column called "#", and a spreadsheet's errors such as #N/A or #DIV/0!.
    static const QRegularExpression data(QStringLiteral(R"(^#([,;\t]|N/A|[A-Z/0]+[!?]|#{2,}[,;\t]))"));
    if (line.startsWith(u'#'))
        return !line.contains(data);
    return line.isEmpty() || line == u"\x1A" || line.startsWith(u"```");
}

/// The lines that are neither blank nor comments.
class Lines {
public:
    explicit Lines(QStringView text) : m_rest(text) {}

    std::optional<QStringView> next()
    {
        while (!m_rest.isEmpty()) {
            qsizetype end = 0;
            const char16_t *const text = m_rest.utf16();
            for (const qsizetype size = m_rest.size(); end < size && text[end] != u'\n' && text[end] != u'\r';)
                ++end;
            const QStringView line = m_rest.first(end);
            const bool pair = end + 1 < m_rest.size() && text[end] == u'\r' && text[end + 1] == u'\n';
            m_rest = m_rest.mid(std::min(m_rest.size(), end + (pair ? 2 : 1)));
            ++m_number;
            if (!isBlankOrComment(line.trimmed()))
                return line;
        }
        return {};
    }
    int number() const { return m_number; }

private:
    QStringView m_rest;
    int m_number = 0;
};

using Fields = std::vector<QStringView>;

QStringView withoutPair(QStringView text, char16_t open, char16_t close)
{
    const bool enclosed = text.size() >= 2 && text.front() == open && text.back() == close;
    return enclosed ? text.sliced(1, text.size() - 2).trimmed() : text;
}

/// Empty fields at the end are dropped, and between spaces there are none.
void split(QStringView line, char16_t separator, Fields &fields)
{
    fields.clear();
    line = withoutPair(withoutPair(line, u'(', u')'), u'[', u']');
    const char16_t *const text = line.utf16();
    bool quoted = false;
    for (qsizetype i = 0, start = 0, size = line.size(); i <= size && fields.size() <= kMaxColumns; ++i) {
        if (i < size && (quoted || text[i] != separator)) {
            quoted = quoted != (text[i] == u'"');
            continue;
        }
        const QStringView field = withoutPair(line.sliced(start, i - start).trimmed(), u'"', u'"');
        if (separator != u' ' || !field.isEmpty())
            fields.push_back(field);
        start = i + 1;
    }
    while (!fields.empty() && fields.back().isEmpty())
        fields.pop_back();
}

char16_t separatorOf(QStringView line)
{
    Fields fields;
    for (const char16_t separator : {u';', u'\t', u'|', u','}) {
        split(line, separator, fields);
        // A tab after a comma only lines the values up.
        if (fields.size() >= 2 && !fields.front().endsWith(u','))
            return separator;
    }
    split(line, u' ', fields);
    return fields.size() >= 2 ? u' ' : u',';
}

/// The quick way for up to 15 plain digits, where one division is exact.
std::optional<double> shortDecimal(QStringView field)
{
    const bool negative = field.startsWith(u'-');
    double digits = 0;
    double scale = 0;
    int count = 0;
    for (const QChar each : field.mid(negative ? 1 : 0)) {
        if (const char16_t c = each.unicode(); c >= u'0' && c <= u'9' && ++count <= 15) {
            digits = digits * 10 + (c - u'0');
            scale *= 10;
        } else if (c == u'.' && scale == 0) {
            scale = 1;
        } else {
            return {};
        }
    }
    return count > 0 ? std::optional((negative ? -digits : digits) / std::max(scale, 1.0)) : std::nullopt;
}

/// Drops what can only separate thousands: spaces, or one kind of mark when the other kind follows.
QString withoutGrouping(QStringView field)
{
    static const QRegularExpression grouped(QStringLiteral(
        R"(^\D?\d{1,3}(?|([ \x{A0}\x{202F}])\d{3}(?:\1\d{3})*(?:[.,]\d+)?|([.,])\d{3}(?:\1\d{3})*(?!\1)[.,]\d+)$)"));
    QString text = field.toString();
    return text.remove(grouped.match(text).captured(1));
}

std::optional<double> toNumber(QStringView field)
{
    if (const std::optional<double> quick = shortDecimal(field))
        return quick;
    if (field.size() > kMaxNumberLength)
        return {};
    bool ok = false;
    const double value = withoutGrouping(field).replace(u',', u'.').replace(u'\u2212', u'-').toDouble(&ok);
    return ok ? std::optional(value) : std::nullopt;
}

QString shown(QStringView field) { return field.size() > 40 ? field.first(40).toString() + u'…' : field.toString(); }

/// Finds out whether "1,234" and "1.234" can be read as fractions, which only the rest of a list can tell.
class DecimalMarks {
public:
    void note(QStringView field, int line)
    {
        for (const bool comma : {false, true}) {
            const qsizetype at = field.indexOf(comma ? u',' : u'.');
            if (at < 0 || field.sliced(at).contains(comma ? u'.' : u','))
                continue;
            const QStringView whole = field.first(at).mid(field.front().isDigit() ? 0 : 1);
            Use &use = comma ? m_comma : m_point;
            if (field.size() - at != 4 || whole.isEmpty() || whole.size() > 3 || whole.front() == u'0')
                use.certain = true;
            else if (use.line == 0)
                use = {use.certain, field, line};
        }
    }

    Result<> settle() const
    {
        const bool commaDoubtful = m_comma.line != 0 && !m_comma.certain;
        if (!commaDoubtful && !(m_point.line != 0 && !m_point.certain && m_comma.certain))
            return {};
        const Use &use = commaDoubtful ? m_comma : m_point;
        return failure(Tr::tr("“%1” may be a fraction or a number of thousands; write numbers with a decimal point "
                              "and without grouping")
                           .arg(use.field),
                       {}, use.line);
    }

private:
    struct Use {
        bool certain = false;
        QStringView field; ///< The first that could go either way.
        int line = 0;
    };
    Use m_point;
    Use m_comma;
};

QStringList namesIn(const Fields &fields)
{
    static const QRegularExpression noise(QStringLiteral(R"([(\[][^)\]]{0,20}[)\]]|[^a-z])"));
    QStringList names;
    for (const QStringView field : fields)
        names.append(field.left(100).toString().toLower().remove(noise));
    return names;
}

struct TableStart {
    Lines data;
    char16_t separator = u',';
    Fields header;            ///< Empty when no line names the columns.
    std::vector<int> columns; ///< Those that the header names.
};

/// Goes past titles and the header.
Result<TableStart> findStart(QStringView text, const TableLayout &layout)
{
    std::optional<TableStart> firstWithNumber;
    Lines lines(text);
    Fields fields;
    for (int titles = 0; titles < kMaxTitleLines; ++titles) {
        const Lines before = lines;
        const std::optional<QStringView> line = lines.next();
        if (!line && titles == 0)
            return TableStart{lines};
        if (!line)
            break;
        const char16_t separator = separatorOf(*line);
        split(*line, separator, fields);
        const auto numbers = std::ranges::count_if(fields, [](QStringView each) { return toNumber(each).has_value(); });
        // Digits without letters are data gone wrong, never a title.
        const bool data = std::ranges::any_of(*line, [](QChar c) { return c.isDigit(); })
            && std::ranges::none_of(*line, [](QChar c) { return c.isLetter(); });
        if (!firstWithNumber && (data || (numbers > 0 && separator != u' ') || numbers >= 2))
            firstWithNumber = TableStart{before, separator};
        if (numbers >= 2 && numbers == std::ssize(fields))
            break;
        if (numbers > 0)
            continue;
        const Result<std::vector<int>> columns = layout.findColumns(namesIn(fields));
        if (!columns)
            return failure(columns.error().cause, {}, lines.number());
        if (!columns->empty())
            return TableStart{lines, separator, fields, *columns};
    }
    if (firstWithNumber)
        return *firstWithNumber;
    return failure(Tr::tr("no line has the form %1").arg(layout.plainForm));
}

Result<> checkWidth(const TableStart &start, const TableLayout &layout, int count)
{
    if (!start.header.empty()) {
        if (count > std::ranges::max(start.columns) && count <= std::ssize(start.header))
            return {};
        return failure(Tr::tr("the header has %1 columns, but this line has %2").arg(start.header.size()).arg(count));
    }
    if (!start.columns.empty() && count != std::ssize(start.columns))
        return failure(
            Tr::tr("the lines above have %1 values, but this one has %2").arg(start.columns.size()).arg(count));
    if (std::ranges::count(layout.plainWidths, count) > 0)
        return {};
    if (count < layout.plainWidths.front())
        return failure(Tr::tr("expected %1, but a value is missing").arg(layout.plainForm));
    return failure(Tr::tr("expected %1, but found %2 values; name the columns in a header, or write fractions with a "
                          "decimal point")
                       .arg(layout.plainForm)
                       .arg(count));
}

} // namespace

Result<> readNumberTable(QStringView text, const TableLayout &layout,
                         const std::function<Result<>(std::span<const double>, int)> &takeRow)
{
    Result<TableStart> start = findStart(text, layout);
    if (!start)
        return std::unexpected(start.error());
    DecimalMarks marks;
    Fields fields;
    std::vector<double> values;
    while (const std::optional<QStringView> line = start->data.next()) {
        const int number = start->data.number();
        split(*line, start->separator, fields);
        if (fields.size() == 1 && start->header.empty() && start->separator != u';')
            split(*line, separatorOf(*line), fields);
        if (fields.empty() || fields == start->header)
            continue;
        if (const Result<> width = checkWidth(*start, layout, static_cast<int>(fields.size())); !width)
            return failure(width.error().cause, {}, number);
        if (start->columns.empty()) {
            start->columns.resize(fields.size());
            std::iota(start->columns.begin(), start->columns.end(), 0);
        }
        values.clear();
        for (const int column : start->columns) {
            const QStringView field = fields[static_cast<std::size_t>(column)];
            const std::optional<double> value = toNumber(field);
            if (field.isEmpty())
                return failure(Tr::tr("value %1 is missing").arg(column + 1), {}, number);
            if (!value || std::isnan(*value))
                return failure(Tr::tr("“%1” is not a number").arg(shown(field)), {}, number);
            if (std::abs(*value) > kLargestNumber)
                return failure(Tr::tr("“%1” is out of range").arg(shown(field)), {}, number);
            marks.note(field, number);
            values.push_back(*value);
        }
        if (const Result<> taken = takeRow(values, number); !taken)
            return failure(taken.error().cause, {}, number);
    }
    return marks.settle();
}

} // namespace lozenge
