#include "core/base/tr.h"
#include "core/edit/arrow_keys.h"
#include "core/edit/objects/tools/object_drags.h"

namespace lozenge {
namespace {

constexpr std::size_t kMostArrows = 300;

/// The index of the nearest point within reach of the pointer, or -1.
int grabbedPoint(const std::vector<WorldPoint> &points, WorldPoint pointer, double zoom)
{
    int nearest = -1;
    double least = std::pow((kGrabDistance + 1) / zoom, 2);
    for (int i = static_cast<int>(points.size()) - 1; i >= 0; --i) {
        if (const double squared = dot(points[i] - pointer, points[i] - pointer); squared <= least) {
            least = squared;
            nearest = i;
        }
    }
    return nearest;
}

/// The step to the neighbouring cell that lies most nearly this way.
Vec cellStepTowards(const Grid &grid, Vec way)
{
    const Vec leaning = rotated(way, 1); // Settles ties, so that opposite keys undo each other.
    const std::span<const Axial> directions = grid.directions();
    std::vector<Axial> steps(directions.begin(), directions.end());
    for (std::size_t i = 0; grid.sides() == 4 && i < 4; ++i)
        steps.push_back(directions[i] + directions[(i + 1) % 4]);
    const auto inWorld = [&grid](Axial step) { return grid.centre(step) - grid.centre(Axial{}); };
    return inWorld(
        std::ranges::max(steps, {}, [&](Axial step) { return dot(inWorld(step), leaning) / length(inWorld(step)); }));
}

/// A pixel or a cell, the way that the screen shows.
Vec nudgeFor(const ToolContext &context, const Placer &placer, Vec onScreen, bool byCell)
{
    const Vec way = rotated(onScreen, -context.camera.angle);
    return byCell || placer.ownGrid() ? cellStepTowards(placer.layer().grid, way)
                                      : Vec{std::round(way.x), std::round(way.y)};
}

void nudgeObjects(ToolContext &context, Vec onScreen, bool byCell)
{
    if (sentToBackground(context, Tr::tr("Move Objects"),
                         [=](ToolContext &inner) { nudgeObjects(inner, onScreen, byCell); }))
        return;
    const std::vector<SeenObject> selected = editableSelection(context);
    if (selected.empty())
        return;
    Map map = context.map();
    if (shiftObjects(map, selected, nudgeFor(context, *selected.back().placer, onScreen, byCell)))
        context.document.apply(Tr::tr("Move Objects"), std::move(map), {},
                               QStringLiteral("nudge %1").arg(qHash(context.document.selection().objects)));
    else
        context.notify({.text = offGridMessage(), .isProblem = true});
}

void removePolygonPoints(ToolContext &context, const SeenObject &placed, const QSet<int> &points)
{
    const int fewest = placed.object->shape == ObjectShape::Polygon ? 3 : 2;
    if (placed.object->points.size() - points.size() < fewest) {
        context.notify({.text = Tr::tr("This shape needs at least %1 points.").arg(fewest), .isProblem = true});
        return;
    }
    QList<Vec> kept;
    for (int i = 0; i < placed.object->points.size(); ++i) {
        if (!points.contains(i))
            kept.append(placed.object->points[i]);
    }
    context.document.edit(Tr::tr("Remove Points"), [&](Map &map) {
        editObject(map, placed.slot, [&kept](Object &object) { object.points = kept; });
    });
}

/// What a click would select: the front one or, with Alt, the one behind the selected one.
Hit clickedHit(const std::vector<Hit> &hits, const QSet<int> &selected, Qt::KeyboardModifiers modifiers)
{
    const auto current = std::ranges::find_if(hits, [&](const Hit &hit) { return selected.contains(hit.objectId); });
    const bool deeper = modifiers.testFlag(Qt::AltModifier) && current != hits.end() && current + 1 != hits.end();
    return deeper ? *(current + 1) : hits.front();
}

} // namespace

std::vector<Hit> objectsUnder(ToolContext &context, WorldPoint point)
{
    std::vector<Hit> hits = context.scene.hitsAt(point, context.look, kGrabDistance / context.camera.zoom);
    std::erase_if(hits, [&context](const Hit &hit) {
        if (hit.objectId == 0)
            return true;
        const PlacedLayer layer = placeLayer(context.map(), context.look.view, hit.layerId);
        return layer.locked || layer.below;
    });
    return hits;
}

struct SelectObjectsTool::Handles {
    std::optional<ObjectFrame> frame;
    std::optional<SeenObject> polygon; ///< Instead, while its points are edited.

