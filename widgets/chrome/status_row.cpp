#include "widgets/chrome/status_row.h"

#include "core/map/conventions.h"
#include "widgets/canvas/canvas.h"
#include "widgets/editor.h"
#include "widgets/theme.h"
#include "widgets/workspace.h"

#include <QGridLayout>
#include <QPainter>

namespace lozenge {
namespace {

QString describeTile(const Map &map, Gid gid)
{
    const TileRef tile = map.tileRef(gid);
    if (!tile)
        return gid == 0 ? StatusRow::tr("empty") : QString::number(withoutFlags(gid));
    const Tile *record = tile.tileset().tile(tile.id);
    const QString name = record ? textProperty(record->properties, kNameProperty) : QString();
    return name.isEmpty() ? QStringLiteral("%1 %2").arg(tile.tileset().name, QString::number(tile.id)) : name;
}

} // namespace

PairStrip::PairStrip(const QString &name, bool keyCaps) : m_keyCaps(keyCaps)
{
    setAccessibleName(name);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void PairStrip::setPairs(Pairs pairs)
{
    if (pairs == m_pairs)
        return;
    m_pairs = std::move(pairs);
    QStringList spoken;
    for (const auto &[name, value] : std::as_const(m_pairs))
        spoken.append(name + u' ' + value);
    setAccessibleDescription(spoken.join("; "));
    update();
}

void PairStrip::paintEvent(QPaintEvent * /*event*/)
{
    const ThemeColors colors = themeColors();
    const QFontMetrics metrics = fontMetrics();
    QPainter painter(this);
    painter.fillRect(rect(), colors.window);
    painter.setRenderHint(QPainter::Antialiasing);
    const int baseline = (height() + metrics.ascent() - metrics.descent()) / 2;
    const int padding = m_keyCaps ? 5 : 0;
    int x = 10;
    for (const auto &[name, value] : std::as_const(m_pairs)) {
        const int nameWidth = metrics.horizontalAdvance(name) + 2 * padding;
        const int valueStart = x + nameWidth + (name.isEmpty() ? 0 : 6);
        const int end = valueStart + metrics.horizontalAdvance(value);
        if (m_keyCaps && end > width())
            break;
        if (m_keyCaps && !name.isEmpty()) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(colors.raised);
            painter.drawRoundedRect(QRect(x, 4, nameWidth, height() - 7), 4, 4);
        }
        painter.setPen(m_keyCaps ? colors.text : colors.mutedText);
        painter.drawText(x + padding, baseline, name);
        painter.setPen(m_keyCaps ? colors.mutedText : colors.text);
        painter.drawText(valueStart, baseline,
                         end > width() ? metrics.elidedText(value, Qt::ElideRight, width() - valueStart) : value);
        // Steady columns keep the values from shaking as their digits change.
        x = m_keyCaps ? end + 14 : (end + 14 + 15) / 16 * 16;
    }
}

StatusRow::StatusRow(Workspace &workspace)
    : m_workspace(workspace), m_hints(new PairStrip(tr("Keys for this tool"), true)),
      m_pointer(new PairStrip(tr("Under the pointer"), false)), m_view(new PairStrip(tr("View"), false))
{
    setObjectName("statusRow");
    m_pointer->setObjectName("pointerReadout");
    m_view->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    auto *layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_hints, 0, 0, 1, 2);
    layout->addWidget(m_pointer, 1, 0);
    layout->addWidget(m_view, 1, 1);
    layout->setColumnStretch(0, 1);

    const auto showAll = [this] {
        showHints();
        showPointer();
        showView();
    };
    for (const auto signal :
         {&Workspace::documentChanged, &Workspace::selectionChanged, &Workspace::toolChanged, &Workspace::brushChanged})
        connect(&workspace, signal, this, showAll);
    connect(&workspace, &Workspace::mapChanged, this, showAll);
    connect(&workspace, &Workspace::viewChanged, this, &StatusRow::showView);
    connect(&workspace, &Workspace::pointerMoved, this, &StatusRow::showPointer);
    connect(&workspace, &Workspace::pointerMoved, this, &StatusRow::showHints);
    connect(&workspace, &Workspace::editorAdded, this, [this](Editor *editor) {
        connect(&editor->document(), &Document::fileStateChanged, this, &StatusRow::showView);
    });
}

