// The properties panel for Fallout's objects: names and switches first, and the stored numbers folded away.
#pragma once

#include "core/edit/properties/fields.h"
#include "core/fallout/game/game_data.h"

namespace lozenge::fallout {

/// What the buttons among the fields open.
struct FieldDialogs {
    std::function<void()> destination;
    std::function<void()> inventory;
};

/// Rearranges what objectFields() gave for these objects, unless one of them is not the game's.
void nameFields(lozenge::Fields &fields, const Map &map, const QSet<int> &objectIds, const FieldDialogs &dialogs);

/// "None" at 0, then the scripts by the numbers that scripts.h gives them: their lines, counted from 1.
Listing scriptChoices(const GameData &game);
/// The name, and the number after it unless that is 0 or less.
QString choiceText(const Listing &listing, int number);

} // namespace lozenge::fallout
