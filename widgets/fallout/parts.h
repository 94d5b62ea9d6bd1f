// The parts of installFallout().
#pragma once

#include "core/edit/fallout/entrances.h"

#include <QMap>

namespace lozenge {

class Workspace;

/// The setting, its dialog, and the art of open maps that follows it.
void installGameFolders(Workspace &workspace);
void installPrototypePanel(Workspace &workspace);
/// The type filter, the open roof and the status bar's numbers.
void installFalloutView(Workspace &workspace);
/// Blocked hexes, the start, exits' destinations and the reach of spatial scripts.
void installFalloutOverlays(Workspace &workspace);
void installGoToHex(Workspace &workspace);

void editFalloutHeader(Workspace &workspace);
/// Of the selected exit grids.
void editExitDestination(Workspace &workspace);

/// As fallout::objectClasses(), but in the plural, for menus.
QStringList objectClassTitles();
/// The title of the View menu's submenu.
QString falloutViewMenu();
/// The action that shows objects of this class.
QString objectClassAction(const QString &className);
/// The world map, the town map and those that the game lists, by number.
QMap<int, QString> destinationNames(const Map &map);

} // namespace lozenge
