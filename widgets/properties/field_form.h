#pragma once

#include "widgets/properties/value_editors.h"

#include <QScrollArea>

class QPushButton;
class QVBoxLayout;

namespace lozenge {

class FieldRow;

/// A scrolling column of fields. Rows are kept from one showing to the next, and with them the focus.
class FieldForm : public QScrollArea {
    Q_OBJECT

public:
    FieldForm();
    ~FieldForm() override;

    void present(Fields fields, FormContext context);
    /// False when no such field is shown.
    bool startTyping(const QString &fieldId);

signals:
    /// Enter or Esc was pressed in a field.
    void left();

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    struct Line {
        Field field;
        int depth = 0;
    };

    void flatten(const Fields &fields, int depth, std::vector<Line> &lines) const;
    void showRows();
    FieldRow *makeRow(const Line &line);

    Fields m_fields;
    FormContext m_context;
    std::optional<Property> m_copied;
    QSet<QString> m_open;
    QString m_awaited;
    std::size_t m_rowLimit;
    QVBoxLayout *m_column;
    QPushButton *m_more;
    QList<FieldRow *> m_rows;
    QStringList m_shapes; ///< Of each row.
};

} // namespace lozenge
