#include "core/fallout/game/game_text.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace lozenge::fallout {
namespace {

constexpr std::array<std::pair<const char *, const char *>, 15> kCodePages{{{"english", "ISO-8859-1"},
                                                                            {"french", "windows-1252"},
                                                                            {"german", "windows-1252"},
                                                                            {"italian", "windows-1252"},
                                                                            {"portuguese", "windows-1252"},
                                                                            {"spanish", "windows-1252"},
                                                                            {"swedish", "windows-1252"},
                                                                            {"czech", "windows-1250"},
                                                                            {"hungarian", "windows-1250"},
                                                                            {"polish", "windows-1250"},
                                                                            {"russian", "windows-1251"},
                                                                            {"ukrainian", "windows-1251"},
                                                                            {"vietnamese", "windows-1258"},
                                                                            {"chs", "GBK"},
                                                                            {"cht", "Big5"}}};

} // namespace

QStringList knownLanguages()
{
    QStringList languages;
    for (const auto &[language, codePage] : kCodePages)
        languages.append(QString::fromLatin1(language));
    return languages;
}

const char *codePageOf(const QString &language)
{
    return kCodePages[std::max<qsizetype>(knownLanguages().indexOf(language), 0)].second;
}

QHash<int, QString> parseMessages(const QString &text)
{
    static const QRegularExpression entry(QStringLiteral(R"(\{\s*(\d{1,9})\s*\}[^{}]*\{[^}]*\}[^{}]*\{([^}]*)\})"));
    QHash<int, QString> messages;
    for (const QRegularExpressionMatch &match : entry.globalMatch(text))
        messages.insert(match.captured(1).toInt(), match.captured(2).simplified());
    return messages;
}

std::vector<Section> parseSections(const QString &text)
{
    static const QRegularExpression lineEnd(QStringLiteral(R"([\r\n]+)"));
    std::vector<Section> sections;
    for (const QString &whole : text.split(lineEnd)) {
        const QString line = whole.section(u';', 0, 0);
        const qsizetype open = line.indexOf(u'[');
        const qsizetype equals = line.indexOf(u'=');
        if (open >= 0 && (equals < 0 || open < equals))
            sections.push_back({line.sliced(open + 1).section(u']', 0, 0).trimmed(), {}});
        else if (equals >= 0 && !sections.empty())
            sections.back().values.insert(line.first(equals).trimmed().toLower(), line.sliced(equals + 1).trimmed());
    }
    return sections;
}

QString settingOf(const std::vector<Section> &sections, const QString &section, const QString &key)
{
    const auto found =
        std::ranges::find(sections, section.toLower(), [](const Section &each) { return each.name.toLower(); });
    return found == sections.end() ? QString() : found->values.value(key.toLower());
}

std::vector<ListedMap> parseMapList(const QString &text)
{
    QHash<QString, QHash<QString, QString>> byName;
    for (const Section &section : parseSections(text))
        byName[section.name.toLower()].insert(section.values);
    std::vector<ListedMap> maps;
    for (;;) {
        const QHash<QString, QString> values =
            byName.value(QString::asprintf("map %03d", static_cast<int>(maps.size())));
        if (!values.contains("lookup_name"))
            return maps;
        maps.push_back({values["lookup_name"], values["map_name"].toLower(), values["music"].toLower()});
    }
}

} // namespace lozenge::fallout
