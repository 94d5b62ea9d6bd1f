#include "widgets/world/world_view.h"

#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/ink.h"
#include "core/render/art/cell_shape.h"
#include "widgets/canvas/canvas.h"
#include "widgets/editor.h"
#include "widgets/workspace.h"
#include "widgets/world/border_tool.h"
#include "widgets/world/world_edits.h"

#include <ranges>

namespace lozenge {
namespace {

/// Up to this many neighbours in view are composed like the map itself. More are shown by their likenesses.
constexpr std::ptrdiff_t kMostComposed = 12;
/// Each has art to prepare, so only a few give up their likeness in one frame.
constexpr int kMostNewScenes = 3;

bool meet(WorldRect a, WorldRect b) { return !a.intersected(b).empty(); }

} // namespace

std::array<WorldPoint, 4> WorldView::Seen::corners() const
{
    const Affine fromAddress = CellShape(grid).fromAddress;
    const auto corner = [&](int column, int row) { return fromAddress({1.0 * column, 1.0 * row}); };
    return {corner(cells.left, cells.top), corner(cells.right, cells.top), corner(cells.right, cells.bottom),
            corner(cells.left, cells.bottom)};
}

const std::vector<std::vector<WorldPoint>> &WorldView::Seen::outlines() const
{
    constexpr int kLongestTraced = 1024; // Cells.
    if (!traced.empty())
        return traced;
    if (CellShape(grid).jagged && cells.width() + cells.height() <= kLongestTraced) {
        for (Mark &mark : outlineMarks(grid, cellsOf(cells), {}))
            traced.push_back(std::move(mark.points));
    } else {
        traced.push_back(corners() | std::ranges::to<std::vector>());
    }
    return traced;
}

WorldView::WorldView(Workspace &workspace, Editor &editor, std::shared_ptr<OpenWorld> world)
    : m_workspace(workspace), m_editor(editor), m_world(std::move(world)),
      m_identity(fileIdentity(editor.document().path())), m_index(m_world->indexOf(m_identity)),
      m_tool(std::make_unique<BorderTool>(workspace, *this))
{
    m_repaint.setSingleShot(true);
    m_repaint.callOnTimeout(this, &WorldView::repaint);
    m_world->restoreDrift(editor.document());
    connect(m_world.get(), &OpenWorld::layoutChanged, this, &WorldView::followLayout);
    connect(&m_world->store(), &MemberStore::changed, this, [this] {
        m_tool->forgetStage();
        for (Canvas *canvas : m_editor.canvases())
            canvas->refresh();
    });
    connect(&editor.document(), &Document::fileStateChanged, this,
            [this] { m_world->settleDrift(m_editor.document()); });
    connect(&editor.canvas(), &Canvas::viewChanged, this, [this] {
        if (m_fitted && m_fitted->viewport != m_editor.canvas().camera().viewport)
            m_repaint.start();
    });
    // From here on, the world's outline changes because the user moves its maps.
    connect(&editor.canvas(), &Canvas::pointerMoved, this, [this] {
        if (m_editor.canvas().isDragging())
            m_fitted.reset();
    });
    connect(&editor.document().undoStack(), &QUndoStack::indexChanged, this, [this] { m_fitted.reset(); });
    connect(&workspace, &Workspace::documentChanged, this, [this] { m_tool->reset(); });
    followLayout();
}

WorldView::~WorldView() = default;

Plot WorldView::plot() const { return *m_plot; }

bool WorldView::isShown() const { return m_index >= 0 && m_workspace.isChecked(QStringLiteral("world.show")); }

void WorldView::followLayout()
{
    m_seen.clear();
    m_tool->forgetStage();
    m_index = m_world->indexOf(m_identity);
    if (m_index < 0)
        return;
    const std::optional<Plot> before = std::exchange(m_plot, m_world->plotOf(m_index));
    // The view's frame is the map's, so when the map moves, the cameras move against it and the world stands still.
    for (Canvas *canvas :
         before && before->toPlane() != m_plot->toPlane() ? m_editor.canvases() : std::vector<Canvas *>()) {
        const int turn = canvas->look().view.turn;
        Camera camera = canvas->camera();
        const WorldPoint onPlane =
            before->shape.grid().turned(turn).turnAffine().inverted()(camera.centre) + before->toPlane();
        camera.centre = m_plot->shape.grid().turned(turn).turnAffine()(onPlane - m_plot->toPlane());
        canvas->setCamera(camera);
    }
    m_repaint.start();
}

void WorldView::keepFitted()
{
    constexpr double kMargin = 24;
    Canvas &canvas = m_editor.canvas();
    const WorldRect all = bounds(canvas.look().view.turn);
    Camera camera = canvas.camera();
    camera.centre = all.centre();
    camera.zoom = camera.fittingZoom(all, kMargin);
    canvas.setCamera(camera);
    m_fitted = canvas.camera();
}

void WorldView::repaint()
{
    if (const Camera &camera = m_editor.canvas().camera(); m_fitted && isShown() && camera.centre == m_fitted->centre
        && camera.zoom == m_fitted->zoom && camera.angle == m_fitted->angle)
        keepFitted();
    else
        m_fitted.reset();
    for (Canvas *canvas : m_editor.canvases()) {
        canvas->refresh();
        canvas->updateOverlays();
    }
}

const std::vector<WorldView::Seen> &WorldView::seen(int turn)
{
    static const std::vector<Seen> none;
    if (!isShown())
        return none;
    const auto [known, isNew] = m_seen.try_emplace(turn);
    std::vector<Seen> &all = known->second;
    if (!isNew)
        return all;
    const Plot own = plot();
    const double ownDepth = SeenPlot::of(own, own, turn).box().centre().y;
    for (int index = 0; index < std::ssize(m_world->members()); ++index) {
        const std::optional<Plot> other = m_world->plotOf(index);
        const bool touches = other && own.touches(*other);
        if (!other || (m_world->world().onlyAdjacent && !touches && index != m_index))
            continue;
        Seen &seen = all.emplace_back(SeenPlot::of(*other, own, turn), index);
        seen.area = seen.box();
        if (!touches || fitTogether(own, *other))
            seen.depth =
                seen.area.centre().y > ownDepth ? ShownNeighbour::Depth::InFront : ShownNeighbour::Depth::Behind;
    }
    std::ranges::stable_sort(all, {}, [](const Seen &seen) { return seen.area.centre().y; });
    return all;
}

const WorldView::Seen *WorldView::pick(WorldPoint point, int turn)
{
    const auto rank = [this](const Seen &member) {
        return member.index == m_index ? 2 : m_world->members()[member.index].file->fault.isEmpty() ? 1 : 0;
    };
    const Seen *found = nullptr;
    for (const Seen &member : seen(turn)) {
        if (member.area.contains(point) && member.contains(point) && (!found || rank(member) >= rank(*found)))
            found = &member;
    }
    return found;
}

WorldRect WorldView::bounds(int turn)
{
    return std::ranges::fold_left(seen(turn) | std::views::transform(&Seen::area), WorldRect{}, &WorldRect::united);
}

std::vector<ShownNeighbour> WorldView::neighbours(const Canvas &canvas, bool moving)
{
    if (!isShown())
        return {};
    View look = canvas.look().view;
    look.parallaxCamera.reset();
    const double scale = canvas.camera().zoom * canvas.devicePixelRatio();
    const WorldRect visible = canvas.camera().visibleWorld();
    const WorldRect nearby = visible.grown(std::max(visible.width(), visible.height()) / 4);
    const std::vector<Seen> &all = seen(look.turn);
    const bool areFew =
        std::ranges::count_if(all, [&](const Seen &member) { return meet(member.area, visible); }) <= kMostComposed + 1;

    std::vector<ShownNeighbour> shown;
    std::vector<std::pair<double, MemberStore::Want>> wanted;
    int newScenes = 0;
    for (const Seen &member : all) {
        const std::shared_ptr<MemberFile> &held = m_world->members()[member.index].file;
        MemberFile &file = *held;
        View view = look;
        view.turn = member.turn;
        const bool isDrawn = file.drawnVersion >= 0 && file.drawnView == view;
        const WorldRect own = member.area.translated(-member.shift);
        const WorldRect bounds = isDrawn ? file.bounds.united(own) : own;
        if (member.index == m_index || !file.fault.isEmpty() || !meet(bounds.translated(member.shift), nearby))
            continue;
        const bool composed = areFew || !suitsLikeness(bounds, scale);
        wanted.push_back(
            {length(member.area.centre() - visible.centre()), {held, view, true, composed ? 0 : scale, !moving}});
        if (!meet(bounds.translated(member.shift), visible))
            continue;

        const bool hasLikeness = isDrawn && !file.likeness.image.isNull();
        const bool isOutdated = file.drawnVersion != file.version && (file.scene || file.document);
        bool composes = file.preview || (file.map && (composed || isOutdated || (!hasLikeness && file.scene)));
        if (composes && !file.scene && hasLikeness && !file.preview && ++newScenes > kMostNewScenes) {
            composes = false;
            m_repaint.start();
        }
        if (!composes)
            file.scene.reset();
        else if (!file.scene)
            file.scene = std::make_shared<Scene>();
        shown.push_back({.id = member.index,
                         .shift = member.shift,
                         .depth = member.depth,
                         .bounds = bounds,
                         .grid = member.grid.translated(-member.shift),
                         .cells = member.cells,
                         .background = file.background,
                         .scene = file.scene,
                         .map = file.preview ? file.preview : file.map,
                         .view = view,
                         .likeness = hasLikeness ? file.likeness : Likeness()});
    }

    std::ranges::sort(wanted, {}, [](const auto &want) { return want.first; });
    std::erase_if(m_wants,
                  [this](const auto &entry) { return !std::ranges::contains(m_editor.canvases(), entry.first); });
    m_wants[&canvas] = wanted | std::views::values | std::ranges::to<std::vector>();
    auto wants = m_wants | std::views::values | std::views::join | std::ranges::to<std::vector>();
    // Only its file can say where a map of no stated size reaches.
    for (const OpenWorld::Member &member : m_world->members()) {
        if (member.entry.size.isEmpty() && !member.file->isRead())
            wants.push_back({.file = member.file, .inView = false});
    }
    m_world->store().want(std::move(wants));
    return shown;
}

Tool *WorldView::inPlaceOf(Tool *chosen) { return isShown() && chosen ? m_tool->around(*chosen) : chosen; }

void WorldView::keepInPlace(const MapShape &before, const MapShape &after, Vec shift)
{
    if (m_index < 0)
        return;
    m_world->keepInPlace(m_index, before, after, shift);
    if (length(shift) >= 1)
        requireListed(*this, m_index);
}

} // namespace lozenge
