#pragma once

#include "core/render/compose/composition.h"

#include <QRegion>

namespace lozenge {

/// Collects the parts of a picture that have to be composed again, in coarse blocks.
class Damage {
public:
    /// Only the surface's clip, scale and origin are used.
    explicit Damage(const Surface &picture);

    void addEverything() { m_everything = true; }
    bool isEverything() const { return m_everything; }
    /// A box of the view's world, and the few pixels around it that outlines may reach.
    void add(WorldRect box);
    /// Where the two draw differently, the clock apart.
    void addChanges(const Composition &before, const Composition &after);
    /// What shows another frame than it did at the earlier time. Returns when anything in the picture next changes.
    std::optional<qint64> addAnimations(const Composition &composition, qint64 earlier);
    void addCellChanges(const PlacedLayer &layer, const CellSet &before, const CellSet &after);
    /// The objects whose ids are in one set only.
    void addObjectChanges(const Composition &composition, const QSet<int> &before, const QSet<int> &after);

    QRegion region() const;

private:
    static constexpr int kBlockShift = 4;

    void addLayerChanges(TileCatalog &catalog, const ShownLayer &first, const ShownLayer &second);
    void addTileChanges(TileCatalog &catalog, const ShownLayer &before, const ShownLayer &after);
    void addTile(TileCatalog &catalog, const ShownLayer &layer, Cell cell);
    void addObject(const ShownLayer &layer, int index);

    Surface m_picture;
    int m_columns;
    std::vector<std::uint8_t> m_blocks;
    bool m_any = false;
    bool m_everything = false;
};

} // namespace lozenge
