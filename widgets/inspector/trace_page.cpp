#include "core/base/tr.h"
#include "widgets/canvas/canvas.h"
#include "widgets/controls.h"
#include "widgets/inspector/inspector.h"
#include "widgets/inspector/pages.h"
#include "widgets/inspector/trace_view.h"
#include "widgets/theme.h"
#include "widgets/workspace.h"

#include <QHBoxLayout>
#include <QPushButton>

namespace lozenge {
namespace {

/// For a low panel under another tool, so that the cell stays in sight.
void keepValuesOnly(Trace &trace)
{
    std::erase_if(trace, [](const TraceRow &row) { return row.stage == Stage::Check || row.stage == Stage::Box; });
    for (TraceRow &row : trace) {
        row.steps.clear();
        row.remark.clear();
    }
}

class TracePage : public InspectorPage {
public:
    explicit TracePage(Inspector &owner)
        : InspectorPage(owner), m_view(addTraceView(Tr::tr("Steps from the pointer to its cell"))),
          m_pin(new QPushButton(icon("pin"), Tr::tr("Pin")))
    {
        body().setStretch(0, 1);
        m_pin->setCheckable(true);
        m_pin->setToolTip(Tr::tr("Hold this point still (Shift+I). Arrow keys then nudge it."));
        connect(m_pin, &QPushButton::clicked, this, &TracePage::pin);
        auto *copyValues = new QPushButton(icon("copy"), Tr::tr("Copy values"));
        connect(copyValues, &QPushButton::clicked, this, [this] {
            if (const std::optional<Inspection> at = inspector().inspect())
                copy(traceText(wholeTrace(*at)) + traceText(coordinateSystems(*at)), Tr::tr("Copied the trace."));
        });
        auto *buttons = new QHBoxLayout;
        buttons->setSpacing(6);
        buttons->addWidget(m_pin);
        buttons->addWidget(copyValues);
        footer().addLayout(buttons);
    }

private:
    void pin()
    {
        Workspace &workspace = inspector().workspace();
        inspector().togglePin();
        if (workspace.canvas() && inspector().tool()->pins().first) {
            workspace.setTool("inspector");
            workspace.canvas()->setFocus();
        }
    }

    Trace wholeTrace(const Inspection &at) const
    {
        constexpr std::size_t kMostHits = 6;
        Canvas &canvas = *inspector().workspace().canvas();
        const Pins &pins = inspector().tool()->pins();
        Trace trace = pickTrace(at, canvas.camera(), canvas.devicePixelRatio());
        const auto append = [&](Trace rows) { std::ranges::move(rows, std::back_inserter(trace)); };
        if (inspector().isFollowing()) {
            trace.push_back({Stage::Seen, Tr::tr("Walker"), {}, {{Tr::tr("this trace follows its feet")}}});
        } else {
            if (pins.second)
                append(measureTo(at, shownAt(at.layer, *pins.second)));
            const ToolContext context = canvas.toolContext();
            std::vector<Hit> hits = context.scene.hitsAt(at.world, context.look, 3 / context.camera.zoom);
            hits.resize(std::min(hits.size(), kMostHits));
            append(describeHits(at.map, hits));
        }
        return trace;
    }

    void refresh() override
    {
        Trace trace = wholeTrace(inspector().inspect().value());
        if (height() < fontMetrics().height() * 27 && inspector().workspace().tool() != inspector().tool().get())
            keepValuesOnly(trace);
        m_view->setTrace(std::move(trace));
        m_pin->setChecked(inspector().tool()->pins().first.has_value());
    }

    TraceView *m_view;
    QPushButton *m_pin;
};

} // namespace

QWidget *makeTracePage(Inspector &inspector) { return new TracePage(inspector); }

} // namespace lozenge
