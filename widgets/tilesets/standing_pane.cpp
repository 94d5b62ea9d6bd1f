#include "widgets/tilesets/standing_pane.h"

#include "core/edit/tilesets/tile_standing.h"
#include "core/edit/tilesets/tileset_edits.h"
#include "core/map/footprint.h"
#include "widgets/controls.h"
#include "widgets/tiles/tile_sheet.h"
#include "widgets/tilesets/sheet_views.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QCheckBox>
#include <QPushButton>

namespace lozenge {
namespace {

constexpr int kMostFacings = 6;
constexpr QSize kFacingIcon{40, 40};

QIcon facingIcon(const Picture &picture, double pixelRatio)
{
    if (picture.isNull())
        return {};
    const QSize size = picture.rect.size().scaled(kFacingIcon * pixelRatio, Qt::KeepAspectRatio).expandedTo({1, 1});
    return scaledPicture(picture, size);
}

} // namespace

StandingPane::StandingPane()
    : m_blocks(new QCheckBox(tr("&Blocks walkers"))), m_slots(new QButtonGroup(this)),
      m_fromSelection(new QPushButton(tr("&Use the Selected Tiles"))), m_clear(new QPushButton(tr("C&lear"))),
      m_help(helpLabel()), m_footprint(new FootprintView)
{
    auto *sides = new QHBoxLayout;
    sides->setSpacing(2);
    m_slots->setExclusive(false);
    for (int turn = 0; turn < kMostFacings; ++turn) {
        auto *slot = new QToolButton;
        slot->setCheckable(true);
        slot->setIconSize(kFacingIcon);
        slot->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        m_slots->addButton(slot, turn);
        sides->addWidget(slot);
    }
    sides->addStretch();
    auto *buttons = new QHBoxLayout;
    for (QPushButton *button : {m_fromSelection, m_clear}) {
        button->setAutoDefault(false);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    auto *column = new QVBoxLayout(this);
    column->addWidget(m_blocks);
    column->addWidget(m_help);
    column->addLayout(sides);
    column->addLayout(buttons);
    column->addWidget(helpLabel(tr("Footprint: click the other cells that it stands on.")));
    column->addWidget(m_footprint, 1);

    connect(m_blocks, &QCheckBox::clicked, this, [this](bool on) {
        emit edited(tr("Change Blocking"), [firstGid = m_firstGid, ids = m_selected, on](Map &map) {
            editTiles(map, firstGid, ids, [on](Tile &tile) { setBlocksWalkers(tile, on); });
        });
    });
    connect(m_slots, &QButtonGroup::idClicked, this,
            [this](int turn) { waitFor(turn == m_waiting || turn == 0 ? -1 : turn); });
    connect(m_fromSelection, &QPushButton::clicked, this, [this] { changeFacings(m_selected); });
    connect(m_clear, &QPushButton::clicked, this, [this] { changeFacings(m_selected.mid(0, 1)); });
    connect(m_footprint, &FootprintView::footprintChanged, this, [this](const std::vector<Axial> &cells) {
        emit edited(tr("Change Footprint"), [firstGid = m_firstGid, id = m_selected.first(), cells](Map &map) {
            setFootprint(map, firstGid, id, cells);
        });
    });
    stopPicking();
}

void StandingPane::present(const Map &map, Gid firstGid, const QList<int> &selected)
{
    m_firstGid = firstGid;
    if (std::exchange(m_selected, selected) != selected)
        stopPicking();
    setEnabled(!selected.isEmpty());
    if (selected.isEmpty())
        return;
    const Tileset &tileset = *findTileset(map, firstGid);
    const int sides = map.grid().sides();
    const auto blockers = std::ranges::count_if(selected, [&](int id) { return blocksWalkers(tileset.tile(id)); });
    m_blocks->setTristate(blockers > 0 && blockers < selected.size());
    m_blocks->setCheckState(m_blocks->isTristate() ? Qt::PartiallyChecked : blockers > 0 ? Qt::Checked : Qt::Unchecked);
    m_facings = facingsOf(tileset, selected.first(), sides);
    for (int turn = 0; turn < kMostFacings; ++turn) {
        QAbstractButton *slot = m_slots->button(turn);
        slot->setVisible(turn < sides);
        slot->setText(tr("%1°").arg(turn * 360 / sides));
        slot->setAccessibleName(tr("The tile after turning by %1").arg(slot->text()));
        slot->setIcon(facingIcon(tileset.picture(m_facings.value(turn, -1)), devicePixelRatio()));
    }
    m_fromSelection->setEnabled(selected.size() > 1 && sides % selected.size() == 0);
    m_clear->setEnabled(m_facings.count(selected.first()) < sides);
    Picture picture = tileset.picture(selected.first());
    picture.offset = tileset.tileOffset;
    m_footprint->present(picture, map.spec, footprintOf(tileset.tile(selected.first())));
}

void StandingPane::waitFor(int facing)
{
    m_waiting = facing;
    for (QAbstractButton *slot : m_slots->buttons())
        slot->setChecked(m_slots->id(slot) == facing);
    m_help->setText(facing < 0
                        ? tr("Facings: click an angle, then the tile that shows this one turned clockwise by it.")
                        : tr("Facings: now click the tile that shows this one turned clockwise by %1.")
                              .arg(m_slots->button(facing)->text()));
    emit pickingChanged(facing >= 0);
}

void StandingPane::takeTile(int id)
{
    if (m_waiting < 0)
        return;
    m_facings[m_waiting] = id;
    changeFacings(QList(m_facings));
    waitFor(m_waiting + 1 < m_facings.size() ? m_waiting + 1 : -1);
}

void StandingPane::changeFacings(const QList<int> &facings)
{
    emit edited(tr("Change Facings"),
                [firstGid = m_firstGid, facings](Map &map) { setFacings(map, firstGid, facings); });
}

} // namespace lozenge
