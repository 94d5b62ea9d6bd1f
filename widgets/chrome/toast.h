#pragma once

#include "core/edit/tool.h"

#include <QFrame>
#include <QTimer>

class QLabel;
class QPushButton;

namespace lozenge {

/// Shows a notice for a few seconds, near the bottom of its parent.
class Toast : public QFrame {
    Q_OBJECT

public:
    explicit Toast(QWidget *parent);
    void announce(const Notice &notice);
    /// Does what the notice's button would, if one is showing.
    void applyFix();
    bool hasFix() const { return isVisible() && m_fix; }

private:
    QLabel *m_label;
    QPushButton *m_button;
    std::function<void()> m_fix;
    QTimer m_timer;
};

} // namespace lozenge
