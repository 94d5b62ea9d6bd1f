#include "core/edit/properties/field_text.h"

#include "core/base/tr.h"
#include "core/edit/objects/placement.h"

#include <QDir>
#include <QLocale>

namespace lozenge {
namespace {

std::optional<QVariant> parseWholeNumber(const QString &text)
{
    bool read = false;
    const qint64 number = text.toLongLong(&read, text.startsWith(u"0x", Qt::CaseInsensitive) ? 16 : 10);
    return read ? std::optional<QVariant>(number) : std::nullopt;
}

/// A comma is a decimal mark only where the user's language has it so: elsewhere "1,000" would become 1.
std::optional<QVariant> parseRealNumber(QString text)
{
    bool read = false;
    const double number = text.replace(QLocale().decimalPoint(), QStringLiteral(".")).toDouble(&read);
    return read && std::isfinite(number) ? std::optional<QVariant>(number) : std::nullopt;
}

std::optional<QVariant> parseColorName(const QString &text)
{
    const QColor color = QColor::fromString(QColor::isValidColorName(text) ? text : u'#' + text);
    return color.isValid() || text.isEmpty() ? std::optional<QVariant>(color) : std::nullopt;
}

bool isWebAddress(const QString &text) { return text.contains(u"://"); }

} // namespace

QString fieldText(const Field &field, const QString &folder)
{
    if (!field.value.isValid())
        return {};
    if (field.kind == FieldKind::Number) {
        const double number = field.value.toDouble();
        const bool plain = std::abs(number) < 1e15 && std::abs(number) > 1e-6;
        return QString::number(number, plain ? 'f' : 'g', QLocale::FloatingPointShortest);
    }
    if (field.kind == FieldKind::Color) {
        const auto color = field.value.value<QColor>();
        return color.isValid() ? color.name(color.alpha() == 255 ? QColor::HexRgb : QColor::HexArgb) : QString();
    }
    const QString text = field.value.toString();
    if (field.kind == FieldKind::Reference)
        return field.value.toInt() == 0 ? QString() : text + " · " + field.summary;
    const bool onDisk = field.kind == FieldKind::File && !text.isEmpty() && !isWebAddress(text);
    return onDisk && !folder.isEmpty() ? QDir(folder).relativeFilePath(text) : text;
}

std::optional<QVariant> parseField(const Field &field, const QString &text, const QString &folder)
{
    const QString bare = text.trimmed();
    switch (field.kind) {
    case FieldKind::Integer:
        return parseWholeNumber(bare);
    case FieldKind::Number:
        return parseRealNumber(bare);
    case FieldKind::Color:
        return parseColorName(bare);
    case FieldKind::Reference:
        return bare.isEmpty() ? QVariant(qint64{0}) : parseWholeNumber(bare.section(u' ', 0, 0));
    case FieldKind::File:
        return bare.isEmpty() || isWebAddress(bare)
            ? bare
            : QDir::cleanPath(QDir(folder).absoluteFilePath(QString(bare).replace(u'\\', u'/')));
    default:
        return text;
    }
}

QString expectedText(FieldKind kind)
{
    switch (kind) {
    case FieldKind::Integer:
        return Tr::tr("Type a whole number, such as 12 or 0x1F.");
    case FieldKind::Color:
        return Tr::tr("Type a colour as #rrggbb or #aarrggbb, or nothing for none.");
    case FieldKind::Reference:
        return Tr::tr("Type an object's id, or nothing for none.");
    default:
        return Tr::tr("Type a number, such as 1.5.");
    }
}

QVariant withinLimits(const Field &field, const QVariant &value)
{
    if (field.kind != FieldKind::Integer && field.kind != FieldKind::Number)
        return value;
    const double held = std::clamp(value.toDouble(), field.minimum, field.maximum);
    if (held == value.toDouble())
        return value;
    return field.kind == FieldKind::Integer ? QVariant(qRound64(held)) : QVariant(held);
}

QVariant steppedValue(const Field &field, int steps)
{
    const double next = field.value.toDouble() + steps * field.step;
    if (std::abs(next) > 1e15) // Past this, a double skips whole numbers.
        return field.value;
    return withinLimits(field, field.kind == FieldKind::Integer ? QVariant(qRound64(next)) : QVariant(tidy(next)));
}

} // namespace lozenge
