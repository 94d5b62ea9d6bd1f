#pragma once

#include "core/map/game.h"
#include "core/render/object_geometry.h"

#include <QHash>

namespace lozenge {

/// An object's geometry, with what decides its place in the drawing order.
struct PlacedObject : ObjectGeometry {
    enum class Kind : std::uint8_t { Shape, Text, Tile, Art, FlatArt, Nothing };

    Kind kind = Kind::Shape;
    /// Where it stands. A tile object's is the centre of the cell in which a tile would look the same.
    WorldPoint foot;
};

/// objectGeometry() and positionFor() for many objects of one layer. The map and the layer must outlive it.
class ObjectPlacer {
public:
    ObjectPlacer(const Map &map, const PlacedLayer &layer);

    PlacedObject place(const Object &object);
    Vec positionFor(const Object &object, WorldPoint anchor);
    /// The view's, also on a layer with a grid of its own.
    int turn() const { return m_turn; }

private:
    struct TileFacts {
        Picture picture;
        Vec size;
        Vec offset;
        Vec pivot;           ///< The anchor's place in the box, from 0 to 1.
        Vec footprintMiddle; ///< From its own cell's centre.
        bool hasFootprint = false;
        bool walks = false;
        bool keepsAspect = false;
    };
    struct TilePose {
        WorldRect box;
        Vec toFoot;
        bool glides = false; ///< It turns with the plane, and not with one cell.
    };

    const TileFacts &factsOf(Gid gid);
    TilePose poseOf(const Object &object, const TileFacts &facts) const;
    std::optional<ObjectArt> artOf(const Object &object) const;

    const Map &m_map;
    const PlacedLayer &m_layer;
    Affine m_projection;
    Affine m_turnAffine;
    int m_turn;
    Vec m_tileAnchor;
    QHash<Gid, TileFacts> m_tiles;
};

/// The outline in the object's own frame, with curves cut into this many pieces for each quarter turn.
void appendOwnOutline(std::vector<WorldPoint> &points, const Object &object, const ObjectGeometry &geometry,
                      int pieces);

} // namespace lozenge
