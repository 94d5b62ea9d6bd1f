// The user's keys, stored under each action's id.
#pragma once

#include <QKeySequence>

class QAction;

namespace lozenge {

void loadKeys(QAction &action, const QList<QKeySequence> &defaults);
void rebindKeys(QAction &action, const QList<QKeySequence> &keys, const QList<QKeySequence> &defaults);
/// The action's text without its menu marks.
QString actionTitle(const QAction &action);
/// "Ctrl+Y, Ctrl+Shift+Z", as this system writes keys.
QString keysText(const QList<QKeySequence> &keys);

} // namespace lozenge
