#include "widgets/tiles/marks_dialog.h"

#include "core/base/background.h"
#include "widgets/controls.h"
#include "widgets/tiles/marks_sheet.h"
#include "widgets/tiles/template_picture.h"

#include <QColorDialog>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>

namespace lozenge {
namespace {

constexpr std::array<TerrainForm, 5> kTerrainForms{{{TerrainSetType::Corner},
                                                    {TerrainSetType::Edge},
                                                    {TerrainSetType::Mixed},
                                                    {TerrainSetType::Corner, 6},
                                                    {TerrainSetType::Edge, 6}}};

QToolButton *addIconButton(QBoxLayout *row, const QString &iconName, const QString &name,
                           const std::function<void()> &run)
{
    QToolButton *button = iconButton(iconName, name);
    QObject::connect(button, &QToolButton::clicked, button, run);
    row->addWidget(button);
    return button;
}

} // namespace

MarksDialog::MarksDialog(const Map &map, TerrainChoice start, QWidget *parent)
    : QDialog(parent), m_scratch(map), m_choice(start), m_tilesets(new QComboBox), m_sets(new QComboBox),
      m_name(new QLineEdit), m_form(new QComboBox), m_terrains(new QListWidget), m_around(new QComboBox),
      m_sheet(new MarksSheet), m_help(helpLabel()), m_propose(new QPushButton(tr("Propose &from the Art")))
{
    setWindowTitle(tr("Edit Terrain"));
    auto *side = new QWidget;
    side->setFixedWidth(fontMetrics().height() * 17);
    auto *sideColumn = new QVBoxLayout(side);
    sideColumn->setContentsMargins(0, 0, 6, 0);
    sideColumn->addLayout(makeSetControls());
    sideColumn->addSpacing(6);
    sideColumn->addLayout(makeTerrainControls(), 1);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    auto *layout = new QGridLayout(this);
    layout->addWidget(side, 0, 0);
    layout->addLayout(makeSheetColumn(), 0, 1);
    layout->addWidget(buttons, 1, 0, 1, 2);
    layout->setColumnStretch(1, 1);
    resize(QSize(1040, 680).boundedTo(parent->size()));

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&m_scratch, &Document::mapChanged, this, &MarksDialog::showState);
    connect(&m_scratch, &Document::mapChanged, this, &MarksDialog::edited);
    showState();
    m_sheet->setFocus();
}

QLayout *MarksDialog::makeSetControls()
{
    for (const MapTileset &entry : map().tilesets) {
        if (entry.tileset->loadError.isEmpty())
            m_tilesets->addItem(entry.tileset->name, entry.firstGid);
    }
    m_tilesets->setCurrentIndex(m_tilesets->findData(m_choice.firstGid));
    m_form->addItems({tr("Corners"), tr("Edges"), tr("Corners and edges")});
    if (map().grid().sides() == 6)
        m_form->addItems({tr("Six corners"), tr("Six edges")});
    m_form->setPlaceholderText(tr("Six-sided"));
    m_form->setToolTip(plainToolTip(tr("Corners suit ground, edges suit roads and walls.")));
    m_sets->setAccessibleName(tr("Terrain set"));
    m_sets->setPlaceholderText(tr("None yet"));
    for (QComboBox *box : {m_tilesets, m_sets, m_form, m_around})
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto *setRow = new QHBoxLayout;
    setRow->setSpacing(1);
    setRow->addWidget(m_sets, 1);
    addIconButton(setRow, "add", tr("Add Set"), [this] { addSet({TerrainSetType::Corner, map().grid().sides()}); });
    m_needSet = {
        m_sets, m_name, m_form, m_terrains, m_around, addIconButton(setRow, "remove", tr("Remove Set"), [this] {
            editSets([this](QList<TerrainSet> &sets) { sets.removeAt(m_choice.set); });
        })};
    auto *form = new QFormLayout;
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form->addRow(tr("&Tileset"), m_tilesets);
    form->addRow(tr("Set"), setRow);
    form->addRow(tr("&Name"), m_name);
    form->addRow(tr("&Marks"), m_form);

    connect(m_tilesets, &QComboBox::activated, this, [this] {
        m_choice = {m_tilesets->currentData().toUInt(), 0, 1};
        showState();
    });
    connect(m_sets, &QComboBox::activated, this, [this](int index) {
        m_choice = {m_choice.firstGid, index, 1};
        showState();
    });
    connect(m_name, &QLineEdit::textEdited, this,
            [this](const QString &name) { editSet([&](TerrainSet &set) { set.name = name; }, "name"); });
    connect(m_form, &QComboBox::activated, this,
            [this](int index) { editSet([&](TerrainSet &set) { setTerrainForm(set, kTerrainForms[index]); }); });
    return form;
}

