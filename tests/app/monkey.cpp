#include "tests/app/monkey.h"

#include <QAction>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QPointer>
#include <QScopedValueRollback>
#include <QTest>
#include <QThread>
#include <QWindow>

namespace lozenge::test {
namespace {

QWidget *frontWindow(QWidget &main)
{
    if (QWidget *popup = QApplication::activePopupWidget())
        return popup;
    if (QWidget *modal = QApplication::activeModalWidget())
        return modal;
    QWidget *active = QApplication::activeWindow();
    return active && active->isVisible() ? active : &main;
}

void protectPathFields(const QWidget &window)
{
    for (QLineEdit *field : window.findChildren<QLineEdit *>()) {
        if (field->text().contains(u'/') && field->window()->inherits("QDialog"))
            field->setReadOnly(true);
    }
}

} // namespace

Monkey::Monkey(WindowFixture &fixture, QString folder, unsigned seed)
    : m_fixture(fixture), m_folder(std::move(folder)), m_random(seed)
{
}

int Monkey::play(int events)
{
    QEventLoop loop;
    m_loop = &loop;
    m_wanted = events;
    m_sinceIdle.start();
    QTimer::singleShot(0, this, &Monkey::step);
    loop.exec();
    return m_made;
}

void Monkey::step()
{
    constexpr int kLongestWait = 3000; // Milliseconds, before it cancels a task.
    QWidget *front = frontWindow(m_fixture.window);
    const bool busy = m_fixture.workspace().isBusy();
    const bool done = m_made >= m_wanted || !m_fixture.window.isVisible();
    // The next step is booked first, as this one may open a dialog and not return until a later one closes it.
    QTimer::singleShot(busy ? 10 : 0, this, &Monkey::step);
    // Qt Test processes events as it sends its own. A step begins inside another only in a dialog that is still open.
    const int loopLevel = thread()->loopLevel();
    if (m_stepLoopLevel == loopLevel || (m_stepLoopLevel != 0 && front == &m_fixture.window))
        return;
    const QScopedValueRollback running(m_stepLoopLevel, loopLevel);
    if (done && front == &m_fixture.window && !busy) {
        m_loop->quit();
        return;
    }
    if (!busy)
        m_sinceIdle.start();
    if (busy && m_sinceIdle.elapsed() < kLongestWait)
        return;
    if (auto *chooser = qobject_cast<QFileDialog *>(front)) {
        answerFileDialog(*chooser);
    } else if (busy) {
        QTest::keyClick(front, Qt::Key_Escape);
    } else if (front != &m_fixture.window && (done || below(40) == 0)) {
        front->close();
    } else {
        if (!front->isActiveWindow() && !QApplication::activePopupWidget())
            front->activateWindow();
        protectPathFields(*front);
        act(*front);
    }
}

void Monkey::answerFileDialog(QFileDialog &dialog)
{
    // The second visit cancels a dialog that did not like the answer.
    const bool answered = dialog.property("answered").toBool();
    dialog.setProperty("answered", true);
    QStringList names = QDir(m_folder).entryList(QDir::Files);
    if (dialog.acceptMode() == QFileDialog::AcceptSave)
        names = {"a", "b", "c.tmx", "d.tmj", "e.map", "f.tsx", "map.tmx"};
    else if (dialog.fileMode() == QFileDialog::Directory)
        names = {"."};
    chooseInFileDialog(dialog, answered || m_made >= m_wanted ? QString() : m_folder + u'/' + oneOf(names));
}

void Monkey::act(QWidget &front)
{
    const int choice = below(100);
    if (choice < 8 && &front == &m_fixture.window) {
        useCommand();
        return;
    }
    ++m_made;
    if (choice < 60)
        drag(front);
    else if (choice < 65)
        scroll(front);
    else
        type(front);
}

/// Small controls are as likely as large ones, and the canvas gets half of the main window's share.
QPoint Monkey::somewhereIn(QWidget &front)
{
    QList<QWidget *> widgets = front.findChildren<QWidget *>();
    widgets.removeIf([&](const QWidget *widget) {
        return !widget->isVisible() || widget->window() != &front || widget->size().isEmpty();
    });
    widgets.append(&front);
    const Canvas *canvas = m_fixture.workspace().canvas();
    const bool onCanvas = canvas && &front == &m_fixture.window && !canvas->size().isEmpty() && below(2) == 0;
    const QWidget *target = onCanvas ? canvas : oneOf(widgets);
    const int x = below(target->width());
    return target->mapTo(&front, QPoint(x, below(target->height())));
}

Qt::KeyboardModifiers Monkey::someModifiers()
{
    Qt::KeyboardModifiers modifiers;
    for (const Qt::KeyboardModifier modifier : {Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier})
        modifiers.setFlag(modifier, below(9) == 0);
    return modifiers;
}

/// A drag of no moves is a click. Now and then a key is pressed in the middle of one.
void Monkey::drag(QWidget &front)
{
    const QPointer window = front.windowHandle();
    const Qt::MouseButton button = below(5) > 0 ? Qt::LeftButton : below(3) > 0 ? Qt::RightButton : Qt::MiddleButton;
    const Qt::KeyboardModifiers modifiers = someModifiers();
    QPoint at = somewhereIn(front);
    const auto send = [&](QTest::MouseAction action) {
        // Qt Test takes the null point for the window's centre, and warns about points outside.
        const QPointer<QWindow> target =
            window && window->isVisible() ? window.data() : m_fixture.window.windowHandle();
        const QPoint inside(std::clamp(at.x(), 1, std::max(1, target->width() - 1)),
                            std::clamp(at.y(), 0, std::max(0, target->height() - 1)));
        if (target == window || action == QTest::MouseRelease)
            QTest::mouseEvent(action, target, action == QTest::MouseMove ? Qt::NoButton : button, modifiers, inside);
    };
    send(QTest::MouseMove);
    if (below(12) == 0) {
        send(QTest::MouseDClick);
        return;
    }
    send(QTest::MousePress);
    for (int moves = below(2) * below(5); moves > 0 && window; --moves) {
        at.rx() += below(241) - 120;
        at.ry() += below(241) - 120;
        send(QTest::MouseMove);
        if (below(25) == 0)
            type(*frontWindow(m_fixture.window));
    }
    send(QTest::MouseRelease);
}

void Monkey::scroll(QWidget &front)
{
    const QPoint at = somewhereIn(front);
    QWidget *target = front.childAt(at) ? front.childAt(at) : &front;
    const QPoint angle(0, below(2) == 0 ? 120 : -120);
    QWheelEvent event(target->mapFrom(&front, at), front.mapToGlobal(at), {}, angle, Qt::NoButton, someModifiers(),
                      Qt::NoScrollPhase, false);
    QApplication::sendEvent(target, &event);
}

void Monkey::type(QWidget &front)
{
    static constexpr std::array kKeys{Qt::Key_Return, Qt::Key_Return, Qt::Key_Escape, Qt::Key_Tab,    Qt::Key_Backspace,
                                      Qt::Key_Delete, Qt::Key_Left,   Qt::Key_Right,  Qt::Key_Up,     Qt::Key_Down,
                                      Qt::Key_Down,   Qt::Key_Home,   Qt::Key_End,    Qt::Key_PageUp, Qt::Key_PageDown,
                                      Qt::Key_F2,     Qt::Key_F6,     Qt::Key_Space};
    // There is no slash among them, so what is typed is never a path.
    static const QByteArray characters = "abcdefghijklmnoprstuvwxyz00112233456789-,.[]<&% ";
    if (qobject_cast<QFileDialog *>(&front))
        return;
    protectPathFields(front);
    const Qt::KeyboardModifiers modifiers = someModifiers();
    const QPointer window = front.windowHandle();
    const bool isCharacter = below(5) < 3;
    const char character = oneOf(characters);
    const Qt::Key key = isCharacter ? QTest::asciiToKey(character) : oneOf(kKeys);
    for (const bool press : {true, false}) {
        if (window)
            QTest::simulateEvent(window, press, key, modifiers, isCharacter ? QString(character) : QString(), false);
    }
}

/// Menus are deep and most keys are rare, so commands are also picked directly. These do not count as events.
void Monkey::useCommand()
{
    const Workspace::RegisteredAction entry = oneOf(m_fixture.workspace().actions());
    if (entry.spec.id != "file.quit" && entry.action->isEnabled())
        entry.action->trigger();
}

} // namespace lozenge::test
