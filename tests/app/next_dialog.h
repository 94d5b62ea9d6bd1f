#pragma once

#include <QApplication>
#include <QDialog>
#include <QTest>
#include <QTimer>

namespace lozenge::test {

/// Does this to the next modal dialog, which must be of that class, and accepts it unless it has closed.
template <class Dialog = QDialog>
void inNextDialog(const std::function<void(std::type_identity_t<Dialog> &)> &act)
{
    QTimer::singleShot(0, [act] {
        auto *dialog = qobject_cast<Dialog *>(QApplication::activeModalWidget());
        QVERIFY(dialog);
        act(*dialog);
        if (dialog->isVisible())
            dialog->accept();
    });
}

} // namespace lozenge::test
