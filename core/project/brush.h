#pragma once

#include "core/map/map.h"

#include <functional>

namespace lozenge {

struct CopiedObjects;

/// Tiles in a fixed arrangement on the lattice, so that it cannot tear across stagger parity.
struct Stamp {
    struct Piece {
        Axial at; ///< From the cell under the pointer, on the unturned lattice.
        Gid gid = 0;
        int layer = 0; ///< An index into `layers`.

        friend bool operator==(const Piece &, const Piece &) = default;
    };

    QList<Piece> pieces;
    /// The names of the layers that it came from, when there are several; else it goes on the current layer.
    QStringList layers;
    std::shared_ptr<const CopiedObjects> objects; ///< They go down with the tiles, each on its layer.

    static Stamp of(Gid gid) { return {{{{}, gid}}, {}}; }
    bool empty() const { return pieces.isEmpty(); }
    friend bool operator==(const Stamp &, const Stamp &) = default;
};

struct TerrainChoice {
    Gid firstGid = 0; ///< Of the tileset; 0 when nothing is chosen.
    int set = 0;
    int terrain = 0; ///< As in TerrainMarks: from 1, and 0 erases.

    friend bool operator==(const TerrainChoice &, const TerrainChoice &) = default;
};

/// What the tools paint and place in one document. Not part of its history.
struct Brush {
    Stamp stamp;
    TerrainChoice terrain;
    /// What the place tool copies: a tile object, a template's instance or a game's prototype.
    std::optional<Object> object;

    friend bool operator==(const Brush &, const Brush &) = default;
};

/// Gives each of the brush's gids to `translate`. The tiles for which that gives 0 leave the brush.
Brush withGids(Brush brush, const std::function<Gid(Gid)> &translate);
/// Takes the brush from one version of a map to the next, in which tilesets may have moved, changed or gone.
/// False when nothing changed.
bool followTilesets(Brush &brush, const Map &before, const Map &after);

} // namespace lozenge
