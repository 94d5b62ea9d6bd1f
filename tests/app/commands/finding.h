// Finding the controls that the tests of this folder use.
#pragma once

#include "core/edit/objects/object_store.h"
#include "tests/app/next_dialog.h"
#include "tests/app/window_fixture.h"
#include "tests/support/map_folder.h"
#include "tests/support/suite.h"
#include "tests/support/tile_helpers.h"

#include <QAbstractButton>
#include <QLineEdit>
#include <QMenu>
#include <QtTestWidgets>

namespace lozenge::test {

inline QAction *menuItem(const QMenu &menu, const QString &text)
{
    for (QAction *action : menu.actions()) {
        if (QAction *found = action->text() == text ? action
                : action->menu()                    ? menuItem(*action->menu(), text)
                                                    : nullptr)
            return found;
    }
    return nullptr;
}

/// Triggers an item of the menu that is open, at any depth.
inline void chooseInPopup(const QString &text)
{
    auto *menu = qobject_cast<QMenu *>(QApplication::activePopupWidget());
    QAction *item = menu ? menuItem(*menu, text) : nullptr;
    QVERIFY2(item && item->isEnabled(), qPrintable(text));
    menu->hide();
    item->trigger();
}

/// A shown one, by its text or its accessible name.
inline QAbstractButton *buttonCalled(const QWidget &within, const QString &name)
{
    for (QAbstractButton *button : within.findChildren<QAbstractButton *>()) {
        if (button->isVisible() && (button->text().remove(u'&') == name || button->accessibleName() == name))
            return button;
    }
    return nullptr;
}

inline void clickButton(const QWidget &within, const QString &name)
{
    QTRY_VERIFY2(buttonCalled(within, name), qPrintable(name));
    buttonCalled(within, name)->click();
}

inline void typeInNextDialog(const QString &text)
{
    inNextDialog([text](QDialog &dialog) { dialog.findChild<QLineEdit *>()->setText(text); });
}

inline const Map &mapIn(WindowFixture &fixture) { return fixture.document().map(); }

inline Object objectIn(WindowFixture &fixture, int id)
{
    const Object *object = findObject(mapIn(fixture), id);
    return object ? *object : Object();
}

inline QImage canvasPicture(WindowFixture &fixture) { return fixture.canvas().viewport()->grab().toImage(); }

} // namespace lozenge::test
