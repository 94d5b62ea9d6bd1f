// The workspace's actions as users find them: by menu.
#pragma once

#include "widgets/workspace.h"

namespace lozenge {

/// With its menu mark.
QString menuTitle(Menu menu);
/// "View > Panels"
QString menuPath(const ActionSpec &spec);
std::vector<const Workspace::RegisteredAction *> actionsInMenuOrder(const Workspace &workspace);

} // namespace lozenge
