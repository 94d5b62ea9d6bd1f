#include "widgets/properties/wrapped_editor.h"

#include <QKeyEvent>
#include <QTextEdit>
#include <QUuid>

#include <cmath>

namespace lozenge {
namespace {

constexpr int kMostWrappedLines = 8;
constexpr int kWrappedMargin = 2;

/// Return ends the edit, as in the other fields. Shift+Return starts a new line.
class WrappedEditor : public QTextEdit, public ValueEditor {
public:
    explicit WrappedEditor(const FormContext &context) : ValueEditor(context)
    {
        setObjectName("wrappedValue");
        setAcceptRichText(false);
        setTabChangesFocus(true);
        setUndoRedoEnabled(false);
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        document()->setDocumentMargin(kWrappedMargin);
        connect(this, &QTextEdit::textChanged, this, [this] {
            if (m_context.live && m_field.live)
                commit(m_visit);
        });
    }
    QWidget *widget() override { return this; }

    int heightForWidth(int width) const override
    {
        ensurePolished();
        const QSize frame = rect().size() - contentsRect().size();
        QTextDocument trial(typed());
        trial.setDefaultFont(font());
        trial.setDocumentMargin(kWrappedMargin);
        trial.setTextWidth(width - frame.width());
        const int most = kMostWrappedLines * fontMetrics().lineSpacing() + 2 * kWrappedMargin;
        return std::min(static_cast<int>(std::ceil(trial.size().height())), most) + frame.height();
    }

private:
    /// toPlainText() would turn no-break spaces into spaces.
    QString typed() const { return document()->toRawText().replace(QChar::ParagraphSeparator, u'\n'); }

    void showValue() override
    {
        if (m_field.value != m_sent)
            showText();
    }

    void showText()
    {
        const QSignalBlocker quiet(this);
        setPlainText(m_field.value.toString());
        m_sent = m_field.value;
        m_shown = typed();
    }

    void commit(const QString &mergeKey)
    {
        if (std::exchange(m_shown, typed()) == m_shown)
            return;
        m_sent = m_field.value = m_shown;
        send(m_sent, mergeKey);
    }

    bool event(QEvent *event) override
    {
        // What is typed is in the map's history.
        if (event->type() == QEvent::ShortcutOverride) {
            const auto *key = static_cast<QKeyEvent *>(event);
            if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))
                return false;
        }
        return QTextEdit::event(event);
    }

    void keyPressEvent(QKeyEvent *event) override
    {
        const bool isReturn = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
        if (isReturn && event->modifiers().testFlag(Qt::ShiftModifier)) {
            textCursor().insertBlock();
        } else if (isReturn) {
            commit({});
            event->ignore();
        } else if (event->key() == Qt::Key_Escape) {
            showText();
            event->ignore();
        } else {
            QTextEdit::keyPressEvent(event);
        }
    }

    void focusInEvent(QFocusEvent *event) override
    {
        if (event->reason() != Qt::PopupFocusReason)
            m_visit = QUuid::createUuid().toString();
        QTextEdit::focusInEvent(event);
    }

    void focusOutEvent(QFocusEvent *event) override
    {
        commit({});
        QTextEdit::focusOutEvent(event);
    }

    QVariant m_sent; ///< What the map holds, as far as this editor knows.
    QString m_shown; ///< The same, as the editor holds it.
    QString m_visit; ///< All that is typed between taking the focus and losing it is one undo step.
};

} // namespace

bool needsWrapping(const Field &field)
{
    constexpr qsizetype kOneLine = 20;   // Characters.
    constexpr qsizetype kLongest = 4000; // Beyond it, laying the text out at each key would be felt.
    const QString text = field.kind == FieldKind::LongText ? field.value.toString() : QString();
    return (text.size() > kOneLine || text.contains(u'\n')) && text.size() <= kLongest;
}

ValueEditor *makeWrappedEditor(const FormContext &context) { return new WrappedEditor(context); }

} // namespace lozenge
