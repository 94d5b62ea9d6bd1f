#include "widgets/tiles/resize_dialog.h"

#include "core/base/background.h"
#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/cell_shapes.h"
#include "core/edit/tiles/ink.h"
#include "core/edit/tiles/reshape.h"
#include "core/formats/file_limits.h"
#include "core/geometry/grid_changes.h"
#include "core/map/qt_geometry.h"
#include "widgets/controls.h"
#include "widgets/theme.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>
#include <QPushButton>
#include <QSpinBox>

namespace lozenge {

/// The map under the outline of its new edges. Dragging moves the map within them.
class ResizePreview : public QWidget {
public:
    ResizePreview(const Map &map, std::function<void(Cell)> moveFrame)
        : m_grid(map.grid()), m_cells(map.extent()), m_moveFrame(std::move(moveFrame))
    {
        setMinimumSize(420, 340);
        setCursor(Qt::SizeAllCursor);
        setAccessibleName(ResizeDialog::tr("Preview"));
        runInBackground(
            this, [map] { return std::pair(thumbnail(map, {900, 900}), pictureBounds(map, {})); },
            [this](std::pair<QImage, WorldRect> picture) {
                m_picture = std::move(picture);
                update();
            });
    }

    void setFrame(CellRect frame)
    {
        m_frame = frame;
        update();
    }

private:
    QPainterPath outlineOf(CellRect cells) const
    {
        // Past this size the teeth of the edge are smaller than a pixel.
        constexpr int kLargestToothed = 160;
        QPainterPath path;
        if (cells.empty())
            return path;
        if (std::max(cells.width(), cells.height()) <= kLargestToothed) {
            for (const Mark &mark : outlineMarks(m_grid, cellsOf(cells), Mark::Tone::Accent)) {
                path.addPolygon(toQt(std::span(mark.points)));
                path.closeSubpath();
            }
            return path;
        }
        path.addPolygon(
            toQt(boxCorners(m_grid, m_grid.toAxial({cells.left, cells.top}),
                            m_grid.toAxial({cells.right - 1, cells.bottom - 1}), BoxSides::RowsAndColumns)));
        path.closeSubpath();
        return path;
    }

    /// During a drag the frame stands still at one scale, and the map moves.
    Camera camera() const
    {
        if (m_grip) {
            Camera held = m_grip->camera;
            held.centre = held.centre + (m_grid.bounds(m_frame).centre() - m_grid.bounds(m_grip->frame).centre());
            return held;
        }
        const WorldRect all = m_grid.bounds(m_cells).united(m_grid.bounds(m_frame));
        Camera fitted{.centre = all.centre(), .viewport = {1.0 * width(), 1.0 * height()}};
        fitted.zoom = fitted.fittingZoom(all, 22);
        return fitted;
    }

    void paintEvent(QPaintEvent * /*event*/) override
    {
        const ThemeColors colors = themeColors();
        const QTransform toView = toQt(camera().transform());
        const QPainterPath frame = toView.map(outlineOf(m_frame));
        const QPainterPath present = toView.map(outlineOf(m_cells));
        QPainter painter(this);
        painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        painter.fillRect(rect(), colors.surround);
        painter.fillPath(frame, colors.paper);
        painter.drawImage(toView.mapRect(toQt(m_picture.second)), m_picture.first);
        painter.strokePath(present, QPen(colors.mutedText, 1));
        QPainterPath outside = frame;
        outside.addRect(rect());
        painter.setOpacity(0.7);
        painter.fillPath(outside, colors.surround);
        painter.setOpacity(1);
        painter.strokePath(frame, QPen(colors.accent, 2));
    }

    void mousePressEvent(QMouseEvent *event) override { m_grip = Grip{camera(), m_frame, event->position()}; }

    void mouseMoveEvent(QMouseEvent *event) override
    {
        if (!m_grip)
            return;
        const Vec moved = toVec(event->position() - m_grip->point) / m_grip->camera.zoom;
        m_moveFrame(m_grid.pick(m_grid.centre(Cell{m_grip->frame.left, m_grip->frame.top}) - moved).cell);
    }

