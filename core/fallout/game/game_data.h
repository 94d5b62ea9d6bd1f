#pragma once

#include "core/fallout/game/frm.h"
#include "core/fallout/game/game_files.h"
#include "core/fallout/game/game_text.h"
#include "core/fallout/game/prototype.h"

#include <QMap>

namespace lozenge::fallout {

/// Names by number.
using Listing = QMap<int, QString>;

enum class GameList : std::uint8_t {
    Scripts,     ///< By line of scripts/scripts.lst, from 0: the file's name and what it is for.
    ScriptFiles, ///< The same, with the file's name alone.
    Maps,
    AiPackets,
    Teams,
    Elevators
};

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

    /// The folder under text/ that fallout2.cfg names; else English; else the one that is there.
    const QString &language() const;
    /// A file in the language's code page. Empty when it is missing.
    QString text(const QString &path) const;
    /// An entry of a file such as "scrname" in text/LANGUAGE/game or, when that is missing, of the English one.
    QString message(const QString &file, int number) const;
    /// In game_lists.cpp. Empty when the file that it comes from is missing.
    Listing listing(GameList list) const;
    std::vector<ListedMap> maps() const;

    /// The file for a fid, such as "art/walls/bar001.frm". Empty when the list has no such line.
    QString artPath(Word fid, int direction = 0) const;
    /// Decoded anew on each call, and with `colours` in place of the palette when they are given.
    std::optional<FrmFrame> frame(Word fid, int direction, int frame, const Palette &colours = {}) const;
    const GameFiles &files() const { return m_files; }
    std::vector<Error> faults() const { return m_files.faults(); }

private:
    /// Empty when the file is missing or damaged, which is noted.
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
    mutable QHash<QString, QHash<int, QString>> m_messages;
    mutable QMap<GameList, Listing> m_listings;
    mutable QString m_language;
};

} // namespace lozenge::fallout
