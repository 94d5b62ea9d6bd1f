// The edits of a world that menus and the tool share. Each is an undo step of the view's map.
#pragma once

#include "widgets/world/world_view.h"

namespace lozenge {

/// Whether the member can be moved or removed. If a pattern places it, tells the user and offers the fix.
bool requireListed(WorldView &view, int index);
/// Its file stays.
void removeMember(WorldView &view, int index);
/// Makes an empty map like the view's own. Asks for its name, unless a pattern gives one.
void addNewMap(WorldView &view, Side side);
/// Asks which, and places them beside the view's own.
void addExistingMaps(WorldView &view);
void editWorldSettings(WorldView &view);
void revertWorld(WorldView &view);

} // namespace lozenge