    void mouseReleaseEvent(QMouseEvent * /*event*/) override
    {
        m_grip.reset();
        update();
    }

    struct Grip {
        Camera camera;
        CellRect frame;
        QPointF point;
    };

    Grid m_grid;
    CellRect m_cells;
    CellRect m_frame;
    std::function<void(Cell)> m_moveFrame;
    std::pair<QImage, WorldRect> m_picture;
    std::optional<Grip> m_grip;
};

ResizeDialog::ResizeDialog(const Map &map, Purpose purpose, QWidget *parent)
    : QDialog(parent), m_map(map), m_used(usedCellsOf(map)), m_width(new QSpinBox), m_height(new QSpinBox),
      m_columns(new QSpinBox), m_rows(new QSpinBox), m_wrap(new QCheckBox(tr("W&rap around"))),
      m_preview(new ResizePreview(map,
                                  [this](Cell first) {
                                      m_columns->setValue(-first.column);
                                      m_rows->setValue(-first.row);
                                  })),
      m_note(helpLabel())
{
    const bool resizing = purpose == Purpose::Resize;
    setWindowTitle(resizing ? tr("Resize Map") : tr("Shift Map"));
    auto *side = new QWidget;
    side->setFixedWidth(fontMetrics().height() * 15);
    auto *form = new QFormLayout(side);
    form->setContentsMargins(0, 0, 8, 0);
    const auto addField = [&](QSpinBox *field, const QString &label, int least, int value, bool shown) {
        field->setRange(least, limits::kMapSide);
        field->setValue(value);
        form->addRow(label, field);
        form->setRowVisible(field, shown);
        connect(field, &QSpinBox::valueChanged, this, &ResizeDialog::showState);
    };
    addField(m_width, tr("&Columns"), 1, map.width, resizing);
    addField(m_height, tr("R&ows"), 1, map.height, resizing);
    addField(m_columns, tr("&Shift columns"), -limits::kMapSide, 0, true);
    addField(m_rows, tr("S&hift rows"), -limits::kMapSide, 0, true);
    auto *centre = new QPushButton(tr("C&entre"));
    centre->setAutoDefault(false);
    form->addRow(QString(), centre);
    form->setRowVisible(centre, resizing);
    form->addRow(m_wrap);
    form->setRowVisible(m_wrap, !resizing && !map.infinite);
    form->addRow(m_note);

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto *layout = new QGridLayout(this);
    layout->addWidget(side, 0, 0);
    layout->addWidget(m_preview, 0, 1);
    layout->addWidget(buttons, 1, 0, 1, 2);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_wrap, &QCheckBox::toggled, this, &ResizeDialog::showState);
    connect(centre, &QPushButton::clicked, this, [this] {
        m_columns->setValue((m_width->value() - m_map.width) / 2);
        m_rows->setValue((m_height->value() - m_map.height) / 2);
    });
    (resizing ? m_width : m_columns)->setFocus();
    (resizing ? m_width : m_columns)->selectAll();
    showState();
}

CellRect ResizeDialog::keep() const
{
    const Cell first{-m_columns->value(), -m_rows->value()};
    return {first.column, first.row, first.column + m_width->value(), first.row + m_height->value()};
}

bool ResizeDialog::wraps() const { return m_wrap->isChecked(); }

void ResizeDialog::showState()
{
    const CellRect kept = keep();
    m_preview->setFrame(kept);
    QStringList notes{tr("Drag the picture to move the map within its new edges.")};
    if (!wraps() && !m_map.infinite && kept.united(m_used) != kept)
        notes.append(tr("Tiles outside the blue outline are removed. Objects are kept."));
    if (respecFrom(m_map.spec, {kept.left, kept.top}) != m_map.spec)
        notes.append(tr("The stagger index changes, so that every shape stays whole."));
    m_note->setText(u'\n' + notes.join("\n\n"));
}

} // namespace lozenge
