#pragma once

#include "app/cli/command.h"

namespace lozenge::cli {

Command diffCommand();
Command mergeCommand();
Command setupGitCommand();

} // namespace lozenge::cli
