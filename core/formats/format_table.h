// The one table of file formats. The dialogs and the command line are made from it.
#pragma once

#include "core/formats/map_file.h"

#include <functional>

namespace lozenge {

enum class FileKind : std::uint8_t { Map, Tileset, Template };

/// An export is for a game to load: unlike a save, it is not meant to be opened and edited again.
enum class FormatUse : std::uint8_t { Open, Save, Export };

/// A choice in the export dialog. A switch is also --ID of `lozenge convert`.
struct FormatOption {
    QString id;
    QString label;
    QVariant usual;     ///< A bool for a switch, or a double for a factor, which is shown in percent.
    double highest = 1; ///< Of a factor.
};

/// Any function may be left empty, and may be called on any thread.
struct FileFormat {
    QString id; ///< Unique; what --format takes.
    QString name;
    QString help;
    FileKind kind = FileKind::Map;
    bool isExport = false;
    bool embeds = false;  ///< An export that holds the tilesets and templates, and is of no use without them.
    QStringList suffixes; ///< In lower case, without the dot; the usual one first.
    std::vector<FormatOption> options;

    /// For a suffix that other formats have too: whether this file is of this one.
    std::function<bool(const QString &path)> recognises;
    std::function<Result<Map>(const QString &path, const LoadOptions &)> read;
    std::function<Result<>(const Map &, const QString &path, const SaveOptions &)> write;
    /// What writing would leave out, or what a game has to be told, a sentence each.
    std::function<QStringList(const Map &, const QString &path)> losses;
    /// The files that `write` replaces, where that is not just `path`.
    std::function<QStringList(const Map &, const QString &path)> targets;
    /// A sentence about what will be written, or why nothing can be.
    std::function<Result<QString>(const Map &, const SaveOptions &)> preview;
    /// Sees each map that another format has read, to know one of its own that was saved as something else.
    std::function<void(Map &, const QString &path, const LoadOptions &)> adopt;

    std::function<Result<Tileset>(const QString &path, const LoadOptions &)> readTileset;
    std::function<Result<>(const Tileset &, const QString &path)> writeTileset;

    bool serves(FormatUse use) const;
    /// In any letter case.
    bool hasSuffixOf(const QString &path) const;
};

using SharedFormat = std::shared_ptr<const FileFormat>;

/// The table starts with Tiled's formats. This replaces any of the same id. Both may be called on any thread.
void addFormat(FileFormat format);
void removeFormat(const QString &id);

/// In the order in which they were added.
std::vector<SharedFormat> formats(FileKind kind, FormatUse use);
/// By `id` or, when that is empty, the first with the path's suffix. Null when there is none.
SharedFormat findFormat(FileKind kind, FormatUse use, const QString &path, const QString &id = {});
/// What a file of this name is opened as. A suffix that maps share counts as a map's.
std::optional<FileKind> kindOfFile(const QString &path);

/// Each once.
QStringList suffixesOf(const std::vector<SharedFormat> &formats);
/// For a file dialog: "TITLE (*.tmx *.xml)".
QString nameFilter(const QString &title, const std::vector<SharedFormat> &formats);
/// Says which suffixes the name could have had.
Error unknownSuffixError(const QString &path, const std::vector<SharedFormat> &formats);

} // namespace lozenge
