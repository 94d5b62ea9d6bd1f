#pragma once

#include "core/project/brush.h"

#include <QWidget>

class QTreeWidget;
class QTreeWidgetItem;

namespace lozenge {

class TileSettings;
class Workspace;

/// The map's terrain sets and their terrains, to choose what the terrain tool paints.
class TerrainPanel : public QWidget {
    Q_OBJECT

public:
    explicit TerrainPanel(TileSettings &settings);

private:
    void listTerrains();
    void followBrush();
    void choose(const QTreeWidgetItem *item);
    void chooseTerrain(TerrainChoice choice);
    /// What the marks editor opens on. No tileset when there is none that could be read.
    TerrainChoice startingChoice() const;
    void editTerrain();

    TileSettings &m_settings;
    Workspace &m_workspace;
    QTreeWidget *m_tree;
    QWidget *m_help;
    Gid m_turnedTo = 0; ///< The tileset chosen in the palette since the brush last changed.
};

} // namespace lozenge
