#include "widgets/inspector/trace_view.h"

#include "core/map/colors.h"
#include "widgets/controls.h"
#include "widgets/inspector/axis_colors.h"
#include "widgets/theme.h"

#include <QFontDatabase>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QToolTip>

namespace lozenge {
namespace {

constexpr int kChainX = 13;
constexpr int kTraceMargin = 10;

bool isInChain(Stage stage) { return stage <= Stage::Cell; }

int textLeftOf(Stage stage) { return stage == Stage::System ? kTraceMargin : 2 * kChainX; }

} // namespace

bool TraceView::Piece::looksLike(const Piece &other) const
{
    return box == other.box && face == other.face && axis == other.axis && text == other.text;
}

TraceView::TraceView(const QString &name) : m_editor(new QLineEdit(this))
{
    setAccessibleName(name);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    m_editor->hide();
    m_editor->setAlignment(Qt::AlignRight);
    m_editor->installEventFilter(this);
    chooseFonts();
}

void TraceView::chooseFonts()
{
    const auto sized = [size = QFontInfo(font()).pixelSize()](QFont face, double scale, bool bold = false) {
        face.setPixelSize(qRound(size * scale));
        face.setBold(bold);
        return face;
    };
    const QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    m_fonts = {font(), sized(fixed, 1), sized(fixed, 1.25, true), sized(font(), 0.88), sized(font(), 0.94)};
    m_lineHeight = fontMetrics().height() + 6;
    m_noteHeight = QFontMetrics(m_fonts[static_cast<std::size_t>(Face::Note)]).height() + 1;
    m_editor->setFont(m_fonts[static_cast<std::size_t>(Face::Number)]);
    m_pieces.clear();
}

void TraceView::setTrace(Trace trace)
{
    m_trace = std::move(trace);
    if (m_current >= std::ssize(m_trace))
        pointAt(-1);
    arrange();
}

void TraceView::placeValues(const TraceRow &row, QRect line, std::vector<Piece> &pieces) const
{
    const QRect room = line.adjusted(m_lineHeight * (row.locate ? 7 : 6) / 2, 0, 0, 0);
    if (!row.locate) {
        for (const TraceText &value : row.values)
            pieces.push_back({value.text, Face::Prose, value.axis, room});
        return;
    }
    const int count = static_cast<int>(row.values.size());
    for (int i = 0; i < count; ++i) {
        const QRect box(room.left() + room.width() * i / count, room.top(), room.width() / count, room.height());
        pieces.push_back({row.values[i].text, row.stage == Stage::Cell ? Face::Result : Face::Number,
                          row.values[i].axis, box, true});
    }
}

void TraceView::arrange()
{
    std::vector<Piece> pieces;
    std::vector<RowPlace> places;
    int y = 4;
    for (const TraceRow &row : m_trace) {
        const int top = y;
        const int left = textLeftOf(row.stage);
        const auto nextLine = [&](int height) {
            return QRect(left, std::exchange(y, y + height), width() - left - kTraceMargin, height);
        };
        for (const TraceText &step : row.steps)
            pieces.push_back({step.text, Face::Note, step.axis, nextLine(m_noteHeight)});
        const QRect line = nextLine(row.stage == Stage::Cell ? m_lineHeight + 4
                                        : row.locate         ? m_lineHeight
                                                             : m_lineHeight - 3);
        pieces.push_back(
            {row.label, Face::Label, Axis::None, QRect(line.topLeft(), QSize(m_lineHeight * 4, line.height()))});
        placeValues(row, line, pieces);
        if (!row.remark.isEmpty()) {
            y -= 2;
            pieces.push_back({row.remark, Face::Note, Axis::None, nextLine(m_noteHeight)});
            y += 4;
        }
        places.push_back({QRect(3, top, width() - 6, y - top), line});
        y += row.stage == Stage::Cell ? 5 : 0;
    }
    const bool sameLayout = places == m_places && pieces.size() == m_pieces.size();
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (i < m_pieces.size() && pieces[i].looksLike(m_pieces[i]))
            pieces[i].glyphs = m_pieces[i].glyphs;
        else if (sameLayout)
            update(pieces[i].box | m_pieces[i].box);
    }
    m_pieces = std::move(pieces);
    m_places = std::move(places);
    if (!sameLayout) {
        setMinimumHeight(y + 2);
        update();
    }
}

