// What `info` and `render` do when their first argument is a world.
#pragma once

#include "app/cli/command.h"
#include "core/exports/world_exports.h"

namespace lozenge::cli {

int describeWorld(const QCommandLineParser &parser);
int renderWorld(const QCommandLineParser &parser, const QString &target, const PngOptions &options);

} // namespace lozenge::cli
