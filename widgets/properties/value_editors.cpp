#include "widgets/properties/value_editors.h"

#include "core/base/tr.h"
#include "core/edit/properties/field_text.h"
#include "widgets/controls.h"
#include "widgets/properties/elided_label.h"
#include "widgets/search_combo.h"
#include "widgets/theme.h"

#include <QAction>
#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QCompleter>
#include <QFileDialog>
#include <QInputDialog>
#include <QKeyEvent>
#include <QLineEdit>
#include <QStringListModel>
#include <QTimer>
#include <QToolTip>
#include <QUuid>

namespace lozenge {
namespace {

QIcon colorSwatch(const QColor &color)
{
    QPixmap swatch(32, 32);
    swatch.fill(Qt::transparent);
    QPainter painter(&swatch);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(themeColors().mutedText, 2));
    painter.setBrush(color.isValid() ? QBrush(color) : QBrush());
    painter.drawRoundedRect(3, 3, 26, 26, 5, 5);
    if (!color.isValid())
        painter.drawLine(6, 26, 26, 6);
    painter.end();
    return swatch;
}

class InfoEditor : public ElidedLabel, public ValueEditor {
public:
    using ValueEditor::ValueEditor;
    QWidget *widget() override { return this; }

private:
    void showValue() override
    {
        const bool isGroup = m_field.kind == FieldKind::Group;
        const bool differ = isGroup && !m_field.value.isValid();
        setText(differ ? Tr::tr("various") : isGroup ? m_field.summary : m_field.value.toString());
        setToolTip(plainToolTip(text().left(200)));
        setContentsMargins(6, 0, 0, 0);
        setMuted(true);
    }
};

/// Shows a value that is changed in a dialog.
class ButtonEditor : public QLineEdit, public ValueEditor {
public:
    explicit ButtonEditor(const FormContext &context) : ValueEditor(context)
    {
        setReadOnly(true);
        setCursor(Qt::PointingHandCursor);
        QAction *change = addAction(icon("edit"), TrailingPosition);
        change->setText(Tr::tr("Change"));
        // Queued, as what the dialog does may take this row away.
        connect(change, &QAction::triggered, this, [this] { QTimer::singleShot(0, window(), m_field.open); });
        connect(this, &QLineEdit::returnPressed, change, &QAction::trigger);
    }
    QWidget *widget() override { return this; }

private:
    void showValue() override
    {
        setText(m_field.value.toString());
        setCursorPosition(0);
        setToolTip(plainToolTip(text().left(400)));
    }
    void mouseReleaseEvent(QMouseEvent *event) override
    {
        if (event->button() == Qt::LeftButton)
            emit returnPressed();
    }
};

class FlagEditor : public QCheckBox, public ValueEditor {
public:
    FlagEditor(const FormContext &context, bool isPart) : ValueEditor(context), m_isPart(isPart) {}
    QWidget *widget() override { return this; }

private:
    void showValue() override
    {
        setText(m_isPart ? plainMenuText(m_field.label) : QString());
        setTristate(!m_field.value.isValid());
        setCheckState(isTristate() ? Qt::PartiallyChecked : m_field.value.toBool() ? Qt::Checked : Qt::Unchecked);
    }
    void nextCheckState() override
    {
        setCheckState(checkState() == Qt::Checked ? Qt::Unchecked : Qt::Checked);
        send(isChecked());
    }
    bool hitButton(const QPoint & /*point*/) const override { return true; }

    bool m_isPart;
};

class ChoiceEditor : public SearchCombo, public ValueEditor {
public:
    explicit ChoiceEditor(const FormContext &context) : ValueEditor(context)
    {
        setFocusPolicy(Qt::StrongFocus);
        setPlaceholderText(Tr::tr("various"));
        connect(this, &QComboBox::activated, this, [this](int index) { send(index); });
    }
    QWidget *widget() override { return this; }

private:
    void showValue() override
    {
        if (std::exchange(m_listed, m_field.choices) != m_field.choices) {
            clear();
            addItems(m_listed);
        }
        setCurrentIndex(m_field.value.isValid() ? m_field.value.toInt() : -1);
    }
    /// Scrolling the form must not change what passes under the pointer.
    void wheelEvent(QWheelEvent *event) override { event->ignore(); }

