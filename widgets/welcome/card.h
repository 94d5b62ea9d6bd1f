#pragma once

#include <QAbstractButton>

namespace lozenge {

/// A button that is mostly a picture, with a title and a caption under it. All text is shown as typed.
class Card : public QAbstractButton {
public:
    /// Pictures are this much wider than high.
    static constexpr double kAspect = 1.6;

    Card(const QString &title, const QString &caption);

    /// It is fitted into the card's frame.
    void setPicture(QImage picture);

    QSize sizeHint() const override;
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    int textHeight() const;

    QString m_title;
    QString m_caption;
    QImage m_picture;
    QImage m_scaled;
};

} // namespace lozenge
