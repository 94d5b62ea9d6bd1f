#pragma once

namespace lozenge {

class Workspace;

/// A pop-up that finds any action by words of its name or menu, and runs it.
void showCommandPalette(Workspace &workspace);

} // namespace lozenge
