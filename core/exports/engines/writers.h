// Each of these adds a map and all that it needs to the bundle, and throws Error when it cannot.
#pragma once

#include "core/exports/engines/bundle.h"
#include "core/exports/engines/engine.h"

namespace lozenge::engines {

void addGodotScene(Stage &stage, MapFiles &files);
/// For Phaser and for LÖVE's Simple Tiled Implementation: a map in Tiled's shape that undoes their departures from it.
void addClientMap(Stage &stage, MapFiles &files, Engine engine);

struct WorldPart {
    QString link; ///< From the world's file.
    QPoint position;
};

QByteArray godotWorld(const QString &title, const std::vector<WorldPart> &parts);
QByteArray clientWorld(const std::vector<WorldPart> &parts, Engine engine);

} // namespace lozenge::engines
