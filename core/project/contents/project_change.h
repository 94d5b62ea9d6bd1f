// Changes to many files of a project. Each is planned first, so that it can be shown before anything is written.
#pragma once

#include "core/project/contents/file_index.h"
#include "core/project/contents/type_renames.h"
#include "core/project/file_batch.h"

#include <QJsonArray>

namespace lozenge {

struct ProjectChange;
/// It reads every file of the project, and may run on any thread.
using Planner = std::function<Result<ProjectChange>(Progress *)>;

struct ProjectChange {
    struct Line {
        QString path; ///< From before the change.
        QString what;
    };
    /// The same change, for what is open. Both give nothing when it does not concern them.
    struct Carry {
        std::function<std::optional<Map>(const Map &)> map;
        std::function<std::optional<QString>(const QString &)> path; ///< May be empty.
    };

    QString title;
    std::vector<Line> lines;
    QStringList notes; ///< What it leaves alone, a sentence each.
    FileBatch batch;

    Carry carry;
    /// These two are set when it only gives things other names. That holds for a map's earlier versions too, and can
    /// be taken back whatever was edited since.
    Carry carryBack;
    Planner planBack;
    bool isExactUndo = false; ///< It puts back the bytes that a change replaced, so its list has been seen.

    bool onlyRenames() const { return planBack != nullptr; }
};

/// Moves a file or a folder, and updates the references to it and in it.
Planner planMove(const ProjectRoot &root, const QString &from, const QString &to);
/// In cells, objects and templates. Flips are kept. A map that lacks `tileset` gets it; `holder` is as for
/// tilesetKey().
Planner planTileReplacement(const ProjectRoot &root, const TileKey &from, const Cow<Tileset> &tileset, int id,
                            const QString &holder);
/// Stores the "propertyTypes" of a project, in a new file if it has none, and carries the renames into its files.
Planner planTypeChange(const ProjectRoot &root, const QJsonArray &definitions, const TypeRenames &renames);
/// Where that stores them.
QString typesFileOf(const ProjectRoot &root);

} // namespace lozenge
