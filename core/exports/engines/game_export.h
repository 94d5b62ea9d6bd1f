// Exporting maps, worlds and projects to a folder that an engine loads as it is. The one way into this folder.
#pragma once

#include "core/exports/engines/engine.h"
#include "core/exports/engines/ledger.h"
#include "core/map/map.h"

namespace lozenge {

class Library;

struct GameExport {
    QStringList sources; ///< Maps, worlds, projects and folders.
    Engine engine = Engine::Godot;
    QString folder;
    int elevation = 0; ///< Of the maps that have elevations.
    int turn = 0;
    QString root; ///< When set, maps keep their subfolders from here, and not from the folder that they have in common.
    QStringList gameFolders;
    /// Maps to take as they are here and not from their files, by absolute path. The file need not exist.
    QHash<QString, Map> openMaps;
    /// When set, every map gets this library's unsaved edits of tilesets and templates.
    std::shared_ptr<Library> editedFiles;
};

/// All that an export would do to its folder. Names are paths within it.
struct ExportPlan {
    QString folder;
    Engine engine = Engine::Godot;
    QStringList maps;                ///< The files of the maps and worlds, also those that stay as they are.
    QStringList notes;               ///< What the game will not show as the editor does; each names its map.
    QStringList newNotes;            ///< Those that the last export did not have.
    QMap<QString, QByteArray> files; ///< Those that are new or differ.
    QStringList conflicts;           ///< Those of `files` that would replace what we did not write, or what was edited.
    engines::Ledger before;
    QMap<QString, engines::Ledger::Entry> entries;
    QMap<QString, QByteArray> digests;
};

/// Reads and converts, and writes nothing. Fails when any map cannot be read, or lacks a tileset, a template or art
/// that it shows. Both functions may run on any thread.
Result<ExportPlan> planExport(const GameExport &request, Progress *progress = nullptr);

enum class OnConflict : std::uint8_t { Keep, Replace };

/// Also removes the files that we wrote, that nobody edited, and that no map needs any more. Returns how many it wrote.
Result<int> writeExport(const ExportPlan &plan, OnConflict onConflict, Progress *progress = nullptr);

} // namespace lozenge
