#include "widgets/heights/height_controls.h"

#include "core/base/tr.h"
#include "core/map/stack.h"
#include "widgets/canvas/canvas.h"
#include "widgets/theme.h"

#include <QAbstractSlider>
#include <QMouseEvent>
#include <QPainter>

namespace lozenge {
namespace {

constexpr QLatin1StringView kCutSliderName{"cutSlider"};

/// -1 when the map has no stack.
int highestStackLevel(const Map &map)
{
    int highest = -1;
    for (const Layer *layer : map.allLayers()) {
        for (const StackPart &part : partsOf(*layer))
            highest = std::max(highest, std::min(part.level, kMaxLevels - 1));
    }
    return highest;
}

/// It stands under the compass, with the level on its handle.
class CutSlider : public QAbstractSlider {
public:
    explicit CutSlider(Canvas &canvas) : QAbstractSlider(&canvas), m_canvas(canvas)
    {
        setObjectName(kCutSliderName);
        setAccessibleName(Tr::tr("Cut away above level"));
        setToolTip(Tr::tr("Drag down to cut away all that is above a level."));
        setOrientation(Qt::Vertical);
        setFocusPolicy(Qt::TabFocus);
        setCursor(Qt::PointingHandCursor);
        setFixedSize(2 * kRadius + 2, 170);
        canvas.installEventFilter(this);
        connect(&canvas.document(), &Document::mapChanged, this, &CutSlider::follow);
        connect(&canvas, &Canvas::viewChanged, this, &CutSlider::showCut);
        connect(this, &QAbstractSlider::valueChanged, this, [this](int level) {
            Look look = m_canvas.look();
            look.view.cutLevel = level == maximum() ? View().cutLevel : level;
            m_canvas.setLook(look);
        });
        follow();
        place();
    }

protected:
    bool eventFilter(QObject * /*watched*/, QEvent *event) override
    {
        if (event->type() == QEvent::Resize)
            place();
        return false;
    }

    void mousePressEvent(QMouseEvent *event) override { mouseMoveEvent(event); }
    void mouseReleaseEvent(QMouseEvent *event) override { event->accept(); }
    void mouseMoveEvent(QMouseEvent *event) override
    {
        if (event->buttons().testFlag(Qt::LeftButton))
            setValue(qRound(maximum() * (heightOf(0) - event->position().y()) / (heightOf(0) - heightOf(maximum()))));
    }

    void paintEvent(QPaintEvent * /*event*/) override
    {
        const ThemeColors colors = themeColors();
        const bool cuts = value() < maximum();
        const double middle = width() / 2.0;
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(colors.border);
        painter.setBrush(colors.window);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), kRadius, kRadius);
        painter.setPen(QPen(colors.border, 4, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QLineF(middle, heightOf(0), middle, heightOf(maximum())));
        painter.setPen(QPen(cuts ? colors.accent : colors.mutedText, 4, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QLineF(middle, heightOf(0), middle, heightOf(value())));
        const QRectF handle(middle - kRadius + 2, heightOf(value()) - kRadius + 2, 2 * kRadius - 4, 2 * kRadius - 4);
        painter.setPen(hasFocus() ? QPen(colors.text, 1.5) : QPen(colors.border));
        painter.setBrush(cuts ? colors.accent : colors.raised);
        painter.drawEllipse(handle);
        painter.setPen(cuts ? colors.base : colors.text);
        painter.drawText(handle, Qt::AlignCenter | Qt::TextDontClip, QString::number(value()));
    }

private:
    static constexpr int kRadius = 14;

    double heightOf(int level) const
    {
        return std::lerp(height() - kRadius - 1.0, kRadius + 1.0, 1.0 * level / std::max(maximum(), 1));
    }

    void place() { move(m_canvas.width() - 32 - width() / 2, 64); }

    void follow()
    {
        const int highest = highestStackLevel(m_canvas.document().map());
        const QSignalBlocker quiet(this);
        setRange(0, std::max(highest, 0));
        setVisible(highest > 0);
        // A cut at the top shows as none, so it must not hide what is raised next.
        if (Look look = m_canvas.look(); look.view.cutLevel >= highest && look.view.cutLevel != View().cutLevel) {
            look.view.cutLevel = View().cutLevel;
            m_canvas.setLook(look);
        }
        showCut();
    }

    void showCut()
    {
        const QSignalBlocker quiet(this);
        setValue(m_canvas.look().view.cutLevel);
    }

    Canvas &m_canvas;
};

} // namespace

void ensureCutSlider(Canvas &canvas)
{
    if (!canvas.findChild<QAbstractSlider *>(kCutSliderName))
        new CutSlider(canvas);
}

void stepCut(Canvas &canvas, int levels)
{
    if (auto *slider = canvas.findChild<QAbstractSlider *>(kCutSliderName))
        slider->setValue(slider->value() + levels);
}

} // namespace lozenge
