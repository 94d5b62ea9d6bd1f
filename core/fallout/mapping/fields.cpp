#include "core/fallout/mapping/fields.h"

#include "core/base/tr.h"

#include <bit>
#include <charconv>

namespace lozenge::fallout {
namespace {

constexpr int kMaxFaults = 100;

std::optional<qint64> wholeNumber(const Property &property)
{
    if (const auto *number = std::get_if<qint64>(&property.value))
        return *number;
    bool parsed = false;
    const double number = property.text().toDouble(&parsed);
    return parsed && number == std::trunc(number) && std::abs(number) < 1e15 ? std::optional(property.toInt())
                                                                             : std::nullopt;
}

} // namespace

QString flagsText(Word flags)
{
    QString text;
    text.reserve(flags != 0 ? 48 : 0);
    for (auto bits = static_cast<quint32>(flags); bits != 0; bits &= bits - 1) {
        if (!text.isEmpty())
            text += u',';
        text += flagNames()[std::countr_zero(bits)];
    }
    return text;
}

std::optional<Word> parseFlags(QStringView text)
{
    const QStringList &known = flagNames();
    quint32 flags = 0;
    for (const QStringView part : text.tokenize(u',', Qt::SkipEmptyParts)) {
        const QStringView name = part.trimmed();
        const auto found = std::ranges::find_if(known, [&](const QString &flag) { return name == flag; });
        if (found == known.end())
            return {};
        flags |= 1U << (found - known.begin());
    }
    return static_cast<Word>(flags);
}

Word flagsIn(const Properties &properties)
{
    const Property *flags = named(properties, names().flags);
    return flags ? parseFlags(flags->text()).value_or(0) : 0;
}

Word flagsOf(const Object &object) { return flagsIn(object.properties) | (object.visible ? 0 : kHiddenFlag); }

void setFlags(Properties &properties, Word flags, bool on)
{
    const Word before = flagsIn(properties);
    const Word after = on ? before | flags : before & ~flags;
    if (after == before)
        return;
    Property property = Property::ofText(names().flags, flagsText(after));
    property.customType = names().flagsEnum;
    after == 0 ? removeProperty(properties, names().flags) : setProperty(properties, std::move(property));
}

void setWord(Properties &properties, const QString &name, Word value)
{
    if (wordOf(properties, name) != value)
        value == 0 ? removeProperty(properties, name) : setProperty(properties, Property::ofInt(name, value));
}

void setMember(Properties &properties, const QString &owner, const QString &member, Word value)
{
    const Property *old = named(properties, owner);
    if (const Property *now = old ? named(old->members, member) : nullptr; now && now->toInt() == value)
        return;
    Property changed = old ? *old : Property::ofClass(owner, TailLayout{owner}.className(), {});
    setProperty(changed.members, Property::ofInt(member, value));
    setProperty(properties, std::move(changed));
}

QString leftoverText(std::span<const Word> words)
{
    while (!words.empty() && words.back() == 0)
        words = words.first(words.size() - 1);
    std::string text;
    for (const Word word : words) {
        std::array<char, 12> digits{};
        text.append(text.empty() ? 0 : 1, ' ');
        text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), word).ptr);
    }
    return QString::fromStdString(text);
}

std::vector<Word> parseLeftovers(const QString &text)
{
    std::vector<Word> words;
    for (const QStringView part : QStringView(text).tokenize(u' ', Qt::SkipEmptyParts))
        words.push_back(part.toInt());
    return words;
}

void fillLeftovers(const QString &text, std::span<Word> words)
{
    std::vector<Word> stored = parseLeftovers(text);
    stored.resize(words.size());
    std::ranges::copy(stored, words.begin());
}

void appendFields(Properties &properties, const Fields &fields, std::span<const Word> words, bool all)
{
    for (const Field &field : fields) {
        const Word word = words[field.word];
        if (field.form == Field::Form::Position) {
            const bool none = word == -1;
            properties.append(Property::ofInt(names().hex, none ? -1 : packedHex(word)));
            properties.append(Property::ofInt(names().elevation, none ? 0 : packedElevation(word)));
            properties.append(Property::ofInt(names().orientation, none ? 0 : packedOrientation(word)));
        } else if (word == field.fallback && field.form != Field::Form::Stated && !all) {
            continue;
        } else if (field.form == Field::Form::Flags) {
            properties.append(Property::ofText(field.name, flagsText(word)));
            properties.last().customType = names().flagsEnum;
        } else {
            properties.append(Property::ofInt(field.name, word));
        }
    }
}

const Properties &membersOf(const Properties &properties, const QString &name)
{
    static const Properties none;
    const Property *property = named(properties, name);
    return property ? property->members : none;
}

void Faults::add(const QString &cause)
{
    if (m_all.size() < kMaxFaults)
        m_all.append(place ? Tr::tr("%1: %2").arg(place(), cause) : cause);
}

Word Faults::number(const Property *property, Word fallback, qint64 lowest, qint64 highest)
{
    if (!property)
        return fallback;
    const std::optional<qint64> value = wholeNumber(*property);
    if (value && *value >= lowest && *value <= highest)
        return static_cast<Word>(*value);
    add(Tr::tr("%1 is \"%2\", but must be a whole number from %3 to %4")
            .arg(property->name, property->text(), QString::number(lowest), QString::number(highest)));
    return fallback;
}

void Faults::readFields(const Properties &properties, const Fields &fields, std::span<Word> words)
{
    for (const Field &field : fields) {
        const Property *property = named(properties, field.name);
        Word &word = words[field.word];
        if (field.form == Field::Form::Position) {
            const Word hex = number(property, -1, -1, packedHex(-1));
            word = hex < 0 ? -1
                           : packPosition(hex, number(named(properties, names().elevation), 0, 0, 7),
                                          number(named(properties, names().orientation), 0, 0, 7));
        } else if (field.form == Field::Form::Flags && property) {
            const std::optional<Word> flags = parseFlags(property->text());
            word = flags.value_or(0);
            if (!flags)
                add(Tr::tr("\"%1\" names a flag that does not exist").arg(property->text()));
        } else {
            word = number(property, field.fallback);
        }
    }
}

} // namespace lozenge::fallout