QLayout *MarksDialog::makeTerrainControls()
{
    m_terrains->setAccessibleName(tr("Terrains"));
    auto *row = new QHBoxLayout;
    row->setSpacing(1);
    row->addWidget(plainLabel(tr("Terrains")), 1);
    const auto hasTerrain = [this] { return m_terrains->currentItem() != nullptr; };
    m_needSet += addIconButton(row, "add", tr("Add Terrain"), [this] {
        editSet([this](TerrainSet &set) {
            addTerrain(set);
            m_choice.terrain = static_cast<int>(set.terrains.size());
        });
        m_terrains->editItem(m_terrains->currentItem());
    });
    m_needSet += addIconButton(row, "fill", tr("Change Colour"), [this, hasTerrain] {
        const QColor color =
            hasTerrain() ? QColorDialog::getColor(currentSet()->terrains[m_choice.terrain - 1].color, this) : QColor();
        if (color.isValid())
            editSet([&](TerrainSet &set) { set.terrains[m_choice.terrain - 1].color = color; });
    });
    m_needSet += addIconButton(row, "remove", tr("Remove Terrain"), [this, hasTerrain] {
        if (hasTerrain())
            editSet([this](TerrainSet &set) { removeTerrain(set, m_choice.terrain); });
    });
    connect(m_terrains, &QListWidget::currentRowChanged, this, [this](int index) {
        m_choice.terrain = index + 1;
        showState();
    });
    connect(m_terrains, &QListWidget::itemChanged, this, [this](const QListWidgetItem *item) {
        editSet([&](TerrainSet &set) { set.terrains[m_terrains->row(item)].name = item->text(); });
    });

    auto *templates = new QPushButton(tr("Mark from a Tem&plate"));
    templates->setAutoDefault(false);
    templates->setMenu(new QMenu(templates));
    for (const TerrainTemplate &pattern : terrainTemplates()) {
        if (pattern.form.sides <= map().grid().sides()) {
            connect(addTemplateItem(*templates->menu(), pattern, map().grid()), &QAction::triggered, this,
                    [this, pattern] { chooseTemplate(pattern); });
        }
    }
    m_propose->setAutoDefault(false);
    m_propose->setCheckable(true);
    m_propose->setToolTip(
        plainToolTip(tr("Click one whole tile of each terrain, and the others are marked by their colours")));
    connect(m_propose, &QPushButton::clicked, this, &MarksDialog::setProposing);
    auto *around = new QFormLayout;
    around->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    around->addRow(tr("&Around it"), m_around);
    m_around->setToolTip(plainToolTip(tr("What a template marks where its tiles do not show the chosen terrain")));
    connect(m_around, &QComboBox::activated, this, &MarksDialog::showState);

    auto *column = new QVBoxLayout;
    column->addLayout(row);
    column->addWidget(m_terrains, 1);
    column->addWidget(m_propose);
    column->addWidget(templates);
    column->addLayout(around);
    return column;
}

QLayout *MarksDialog::makeSheetColumn()
{
    auto *row = new QHBoxLayout;
    row->setSpacing(1);
    m_help->setMinimumHeight(2 * fontMetrics().lineSpacing() + 2);
    row->addWidget(m_help, 1);
    QUndoStack &history = m_scratch.undoStack();
    addIconButton(row, "undo", tr("Undo"), [&history] { history.undo(); })->setShortcut(QKeySequence::Undo);
    addIconButton(row, "redo", tr("Redo"), [&history] { history.redo(); })->setShortcut(QKeySequence::Redo);
    addIconButton(row, "zoom-out", tr("Smaller Tiles"), [this] { m_sheet->zoomBy(-1); });
    addIconButton(row, "zoom-in", tr("Larger Tiles"), [this] { m_sheet->zoomBy(1); });
    connect(m_sheet, &MarksSheet::marked, this, [this](int tile, const TerrainMarks &marks, int stroke) {
        editSet([&](TerrainSet &set) { setTerrainMarks(set, tile, marks); }, QString::number(stroke));
    });
    connect(m_sheet, &MarksSheet::templatePlaced, this, &MarksDialog::placeTemplate);
    connect(m_sheet, &MarksSheet::cancelled, this, [this] { chooseTemplate({}); });
    connect(m_sheet, &MarksSheet::wholeTileChosen, this, &MarksDialog::addWholeTile);
    auto *column = new QVBoxLayout;
    column->addLayout(row);
    column->addWidget(m_sheet, 1);
    return column;
}

