#pragma once

#include "core/edit/tiles/ink.h"
#include "core/edit/tiles/tile_options.h"

namespace lozenge {

enum class InkKind : std::uint8_t { Stamp, Terrain, Eraser, TerrainEraser };

/// What every painting tool does alike: choosing the ink, refusing with a reason, and picking from the map.
class PaintTool : public Tool {
public:
    explicit PaintTool(const TileOptions &options) : m_options(options) {}

    Preview hover(ToolContext &context, const Input &input) final;
    std::unique_ptr<Drag> press(ToolContext &context, const Input &input) final;
    std::vector<Hint> hints(const ToolContext &context) const final;

protected:
    /// An ink that is ready for the current layer.
    struct LoadedInk {
        std::shared_ptr<const Ink> ink;
        QString undoText;
    };

    virtual InkKind inkKind() const { return m_options.useTerrain ? InkKind::Terrain : InkKind::Stamp; }
    virtual Preview preview(ToolContext &context, const Input &input, const Ink &ink) = 0;
    virtual std::unique_ptr<Drag> begin(ToolContext &context, const Input &input, LoadedInk loaded) = 0;
    virtual std::vector<Hint> ownHints() const = 0;

    /// One of the tiles that this kind of ink puts down. 0 for the eraser.
    static Gid paintedTile(const ToolContext &context, InkKind kind);

    const TileOptions &m_options;

private:
    QString inkProblem(const ToolContext &context, InkKind kind) const;
    LoadedInk loadInk(const ToolContext &context, InkKind kind, const Input &input) const;
    LoadedInk levelInk(const ToolContext &context, InkKind kind, const PaintTarget &target) const;
};

Preview previewOf(Map map, InkOutcome outcome);
/// One undo step or, if the ink changed nothing, its reason.
void commitPaint(ToolContext &context, const Input &input, const QString &text, Map map, const QString &problem);

} // namespace lozenge
