#include "core/play/walker_tool.h"

#include "core/base/tr.h"
#include "core/starter/stage.h"

#include <QPointer>

namespace lozenge {
namespace {

// Cells that a search may look at: few while the pointer moves, more after a click.
constexpr int kHoverBudget = 6'000;
constexpr int kClickBudget = 2'000'000;

/// A walker is found even behind the art that hides it.
std::optional<ObjectSlot> walkerAt(const ToolContext &context, WorldPoint point)
{
    for (const Hit &hit : context.scene.hitsAt(point, context.look)) {
        const ObjectSlot slot{hit.layerId, hit.objectIndex};
        if (hit.objectId != 0 && isWalker(context.map(), objectAt(context.map(), slot)))
            return slot;
    }
    return {};
}

std::optional<ObjectSlot> walkerToSend(const ToolContext &context, const Input &input)
{
    const std::optional<ObjectSlot> slot = WalkerTool::selectedWalker(context.document);
    if (!slot || input.modifiers.testFlag(Qt::ShiftModifier))
        return {};
    const PlacedLayer layer = placeLayer(context.map(), context.look.view, slot->layerId);
    return layer.visible && !layer.below ? slot : std::nullopt;
}

QString whyNoWay(const Obstacles &obstacles, Cell goal, const PathSearch &search)
{
    if (!obstacles.layer().limits.contains(goal))
        return Tr::tr("That cell is off the map.");
    if (!obstacles.isOpen(obstacles.layer().grid.toAxial(goal)))
        return Tr::tr("That cell is blocked.");
    return search.gaveUp ? Tr::tr("That is too far to find a way.") : Tr::tr("There is no way there.");
}

} // namespace

std::optional<ObjectSlot> WalkerTool::selectedWalker(const Document &document)
{
    if (document.selection().objects.size() != 1)
        return {};
    const std::vector<ObjectSlot> found = findObjects(document.map(), document.selection().objects);
    if (found.empty() || !isWalker(document.map(), objectAt(document.map(), found.front())))
        return {};
    return found.front();
}

WorldPoint WalkerTool::feetNow(const Map &map, ObjectSlot slot) const
{
    return m_animator.feet(objectAt(map, slot).id).value_or(feetOf(map, slot));
}

void WalkerTool::reset()
{
    m_obstacles.reset();
    m_route.reset();
    m_blank.reset();
}

void WalkerTool::forgetOlderMaps(const Document &document)
{
    if (std::exchange(m_revision, document.revision()) != m_revision)
        reset();
}

const Obstacles &WalkerTool::obstacles(const Map &map, int layerId)
{
    if (!m_obstacles || m_obstacles->layer().layer->id != layerId) {
        m_obstacles = std::make_shared<const Obstacles>(map, layerId);
        m_route.reset();
    }
    return *m_obstacles;
}

const PathSearch &WalkerTool::route(const Map &map, ObjectSlot slot, Cell goal)
{
    const Obstacles &around = obstacles(map, slot.layerId);
    const Axial from = around.layer().pick(feetNow(map, slot)).axial;
    const Axial to = around.layer().grid.toAxial(goal);
    if (!m_route || m_route->from != from || m_route->to != to) {
        const auto isOpen = [&around](Axial cell) { return around.isOpen(cell); };
        m_route = {from, to, shortestPath(around.layer().grid, from, to, isOpen, kHoverBudget)};
    }
    return m_route->search;
}

WalkerTool::Drop WalkerTool::drop(const ToolContext &context, WorldPoint point)
{
    const View &view = context.look.view;
    const int current = context.document.selection().layerId;
    if (!m_blank || m_blank->currentLayerId != current || m_blank->elevation != view.elevation) {
        m_blank = {current, view.elevation, {context.map()}};
        m_blank->drop.slot = addWalker(m_blank->drop.map, view, current, point);
        m_obstacles.reset();
    }
    Drop made = m_blank->drop;
    const Obstacles &around = obstacles(made.map, made.slot.layerId);
    const Cell cell = placeLayer(made.map, view, made.slot.layerId).pick(point).cell;
    const Axial place = around.layer().grid.toAxial(cell);
    putFeet(made.map, made.slot, around.layer().centre(place));
    if (!around.isOpen(place))
        made.refusal = whyNoWay(around, cell, {});
    return made;
}

Preview WalkerTool::previewRoute(const ToolContext &context, ObjectSlot slot, WorldPoint point)
{
    const PlacedLayer layer = placeLayer(context.map(), context.look.view, slot.layerId);
    const Pick goal = layer.pick(point);
    const PathSearch &search = route(context.map(), slot, goal.cell);
    const Mark::Tone tone = !search.cells.empty() ? Mark::Tone::Good
        : search.gaveUp                           ? Mark::Tone::Faint
                                                  : Mark::Tone::Bad;
    Preview preview{.marks = {{Mark::Kind::Area, tone, layer.shiftedGrid().outline(goal.axial)}},
                    .highlightCell = false};
    if (search.cells.empty()) {
        preview.message = search.gaveUp ? Tr::tr("Click to look for a way") : whyNoWay(*m_obstacles, goal.cell, search);
        return preview;
    }
    std::vector<WorldPoint> points = makeWalk(context.map(), slot, feetNow(context.map(), slot), search.cells).points;
    for (WorldPoint &each : points)
        each = feetInView(layer, each);
    preview.marks.push_back({Mark::Kind::Path, tone, std::move(points)});
    const auto steps = std::ssize(search.cells) - 1;
    if (steps > 0)
        preview.message = steps == 1 ? Tr::tr("1 step") : Tr::tr("%1 steps").arg(steps);
    return preview;
}

/// An arrow over its head, in place of the box around its picture.
Preview WalkerTool::withChosenMarked(const ToolContext &context, Preview preview) const
{
    const std::optional<ObjectSlot> chosen = walkerToSend(context, {});
    if (!chosen)
        return preview;
    const PlacedLayer layer = placeLayer(context.map(), context.look.view, chosen->layerId);
    const WorldPoint head =
        feetInView(layer, feetNow(context.map(), *chosen)) - Vec{0, 0.9 * starter::Plane(context.map().spec).unit};
    preview.marks.push_back({Mark::Kind::Arrow, Mark::Tone::Accent, {head - Vec{0, 18 / context.camera.zoom}, head}});
    preview.selection = context.document.selection();
    preview.selection->objects.clear();
    return preview;
}

Preview WalkerTool::idle(ToolContext &context) { return withChosenMarked(context, {}); }

Preview WalkerTool::hover(ToolContext &context, const Input &input)
{
    return withChosenMarked(context, previewClick(context, input));
}

Preview WalkerTool::previewClick(const ToolContext &context, const Input &input)
{
    forgetOlderMaps(context.document);
    const std::optional<ObjectSlot> chosen = walkerToSend(context, input);
    const std::optional<ObjectSlot> pointed = walkerAt(context, input.world);
    if (pointed && !context.document.selection().objects.contains(objectAt(context.map(), *pointed).id))
        return {.message = Tr::tr("Choose this walker"), .highlightCell = false, .cursor = Qt::PointingHandCursor};
    if (chosen)
        return previewRoute(context, *chosen, input.world);
    Drop made = drop(context, input.world);
    const PlacedLayer layer = placeLayer(made.map, context.look.view, made.slot.layerId);
    Preview preview{.marks = {{Mark::Kind::Outline, made.refusal.isEmpty() ? Mark::Tone::Good : Mark::Tone::Bad,
                               layer.shiftedGrid().outline(layer.pick(input.world).axial)}},
                    .message = made.refusal,
                    .highlightCell = false};
    if (made.refusal.isEmpty())
        preview.map = std::move(made.map);
    return preview;
}

void WalkerTool::send(ToolContext &context, ObjectSlot slot, Cell goal)
{
    if (!requireEditable(context, placeLayer(context.map(), context.look.view, slot.layerId)))
        return;
    const PathSearch quick = route(context.map(), slot, goal);
    const auto setOff = [this, slot, goal, around = m_obstacles, feet = feetNow(context.map(), slot),
                         revision = m_revision, document = QPointer(&context.document),
                         notify = context.notify](const PathSearch &search) {
        if (!document || document->revision() != revision)
            return;
        if (search.cells.empty()) {
            notify({.text = whyNoWay(*around, goal, search), .isProblem = true});
            return;
        }
        Walk walk = makeWalk(document->map(), slot, feet, search.cells);
        document->edit(Tr::tr("Walk"), [&](Map &map) { putFeet(map, slot, walk.points.back()); });
        m_animator.start(std::move(walk));
    };
    if (!quick.gaveUp) {
        setOff(quick);
        return;
    }
    const auto searchFurther = [around = m_obstacles, from = m_route->from, to = m_route->to](Progress &progress) {
        const auto isOpen = [&](Axial cell) { return !progress.cancelled && around->isOpen(cell); };
        return shortestPath(around->layer().grid, from, to, isOpen, kClickBudget);
    };
    m_animator.search(searchFurther, setOff);
}

std::unique_ptr<Drag> WalkerTool::press(ToolContext &context, const Input &input)
{
    Document &document = context.document;
    forgetOlderMaps(document);
    const std::optional<ObjectSlot> pointed = walkerAt(context, input.world);
    const int pointedId = pointed ? objectAt(context.map(), *pointed).id : 0;
    if (input.button == Qt::RightButton) {
        if (!pointed)
            document.selectObjects({});
        else if (requireEditable(context, placeLayer(context.map(), context.look.view, pointed->layerId)))
            document.edit(Tr::tr("Remove Walker"), [&](Map &map) { removeObjects(map, {pointedId}); });
    } else if (pointed && !document.selection().objects.contains(pointedId)) {
        document.selectObjects({pointedId});
    } else if (const std::optional<ObjectSlot> chosen = walkerToSend(context, input)) {
        send(context, *chosen, placeLayer(context.map(), context.look.view, chosen->layerId).pick(input.world).cell);
    } else if (Drop made = drop(context, input.world); !made.refusal.isEmpty()) {
        context.notify({.text = made.refusal, .isProblem = true});
    } else {
        Selection selection = document.selection();
        selection.objects = {objectAt(made.map, made.slot).id};
        document.apply(Tr::tr("Add Walker"), std::move(made.map), selection);
    }
    return {};
}

bool WalkerTool::key(ToolContext &context, int key, Qt::KeyboardModifiers /*modifiers*/)
{
    forgetOlderMaps(context.document);
    const std::optional<ObjectSlot> chosen = walkerToSend(context, {});
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        press(context, {context.camera.centre, Qt::LeftButton});
        return true;
    }
    if (chosen && key == Qt::Key_Escape)
        context.document.selectObjects({});
    return chosen && key == Qt::Key_Escape;
}

std::vector<Hint> WalkerTool::hints(const ToolContext &context) const
{
    if (!selectedWalker(context.document))
        return {{Tr::tr("Click"), Tr::tr("drop or choose a walker")}, {Tr::tr("Right-click"), Tr::tr("remove")}};
    return {{Tr::tr("Click"), Tr::tr("walk there")},
            {Tr::tr("Shift+click"), Tr::tr("drop another")},
            {Tr::tr("Right-click"), Tr::tr("remove")}};
}

} // namespace lozenge
