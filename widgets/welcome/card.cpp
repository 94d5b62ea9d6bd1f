#include "widgets/welcome/card.h"

#include "widgets/controls.h"
#include "widgets/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>

namespace lozenge {

Card::Card(const QString &title, const QString &caption) : m_title(title), m_caption(caption)
{
    setAccessibleName(title);
    setAccessibleDescription(caption);
    setText(plainMenuText(title));
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
}

void Card::setPicture(QImage picture)
{
    m_picture = std::move(picture);
    m_scaled = {};
    update();
}

int Card::textHeight() const { return fontMetrics().height() * (m_caption.isEmpty() ? 1 : 2) + 16; }

QSize Card::sizeHint() const { return {100, heightForWidth(100)}; }

int Card::heightForWidth(int width) const { return qRound(width / kAspect) + textHeight(); }

void Card::paintEvent(QPaintEvent * /*event*/)
{
    const ThemeColors colors = themeColors();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QPainterPath outline;
    outline.addRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
    const bool lit = underMouse() || hasFocus();
    painter.fillPath(outline, lit ? colors.raised : colors.window);

    const QRect frame(0, 0, width(), height() - textHeight());
    painter.setClipPath(outline);
    painter.fillRect(frame, colors.surround);
    if (!m_picture.isNull()) {
        const QSize wanted = m_picture.size().scaled(frame.size() * devicePixelRatioF(), Qt::KeepAspectRatio);
        if (m_scaled.size() != wanted)
            m_scaled = m_picture.scaled(wanted, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        QRect place({}, wanted / devicePixelRatioF());
        place.moveCenter(frame.center());
        painter.drawImage(place, m_scaled);
    }
    painter.setClipping(false);
    painter.strokePath(outline, QPen(lit ? colors.accent : colors.border, 1));

    QRect line(10, frame.bottom() + 8, width() - 20, fontMetrics().height());
    const auto write = [&](const QString &text, const QColor &color, QFont::Weight weight) {
        QFont weighted = font();
        weighted.setWeight(weight);
        painter.setFont(weighted);
        painter.setPen(color);
        painter.drawText(line, Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(text, Qt::ElideMiddle, line.width()));
        line.translate(0, line.height() + 1);
    };
    write(m_title, colors.text, QFont::DemiBold);
    write(m_caption, colors.mutedText, QFont::Normal);
}

void Card::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        click();
    else
        QAbstractButton::keyPressEvent(event);
}

} // namespace lozenge
