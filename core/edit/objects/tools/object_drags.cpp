#include "core/edit/objects/tools/object_drags.h"

#include "core/base/tr.h"
#include "core/edit/heights/columns.h"

#include <numbers>

namespace lozenge {
namespace {

Vec wholePixelsOf(Vec vector) { return {std::round(vector.x), std::round(vector.y)}; }

/// Changes a copy of the map as the pointer moves, and applies it when the pointer lets go.
class ObjectDrag : public Drag {
public:
    ObjectDrag(DragStart start, QString text) : m_start(std::move(start)), m_text(std::move(text)) {}

    Preview update(ToolContext &context, const Input &input) override
    {
        Preview preview{.highlightCell = false};
        if (begun(context, input)) {
            preview.map = context.map();
            change(context, input, *preview.map, preview, false);
        }
        for (Mark &arrow : referenceArrows(withSameSlots(context, preview), context.look.view, m_start.references))
            preview.marks.push_back(std::move(arrow));
        return preview;
    }

    void finish(ToolContext &context, const Input &input) override
    {
        if (!begun(context, input)) {
            clicked(context);
            return;
        }
        commit(context, input);
    }

protected:
    virtual void change(ToolContext &context, const Input &input, Map &map, Preview &preview, bool last) = 0;
    virtual void clicked(ToolContext & /*context*/) {}
    virtual void commit(ToolContext &context, const Input &input)
    {
        Map map = context.map();
        Preview unused;
        change(context, input, map, unused, true);
        context.document.apply(m_text, std::move(map));
    }

    const DragStart &start() const { return m_start; }
    bool snaps(const Input &input) const { return m_start.options->snaps(input); }
    std::vector<SeenObject> objects(const ToolContext &context) const
    {
        return placeObjects(context.map(), context.look.view, m_start.objects);
    }

private:
    /// The preview's map, unless objects may have changed their layers in it.
    static const Map &withSameSlots(const ToolContext &context, const Preview &preview)
    {
        return preview.map && !hasStack(*preview.map) ? *preview.map : context.map();
    }

    bool begun(const ToolContext &context, const Input &input)
    {
        m_begun = m_begun || length(input.world - m_start.pressed) * context.camera.zoom >= kGrabDistance - 1;
        return m_begun;
    }

    DragStart m_start;
    QString m_text;
    bool m_begun = false;
};

class MoveObjectsDrag : public ObjectDrag {
public:
    MoveObjectsDrag(DragStart start, ObjectSlot grabbed, std::function<void(ToolContext &)> click)
        : ObjectDrag(std::move(start), Tr::tr("Move Objects")), m_grabbed(grabbed), m_click(std::move(click))
    {
    }

private:
    void change(ToolContext &context, const Input &input, Map &map, Preview &preview, bool last) override
    {
        const Placer placer(context.map(), context.look.view, m_grabbed.layerId);
        const Object &grabbed = objectAt(context.map(), m_grabbed);
        const WorldPoint from = placer.spot(grabbed);
        // In a stack it goes to the ground that is seen there, and first moves on its own level to over that.
        const PlacedLayer stack = placeLayer(context.map(), context.look.view, placer.layer().stackId);
        const Foothold ground = footholdAt(stack, from + (input.world - start().pressed));
        const Vec climb = stack.lift(ground.level) - stack.lift(placer.layer().level);
        const Vec free = stack.heights ? ground.point - climb - from : input.world - start().pressed;
        const bool snapping = placer.ownGrid() || snaps(input);
        const Vec by = snapping ? placer.snapSpot(grabbed, from + free) - from : wholePixelsOf(free);
        preview.cursor = Qt::SizeAllCursor;
        preview.message = Tr::tr("%1, %2 px").arg(tidy(by.x)).arg(tidy(by.y));
        if (snapping && placer.standsOnCell(grabbed)) {
            const Pick pick = placer.layer().pick(from + by);
            preview.marks.push_back({Mark::Kind::Outline, Mark::Tone::Accent, placer.layer().outline(pick)});
            for (WorldPoint &corner : preview.marks.back().points)
                corner = corner + climb;
            preview.message = Tr::tr("Cell %1, %2").arg(pick.cell.column).arg(pick.cell.row);
        }
        if (!last && std::ssize(start().objects) > kMostLiveObjects) {
            preview.marks.push_back(boxMark(context, by));
        } else if (!shiftObjects(map, objects(context), by)) {
            map = context.map();
            preview.message = offGridMessage();
            preview.cursor = Qt::ForbiddenCursor;
        } else if (stack.heights) {
            settleObjects(map, context.document.selection().objects, ground.level);
        }
    }

    Mark boxMark(const ToolContext &context, Vec by)
    {
        if (m_bounds.empty()) {
            for (const SeenObject &each : objects(context))
                m_bounds = m_bounds.united(each.placer->geometry(*each.object).worldBounds());
        }
        const ObjectFrame frame{{}, m_bounds.translated(by)};
        return {Mark::Kind::Outline,
                Mark::Tone::Accent,
                {frame.at({0, 0}), frame.at({1, 0}), frame.at({1, 1}), frame.at({0, 1})}};
    }

