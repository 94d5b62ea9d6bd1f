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

class ObjectBandDrag : public Drag {
public:
    ObjectBandDrag(WorldPoint pressed, QSet<int> kept) : m_pressed(pressed), m_kept(std::move(kept)) {}

    Preview update(ToolContext &context, const Input &input) override
    {
        Preview preview{.selection = context.document.selection(), .highlightCell = false};
        preview.marks.push_back({Mark::Kind::Area, Mark::Tone::Accent, corners(context.camera, input.world)});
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
    std::vector<WorldPoint> corners(const Camera &camera, WorldPoint pointer) const
    {
        const ScreenPoint a = camera.toScreen(m_pressed);
        const ScreenPoint b = camera.toScreen(pointer);
        return {m_pressed, camera.toWorld({b.x, a.y}), pointer, camera.toWorld({a.x, b.y})};
    }

    Selection touched(ToolContext &context, WorldPoint pointer) const
    {
        Selection selection{.layerId = context.document.selection().layerId, .objects = m_kept};
        const Camera &camera = context.camera;
        if (length(pointer - m_pressed) * camera.zoom < kGrabDistance)
            return selection;
        const QRectF band = QRectF(toQt(camera.toScreen(m_pressed)), toQt(camera.toScreen(pointer)))
                                .normalized()
                                .adjusted(-0.01, -0.01, 0.01, 0.01);
        const QTransform toScreen = toQt(camera.transform());
        const WorldRect area = toWorldRect(toQt(corners(camera, pointer)).boundingRect());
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

std::unique_ptr<Drag> startRubberBand(WorldPoint pressed, QSet<int> kept)
{
    return std::make_unique<ObjectBandDrag>(pressed, std::move(kept));
}

} // namespace lozenge
