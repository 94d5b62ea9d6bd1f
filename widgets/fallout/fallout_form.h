#pragma once

#include "core/fallout/rules/entrances.h"

#include <QDialog>

class QComboBox;
class QDialogButtonBox;
class QFormLayout;
class QSpinBox;

namespace lozenge {

/// One of a game's list, searchable, or any other number.
struct ListedField {
    QComboBox *list;
    QSpinBox *other;

    int value() const;
    void onChange(const std::function<void()> &changed) const;
};

struct ArrivalFields {
    QSpinBox *hex;
    QSpinBox *elevation;
    QComboBox *direction;

    fallout::Arrival value() const;
};

/// Labelled fields above OK and Cancel.
class FalloutForm : public QDialog {
public:
    FalloutForm(QWidget *parent, const QString &title);

    /// With no label, it takes the whole width if `wide`.
    template <class Widget>
    Widget *add(const QString &label, Widget *field, bool wide = false)
    {
        addRow(label, field, wide);
        return field;
    }
    /// A value outside the range, as a file may hold, widens it.
    QSpinBox *addNumber(const QString &label, int value, int lowest, int highest);
    QComboBox *addChoice(const QString &label, const QStringList &choices, int index);
    /// `numberLabel` is for the field that shows when "By number" is chosen.
    ListedField addListed(const QString &label, const QString &numberLabel, const fallout::Listing &listing, int value,
                          int lowest);
    ArrivalFields addArrival(const QString &hexLabel, fallout::Arrival arrival, int lowestHex,
                             const std::function<QString(int)> &meaning);
    /// A line under a number that says what it means.
    void explain(QSpinBox *field, const std::function<QString(int)> &meaning);

    void allowOk(bool allowed);
    bool run();

private:
    void addRow(const QString &label, QWidget *field, bool wide);

    QFormLayout *m_rows;
    QDialogButtonBox *m_buttons;
};

inline constexpr int kHighestListNumber = 99'999;

QString describeHex(int hex);

} // namespace lozenge