    void clicked(ToolContext &context) override { m_click(context); }

    void commit(ToolContext &context, const Input &input) override
    {
        const auto again = [start = start(), grabbed = m_grabbed, input](ToolContext &inner) {
            MoveObjectsDrag(start, grabbed, {}).commit(inner, input);
        };
        if (!sentToBackground(context, Tr::tr("Move Objects"), again))
            ObjectDrag::commit(context, input);
    }

    ObjectSlot m_grabbed;
    std::function<void(ToolContext &)> m_click;
    WorldRect m_bounds;
};

class ResizeObjectsDrag : public ObjectDrag {
public:
    ResizeObjectsDrag(DragStart start, const ObjectFrame &frame, Vec grip)
        : ObjectDrag(std::move(start), Tr::tr("Resize Objects")), m_frame(frame), m_grip(grip)
    {
    }

private:
    /// How much the frame grows along its own axes. It is never turned inside out.
    Vec factors(const SeenObject &first, const Input &input) const
    {
        const Vec free = input.world - start().pressed;
        const Object &object = *first.object;
        const bool pictorial = m_frame.uniform || object.gid != 0 || object.shape == ObjectShape::Text;
        const bool snapping = snaps(input) && (!pictorial || first.placer->upright());
        const WorldPoint handle = m_frame.at(m_grip);
        const WorldPoint target = snapping ? first.placer->nearestCorner(handle + free) : handle + wholePixelsOf(free);
        const WorldPoint fixed = m_frame.local(Vec{1, 1} - m_grip);
        const Vec before = m_frame.local(m_grip) - fixed;
        const Vec after = m_frame.toWorld.inverted()(target) - fixed;
        const auto factor = [](double to, double from) {
            return from == 0 ? 1 : std::max(to / from, std::min(1.0, 1 / std::abs(from)));
        };
        const Vec each{factor(after.x, before.x), factor(after.y, before.y)};
        if (!m_frame.uniform && !input.modifiers.testFlag(Qt::ShiftModifier))
            return each;
        const double both = before.x == 0 ? each.y : before.y == 0 ? each.x : std::max(each.x, each.y);
        return {both, both};
    }

    void change(ToolContext &context, const Input &input, Map &map, Preview &preview, bool /*last*/) override
    {
        const std::vector<SeenObject> placed = objects(context);
        const Vec factor = factors(placed.front(), input);
        const Affine scale{{factor.x, 0}, {0, factor.y}, {}};
        const WorldPoint fixed = m_frame.local(Vec{1, 1} - m_grip);
        const Affine toFrame = m_frame.toWorld.inverted();
        for (const SeenObject &each : placed) {
            const ObjectGeometry geometry = each.placer->geometry(*each.object);
            editObject(map, each.slot, [&](Object &object) {
                const Vec size = object.gid != 0 ? Vec{geometry.box.width(), geometry.box.height()} : object.size;
                object.size = tidy(scale.linear(size));
                for (Vec &point : object.points)
                    point = tidy(scale.linear(point));
                each.placer->moveAnchor(object,
                                        m_frame.toWorld(fixed + scale.linear(toFrame(geometry.anchor) - fixed)));
            });
        }
        preview.cursor = resizeCursor(m_frame, m_grip, context.camera);
        preview.message = Tr::tr("%1 × %2").arg(m_frame.box.width() * factor.x).arg(m_frame.box.height() * factor.y);
    }

    ObjectFrame m_frame;
    Vec m_grip;
};

class RotateObjectsDrag : public ObjectDrag {
public:
    RotateObjectsDrag(DragStart start, WorldPoint pivot)
        : ObjectDrag(std::move(start), Tr::tr("Rotate Objects")), m_pivot(pivot)
    {
    }

private:
    void change(ToolContext &context, const Input &input, Map &map, Preview &preview, bool /*last*/) override
    {
        const std::vector<SeenObject> placed = objects(context);
        const Vec from = start().pressed - m_pivot;
        const Vec to = input.world - m_pivot;
        const double base = placed.size() == 1 ? placed.front().object->rotation : 0;
        const double step = snaps(input) ? 15 : 1;
        const double free = std::atan2(cross(from, to), dot(from, to)) * 180 / std::numbers::pi;
        const double angle = std::round((base + free) / step) * step - base;
        for (const SeenObject &each : placed) {
            const auto centreOf = [&each](const Object &object) {
                const ObjectGeometry geometry = each.placer->geometry(object);
                return std::pair(object.shape == ObjectShape::Point ? geometry.anchor
                                                                    : geometry.toWorld(geometry.box.centre()),
                                 geometry.anchor);
            };
            const WorldPoint target = m_pivot + rotated(centreOf(*each.object).first - m_pivot, angle);
            editObject(map, each.slot, [&](Object &object) {
                if (object.shape != ObjectShape::Point && angle != 0)
                    object.rotation = tidyAngle(object.rotation + angle);
                const auto [centre, anchor] = centreOf(object);
                each.placer->moveAnchor(object, anchor + (target - centre));
            });
        }
        preview.cursor = Qt::ClosedHandCursor;
        preview.message = Tr::tr("%1°").arg(tidyAngle(base + angle));
    }