    QStringList m_listed;
};

/// Any value that can be typed. Alt+Down does what its button does.
class TypedEditor : public QLineEdit, public ValueEditor {
public:
    TypedEditor(const FormContext &context, FieldKind kind, bool isPart) : ValueEditor(context), m_isPart(isPart)
    {
        setMaxLength(std::numeric_limits<int>::max());
        addButton(kind);
        connect(this, &QLineEdit::textEdited, this, [this] {
            const std::optional<QVariant> value = parseField(m_field, text(), m_context.folder);
            if (isLive() && value && *value == withinLimits(m_field, *value))
                take(*value);
        });
    }
    QWidget *widget() override { return this; }

private:
    bool isNumeric() const { return m_field.kind == FieldKind::Integer || m_field.kind == FieldKind::Number; }
    bool isLive() const
    {
        const bool isText = m_field.kind == FieldKind::Text || m_field.kind == FieldKind::LongText;
        return m_context.live && m_field.live && (isText || isNumeric());
    }

    void addButton(FieldKind kind)
    {
        const auto add = [this](const char *iconName, const QString &name, void (TypedEditor::*choose)()) {
            m_button = addAction(icon(iconName), TrailingPosition);
            m_button->setText(name);
            m_button->setToolTip(Tr::tr("%1 (Alt+Down)").arg(name));
            connect(m_button, &QAction::triggered, this, choose);
        };
        if (kind == FieldKind::LongText)
            add("edit", Tr::tr("Edit as Several Lines"), &TypedEditor::chooseText);
        else if (kind == FieldKind::Color)
            add("edit", Tr::tr("Choose a Colour"), &TypedEditor::chooseColor);
        else if (kind == FieldKind::File)
            add("folder", Tr::tr("Choose a File"), &TypedEditor::chooseFile);
        else if (kind == FieldKind::Reference && m_context.pickObject)
            add("target", Tr::tr("Pick on the Map"), &TypedEditor::chooseObject);
    }

    void showValue() override
    {
        if (m_isPart)
            setTextMargins(fontMetrics().horizontalAdvance(m_field.label) + 4, 0, 0, 0);
        if (m_field.kind == FieldKind::Color)
            m_button->setIcon(colorSwatch(m_field.value.value<QColor>()));
        if (m_field.kind == FieldKind::Text && !m_field.choices.isEmpty())
            suggest(m_field.choices);
        const bool mayBeNone = m_field.kind == FieldKind::Color || m_field.kind == FieldKind::Reference;
        setPlaceholderText(!m_field.value.isValid() ? Tr::tr("various") : mayBeNone ? Tr::tr("none") : m_field.summary);
        if (!hasFocus() || !isModified() || m_field.value != m_sent)
            showText();
    }

    void showText()
    {
        m_sent = m_field.value;
        if (const QString shown = fieldText(m_field, m_context.folder); shown != text()) {
            setText(shown);
            if (!hasFocus() && m_field.kind != FieldKind::File)
                setCursorPosition(0);
        }
        setModified(false);
    }

    void suggest(const QStringList &words)
    {
        if (!completer()) {
            setCompleter(new QCompleter(QStringList(), this));
            completer()->setCaseSensitivity(Qt::CaseInsensitive);
            completer()->setFilterMode(Qt::MatchContains);
            connect(completer(), qOverload<const QString &>(&QCompleter::activated), this,
                    [this](const QString &word) { take(word); });
            m_button = addAction(icon("chevron-down"), TrailingPosition);
            m_button->setText(Tr::tr("Show the Choices"));
            connect(m_button, &QAction::triggered, this, [this] {
                setFocus();
                completer()->setCompletionPrefix({});
                completer()->complete();
            });
        }
        if (auto *model = qobject_cast<QStringListModel *>(completer()->model()); model->stringList() != words)
            model->setStringList(words);
    }

    void take(const QVariant &value)
    {
        if (std::exchange(m_sent, value) == value)
            return;
        m_field.value = value;
        send(value, isLive() ? m_visit : QString());
    }

    void commit()
    {
        if (!isModified())
            return;
        if (const std::optional<QVariant> value = parseField(m_field, text(), m_context.folder))
            take(withinLimits(m_field, *value));
        else
            QToolTip::showText(mapToGlobal(rect().bottomLeft()), plainToolTip(expectedText(m_field.kind)), window());
        showText();
    }

    void stepBy(int steps)
    {
        commit();
        if (!m_field.value.isValid())
            return;
        take(steppedValue(m_field, steps));
        showText();
        selectAll();
    }

