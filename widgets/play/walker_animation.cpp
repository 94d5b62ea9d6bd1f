#include "core/base/tr.h"
#include "core/play/walker_tool.h"
#include "widgets/canvas/canvas.h"
#include "widgets/editor.h"
#include "widgets/heights/height_controls.h"
#include "widgets/inspector/inspector.h"
#include "widgets/play/play.h"
#include "widgets/workspace.h"

#include <QElapsedTimer>
#include <QPointer>
#include <QTimer>

namespace lozenge {
namespace {

/// Shows the walks of the current document.
class WalkerAnimation : public QObject {
public:
    explicit WalkerAnimation(Inspector &inspector)
        : QObject(&inspector), m_inspector(inspector), m_workspace(inspector.workspace()),
          m_tool(std::make_shared<WalkerTool>(WalkerTool::Animator{
              std::bind_front(&WalkerAnimation::start, this), std::bind_front(&WalkerAnimation::feet, this),
              [this](const auto &work, const auto &done) {
                  m_workspace.runTask(Tr::tr("Looking for a way"), work, done);
              },
              std::bind_front(&WalkerAnimation::rise, this)}))
    {
        m_frames.setTimerType(Qt::PreciseTimer);
        m_frames.setInterval(16);
        m_frames.callOnTimeout(this, &WalkerAnimation::advanceWalks);
        connect(&m_workspace, &Workspace::documentChanged, this, [this] {
            m_walks.clear();
            showWalks();
            m_editor = m_workspace.editor();
            findChosen();
        });
        connect(&m_workspace, &Workspace::mapChanged, this, [this] {
            const Map &map = m_workspace.document()->map();
            if (std::erase_if(m_walks, [&](const auto &each) { return !each.second.walk.appliesTo(map); }) > 0)
                showWalks();
        });
        connect(&m_workspace, &Workspace::mapChanged, this, &WalkerAnimation::findChosen);
        connect(&m_workspace, &Workspace::selectionChanged, this, &WalkerAnimation::findChosen);
        connect(&m_workspace, &Workspace::toolChanged, this, &WalkerAnimation::findChosen);
        connect(&m_workspace, &Workspace::viewChanged, this, &WalkerAnimation::followChosen);
    }

    const std::shared_ptr<WalkerTool> &tool() const { return m_tool; }

private:
    struct Running {
        Walk walk;
        QElapsedTimer clock;
        double elapsed = 0;

        WorldPoint feet() const { return walk.feetAfter(elapsed); }
    };

    void start(Walk walk)
    {
        Running &running = m_walks[walk.objectId];
        running.elapsed = 0;
        running.walk = std::move(walk);
        running.clock.start();
        m_frames.start();
        showWalks();
        followChosen();
    }

    std::optional<WorldPoint> feet(int objectId) const
    {
        const auto found = m_walks.find(objectId);
        return found == m_walks.end() ? std::nullopt : std::optional(found->second.feet());
    }

    double rise(int objectId) const
    {
        const auto found = m_walks.find(objectId);
        return found == m_walks.end() ? 0 : found->second.walk.riseAfter(found->second.elapsed);
    }

    void advanceWalks()
    {
        for (auto &[id, running] : m_walks)
            running.elapsed = static_cast<double>(running.clock.elapsed()) / 1000;
        std::erase_if(m_walks, [](const auto &each) { return each.second.feet() == each.second.walk.points.back(); });
        showWalks();
        followChosen();
    }

    void showWalks()
    {
        if (m_walks.empty())
            m_frames.stop();
        const auto moveWalkers = [walks = m_walks](Map &map) {
            for (const auto &[id, running] : walks) {
                if (running.walk.appliesTo(map))
                    running.walk.show(map, running.elapsed);
            }
        };
        if (m_editor)
            m_editor->setLiveChange("walkers", m_walks.empty() ? nullptr : std::function(moveWalkers));
    }

    void findChosen()
    {
        const bool inUse = m_workspace.document() && m_workspace.tool() == m_tool.get();
        m_chosen = inUse ? WalkerTool::selectedWalker(*m_workspace.document()) : std::nullopt;
        followChosen();
    }

    void followChosen()
    {
        const Canvas *canvas = m_workspace.canvas();
        const Layer *layer = m_chosen && canvas ? canvas->document().map().findLayer(m_chosen->layerId) : nullptr;
        // The canvas may report a change of view before the change of map has been heard of here.
        if (!layer || m_chosen->index >= layer->objects.size()) {
            m_inspector.follow({});
            return;
        }
        const Map &map = canvas->document().map();
        m_inspector.follow(feetInView(placeLayer(map, canvas->look().view, layer->id), m_tool->feetNow(map, *m_chosen)),
                           layer->id);
    }

    Inspector &m_inspector;
    Workspace &m_workspace;
    std::shared_ptr<WalkerTool> m_tool;
    QPointer<Editor> m_editor;
    std::map<int, Running> m_walks; ///< By object id.
    std::optional<ObjectSlot> m_chosen;
    QTimer m_frames;
};

} // namespace

void installWalkers(Inspector &inspector)
{
    const auto *animation = new WalkerAnimation(inspector);
    inspector.workspace().addTool(
        {"walker", Tr::tr("Walker"), "walker", Qt::Key_K, 410, animation->tool(), makeClimbRow(inspector.workspace())});
}

} // namespace lozenge
