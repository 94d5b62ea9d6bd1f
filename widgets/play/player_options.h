#pragma once

#include "core/play/two_players.h"

#include <QWidget>

class QCheckBox;
class QComboBox;

namespace lozenge {

/// The row of controls above the two-player preview.
class PlayerOptions : public QWidget {
    Q_OBJECT

public:
    PlayerOptions();

    PlayerLayers layers() const;
    bool showsUncorrected() const;
    /// Lists the map's layers, each with its parallax factor. A layer that is gone gives way to the lowest.
    void showLayers(const Map &map, PlayerLayers chosen);

signals:
    void changed();

private:
    QComboBox *addChooser(const QString &label, const QString &name);

    QComboBox *m_players = nullptr;
    QComboBox *m_obstacles = nullptr;
    QCheckBox *m_uncorrected;
};

} // namespace lozenge
