#pragma once

namespace lozenge {

class PropertiesPanel;
class Workspace;

/// The object tools, their actions and the object list.
void installObjects(Workspace &workspace, PropertiesPanel &properties);

/// Selects the object, and brings it into view if it is not.
void showObject(Workspace &workspace, int id);
/// What can be done to the selected objects, at the pointer.
void showObjectMenu(Workspace &workspace);

} // namespace lozenge