    std::optional<Vec> gripAt(WorldPoint pointer, double zoom) const
    {
        const std::vector<Vec> grips = frame ? frame->grips(zoom) : std::vector<Vec>();
        std::vector<WorldPoint> points(grips.size());
        std::ranges::transform(grips, points.begin(), [this](Vec grip) { return frame->at(grip); });
        const int index = grabbedPoint(points, pointer, zoom);
        // A small object can still be moved by its middle.
        if (index < 0 || length(pointer - frame->at({0.5, 0.5})) < length(pointer - points[index]))
            return {};
        return grips[index];
    }
    bool rotatesAt(WorldPoint pointer, double zoom) const
    {
        return frame && !frame->grips(zoom).empty() && grabbedPoint({frame->rotationHandle(zoom)}, pointer, zoom) == 0;
    }
    int pointAt(WorldPoint pointer, double zoom) const
    {
        return polygon ? grabbedPoint(pointHandles(*polygon), pointer, zoom) : -1;
    }
    int insertionAt(WorldPoint pointer, double zoom) const
    {
        return polygon ? grabbedPoint(insertionHandles(*polygon), pointer, zoom) : -1;
    }
};

void SelectObjectsTool::catchUp(const Document &document)
{
    const bool sameMap = m_document == &document && m_revision == document.revision();
    if (sameMap && m_ids == document.selection().objects)
        return;
    m_document = &document;
    m_revision = document.revision();
    m_ids = document.selection().objects;
    const Map &map = document.map();
    m_selected = findObjects(map, m_ids);
    if (!sameMap)
        m_references = findReferences(map);
    m_shownReferences.clear();
    for (const Reference &each : m_references) {
        const bool wanted = m_references.size() <= kMostArrows || m_ids.contains(objectAt(map, each.from).id)
            || m_ids.contains(objectAt(map, each.to).id);
        if (wanted && m_shownReferences.size() < kMostArrows)
            m_shownReferences.push_back(each);
    }
    if (m_ids != QSet{m_pointsOf})
        m_pointsOf = 0;
    // Adding or removing a point, also by undo, renumbers the others.
    const qsizetype count = m_selected.size() == 1 ? objectAt(map, m_selected.front()).points.size() : 0;
    if (std::exchange(m_pointCount, count) != count)
        m_points.clear();
}

SelectObjectsTool::Handles SelectObjectsTool::handles(ToolContext &context)
{
    catchUp(context.document);
    if (m_pick || std::ssize(m_selected) > kMostLiveObjects)
        return {};
    const std::vector<SeenObject> selected = placeObjects(context.map(), context.look.view, m_selected);
    const std::optional<ObjectFrame> frame = frameAround(selected);
    if (frame && m_pointsOf != 0 && hasPoints(*selected.front().object))
        return {.polygon = selected.front()};
    return {.frame = frame};
}

Preview SelectObjectsTool::idle(ToolContext &context)
{
    const Handles shown = handles(context);
    Preview preview{.highlightCell = false};
    if (shown.frame)
        preview.marks = shown.frame->marks(context.camera.zoom);
    if (shown.polygon)
        preview.marks = pointMarks(*shown.polygon, m_points);
    if (m_options->showReferences) {
        const std::vector<Mark> arrows = referenceArrows(context.map(), context.look.view, m_shownReferences);
        preview.marks.insert(preview.marks.begin(), arrows.begin(), arrows.end());
    }
    return preview;
}

Preview SelectObjectsTool::hover(ToolContext &context, const Input &input)
{
    Preview preview = idle(context);
    const Handles shown = handles(context);
    const double zoom = context.camera.zoom;
    if (const std::optional<Vec> grip = shown.gripAt(input.world, zoom)) {
        preview.cursor = resizeCursor(*shown.frame, *grip, context.camera);
    } else if (shown.rotatesAt(input.world, zoom)) {
        preview.cursor = Qt::OpenHandCursor;
    } else if (shown.pointAt(input.world, zoom) >= 0 || shown.insertionAt(input.world, zoom) >= 0) {
        preview.cursor = Qt::CrossCursor;
    } else if (const std::vector<Hit> hits = objectsUnder(context, input.world); !hits.empty()) {
        const Hit hit = clickedHit(hits, m_ids, input.modifiers);
        const Object &object = objectAt(context.map(), {hit.layerId, hit.objectIndex});
        if (m_pick || !m_ids.contains(hit.objectId)) {
            preview.marks.push_back(
                outlineMark(Placer(context.map(), context.look.view, hit.layerId), object, Mark::Tone::Faint));
            preview.message = objectTitle(context.map(), object);
        }
    }
    if (m_pick) {
        preview.cursor = Qt::PointingHandCursor;
        preview.message = preview.message.isEmpty() ? Tr::tr("Click the object to refer to") : preview.message;
    }
    return preview;
}

std::unique_ptr<Drag> SelectObjectsTool::press(ToolContext &context, const Input &input)
{
    if (m_pick) {
        const std::vector<Hit> hits = objectsUnder(context, input.world);
        if (const auto chosen = std::exchange(m_pick, {}); !hits.empty() && input.button == Qt::LeftButton)
            chosen(hits.front().objectId);
        return {};
    }
    const Handles shown = handles(context);
    const double zoom = context.camera.zoom;
    const DragStart start{m_options, input.world, shown.frame || shown.polygon ? m_selected : std::vector<ObjectSlot>(),
                          m_options->showReferences ? m_shownReferences : std::vector<Reference>()};
    if (const int point = shown.pointAt(input.world, zoom); point >= 0)
        return pressOnPoint(context, input, start, point);
    if (input.button == Qt::LeftButton && !input.doubleClick) {
        if (const int line = shown.insertionAt(input.world, zoom); line >= 0)
            return startPointInsertion(start, line);
        if (shown.polygon) {
            return startPointBand(input.world, shown.polygon->slot, m_points, [this, input](ToolContext &now) {
                if (!std::exchange(m_points, {}).isEmpty())
                    return;
                if (const std::unique_ptr<Drag> click = pressOnObjects(now, input))
                    click->finish(now, input);
            });
        }
        if (const std::optional<Vec> grip = shown.gripAt(input.world, zoom))
            return startResize(start, *shown.frame, *grip);
        if (shown.rotatesAt(input.world, zoom))
            return startRotate(start, *shown.frame);
    }
    return pressOnObjects(context, input);
}

std::unique_ptr<Drag> SelectObjectsTool::pressOnPoint(ToolContext &context, const Input &input, const DragStart &start,
                                                      int point)
{
    const bool adding = input.modifiers.testFlag(Qt::ShiftModifier);
    const bool wasChosen = m_points.contains(point);
    if (!wasChosen)
        m_points = (adding ? m_points : QSet<int>()) + QSet{point};
    if (input.button != Qt::LeftButton) {
        removePolygonPoints(context, *handles(context).polygon, QSet(m_points));
        return {};
    }
    return startPointMove(start, point, m_points, [this, point, adding, wasChosen] {
        if (!adding)
            m_points = {point};
        else if (wasChosen)
            m_points.remove(point);
    });
}

bool SelectObjectsTool::keyOnPoints(ToolContext &context, int key, Qt::KeyboardModifiers modifiers)
{
    const std::optional<SeenObject> polygon = handles(context).polygon;
    if (!polygon || m_points.isEmpty())
        return false;
    if (key == Qt::Key_Delete) {
        removePolygonPoints(context, *polygon, QSet(m_points));
    } else if (arrowKeyWay(key) != Vec{}) {
        const Vec by = nudgeFor(context, *polygon->placer, arrowKeyWay(key), modifiers.testFlag(Qt::ShiftModifier));
        context.document.edit(
            Tr::tr("Move Points"), [&](Map &map) { shiftPoints(map, *polygon, m_points, by); },
            QStringLiteral("nudge points %1 %2").arg(m_pointsOf).arg(qHash(m_points)));
    }
    return key == Qt::Key_Delete || arrowKeyWay(key) != Vec{};
}

std::unique_ptr<Drag> SelectObjectsTool::pressOnObjects(ToolContext &context, const Input &input)
{
    Document &document = context.document;
    const QSet<int> before = document.selection().objects;
    const bool adding = input.modifiers.testFlag(Qt::ShiftModifier);
    const std::vector<Hit> hits = objectsUnder(context, input.world);
    if (hits.empty())
        return input.button == Qt::LeftButton ? startRubberBand(input.world, adding ? before : QSet<int>()) : nullptr;

    // A drag takes the selection along even from behind something else; only a click changes it.
    const Hit clicked = clickedHit(hits, before, input.modifiers);
    const auto held = std::ranges::find_if(hits, [&](const Hit &hit) { return before.contains(hit.objectId); });
    const Hit grabbed = held != hits.end() ? *held : clicked;
    const auto select = [before, adding, clicked](ToolContext &now) {
        const QSet<int> one{clicked.objectId};
        now.document.setCurrentLayer(clicked.layerId);
        now.document.selectObjects(!adding ? one : before.contains(one) ? before - one : before + one);
    };
    if (held == hits.end())
        select(context);
    if (input.button == Qt::RightButton) {
        if (m_options->showMenu)
            m_options->showMenu();
        return {};
    }
    if (input.doubleClick && input.modifiers == Qt::NoModifier && open(context))
        return {};
    catchUp(document);
    if (editableSelection(context).empty()) {
        select(context);
        return {};
    }
    return startMove(
        {m_options, input.world, m_selected, m_options->showReferences ? m_shownReferences : std::vector<Reference>()},
        {grabbed.layerId, grabbed.objectIndex}, select);
}

/// Goes into the one selected object: to its points, its text or its name.
bool SelectObjectsTool::open(ToolContext &context)
{
    catchUp(context.document);
    if (m_selected.size() != 1)
        return false;
    const Object &object = objectAt(context.map(), m_selected.front());
    m_points.clear();
    if (hasPoints(object))
        m_pointsOf = object.id;
    else if (m_options->editText)
        m_options->editText();
    return true;
}

bool SelectObjectsTool::key(ToolContext &context, int key, Qt::KeyboardModifiers modifiers)
{
    if (m_pointsOf != 0 && keyOnPoints(context, key, modifiers))
        return true;
    if (key == Qt::Key_Escape && (m_pick || m_pointsOf != 0)) {
        m_pick = {};
        m_pointsOf = 0;
        return true;
    }
    if (context.document.selection().objects.isEmpty())
        return false;
    if (key == Qt::Key_Escape) {
        context.document.selectObjects({});
        return true;
    }
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        return std::exchange(m_pointsOf, 0) != 0 || open(context);
    if (arrowKeyWay(key) == Vec{})
        return false;
    nudgeObjects(context, arrowKeyWay(key), modifiers.testFlag(Qt::ShiftModifier));
    return true;
}

void SelectObjectsTool::reset()
{
    m_pick = {};
    m_pointsOf = 0;
    m_document = nullptr;
}

std::vector<Hint> SelectObjectsTool::hints(const ToolContext &context) const
{
    const Hint snapping = m_options->snapHint();
    if (m_pick)
        return {{Tr::tr("Click"), Tr::tr("refer to an object")}, {Tr::tr("Esc"), Tr::tr("cancel")}};
    if (m_pointsOf != 0) {
        return {{Tr::tr("Drag a dot"), Tr::tr("add a point")},
                {Tr::tr("Box, Shift"), Tr::tr("select points")},
                {Tr::tr("Right-click"), Tr::tr("remove")},
                snapping,
                {Tr::tr("Esc"), Tr::tr("done")}};
    }
    std::vector<Hint> hints{{Tr::tr("Shift"), Tr::tr("add")}, {Tr::tr("Alt+click"), Tr::tr("the one below")}};
    if (!context.document.selection().objects.isEmpty())
        hints.insert(hints.end(),
                     {snapping, {Tr::tr("Arrows"), Tr::tr("nudge")}, {Tr::tr("Double-click"), Tr::tr("edit")}});
    return hints;
}

} // namespace lozenge
