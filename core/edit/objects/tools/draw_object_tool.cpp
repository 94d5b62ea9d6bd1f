#include "core/base/tr.h"
#include "core/edit/heights/columns.h"
#include "core/edit/objects/tools/object_frame.h"
#include "core/edit/objects/tools/object_tools.h"

namespace lozenge {
namespace {

/// On a stack, a shape lies on the level where it begins: at the first of its points or, until it has one, the pointer.
int drawingLevel(const ToolContext &context, WorldPoint pointer, const QList<Vec> &points = {})
{
    const PlacedLayer layer = context.currentLayer();
    if (points.isEmpty() || !layer.heights)
        return footholdAt(layer, pointer).level;
    const PlacedLayer plain = placeLayer(context.map(), {}, 0);
    const Cell first = plain.pick(context.map().objectProjection()(WorldPoint{} + points.front())).cell;
    return std::max(0, layer.heights->surface(first));
}

/// A copy of the map with a layer to draw on, and a shape to be given its place.
class ShapeDraft {
public:
    ShapeDraft(const ToolContext &context, ObjectShape shape, int level)
        : m_map(context.map()),
          m_layerId(ensureObjectLayer(m_map, context.look.view, context.document.selection().layerId,
                                      shape != ObjectShape::Point, level)),
          m_placer(m_map, context.look.view, m_layerId)
    {
        object.shape = shape;
    }
    ShapeDraft(const ShapeDraft &) = delete;
    ShapeDraft &operator=(const ShapeDraft &) = delete;

    const Placer &placer() const { return m_placer; }
    WorldPoint aim(WorldPoint pointer, bool snap) const
    {
        return snap || m_placer.ownGrid() ? m_placer.snapSpot(object, pointer)
                                          : WorldPoint{std::round(pointer.x), std::round(pointer.y)};
    }
    Vec stored(WorldPoint point) const { return tidy(positionFor(m_map, m_placer.layer(), object, point)); }

    void setPoints(const QList<Vec> &points)
    {
        object.position = points.front();
        object.points.clear();
        for (const Vec point : points)
            object.points.append(tidy(point - points.front()));
    }

    Preview preview() const
    {
        return {.marks = {outlineMark(m_placer, object, Mark::Tone::Accent)},
                .highlightCell = false,
                .cursor = Qt::CrossCursor};
    }

    bool commit(ToolContext &context)
    {
        if (!m_placer.allows(m_placer.spot(object))) {
            context.notify({.text = offGridMessage(), .isProblem = true});
            return false;
        }
        if (!requireEditable(context, m_placer.layer()))
            return false;
        const int id = addObject(m_map, m_layerId, object);
        context.document.apply(Tr::tr("Draw %1").arg(shapeName(object.shape)), m_map,
                               Selection{.layerId = m_layerId, .objects = {id}});
        return true;
    }

    Object object;

private:
    Map m_map;
    int m_layerId;
    Placer m_placer;
};

/// Where the map is bare, a grey that shows in both themes.
QColor readableColorAt(const ToolContext &context, WorldPoint point)
{
    QImage patch(24, 24, QImage::Format_ARGB32_Premultiplied);
    patch.fill(context.map().background.isValid() ? context.map().background : Qt::transparent);
    context.scene.draw(patch, patch.rect(), {1, qRound64(point.x), qRound64(point.y)}, context.look);
    const QColor behind = patch.scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixelColor(0, 0);
    if (behind.alpha() < 128)
        return {128, 128, 128};
    return qGray(behind.rgb()) > 140 ? Qt::black : Qt::white;
}

class DrawShapeDrag : public Drag {
public:
    DrawShapeDrag(SharedObjectOptions options, WorldPoint pressed) : m_options(std::move(options)), m_pressed(pressed)
    {
    }

    Preview update(ToolContext &context, const Input &input) override
    {
        ShapeDraft draft(context, m_options->shape, drawingLevel(context, m_pressed));
        shape(draft, input);
        Preview preview = draft.preview();
        if (draft.object.shape != ObjectShape::Point)
            preview.message = Tr::tr("%1 × %2").arg(draft.object.size.x).arg(draft.object.size.y);
        return preview;
    }

    void finish(ToolContext &context, const Input &input) override
    {
        ShapeDraft draft(context, m_options->shape, drawingLevel(context, m_pressed));
        shape(draft, input);
        const bool isText = draft.object.shape == ObjectShape::Text;
        if (isText)
            draft.object.text.edit().color = readableColorAt(context, m_pressed);
        if (draft.commit(context) && isText && m_options->editText)
            m_options->editText();
    }

private:
    void shape(ShapeDraft &draft, const Input &input) const
    {
        const bool snap = m_options->snaps(input);
        const WorldPoint from = draft.aim(m_pressed, snap);
        const WorldPoint to = draft.aim(input.world, snap);
        if (draft.object.shape == ObjectShape::Point)
            draft.object.position = draft.stored(to);
        else if (draft.object.shape == ObjectShape::Text)
            shapeText(draft, from, to);
        else
            shapeBox(draft, from, to, input);
    }

    /// Text stays upright on every grid, so its box is measured in the world.
    static void shapeText(ShapeDraft &draft, WorldPoint from, WorldPoint to)
    {
        const WorldRect box = WorldRect::of(from).united(WorldRect::of(to));
        ObjectText &text = draft.object.text.edit();
        text.text = Tr::tr("Text");
        text.wrap = true;

        draft.object.size = {box.width() > 0 ? box.width() : 160, std::max(box.height(), 1.5 * text.pixelSize)};
        draft.object.position = draft.stored({box.left, box.top});
    }

