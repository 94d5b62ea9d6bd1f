#include "tests/app/window_fixture.h"

#include "core/map/qt_geometry.h"
#include "widgets/editor.h"
#include "widgets/settings.h"
#include "widgets/welcome/welcome.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>
#include <QTest>
#include <QtTestGui>

namespace lozenge::test {
namespace {

/// The offscreen platform warns of each thing that it leaves to a window manager.
void muteOffscreenWarnings()
{
    static QtMessageHandler next = nullptr;
    static const QtMessageHandler filter = [](QtMsgType type, const QMessageLogContext &context, const QString &text) {
        if (!text.startsWith(u"This plugin does not support"))
            next(type, context, text);
    };
    if (const QtMessageHandler before = qInstallMessageHandler(filter); before != filter)
        next = before;
}

bool prepareHome(WindowFixture::Start start)
{
    muteOffscreenWarnings();
    if (start == WindowFixture::Start::Fresh) {
        QSettings().clear();
        QDir(dataFolder("recovery")).removeRecursively();
    }
    return true;
}

QList<QWidget *> shownBanners(const Workspace &workspace)
{
    QList<QWidget *> strips = workspace.editor()->findChildren<QWidget *>("banner");
    strips.removeIf([](const QWidget *strip) { return strip->isHidden(); });
    return strips;
}

} // namespace

WindowFixture::WindowFixture(Start start) : WindowFixture(prepareHome(start)) {}

WindowFixture::WindowFixture(bool /*prepared*/)
{
    QObject::connect(&workspace(), &Workspace::noticed, &m_answerer,
                     [this](const Notice &notice) { notices.push_back(notice); });
    for (const Workspace::RegisteredAction &entry : workspace().actions()) {
        const auto count = [this, id = entry.spec.id] {
            if (countsActions)
                triggeredActions().insert(id);
        };
        if (const QMenu *menu = entry.action->menu())
            QObject::connect(menu, &QMenu::triggered, &m_answerer, count);
        else
            QObject::connect(entry.action, &QAction::triggered, &m_answerer, count);
    }
    m_answerer.callOnTimeout([this] { answerDialog(); });
    window.findChild<Welcome *>()->setUpdatesEnabled(false);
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

QSet<QString> &WindowFixture::triggeredActions()
{
    static QSet<QString> ids;
    return ids;
}

void WindowFixture::answerDialog()
{
    const auto *box = qobject_cast<QMessageBox *>(QApplication::activeModalWidget());
    auto *chooser = qobject_cast<QFileDialog *>(QApplication::activeModalWidget());
    if (!box && !chooser)
        return;
    const QString wanted = m_answers.takeFirst();
    if (m_answers.isEmpty())
        m_answerer.stop();
    if (chooser) {
        chooseInFileDialog(*chooser, wanted);
        return;
    }
    asked.append(box->text());
    const QList<QAbstractButton *> buttons = box->buttons();
    const auto button = std::ranges::find(buttons, wanted, &QAbstractButton::text);
    (button == buttons.end() ? box->escapeButton() : *button)->click();
    QVERIFY2(button != buttons.end(), qPrintable("no button " + wanted));
}

void chooseInFileDialog(QFileDialog &dialog, const QString &path)
{
    dialog.findChild<QAbstractItemView *>("listView")->clearSelection(); // It would win over the typed name.
    dialog.findChild<QLineEdit *>("fileNameEdit")->setText(path);
    // Queued, as accepting may ask a question of its own.
    QMetaObject::invokeMethod(&dialog, path.isEmpty() ? &QDialog::reject : &QDialog::accept, Qt::QueuedConnection);
}

void WindowFixture::open(const QString &path)
{
    window.files().open({path});
    settle();
}

QString WindowFixture::banners()
{
    QStringList texts;
    for (const QWidget *strip : shownBanners(workspace()))
        texts.append(strip->accessibleName());
    return texts.join(u'\n');
}

void WindowFixture::clickBanner(const QString &button)
{
    QList<QAbstractButton *> buttons;
    for (const QWidget *strip : shownBanners(workspace()))
        buttons += strip->findChildren<QAbstractButton *>();
    const auto found = std::ranges::find(buttons, button, &QAbstractButton::text);
    QVERIFY2(found != buttons.end(), qPrintable("no button " + button));
    (*found)->click();
    QApplication::processEvents();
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
    QVERIFY(!workspace().isBusy() || QTest::qWaitFor([this] { return !workspace().isBusy(); }, kPatience));
    // Without a window manager, nothing gives the focus back when a dialog closes.
    if (const QWidget *active = QApplication::activeWindow(); window.isVisible() && (!active || !active->isVisible()))
        window.activateWindow();
    QApplication::processEvents();
    QApplication::processEvents();
}

void WindowFixture::answerNext(const QString &button)
{
    m_answers.append(button);
    m_answerer.start(1);
}

} // namespace lozenge::test
