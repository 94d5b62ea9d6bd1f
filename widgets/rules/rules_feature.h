#pragma once

class QWidget;

namespace lozenge {

class Inspector;

/// Adds the actions, the panel and a page of the inspector, and has each map's rules follow its edits.
void installRules(Inspector &inspector);
QWidget *makeRulesPage(Inspector &inspector);

} // namespace lozenge
