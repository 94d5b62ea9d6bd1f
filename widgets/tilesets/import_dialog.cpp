#include "widgets/tilesets/import_dialog.h"

#include "core/edit/new_map.h"
#include "core/edit/tilesets/art_files.h"
#include "core/edit/tilesets/slicing.h"
#include "core/edit/tilesets/tileset_edits.h"
#include "widgets/controls.h"
#include "widgets/tilesets/sheet_views.h"
#include "widgets/tilesets/tile_table.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QSpinBox>

namespace lozenge {
namespace {

constexpr int kLargestImportNumber = 16384;
/// More than this means a wrong tile size, and would make every list of tiles slow.
constexpr int kMostImportedTiles = 1 << 18;

} // namespace

ImportDialog::ImportDialog(QWidget *parent, QList<ImageRef> images, const Map *map)
    : QDialog(parent), m_images(std::move(images)), m_originals(m_images),
      m_mapSpec(map ? std::optional(map->spec) : std::nullopt), m_untouched(map ? untouchedPreset(*map) : std::nullopt),
      m_slices(new SliceView), m_anchor(new AnchorView), m_form(new QFormLayout), m_summary(helpLabel())
{
    setWindowTitle(m_mapSpec ? tr("Import Art") : tr("New Map from Art"));
    addFields(guessSheet(m_images.first(),
                         m_mapSpec && !m_untouched ? QSize(m_mapSpec->cellWidth, m_mapSpec->cellHeight) : QSize()));
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_accept = buttons->addButton(m_mapSpec ? tr("Add") : tr("Create Map"), QDialogButtonBox::AcceptRole);
    m_accept->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    m_hint = helpLabel(tr("Drag the tile until it stands on the outlined cell."));

    auto *side = new QWidget;
    side->setFixedWidth(fontMetrics().averageCharWidth() * 54);
    auto *column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->addLayout(m_form);
    column->addWidget(m_anchor, 1);
    column->addWidget(m_hint);
    column->addStretch();
    auto *layout = new QGridLayout(this);
    layout->setHorizontalSpacing(14);
    layout->setColumnStretch(0, 1);
    layout->addWidget(m_slices, 0, 0);
    layout->addWidget(side, 0, 1);
    layout->addWidget(m_summary, 1, 0);
    layout->addWidget(buttons, 1, 1);
    resize(940, 620);
    connectFields();
    refresh();
    m_tileWidth->setFocus(Qt::TabFocusReason);
}

QSpinBox *ImportDialog::makeNumber(const char *name, const QString &title, int minimum, int value)
{
    auto *box = new QSpinBox;
    box->setObjectName(name);
    box->setAccessibleName(title);
    box->setRange(minimum, kLargestImportNumber);
    box->setValue(value);
    connect(box, &QSpinBox::valueChanged, this, &ImportDialog::refresh, Qt::QueuedConnection);
    return box;
}

QWidget *ImportDialog::addPair(const QString &label, QSpinBox *first, const QString &between, QSpinBox *second)
{
    auto *pair = new QWidget;
    auto *row = new QHBoxLayout(pair);
    row->setContentsMargins({});
    QLabel *mark = plainLabel(between);
    mark->setFixedWidth(10);
    row->addWidget(first, 1);
    row->addWidget(mark);
    row->addWidget(second, 1);
    pair->setFocusProxy(first);
    m_form->addRow(label, pair);
    return pair;
}

void ImportDialog::addFields(const Tileset &guess)
{
    const bool several = m_images.size() > 1;
    m_use = new QComboBox;
    m_use->setObjectName("use");
    m_use->addItems(several ? QStringList{tr("A sheet each"), tr("A collection: a tile each")}
                            : QStringList{tr("A sheet of tiles"), tr("One tile, in a collection")});
    if (m_mapSpec)
        m_use->addItem(several ? tr("An image layer each") : tr("An image layer"));
    m_use->setCurrentIndex(static_cast<int>(several ? Use::Collection : Use::Sheets));
    m_form->addRow(tr("&Use as"), m_use);
    m_name = new QLineEdit(several ? QFileInfo(m_images.first().file.path).dir().dirName() : guess.name);
    m_form->addRow(tr("&Name"), m_name);
    m_tileWidth = makeNumber("tileWidth", tr("Tile width"), 1, guess.tileSize.width());
    m_tileHeight = makeNumber("tileHeight", tr("Tile height"), 1, guess.tileSize.height());
    addPair(tr("&Tile size"), m_tileWidth, QStringLiteral("×"), m_tileHeight);
    m_margin = makeNumber("margin", tr("Margin"), 0, guess.margin);
    m_spacing = makeNumber("spacing", tr("Spacing"), 0, guess.spacing);
    addPair(tr("&Margin, spacing"), m_margin, {}, m_spacing);
    const QColor corner = m_images.first().pixels.pixelColor(0, 0);
    m_clear = new QCheckBox(tr("&Clear the corner's colour, %1").arg(corner.name()));
    m_clear->setObjectName("clear");
    m_form->addRow(m_clear);

    m_grid = new QComboBox;
    m_grid->setObjectName("grid");
    for (const PresetInfo &info : gridPresets()) {
        if (info.preset != GridPreset::Fallout)
            m_grid->addItem(info.title);
    }
    m_grid->setCurrentIndex(
        static_cast<int>(!m_mapSpec && looksIsometric(firstTileset()) ? GridPreset::Diamond : GridPreset::Square));
    if (m_untouched)
        m_grid->setCurrentIndex(static_cast<int>(*m_untouched));
    m_form->addRow(tr("&Grid"), m_grid);
    m_form->setRowVisible(m_grid, !m_mapSpec);
    m_refit = new QCheckBox(tr("&Fit the empty map's cells to this art"));
    m_refit->setToolTip(tr("The starter art, which is drawn for the present cells, is removed."));
    m_refit->setChecked(true);
    connect(m_refit, &QCheckBox::toggled, this, &ImportDialog::refresh);
    m_form->addRow(m_refit);
    m_cellWidth = makeNumber("cellWidth", tr("Cell width"), 4, 32);
    m_cellHeight = makeNumber("cellHeight", tr("Cell height"), 4, 32);
    addPair(tr("Cell &size"), m_cellWidth, QStringLiteral("×"), m_cellHeight);
    m_offsetX = makeNumber("offsetX", tr("Offset across"), -kLargestImportNumber, 0);
    m_offsetY = makeNumber("offsetY", tr("Offset down"), -kLargestImportNumber, 0);
    addPair(tr("&Offset"), m_offsetX, {}, m_offsetY);
}

void ImportDialog::connectFields()
{
    for (const QComboBox *box : {m_use, m_grid})
        connect(box, &QComboBox::currentIndexChanged, this, &ImportDialog::refresh);
    for (const QSpinBox *box : {m_cellWidth, m_cellHeight})
        connect(box, &QSpinBox::valueChanged, this, [this] { m_cellTouched = m_cellTouched || !m_guessing; });
    for (const QSpinBox *box : {m_offsetX, m_offsetY})
        connect(box, &QSpinBox::valueChanged, this, [this] { m_offsetTouched = m_offsetTouched || !m_guessing; });
    connect(m_clear, &QCheckBox::toggled, this, [this](bool on) {
        m_images = m_originals;
        for (ImageRef &image : m_images)
            setClearColor(image, on ? m_originals.first().pixels.pixelColor(0, 0) : QColor());
        refresh();
    });
    connect(m_slices, &SliceView::chosen, this, [this] {
        m_sample = m_slices->selectedIds().value(0);
        refresh();
    });
    connect(m_anchor, &AnchorView::offsetChanged, this, [this](QPoint offset) {
        m_offsetX->setValue(offset.x());
        m_offsetY->setValue(offset.y());
        refresh();
    });
}

ImportDialog::Use ImportDialog::use() const { return static_cast<Use>(m_use->currentIndex()); }

GridSpec ImportDialog::spec() const
{
    if (!asksForCells())
        return *m_mapSpec;
    return presetSpec(static_cast<GridPreset>(m_grid->currentIndex()), {m_cellWidth->value(), m_cellHeight->value()});
}

bool ImportDialog::offersRefit() const
{
    return m_untouched && use() == Use::Sheets && m_tileWidth->value() != m_mapSpec->cellWidth;
}

bool ImportDialog::asksForCells() const { return !m_mapSpec || (offersRefit() && m_refit->isChecked()); }

Tileset ImportDialog::tilesetOf(const ImageRef &image) const
{
    Tileset tileset;
    const bool collection = use() == Use::Collection;
    tileset.name = collection || m_images.size() == 1 ? m_name->text() : QFileInfo(image.file.path).completeBaseName();
    if (collection) {
        addTiles(tileset, m_images);
    } else if (use() == Use::ImageLayers) {
        tileset.image = image;
        tileset.tileSize = image.pixels.size();
    } else {
        tileset.image = image;
        tileset.tileSize = {m_tileWidth->value(), m_tileHeight->value()};
        tileset.margin = m_margin->value();
        tileset.spacing = m_spacing->value();
    }
    tileset.declaredColumns = tileset.columns();
    tileset.declaredTileCount = tileset.tileCount();
    return tileset;
}

Tileset ImportDialog::firstTileset() const { return tilesetOf(m_images.first()); }

std::vector<Tileset> ImportDialog::tilesets() const
{
    std::vector<Tileset> made;
    for (const ImageRef &image : m_images.first(use() == Use::Collection ? 1 : m_images.size())) {
        Tileset &tileset = made.emplace_back(tilesetOf(image));
        tileset.tileOffset = {m_offsetX->value(), m_offsetY->value()};
        takeCellShape(tileset, spec());
    }
    return made;
}

void ImportDialog::guessWhatIsUntouched()
{
    const QScopedValueRollback guessing(m_guessing, true);
    const Tileset tileset = firstTileset();
    if (!m_cellTouched && asksForCells()) {
        const QSize cell = guessCellSize(tileset, static_cast<GridPreset>(m_grid->currentIndex()));
        m_cellWidth->setValue(cell.width());
        m_cellHeight->setValue(cell.height());
    }
    if (!m_offsetTouched) {
        const QPoint offset = guessTileOffset(tileset, spec());
        m_offsetX->setValue(offset.x());
        m_offsetY->setValue(offset.y());
    }
    if (opaqueBounds(tileset.picture(m_sample)).isEmpty())
        m_sample = firstDrawnTile(tileset);
}

void ImportDialog::refresh()
{
    const bool sheets = use() == Use::Sheets;
    const bool tiles = use() != Use::ImageLayers;
    const int count = firstTileset().tileCount();
    if (count <= kMostImportedTiles)
        guessWhatIsUntouched();
    Tileset tileset = firstTileset();
    tileset.tileOffset = {m_offsetX->value(), m_offsetY->value()};
    m_form->setRowVisible(m_name, use() == Use::Collection || m_images.size() == 1);
    m_form->setRowVisible(m_tileWidth->parentWidget(), sheets);
    m_form->setRowVisible(m_margin->parentWidget(), sheets);
    m_form->setRowVisible(m_clear,
                          use() != Use::Collection && m_originals.first().pixels.pixelColor(0, 0).alpha() == 255);
    m_form->setRowVisible(m_offsetX->parentWidget(), tiles);
    m_form->setRowVisible(m_refit, offersRefit());
    m_form->setRowVisible(m_cellWidth->parentWidget(), asksForCells());
    m_anchor->setVisible(tiles);
    m_hint->setVisible(tiles);
    m_slices->present(tileset, m_sample);
    m_anchor->present(tileset.picture(m_sample), spec());
    m_accept->setEnabled(count > 0 && count <= kMostImportedTiles);

    const QSize size = m_images.first().pixels.size();
    const QString image = tr("%1 × %2 px").arg(size.width()).arg(size.height());
    if (use() == Use::Collection)
        m_summary->setText(count == 1 ? image : tr("%L1 images").arg(count));
    else if (count == 0)
        m_summary->setText(tr("%1: no tile of this size fits.").arg(image));
    else if (count > kMostImportedTiles)
        m_summary->setText(tr("%1: %L2 tiles are too many. Choose a larger size.").arg(image).arg(count));
    else
        m_summary->setText(count == 1 ? image
                                      : tr("%1: %L2 tiles, %3 to a row").arg(image).arg(count).arg(tileset.columns()));
}

} // namespace lozenge