    void chooseText()
    {
        const auto set = boundSetter();
        QInputDialog dialog(window());
        dialog.setOption(QInputDialog::UsePlainTextEditForTextInput);
        dialog.setWindowTitle(m_title);
        dialog.setLabelText(Tr::tr("Text"));
        dialog.setTextValue(text());
        if (dialog.exec() == QDialog::Accepted)
            set(dialog.textValue());
    }

    void chooseColor()
    {
        const auto set = boundSetter();
        const auto old = m_field.value.value<QColor>();
        const QColor color =
            QColorDialog::getColor(old.isValid() ? old : Qt::white, window(), m_title, QColorDialog::ShowAlphaChannel);
        if (color.isValid())
            set(color);
    }

    void chooseFile()
    {
        const auto set = boundSetter();
        const QString old = m_field.value.toString();
        const QString path = QFileDialog::getOpenFileName(window(), m_title, old.isEmpty() ? m_context.folder : old);
        if (!path.isEmpty())
            set(path);
    }

    void chooseObject()
    {
        m_context.pickObject([set = boundSetter()](int id) { set(qint64{id}); });
    }

    bool event(QEvent *event) override
    {
        // Unless something is being typed, these keys are the map's.
        if (event->type() == QEvent::ShortcutOverride && !isModified()) {
            const auto *key = static_cast<QKeyEvent *>(event);
            if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))
                return false;
        }
        return QLineEdit::event(event);
    }

    void keyPressEvent(QKeyEvent *event) override
    {
        const int key = event->key();
        if (key == Qt::Key_Down && event->modifiers().testFlag(Qt::AltModifier) && m_button) {
            m_button->trigger();
        } else if ((key == Qt::Key_Up || key == Qt::Key_Down) && isNumeric()) {
            stepBy((key == Qt::Key_Up ? 1 : -1) * (event->modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1));
        } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
            commit();
            event->ignore();
        } else if (key == Qt::Key_Escape) {
            showText();
            event->ignore();
        } else {
            QLineEdit::keyPressEvent(event);
        }
    }

    void focusInEvent(QFocusEvent *event) override
    {
        if (event->reason() != Qt::PopupFocusReason)
            m_visit = QUuid::createUuid().toString();
        m_enteredByMouse = event->reason() == Qt::MouseFocusReason;
        QLineEdit::focusInEvent(event);
    }

    /// A number is usually replaced, so the click that enters its field selects it.
    void mouseReleaseEvent(QMouseEvent *event) override
    {
        QLineEdit::mouseReleaseEvent(event);
        if (std::exchange(m_enteredByMouse, false) && isNumeric() && !hasSelectedText())
            selectAll();
    }

    void focusOutEvent(QFocusEvent *event) override
    {
        if (event->reason() != Qt::PopupFocusReason)
            commit();
        QLineEdit::focusOutEvent(event);
    }

    void paintEvent(QPaintEvent *event) override
    {
        QLineEdit::paintEvent(event);
        if (!m_isPart)
            return;
        QPainter painter(this);
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(rect().adjusted(6, 0, 0, 0), Qt::AlignVCenter, m_field.label);
    }

    bool m_isPart;
    QAction *m_button = nullptr;
    bool m_enteredByMouse = false;
    QVariant m_sent; ///< What the map holds, as far as this editor knows.
    QString m_visit; ///< All that is typed between taking the focus and losing it is one undo step.
};

} // namespace

void ValueEditor::present(const Field &field, const QString &title)
{
    m_field = field;
    m_title = title;
    widget()->setAccessibleName(title);
    widget()->setAccessibleDescription(field.help);
    showValue();
}

void ValueEditor::send(const QVariant &value, const QString &mergeKey) const { boundSetter(mergeKey)(value); }

std::function<void(const QVariant &)> ValueEditor::boundSetter(const QString &mergeKey) const
{
    return [apply = m_context.apply, set = m_field.set, title = m_title, mergeKey](const QVariant &value) {
        apply(Tr::tr("Change %1").arg(title), [set, value](Map &map) { set(map, value); }, mergeKey);
    };
}

ValueEditor *makeValueEditor(const Field &field, bool isPart, const FormContext &context)
{
    if (field.open)
        return new ButtonEditor(context);
    switch (field.kind) {
    case FieldKind::Heading:
    case FieldKind::Info:
    case FieldKind::Group:
        return new InfoEditor(context);
    case FieldKind::Bool:
        return new FlagEditor(context, isPart);
    case FieldKind::Choice:
        return new ChoiceEditor(context);
    default:
        return new TypedEditor(context, field.kind, isPart);
    }
}

} // namespace lozenge
