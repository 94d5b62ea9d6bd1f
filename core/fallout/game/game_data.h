#pragma once

#include "core/fallout/game/frm.h"
#include "core/fallout/game/game_files.h"
#include "core/fallout/game/prototype.h"

#include <QMap>

namespace lozenge::fallout {

/// The game's lists, prototypes and pictures, read when first needed. Safe on several threads.
class GameData {
public:
    explicit GameData(QStringList folders) : m_files(std::move(folders)) {}

    /// Empty without color.pal, and then there are no pictures either.
    const Palette &palette() const;
    /// These two count the lines of a list. `type` is an ObjectType.
    int prototypeCount(int type) const;
    int artCount(int type) const;

    std::optional<Prototype> prototype(Word pid) const;
    /// The words after such an object's record. Empty when there is no prototype.
    std::optional<int> tailLength(Word pid, int version) const;
    /// What the game calls it. Empty when its texts are missing.
    QString nameOf(const Prototype &prototype) const;

    /// By number, from data/maps.txt.
    QMap<int, QString> mapNames() const;
    /// By line of scripts/scripts.lst, from 0.
    QStringList scriptNames() const;

    /// The file for a fid, such as "art/walls/bar001.frm". Empty when the list has no such line.
    QString artPath(Word fid, int direction = 0) const;
    /// Decoded anew on each call.
    std::optional<FrmFrame> frame(Word fid, int direction, int frame) const;
    std::vector<Error> faults() const { return m_files.faults(); }

private:
    /// Empty when the file is missing, or is damaged, which is noted.
    template <class Parse>
    auto parsed(const QString &path, Parse parse) const;
    QStringList lines(const QString &path) const;
    QStringList listOf(const QString &root, int type) const;
    QString critterFile(Word fid, int direction) const;

    GameFiles m_files;
    mutable std::recursive_mutex m_mutex;
    mutable std::optional<Palette> m_palette;
    mutable QHash<QString, QStringList> m_lines;
    mutable QHash<Word, std::optional<Prototype>> m_prototypes;
    mutable QHash<int, QHash<Word, QString>> m_texts;
};

} // namespace lozenge::fallout
