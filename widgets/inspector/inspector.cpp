#include "widgets/inspector/inspector.h"

#include "widgets/canvas/canvas.h"
#include "widgets/inspector/inspector_overlay.h"
#include "widgets/inspector/inspector_panel.h"
#include "widgets/workspace.h"

namespace lozenge {

Inspector::Inspector(Workspace &workspace)
    : QObject(&workspace), m_workspace(workspace), m_tool(std::make_shared<InspectorTool>([this] { emit changed(); }))
{
    connect(&workspace, &Workspace::documentChanged, this, [this] {
        m_pointed.reset();
        m_followed.reset();
        m_extras.verdict.reset();
        m_tool->setPins({});
        emit changed();
    });
    connect(&workspace, &Workspace::pointerMoved, this, &Inspector::notePointer);
    connect(&workspace, &Workspace::mapChanged, this, &Inspector::changed);
    for (const auto signal : {&Workspace::viewChanged, &Workspace::selectionChanged, &Workspace::toolChanged})
        connect(&workspace, signal, this, &Inspector::changed);
}

bool Inspector::isActive() const
{
    return m_workspace.canvas() && (m_extras.panelShown || m_workspace.tool() == m_tool.get());
}

void Inspector::notePointer()
{
    const Canvas *canvas = m_workspace.canvas();
    if (!canvas || !canvas->pointer())
        return;
    m_pointed = canvas->camera().toWorld(*canvas->pointer());
    if (!m_followed && !m_tool->pins().first && isActive())
        emit changed();
}

std::optional<Inspection> Inspector::inspect() const
{
    const Canvas *canvas = m_workspace.canvas();
    if (!canvas)
        return {};
    const Document &document = canvas->document();
    if (m_followed)
        return Inspection(document.map(), canvas->look().view, m_followedLayer, *m_followed);
    const std::optional<WorldPoint> &pin = m_tool->pins().first;
    const WorldPoint point = pin ? shownAt(canvas->currentLayer(), *pin) : m_pointed.value_or(canvas->camera().centre);
    return Inspection(document.map(), canvas->look().view, document.selection().layerId, point);
}

GameLayer Inspector::gameLayer() const
{
    const Canvas &canvas = *m_workspace.canvas();
    return lozenge::gameLayer(canvas.document().map(), canvas.look().view, canvas.document().selection().layerId);
}

void Inspector::follow(std::optional<WorldPoint> point, int layerId)
{
    m_followedLayer = layerId;
    if (std::exchange(m_followed, point) != point)
        emit changed();
}

void Inspector::pinAt(WorldPoint point, bool second)
{
    Canvas *canvas = m_workspace.canvas();
    if (!canvas)
        return;
    Pins pins = m_tool->pins();
    (second ? pins.second : pins.first) = storedAt(canvas->currentLayer(), point);
    m_followed.reset();
    m_tool->setPins(pins);
    const Camera &camera = canvas->camera();
    const ScreenPoint at = camera.toScreen(point);
    // Scrolling would slide a layer with parallax out from under the point.
    const bool steady = canvas->currentLayer().shift == canvas->currentLayer().offset;
    if (steady && !WorldRect{0, 0, camera.viewport.x, camera.viewport.y}.contains({at.x, at.y}))
        canvas->lookAt(point);
}

void Inspector::togglePin()
{
    if (m_tool->pins().first)
        m_tool->setPins({});
    else if (const std::optional<Inspection> at = inspect())
        pinAt(at->world);
}

void Inspector::verify(const GameLayer &layer, const QString &path)
{
    m_workspace.runTask(
        tr("Checking the answers"), [layer, path](Progress &) { return verifyFile(layer, path); },
        [this](Result<Verdict> verdict) {
            if (!verdict) {
                m_workspace.notify(verdict.error());
                return;
            }
            m_extras.picker = verdict->culprits.empty() ? std::nullopt : std::optional(verdict->culprits.front());
            m_extras.verdict = std::make_shared<const Verdict>(std::move(*verdict));
            emit changed();
        });
}

Inspector &installInspector(Workspace &workspace)
{
    auto *inspector = new Inspector(workspace);
    workspace.addTool(
        {"inspector", Inspector::tr("Picking Inspector"), "inspector", Qt::Key_I, 400, inspector->tool()});
    workspace.addAction({.id = "inspector.pin",
                         .text = Inspector::tr("Pin or Unpin the Point"),
                         .menu = Menu::Tools,
                         .group = 5,
                         .keys = {Qt::SHIFT | Qt::Key_I}},
                        [inspector] {
                            emit inspector->workspace().panelRequested("inspector");
                            inspector->togglePin();
                        });
    workspace.addPanel(
        {"inspector", Inspector::tr("Inspector"), PanelSlot::Bottom, 20, new InspectorPanel(*inspector)});
    installInspectorOverlay(*inspector);
    return *inspector;
}

} // namespace lozenge
