#pragma once

#include <QWidget>

class QVBoxLayout;

namespace lozenge {

class Inspector;
class TraceView;

/// A page of the inspector. It is brought up to date only while it is in sight and there is a document.
class InspectorPage : public QWidget {
    Q_OBJECT

protected:
    explicit InspectorPage(Inspector &inspector);

    virtual void refresh() = 0;
    void showEvent(QShowEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

    Inspector &inspector() const { return m_inspector; }
    /// The part that scrolls, and the part that stays under it.
    QVBoxLayout &body() const { return *m_body; }
    QVBoxLayout &footer() const { return *m_footer; }
    /// Adds a heading to the body, and returns the room under it.
    QVBoxLayout &addSection(const QString &title);
    /// Adds one to the body. Typing in it moves the pin.
    TraceView *addTraceView(const QString &name);
    void copy(const QString &text, const QString &notice);

private:
    void refreshIfInSight();

    Inspector &m_inspector;
    QVBoxLayout *m_body;
    QVBoxLayout *m_footer;
};

QWidget *makeTracePage(Inspector &inspector);
QWidget *makeGridPage(Inspector &inspector);
QWidget *makeComparePage(Inspector &inspector);
QWidget *makeCodePage(Inspector &inspector);

} // namespace lozenge
