#include "widgets/world/place_tool.h"

#include "core/base/tr.h"
#include "core/map/qt_geometry.h"
#include "core/project/world/world_maps.h"
#include "widgets/world/border_tool.h"
#include "widgets/world/world_edits.h"
#include "widgets/world/worlds.h"

namespace lozenge {
namespace {

void addOutline(Preview &preview, const WorldView::Seen &member, Mark::Kind kind, Mark::Tone tone)
{
    for (const std::vector<WorldPoint> &outline : member.outlines())
        preview.marks.push_back({kind, tone, outline, {}});
}

WorldPoint pointOnPlane(const WorldView &view, const ToolContext &context, WorldPoint point)
{
    const Plot own = view.plot();
    return own.shape.grid().turned(context.look.view.turn).turnAffine().inverted()(point) + own.toPlane();
}

class MapDrag : public Drag {
public:
    MapDrag(WorldView &view, int index, WorldPoint grip)
        : m_view(&view), m_world(view.world().shared_from_this()), m_index(index), m_start(*m_world->plotOf(index)),
          m_others(m_world->plotsBut(index)), m_grip(grip), m_before(m_world->world())
    {
    }
    ~MapDrag() override { m_world->hold(-1); }
    Q_DISABLE_COPY_MOVE(MapDrag)

    Preview update(ToolContext &context, const Input &input) override
    {
        Preview preview{.highlightCell = false, .cursor = Qt::ClosedHandCursor};
        if (!isSound())
            return preview;
        const Vec way = pointOnPlane(*m_view, context, input.world) - m_grip;
        m_isDragged = m_isDragged || isDragged(context, way);
        if (!m_isDragged)
            return preview;
        if (m_world->members()[m_index].entry.pattern >= 0)
            return {.message = Tr::tr("Placed by a pattern"), .highlightCell = false, .cursor = Qt::ForbiddenCursor};
        Plot moved{m_start.shape, m_start.position + toQt(way).toPoint()};
        if (!input.modifiers.testFlag(Qt::ControlModifier))
            moved.position = snappedPosition(moved, m_start.position, m_others, m_before.grid);
        m_way = moved.position - m_start.position;
        m_world->hold(m_index, moved.position);

        const bool overlaps = !isClear(moved, m_others);
        preview.message = (overlaps ? Tr::tr("%1, %2  Overlaps another map") : Tr::tr("%1, %2"))
                              .arg(moved.position.x())
                              .arg(moved.position.y());
        addOutline(preview, {SeenPlot::of(moved, m_view->plot(), context.look.view.turn)}, Mark::Kind::Outline,
                   overlaps ? Mark::Tone::Bad : Mark::Tone::Good);
        return preview;
    }

    void finish(ToolContext &context, const Input & /*input*/) override
    {
        if (!isSound())
            return;
        if (!m_isDragged) {
            emit m_view->enterRequested(m_index);
        } else if (requireListed(*m_view, m_index)) {
            World after = m_before;
            after.listed[m_index].position += m_way;
            m_world->edit(context.document, Tr::tr("Move Map"), after);
        }
    }

private:
    /// Another program may change the world in the middle of a drag.
    bool isSound() const { return m_view && m_world->world() == m_before && m_index < std::ssize(m_world->members()); }

    QPointer<WorldView> m_view;
    std::shared_ptr<OpenWorld> m_world;
    int m_index;
    Plot m_start;
    std::vector<Plot> m_others;
    WorldPoint m_grip;
    World m_before;
    QPoint m_way;
    bool m_isDragged = false;
};

class PlaceMapsTool : public Tool {
public:
    explicit PlaceMapsTool(Worlds &worlds) : m_worlds(worlds) {}

    Preview idle(ToolContext &context) override
    {
        Preview preview{.highlightCell = false};
        for (const auto &[side, room] : rooms(context)) {
            addOutline(preview, room, Mark::Kind::Outline, Mark::Tone::Faint);
            preview.marks.push_back(
                {Mark::Kind::Label, Mark::Tone::Accent, {room.box().centre()}, Tr::tr("+ New map")});
        }
        return preview;
    }

    Preview hover(ToolContext &context, const Input &input) override
    {
        Preview preview = idle(context);
        WorldView *view = shownView();
        if (!view) {
            preview.message = m_worlds.current() ? Tr::tr("The world is hidden") : Tr::tr("This map is in no world");
        } else if (const WorldView::Seen *member = view->pick(input.world, context.look.view.turn)) {
            const QPoint position = view->world().plotOf(member->index)->position;
            addOutline(preview, *member, Mark::Kind::Outline, Mark::Tone::Accent);
            preview.cursor = Qt::OpenHandCursor;
            preview.message = Tr::tr("%1  %2, %3")
                                  .arg(view->world().members()[member->index].label(), QString::number(position.x()),
                                       QString::number(position.y()));
        } else if (const std::optional<Room> room = roomAt(context, input.world)) {
            addOutline(preview, room->seen, Mark::Kind::Area, Mark::Tone::Good);
            preview.cursor = Qt::PointingHandCursor;
        }
        return preview;
    }

    std::unique_ptr<Drag> press(ToolContext &context, const Input &input) override
    {
        WorldView *view = shownView();
        if (!view) {
            m_worlds.offerWorld();
            return nullptr;
        }
        const WorldView::Seen *member = view->pick(input.world, context.look.view.turn);
        if (member && input.button == Qt::LeftButton)
            return std::make_unique<MapDrag>(*view, member->index, pointOnPlane(*view, context, input.world));
        // Later, since one opens a dialog and the other may end the view.
        if (member) {
            QTimer::singleShot(0, view, [view, index = member->index] { removeMember(*view, index); });
        } else if (const std::optional<Room> room = roomAt(context, input.world);
                   room && input.button == Qt::LeftButton) {
            QTimer::singleShot(0, view, [view, side = room->side] { addNewMap(*view, side); });
        }
        return nullptr;
    }

    std::vector<Hint> hints(const ToolContext & /*context*/) const override
    {
        return {{Tr::tr("Drag"), Tr::tr("move a map")},
                {Tr::tr("Ctrl"), Tr::tr("no snapping")},
                {Tr::tr("Click"), Tr::tr("go into it")},
                {Tr::tr("Right-click"), Tr::tr("remove from the world")}};
    }

private:
    struct Room {
        Side side;
        WorldView::Seen seen;
    };

    WorldView *shownView() const
    {
        WorldView *view = m_worlds.current();
        return view && view->isShown() ? view : nullptr;
    }

    std::vector<Room> rooms(const ToolContext &context) const
    {
        std::vector<Room> found;
        if (const WorldView *view = shownView()) {
            const Plot own = view->plot();
            for (const Side side : freeSides(own, view->world().plotsBut(view->index())))
                found.push_back({side, {SeenPlot::of(plotBeside(own, side), own, context.look.view.turn)}});
        }
        return found;
    }

    std::optional<Room> roomAt(const ToolContext &context, WorldPoint point) const
    {
        const std::vector<Room> all = rooms(context);
        const auto found = std::ranges::find_if(all, [&](const Room &room) { return room.seen.contains(point); });
        return found == all.end() ? std::nullopt : std::optional(*found);
    }

    Worlds &m_worlds;
};

} // namespace

std::shared_ptr<Tool> makePlaceMapsTool(Worlds &worlds) { return std::make_shared<PlaceMapsTool>(worlds); }

} // namespace lozenge
