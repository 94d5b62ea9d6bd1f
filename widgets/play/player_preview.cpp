#include "core/base/tr.h"
#include "core/edit/arrow_keys.h"
#include "core/geometry/paths.h"
#include "core/play/walkers.h"
#include "widgets/canvas/canvas.h"
#include "widgets/editor.h"
#include "widgets/play/play.h"
#include "widgets/play/player_options.h"
#include "widgets/play/player_sketch.h"
#include "widgets/workspace.h"

#include <QElapsedTimer>
#include <QPointer>
#include <QScopedValueRollback>
#include <QTimer>

namespace lozenge {
namespace {

/// For as long as this tool is chosen, the view is split and each camera follows a player. The document is untouched.
class PlayerPreview : public QObject, public Tool {
public:
    PlayerPreview(Workspace &workspace, PlayerOptions &options) : m_workspace(workspace), m_options(options)
    {
        m_frames.setTimerType(Qt::PreciseTimer);
        m_frames.setInterval(16);
        m_frames.callOnTimeout(this, &PlayerPreview::run);
        // Queued, as the preview adds and removes canvases, and one of them may be in the middle of an event.
        for (const auto signal : {&Workspace::toolChanged, &Workspace::documentChanged})
            connect(&workspace, signal, this, &PlayerPreview::followTool, Qt::QueuedConnection);
        connect(&workspace, &Workspace::viewChanged, this, &PlayerPreview::followCameras);
        connect(&options, &PlayerOptions::changed, this, &PlayerPreview::aimCameras);
        connect(&workspace, &Workspace::mapChanged, this, [this] {
            if (isRunning())
                m_options.showLayers(map(), m_options.layers());
            aimCameras();
        });
    }

    Preview hover(ToolContext & /*context*/, const Input & /*input*/) override { return {.highlightCell = false}; }

    std::unique_ptr<Drag> press(ToolContext &context, const Input &input) override
    {
        if (isRunning())
            sendTo(context.look.view, input.world);
        return {};
    }

    bool key(ToolContext &context, int key, Qt::KeyboardModifiers modifiers) override
    {
        const Vec way = rotated(arrowKeyWay(key), -context.camera.angle);
        if (!isRunning() || way == Vec{})
            return false;
        const double stride = modifiers.testFlag(Qt::ShiftModifier) ? 1 : context.map().spec.cellWidth;
        sendTo(context.look.view, viewOf(activePlayer()).drawn + way * stride);
        return true;
    }

    std::vector<Hint> hints(const ToolContext & /*context*/) const override
    {
        return {{Tr::tr("Click or arrows"), Tr::tr("move this view's player")},
                {Tr::tr("Shift+arrows"), Tr::tr("by a pixel")}};
    }

    void paint(QPainter &painter, const Canvas &canvas, QRect exposed) const
    {
        if (isRunning() && &canvas.editor() == m_editor) {
            paintPlayers(painter, exposed, canvas.camera(),
                         {{viewOf(0), viewOf(1)}, m_figures, m_options.showsUncorrected()},
                         &canvas == &canvasOf(0) ? 0 : 1);
        }
    }

private:
    struct Player {
        WorldPoint feet; ///< As a walker's.
        WorldPoint goal;
        Camera aimed; ///< The camera and the turn as the preview last left them.
        int turn = 0;
    };

    bool isRunning() const { return m_editor && m_editor == m_workspace.editor() && m_editor->canvases().size() > 1; }
    const Map &map() const { return m_editor->document().map(); }
    Canvas &canvasOf(std::size_t player) const { return *m_editor->canvases()[player]; }
    std::size_t activePlayer() const { return &m_editor->canvas() == &canvasOf(0) ? 0 : 1; }
    PlayerView viewOf(std::size_t player) const
    {
        return {map(), canvasOf(player).look().view, m_options.layers(), m_players[player].feet};
    }

    void followTool()
    {
        Editor *wanted = m_workspace.tool() == this ? m_workspace.editor() : nullptr;
        if (wanted == m_editor)
            return;
        if (Editor *left = std::exchange(m_editor, nullptr)) {
            left->disconnect(this);
            left->setLiveChange("players", {});
            left->setSplit(m_wasSplit && left->canvases().size() > 1);
            for (Canvas *canvas : left->canvases())
                canvas->updateOverlays();
        }
        if (wanted)
            begin(*wanted);
    }

