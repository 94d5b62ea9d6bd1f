#pragma once

namespace lozenge {

class Workspace;

/// Lists every action with its keys, and lets the user change them. A key that is taken moves to its new action.
void showKeysDialog(Workspace &workspace);

} // namespace lozenge
