#include "core/formats/tiled/syntax/syntax.h"

#include "core/base/tr.h"

#include <QStringDecoder>

#include <algorithm>

namespace lozenge::tiled {

std::unique_ptr<Syntax> parseSyntax(QByteArray bytes)
{
    const auto encoding = QStringConverter::encodingForData(bytes, u'<');
    if (encoding)
        bytes = QString(QStringDecoder(*encoding)(bytes)).toUtf8();
    const std::string_view text = trimmed(viewOf(bytes));
    if (text.empty())
        throw Error{Tr::tr("the file is empty")};
    if (text.front() == '<')
        return parseXml(std::move(bytes), encoding.has_value());
    if (text.front() == '{')
        return parseJson(std::move(bytes));
    throw unknownSyntaxError();
}

bool mayStartSyntax(const QByteArray &start)
{
    const std::string_view text = trimmed(viewOf(start));
    return text.empty() || text.front() == '<' || text.front() == '{' || QStringConverter::encodingForData(start, u'<');
}

Error unknownSyntaxError() { return {Tr::tr("this is neither XML nor JSON, so it is none of Tiled's files")}; }

std::string_view trimmed(std::string_view text)
{
    while (!text.empty() && isBlank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back()))
        text.remove_suffix(1);
    return text;
}

std::string withoutReturns(std::string_view text)
{
    std::string plain(text);
    std::erase(plain, '\r');
    return plain;
}

bool usesCrLf(std::string_view text)
{
    const std::size_t end = text.find('\n');
    return end != std::string_view::npos && end > 0 && text[end - 1] == '\r';
}

int lineAt(std::string_view text, std::size_t offset)
{
    return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

std::size_t findInvalidUtf8(std::string_view text)
{
    if (QByteArrayView(text).isValidUtf8())
        return std::string_view::npos;
    std::size_t start = 0;
    for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', start)) {
        if (!QByteArrayView(text.substr(start, end - start)).isValidUtf8())
            break;
        start = end + 1;
    }
    return start;
}

Error encodingError(int line) { return {Tr::tr("this line is not UTF-8 text; save the file as UTF-8"), {}, line}; }

QString excerpt(std::string_view text)
{
    constexpr std::size_t kLongest = 40;
    const QString start = toQString(text.substr(0, kLongest)).simplified();
    return text.size() > kLongest ? start + u'…' : start;
}

} // namespace lozenge::tiled
