#include "widgets/chrome/toast.h"

#include "widgets/controls.h"

#include <QAccessible>
#include <QHBoxLayout>
#include <QPushButton>
#include <QStyle>

namespace lozenge {

Toast::Toast(QWidget *parent) : QFrame(parent), m_label(plainLabel()), m_button(new QPushButton)
{
    setObjectName("toast");
    setAttribute(Qt::WA_NoMousePropagation);
    m_label->setWordWrap(true);
    m_button->setFocusPolicy(Qt::NoFocus);
    QToolButton *dismiss = iconButton("close", tr("Dismiss"));
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(14, 6, 6, 6);
    row->addWidget(m_label, 1);
    row->addWidget(m_button);
    row->addWidget(dismiss);
    m_timer.setSingleShot(true);
    m_timer.callOnTimeout(this, &QWidget::hide);
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    connect(m_button, &QPushButton::clicked, this, &Toast::applyFix);
    hide();
}

void Toast::announce(const Notice &notice)
{
    m_fix = notice.fix;
    m_label->setText(notice.text);
    m_label->setFixedWidth(
        std::min(m_label->fontMetrics().size(0, notice.text).width() + 4, parentWidget()->width() / 2));
    m_button->setText(plainMenuText(notice.fixLabel));
    m_button->setVisible(static_cast<bool>(m_fix));
    setProperty("problem", notice.isProblem);
    style()->polish(this);
    layout()->activate();
    const int wanted = layout()->sizeHint().width();
    resize(wanted, layout()->totalHeightForWidth(wanted));
    move((parentWidget()->width() - width()) / 2, parentWidget()->height() - height() - 70);
    show();
    raise();
    m_timer.start((notice.isProblem || m_fix ? 7000 : 2500)
                  + 30 * static_cast<int>(std::min<qsizetype>(notice.text.size(), 400)));
    setAccessibleName(notice.text);
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

void Toast::applyFix()
{
    if (!hasFix())
        return;
    hide();
    std::exchange(m_fix, {})();
}

} // namespace lozenge