void StatusRow::showHints()
{
    Canvas *canvas = m_workspace.canvas();
    if (!canvas || !m_workspace.tool())
        return;
    PairStrip::Pairs pairs;
    if (canvas->isDragging())
        pairs.append({tr("Esc"), tr("cancel")});
    const ToolContext context{canvas->document(), canvas->editor().scene(), canvas->look(), canvas->camera()};
    for (const Hint &hint : m_workspace.tool()->hints(context))
        pairs.append({hint.keys, hint.effect});
    pairs.append({tr("Space"), tr("pan")});
    pairs.append({tr("Shift+Space"), tr("rotate")});
    m_hints->setPairs(pairs);
}

void StatusRow::showPointer()
{
    const Canvas *canvas = m_workspace.canvas();
    if (!canvas)
        return;
    const Map &map = canvas->document().map();
    if (!canvas->pointer()) {
        m_pointer->setPairs(
            {{tr("Map"), map.infinite ? tr("infinite") : tr("%1 × %2 cells").arg(map.width).arg(map.height)},
             {tr("Cell size"), tr("%1 × %2 px").arg(map.spec.cellWidth).arg(map.spec.cellHeight)}});
        return;
    }
    const WorldPoint shown = canvas->camera().toWorld(*canvas->pointer());
    const PlacedLayer placed = canvas->currentLayer();
    const Cell cell = placed.pick(shown).cell;
    const WorldPoint world = placed.grid.unturnPoint(shown - placed.shift) + placed.shift;
    const QString where = QStringLiteral("%1, %2").arg(cell.column).arg(cell.row);
    PairStrip::Pairs pairs{{tr("Cell"), placed.limits.contains(cell) ? where : tr("%1 (off the map)").arg(where)},
                           {tr("World"), tr("%1, %2 px").arg(world.x, 0, 'f', 1).arg(world.y, 0, 'f', 1)}};
    for (const Readout &readout : m_workspace.readouts()) {
        if (const QString text = readout(*canvas, shown); !text.isEmpty())
            pairs.append({text.left(std::max<qsizetype>(text.indexOf(u'\t'), 0)), text.section(u'\t', -1)});
    }
    if (placed.layer && placed.layer->kind == LayerKind::Tiles && placed.limits.contains(cell))
        pairs.append({placed.layer->name + u':', describeTile(map, placed.layer->cells.at(cell))});
    m_pointer->setPairs(pairs);
}

void StatusRow::showView()
{
    const Canvas *canvas = m_workspace.canvas();
    if (!canvas)
        return;
    const Document &document = canvas->document();
    const double percent = canvas->camera().zoom * 100;
    const int turn = canvas->look().view.turn * 360 / document.map().grid().sides();
    const int angle = qRound(canvas->camera().angle);
    // What is at rest is left out, so that the readout of the pointer has the room.
    PairStrip::Pairs pairs{{tr("Zoom"), tr("%1%").arg(percent, 0, 'f', percent < 10 ? 1 : 0)}};
    QString widest = tr("Zoom 3200%    Modified");
    if (angle != 0 || turn != 0) {
        pairs.append({{tr("Angle"), tr("%1°").arg(angle)}, {tr("Turn"), tr("%1°").arg(turn)}});
        widest += tr("Angle -180°      Turn 300°      ");
    }
    pairs.append({QString(),
                  document.isModified()           ? tr("Modified")
                      : document.path().isEmpty() ? tr("New")
                                                  : tr("Saved")});
    m_view->setFixedWidth(fontMetrics().horizontalAdvance(widest) + 36);
    m_view->setPairs(pairs);
}

} // namespace lozenge
