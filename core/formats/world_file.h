// Tiled's .world files: maps at places on one plane.
#pragma once

#include "core/base/result.h"
#include "core/map/properties.h"

#include <QJsonObject>
#include <QRect>

namespace lozenge {

struct WorldMember {
    FileRef file;
    QPoint position;  ///< Of the map's pixel origin in Tiled's frame.
    QSize size{0, 0}; ///< As stated. Real files leave it out, or keep a stale one.
    int pattern = -1; ///< The index of the pattern that found it; -1 when it is listed.
    QJsonObject json; ///< Its entry as read, so that unknown keys are written back.

    friend bool operator==(const WorldMember &, const WorldMember &) = default;
};

/// Places the files of the world's folder by two numbers in their names: position = number * multiplier + offset.
struct WorldPattern {
    QString regexp;
    QPoint multiplier{1, 1};
    QPoint offset;
    QSize mapSize{1, 1};
    QJsonObject json;

    /// Why it places nothing. Empty when it is sound.
    QString fault() const;
    /// Empty when the name does not match.
    std::optional<QPoint> positionOf(const QString &fileName) const;
    /// `like` with its numbers changed so that it lands on `position`. Empty when no name does.
    QString nameAt(QPoint position, const QString &like) const;

    friend bool operator==(const WorldPattern &, const WorldPattern &) = default;
};

struct World {
    QString path; ///< Absolute.
    QList<WorldMember> listed;
    QList<WorldPattern> patterns;
    bool onlyAdjacent = false; ///< Only the maps that touch the current one are shown.
    QSize grid{0, 0};          ///< Pixels that maps snap to; empty for none.
    QJsonObject json;          ///< The file as read.
    bool crLf = false;

    friend bool operator==(const World &, const World &) = default;
};

/// By its suffix.
bool isWorldFile(const QString &path);
/// `warnings` receives what does not stop the load, such as a bad pattern. No map is opened.
Result<World> loadWorld(const QString &path, std::vector<Error> *warnings = nullptr);
/// As Tiled writes it. References are spelled from `world.path`.
QByteArray worldBytes(const World &world);
Result<> saveWorld(const World &world);
/// The listed maps, then each pattern's files by name, as the folder is now.
QList<WorldMember> membersOf(const World &world);

} // namespace lozenge