const TerrainSet *MarksDialog::currentSet() const
{
    return m_choice.set < tileset().terrainSets.size() ? &tileset().terrainSets[m_choice.set] : nullptr;
}

void MarksDialog::editSets(const std::function<void(QList<TerrainSet> &)> &change, const QString &mergeKey)
{
    m_scratch.edit(
        windowTitle(),
        [&](Map &edited) {
            change(std::ranges::find(edited.tilesets, m_choice.firstGid, &MapTileset::firstGid)
                       ->tileset.edit()
                       .terrainSets);
        },
        mergeKey);
}

void MarksDialog::editSet(const std::function<void(TerrainSet &)> &change, const QString &mergeKey)
{
    if (currentSet())
        editSets([&](QList<TerrainSet> &sets) { change(sets[m_choice.set]); }, mergeKey);
}

void MarksDialog::addSet(TerrainForm form)
{
    m_choice = {m_choice.firstGid, static_cast<int>(tileset().terrainSets.size()), 1};
    editSets([&](QList<TerrainSet> &sets) { sets.append(newTerrainSet(tr("Set %1").arg(sets.size() + 1), form)); });
}

int MarksDialog::aroundTerrain() const
{
    const bool sameSet = currentSet()
        && (!m_template || m_template->form == TerrainForm::of(*currentSet()) || currentSet()->marks.isEmpty());
    return sameSet && m_around->currentIndex() != m_choice.terrain ? std::max(0, m_around->currentIndex()) : 0;
}

void MarksDialog::showLists()
{
    const TerrainSet set = currentSet() ? *currentSet() : TerrainSet();
    m_sets->clear();
    for (const TerrainSet &each : tileset().terrainSets)
        m_sets->addItem(each.name);
    m_sets->setCurrentIndex(m_choice.set);
    if (m_name->text() != set.name)
        m_name->setText(set.name);
    m_form->setCurrentIndex(
        static_cast<int>(std::ranges::find(kTerrainForms, TerrainForm::of(set)) - kTerrainForms.begin()));

    // Items are kept, as one of them may be in the middle of being clicked or renamed.
    const QSignalBlocker quiet(m_terrains);
    const int around = m_around->currentIndex();
    m_around->clear();
    m_around->addItem(tr("Nothing"));
    while (m_terrains->count() > set.terrains.size())
        delete m_terrains->takeItem(m_terrains->count() - 1);
    for (int row = 0; row < set.terrains.size(); ++row) {
        QListWidgetItem *item = row < m_terrains->count() ? m_terrains->item(row) : new QListWidgetItem(m_terrains);
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        item->setText(set.terrains[row].name);
        item->setData(Qt::DecorationRole, set.terrains[row].color);
        item->setSizeHint({0, fontMetrics().height() + 10});
        m_around->addItem(set.terrains[row].name);
    }
    m_terrains->setCurrentRow(m_choice.terrain - 1);
    m_around->setCurrentIndex(std::clamp(around, 0, m_around->count() - 1));
}

void MarksDialog::showState()
{
    m_choice.set = std::max(0, std::min(m_choice.set, static_cast<int>(tileset().terrainSets.size()) - 1));
    const TerrainSet *set = currentSet();
    m_choice.terrain = std::min(std::max(m_choice.terrain, 1),
                                set ? static_cast<int>(std::min<qsizetype>(set->terrains.size(), 255)) : 1);
    showLists();
    for (QWidget *widget : std::as_const(m_needSet))
        widget->setEnabled(set != nullptr);
    m_sheet->showMarks(map(), *map().tileRef(m_choice.firstGid).entry, set, m_choice.terrain);
    m_sheet->offerTemplate(m_template, aroundTerrain());
    m_propose->setChecked(m_propose->isChecked() && set);
    m_sheet->askForWholeTiles(m_propose->isChecked());
    m_sheet->showDoubtful(doubtfulTiles());
    m_help->setText(helpText());
}

QString MarksDialog::helpText() const
{
    const TerrainSet *set = currentSet();
    if (m_template)
        return tr("Click the first tile of the %1. Esc cancels.").arg(m_template->name);
    if (!set)
        return tr(
            "Have the marks proposed from the art, choose a template, or add a set and mark its tiles one by one.");
    if (TerrainForm::of(*set).sides > map().grid().sides())
        return tr("This set is six-sided, and can be marked only on a map of hexagons.");
    const qsizetype doubts = doubtfulTiles().size();
    const QString doubt = doubts == 0 ? QString() : tr("Tiles to check, which have a “?”: %1.").arg(doubts) + u' ';
    if (!m_propose->isChecked()) {
        return doubt
            + tr("Drag over the parts that show the terrain. Right-drag clears, and Ctrl marks whole tiles. "
                 "By keyboard: arrows, then digits, Space or Delete.");
    }
    if (const qsizetype lacking = wholeTiles(*set).indexOf(-1); lacking >= 0)
        return tr("Click a tile that is all “%1”. Esc ends.").arg(set->terrains[lacking].name);
    return doubt + tr("For another terrain, click a tile that shows nothing else. Esc ends.");
}

