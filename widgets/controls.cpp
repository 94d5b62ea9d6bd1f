#include "widgets/controls.h"

#include "widgets/key_bindings.h"
#include "widgets/theme.h"

#include <QAction>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>

namespace lozenge {
namespace {

QToolButton *flatButton(QWidget *parent)
{
    auto *button = new QToolButton(parent);
    button->setAutoRaise(true);
    button->setIconSize({18, 18});
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

} // namespace

QLabel *plainLabel(const QString &text, QWidget *parent)
{
    auto *label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel *helpLabel(const QString &text, QWidget *parent)
{
    QLabel *label = plainLabel(text, parent);
    label->setWordWrap(true);
    label->setProperty("muted", true);
    return label;
}

QString plainToolTip(const QString &text)
{
    return text.isEmpty() ? text : "<p style='white-space:pre'>" + text.toHtmlEscaped() + "</p>";
}

QString plainMenuText(QString text) { return text.replace(u'&', "&&").replace(u'\t', u' '); }

QToolButton *iconButton(const QString &iconName, const QString &name, QWidget *parent)
{
    QToolButton *button = flatButton(parent);
    button->setIcon(icon(iconName));
    button->setToolTip(plainToolTip(name));
    button->setAccessibleName(name);
    return button;
}

QToolButton *actionButton(QAction *action, QWidget *parent)
{
    QToolButton *button = flatButton(parent);
    button->setDefaultAction(action);
    button->setAccessibleName(actionTitle(*action));
    return button;
}

void addClearButton(QLineEdit &field)
{
    QObject::connect(&field, &QLineEdit::textChanged, &field, [&field] { field.setClearButtonEnabled(true); });
}

int ask(QWidget *parent, const QString &text, const QString &details, const QStringList &buttons)
{
    // The informative text of a QMessageBox ignores its text format, so both parts go in the main text.
    QMessageBox box(parent);
    box.setWindowTitle(QStringLiteral("Lozenge"));
    box.setTextFormat(Qt::PlainText);
    box.setText(details.isEmpty() ? text : text + "\n\n" + details);
    QList<QAbstractButton *> made;
    for (const QString &label : buttons) {
        QPushButton *button = box.addButton(plainMenuText(label), QMessageBox::ActionRole);
        if (made.isEmpty())
            box.setDefaultButton(button);
        box.setEscapeButton(button);
        made.append(button);
    }
    box.exec();
    return static_cast<int>(made.indexOf(box.clickedButton()));
}

} // namespace lozenge
