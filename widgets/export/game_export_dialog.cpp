#include "widgets/export/game_export_dialog.h"

#include "core/map/view.h"
#include "widgets/controls.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRadioButton>
#include <QSpinBox>

namespace lozenge {

GameExportDialog::GameExportDialog(QWidget *parent, const Map &map, const QList<Source> &sources, GameExport start)
    : QDialog(parent), m_start(std::move(start)), m_engines(new QButtonGroup(this)), m_source(new QComboBox),
      m_folder(new QLineEdit(QDir::toNativeSeparators(m_start.folder))), m_elevation(new QSpinBox),
      m_turn(new QComboBox), m_outcome(helpLabel())
{
    setWindowTitle(tr("Export for a Game"));
    setMinimumWidth(560);
    m_source->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const Source &source : sources)
        m_source->addItem(source.title, source.path);
    m_source->setCurrentIndex(std::max(0, m_source->findData(m_start.sources.value(0))));
    const int elevations = static_cast<int>(elevationsOf(map).size());
    m_elevation->setRange(0, std::max(0, elevations - 1));
    m_elevation->setValue(m_start.elevation);
    const int sides = map.grid().sides();
    m_turn->addItem(tr("None"));
    for (int steps = 1; steps < sides; ++steps)
        m_turn->addItem(tr("%1° clockwise").arg(steps * 360 / sides));
    m_turn->setCurrentIndex(floorMod(m_start.turn, sides));
    auto *browseButton = new QPushButton(tr("&Browse…"));
    browseButton->setAutoDefault(false);
    auto *folderRow = new QHBoxLayout;
    folderRow->addWidget(m_folder, 1);
    folderRow->addWidget(browseButton);
    QLabel *folderLabel = plainLabel(tr("&Folder"));
    folderLabel->setBuddy(m_folder);
    m_folder->setAccessibleName(tr("Folder"));

    auto *form = new QFormLayout;
    form->addRow(tr("&Maps"), m_source);
    form->addRow(folderLabel, folderRow);
    form->addRow(tr("&Elevation"), m_elevation);
    form->addRow(tr("&Turn"), m_turn);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_export = buttons->addButton(tr("Export"), QDialogButtonBox::AcceptRole);
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(10);
    layout->addWidget(makeEngineChoice());
    layout->addLayout(form);
    layout->addWidget(m_outcome, 1);
    layout->addWidget(buttons);
    form->setRowVisible(m_elevation, elevations > 1);
    m_outcome->setAlignment(Qt::AlignTop);
    m_outcome->setMinimumHeight(2 * fontMetrics().height());
    m_export->setDefault(true);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(browseButton, &QPushButton::clicked, this, &GameExportDialog::browse);
    connect(m_engines, &QButtonGroup::idClicked, this, &GameExportDialog::describe);
    connect(m_folder, &QLineEdit::textChanged, this, &GameExportDialog::describe);
    describe();
    m_folder->setFocus();
}

QWidget *GameExportDialog::makeEngineChoice()
{
    auto *choice = new QWidget;
    auto *grid = new QGridLayout(choice);
    grid->setContentsMargins({});
    grid->setColumnStretch(1, 1);
    grid->setHorizontalSpacing(16);
    for (const auto &[engine, title, help] :
         {std::tuple{Engine::Godot, tr("&Godot 4"), tr("Scenes and tile sets, with collision, terrain and y-sorting")},
          {Engine::Phaser, tr("&Phaser"), tr("Maps for both of its renderers, and a module that loads them")},
          {Engine::Love, tr("&LÖVE"), tr("Maps for Simple Tiled Implementation, and a module that sorts them")}}) {
        auto *button = new QRadioButton(title);
        button->setAccessibleDescription(help);
        button->setFocusPolicy(Qt::TabFocus);
        button->setChecked(engine == m_start.engine);
        m_engines->addButton(button, static_cast<int>(engine));
        grid->addWidget(button, static_cast<int>(engine), 0);
        grid->addWidget(helpLabel(help), static_cast<int>(engine), 1);
    }
    return choice;
}

GameExport GameExportDialog::request() const
{
    GameExport request = m_start;
    request.sources = {m_source->currentData().toString()};
    request.engine = static_cast<Engine>(m_engines->checkedId());
    const QString typed = QDir::fromNativeSeparators(m_folder->text().trimmed());
    request.folder = QDir::cleanPath(QFileInfo(m_start.folder).dir().absoluteFilePath(typed));
    request.elevation = m_elevation->value();
    request.turn = m_turn->currentIndex();
    return request;
}

void GameExportDialog::browse()
{
    const QString chosen = QFileDialog::getExistingDirectory(this, tr("Export To"), request().folder);
    if (!chosen.isEmpty())
        m_folder->setText(QDir::toNativeSeparators(chosen));
    m_export->setFocus();
}

void GameExportDialog::describe()
{
    const GameExport wanted = request();
    const bool named = !m_folder->text().trimmed().isEmpty();
    const bool isFile = QFileInfo(wanted.folder).isFile();
    const QString place = wanted.engine == Engine::Godot ? tr("Choose a folder beside or below project.godot.")
        : wanted.engine == Engine::Love                  ? tr("Choose a folder beside or below main.lua.")
                                                         : tr("Choose a folder that your game's server serves.");
    m_outcome->setText(isFile ? tr("That is a file, not a folder.")
                              : place + u' ' + tr("The art is copied there. Your own files in it are left alone."));
    m_export->setEnabled(named && !isFile);
}

} // namespace lozenge