void TraceView::paintChain(QPainter &painter, const QRegion &exposed) const
{
    const ThemeColors colors = themeColors();
    painter.setPen(Qt::NoPen);
    for (std::size_t i = 0; i < m_places.size(); ++i) {
        const bool current = static_cast<int>(i) == m_current;
        if (current || m_trace[i].stage == Stage::Cell) {
            const QRect plate = current
                ? m_places[i].whole
                : m_places[i].whole.adjusted(0, m_places[i].line.top() - m_places[i].whole.top(), 0, 0);
            painter.setBrush(m_trace[i].stage == Stage::Cell
                                 ? mixedColors(colors.window, colors.accent, current ? 0.22 : 0.14)
                                 : colors.raised);
            if (exposed.intersects(plate))
                painter.drawRoundedRect(plate, 6, 6);
        }
    }
    if (!exposed.intersects(QRect(0, 0, 2 * kChainX - 4, height())))
        return;
    const auto nodeOf = [&](std::size_t i) { return QPointF(kChainX + 0.5, QRectF(m_places[i].line).center().y()); };
    for (std::size_t i = 0; i < m_places.size() && isInChain(m_trace[i].stage); ++i) {
        const bool last = m_trace[i].stage == Stage::Cell;
        painter.setPen(QPen(mixedColors(colors.window, colors.mutedText, 0.5), 1));
        if (i > 0)
            painter.drawLine(nodeOf(i - 1) + QPointF(0, 6), nodeOf(i) - QPointF(0, 6));
        painter.setPen(QPen(last || static_cast<int>(i) == m_current ? colors.accent : colors.mutedText, 1.4));
        painter.setBrush(last ? QBrush(colors.accent) : QBrush());
        painter.drawEllipse(nodeOf(i), 3.2, 3.2);
    }
}

void TraceView::paintEvent(QPaintEvent *event)
{
    const ThemeColors colors = themeColors();
    const bool dark = colors.window.lightness() < 128;
    QPainter painter(this);
    painter.fillRect(event->rect(), colors.window);
    painter.setRenderHint(QPainter::Antialiasing);
    paintChain(painter, event->region());
    for (Piece &piece : m_pieces) {
        if (piece.text.isEmpty() || !event->region().intersects(piece.box))
            continue;
        const QFont &face = m_fonts[static_cast<std::size_t>(piece.face)];
        const auto layOut = [&](const QString &text) {
            piece.glyphs.setTextFormat(Qt::PlainText);
            piece.glyphs.setText(text);
            piece.glyphs.prepare({}, face);
        };
        if (piece.glyphs.text().isEmpty()) {
            layOut(piece.text.left(200));
            if (piece.glyphs.size().width() > piece.box.width())
                layOut(QFontMetrics(face).elidedText(piece.glyphs.text(), Qt::ElideRight, piece.box.width()));
        }
        const QSize size = piece.glyphs.size().toSize();
        painter.setFont(face);
        painter.setPen(piece.axis != Axis::None       ? axisColor(piece.axis, dark)
                           : piece.face == Face::Note ? colors.mutedText
                                                      : colors.text);
        painter.drawStaticText(piece.flushRight ? piece.box.right() - size.width() : piece.box.left(),
                               piece.box.top() + (piece.box.height() - size.height()) / 2, piece.glyphs);
    }
}

int TraceView::rowAt(QPoint point) const
{
    const auto found =
        std::ranges::find_if(m_places, [&](const RowPlace &place) { return place.whole.contains(point); });
    return found == m_places.end() ? -1 : static_cast<int>(found - m_places.begin());
}

