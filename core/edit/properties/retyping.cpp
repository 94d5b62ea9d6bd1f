#include "core/edit/properties/retyping.h"

#include <QColor>
#include <QDir>

#include <cmath>

namespace lozenge {
namespace {

/// An enum's value is its name.
QString wordsOfValue(const Property &property, const PropertyTypes &types, const QString &folder)
{
    if (const auto *file = std::get_if<FileRef>(&property.value); file && !file->path.isEmpty() && !folder.isEmpty())
        return QDir(folder).relativeFilePath(file->path);
    const EnumType type = types.enums.value(property.customType);
    if (property.type == PropertyType::Int && !type.flags && property.toInt() >= 0
        && property.toInt() < type.values.size())
        return type.values[property.toInt()];
    return property.text();
}

std::optional<double> numberOfValue(const Property &property)
{
    const QString text = property.text().trimmed().toLower();
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    if (isNumber && std::isfinite(number))
        return number;
    if (text == u"true" || text == u"yes")
        return 1;
    return text.isEmpty() || text == u"false" || text == u"no" ? std::optional(0.0) : std::nullopt;
}

std::optional<Property::Value> wholeValueOf(const Property &property)
{
    bool isWhole = false;
    if (const qint64 whole = property.text().trimmed().toLongLong(&isWhole); isWhole)
        return whole;
    const std::optional<double> number = numberOfValue(property);
    if (number && *number == std::trunc(*number) && std::abs(*number) < 0x1p53)
        return static_cast<qint64>(*number);
    return std::nullopt;
}

std::optional<Property::Value> enumValueOf(const Property &property, const QString &words, const EnumType &type)
{
    if (property.type == PropertyType::Int && property.customType.isEmpty()) {
        if (type.storedAsInt)
            return property.value;
        if (!type.flags && property.toInt() >= 0 && property.toInt() < type.values.size())
            return type.values[property.toInt()];
    }
    qint64 bits = 0;
    for (const QString &name : type.flags ? words.split(u',', Qt::SkipEmptyParts) : QStringList{words}) {
        const qsizetype index = type.values.indexOf(name);
        if (index < 0 || (type.flags && index > 62))
            return std::nullopt;
        bits |= type.flags ? qint64{1} << index : index;
    }
    return type.storedAsInt ? Property::Value(bits) : words;
}

std::optional<Property::Value> scalarValueOf(const Property &property, const QString &words, PropertyType type,
                                             const QString &folder)
{
    const std::optional<double> number = numberOfValue(property);
    switch (type) {
    case PropertyType::Int:
        return wholeValueOf(property);
    case PropertyType::Object:
        return number >= 0.0 && number < 0x1p31 ? wholeValueOf(property) : std::nullopt;
    case PropertyType::Float:
        return number && (property.type != PropertyType::Int || std::abs(*number) < 0x1p53)
            ? std::optional<Property::Value>(*number)
            : std::nullopt;
    case PropertyType::Bool:
        return number == 0.0 || number == 1.0 ? std::optional<Property::Value>(number == 1.0) : std::nullopt;
    case PropertyType::Color:
        if (!words.isEmpty() && !QColor::isValidColorName(words))
            return std::nullopt;
        return words.isEmpty() ? words : QColor::fromString(words).name(QColor::HexArgb);
    case PropertyType::File:
        if (words.isEmpty() || (folder.isEmpty() && QDir::isRelativePath(words)))
            return words.isEmpty() ? std::optional<Property::Value>(FileRef{}) : std::nullopt;
        return FileRef{QDir::cleanPath(QDir(folder).absoluteFilePath(words)), {}};
    default:
        return words;
    }
}

} // namespace

std::optional<Property> retyped(const Property &property, const Property &blank, const PropertyTypes &types,
                                const QString &folder)
{
    const auto isGroup = [](const Property &each) {
        return each.type == PropertyType::Class || each.type == PropertyType::List;
    };
    Property result = blank;
    result.name = property.name;
    result.foreign = property.foreign;
    if (isGroup(property) ? property.members.isEmpty() : property.text().isEmpty())
        return result;
    if (blank.type == PropertyType::List) {
        result.members = {property};
        result.members.first().name.clear();
        result.members.first().foreign = {};
        return result;
    }
    if (isGroup(property) || isGroup(blank))
        return std::nullopt;
    const QString words = wordsOfValue(property, types, folder);
    const std::optional<Property::Value> value = types.enums.contains(blank.customType)
        ? enumValueOf(property, words, types.enums[blank.customType])
        : scalarValueOf(property, words, blank.type, folder);
    if (!value)
        return std::nullopt;
    result.value = *value;
    return result;
}

} // namespace lozenge
