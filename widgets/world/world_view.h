#pragma once

#include "widgets/surroundings.h"
#include "widgets/world/open_world.h"

namespace lozenge {

class BorderTool;
class Editor;

/// A world as it is seen from the map in one editor.
class WorldView : public QObject, public Surroundings {
    Q_OBJECT

public:
    /// A member in the view's frame.
    struct Seen : SeenPlot {
        int index = 0;
        WorldRect area; ///< Its box().
        ShownNeighbour::Depth depth = ShownNeighbour::Depth::Under;

        /// The true outline; for a large map, with its jagged edges drawn straight.
        const std::vector<std::vector<WorldPoint>> &outlines() const;
        std::array<WorldPoint, 4> corners() const;

        mutable std::vector<std::vector<WorldPoint>> traced;
    };

    WorldView(Workspace &workspace, Editor &editor, std::shared_ptr<OpenWorld> world);
    ~WorldView() override;

    Workspace &workspace() const { return m_workspace; }
    Editor &editor() const { return m_editor; }
    OpenWorld &world() const { return *m_world; }
    /// Of the editor's own map.
    int index() const { return m_index; }
    Plot plot() const;
    /// False while View > Show World is off.
    bool isShown() const;
    /// Those that are shown, with the editor's own, back to front. Good until the layout next changes.
    const std::vector<Seen> &seen(int turn);
    /// The member whose cells are at the point, the editor's own first and gaps last. Null between maps.
    const Seen *pick(WorldPoint point, int turn);
    void repaint();
    /// Fits the whole world in the canvas, and again as more of it becomes known, until the camera is moved.
    void keepFitted();
    /// For a stand-in document whose task is running. It replaces the last.
    void keepAlive(std::shared_ptr<Document> standIn) { m_standIn = std::move(standIn); }
    BorderTool &tool() const { return *m_tool; }

    std::vector<ShownNeighbour> neighbours(const Canvas &canvas, bool moving) override;
    WorldRect bounds(int turn) override;
    Tool *inPlaceOf(Tool *chosen) override;
    void keepInPlace(const MapShape &before, const MapShape &after, Vec shift) override;

signals:
    void enterRequested(int index);

private:
    void followLayout();

    Workspace &m_workspace;
    Editor &m_editor;
    std::shared_ptr<OpenWorld> m_world;
    QString m_identity;
    int m_index = -1;
    std::optional<Plot> m_plot; ///< As the cameras know it.
    std::map<int, std::vector<Seen>> m_seen;
    std::map<const Canvas *, std::vector<MemberStore::Want>> m_wants;
    std::unique_ptr<BorderTool> m_tool;
    std::shared_ptr<Document> m_standIn;
    std::optional<Camera> m_fitted;
    QTimer m_repaint;
};

} // namespace lozenge