void TraceView::pointAt(int row)
{
    if (std::exchange(m_current, row) == row)
        return;
    setCursor(row >= 0 && m_trace[row].locate ? Qt::IBeamCursor : Qt::ArrowCursor);
    setAccessibleDescription(row >= 0 ? traceText({m_trace[row]}) : QString());
    update();
    emit stagePointedAt(row >= 0 ? std::optional(m_trace[row].stage) : std::nullopt);
}

void TraceView::startTyping()
{
    if (m_current < 0 || !m_trace[m_current].locate)
        return;
    m_typedRow = m_trace[m_current];
    QStringList values;
    for (const TraceText &value : m_typedRow.values)
        values.append(value.text);
    m_editor->setAccessibleName(m_typedRow.label);
    m_editor->setText(values.join(", ").replace(u'−', u'-'));
    m_editor->setGeometry(m_places[m_current].line.adjusted(m_lineHeight * 7 / 2, -1, 5, 1));
    m_editor->show();
    m_editor->selectAll();
    m_editor->setFocus();
}

void TraceView::finishTyping()
{
    const std::optional<std::vector<double>> numbers = typedNumbers(m_editor->text());
    const std::optional<WorldPoint> point = numbers ? m_typedRow.locate(*numbers) : std::nullopt;
    if (!point) {
        const std::size_t count = m_typedRow.values.size();
        const QString wanted = count == 1 ? tr("Type the number of a cell on the map.")
            : count == 3                  ? tr("Type three whole numbers that add up to 0.")
                                          : tr("Type two numbers, such as 12, -3. Cells take whole numbers.");
        QToolTip::showText(m_editor->mapToGlobal(m_editor->rect().bottomLeft()), plainToolTip(wanted), m_editor);
        return;
    }
    setFocus();
    m_editor->hide();
    emit pointTyped(*point, m_typedRow.stage);
}

bool TraceView::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent *>(event)->reason() != Qt::PopupFocusReason)
        m_editor->hide();
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride)
        return false;
    const int key = static_cast<QKeyEvent *>(event)->key();
    if (key != Qt::Key_Escape && key != Qt::Key_Return && key != Qt::Key_Enter)
        return false;
    event->accept();
    if (event->type() == QEvent::KeyPress && key == Qt::Key_Escape)
        setFocus();
    else if (event->type() == QEvent::KeyPress)
        finishTyping();
    return true;
}

void TraceView::keyPressEvent(QKeyEvent *event)
{
    const int count = static_cast<int>(m_trace.size());
    if ((event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) && count > 0)
        pointAt(std::clamp(m_current + (event->key() == Qt::Key_Up ? -1 : 1), 0, count - 1));
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        startTyping();
    else
        QWidget::keyPressEvent(event);
}

bool TraceView::event(QEvent *event)
{
    switch (event->type()) {
    case QEvent::MouseMove:
    case QEvent::MouseButtonPress:
        pointAt(rowAt(static_cast<QMouseEvent *>(event)->position().toPoint()));
        if (event->type() == QEvent::MouseButtonPress)
            startTyping();
        return true;
    case QEvent::FocusIn:
        if (m_current < 0 && !m_trace.empty() && static_cast<QFocusEvent *>(event)->reason() != Qt::MouseFocusReason)
            pointAt(0);
        break;
    case QEvent::FocusOut:
    case QEvent::Leave:
    case QEvent::Hide:
        if (m_editor->isHidden())
            pointAt(-1);
        break;
    case QEvent::ToolTip: {
        const auto *help = static_cast<QHelpEvent *>(event);
        const auto cut = std::ranges::find_if(m_pieces, [&](const Piece &piece) {
            return piece.box.contains(help->pos()) && piece.glyphs.text() != piece.text;
        });
        QToolTip::showText(help->globalPos(), cut == m_pieces.end() ? QString() : plainToolTip(cut->text), this);
        return true;
    }
    case QEvent::FontChange:
        chooseFonts();
        [[fallthrough]];
    case QEvent::Resize:
        arrange();
        break;
    default:
        break;
    }
    return QWidget::event(event);
}

} // namespace lozenge
