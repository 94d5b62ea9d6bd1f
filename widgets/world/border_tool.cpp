#include "widgets/world/border_tool.h"

#include "core/edit/tiles/gid_translator.h"
#include "core/edit/tiles/tile_layers.h"
#include "widgets/editor.h"
#include "widgets/workspace.h"
#include "widgets/world/crossing.h"

#include <QGuiApplication>
#include <QStyleHints>

namespace lozenge {
namespace {

/// Cells around the pointer that are joined: for the preview under it, and for a whole stroke.
constexpr int kHoverMargin = 32;
constexpr int kStrokeMargin = 384;

} // namespace

bool isDragged(const ToolContext &context, Vec fromPress)
{
    constexpr double kLongestClick = 8; // Logical pixels.
    return length(fromPress) * context.camera.zoom > kLongestClick;
}

namespace {

Preview followedPreview(const ToolContext &context, Preview preview)
{
    if (preview.map)
        preview.map = context.document.followed(std::move(*preview.map));
    return preview;
}

/// One that stays within the current map.
class InlandDrag : public Drag {
public:
    explicit InlandDrag(std::unique_ptr<Drag> drag) : m_drag(std::move(drag)) {}

    Preview update(ToolContext &context, const Input &input) override
    {
        return followedPreview(context, m_drag->update(context, input));
    }
    void finish(ToolContext &context, const Input &input) override { m_drag->finish(context, input); }

private:
    std::unique_ptr<Drag> m_drag;
};

} // namespace

/// The joined map as a document, on which a tool works as on any other. Its steps go to the real ones.
struct BorderTool::Stage {
    /// Only the cells of the maps are selected, so nothing is painted between them.
    Stage(const std::shared_ptr<Crossing> &made, CellRect cells, const Document &real)
        : crossing(made), reach(cells), revision(real.revision()),
          document(
              real.standIn(made->joined().map(), made->joined().cells(), [made](const QString &text, Edited edited) {
                  if (edited.selection)
                      edited.selection->cells = {};
                  made->apply(text, std::move(edited));
              }))
    {
    }
    ~Stage() { crossing->endPreview(); }
    Q_DISABLE_COPY_MOVE(Stage)

    ToolContext contextLike(const ToolContext &real, WorldPoint pointer)
    {
        const Selection &selection = real.document.selection();
        document->setCurrentLayer(selection.layerId, selection.otherLayers);
        document->setBrush(real.document.brush());
        const bool isOnAMap = crossing->joined().cells().contains(real.currentLayer().pick(pointer).cell);
        const auto notify = [isOnAMap, tell = real.notify](const Notice &notice) {
            if (isOnAMap)
                tell(notice);
        };
        scene.setMap(document->map());
        return {*document, scene, real.look, real.camera, notify, real.switchTool};
    }
    /// What the tool has picked from a neighbour.
    void handBack(Document &real) const
    {
        if (document->revision() != revision)
            return;
        const int layer = document->selection().layerId;
        if (layer != real.selection().layerId)
            real.setCurrentLayer(layer);
        if (document->brush() != real.brush())
            carryBrush(*document, real);
    }
    Preview shown(Preview preview) const
    {
        if (preview.map)
            preview.map = crossing->preview(document->followed(*preview.map));
        else
            crossing->endPreview();
        return preview;
    }

    std::shared_ptr<Crossing> crossing;
    CellRect reach;
    Document::Revision revision;
    std::unique_ptr<Document> document;
    Scene scene;
};

class BorderTool::CrossingDrag : public Drag {
public:
    CrossingDrag(std::shared_ptr<Stage> stage, std::unique_ptr<Drag> drag)
        : m_stage(std::move(stage)), m_drag(std::move(drag))
    {
    }

    Preview update(ToolContext &context, const Input &input) override
    {
        ToolContext joined = m_stage->contextLike(context, input.world);
        return m_stage->shown(m_drag->update(joined, input));
    }
    void finish(ToolContext &context, const Input &input) override
    {
        ToolContext joined = m_stage->contextLike(context, input.world);
        m_drag->finish(joined, input);
        m_stage->handBack(context.document);
    }

private:
    std::shared_ptr<Stage> m_stage;
    std::unique_ptr<Drag> m_drag;
};

/// A press on a neighbour: a click goes into it, and a drag is the chosen tool's.
class BorderTool::EnteringDrag : public Drag {
public:
    EnteringDrag(WorldView &view, const Input &press, int index) : m_view(&view), m_press(press), m_index(index) {}

