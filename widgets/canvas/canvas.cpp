#include "widgets/canvas/canvas_parts.h"

#include "core/edit/heights/stack_edits.h"
#include "core/map/qt_geometry.h"
#include "core/render/compose/render_caches.h"
#include "widgets/canvas/marks.h"
#include "widgets/editor.h"
#include "widgets/surroundings.h"
#include "widgets/theme.h"
#include "widgets/workspace.h"

#include <QGraphicsItem>
#include <QPaintEvent>
#include <QPointer>
#include <QScopedValueRollback>

namespace lozenge {
namespace {

constexpr double kFitMargin = 24;

/// An item as large as any viewport, that paints in the viewport's own pixels.
class SheetItem : public QGraphicsItem {
public:
    explicit SheetItem(std::function<void(QPainter &)> paint) : m_paint(std::move(paint)) {}

    QRectF boundingRect() const override { return {0, 0, QWIDGETSIZE_MAX, QWIDGETSIZE_MAX}; }
    void paint(QPainter *painter, const QStyleOptionGraphicsItem * /*option*/, QWidget * /*widget*/) override
    {
        m_paint(*painter);
    }

private:
    std::function<void(QPainter &)> m_paint;
};

/// The cell under the point on the current layer and, where a shown layer has another grid, on that one too.
void markHoveredCells(const Map &map, const View &view, const PlacedLayer &current, WorldPoint point,
                      std::vector<Mark> &marks)
{
    const auto mark = [&](const PlacedLayer &placed, Mark::Tone tone) {
        const Pick pick = placed.pick(point);
        marks.push_back(
            {Mark::Kind::Outline, placed.limits.contains(pick.cell) ? tone : Mark::Tone::Faint, placed.outline(pick)});
    };
    for (const PlacedLayer &other : placeLayers(map, view)) {
        if (other.visible && !other.below && other.grid != current.grid) {
            mark(other, Mark::Tone::Faint);
            break;
        }
    }
    mark(current, Mark::Tone::Accent);
}

/// A label below and right of the pointer, kept inside the view.
Mark messageMark(const Camera &camera, const QFontMetricsF &metrics, ScreenPoint pointer, const QString &text)
{
    const QSizeF half = metrics.size(0, text) / 2 + QSizeF(8, 4);
    const ScreenPoint centre{std::min(pointer.x + 14 + half.width(), camera.viewport.x - half.width()),
                             std::min(pointer.y + 18 + half.height(), camera.viewport.y - half.height())};
    return {Mark::Kind::Label, Mark::Tone::Accent, {camera.toWorld(centre)}, text};
}

} // namespace

Canvas::Canvas(Workspace &workspace, Editor &editor)
    : m_workspace(workspace), m_editor(editor), m_parts(std::make_unique<Parts>(*this, editor.scene()))
{
    setAccessibleName(tr("Map canvas"));
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    setInteractive(false);
    setAcceptDrops(false);
    setAttribute(Qt::WA_InputMethodEnabled, false);
    viewport()->setAcceptDrops(false);
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    viewport()->setAutoFillBackground(false);

    Parts &parts = *m_parts;
    parts.items.setItemIndexMethod(QGraphicsScene::NoIndex);
    parts.items.addItem(new SheetItem([&parts](QPainter &painter) { parts.painter->paint(painter, parts.exposed); }));
    parts.items.addItem(new SheetItem([this](QPainter &painter) {
        for (const Overlay &overlay : m_workspace.overlays()) {
            painter.save();
            overlay(painter, *this, m_parts->exposed.boundingRect());
            painter.restore();
        }
    }));
    parts.items.addItem(new SheetItem([this](QPainter &painter) { paintMarks(painter, m_camera, m_parts->marks); }));
    setScene(&parts.items);
    setSceneRect(0, 0, 1, 1);

    parts.settle.setSingleShot(true);
    parts.settle.setInterval(150);
    parts.settle.callOnTimeout(this, [this] {
        m_parts->moving = false;
        present();
    });
    parts.refining.callOnTimeout(this, [this] {
        m_parts->painter->refine();
        if (m_parts->painter->isRough() && isVisible())
            return;
        m_parts->refining.stop();
        viewport()->update();
    });
    parts.animation.setSingleShot(true);
    parts.animation.callOnTimeout(this, [this] {
        m_look.milliseconds = m_parts->clock.elapsed();
        present();
    });
    parts.edgeScroll.setInterval(16);
    parts.edgeScroll.callOnTimeout(this, &Canvas::scrollTowardsPointer);

    connect(&document(), &Document::mapChanged, this, &Canvas::documentChanged);
    connect(&document(), &Document::selectionChanged, this, &Canvas::followCurrentLayer);
    connect(&document(), &Document::brushChanged, this, &Canvas::refresh);
    connect(&workspace, &Workspace::toolChanged, this, &Canvas::cancelDrag);
    connect(&workspace, &Workspace::documentChanged, this, &Canvas::cancelDrag);
    // Only the last few tabs that were shown keep their pixels and caches, so that hundreds can be open.
    connect(&workspace, &Workspace::documentChanged, this, [this, switchesAway = 0]() mutable {
        constexpr int kWarmTabs = 3;
        switchesAway = m_workspace.editor() == &m_editor ? 0 : switchesAway + 1;
        if (switchesAway == kWarmTabs) {
            m_parts->refining.stop();
            m_parts->painter.emplace(m_editor.scene());
            m_editor.scene().caches() = {};
        }
    });
}

Canvas::~Canvas()
{
    setScene(nullptr);
    m_parts.reset();
}

Document &Canvas::document() const { return m_editor.document(); }

WorldRect Canvas::mapBounds() const
{
    if (!m_parts->bounds) {
        const Map &map = document().map();
        const CellRect used = map.extent();
        m_parts->bounds = withStackHeights(
            map, map.grid().turned(m_look.view.turn).bounds(used.empty() ? CellRect{0, 0, 32, 32} : used));
    }
    return *m_parts->bounds;
}

double Canvas::leastZoom() const
{
    Surroundings *around = m_editor.surroundings();
    const WorldRect all = mapBounds().united(around ? around->bounds(m_look.view.turn) : WorldRect{});
    return std::min({m_camera.zoom, 0.25, m_camera.fittingZoom(all, kFitMargin) / 2});
}

void Canvas::applyCamera(const Camera &camera, bool moving)
{
    if (camera.angle != m_camera.angle)
        m_parts->compass->update();
    m_camera = camera;
    m_camera.viewport = {static_cast<double>(viewport()->width()), static_cast<double>(viewport()->height())};
    m_parts->moving = moving;
    if (moving)
        m_parts->settle.start();
    refresh();
    viewport()->update();
    emit viewChanged();
    if (m_pointer)
        emit pointerMoved();
}

void Canvas::setCamera(Camera camera, bool moving)
{
    constexpr double kFarthest = 1e10; // World pixels; well past any map.
    if (!std::isfinite(camera.zoom + camera.angle + camera.centre.x + camera.centre.y))
        return;
    m_parts->fitted.reset();
    if (camera.zoom < m_camera.zoom)
        camera.zoom = std::max(camera.zoom, leastZoom());
    camera.zoom = std::min(camera.zoom, Camera::kMaxZoom);
    camera.centre = {std::clamp(camera.centre.x, -kFarthest, kFarthest),
                     std::clamp(camera.centre.y, -kFarthest, kFarthest)};
    applyCamera(camera, moving);
}

void Canvas::fitCells(CellRect cells)
{
    const WorldRect box = cells.empty() ? mapBounds() : document().map().grid().turned(m_look.view.turn).bounds(cells);
    Camera camera = m_camera;
    camera.centre = box.centre();
    camera.zoom = std::min(camera.fittingZoom(box, kFitMargin), Camera::kMaxZoom);
    if (camera.zoom > 2)
        camera.zoom = std::floor(camera.zoom); // Whole pixels keep small pixel art even.
    applyCamera(camera, false);
    m_parts->fitted = cells;
}

void Canvas::lookAt(WorldPoint point)
{
    Camera camera = m_camera;
    camera.centre = point;
    setCamera(camera, true);
}

void Canvas::zoomBy(int steps) { zoomTo(steppedZoom(m_camera.zoom, steps)); }

void Canvas::zoomTo(double zoom)
{
    Camera camera = m_camera;
    camera.zoomAt(m_pointer.value_or(ScreenPoint{} + camera.viewport / 2),
                  std::clamp(zoom, leastZoom(), Camera::kMaxZoom));
    setCamera(camera, true);
}

void Canvas::rotateTo(double degrees)
{
    Camera camera = m_camera;
    camera.rotateAt(m_pointer.value_or(ScreenPoint{} + camera.viewport / 2), degrees);
    setCamera(camera, true);
}

Look Canvas::look() const
{
    Look look = m_look;
    look.view.showRoofs = !m_workspace.isChecked(QStringLiteral("view.hideRoofs"));
    look.view.showElevationBelow = m_workspace.isChecked(QStringLiteral("view.elevationBelow"));
    const bool frozen = m_workspace.isChecked(QStringLiteral("view.freezeParallax"));
    look.view.parallaxCamera = frozen ? std::nullopt : std::optional(m_camera.centre);
    look.focusLayer = m_workspace.isChecked(QStringLiteral("view.dimOthers")) ? document().selection().layerId : 0;
    const bool reveal = m_pointer && m_workspace.isChecked(QStringLiteral("view.reveal"));
    look.reveal = reveal ? std::optional(m_camera.toWorld(*m_pointer)) : std::nullopt;
    return look;
}

void Canvas::setLook(const Look &look)
{
    const Grid grid = document().map().grid();
    const View viewBefore = m_look.view;
    const int before = viewBefore.turn;
    m_look = look;
    m_look.view.turn = floorMod(look.view.turn, grid.sides());
    if (m_look.view.turn == before) {
        refresh();
        emit viewChanged();
        return;
    }
    m_parts->drag.reset();
    m_parts->bounds.reset();
    Camera camera = m_camera;
    // On a stack, the map turns about the ground that is seen there.
    const PlacedLayer seen = placeLayer(document().map(), viewBefore, document().selection().layerId);
    const Vec lift = seen.lift(seen.pick(camera.centre).level);
    camera.centre =
        grid.turned(m_look.view.turn).turnPoint(grid.turned(before).unturnPoint(camera.centre - lift)) + lift;
    setCamera(camera);
}

PlacedLayer Canvas::currentLayer() const
{
    return placeLayer(document().map(), look().view, document().selection().layerId);
}

ToolContext Canvas::toolContext()
{
    m_editor.scene().setMap(document().map());
    Workspace &workspace = m_workspace;
    return {document(),
            m_editor.scene(),
            look(),
            m_camera,
            [&workspace](const Notice &notice) { workspace.notify(notice); },
            [&workspace](const QString &id) { workspace.setTool(id); }};
}

void Canvas::documentChanged()
{
    m_parts->bounds.reset();
    if (isVisible())
        m_parts->fitted.reset();
    m_look.view.turn = floorMod(m_look.view.turn, document().map().grid().sides());
    const int elevations = static_cast<int>(elevationsOf(document().map()).size());
    m_look.view.elevation = std::min(m_look.view.elevation, std::max(0, elevations - 1));
    if (!m_parts->inTool)
        cancelDrag();
}

void Canvas::followCurrentLayer()
{
    const int elevation = currentLayer().elevation;
    if (elevation >= 0 && elevation != m_look.view.elevation && &m_editor.canvas() == this) {
        m_look.view.elevation = elevation;
        emit viewChanged();
    }
    refresh();
}

void Canvas::refresh()
{
    Parts &parts = *m_parts;
    if (parts.inTool || m_workspace.editor() != &m_editor)
        return;
    {
        const QScopedValueRollback running(parts.inTool, true);
        Tool *tool = m_editor.tool();
        ToolContext context = toolContext();
        if (parts.drag)
            parts.preview = parts.drag->update(context, input());
        else if (tool && m_pointer && !parts.navigator.isActive())
            parts.preview = tool->hover(context, input());
        else
            parts.preview = tool ? tool->idle(context) : Preview{};
        // A tool that stands in for the chosen one does this itself, on the map that it works on.
        if (parts.preview.map && tool == m_workspace.tool())
            parts.preview.map = document().followed(std::move(*parts.preview.map));
    }
    present();
}

void Canvas::present()
{
    if (!isVisible())
        return;
    Parts &parts = *m_parts;
    const ThemeColors colors = themeColors();
    const Selection &selection = parts.preview.selection ? *parts.preview.selection : document().selection();
    ViewFrame frame;
    frame.map = m_editor.withLiveChanges(parts.preview.map ? *parts.preview.map : document().map());
    frame.look = look();
    frame.camera = m_camera;
    frame.pixelRatio = devicePixelRatio();
    frame.moving = parts.moving;
    frame.surround = colors.surround;
    frame.paper = colors.paper;
    frame.accent = colors.accent;
    frame.gridLayer = selection.layerId;
    frame.gridLines = m_workspace.isChecked(QStringLiteral("view.grid"));
    frame.cellCoordinates = m_workspace.isChecked(QStringLiteral("view.coordinates"));
    frame.selectedCells = selection.cells;
    frame.selectedObjects = selection.objects;
    if (Surroundings *around = m_editor.surroundings())
        frame.neighbours = around->neighbours(*this, parts.moving);

    parts.marks.clear();
    if (m_pointer && parts.preview.highlightCell && !parts.navigator.isActive())
        markHoveredCells(document().map(), frame.look.view, currentLayer(), m_camera.toWorld(*m_pointer), parts.marks);
    parts.marks.insert(parts.marks.end(), parts.preview.marks.begin(), parts.preview.marks.end());
    if (m_pointer && !parts.preview.message.isEmpty())
        parts.marks.push_back(messageMark(m_camera, QFontMetricsF(font()), *m_pointer, parts.preview.message));

    const QRegion unmarked = std::exchange(parts.marked, marksRegion(m_camera, parts.marks));
    viewport()->update(parts.painter->setFrame(std::move(frame)) + unmarked + parts.marked);
    if (const Qt::CursorShape shape = parts.navigator.isActive() ? parts.navigator.cursor() : parts.preview.cursor;
        shape != viewport()->cursor().shape())
        viewport()->setCursor(shape);
}

bool Canvas::isDragging() const { return m_parts->drag != nullptr; }

void Canvas::updateOverlays(const QRegion &area) { viewport()->update(area); }

void Canvas::updateOverlays() { viewport()->update(); }

void Canvas::forgetPixels() { m_parts->painter->forgetPixels(); }

bool Canvas::isRough() const { return m_parts->painter->isRough(); }

void Canvas::resizeEvent(QResizeEvent *event)
{
    QGraphicsView::resizeEvent(event);
    m_parts->compass->move(width() - m_parts->compass->width() - 10, 10);
    m_camera.viewport = {static_cast<double>(viewport()->width()), static_cast<double>(viewport()->height())};
    if (m_parts->fitted)
        fitCells(*m_parts->fitted);
    else
        applyCamera(m_camera, false);
}

void Canvas::paintEvent(QPaintEvent *event)
{
    Parts &parts = *m_parts;
    parts.exposed = event->region();
    QGraphicsView::paintEvent(event);
    if (parts.painter->isRough() && !parts.refining.isActive())
        parts.refining.start(0);
    const std::optional<qint64> next = parts.painter->nextAnimationTime();
    if (next && !parts.animation.isActive() && m_workspace.isChecked(QStringLiteral("view.animate")))
        parts.animation.start(static_cast<int>(std::clamp<qint64>(*next - parts.clock.elapsed(), 16, 60'000)));
}

} // namespace lozenge
