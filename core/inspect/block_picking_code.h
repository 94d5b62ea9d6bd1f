#pragma once

#include "core/inspect/game_layer.h"

namespace lozenge {

/// A function that picks the blocks of a stack as pickBlock() does, by calling pickingCode()'s others.
QString blockPickingCode(const GameLayer &layer, const QString &language);

} // namespace lozenge
