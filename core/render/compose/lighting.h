#pragma once

#include "core/map/game.h"
#include "core/render/raster/surface.h"

namespace lozenge {

/// A game's lamps under an ambient light, as one view shows them. Whichever of the two is brighter counts.
class Lighting {
public:
    /// Empty when the map shows in full light.
    static std::optional<Lighting> of(const Map &map, const View &view, double ambient);

    /// For what is out of the lamps' reach, such as roofs.
    Blending underAmbient(Blending ink) const { return dimmed(ink, m_ambient); }
    /// For an object, by the cell on which it stands.
    Blending at(const Object &object, Blending ink) const;
    /// Darkens all that has been drawn on the map's ground, smoothly from cell to cell.
    void shadeGround(const Surface &surface) const;

    friend bool operator==(const Lighting &a, const Lighting &b)
    {
        return a.m_light == b.m_light && a.m_ambient == b.m_ambient;
    }

private:
    static Blending dimmed(Blending ink, int level);
    int levelAt(WorldPoint pixel) const;

    std::shared_ptr<const LightMap> m_light;
    int m_ambient = 255;
    Affine m_fromView;   ///< To the light map's pixels.
    Affine m_fromStored; ///< Likewise, from objects' positions.
};

} // namespace lozenge
