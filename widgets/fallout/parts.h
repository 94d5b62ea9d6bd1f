// The parts of installFallout().
#pragma once

#include <QStringList>

namespace lozenge {

class Document;
class Workspace;

/// The setting, its dialog, and the art of open maps that follows it.
void installGameFolders(Workspace &workspace);
/// Makes its game read its files again.
void rereadGame(Document &document);
void installPrototypePanel(Workspace &workspace);
/// The type filter, the open roof, the time of day and the status bar's numbers.
void installFalloutView(Workspace &workspace);
/// Blocked hexes, the start, destinations, and the reach of spatial scripts, the player and the screen.
void installFalloutOverlays(Workspace &workspace);
void installGoToHex(Workspace &workspace);
void installBuildTool(Workspace &workspace);
/// The map's entry in maps.txt, and its .gam file.
void installEnrolment(Workspace &workspace);
void installPlayInGame(Workspace &workspace);

void editFalloutHeader(Workspace &workspace);
/// Of the selected exit grids, stairs, ladders or elevators.
void editDestination(Workspace &workspace);
/// Of the one selected critter or container.
void editInventory(Workspace &workspace);

/// As fallout::objectClasses(), but in the plural, for menus.
QStringList objectClassTitles();
/// The title of the View menu's submenu.
QString falloutViewMenu();
/// The action that shows objects of this class.
QString objectClassAction(const QString &className);

} // namespace lozenge
