#include "widgets/dialogs/dialog_fitting.h"

#include <QApplication>
#include <QDialog>
#include <QScreen>

namespace lozenge {
namespace {

class DialogFitter : public QObject {
public:
    using QObject::QObject;

private:
    bool eventFilter(QObject *target, QEvent *event) override
    {
        auto *dialog =
            event->type() == QEvent::Show && !event->spontaneous() ? qobject_cast<QDialog *>(target) : nullptr;
        if (!dialog)
            return false;
        const QSize room = dialog->screen()->availableSize().shrunkBy({4, 40, 4, 10}); // Less the title bar and frame.
        if (dialog->size().boundedTo(room) != dialog->size())
            dialog->resize(dialog->size().boundedTo(room));
        return false;
    }
};

} // namespace

void keepDialogsOnScreen(QObject *owner) { QApplication::instance()->installEventFilter(new DialogFitter(owner)); }

} // namespace lozenge