    void begin(Editor &editor)
    {
        const Canvas &canvas = editor.canvas();
        const View view = canvas.look().view;
        const int currentLayer = editor.document().selection().layerId;
        Map cast = editor.document().map();
        m_options.showLayers(cast, likelyPlayerLayers(cast, view, currentLayer));
        std::vector<ObjectSlot> walkers = findWalkers(cast, view);
        std::erase_if(walkers, [&](ObjectSlot slot) { return objectAt(cast, slot).gid == 0; });
        walkers.resize(std::min(walkers.size(), m_players.size()));
        editor.setLiveChange("players", hidden(cast, walkers));
        WorldPoint free = canvas.camera().centre;
        for (std::size_t i = 0; i < m_players.size(); ++i) {
            if (i == walkers.size())
                walkers.push_back(addWalker(cast, view, currentLayer, free));
            m_players[i].feet = m_players[i].goal = feetOf(cast, walkers[i]);
            free = feetInView(placeLayer(cast, view, walkers[i].layerId), m_players[i].feet)
                + Vec{2.0 * cast.spec.cellWidth, 0};
            m_figures[i] = playerFigure(cast, walkers[i].layerId, objectAt(cast, walkers[i]), i);
        }
        m_wasSplit = editor.canvases().size() > 1;
        editor.setSplit(true);
        for (Canvas *each : editor.canvases())
            each->zoomTo(std::max(1.0, std::floor(each->camera().zoom)));
        m_editor = &editor;
        connect(&editor, &Editor::splitChanged, this, [this] { m_workspace.setTool(m_workspace.tools().front().id); });
        aimCameras();
    }

    /// The walkers that lend their places to the players are not drawn twice.
    static std::function<void(Map &)> hidden(const Map &map, const std::vector<ObjectSlot> &walkers)
    {
        std::vector<std::pair<ObjectSlot, int>> ids;
        ids.reserve(walkers.size());
        for (const ObjectSlot slot : walkers)
            ids.emplace_back(slot, objectAt(map, slot).id);
        return [ids](Map &shown) {
            for (const auto &[slot, id] : ids) {
                if (holdsObject(shown, slot, id))
                    shown.findLayer(slot.layerId)->objects.edit(slot.index).visible = false;
            }
        };
    }

    void sendTo(const View &view, WorldPoint point)
    {
        m_players[activePlayer()].goal = feetFromView(placeLayer(map(), view, m_options.layers().players), point);
        if (!m_frames.isActive()) {
            m_clock.start();
            m_frames.start();
        }
    }

    void run()
    {
        constexpr double kCellsASecond = 6;
        if (!isRunning() || std::ranges::all_of(m_players, [](const Player &each) { return each.feet == each.goal; })) {
            m_frames.stop();
            return;
        }
        const double reach = kCellsASecond * map().spec.cellWidth * static_cast<double>(m_clock.restart()) / 1000;
        for (Player &player : m_players)
            player.feet = pointAlong(std::array{player.feet, player.goal}, reach);
        aimCameras();
    }

    void aimCameras()
    {
        if (!isRunning() || m_aiming)
            return;
        const QScopedValueRollback aiming(m_aiming, true);
        for (std::size_t i = 0; i < m_players.size(); ++i) {
            Canvas &canvas = canvasOf(i);
            Camera camera = canvas.camera();
            camera.centre = viewOf(i).camera;
            if (camera != canvas.camera())
                canvas.setCamera(camera, true);
            canvas.updateOverlays();
            m_players[i].aimed = canvas.camera();
            m_players[i].turn = canvas.look().view.turn;
        }
    }

    /// Panning a view takes its player along. Any other change of view leaves the player, and the camera returns.
    void followCameras()
    {
        if (!isRunning() || m_aiming)
            return;
        for (std::size_t i = 0; i < m_players.size(); ++i) {
            Player &player = m_players[i];
            const Camera &now = canvasOf(i).camera();
            const View view = canvasOf(i).look().view;
            if (now.centre != player.aimed.centre && now.zoom == player.aimed.zoom && now.angle == player.aimed.angle
                && view.turn == player.turn)
                player.feet = player.goal = feetFollowedBy(map(), view, m_options.layers().players, now.centre);
        }
        aimCameras();
    }

    Workspace &m_workspace;
    PlayerOptions &m_options;
    QPointer<Editor> m_editor;
    bool m_wasSplit = false;
    bool m_aiming = false;
    std::array<Player, 2> m_players;
    std::array<PlayerFigure, 2> m_figures;
    QTimer m_frames;
    QElapsedTimer m_clock;
};

} // namespace

void installTwoPlayers(Workspace &workspace)
{
    auto *options = new PlayerOptions;
    const auto preview = std::make_shared<PlayerPreview>(workspace, *options);
    workspace.addTool({"players", Tr::tr("Two Players"), "players", Qt::SHIFT | Qt::Key_K, 420, preview, options});
    workspace.addOverlay(std::bind_front(&PlayerPreview::paint, preview));
}

} // namespace lozenge