    WorldPoint m_pivot;
};

class MovePointsDrag : public ObjectDrag {
public:
    /// Without `others`, a new point is inserted after `point`.
    MovePointsDrag(DragStart start, int point, const std::optional<QSet<int>> &others, std::function<void()> click)
        : ObjectDrag(std::move(start), others ? Tr::tr("Move Points") : Tr::tr("Add Point")),
          m_point(others ? point : point + 1), m_points(others.value_or(QSet<int>()) + QSet{m_point}),
          m_inserts(!others), m_click(std::move(click))
    {
    }

private:
    /// With the new point, if there is one.
    SeenObject polygonIn(const ToolContext &context, Map &map) const
    {
        const SeenObject placed = objects(context).front();
        if (m_inserts) {
            editObject(map, placed.slot, [this](Object &object) {
                object.points.insert(
                    m_point, tidy((object.points[m_point - 1] + object.points[m_point % object.points.size()]) / 2));
            });
        }
        return {placed.slot, &objectAt(map, placed.slot), placed.placer};
    }

    void change(ToolContext &context, const Input &input, Map &map, Preview &preview, bool /*last*/) override
    {
        const SeenObject placed = polygonIn(context, map);
        const WorldPoint from = pointHandles(placed)[m_point];
        const Vec free = input.world - start().pressed;
        shiftPoints(map, placed, m_points,
                    snaps(input) ? placed.placer->nearestCorner(from + free) - from : wholePixelsOf(free));
        preview.marks = pointMarks({placed.slot, &objectAt(map, placed.slot), placed.placer}, m_points);
    }

    void clicked(ToolContext &context) override
    {
        if (m_inserts)
            context.document.edit(Tr::tr("Add Point"), [&](Map &map) { polygonIn(context, map); });
        else
            m_click();
    }

    int m_point;
    QSet<int> m_points;
    bool m_inserts;
    std::function<void()> m_click;
};

} // namespace

std::unique_ptr<Drag> startMove(DragStart start, ObjectSlot grabbed, std::function<void(ToolContext &)> click)
{
    return std::make_unique<MoveObjectsDrag>(std::move(start), grabbed, std::move(click));
}

std::unique_ptr<Drag> startResize(DragStart start, const ObjectFrame &frame, Vec grip)
{
    return std::make_unique<ResizeObjectsDrag>(std::move(start), frame, grip);
}

std::unique_ptr<Drag> startRotate(DragStart start, const ObjectFrame &frame)
{
    return std::make_unique<RotateObjectsDrag>(std::move(start), frame.at({0.5, 0.5}));
}

std::unique_ptr<Drag> startPointMove(DragStart start, int point, QSet<int> others, std::function<void()> click)
{
    return std::make_unique<MovePointsDrag>(std::move(start), point, std::optional(std::move(others)),
                                            std::move(click));
}

std::unique_ptr<Drag> startPointInsertion(DragStart start, int point)
{
    return std::make_unique<MovePointsDrag>(std::move(start), point, std::nullopt, nullptr);
}

void shiftPoints(Map &map, const SeenObject &polygon, const QSet<int> &points, Vec by)
{
    const Vec own = polygon.placer->geometry(*polygon.object).toWorld.inverted().linear(by);
    editObject(map, polygon.slot, [&](Object &object) {
        for (const int point : points)
            object.points[point] = tidy(object.points[point] + own);
    });
}

bool shiftObjects(Map &map, const std::vector<SeenObject> &objects, Vec by)
{
    for (const SeenObject &each : objects) {
        const Placer &placer = *each.placer;
        const WorldPoint anchor = placer.geometry(*each.object).anchor + by;
        const WorldPoint spot = placer.ownGrid() ? placer.cellCentre(placer.spot(*each.object) + by) : anchor;
        if (!placer.allows(spot))
            return false;
        editObject(map, each.slot, [&](Object &object) {
            if (placer.ownGrid())
                placer.moveSpot(object, spot);
            else
                placer.moveAnchor(object, anchor);
        });
    }
    return true;
}

std::vector<Mark> referenceArrows(const Map &map, const View &view, const std::vector<Reference> &references)
{
    std::vector<ObjectSlot> ends;
    ends.reserve(2 * references.size());
    for (const Reference &reference : references)
        ends.push_back(reference.from);
    for (const Reference &reference : references)
        ends.push_back(reference.to);
    const std::vector<SeenObject> placed = placeObjects(map, view, ends);
    const auto shown = [](const SeenObject &end) { return end.object->visible && end.placer->layer().visible; };
    std::vector<Mark> arrows;
    for (std::size_t i = 0; i < references.size(); ++i) {
        const SeenObject &from = placed[i];
        const SeenObject &to = placed[i + references.size()];
        if (from.object != to.object && shown(from) && shown(to))
            arrows.push_back({Mark::Kind::Arrow,
                              Mark::Tone::Good,
                              {from.placer->middle(*from.object), to.placer->middle(*to.object)}});
    }
    return arrows;
}

} // namespace lozenge
