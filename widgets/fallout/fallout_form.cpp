#include "widgets/fallout/fallout_form.h"

#include "core/base/tr.h"
#include "core/fallout/game/directions.h"
#include "core/fallout/numbering.h"
#include "core/fallout_tools/named_fields.h"
#include "widgets/controls.h"
#include "widgets/search_combo.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>

namespace lozenge {

int ListedField::value() const { return list->currentData().isValid() ? list->currentData().toInt() : other->value(); }

void ListedField::onChange(const std::function<void()> &changed) const
{
    QObject::connect(list, &QComboBox::currentIndexChanged, list, changed);
    QObject::connect(other, &QSpinBox::valueChanged, list, changed);
}

fallout::Arrival ArrivalFields::value() const { return {hex->value(), elevation->value(), direction->currentIndex()}; }

QString describeHex(int hex)
{
    const Cell cell = fallout::cellOfHex(hex);
    return Tr::tr("Column %1, row %2").arg(cell.column).arg(cell.row);
}

FalloutForm::FalloutForm(QWidget *parent, const QString &title)
    : QDialog(parent), m_rows(new QFormLayout(this)),
      m_buttons(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel))
{
    setWindowTitle(title);
    setMinimumWidth(fontMetrics().averageCharWidth() * 72);
    m_rows->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    connect(m_buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void FalloutForm::addRow(const QString &label, QWidget *field, bool wide)
{
    if (!label.isEmpty())
        field->setAccessibleName(label);
    wide ? m_rows->addRow(field) : m_rows->addRow(label, field);
}

QSpinBox *FalloutForm::addNumber(const QString &label, int value, int lowest, int highest)
{
    auto *field = new QSpinBox;
    field->setRange(std::min(lowest, value), std::max(highest, value));
    field->setValue(value);
    return add(label, field);
}

QComboBox *FalloutForm::addChoice(const QString &label, const QStringList &choices, int index)
{
    auto *field = new SearchCombo;
    field->addItems(choices);
    field->setCurrentIndex(std::clamp(index, 0, field->count() - 1));
    return add(label, field);
}

ListedField FalloutForm::addListed(const QString &label, const QString &numberLabel, const fallout::Listing &listing,
                                   int value, int lowest)
{
    auto *list = new SearchCombo;
    for (const int number : listing.keys())
        list->addItem(fallout::choiceText(listing, number), number);
    list->addItem(Tr::tr("By number"));
    list->setCurrentIndex(listing.contains(value) ? list->findData(value) : list->count() - 1);
    add(label, list);
    QSpinBox *other =
        addNumber(numberLabel, listing.contains(value) ? std::max(value, lowest) : value, lowest, kHighestListNumber);
    const auto follow = [this, list, other] { m_rows->setRowVisible(other, !list->currentData().isValid()); };
    connect(list, &QComboBox::currentIndexChanged, this, follow);
    follow();
    return {list, other};
}

ArrivalFields FalloutForm::addArrival(const QString &hexLabel, fallout::Arrival arrival, int lowestHex,
                                      const std::function<QString(int)> &meaning)
{
    QSpinBox *hex = addNumber(hexLabel, arrival.hex, lowestHex, fallout::kHexCount - 1);
    explain(hex, meaning);
    return {hex, addNumber(Tr::tr("Elevation"), arrival.elevation, 0, fallout::kElevations - 1),
            addChoice(Tr::tr("Facing"), fallout::directionNames(), arrival.direction)};
}

void FalloutForm::explain(QSpinBox *field, const std::function<QString(int)> &meaning)
{
    QLabel *label = add({}, helpLabel(meaning(field->value())));
    label->setWordWrap(false);
    connect(field, &QSpinBox::valueChanged, label, [label, meaning](int value) { label->setText(meaning(value)); });
}

void FalloutForm::allowOk(bool allowed) { m_buttons->button(QDialogButtonBox::Ok)->setEnabled(allowed); }

bool FalloutForm::run()
{
    m_rows->addRow(m_buttons);
    return exec() == Accepted;
}

} // namespace lozenge