    Preview update(ToolContext &context, const Input &input) override
    {
        if (!m_view)
            return {};
        if (m_index >= 0 && isDragged(context, input.world - m_press.world)) {
            m_index = -1;
            m_drag = m_view->tool().pressChosen(context, m_press);
            if (m_drag)
                m_drag->update(context, m_press);
        }
        return m_drag ? m_drag->update(context, input) : m_view->tool().hover(context, m_press);
    }
    void finish(ToolContext &context, const Input &input) override
    {
        if (m_drag)
            m_drag->finish(context, input);
        else if (m_view && m_index >= 0)
            emit m_view->enterRequested(m_index);
    }

private:
    QPointer<WorldView> m_view;
    Input m_press;
    int m_index;
    std::unique_ptr<Drag> m_drag;
};

BorderTool::BorderTool(Workspace &workspace, WorldView &view) : m_workspace(workspace), m_view(view) {}

BorderTool::~BorderTool() = default;

Tool *BorderTool::around(Tool &chosen)
{
    m_chosen = &chosen;
    if (m_workspace.toolId() != kPlaceMapsTool)
        return this;
    endPreview();
    return &chosen;
}

void BorderTool::enteredAt(WorldPoint point)
{
    m_entered.start();
    m_enteredAt = point;
}

void BorderTool::endPreview()
{
    for (const Stage *stage : {m_stage.get(), m_pressed.get()}) {
        if (stage)
            stage->crossing->endPreview();
    }
}

int BorderTool::entrance(ToolContext &context, const Input &input) const
{
    const WorldView::Seen *member = m_view.pick(input.world, context.look.view.turn);
    if (!member || member->index == m_view.index() || input.modifiers != Qt::NoModifier
        || input.button == Qt::RightButton
        || m_view.world().members()[member->index].file->document == &context.document)
        return -1;
    // What reaches out of the current map is still the object tool's to pick.
    const bool hitsObject = m_workspace.toolId() == u"selectObjects"
        && std::ranges::any_of(context.scene.hitsAt(input.world, context.look), &Hit::objectId);
    return hitsObject ? -1 : member->index;
}

std::shared_ptr<BorderTool::Stage> BorderTool::stageFor(ToolContext &context, const Input &input, int margin)
{
    const auto spec = std::ranges::find(m_workspace.tools(), m_workspace.toolId(), &ToolSpec::id);
    const PlacedLayer layer = context.currentLayer();
    const Cell cell = layer.pick(input.world).cell;
    const bool picks = input.modifiers.testFlag(Qt::AltModifier)
        || (input.button == Qt::RightButton && !m_workspace.isChecked(QStringLiteral("settings.rightClickErases")));
    if (!spec->crossesBorders || !m_workspace.isChecked(QStringLiteral("world.paintAcross"))
        || (picks ? layer.limits.contains(cell) : !isPaintable(layer) || !context.document.selection().cells.empty()))
        return nullptr;
    // In whole steps, so that the same stage serves while the pointer moves a little.
    const Cell corner{cell.column & -kHoverMargin, cell.row & -kHoverMargin};
    const CellRect reach{corner.column - margin, corner.row - margin, corner.column + kHoverMargin + margin,
                         corner.row + kHoverMargin + margin};
    if (m_stage && m_stage->reach == reach && m_stage->crossing->isCurrent())
        return m_stage;
    m_stage.reset();
    std::shared_ptr<Crossing> crossing = Crossing::of(m_workspace, m_view, reach);
    if (!crossing)
        return nullptr;
    m_stage = std::make_shared<Stage>(std::move(crossing), reach, context.document);
    return m_stage;
}

Preview BorderTool::hover(ToolContext &context, const Input &input)
{
    endPreview();
    if (const int index = entrance(context, input); index >= 0) {
        Preview preview = m_chosen->idle(context);
        preview.highlightCell = false;
        preview.cursor = Qt::PointingHandCursor;
        for (const std::vector<WorldPoint> &outline : m_view.pick(input.world, context.look.view.turn)->outlines())
            preview.marks.push_back({Mark::Kind::Outline, Mark::Tone::Faint, outline, {}});
        return preview;
    }
    const std::shared_ptr<Stage> stage = stageFor(context, input, kHoverMargin);
    if (!stage)
        return followedPreview(context, m_chosen->hover(context, input));
    ToolContext joined = stage->contextLike(context, input.world);
    return stage->shown(m_chosen->hover(joined, input));
}

std::unique_ptr<Drag> BorderTool::press(ToolContext &context, const Input &input)
{
    endPreview();
    if (m_entered.isValid() && m_entered.elapsed() < QGuiApplication::styleHints()->mouseDoubleClickInterval()
        && length(input.world - m_enteredAt) * context.camera.zoom < 4)
        return nullptr;
    if (const int index = entrance(context, input); index >= 0)
        return std::make_unique<EnteringDrag>(m_view, input, index);
    return pressChosen(context, input);
}

std::unique_ptr<Drag> BorderTool::pressChosen(ToolContext &context, const Input &input)
{
    const std::shared_ptr<Stage> stage = stageFor(context, input, kStrokeMargin);
    if (!stage) {
        std::unique_ptr<Drag> drag = m_chosen->press(context, input);
        return drag ? std::make_unique<InlandDrag>(std::move(drag)) : nullptr;
    }
    m_pressed = std::exchange(m_stage, nullptr);
    ToolContext joined = stage->contextLike(context, input.world);
    std::unique_ptr<Drag> drag = m_chosen->press(joined, input);
    stage->handBack(context.document);
    return drag ? std::make_unique<CrossingDrag>(stage, std::move(drag)) : nullptr;
}

Preview BorderTool::idle(ToolContext &context)
{
    endPreview();
    return m_chosen->idle(context);
}

bool BorderTool::key(ToolContext &context, int key, Qt::KeyboardModifiers modifiers)
{
    return m_chosen->key(context, key, modifiers);
}

} // namespace lozenge
