#include "core/base/tr.h"
#include "core/edit/objects/tools/object_drags.h"
#include "core/map/qt_geometry.h"

#include <QHash>
#include <QPainterPath>

namespace lozenge {
namespace {

/// `points` and `band` are on the screen.
bool bandTouches(const QRectF &band, const QPolygonF &points, bool closed)
{
    if (std::ranges::any_of(points, [&band](QPointF point) { return band.contains(point); }))
        return true;
    QPainterPath path;
    path.addPolygon(points);
    if (!closed) // There and back again, so that the line encloses nothing.
        path.connectPath(path.toReversed());
    return points.size() > 1 && path.intersects(band);
}

std::vector<WorldPoint> bandCorners(const Camera &camera, WorldPoint pressed, WorldPoint pointer)
{
    const ScreenPoint a = camera.toScreen(pressed);
    const ScreenPoint b = camera.toScreen(pointer);
    return {pressed, camera.toWorld({b.x, a.y}), pointer, camera.toWorld({a.x, b.y})};
}

/// On the screen.
QRectF bandBox(const Camera &camera, WorldPoint pressed, WorldPoint pointer)
{
    return QRectF(toQt(camera.toScreen(pressed)), toQt(camera.toScreen(pointer)))
        .normalized()
        .adjusted(-0.01, -0.01, 0.01, 0.01);
}

class PointBandDrag : public Drag {
public:
    PointBandDrag(WorldPoint pressed, ObjectSlot polygon, QSet<int> &points, std::function<void(ToolContext &)> click)
        : m_pressed(pressed), m_polygon(polygon), m_points(points), m_click(std::move(click))
    {
    }

    Preview update(ToolContext &context, const Input &input) override
    {
        Preview preview{.marks = pointMarks(polygon(context), taken(context, input)), .highlightCell = false};
        preview.marks.push_back(
            {Mark::Kind::Area, Mark::Tone::Accent, bandCorners(context.camera, m_pressed, input.world)});
        return preview;
    }

    void finish(ToolContext &context, const Input &input) override
    {
        if (length(input.world - m_pressed) * context.camera.zoom < kGrabDistance)
            m_click(context);
        else
            m_points = taken(context, input);
    }

private:
    SeenObject polygon(const ToolContext &context) const
    {
        return placeObjects(context.map(), context.look.view, {m_polygon}).front();
    }

    QSet<int> taken(const ToolContext &context, const Input &input) const
    {
        QSet<int> points = input.modifiers.testFlag(Qt::ShiftModifier) ? m_points : QSet<int>();
        const QRectF band = bandBox(context.camera, m_pressed, input.world);
        const Affine toScreen = context.camera.transform();
        const std::vector<WorldPoint> handles = pointHandles(polygon(context));
        for (int i = 0; i < std::ssize(handles); ++i) {
            if (band.contains(toQt(toScreen(handles[i]))))
                points.insert(i);
        }
        return points;
    }

    WorldPoint m_pressed;
    ObjectSlot m_polygon;
    QSet<int> &m_points;
    std::function<void(ToolContext &)> m_click;
};

class ObjectBandDrag : public Drag {
public:
    ObjectBandDrag(WorldPoint pressed, QSet<int> kept) : m_pressed(pressed), m_kept(std::move(kept)) {}

    Preview update(ToolContext &context, const Input &input) override
    {
        Preview preview{.selection = context.document.selection(), .highlightCell = false};
        preview.marks.push_back(
            {Mark::Kind::Area, Mark::Tone::Accent, bandCorners(context.camera, m_pressed, input.world)});
        if (m_crowded) {
            preview.marks.back().kind = Mark::Kind::Outline;
            preview.selection->objects = m_kept;
            return preview;
        }
        preview.selection->objects = touched(context, input.world).objects;
        const qsizetype count = preview.selection->objects.size();
        m_crowded = count - m_kept.size() > kMostLiveObjects;
        if (count > 0)
            preview.message = count == 1 ? Tr::tr("1 object") : Tr::tr("%L1 objects").arg(count);
        return preview;
    }

    void finish(ToolContext &context, const Input &input) override
    {
        Selection selection = touched(context, input.world);
        context.document.setCurrentLayer(selection.layerId);
        context.document.selectObjects(std::move(selection.objects));
    }

private:
    Selection touched(ToolContext &context, WorldPoint pointer) const
    {
        Selection selection{.layerId = context.document.selection().layerId, .objects = m_kept};
        const Camera &camera = context.camera;
        if (length(pointer - m_pressed) * camera.zoom < kGrabDistance)
            return selection;
        const QRectF band = bandBox(camera, m_pressed, pointer);
        const QTransform toScreen = toQt(camera.transform());
        const WorldRect area = toWorldRect(toQt(bandCorners(camera, m_pressed, pointer)).boundingRect());
        QHash<int, std::shared_ptr<const Placer>> placers;
        for (const Hit &hit : context.scene.objectsIn(area, context.look)) {
            auto &placer = placers[hit.layerId];
            if (!placer)
                placer = std::make_shared<Placer>(context.map(), context.look.view, hit.layerId);
            if (placer->layer().locked || placer->layer().below)
                continue;
            const Object &object = placer->layer().layer->objects[hit.objectIndex];
            if (!bandTouches(band, toScreen.map(toQt(placer->outline(object))), object.shape != ObjectShape::Polyline))
                continue;
            selection.objects.insert(object.id);
            selection.layerId = hit.layerId;
        }
        return selection;
    }

    WorldPoint m_pressed;
    QSet<int> m_kept;
    bool m_crowded = false; ///< Too many to show while the band is drawn.
};

} // namespace

std::unique_ptr<Drag> startPointBand(WorldPoint pressed, ObjectSlot polygon, QSet<int> &points,
                                     std::function<void(ToolContext &)> click)
{
    return std::make_unique<PointBandDrag>(pressed, polygon, points, std::move(click));
}

std::unique_ptr<Drag> startRubberBand(WorldPoint pressed, QSet<int> kept)
{
    return std::make_unique<ObjectBandDrag>(pressed, std::move(kept));
}

} // namespace lozenge