QSet<int> MarksDialog::doubtfulTiles() const
{
    QSet<int> tiles;
    if (currentSet() && m_proposedFor == TerrainChoice{m_choice.firstGid, m_choice.set, 0}) {
        for (const auto [tile, proposal] : m_proposed.asKeyValueRange()) {
            if (proposal.doubtful && currentSet()->marks.value(tile) == proposal.marks)
                tiles.insert(tile);
        }
    }
    return tiles;
}

void MarksDialog::setProposing(bool proposing)
{
    m_template.reset();
    if (proposing && !currentSet())
        addSet({TerrainSetType::Corner, map().grid().sides()});
    m_propose->setChecked(proposing);
    m_sheet->setFocus();
    if (proposing)
        propose(*currentSet());
    showState();
}

void MarksDialog::addWholeTile(int tile)
{
    TerrainSet set = *currentSet();
    if (wholeTiles(set).contains(tile))
        return;
    if (!wholeTiles(set).contains(-1))
        addTerrain(set);
    const qsizetype index = wholeTiles(set).indexOf(-1);
    if (index < 0)
        return;
    set.terrains[index].tile = tile;
    setTerrainMarks(set, tile, TerrainLayout(map().grid(), set).filled(static_cast<int>(index) + 1));
    m_proposed.remove(tile);
    propose(std::move(set));
}

void MarksDialog::propose(TerrainSet set)
{
    const TerrainChoice choice{m_choice.firstGid, m_choice.set, 0};
    if (std::exchange(m_proposedFor, choice) != choice)
        m_proposed.clear();
    const QString step = QStringLiteral("proposal %1").arg(m_scratch.revision());
    editSet([&](TerrainSet &shown) { shown = set; }, step);
    for (const auto [tile, proposal] : m_proposed.asKeyValueRange()) {
        if (set.marks.value(tile) == proposal.marks)
            set.marks.remove(tile);
    }
    runInBackground(
        this, [shown = map(), art = tileset(), set] { return proposeMarks(shown, art, set); },
        [this, set, step, choice, revision = m_scratch.revision()](QMap<int, ProposedMarks> proposed) {
            if (revision != m_scratch.revision() || choice != TerrainChoice{m_choice.firstGid, m_choice.set, 0})
                return;
            m_proposed = std::move(proposed);
            editSet(
                [&](TerrainSet &shown) {
                    shown = set;
                    for (const auto [tile, proposal] : m_proposed.asKeyValueRange())
                        setTerrainMarks(shown, tile, proposal.marks);
                },
                step);
            showState();
        });
}

void MarksDialog::chooseTemplate(std::optional<TerrainTemplate> pattern)
{
    m_template = std::move(pattern);
    m_propose->setChecked(false);
    m_sheet->setFocus();
    // On a sheet that holds nothing else there is only one place for it.
    const bool fillsSheet = m_template && !templateMarks(*m_template, tileset(), 0, 1, 0).isEmpty()
        && tileset().tileCount() < std::ssize(m_template->masks) + (m_template->columns > 0 ? 1 : 2);
    if (fillsSheet)
        placeTemplate(0);
    else
        showState();
}

void MarksDialog::placeTemplate(int firstTile)
{
    const TerrainTemplate pattern = *m_template;
    if (templateMarks(pattern, tileset(), firstTile, 1, 0).isEmpty()) {
        m_help->setText(tr("The %1 do not fit there.").arg(pattern.name));
        return;
    }
    const int around = aroundTerrain();
    m_template.reset();
    m_scratch.undoStack().beginMacro(pattern.name);
    if (!currentSet() || (TerrainForm::of(*currentSet()) != pattern.form && !currentSet()->marks.isEmpty()))
        addSet(pattern.form);
    editSet([&](TerrainSet &set) {
        setTerrainForm(set, pattern.form);
        if (set.terrains.isEmpty())
            addTerrain(set);
        const int terrain = std::max(1, m_choice.terrain);
        applyTemplateMarks(set, templateMarks(pattern, tileset(), firstTile, terrain, around), terrain);
    });
    m_scratch.undoStack().endMacro();
    showState();
}

} // namespace lozenge
