#pragma once

#include "widgets/properties/value_editors.h"

#include <QWidget>

class QMenu;
class QToolButton;

namespace lozenge {

class ElidedLabel;

/// One line of a form: a label, the value's editors, and a menu of what else can be done to the field.
class FieldRow : public QWidget {
    Q_OBJECT

public:
    /// `context` and `copied`, which rows share for copying and pasting, must outlive it.
    FieldRow(const Field &field, int depth, const FormContext &context, std::optional<Property> &copied);

    /// Fields with the same shape can be shown by the same row.
    static QString shapeOf(const Field &field, int depth);
    void present(Field field, bool open);
    /// The width at which its label is whole, and the width that the form gives to all labels.
    int wantedLabelWidth() const;
    void setLabelWidth(int width);
    const Field &field() const { return m_field; }
    /// In the order in which Tab visits them.
    QList<QWidget *> controls() const;
    void startTyping();
    /// The caller owns it. Empty when there is nothing to offer.
    QMenu *makeMenu();

signals:
    void openChanged(bool open);
    /// The field with this key is about to appear.
    void adding(const QString &key);

protected:
    void mousePressEvent(QMouseEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    int lineHeight() const { return fontMetrics().height() + 7; }
    int labelStart() const;
    void popUpMenu(QPoint globalPosition);
    void fillAddItems(QMenu &menu);
    void askForProperty();
    void askForName();
    void addProperty(const Property &property);

    const FormContext &m_context;
    std::optional<Property> &m_copied;
    Field m_field;
    int m_depth;
    bool m_wraps;
    int m_labelWidth = 0;
    bool m_open = false;
    ElidedLabel *m_label;
    QToolButton *m_toggle = nullptr;
    QToolButton *m_button = nullptr;
    std::vector<ValueEditor *> m_editors;
};

} // namespace lozenge
