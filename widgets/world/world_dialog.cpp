#include "widgets/world/world_dialog.h"

#include "core/project/world/world_maps.h"
#include "widgets/controls.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QSpinBox>
#include <QTableWidget>

#include <ranges>

namespace lozenge {
namespace {

/// In the order of the table's columns, after the expression.
std::array<int *, 6> patternNumbers(WorldPattern &pattern)
{
    return {&pattern.multiplier.rx(), &pattern.multiplier.ry(),  &pattern.offset.rx(),
            &pattern.offset.ry(),     &pattern.mapSize.rwidth(), &pattern.mapSize.rheight()};
}

QSpinBox *gridSideField(int value, const QString &name)
{
    auto *field = new QSpinBox;
    field->setAccessibleName(name);
    field->setRange(std::min(value, 0), std::max(value, 1 << 20));
    field->setSpecialValueText(WorldDialog::tr("none"));
    field->setSuffix(WorldDialog::tr(" px"));
    field->setValue(value);
    return field;
}

} // namespace

WorldDialog::WorldDialog(World world, QWidget *parent)
    : QDialog(parent), m_world(std::move(world)),
      m_onlyAdjacent(new QCheckBox(tr("Show only the maps that touch the current one"))),
      m_gridWidth(gridSideField(m_world.grid.width(), tr("Grid width"))),
      m_gridHeight(gridSideField(m_world.grid.height(), tr("Grid height"))), m_patterns(new QTableWidget(0, 7)),
      m_matches(helpLabel())
{
    setWindowTitle(tr("World Settings: %1").arg(QFileInfo(m_world.path).fileName()));
    m_onlyAdjacent->setChecked(m_world.onlyAdjacent);
    m_patterns->setAccessibleName(tr("Patterns"));
    m_patterns->setHorizontalHeaderLabels(
        {tr("File names"), tr("Step x"), tr("Step y"), tr("Offset x"), tr("Offset y"), tr("Width"), tr("Height")});
    m_patterns->horizontalHeader()->setDefaultSectionSize(72);
    m_patterns->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_patterns->setMinimumWidth(680);
    m_patterns->setMaximumHeight(150);
    for (const WorldPattern &pattern : std::as_const(m_world.patterns))
        addRow(pattern);
    connect(m_patterns, &QTableWidget::cellChanged, this, &WorldDialog::showMatches);

    auto *patternButtons = new QHBoxLayout;
    const auto addButton = [&](const QString &text, const std::function<void()> &change) {
        auto *button = new QPushButton(text);
        button->setAutoDefault(false);
        patternButtons->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, change] {
            const QSignalBlocker quiet(m_patterns);
            change();
            showMatches();
        });
        return button;
    };
    addButton(tr("Add Pattern"), [this] {
        const QSize size = m_world.listed.value(0).size.isEmpty() ? QSize(512, 512) : m_world.listed[0].size;
        m_world.patterns.append(
            {QStringLiteral("map_(-?\\d+)_(-?\\d+)\\.tmx$"), {size.width(), size.height()}, {}, size});
        addRow(m_world.patterns.last());
        m_patterns->setCurrentCell(m_patterns->rowCount() - 1, 0);
    });
    m_needPatterns << addButton(tr("Remove Pattern"), [this] {
        const int row = std::max(0, m_patterns->currentRow());
        m_world.patterns.removeAt(row);
        m_patterns->removeRow(row);
    });
    m_needPatterns << addButton(tr("List the Maps Instead"), [this] {
        m_world = withPatternsListed(this->world());
        m_patterns->setRowCount(0);
    });
    patternButtons->addStretch();

    auto *gridRow = new QHBoxLayout;
    gridRow->addWidget(m_gridWidth);
    gridRow->addWidget(plainLabel(QStringLiteral("×")));
    gridRow->addWidget(m_gridHeight);
    gridRow->addWidget(helpLabel(tr("Without one, maps snap to each other's cells.")), 1);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto *form = new QFormLayout(this);
    form->addRow(m_onlyAdjacent);
    form->addRow(tr("Snap to a grid"), gridRow);
    form->addRow(helpLabel(tr("A pattern finds maps in the world's folder by a regular expression. Its two captures "
                              "are numbers: position = number × step + offset.")));
    form->addRow(m_patterns);
    form->addRow(m_matches);
    form->addRow(patternButtons);
    form->addRow(buttons);
    showMatches();
}

void WorldDialog::addRow(const WorldPattern &pattern)
{
    const int row = m_patterns->rowCount();
    m_patterns->insertRow(row);
    m_patterns->setItem(row, 0, new QTableWidgetItem(pattern.regexp));
    WorldPattern numbers = pattern;
    for (const auto [column, number] : std::views::enumerate(patternNumbers(numbers))) {
        auto *item = new QTableWidgetItem;
        item->setData(Qt::EditRole, *number);
        m_patterns->setItem(row, 1 + static_cast<int>(column), item);
    }
}

World WorldDialog::world() const
{
    World edited = m_world;
    edited.onlyAdjacent = m_onlyAdjacent->isChecked();
    edited.grid = {m_gridWidth->value(), m_gridHeight->value()};
    for (int row = 0; row < m_patterns->rowCount(); ++row) {
        WorldPattern &pattern = edited.patterns[row];
        pattern.regexp = m_patterns->item(row, 0)->text();
        for (const auto [column, number] : std::views::enumerate(patternNumbers(pattern)))
            *number = m_patterns->item(row, 1 + static_cast<int>(column))->data(Qt::EditRole).toInt();
    }
    return edited;
}

void WorldDialog::showMatches()
{
    const World edited = world();
    const QList<WorldMember> members = membersOf(edited);
    QStringList lines{tr("Listed maps: %1").arg(edited.listed.size())};
    for (const auto [index, pattern] : std::views::enumerate(edited.patterns)) {
        const QString fault = pattern.fault();
        lines.append(fault.isEmpty() ? tr("Found by pattern %1: %2")
                                           .arg(index + 1)
                                           .arg(std::ranges::count(members, index, &WorldMember::pattern))
                                     : tr("Pattern %1 is left out: %2.").arg(index + 1).arg(fault));
    }
    for (QWidget *button : std::as_const(m_needPatterns))
        button->setEnabled(!edited.patterns.isEmpty());
    m_matches->setText(lines.join(u'\n'));
}

} // namespace lozenge
