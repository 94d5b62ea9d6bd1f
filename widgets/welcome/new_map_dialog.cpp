#include "widgets/welcome/new_map_dialog.h"

#include "core/base/background.h"
#include "core/edit/heights/stack_edits.h"
#include "widgets/controls.h"
#include "widgets/welcome/previews.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>

namespace lozenge {

NewMapDialog::NewMapDialog(QWidget *parent)
    : QDialog(parent), m_grid(new QComboBox), m_infinite(new QCheckBox(tr("&Infinite: it grows as you paint"))),
      m_hills(new QCheckBox(tr("&Hills: blocks that you can sculpt"))), m_note(helpLabel()), m_preview(new QLabel)
{
    constexpr int kLargestNewMap = 16'384; // Three layers of this size are well within the limit on cells.
    setWindowTitle(tr("New Map"));
    for (const PresetInfo &preset : gridPresets())
        m_grid->addItem(preset.title);
    m_preview->setObjectName("preview");
    m_preview->setFixedSize(360, 240);
    m_note->setAlignment(Qt::AlignTop);

    auto *form = new QFormLayout;
    form->setVerticalSpacing(10);
    form->addRow(tr("&Grid"), m_grid);
    form->addRow(tr("Map"), makeSizeRow(m_mapSize, tr("Map"), 1, kLargestNewMap, tr("cells")));
    form->addRow({}, m_infinite);
    form->addRow(tr("Cell"), makeSizeRow(m_cellSize, tr("Cell"), kSmallestNewCell, kLargestNewCell, tr("px")));
    form->addRow({}, m_hills);
    form->addRow(m_note);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(tr("Create"), QDialogButtonBox::AcceptRole)->setDefault(true);

    auto *layout = new QGridLayout(this);
    layout->setContentsMargins(16, 16, 16, 14);
    layout->setSpacing(16);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addLayout(form, 0, 0);
    layout->addWidget(m_preview, 0, 1);
    layout->addWidget(buttons, 1, 0, 1, 2);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_grid, &QComboBox::currentIndexChanged, this, &NewMapDialog::usePreset);
    connect(m_infinite, &QCheckBox::toggled, this, &NewMapDialog::showChoice);
    connect(m_hills, &QCheckBox::toggled, this, &NewMapDialog::showChoice);
    usePreset();
}

QLayout *NewMapDialog::makeSizeRow(SizeFields &fields, const QString &name, int least, int most, const QString &unit)
{
    const auto makeField = [&](const QString &accessibleName) {
        auto *field = new QSpinBox;
        field->setAccessibleName(accessibleName);
        field->setRange(least, most);
        field->setMinimumWidth(76);
        connect(field, &QSpinBox::valueChanged, this, &NewMapDialog::showChoice);
        return field;
    };
    fields = {makeField(tr("%1 width").arg(name)), makeField(tr("%1 height").arg(name))};
    auto *row = new QHBoxLayout;
    row->addWidget(fields.width);
    row->addWidget(plainLabel(QStringLiteral("×")));
    row->addWidget(fields.height);
    row->addWidget(helpLabel(unit), 1);
    return row;
}

std::function<Map()> NewMapDialog::maker() const
{
    return [preset = static_cast<GridPreset>(m_grid->currentIndex()), infinite = m_infinite->isChecked(),
            hills = m_hills->isChecked(), size = QSize(m_mapSize.width->value(), m_mapSize.height->value()),
            cell = QSize(m_cellSize.width->value(), m_cellSize.height->value())] {
        Map map = newMap(preset, size, cell);
        map.infinite = infinite;
        return hills ? withHills(std::move(map)) : map;
    };
}

void NewMapDialog::usePreset()
{
    const PresetInfo preset = gridPresets()[m_grid->currentIndex()];
    m_mapSize.width->setValue(preset.mapSize.width());
    m_mapSize.height->setValue(preset.mapSize.height());
    m_cellSize.width->setValue(preset.cellSize.width());
    m_cellSize.height->setValue(preset.cellSize.height());
    if (preset.preset == GridPreset::Fallout) {
        m_infinite->setChecked(false);
        m_hills->setChecked(false);
    }
    showChoice();
}

void NewMapDialog::showChoice()
{
    const auto preset = static_cast<GridPreset>(m_grid->currentIndex());
    const bool sizesAreFree = preset != GridPreset::Fallout;
    m_infinite->setEnabled(sizesAreFree);
    m_hills->setEnabled(sizesAreFree);
    for (QSpinBox *field : {m_mapSize.width, m_mapSize.height})
        field->setEnabled(sizesAreFree && !m_infinite->isChecked());
    for (QSpinBox *field : {m_cellSize.width, m_cellSize.height})
        field->setEnabled(sizesAreFree);

    const GridSpec spec = presetSpec(preset, {m_cellSize.width->value(), m_cellSize.height->value()});
    const int rows = m_mapSize.height->value();
    const WorldRect frame = pictureFrame(spec, rows, {0, 0, m_mapSize.width->value(), rows});
    const QString extent = tr("The map is %1 × %2 px.").arg(qRound(frame.width())).arg(qRound(frame.height()));
    m_note->setText(!sizesAreFree ? tr("The game fixes these sizes. There are three elevations, each with a floor, "
                                       "a roof and 200 × 200 hexes for objects.")
                                  : (m_infinite->isChecked() ? QString() : extent + u' ')
                            + tr("Starter art is drawn to fit the cells. To use your own, drop an image on the map."));
    m_previewIsStale = true;
    QMetaObject::invokeMethod(this, &NewMapDialog::drawPreview, Qt::QueuedConnection);
}

void NewMapDialog::drawPreview()
{
    if (m_drawing || !std::exchange(m_previewIsStale, false))
        return;
    m_drawing = true;
    runInBackground(
        this, [make = maker(), size = m_preview->size() * devicePixelRatioF()] { return gridPreview(make(), size); },
        [this](QImage picture) {
            picture.setDevicePixelRatio(devicePixelRatioF());
            m_preview->setPixmap(QPixmap::fromImage(std::move(picture)));
            m_drawing = false;
            drawPreview();
        });
}

} // namespace lozenge