    /// A click, or a drag that encloses nothing, covers the cells at its ends.
    void shapeBox(ShapeDraft &draft, WorldPoint from, WorldPoint to, const Input &input) const
    {
        const Vec start = draft.stored(from);
        Vec span = draft.stored(to) - start;
        if (input.modifiers.testFlag(Qt::ShiftModifier)) {
            const double side = std::max(std::abs(span.x), std::abs(span.y));
            span = {std::copysign(side, span.x), std::copysign(side, span.y)};
        }
        WorldRect box = WorldRect::of(WorldPoint{} + start).united(WorldRect::of(WorldPoint{} + start + span));
        if (std::min(box.width(), box.height()) < 1e-3) {
            const PlacedLayer &layer = draft.placer().layer();
            box = {};
            for (const WorldPoint end : {m_pressed, input.world}) {
                for (const WorldPoint corner : layer.outline(layer.pick(end)))
                    box = box.united(WorldRect::of(WorldPoint{} + draft.stored(corner)));
            }
        }
        draft.object.position = tidy({box.left, box.top});
        draft.object.size = tidy({box.width(), box.height()});
    }

    SharedObjectOptions m_options;
    WorldPoint m_pressed;
};

bool isDrawnByPoints(ObjectShape shape) { return shape == ObjectShape::Polygon || shape == ObjectShape::Polyline; }

} // namespace

Preview DrawObjectTool::hover(ToolContext &context, const Input &input)
{
    ShapeDraft draft(context, m_points.isEmpty() ? m_options->shape : ObjectShape::Polyline,
                     drawingLevel(context, input.world, m_points));
    const WorldPoint aim = draft.aim(input.world, m_options->snaps(input));
    if (m_points.isEmpty())
        return {.marks = {{Mark::Kind::Dots, Mark::Tone::Accent, {aim}}},
                .highlightCell = false,
                .cursor = Qt::CrossCursor};
    draft.setPoints(m_points + QList{draft.stored(aim)});
    Preview preview = draft.preview();
    const std::vector<WorldPoint> points = preview.marks.front().points;
    if (m_options->shape == ObjectShape::Polygon)
        preview.marks.insert(preview.marks.begin(), {Mark::Kind::Area, Mark::Tone::Faint, points});
    preview.marks.push_back({Mark::Kind::Handles, Mark::Tone::Accent, points});
    return preview;
}

std::unique_ptr<Drag> DrawObjectTool::press(ToolContext &context, const Input &input)
{
    if (!isDrawnByPoints(m_options->shape))
        return input.button == Qt::LeftButton ? std::make_unique<DrawShapeDrag>(m_options, input.world) : nullptr;
    if (input.button == Qt::LeftButton)
        addPoint(context, input);
    else
        finishPoints(context);
    return {};
}

/// A click on the last point, as in a double-click, or on a polygon's first ends the shape.
void DrawObjectTool::addPoint(ToolContext &context, const Input &input)
{
    ShapeDraft draft(context, m_options->shape, drawingLevel(context, input.world, m_points));
    const WorldPoint aim = draft.aim(input.world, m_options->snaps(input));
    const auto isAt = [&](Vec point) {
        draft.object.position = point;
        const WorldPoint shown = draft.placer().geometry(draft.object).anchor;
        return std::min(length(shown - aim), length(shown - input.world)) * context.camera.zoom <= kGrabDistance;
    };
    if (m_points.isEmpty() && input.doubleClick)
        return;
    context.document.selectObjects({}); // Or Backspace would delete the shape before this one.
    const bool closes = m_options->shape == ObjectShape::Polygon && m_points.size() >= 3 && isAt(m_points.front());
    if (closes || (!m_points.isEmpty() && isAt(m_points.back())))
        finishPoints(context);
    else
        m_points.append(draft.stored(aim));
}

void DrawObjectTool::finishPoints(ToolContext &context)
{
    const QList<Vec> points = std::exchange(m_points, {});
    if (points.size() < 2)
        return;
    ShapeDraft draft(context, points.size() == 2 ? ObjectShape::Polyline : m_options->shape,
                     drawingLevel(context, {}, points));
    draft.setPoints(points);
    if (!draft.commit(context))
        m_points = points;
}

bool DrawObjectTool::key(ToolContext &context, int key, Qt::KeyboardModifiers /*modifiers*/)
{
    if (m_points.isEmpty())
        return false;
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        finishPoints(context);
    else if (key == Qt::Key_Escape)
        reset();
    else if (key == Qt::Key_Backspace)
        m_points.removeLast();
    else
        return false;
    return true;
}

std::vector<Hint> DrawObjectTool::hints(const ToolContext & /*context*/) const
{
    std::vector<Hint> hints{m_options->snapHint()};
    if (isDrawnByPoints(m_options->shape)) {
        hints.push_back({Tr::tr("Click"), Tr::tr("add a point")});
        hints.push_back({Tr::tr("Enter or double-click"), Tr::tr("finish")});
        hints.push_back({Tr::tr("Backspace"), Tr::tr("take one back")});
        hints.push_back({Tr::tr("Esc"), Tr::tr("cancel")});
    } else if (m_options->shape != ObjectShape::Point && m_options->shape != ObjectShape::Text) {
        hints.push_back({Tr::tr("Shift"), Tr::tr("equal sides")});
    }
    return hints;
}

} // namespace lozenge
