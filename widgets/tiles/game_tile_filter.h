#pragma once

#include "widgets/tiles/tile_sheet.h"

class QComboBox;
class QLineEdit;
class QToolButton;

namespace lozenge {

/// The row that narrows a page of a game's tiles: by name or number, to those in the map, or to the favourites.
class GameTileFilter : public QWidget {
public:
    explicit GameTileFilter(const std::function<void()> &changed);

    /// Leaves in the tiles that the game has and the user asks for, with the game's names as captions.
    void narrow(TilePage &page, const Map &map) const;
    bool followsCells() const;
    /// The tile that the star is for.
    void setChosen(const Map &map, Gid gid);

private:
    QLineEdit *m_query;
    QComboBox *m_scope;
    QToolButton *m_star;
    QString m_chosen;
};

} // namespace lozenge
