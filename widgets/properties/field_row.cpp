#include "widgets/properties/field_row.h"

#include "core/edit/properties/linked_maps.h"
#include "widgets/controls.h"
#include "widgets/properties/elided_label.h"
#include "widgets/properties/wrapped_editor.h"
#include "widgets/theme.h"

#include <QComboBox>
#include <QContextMenuEvent>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPointer>
#include <QPushButton>

namespace lozenge {
namespace {

constexpr int kRowGutter = 18;
constexpr int kRowIndent = 10;
constexpr int kRowButtonWidth = 22;

bool hasMenuButton(const Field &field) { return field.property || field.add || field.remove; }

/// Asks for a name that is not taken and, when there are `blanks` to choose from, a type.
std::optional<Property> askForNameAndType(QWidget *parent, const QString &title, const QString &oldName,
                                          const Properties &blanks, const std::function<bool(const QString &)> &isTaken)
{
    QDialog dialog(parent);
    dialog.setWindowTitle(title);
    dialog.setMinimumWidth(320);
    auto *form = new QFormLayout(&dialog);
    auto *name = new QLineEdit(oldName);
    name->selectAll();
    form->addRow(FieldRow::tr("&Name"), name);
    QComboBox *type = blanks.isEmpty() ? nullptr : new QComboBox;
    for (const Property &blank : blanks)
        type->addItem(blank.name);
    if (type)
        form->addRow(FieldRow::tr("&Type"), type);
    QLabel *problem = helpLabel();
    form->addRow(problem);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);
    const auto check = [&, oldName, isTaken] {
        const bool taken = name->text() != oldName && isTaken(name->text());
        problem->setText(taken ? FieldRow::tr("There is a property of that name already.") : QString());
        buttons->button(QDialogButtonBox::Ok)->setEnabled(!taken && !name->text().trimmed().isEmpty());
    };
    check();
    QObject::connect(name, &QLineEdit::textChanged, &dialog, check);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted)
        return {};
    Property property = type ? blanks[type->currentIndex()] : Property();
    property.name = name->text();
    return property;
}

} // namespace

FieldRow::FieldRow(const Field &field, int depth, const FormContext &context, std::optional<Property> &copied)
    : m_context(context), m_copied(copied), m_depth(depth), m_wraps(needsWrapping(field)), m_label(new ElidedLabel)
{
    setFixedHeight(lineHeight());
    m_label->setParent(this);
    const auto compact = [this](QToolButton *button) {
        button->setParent(this);
        button->setIconSize({14, 14});
        return button;
    };
    if (field.kind == FieldKind::Group) {
        m_toggle = compact(iconButton("chevron-right", tr("Expand or Collapse")));
        connect(m_toggle, &QToolButton::clicked, this, [this] { emit openChanged(!m_open); });
    }
    if (field.kind == FieldKind::Heading) {
        QFont bold = font();
        bold.setBold(true);
        m_label->setFont(bold);
    } else if (field.kind != FieldKind::Row) {
        m_editors.push_back(m_wraps ? makeWrappedEditor(context) : makeValueEditor(field, false, context));
    }
    for (const Field &part : field.parts)
        m_editors.push_back(makeValueEditor(part, true, context));
    for (ValueEditor *editor : m_editors)
        editor->widget()->setParent(this);
    if (field.kind == FieldKind::Heading) {
        m_button = compact(iconButton("add", tr("Add Property")));
        connect(m_button, &QToolButton::clicked, this, &FieldRow::askForProperty);
    } else {
        m_button = compact(iconButton("more", tr("More")));
        connect(m_button, &QToolButton::clicked, this,
                [this] { popUpMenu(m_button->mapToGlobal(m_button->rect().bottomLeft())); });
    }
}

QString FieldRow::shapeOf(const Field &field, int depth)
{
    QString shape =
        QStringLiteral("%1 %2 %3 ").arg(depth).arg(static_cast<int>(field.kind)).arg(field.choices.isEmpty());
    for (const Field &part : field.parts)
        shape += shapeOf(part, 0);
    return shape + (needsWrapping(field) ? u'w' : u' ') + field.id();
}

