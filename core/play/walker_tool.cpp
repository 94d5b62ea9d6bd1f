#include "core/play/walker_tool.h"

#include "core/base/tr.h"
#include "core/starter/stage.h"

#include <QPointer>

#include <ranges>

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

QString whyNoWay(const Obstacles &obstacles, const Foothold &goal, const PathSearch &search)
{
    if (!obstacles.layer().limits.contains(goal.cell))
        return Tr::tr("That cell is off the map.");
    if (!obstacles.isOpen(obstacles.layer().grid.toAxial(goal.cell), goal.level))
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

double WalkerTool::riseNow(const Map &map, ObjectSlot slot) const
{
    return m_animator.rise ? m_animator.rise(objectAt(map, slot).id) : 0;
}

WorldPoint WalkerTool::feetShown(const Map &map, const View &view, ObjectSlot slot) const
{
    return feetInView(placeLayer(map, view, slot.layerId), feetNow(map, slot)) - Vec{0, riseNow(map, slot)};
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

const Obstacles &WalkerTool::obstacles(const Map &map, ObjectSlot walker)
{
    const Object &object = objectAt(map, walker);
    if (std::exchange(m_obstaclesFor, object.id) != object.id || !m_obstacles) {
        m_obstacles = std::make_shared<const Obstacles>(map, walker.layerId, object.properties);
        m_route.reset();
    }
    return *m_obstacles;
}

const PathSearch &WalkerTool::route(const Map &map, ObjectSlot slot, const Foothold &goal)
{
    const Obstacles &around = obstacles(map, slot);
    const PlacedLayer own = placeLayer(map, {}, slot.layerId);
    const Pick here = own.pick(feetNow(map, slot));
    Footing from{here.axial};
    if (const Heights *heights = around.layer().heights.get()) {
        const int level = own.level + static_cast<int>(std::ceil(riseNow(map, slot) / heights->step));
        from.level = std::max(0, heights->surface(here.cell, level));
    }
    const Footing to{own.grid.toAxial(goal.cell), goal.level};
    if (!m_route || m_route->from != from || m_route->to != to)
        m_route = {from, to, around.search(from, to, kHoverBudget)};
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
    const Obstacles &around = obstacles(made.map, made.slot);
    const Foothold ground = footholdAt(groundOfLayer(made.map, view, made.slot.layerId), point);
    const Axial place = around.layer().grid.toAxial(ground.cell);
    putFeet(made.map, made.slot, placeLayer(made.map, {}, made.slot.layerId).centre(place));
    made.slot = putOnLevel(made.map, made.slot, ground.level);
    if (!around.isOpen(place, ground.level))
        made.refusal = whyNoWay(around, ground, {});
    return made;
}

Preview WalkerTool::previewRoute(const ToolContext &context, ObjectSlot slot, WorldPoint point)
{
    const PlacedLayer layer = placeLayer(context.map(), context.look.view, slot.layerId);
    const PlacedLayer ground = groundOfLayer(context.map(), context.look.view, slot.layerId);
    const Foothold goal = footholdAt(ground, point);
    const PathSearch &search = route(context.map(), slot, goal);
    const Mark::Tone tone = !search.cells.empty() ? Mark::Tone::Good
        : search.gaveUp                           ? Mark::Tone::Faint
                                                  : Mark::Tone::Bad;
    Preview preview{.marks = {{Mark::Kind::Area, tone,
                               ground.outline(Pick{.axial = ground.grid.toAxial(goal.cell), .level = goal.level})}},
                    .highlightCell = false};
    if (search.cells.empty()) {
        preview.message = search.gaveUp ? Tr::tr("Click to look for a way") : whyNoWay(*m_obstacles, goal, search);
        return preview;
    }
    Walk walk = makeWalk(context.map(), slot, feetNow(context.map(), slot), search.cells, search.levels);
    walk.rises.resize(walk.points.size());
    for (const auto [each, rise] : std::views::zip(walk.points, walk.rises))
        each = feetInView(layer, each) - Vec{0, rise};
    preview.marks.push_back({Mark::Kind::Path, tone, std::move(walk.points)});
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
    const WorldPoint head =
        feetShown(context.map(), context.look.view, *chosen) - Vec{0, 0.9 * starter::Plane(context.map().spec).unit};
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
    const WorldPoint feet = feetInView(layer, feetOf(made.map, made.slot));
    Preview preview{.marks = {{Mark::Kind::Outline, made.refusal.isEmpty() ? Mark::Tone::Good : Mark::Tone::Bad,
                               layer.outline(layer.pick(feet))}},
                    .message = made.refusal,
                    .highlightCell = false};
    if (made.refusal.isEmpty())
        preview.map = std::move(made.map);
    return preview;
}

void WalkerTool::send(ToolContext &context, ObjectSlot slot, const Foothold &goal)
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
        Map map = document->map();
        const Vec offset = placeLayer(map, {}, slot.layerId).offset;
        const ObjectSlot arrived = putOnLevel(map, slot, goal.level);
        const Vec climb = placeLayer(map, {}, arrived.layerId).offset - offset;
        Walk walk = makeWalk(map, arrived, feet + climb, search.cells, search.levels);
        putFeet(map, arrived, walk.points.back());
        document->apply(Tr::tr("Walk"), std::move(map));
        m_animator.start(std::move(walk));
    };
    if (!quick.gaveUp) {
        setOff(quick);
        return;
    }
    const auto searchFurther = [around = m_obstacles, from = m_route->from, to = m_route->to](Progress &progress) {
        return around->search(from, to, kClickBudget, &progress);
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
        send(context, *chosen,
             footholdAt(groundOfLayer(context.map(), context.look.view, chosen->layerId), input.world));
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
