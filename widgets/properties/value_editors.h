// The control that shows and changes one field's value.
#pragma once

#include "core/edit/properties/fields.h"

class QWidget;

namespace lozenge {

/// What the editors of one form need besides their fields.
struct FormContext {
    /// Makes one undo step. Those in a row with the same `mergeKey`, if it is not empty, become one.
    std::function<void(const QString &text, Field::Change change, const QString &mergeKey)> apply;
    SharedTypes types;
    QString folder;   ///< Files are shown relative to it. Empty for an untitled map.
    bool live = true; ///< Whether changes are quick enough to be made at each key.
    /// These three may be empty.
    std::function<void(std::function<void(int id)> chosen)> pickObject;
    std::function<void(int id)> showObject;
    std::function<void(const QString &path)> openMap;
};

class ValueEditor {
public:
    /// `context` must outlive it.
    explicit ValueEditor(const FormContext &context) : m_context(context) {}
    virtual ~ValueEditor() = default;

    virtual QWidget *widget() = 0;
    /// The field is of the kind that it was made for. `title` names it in the history and to screen readers.
    void present(const Field &field, const QString &title);

protected:
    virtual void showValue() = 0;
    void send(const QVariant &value, const QString &mergeKey = {}) const;
    /// Goes on changing the same things after the form has moved on to others.
    std::function<void(const QVariant &)> boundSetter(const QString &mergeKey = {}) const;

    const FormContext &m_context;
    Field m_field;
    QString m_title;
};

/// For any kind but Row. One of a row's parts shows its own label. The widget owns the editor.
ValueEditor *makeValueEditor(const Field &field, bool isPart, const FormContext &context);

} // namespace lozenge
