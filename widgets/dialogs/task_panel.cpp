#include "widgets/dialogs/task_panel.h"

#include "core/base/tr.h"
#include "widgets/controls.h"

#include <QAction>
#include <QApplication>
#include <QKeyEvent>
#include <QPointer>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>
#include <QVBoxLayout>

namespace lozenge {
namespace {

constexpr QLatin1StringView kTaskPanelName{"task"};

bool isInTaskPanel(const QObject *object)
{
    while (object && object->objectName() != kTaskPanelName)
        object = object->parent();
    return object != nullptr;
}

/// Holds input back from the start. Its panel appears only if the wait is long, and is no window of its own: one that
/// comes and goes within moments can take the keyboard with it.
class TaskWait : public QObject {
public:
    TaskWait(QWidget *window, QString title, std::shared_ptr<Progress> progress, std::future<void> running,
             std::function<void(std::future<void> &)> finish)
        : QObject(window), m_window(window), m_modal(QApplication::activeModalWidget()), m_title(std::move(title)),
          m_progress(std::move(progress)), m_running(std::move(running)), m_finish(std::move(finish))
    {
        constexpr int kUnseenTime = 400; // Milliseconds.
        QApplication::instance()->installEventFilter(this);
        m_timer.callOnTimeout(this, &TaskWait::poll);
        m_timer.start(10);
        QTimer::singleShot(kUnseenTime, this, &TaskWait::appear);
    }
    ~TaskWait() override
    {
        if (m_running.valid())
            m_progress->cancelled = true;
    }

private:
    bool eventFilter(QObject *target, QEvent *event) override
    {
        const auto *widget = qobject_cast<QWidget *>(target);
        // A question that came up meanwhile can be answered.
        if (!widget || (widget->window()->isModal() && widget->window() != m_modal))
            return false;
        switch (event->type()) {
        case QEvent::ShortcutOverride: // The key then arrives as a press.
            event->accept();
            return true;
        case QEvent::KeyPress:
            noteKey(*static_cast<QKeyEvent *>(event), *widget);
            return true;
        case QEvent::Close:
            if (event->spontaneous())
                event->ignore();
            return event->spontaneous();
        case QEvent::MouseButtonPress:
        case QEvent::MouseButtonDblClick:
        case QEvent::MouseMove:
        case QEvent::Wheel:
        case QEvent::NativeGesture:
        case QEvent::ContextMenu:
        case QEvent::InputMethod:
        case QEvent::DragEnter:
        case QEvent::Drop:
            return !isInTaskPanel(widget);
        default:
            return false;
        }
    }

    /// A tool's key is kept for afterwards, or the drag that follows it would be another tool's.
    void noteKey(const QKeyEvent &key, const QWidget &target)
    {
        if (key.key() == Qt::Key_Escape)
            cancel();
        for (QAction *action :
             target.testAttribute(Qt::WA_InputMethodEnabled) ? QList<QAction *>() : m_window->actions()) {
            if (action->objectName().startsWith(u"tool.") && action->shortcuts().contains(key.keyCombination()))
                m_tool = action;
        }
    }

    void cancel()
    {
        m_progress->cancelled = true;
        m_title = Tr::tr("Cancelling…");
    }

    void appear()
    {
        if (!m_timer.isActive())
            return;
        QWidget *active = QApplication::activeWindow();
        QWidget *host = m_modal && m_modal->isVisible() ? m_modal.data()
            : active && !active->isModal()              ? active
                                                        : m_window->window();
        m_panel = new QFrame(host);
        m_panel->setObjectName(kTaskPanelName);
        m_panel->setAccessibleName(Tr::tr("Working"));
        m_label = plainLabel(m_title);
        m_label->setWordWrap(true);
        m_bar = new QProgressBar;
        m_bar->setTextVisible(false);
        m_bar->setAccessibleName(m_title);
        auto *button = new QPushButton(Tr::tr("Cancel"));
        button->setFocusPolicy(Qt::NoFocus);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, &TaskWait::cancel);
        auto *layout = new QVBoxLayout(m_panel);
        layout->setContentsMargins(16, 14, 16, 12);
        layout->addWidget(m_label);
        layout->addWidget(m_bar);
        layout->addWidget(button, 0, Qt::AlignRight);
        m_panel->setFixedWidth(std::min(380, host->width()));
        m_panel->show();
        m_panel->adjustSize();
        showProgress();
    }

    void showProgress()
    {
        const int percent = static_cast<int>(m_progress->fraction * 100);
        m_label->setText(m_title);
        m_bar->setMaximum(percent > 0 ? 100 : 0);
        m_bar->setValue(percent);
        m_panel->move(m_panel->parentWidget()->rect().center() - m_panel->rect().center());
    }

    void poll()
    {
        if (m_panel)
            showProgress();
        if (m_running.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            return;
        m_timer.stop();
        QApplication::instance()->removeEventFilter(this);
        delete m_panel;
        m_finish(m_running);
        if (m_tool && m_tool->isEnabled())
            m_tool->trigger();
        deleteLater();
    }

    QWidget *m_window;
    QPointer<QWidget> m_modal; ///< The dialog that the work was started from, if any.
    QString m_title;
    std::shared_ptr<Progress> m_progress;
    std::future<void> m_running;
    std::function<void(std::future<void> &)> m_finish;
    QTimer m_timer;
    QPointer<QAction> m_tool;
    QPointer<QFrame> m_panel;
    QLabel *m_label = nullptr;
    QProgressBar *m_bar = nullptr;
};

} // namespace

void showTaskPanel(QWidget *window, const QString &title, std::shared_ptr<Progress> progress, std::future<void> running,
                   std::function<void(std::future<void> &)> finish)
{
    new TaskWait(window, title, std::move(progress), std::move(running), std::move(finish));
}

} // namespace lozenge
