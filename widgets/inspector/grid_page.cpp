#include "core/base/tr.h"
#include "core/inspect/grid_edit.h"
#include "widgets/controls.h"
#include "widgets/inspector/inspector.h"
#include "widgets/inspector/pages.h"
#include "widgets/inspector/trace_view.h"
#include "widgets/workspace.h"

#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QScopedValueRollback>

namespace lozenge {
namespace {

/// Pixels, with a fraction only where there is one.
class PixelSpinBox : public QDoubleSpinBox {
public:
    QString textFromValue(double value) const override
    {
        QLocale plain = locale();
        plain.setNumberOptions(QLocale::OmitGroupSeparator);
        return plain.toString(value, 'g', 10);
    }
};

class GridPage : public InspectorPage {
public:
    explicit GridPage(Inspector &owner) : InspectorPage(owner), m_note(helpLabel())
    {
        QVBoxLayout &section = addSection(Tr::tr("The grid in FIFE's three values"));
        auto *table = new QGridLayout;
        table->setSpacing(4);
        addValue(*table, &FifeValues::offset, Tr::tr("Offset"), Tr::tr("Where cell 0, 0 lies in the world"));
        addValue(*table, &FifeValues::basesize, Tr::tr("Basesize"), Tr::tr("The box around one cell"));
        addValue(*table, &FifeValues::transform, Tr::tr("Transform"),
                 Tr::tr("The room that a cell takes once cells interlock"));
        section.addLayout(table);
        section.addWidget(m_note);
        addSection(Tr::tr("This cell in every system"));
        m_systems = addTraceView(Tr::tr("Coordinate systems"));
        body().setStretchFactor(m_systems, 1);
    }

protected:
    void showEvent(QShowEvent *event) override
    {
        InspectorPage::showEvent(event);
        inspector().setExtra(&Inspector::Extras::fifeValues, true);
    }
    void hideEvent(QHideEvent * /*event*/) override { inspector().setExtra(&Inspector::Extras::fifeValues, false); }

private:
    struct Field {
        Vec FifeValues::*which;
        double Vec::*axis;
        QDoubleSpinBox *box;
    };

    void addValue(QGridLayout &table, Vec FifeValues::*which, const QString &title, const QString &meaning)
    {
        const int row = static_cast<int>(m_fields.size() / 2);
        table.addWidget(plainLabel(title), row, 0);
        for (const auto &[axis, column, name] : {std::tuple{&Vec::x, 1, " x"}, {&Vec::y, 2, " y"}}) {
            const Field field{which, axis, new PixelSpinBox};
            field.box->setAccessibleName(title + name);
            field.box->setToolTip(meaning);
            field.box->setRange(which == &FifeValues::offset ? -1e8 : 0, which == &FifeValues::offset ? 1e8 : 1e5);
            field.box->setKeyboardTracking(false);
            field.box->setAlignment(Qt::AlignRight);
            field.box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            connect(field.box, &QDoubleSpinBox::valueChanged, this,
                    [this, field](double value) { edit(field, value); });
            table.addWidget(field.box, row, column);
            table.setColumnStretch(column, 1);
            m_fields.push_back(field);
        }
    }

    void edit(const Field &field, double value)
    {
        Document *document = inspector().workspace().document();
        if (m_filling || !document)
            return;
        Vec wanted = fifeValues(document->map().grid()).*field.which;
        const double change = value - std::exchange(wanted.*field.axis, value);
        Result<Map> edited = withFifeValue(document->map(), field.which, wanted);
        // Where a size must be even, one step of the arrows goes two pixels.
        if (!edited && std::abs(change) == 1) {
            wanted.*field.axis += change;
            edited = withFifeValue(document->map(), field.which, wanted);
        }
        if (edited)
            document->apply(Tr::tr("Change Grid"), std::move(*edited), {}, "inspector.grid");
        else
            inspector().workspace().notify(edited.error());
        m_shown.reset();
        refresh();
    }

    void refresh() override
    {
        const Inspection at = inspector().inspect().value();
        m_systems->setTrace(coordinateSystems(at));
        const Grid grid = placeLayer(at.map, {}, at.layer.layer ? at.layer.layer->id : 0).grid;
        if (std::exchange(m_shown, grid) == grid)
            return;
        const QScopedValueRollback filling(m_filling, true);
        const Result<> editable = canChangeGrid(at.map);
        for (const Field &field : m_fields) {
            field.box->setValue(fifeValues(grid).*field.which.*field.axis);
            field.box->setEnabled(editable.has_value());
        }
        m_note->setText(editable ? Tr::tr("Change one, and the map follows. Tiles keep their columns and rows.")
                                 : editable.error().cause);
    }

    std::vector<Field> m_fields;
    QLabel *m_note;
    TraceView *m_systems = nullptr;
    std::optional<Grid> m_shown;
    bool m_filling = false;
};

} // namespace

QWidget *makeGridPage(Inspector &inspector) { return new GridPage(inspector); }

} // namespace lozenge
