#include "widgets/dialogs/task_dialog.h"

#include "core/base/tr.h"
#include "widgets/controls.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>
#include <QVBoxLayout>
#include <QWindow>

namespace lozenge {
namespace {

class TaskDialog : public QDialog {
public:
    TaskDialog(QWidget *window, const QString &title, std::shared_ptr<Progress> progress, std::future<void> running,
               std::function<void(std::future<void> &)> finish)
        : QDialog(window), m_progress(std::move(progress)), m_running(std::move(running)), m_finish(std::move(finish)),
          m_label(plainLabel(title)), m_bar(new QProgressBar)
    {
        setObjectName("task");
        setWindowTitle(Tr::tr("Working"));
        setWindowModality(Qt::ApplicationModal);
        setMinimumWidth(360);
        m_bar->setTextVisible(false);
        m_bar->setAccessibleName(title);
        auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        connect(buttons, &QDialogButtonBox::rejected, this, &TaskDialog::reject);
        // Esc cancels. Space or Return, typed for the map a moment ago, must not.
        QPushButton *cancel = buttons->button(QDialogButtonBox::Cancel);
        cancel->setAutoDefault(false);
        setFocus();
        auto *layout = new QVBoxLayout(this);
        layout->addWidget(m_label);
        layout->addWidget(m_bar);
        layout->addWidget(buttons);
        connect(&m_timer, &QTimer::timeout, this, &TaskDialog::poll);
        m_timer.start(10);
        // It holds input back at once, but appears only if the wait is long: a window that comes and goes within
        // moments flickers, and can take the keyboard with it.
        constexpr int kUnseenTime = 400; // Milliseconds.
        setAttribute(Qt::WA_DontShowOnScreen);
        QTimer::singleShot(kUnseenTime, this, &TaskDialog::appear);
    }
    ~TaskDialog() override
    {
        if (m_running.valid())
            m_progress->cancelled = true;
    }

    void reject() override
    {
        m_progress->cancelled = true;
        m_label->setText(Tr::tr("Cancelling…"));
    }

private:
    void appear()
    {
        if (!m_timer.isActive())
            return;
        m_tookKeyboard = parentWidget()->isActiveWindow();
        hide();
        setAttribute(Qt::WA_DontShowOnScreen, false);
        show();
    }

    void poll()
    {
        const int percent = static_cast<int>(m_progress->fraction * 100);
        m_bar->setMaximum(percent > 0 ? 100 : 0);
        m_bar->setValue(percent);
        if (m_running.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            return;
        m_timer.stop();
        const bool handBack = isActiveWindow() || (m_tookKeyboard && !windowHandle()->isExposed());
        hide();
        if (handBack && !testAttribute(Qt::WA_DontShowOnScreen))
            parentWidget()->activateWindow();
        m_finish(m_running);
        deleteLater();
    }

    std::shared_ptr<Progress> m_progress;
    std::future<void> m_running;
    std::function<void(std::future<void> &)> m_finish;
    QLabel *m_label;
    QProgressBar *m_bar;
    QTimer m_timer;
    bool m_tookKeyboard = false;
};

} // namespace

void showTaskDialog(QWidget *window, const QString &title, std::shared_ptr<Progress> progress,
                    std::future<void> running, std::function<void(std::future<void> &)> finish)
{
    (new TaskDialog(window, title, std::move(progress), std::move(running), std::move(finish)))->show();
}

} // namespace lozenge
