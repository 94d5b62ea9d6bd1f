#pragma once

namespace lozenge {

class Document;
class Workspace;

/// Shows the dialog for the current map, and exports.
void chooseGameExport(Workspace &workspace);
/// False when the current map's last export was not for a game.
bool repeatGameExport(Workspace &workspace);
/// Another kind of export is now the map's last.
void forgetGameExport(Document &document);

} // namespace lozenge
