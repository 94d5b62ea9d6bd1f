#pragma once

#include "core/edit/tool.h"

#include <QGraphicsView>

namespace lozenge {

class Editor;
class Workspace;

/// One camera on a document. Our camera owns the transform; the graphics view itself never scrolls or scales.
class Canvas : public QGraphicsView {
    Q_OBJECT

public:
    Canvas(Workspace &workspace, Editor &editor);
    ~Canvas() override;

    Editor &editor() const { return m_editor; }
    Document &document() const;

    const Camera &camera() const { return m_camera; }
    /// The zoom is held between the whole map and 3200%. `moving` is for the steps of a gesture.
    void setCamera(Camera camera, bool moving = false);
    void fitMap() { fitCells({}); }
    /// No cells mean the whole map.
    void fitCells(CellRect cells);
    void lookAt(WorldPoint point);
    /// By rungs of 50%, 75%, 100%, 150%, 200% and so on, about the pointer or else the view's centre.
    void zoomBy(int steps);
    void zoomTo(double zoom);
    void rotateTo(double degrees);
    /// The box around the map as it is turned now.
    WorldRect mapBounds() const;

    /// With the parallax camera, the clock and the View menu's switches filled in.
    Look look() const;
    /// A change of turn keeps what is at the view's centre there.
    void setLook(const Look &look);
    /// The document's current layer, as this canvas shows it.
    PlacedLayer currentLayer() const;
    ToolContext toolContext();

    /// Empty while the pointer is elsewhere.
    std::optional<ScreenPoint> pointer() const { return m_pointer; }
    bool isDragging() const;
    /// Asks the tool for its preview again, as after a change of its options, and repaints what differs.
    void refresh();
    /// Repaints overlays in these logical pixels, or everywhere. The map under them is not composed again.
    void updateOverlays(const QRegion &area);
    void updateOverlays();
    /// Makes the next frame reuse no pixel of an earlier one.
    void forgetPixels();
    /// Whether a draft of the map stands in while its overview is being made.
    bool isRough() const;

signals:
    void viewChanged();
    void pointerMoved();

protected:
    bool viewportEvent(QEvent *event) override;
    bool event(QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    struct Parts;

    void present();
    void applyCamera(const Camera &camera, bool moving);
    void documentChanged();
    void followCurrentLayer();
    bool handleMouse(QMouseEvent *event);
    void pressTool(const QMouseEvent &event);
    void releaseTool();
    bool handleKey(QKeyEvent *event);
    void scrollTowardsPointer();
    void cancelDrag();
    double leastZoom() const;
    Input input() const;

    Workspace &m_workspace;
    Editor &m_editor;
    Camera m_camera;
    Look m_look;
    std::optional<ScreenPoint> m_pointer;
    std::unique_ptr<Parts> m_parts;
};

} // namespace lozenge
