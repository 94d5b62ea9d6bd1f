#include "widgets/key_bindings.h"

#include <QAction>
#include <QSettings>

namespace lozenge {
namespace {

QString bindingKey(const QAction &action) { return "keys/" + action.objectName(); }

void showKeys(QAction &action, const QList<QKeySequence> &keys)
{
    action.setShortcuts(keys);
    action.setToolTip(keys.isEmpty() ? actionTitle(action)
                                     : actionTitle(action) + " (" + keysText({keys.first()}) + ")");
}

} // namespace

void loadKeys(QAction &action, const QList<QKeySequence> &defaults)
{
    const QVariant stored = QSettings().value(bindingKey(action));
    QList<QKeySequence> keys = stored.isValid() ? QKeySequence::listFromString(stored.toString()) : defaults;
    keys.removeAll(QKeySequence());
    showKeys(action, keys);
}

void rebindKeys(QAction &action, const QList<QKeySequence> &keys, const QList<QKeySequence> &defaults)
{
    if (keys == defaults)
        QSettings().remove(bindingKey(action));
    else
        QSettings().setValue(bindingKey(action), QKeySequence::listToString(keys));
    showKeys(action, keys);
}

QString actionTitle(const QAction &action) { return action.iconText().remove(QChar(u'…')); }

QString keysText(const QList<QKeySequence> &keys)
{
    QStringList names;
    for (const QKeySequence &key : keys)
        names.append(key.toString(QKeySequence::NativeText));
    return names.join(", ");
}

} // namespace lozenge
