#include "widgets/inspector/inspector_overlay.h"

#include "widgets/canvas/canvas.h"
#include "widgets/inspector/inspector.h"
#include "widgets/inspector/mismatch_shading.h"
#include "widgets/inspector/pick_sketch.h"
#include "widgets/workspace.h"

#include <QPointer>
#include <QTimer>

namespace lozenge {
namespace {

class InspectorOverlay : public QObject {
public:
    explicit InspectorOverlay(Inspector &inspector) : QObject(&inspector), m_inspector(inspector)
    {
        connect(&inspector, &Inspector::changed, this, &InspectorOverlay::redraw);
        m_catchUp.setSingleShot(true);
        m_catchUp.callOnTimeout(this, &InspectorOverlay::repaintAll);
    }

    void paint(QPainter &painter, const Canvas &canvas, QRect exposed)
    {
        if (&canvas != m_canvas)
            return;
        if (m_picker && !m_shading.paint(painter, canvas.camera(), exposed, *m_picker, m_game, canvas.currentLayer()))
            m_catchUp.start(0);
        m_answers.paint(painter, exposed);
        m_sketch.paint(painter, exposed);
    }

private:
    void repaintAll()
    {
        if (m_canvas)
            m_canvas->updateOverlays();
    }

    void redraw()
    {
        Canvas *canvas = m_inspector.isActive() ? m_inspector.workspace().canvas() : nullptr;
        if (canvas != m_canvas) {
            repaintAll();
            m_canvas = canvas;
            repaintAll();
        }
        if (!canvas)
            return;
        const Inspection at = m_inspector.inspect().value();
        followComparison(canvas->camera(), canvas->currentLayer());
        Sketch next = sketchPick(at, canvas->camera(), m_inspector);
        if (m_picker && !m_inspector.isFollowing())
            sketchOtherAnswer(next, at, *m_picker, m_game);
        canvas->updateOverlays(next.differenceFrom(m_sketch));
        m_sketch = std::move(next);
    }

    /// The shading and the wrong answers cover the whole view, and do not move with the pointer.
    void followComparison(const Camera &camera, const PlacedLayer &layer)
    {
        const Inspector::Extras &extras = m_inspector.extras();
        if (!extras.picker && !extras.verdict && !m_picker && !m_verdict)
            return;
        const GameLayer game = m_inspector.gameLayer();
        std::optional<Picker> picker = extras.picker;
        if (picker && std::ranges::count(pickersFor(game), *picker) == 0)
            picker.reset();
        if (picker == m_picker && extras.verdict == m_verdict && game == m_game && camera == m_answers.camera()
            && layer.grid == m_shownGrid)
            return;
        m_picker = picker;
        m_verdict = extras.verdict;
        m_game = game;
        m_shownGrid = layer.grid;
        m_answers = m_verdict ? sketchWrongAnswers(*m_verdict, game, layer, camera) : Sketch(camera);
        repaintAll();
    }

    Inspector &m_inspector;
    QPointer<Canvas> m_canvas;
    Sketch m_sketch;
    Sketch m_answers;
    MismatchShading m_shading;
    std::optional<Picker> m_picker;
    std::shared_ptr<const Verdict> m_verdict;
    GameLayer m_game;
    Grid m_shownGrid;
    QTimer m_catchUp;
};

} // namespace

void installInspectorOverlay(Inspector &inspector)
{
    inspector.workspace().addOverlay(std::bind_front(&InspectorOverlay::paint, new InspectorOverlay(inspector)));
}

} // namespace lozenge
