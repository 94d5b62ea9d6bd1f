// What the palette lists. The gatherers are for any thread.
#pragma once

#include "core/formats/map_file.h"
#include "core/map/property_types.h"

namespace lozenge {

class Workspace;

inline constexpr QSize kPalettePicture{72, 56};

struct PaletteEntry {
    QString name;
    QString path; ///< Empty for a class.
    int variation = 0;
    QImage picture; ///< Without one, `shape` and `color` stand for it.
    ObjectShape shape = ObjectShape::Rectangle;
    QColor color;
    QString problem; ///< Why its file cannot be used.
};

using PaletteEntries = std::vector<PaletteEntry>;

/// Of the open project, else beside the current map, else, for an untitled one, among the user's data.
QString stampFolder(const Workspace &workspace);
QStringList projectTemplates(const Workspace &workspace);

/// `pixelRatio` scales the pictures.
PaletteEntries gatherStamps(const QString &folder, const LoadOptions &options, double pixelRatio);
/// These, those beside the map, and those that it uses.
PaletteEntries gatherTemplates(const Map &map, const QString &mapPath, QStringList paths, const LoadOptions &options,
                               double pixelRatio);
/// Those that the project has for objects, and those that the map's objects have.
PaletteEntries gatherClasses(const Map &map, const PropertyTypes &types);

} // namespace lozenge
