#pragma once

#include <QLabel>
#include <QPainter>

namespace lozenge {

/// One line of plain text that takes whatever width it is given.
class ElidedLabel : public QLabel {
public:
    ElidedLabel()
    {
        setTextFormat(Qt::PlainText);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    }

    void setMuted(bool muted)
    {
        m_muted = muted;
        update();
    }

protected:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        QPainter painter(this);
        painter.setPen(palette().color(m_muted ? QPalette::PlaceholderText : QPalette::WindowText));
        painter.drawText(contentsRect(), Qt::AlignVCenter | Qt::TextSingleLine,
                         fontMetrics().elidedText(text().left(200), Qt::ElideRight, contentsRect().width()));
    }

private:
    bool m_muted = false;
};

} // namespace lozenge
