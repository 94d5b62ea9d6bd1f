#include "widgets/tiles/game_tile_filter.h"

#include "core/base/tr.h"
#include "core/map/game.h"
#include "core/map/gids.h"
#include "widgets/controls.h"
#include "widgets/favourites.h"
#include "widgets/search_combo.h"

#include <QBoxLayout>
#include <QLineEdit>

namespace lozenge {
namespace {

enum TileScope : std::uint8_t { AllTiles, TilesInMap, StarredTiles };

QString starKeyOf(const Map &map, Gid gid) { return QStringLiteral("tile %1").arg(map.tileRef(gid).id); }

} // namespace

GameTileFilter::GameTileFilter(const std::function<void()> &changed)
    : m_query(new QLineEdit), m_scope(new QComboBox), m_star(favouriteButton(Tr::tr("Favourite Tile")))
{
    m_query->setPlaceholderText(Tr::tr("File name or number"));
    m_query->setAccessibleName(Tr::tr("Search tiles"));
    addClearButton(*m_query);
    m_scope->setAccessibleName(Tr::tr("Which tiles"));
    m_scope->addItems({Tr::tr("All"), Tr::tr("In Map"), Tr::tr("Favourites")});
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(6, 2, 4, 4);
    row->setSpacing(4);
    row->addWidget(m_query, 1);
    row->addWidget(m_scope);
    row->addWidget(m_star);
    connect(m_query, &QLineEdit::textChanged, this, changed);
    connect(m_scope, &QComboBox::currentIndexChanged, this, changed);
    connect(m_star, &QToolButton::clicked, this, [this, changed](bool on) {
        setFavourite(m_chosen, on);
        changed();
    });
}

bool GameTileFilter::followsCells() const { return !isHidden() && m_scope->currentIndex() == TilesInMap; }

void GameTileFilter::setChosen(const Map &map, Gid gid)
{
    m_chosen = starKeyOf(map, gid);
    m_star->setEnabled(gid != 0);
    m_star->setChecked(gid != 0 && favourites().contains(m_chosen));
}

void GameTileFilter::narrow(TilePage &page, const Map &map) const
{
    const int scope = m_scope->currentIndex();
    const QStringList starred = favourites();
    QSet<Gid> used;
    if (scope == TilesInMap)
        forEachGid(map, {}, [&](Gid gid, const Object *) { used.insert(gid); });
    QList<Gid> gids;
    for (const Gid gid : std::as_const(page.gids)) {
        const TileRef tile = map.tileRef(gid);
        const QString number = QString::number(tile.id);
        const QString name = map.game->tileName(gid);
        const bool wanted = scope == TilesInMap ? used.contains(gid)
            : scope == StarredTiles             ? starred.contains(starKeyOf(map, gid))
                                                : map.game->offersTile(gid) || tile.tileset().tile(tile.id);
        if (wanted && matchesQuery(name + u' ' + number, m_query->text())) {
            gids.append(gid);
            page.captions.append(name.isEmpty() ? number : name);
        }
    }
    page.gids = gids;
    page.count = static_cast<int>(gids.size());
}

} // namespace lozenge
