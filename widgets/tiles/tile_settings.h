#pragma once

#include "core/edit/tiles/tile_options.h"
#include "core/map/layer.h"

#include <QObject>

namespace lozenge {

class Workspace;

/// The one copy of the tile tools' options, which their rows of controls and the two panels share.
class TileSettings : public QObject {
    Q_OBJECT

public:
    /// The workspace owns it.
    explicit TileSettings(Workspace &workspace);

    Workspace &workspace() const { return m_workspace; }
    const TileOptions &options() const { return m_options; }
    template <class Value>
    void set(Value TileOptions::*option, Value value)
    {
        if (std::exchange(m_options.*option, value) != value)
            emit changed();
    }

    /// The user chose tiles, or a terrain: goes to the layer and the tool that suit them.
    void useChoice(bool terrain);
    /// As that, but the tool stays, and nothing happens unless the kind of paint changes.
    void switchPaint(bool terrain);

signals:
    void changed();

private:
    /// Roads and walls have a brush size of their own, as one that suits ground makes a mat of junctions of them.
    void followTerrainKind();
    /// Null when there is no layer for it.
    const Layer *homeLayer(bool terrain) const;

    Workspace &m_workspace;
    TileOptions m_options;
    bool m_onEdges = false;
    int m_otherTerrainSize = 1; ///< For the kind of set that is not in use.
};

} // namespace lozenge
