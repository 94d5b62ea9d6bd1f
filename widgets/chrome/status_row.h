#pragma once

#include <QFrame>

class QToolButton;

namespace lozenge {

class Workspace;

/// Muted names with their values, in one line. Unlike a QLabel, new text costs no layout.
class PairStrip : public QWidget {
public:
    using Pairs = QList<std::pair<QString, QString>>;

    /// With `keyCaps`, the first of each pair is drawn as a key.
    PairStrip(const QString &name, bool keyCaps);
    void setPairs(Pairs pairs);
    QSize sizeHint() const override { return {0, fontMetrics().height() + 10}; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Pairs m_pairs;
    bool m_keyCaps;
};

/// The two lines under the canvas: the keys that apply now, and where the pointer is.
class StatusRow : public QFrame {
    Q_OBJECT

public:
    explicit StatusRow(Workspace &workspace);

private:
    void showHints();
    void showPointer();
    void showView();

    Workspace &m_workspace;
    PairStrip *m_hints;
    PairStrip *m_pointer;
    PairStrip *m_view;
};

} // namespace lozenge
