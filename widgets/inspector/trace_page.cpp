#include "core/map/tr.h"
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
                copy(traceText(m_view->trace()) + traceText(coordinateSystems(*at)), Tr::tr("Copied the trace."));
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

    void refresh() override
    {
        constexpr std::size_t kMostHits = 6;
        Canvas &canvas = *inspector().workspace().canvas();
        const Inspection at = inspector().inspect().value();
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
        m_view->setTrace(std::move(trace));
        m_pin->setChecked(pins.first.has_value());
    }

    TraceView *m_view;
    QPushButton *m_pin;
};

} // namespace

QWidget *makeTracePage(Inspector &inspector) { return new TracePage(inspector); }

} // namespace lozenge
