#pragma once

#include <QString>

namespace lozenge {

class Workspace;

void installTemplateActions(Workspace &workspace);
/// Puts the template into the current document's brush, and chooses the tool that places it.
void chooseTemplate(Workspace &workspace, const QString &path);

} // namespace lozenge
