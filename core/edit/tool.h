// Tools take plain values and a document, and know no widgets.
#pragma once

#include "core/geometry/camera.h"
#include "core/project/document.h"
#include "core/render/scene.h"

namespace lozenge {

struct Input {
    WorldPoint world;
    Qt::MouseButton button = Qt::NoButton; ///< The one that began the drag; none while hovering.
    Qt::KeyboardModifiers modifiers;
    bool doubleClick = false;
};

/// Something that the canvas draws over the map, with upright text and lines of constant width.
struct Mark {
    enum class Kind : std::uint8_t {
        Area,    ///< A filled, outlined polygon.
        Outline, ///< A closed line.
        Path,    ///< An open line.
        Arrow,   ///< From the first point to the second.
        Handles, ///< A small square at each point.
        Dots,
        Label, ///< `text`, centred on the first point.
    };
    enum class Tone : std::uint8_t { Accent, Good, Bad, Faint };

    Kind kind = Kind::Outline;
    Tone tone = Tone::Accent;
    std::vector<WorldPoint> points;
    QString text;
};

/// What a tool would do, or is doing.
struct Preview {
    /// Shown in place of the document's map. A drag does its work here, and applies it once, when it ends.
    std::optional<Map> map;
    /// Shown in place of the document's.
    std::optional<Selection> selection;
    std::vector<Mark> marks;
    QString message; ///< Beside the pointer: a size, or why a click would be refused.
    bool highlightCell = true;
    Qt::CursorShape cursor = Qt::ArrowCursor;
};

struct ToolContext {
    Document &document;
    Scene &scene; ///< Holds the document's map.
    Look look;
    Camera camera;
    std::function<void(const Notice &)> notify;
    std::function<void(const QString &toolId)> switchTool;

    const Map &map() const { return document.map(); }
    PlacedLayer currentLayer() const { return placeLayer(map(), look.view, document.selection().layerId); }
};

/// One gesture. Destroying it without finish() cancels it, and the document has not changed.
class Drag {
public:
    virtual ~Drag() = default;
    /// Called right after the press too, and when a modifier changes.
    virtual Preview update(ToolContext &context, const Input &input) = 0;
    virtual void finish(ToolContext &context, const Input &input) = 0;
};

/// A key or click and what it does now, for the strip under the canvas.
struct Hint {
    QString keys;
    QString effect;
};

class Tool {
public:
    virtual ~Tool() = default;
    /// Also asked again when the document, the view or a modifier changes.
    virtual Preview hover(ToolContext &context, const Input &input) = 0;
    /// Null when the press was all there is to do.
    virtual std::unique_ptr<Drag> press(ToolContext &context, const Input &input) = 0;
    /// What stays on the canvas when the pointer leaves it, such as handles.
    virtual Preview idle(ToolContext & /*context*/) { return {}; }
    /// Keys that no action has: arrows, Enter, Esc. True when it was used.
    virtual bool key(ToolContext & /*context*/, int /*key*/, Qt::KeyboardModifiers /*modifiers*/) { return false; }
    /// Forgets anything half done: the user went to another tool or document.
    virtual void reset() {}
    virtual std::vector<Hint> hints(const ToolContext &context) const = 0;
};

/// Whether the layer can be edited. If not, tells the user why and offers the fix.
bool requireEditable(ToolContext &context, const PlacedLayer &placed);

} // namespace lozenge
