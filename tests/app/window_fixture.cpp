#include "tests/app/window_fixture.h"

#include "core/map/qt_geometry.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QMessageBox>
#include <QSettings>
#include <QTest>
#include <QtTestGui>

namespace lozenge::test {
namespace {

bool clearSettings()
{
    QSettings().clear();
    return true;
}

} // namespace

WindowFixture::WindowFixture() : WindowFixture(clearSettings()) {}

WindowFixture::WindowFixture(bool /*settingsCleared*/)
{
    QObject::connect(&workspace(), &Workspace::noticed, &m_answerer,
                     [this](const Notice &notice) { notices.push_back(notice); });
    m_answerer.callOnTimeout([this] {
        const auto *box = qobject_cast<QMessageBox *>(QApplication::activeModalWidget());
        if (!box)
            return;
        asked.append(box->text());
        const QString wanted = m_answers.takeFirst();
        if (m_answers.isEmpty())
            m_answerer.stop();
        const QList<QAbstractButton *> buttons = box->buttons();
        const auto button = std::ranges::find(buttons, wanted, &QAbstractButton::text);
        (button == buttons.end() ? box->escapeButton() : *button)->click();
        QVERIFY2(button != buttons.end(), qPrintable("no button " + wanted));
    });
    window.resize(1200, 800);
    window.show();
    window.activateWindow();
    QVERIFY(QTest::qWaitFor([this] { return window.isActiveWindow(); }));
}

WindowFixture::WindowFixture(Map map) : WindowFixture()
{
    workspace().addEditor(std::make_unique<Document>(std::move(map)));
    settle();
}

void WindowFixture::trigger(const QString &actionId)
{
    QAction *action = workspace().action(actionId);
    QVERIFY2(action && action->isEnabled(), qPrintable(actionId));
    action->trigger();
    settle();
}

void WindowFixture::key(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    QTest::keyClick(window.windowHandle(), key, modifiers);
    settle();
}

ScreenPoint WindowFixture::at(Cell cell)
{
    return canvas().camera().toScreen(canvas().currentLayer().shiftedGrid().centre(cell));
}

void WindowFixture::send(QEvent::Type type, ScreenPoint point, Qt::MouseButton button, Qt::KeyboardModifiers modifiers)
{
    QWidget *viewport = canvas().viewport();
    QMouseEvent event(type, toQt(point), viewport->mapToGlobal(toQt(point)), button, m_held, modifiers);
    QApplication::sendEvent(viewport, &event);
}

void WindowFixture::move(ScreenPoint point, Qt::KeyboardModifiers modifiers)
{
    send(QEvent::MouseMove, point, Qt::NoButton, modifiers);
}

void WindowFixture::press(ScreenPoint point, Qt::MouseButton button, Qt::KeyboardModifiers modifiers)
{
    m_held |= button;
    send(QEvent::MouseButtonPress, point, button, modifiers);
}

void WindowFixture::release(ScreenPoint point, Qt::MouseButton button, Qt::KeyboardModifiers modifiers)
{
    m_held.setFlag(button, false);
    send(QEvent::MouseButtonRelease, point, button, modifiers);
}

void WindowFixture::drag(const std::vector<ScreenPoint> &points, Qt::KeyboardModifiers modifiers,
                         Qt::MouseButton button)
{
    move(points.front(), modifiers);
    press(points.front(), button, modifiers);
    for (const ScreenPoint point : std::span(points).subspan(1))
        move(point, modifiers);
    release(points.back(), button, modifiers);
    settle();
}

void WindowFixture::settle()
{
    constexpr int kPatience = 60'000; // Milliseconds.
    if (workspace().isBusy()) {
        QVERIFY(QTest::qWaitFor([this] { return !workspace().isBusy(); }, kPatience));
        window.activateWindow();
    }
    QApplication::processEvents();
    QApplication::processEvents();
}

void WindowFixture::answerNext(const QString &button)
{
    m_answers.append(button);
    m_answerer.start(1);
}

} // namespace lozenge::test
