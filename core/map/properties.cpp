#include "core/map/properties.h"

#include <QLocale>

#include <algorithm>

namespace lozenge {
namespace {

Property scalarProperty(QString name, PropertyType type, Property::Value value)
{
    Property property;
    property.name = std::move(name);
    property.type = type;
    property.value = std::move(value);
    return property;
}

} // namespace

Property Property::ofText(QString name, QString text)
{
    return scalarProperty(std::move(name), PropertyType::String, std::move(text));
}

Property Property::ofInt(QString name, qint64 number)
{
    return scalarProperty(std::move(name), PropertyType::Int, number);
}

Property Property::ofFloat(QString name, double number)
{
    return scalarProperty(std::move(name), PropertyType::Float, number);
}

Property Property::ofBool(QString name, bool on) { return scalarProperty(std::move(name), PropertyType::Bool, on); }

Property Property::ofClass(QString name, QString className, Properties members)
{
    Property property = scalarProperty(std::move(name), PropertyType::Class, {});
    property.customType = std::move(className);
    property.members = std::move(members);
    return property;
}

Property Property::ofList(QString name, Properties items)
{
    Property property = scalarProperty(std::move(name), PropertyType::List, {});
    property.members = std::move(items);
    return property;
}

QString Property::text() const
{
    if (const auto *number = std::get_if<qint64>(&value))
        return QString::number(*number);
    if (const auto *number = std::get_if<double>(&value))
        return QString::number(*number, 'g', QLocale::FloatingPointShortest);
    if (const auto *on = std::get_if<bool>(&value))
        return *on ? QStringLiteral("true") : QStringLiteral("false");
    if (const auto *file = std::get_if<FileRef>(&value))
        return file->written.isEmpty() ? file->path : file->written;
    return std::get<QString>(value);
}

qint64 Property::toInt() const
{
    if (const auto *number = std::get_if<qint64>(&value))
        return *number;
    constexpr double kLargest = 9e18;
    const double number = toDouble();
    return number > -kLargest && number < kLargest ? static_cast<qint64>(number) : 0;
}

double Property::toDouble() const
{
    if (const auto *number = std::get_if<double>(&value))
        return *number;
    if (const auto *on = std::get_if<bool>(&value))
        return *on ? 1 : 0;
    return text().toDouble();
}

bool Property::toBool() const { return toDouble() != 0 || text() == u"true"; }

bool Property::operator==(const Property &other) const
{
    return name == other.name && type == other.type && value == other.value && customType == other.customType
        && members == other.members && foreign == other.foreign;
}

const Property *findProperty(const Properties &properties, QAnyStringView name)
{
    const auto found = std::ranges::find_if(properties, [&](const Property &entry) { return name == entry.name; });
    return found == properties.end() ? nullptr : &*found;
}

void setProperty(Properties &properties, Property property)
{
    if (const Property *old = findProperty(properties, property.name)) {
        const qsizetype index = old - properties.constData();
        if (!property.foreign)
            property.foreign = old->foreign;
        properties[index] = std::move(property);
    } else {
        properties.append(std::move(property));
    }
}

void removeProperty(Properties &properties, QAnyStringView name)
{
    properties.removeIf([&](const Property &entry) { return name == entry.name; });
}

QString textProperty(const Properties &properties, QAnyStringView name)
{
    const Property *property = findProperty(properties, name);
    return property ? property->text() : QString();
}

qint64 intProperty(const Properties &properties, QAnyStringView name, qint64 otherwise)
{
    const Property *property = findProperty(properties, name);
    return property ? property->toInt() : otherwise;
}

bool boolProperty(const Properties &properties, QAnyStringView name)
{
    const Property *property = findProperty(properties, name);
    return property && property->toBool();
}

} // namespace lozenge
