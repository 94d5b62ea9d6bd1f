#pragma once

#include "core/starter/stage.h"

namespace lozenge::starter {

enum class Surface : std::uint8_t { Grass, Sand, Water, Road, Stone, Roof };

/// Paints flat tiles in the cell's own outline. Textures repeat with the lattice, so any two tiles join.
class GroundPainter {
public:
    explicit GroundPainter(const Plane &plane);

    QRect frame() const { return m_frame; }
    QImage surface(Surface kind, int variant) const;
    /// The corners whose bit is set are sand, the others water.
    QImage shore(unsigned corners) const;
    /// The corners whose bit is set are grass, the others sand.
    QImage verge(unsigned corners) const;
    /// A road to each edge whose bit is set, over nothing or over grass.
    QImage road(unsigned edges, bool onGrass) const;

private:
    /// One pixel of the cell.
    struct Texel {
        QPoint pixel;
        LatticePoint lattice; ///< From the cell's centre.
        Vec ground;
        std::array<double, 6> cornerWeights{};
        double coarse = 0; ///< Noise in [-1, 1].
        double fine = 0;
        QColor grass;
        QColor sand;
        QColor water;
    };

    template <class Shade>
    QImage paint(Shade shade) const;
    double level(const Texel &texel, unsigned corners) const;
    QColor stone(const Texel &texel, int variant) const;
    QColor shingle(const Texel &texel, int variant) const;
    void addDetails(QImage &picture, Surface kind, int variant) const;

    const Plane &m_plane;
    QRect m_frame;
    std::vector<Texel> m_texels;
};

} // namespace lozenge::starter
