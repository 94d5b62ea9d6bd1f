#include "core/base/background.h"
#include "core/base/tr.h"
#include "core/map/qt_geometry.h"
#include "widgets/canvas/canvas.h"
#include "widgets/panels/overview_panels.h"
#include "widgets/theme.h"
#include "widgets/workspace.h"

#include <QMouseEvent>
#include <QPainter>
#include <QTimer>

namespace lozenge {
namespace {

/// A picture of the map, and what it was drawn from.
struct MinimapPicture {
    QImage image;
    WorldRect bounds;
    Raster raster;
};

MinimapPicture drawMinimap(Scene &scene, const Map &map, const View &view, QSize room)
{
    scene.setMap(map);
    const WorldRect bounds = pictureBounds(map, view);
    if (bounds.width() <= 0 || bounds.height() <= 0 || room.isEmpty())
        return {};
    const double scale = std::min(room.width() / bounds.width(), room.height() / bounds.height());
    MinimapPicture picture{QImage(room, QImage::Format_ARGB32_Premultiplied), bounds,
                           Raster{scale, std::llround(bounds.centre().x * scale - room.width() / 2.0),
                                  std::llround(bounds.centre().y * scale - room.height() / 2.0)}};
    picture.image.fill(Qt::transparent);
    scene.draw(picture.image, picture.image.rect(), picture.raster, {.view = view});
    return picture;
}

/// Draws on another thread, with a scene of its own, and only while it is on screen.
class Minimap : public QWidget {
public:
    explicit Minimap(Workspace &workspace) : m_workspace(workspace)
    {
        constexpr int kQuietTime = 150; // Milliseconds between two pictures.
        setAccessibleName(Tr::tr("Minimap"));
        setFocusPolicy(Qt::TabFocus);
        setCursor(Qt::OpenHandCursor);
        m_delay.setSingleShot(true);
        m_delay.setInterval(kQuietTime);
        connect(&m_delay, &QTimer::timeout, this, qOverload<>(&QWidget::update));
        connect(&workspace, &Workspace::documentChanged, this, [this] {
            m_picture = {};
            m_scene = std::make_shared<Scene>();
            m_drawnFor.reset();
            update();
        });
        connect(&workspace, &Workspace::mapChanged, this, [this] {
            m_drawnFor.reset();
            update();
        });
        connect(&workspace, &Workspace::viewChanged, this, qOverload<>(&QWidget::update));
    }

protected:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        const Canvas *canvas = m_workspace.canvas();
        if (!canvas)
            return;
        requestPicture(*canvas);
        const ThemeColors colors = themeColors();
        QPainter painter(this);
        painter.fillRect(rect(), colors.surround);
        if (m_picture.image.isNull())
            return;
        painter.setRenderHint(QPainter::Antialiasing);
        painter.drawImage(kMargin, kMargin, m_picture.image);
        const Camera &camera = canvas->camera();
        QPolygonF frame;
        for (const Vec corner : {Vec{}, Vec{camera.viewport.x, 0}, camera.viewport, Vec{0, camera.viewport.y}})
            frame.append(toQt(camera.toWorld(ScreenPoint{} + corner)));
        painter.setPen(QPen(colors.border, 1));
        painter.drawRect(worldToWidget().mapRect(toQt(m_picture.bounds)));
        for (const QPen &pen : {QPen(QColor(0, 0, 0, 110), 3.5), QPen(hasFocus() ? colors.accent : Qt::white, 1.5)}) {
            painter.setPen(pen);
            painter.drawPolygon(worldToWidget().map(frame));
        }
    }

    void mousePressEvent(QMouseEvent *event) override { lookAt(event->position()); }
    void mouseMoveEvent(QMouseEvent *event) override { lookAt(event->position()); }

    void wheelEvent(QWheelEvent *event) override
    {
        if (Canvas *canvas = m_workspace.canvas())
            canvas->zoomTo(canvas->camera().zoom * std::pow(1.25, event->angleDelta().y() / 120.0));
    }

    void keyPressEvent(QKeyEvent *event) override
    {
        const QPointF step((event->key() == Qt::Key_Right) - (event->key() == Qt::Key_Left),
                           (event->key() == Qt::Key_Down) - (event->key() == Qt::Key_Up));
        if (step.isNull() || !m_workspace.canvas())
            QWidget::keyPressEvent(event);
        else
            lookAt(worldToWidget().map(toQt(m_workspace.canvas()->camera().centre)) + step * 10);
    }

private:
    static constexpr int kMargin = 6;

    QTransform worldToWidget() const
    {
        const Raster &raster = m_picture.raster;
        const double ratio = m_picture.image.devicePixelRatio();
        return {raster.scale / ratio,
                0,
                0,
                raster.scale / ratio,
                kMargin - static_cast<double>(raster.originX) / ratio,
                kMargin - static_cast<double>(raster.originY) / ratio};
    }

    void lookAt(QPointF point)
    {
        if (m_workspace.canvas() && !m_picture.image.isNull())
            m_workspace.canvas()->lookAt(toWorldPoint(worldToWidget().inverted().map(point)));
    }

    void requestPicture(const Canvas &canvas)
    {
        View view = canvas.look().view;
        view.parallaxCamera.reset();
        const QSize room = size().shrunkBy({kMargin, kMargin, kMargin, kMargin}) * devicePixelRatioF();
        if (m_drawing || m_delay.isActive() || m_drawnFor == std::pair(view, room))
            return;
        m_drawing = true;
        m_drawnFor = {view, room};
        runInBackground(
            this,
            [scene = m_scene, map = canvas.document().map(), view, room] {
                return drawMinimap(*scene, map, view, room);
            },
            [this, scene = m_scene](MinimapPicture picture) {
                m_drawing = false;
                m_delay.start();
                picture.image.setDevicePixelRatio(devicePixelRatioF());
                if (scene == m_scene)
                    m_picture = std::move(picture);
                update();
            });
    }

    Workspace &m_workspace;
    std::shared_ptr<Scene> m_scene;
    MinimapPicture m_picture;
    std::optional<std::pair<View, QSize>> m_drawnFor; ///< Empty when the map has changed since.
    bool m_drawing = false;
    QTimer m_delay;
};

} // namespace

void installMinimap(Workspace &workspace)
{
    workspace.addPanel({.id = "minimap",
                        .title = Tr::tr("Map"),
                        .slot = PanelSlot::Top,
                        .order = 30,
                        .widget = new Minimap(workspace)});
}

} // namespace lozenge
