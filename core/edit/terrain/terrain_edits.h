// Making and marking terrain sets.
#pragma once

#include "core/map/tileset.h"

namespace lozenge {

/// What a set's marks stand for.
struct TerrainForm {
    TerrainSetType type = TerrainSetType::Corner;
    int sides = 4;

    static TerrainForm of(const TerrainSet &set);
    /// The indices in TerrainMarks that it uses, clockwise from the top.
    std::vector<int> indices() const;
    friend bool operator==(TerrainForm, TerrainForm) = default;
};

/// With one terrain, and no marks.
TerrainSet newTerrainSet(const QString &name, TerrainForm form);
/// Drops the marks that the new form has no place for.
void setTerrainForm(TerrainSet &set, TerrainForm form);
/// In a colour far from the last ones. Does nothing when the set is full.
void addTerrain(TerrainSet &set);
/// From 1. Its marks are cleared, and those of later terrains renumbered.
void removeTerrain(TerrainSet &set, int terrain);
void setTerrainMarks(TerrainSet &set, int tile, const TerrainMarks &marks);

/// A well-known arrangement of tiles on a sheet.
struct TerrainTemplate {
    QString name;
    TerrainForm form;
    int columns = 0; ///< 0 when the tiles simply follow each other.
    /// For each tile, a bit for each of TerrainForm::indices() that has the terrain; -1 for a gap.
    std::vector<int> masks;
};

std::vector<TerrainTemplate> terrainTemplates();
/// The marks by tile id when the template's first tile is `firstTile`. Empty if it does not fit there.
QMap<int, TerrainMarks> templateMarks(const TerrainTemplate &pattern, const Tileset &tileset, int firstTile,
                                      int terrain, int around);
/// In a blob set, the tile that is left without marks becomes the one for a cell on its own.
void applyTemplateMarks(TerrainSet &set, const QMap<int, TerrainMarks> &marks, int terrain);

} // namespace lozenge
