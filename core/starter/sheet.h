#pragma once

#include "core/map/map.h"

namespace lozenge::starter {

/// Collects pictures of one size, and packs them into an atlas tileset.
class Sheet {
public:
    /// `frame` is what each picture covers, in pixels from the cell's tile anchor.
    Sheet(const QString &name, QRect frame);

    QImage blank() const;
    int nextId() const { return static_cast<int>(m_pictures.size()); }
    /// Returns the tile's record, which is good until the next call.
    Tile &add(QImage picture, Properties properties = {});
    Tileset &tileset() { return m_tileset; }
    /// Cuts off the margin that is clear in every picture.
    Tileset pack(const GridSpec &spec, int columns) &&;

private:
    QRect m_frame;
    std::vector<QImage> m_pictures;
    Tileset m_tileset;
};

/// The box around the pixels that are not clear.
QRect paintedPart(const QImage &picture);

/// lozenge.name, if the name is not empty, and lozenge.layer likewise.
Properties labelled(const QString &name, const QString &layer);
Terrain makeTerrain(const QString &name, QColor color, int tile);
TerrainSet makeTerrainSet(const QString &name, TerrainSetType type, int sides, QList<Terrain> terrains);
/// `high` at the edges or corners whose bit is set, and `low` at the others.
TerrainMarks marksFor(unsigned mask, int sides, TerrainSetType type, int low, int high);

} // namespace lozenge::starter