void FieldRow::present(Field field, bool open)
{
    m_field = std::move(field);
    if (m_toggle && std::exchange(m_open, open) != open)
        m_toggle->setIcon(icon(open ? "chevron-down" : "chevron-right"));
    if (m_toggle)
        m_toggle->setAccessibleName((open ? tr("Collapse %1") : tr("Expand %1")).arg(m_field.label));
    QStringList tip{m_field.label, m_field.help};
    if (!m_field.inheritedFrom.isEmpty())
        tip.append(tr("From %1").arg(m_field.inheritedFrom));
    tip.removeAll(QString());
    m_label->setText(m_field.label);
    m_label->setToolTip(plainToolTip(tip.join(u'\n')));
    m_label->setMuted(!m_field.inheritedFrom.isEmpty());
    m_button->setVisible(hasMenuButton(m_field));
    if (m_field.kind != FieldKind::Heading)
        m_button->setAccessibleName(tr("More for %1").arg(m_field.label));
    for (std::size_t i = 0; i < m_editors.size(); ++i) {
        if (m_field.parts.empty())
            m_editors[i]->present(m_field, m_field.label);
        else
            m_editors[i]->present(m_field.parts[i], m_field.label + u' ' + m_field.parts[i].label);
    }
    resizeEvent(nullptr);
}

int FieldRow::labelStart() const { return kRowGutter + std::min(m_depth, 4) * kRowIndent; }

int FieldRow::wantedLabelWidth() const
{
    return m_editors.empty() ? 0 : labelStart() + fontMetrics().horizontalAdvance(m_field.label.left(80)) + 6;
}

void FieldRow::setLabelWidth(int width)
{
    if (std::exchange(m_labelWidth, width) != width)
        resizeEvent(nullptr);
}

/// Placed by hand, so that the values of all rows line up whatever their indent and buttons.
void FieldRow::resizeEvent(QResizeEvent * /*event*/)
{
    const int start = labelStart();
    const int end = width() - (hasMenuButton(m_field) ? kRowButtonWidth : 4);
    const int usualSplit = std::clamp(m_labelWidth, width() / 4, width() * 2 / 5);
    const bool wideLabel =
        m_field.kind == FieldKind::Bool && m_depth > 0 && !m_field.property && wantedLabelWidth() > usualSplit;
    const int split = m_editors.empty() ? end : wideLabel ? end - kRowButtonWidth : usualSplit;
    if (m_toggle)
        m_toggle->setGeometry(start - kRowGutter, 1, kRowGutter, lineHeight() - 2);
    m_label->setGeometry(start, 0, split - start - 4, lineHeight());
    m_button->setGeometry(width() - kRowButtonWidth + 1, 1, kRowButtonWidth - 2, lineHeight() - 2);
    if (m_wraps)
        setFixedHeight(std::max(lineHeight(), m_editors.front()->widget()->heightForWidth(end - split)));
    const int count = static_cast<int>(m_editors.size());
    for (int i = 0; i < count; ++i) {
        const int pitch = (end - split + 3) / count;
        m_editors[i]->widget()->setGeometry(split + i * pitch, 0, pitch - 3, height());
    }
}

QList<QWidget *> FieldRow::controls() const
{
    QList<QWidget *> found{m_toggle};
    for (ValueEditor *editor : m_editors)
        found.append(editor->widget());
    found.append(m_button);
    found.removeIf([](const QWidget *each) { return !each || each->focusPolicy() == Qt::NoFocus; });
    return found;
}

void FieldRow::startTyping()
{
    QWidget *control = controls().first();
    control->setFocus(Qt::TabFocusReason);
    // The focus alone selects nothing while the window is not yet active again, as after a dialog.
    if (auto *field = qobject_cast<QLineEdit *>(control))
        field->selectAll();
}

void FieldRow::mousePressEvent(QMouseEvent *event)
{
    if (m_toggle && event->button() == Qt::LeftButton)
        emit openChanged(!m_open);
}

