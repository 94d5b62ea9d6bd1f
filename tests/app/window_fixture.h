#pragma once

#include "app/main_window.h"
#include "widgets/canvas/canvas.h"

namespace lozenge::test {

/// The real main window, shown and active, with fresh settings. Input goes in as real events.
class WindowFixture {
public:
    WindowFixture();
    /// With the map open in an untitled tab.
    explicit WindowFixture(Map map);

    Workspace &workspace() { return window.workspace(); }
    Document &document() { return *workspace().document(); }
    Canvas &canvas() { return *workspace().canvas(); }

    /// Fails the test if there is no such action, or it is disabled.
    void trigger(const QString &actionId);
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// Where the centre of a cell of the current layer is.
    ScreenPoint at(Cell cell);
    void move(ScreenPoint point, Qt::KeyboardModifiers modifiers = {});
    void press(ScreenPoint point, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {});
    void release(ScreenPoint point, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {});
    /// One point is a click.
    void drag(const std::vector<ScreenPoint> &points, Qt::KeyboardModifiers modifiers = {},
              Qt::MouseButton button = Qt::LeftButton);
    /// Waits for background tasks and for painting.
    void settle();
    /// Clicks the button with this text in the next message box, and keeps that box's text in `asked`.
    void answerNext(const QString &button);

    MainWindow window;
    std::vector<Notice> notices;
    QStringList asked;

private:
    explicit WindowFixture(bool settingsCleared);
    void send(QEvent::Type type, ScreenPoint point, Qt::MouseButton button, Qt::KeyboardModifiers modifiers);

    Qt::MouseButtons m_held;
    QStringList m_answers;
    QTimer m_answerer;
};

} // namespace lozenge::test
