// Small pieces that panels and dialogs share.
#pragma once

#include <QLabel>
#include <QToolButton>

class QLineEdit;

namespace lozenge {

/// A label that never takes its text for markup. Use it for anything that a user or a file wrote.
QLabel *plainLabel(const QString &text = {}, QWidget *parent = nullptr);
/// A plain, wrapped label in the muted colour, for help beside a field and for empty panels.
QLabel *helpLabel(const QString &text = {}, QWidget *parent = nullptr);
/// Text for a tool tip, which would otherwise guess at markup.
QString plainToolTip(const QString &text);
/// Text for a menu item, tab or button, where & would otherwise mark a shortcut.
QString plainMenuText(QString text);

/// A flat icon button. `name` is its tool tip and its accessible name.
QToolButton *iconButton(const QString &iconName, const QString &name, QWidget *parent = nullptr);
QToolButton *actionButton(QAction *action, QWidget *parent = nullptr);
/// It is made with the first text, as loading its picture would slow the start.
void addClearButton(QLineEdit &field);

/// A message box in plain text. Returns the index of the chosen button, or -1 if it was dismissed.
/// The first button is the default; the last one is also Esc.
int ask(QWidget *parent, const QString &text, const QString &details, const QStringList &buttons);

} // namespace lozenge
