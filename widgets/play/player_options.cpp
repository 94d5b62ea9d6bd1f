#include "widgets/play/player_options.h"

#include "core/inspect/trace_rows.h"
#include "widgets/controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>

namespace lozenge {

PlayerOptions::PlayerOptions() : m_uncorrected(new QCheckBox(tr("Uncorrected ghost")))
{
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(6);
    m_players = addChooser(tr("Players, n"), tr("The players' layer, whose parallax factor is n"));
    m_obstacles = addChooser(tr("Obstacles, m"), tr("The obstacles' layer, whose parallax factor is m"));
    m_uncorrected->setToolTip(tr("Also show where the ghost is when it is simply put on the players' layer"));
    m_uncorrected->setChecked(true);
    connect(m_uncorrected, &QCheckBox::toggled, this, &PlayerOptions::changed);
    row->addWidget(m_uncorrected);
}

QComboBox *PlayerOptions::addChooser(const QString &label, const QString &name)
{
    auto *chooser = new QComboBox;
    chooser->setAccessibleName(name);
    chooser->setToolTip(name);
    chooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    chooser->setMinimumContentsLength(13);
    connect(chooser, &QComboBox::currentIndexChanged, this, &PlayerOptions::changed);
    layout()->addWidget(plainLabel(label));
    layout()->addWidget(chooser);
    layout()->addItem(new QSpacerItem(8, 0));
    return chooser;
}

PlayerLayers PlayerOptions::layers() const
{
    return {m_players->currentData().toInt(), m_obstacles->currentData().toInt()};
}

bool PlayerOptions::showsUncorrected() const { return m_uncorrected->isChecked(); }

void PlayerOptions::showLayers(const Map &map, PlayerLayers chosen)
{
    const std::vector<PlacedLayer> all = placeLayers(map, {});
    for (const auto &[chooser, id] : {std::pair{m_players, chosen.players}, {m_obstacles, chosen.obstacles}}) {
        const QSignalBlocker quiet(chooser);
        chooser->clear();
        for (const PlacedLayer &placed : all) {
            const Vec factor = placed.parallax;
            const QString rate = factor.x == factor.y || factor.y == 1 ? briefText(factor.x) : pairText(factor);
            chooser->insertItem(0, tr("%1 · %2").arg(rate, placed.layer->name), placed.layer->id);
        }
        chooser->setCurrentIndex(chooser->findData(id) >= 0 ? chooser->findData(id) : chooser->count() - 1);
    }
}

} // namespace lozenge
