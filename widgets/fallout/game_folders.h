#pragma once

#include <QStringList>

namespace lozenge {

/// The user's Fallout game and mod folders, highest priority first.
QStringList gameFolders();

} // namespace lozenge
