#pragma once

#include "app/main_window.h"
#include "widgets/canvas/canvas.h"

#include <QEvent>

class QFileDialog;

namespace lozenge::test {

/// An empty path cancels.
void chooseInFileDialog(QFileDialog &dialog, const QString &path);

/// The real main window, shown and active, with fresh settings. Input goes in as real events.
/// The welcome screen's pictures cost more than most tests, so it is not painted until its updates are enabled.
class WindowFixture {
public:
    /// A restart keeps the settings and the recovery copies that the window before it left.
    enum class Start : std::uint8_t { Fresh, Restart };

    explicit WindowFixture(Start start = Start::Fresh);
    /// With the map open in an untitled tab.
    explicit WindowFixture(Map map);

    Workspace &workspace() { return window.workspace(); }
    Document &document() { return *workspace().document(); }
    Canvas &canvas() { return *workspace().canvas(); }

    /// Opens the file in a tab, as File > Open does.
    void open(const QString &path);
    /// The texts of the current tab's banners, a line each.
    QString banners();
    void clickBanner(const QString &button);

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
    /// In a file dialog the answer is the path to choose.
    void answerNext(const QString &button);

    /// The ids of the actions that any window of this program has had triggered, by key, button or trigger().
    static QSet<QString> &triggeredActions();

    /// Off for tests that run actions blindly, without a look at what each one did.
    bool countsActions = true;
    MainWindow window;
    std::vector<Notice> notices;
    QStringList asked;

private:
    explicit WindowFixture(bool prepared);
    void answerDialog();
    void send(QEvent::Type type, ScreenPoint point, Qt::MouseButton button, Qt::KeyboardModifiers modifiers);

    Qt::MouseButtons m_held;
    QStringList m_answers;
    QTimer m_answerer;
};

} // namespace lozenge::test
