#pragma once

namespace lozenge {

class PropertiesPanel;
class Workspace;

/// The panel of the project's stamps, templates and classes, and the command that saves a stamp. After the tiles and
/// the project.
void installPalette(Workspace &workspace, PropertiesPanel &properties);

} // namespace lozenge