void FieldRow::contextMenuEvent(QContextMenuEvent *event) { popUpMenu(event->globalPos()); }

void FieldRow::popUpMenu(QPoint globalPosition)
{
    QMenu *menu = makeMenu();
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (menu->isEmpty())
        delete menu;
    else
        menu->popup(globalPosition);
}

QMenu *FieldRow::makeMenu()
{
    auto *menu = new QMenu(this);
    const auto offer = [&](const QString &label, const Field::Change &change) {
        menu->addAction(label, this, [this, label, change] { m_context.apply(label, change, {}); });
    };
    if (m_field.add)
        fillAddItems(*menu);
    if (m_field.kind == FieldKind::Reference && m_field.value.toInt() != 0 && m_context.showObject)
        menu->addAction(tr("Go to Object"), this, [this] { m_context.showObject(m_field.value.toInt()); });
    if (m_field.property && m_context.openMap) {
        for (const QString &path : mapsNamedBy({*m_field.property}, m_context.folder))
            menu->addAction(plainMenuText(tr("Open %1").arg(QFileInfo(path).fileName())), this,
                            [open = m_context.openMap, path] { open(path); });
    }
    for (const Field::Command &command : m_field.commands)
        offer(command.label, command.change);
    if (m_field.property)
        menu->addAction(tr("Copy Property"), this, [this] { m_copied = m_field.property; });
    if (m_field.rename)
        menu->addAction(tr("Rename…"), this, &FieldRow::askForName);
    if (m_field.retypings) {
        QMenu *types = menu->addMenu(tr("Change Type"));
        for (const Field::Command &command : m_field.retypings(m_context.folder)) {
            types
                ->addAction(plainMenuText(command.label), this,
                            [this, change = command.change] { m_context.apply(tr("Change Type"), change, {}); })
                ->setEnabled(command.change != nullptr);
        }
    }
    if (m_field.remove)
        offer(m_field.removeResets ? tr("Reset Property") : tr("Remove Property"), m_field.remove);
    return menu;
}

void FieldRow::fillAddItems(QMenu &menu)
{
    const auto offer = [this](QMenu &in, const QString &label, const Property &property) {
        in.addAction(plainMenuText(label), this, [this, property] { addProperty(property); });
    };
    if (!m_field.isList)
        menu.addAction(tr("Add Property…"), this, &FieldRow::askForProperty);
    if (m_field.newItem)
        offer(menu, tr("Add Item"), *m_field.newItem);
    if (m_field.isList) {
        QMenu *types = menu.addMenu(tr("Add Item of Type"));
        for (const Property &blank : blankProperties(*m_context.types))
            offer(*types, blank.name, blank);
    }
    if (m_copied && (m_field.isList || !m_copied->name.isEmpty()))
        offer(menu, m_copied->name.isEmpty() ? tr("Paste") : tr("Paste “%1”").arg(m_copied->name), *m_copied);
    menu.addSeparator();
}

void FieldRow::addProperty(const Property &property)
{
    const QString step = m_field.isList ? QString::number(m_field.property->members.size()) : property.name;
    emit adding(childKey(m_field.key, step));
    m_context.apply(tr("Add Property"), [add = m_field.add, property](Map &map) { add(map, property); }, {});
    if (m_toggle)
        emit openChanged(true);
}

// A file that changes on disk can take a row away while its dialog is open.
void FieldRow::askForProperty()
{
    const QPointer alive(this);
    const auto property =
        askForNameAndType(window(), tr("Add Property"), {}, blankProperties(*m_context.types), m_field.allHave);
    if (property && alive)
        addProperty(*property);
}

void FieldRow::askForName()
{
    const QPointer alive(this);
    const auto named = askForNameAndType(window(), tr("Rename Property"), m_field.label, {}, m_field.hasSibling);
    if (named && alive)
        m_context.apply(tr("Rename Property"),
                        [rename = m_field.rename, name = named->name](Map &map) { rename(map, name); }, {});
}

} // namespace lozenge
