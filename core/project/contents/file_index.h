// What a search needs to know of one map, tileset or template, in a few kilobytes.
#pragma once

#include "core/project/contents/project_files.h"

#include <functional>

namespace lozenge {

/// A tile, whichever map numbers it.
struct TileKey {
    QString tileset; ///< See tilesetKey().
    int id = 0;

    friend bool operator==(const TileKey &, const TileKey &) = default;
};

/// The tileset's file. Embedded ones are the same when they cut one image alike, or else only within their `holder`.
QString tilesetKey(const Tileset &tileset, const QString &holder);

/// A place in a file, as far as it is set.
struct Spot {
    int layerId = 0;
    int objectId = 0;
    Gid gid = 0; ///< With a layer: the cells that hold this tile.
    std::optional<Cell> cell;
    int tile = -1; ///< In a tileset.

    friend bool operator==(const Spot &, const Spot &) = default;
};

struct Finding {
    QString text;
    QString place;
    Spot spot;
};

struct FileFindings {
    QString path;
    std::vector<Finding> listed; ///< The first few hundred.
    int count = 0;
    /// When it is set, `listed` is empty, and this makes it.
    std::function<std::vector<Finding>()> listLater;
};

enum class SearchIn : std::uint8_t { Everything, Names, Classes, Properties };

struct TextQuery {
    QString text; ///< In any letter case. A property is searched as "name = value".
    SearchIn in = SearchIn::Everything;

    friend bool operator==(const TextQuery &, const TextQuery &) = default;
};
struct FileQuery {
    QString path; ///< Of a file or a folder.

    friend bool operator==(const FileQuery &, const FileQuery &) = default;
};
using Query = std::variant<TextQuery, FileQuery, TileKey>;

class FileIndex {
public:
    /// `named` are the files that it refers to, besides any in `content`.
    FileIndex(QString path, const FileContent *content, const QStringList &named = {});

    FileFindings find(const Query &query) const;
    /// The files that it refers to, as realPath() gives them.
    QStringList files() const;

private:
    class Builder;

    /// The map, or a layer, object, tileset or tile.
    struct Owner {
        int layerId = 0;
        int objectId = 0;
        int tile = -1;
        int name = -1;   ///< A line.
        int parent = -1; ///< An owner.
    };
    struct Line {
        int end = 0; ///< In the text. It starts where the one before it ends.
        int owner = 0;
        SearchIn kind = SearchIn::Names;
    };
    struct TileUse {
        Gid gid = 0;
        int owner = 0;
        int count = 0;
    };
    struct TilesetUse {
        QString key;
        Gid firstGid = 0;
    };
    struct FileUse {
        QString path;
        int owner = 0;
        int line = -1; ///< The property that names it.
        int tileset = -1;
    };

    QStringView textOf(int line) const;
    QString nameOf(int owner) const;
    /// Null once the list is full.
    Finding *add(FileFindings &found, int owner) const;
    Gid endOf(std::size_t tileset) const;
    void find(const TextQuery &query, FileFindings &found) const;
    void find(const FileQuery &query, FileFindings &found) const;
    void find(const TileKey &tile, FileFindings &found) const;

    QString m_path;
    QString m_text;
    std::vector<Owner> m_owners{{}};
    std::vector<Line> m_lines;
    std::vector<TileUse> m_tiles;
    std::vector<TilesetUse> m_tilesets;
    std::vector<FileUse> m_files;
};

} // namespace lozenge
