// The game's text files.
#pragma once

#include <QHash>
#include <QStringList>

#include <vector>

namespace lozenge::fallout {

/// The folders under text/ whose code pages we know, English first.
QStringList knownLanguages();
const char *codePageOf(const QString &language);

/// The entries {number}{sound}{text} of an MSG file.
QHash<int, QString> parseMessages(const QString &text);

/// A part of a file such as maps.txt, from one [name] to the next.
struct Section {
    QString name;
    QHash<QString, QString> values; ///< By key, in lower case.
};
std::vector<Section> parseSections(const QString &text);
/// Empty when there is none. Letter case does not matter.
QString settingOf(const std::vector<Section> &sections, const QString &section, const QString &key);

struct ListedMap {
    QString name; ///< By which city.txt and the world map know it.
    QString file; ///< Without folder and suffix.
    QString music;
};
/// Of data/maps.txt, by number. As in the engine, the list ends at the first number that has no entry.
std::vector<ListedMap> parseMapList(const QString &text);

} // namespace lozenge::fallout
