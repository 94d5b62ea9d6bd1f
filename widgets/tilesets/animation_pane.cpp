#include "widgets/tilesets/animation_pane.h"

#include "widgets/controls.h"
#include "widgets/theme.h"
#include "widgets/tilesets/sheet_views.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <QSpinBox>

namespace lozenge {
namespace {

constexpr int kPreviewSide = 132;
constexpr int kFrameIconSide = 32;
constexpr qsizetype kMostFramesAtOnce = 1000;

} // namespace

AnimationPane::AnimationPane()
    : m_preview(new QLabel), m_help(helpLabel()), m_list(new QListWidget), m_duration(new QSpinBox),
      m_pick(new QPushButton(tr("&Add Frames by Clicking"))),
      m_fromSelection(new QPushButton(tr("&Use Selected Tiles")))
{
    m_preview->setFixedSize(kPreviewSide, kPreviewSide);
    m_preview->setAccessibleName(tr("The animation, playing"));
    m_list->setObjectName("frames");
    m_list->setAccessibleName(tr("Frames"));
    m_list->setIconSize({kFrameIconSide, kFrameIconSide});
    m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_duration->setObjectName("duration");
    m_duration->setAccessibleName(tr("Frame duration"));
    m_duration->setRange(1, 3'600'000);
    m_duration->setSingleStep(10);
    m_duration->setValue(100);
    m_duration->setSuffix(tr(" ms"));
    m_duration->setToolTip(tr("Of the selected frames or, when none is selected, of all"));
    m_pick->setObjectName("pickFrames");
    m_pick->setCheckable(true);
    m_fromSelection->setObjectName("useSelected");

    auto *ways = new QVBoxLayout;
    ways->addWidget(m_help, 1);
    for (QPushButton *button : {m_fromSelection, m_pick}) {
        button->setAutoDefault(false);
        ways->addWidget(button);
    }
    auto *top = new QHBoxLayout;
    top->setSpacing(12);
    top->addWidget(m_preview);
    top->addLayout(ways);
    auto *column = new QVBoxLayout(this);
    column->addLayout(top);
    column->addWidget(m_list, 1);
    column->addLayout(makeFrameButtons());

    m_clock.setSingleShot(true);
    m_clock.callOnTimeout(this, &AnimationPane::play);
    connect(m_pick, &QPushButton::toggled, this, &AnimationPane::pickingChanged);
    connect(m_list, &QListWidget::itemSelectionChanged, this, &AnimationPane::showDuration);
    connect(m_duration, &QSpinBox::valueChanged, this, &AnimationPane::setDuration);
    connect(m_fromSelection, &QPushButton::clicked, this, [this] {
        QList<Frame> frames;
        for (const int id : std::as_const(m_selected))
            frames.append({id, m_duration->value()});
        emit framesEdited(frames, {});
    });
}

QLayout *AnimationPane::makeFrameButtons()
{
    auto *row = new QHBoxLayout;
    QLabel *label = plainLabel(tr("&Duration"));
    label->setBuddy(m_duration);
    row->addWidget(label);
    row->addWidget(m_duration);
    row->addStretch();
    const auto add = [&](const char *iconName, const QString &name, const std::function<void()> &run) {
        QToolButton *button = iconButton(iconName, name);
        button->setEnabled(false);
        connect(button, &QToolButton::clicked, this, run);
        connect(m_list, &QListWidget::itemSelectionChanged, button,
                [this, button] { button->setEnabled(!m_list->selectedItems().isEmpty()); });
        row->addWidget(button);
    };
    add("up", tr("Move Frame Earlier"), [this] { moveFrame(-1); });
    add("down", tr("Move Frame Later"), [this] { moveFrame(1); });
    add("remove", tr("Remove Frames"), [this] { removeFrames(); });
    return row;
}

QPixmap AnimationPane::tilePixmap(int id, int side) const
{
    QPixmap pixmap(QSize(side, side) * devicePixelRatio());
    pixmap.setDevicePixelRatio(devicePixelRatio());
    pixmap.fill(themeColors().paper);
    QPainter painter(&pixmap);
    paintFitted(painter, m_tileset.picture(id), QRectF(0, 0, side, side));
    painter.end();
    return pixmap;
}

void AnimationPane::present(const Tileset &tileset, const QList<int> &selected)
{
    if (selected.value(0, -1) != m_selected.value(0, -1))
        m_list->clearSelection();
    m_tileset = tileset;
    m_selected = selected;
    const Tile *tile = tileset.tile(selected.value(0, -1));
    m_frames = tile ? tile->animation : QList<Frame>();
    while (m_list->count() > m_frames.size())
        delete m_list->item(m_list->count() - 1);
    for (int row = 0; row < m_frames.size(); ++row) {
        QListWidgetItem *item = row < m_list->count() ? m_list->item(row) : new QListWidgetItem(m_list);
        item->setText(tr("Tile %1, for %2 ms").arg(m_frames[row].tile).arg(m_frames[row].milliseconds));
        item->setIcon(tilePixmap(m_frames[row].tile, kFrameIconSide));
    }
    m_fromSelection->setEnabled(selected.size() > 1 && selected.size() <= kMostFramesAtOnce);
    m_pick->setEnabled(!selected.isEmpty());
    if (selected.isEmpty())
        m_help->setText(tr("Select a tile to animate."));
    else if (m_frames.isEmpty())
        m_help->setText(tr("Tile %1 is still. Select its frames, or add them one by one.").arg(selected.first()));
    else
        m_help->setText(tr("Tile %1 shows these frames wherever it is used.").arg(selected.first()));
    showDuration();
    play();
}

void AnimationPane::showEvent(QShowEvent * /*event*/) { play(); }

void AnimationPane::play()
{
    m_playing = m_playing + 1 < m_frames.size() ? m_playing + 1 : 0;
    const Frame frame = m_frames.value(m_playing, {m_selected.value(0, -1)});
    m_preview->setPixmap(tilePixmap(frame.tile, kPreviewSide));
    if (m_frames.size() > 1 && isVisible())
        m_clock.start(std::max(frame.milliseconds, 16));
}

QList<int> AnimationPane::chosenRows() const
{
    QList<int> rows;
    for (int row = 0; row < std::min<qsizetype>(m_list->count(), m_frames.size()); ++row) {
        if (m_list->item(row)->isSelected())
            rows.append(row);
    }
    return rows;
}

void AnimationPane::showDuration()
{
    const QSignalBlocker quiet(m_duration);
    const int milliseconds = m_frames.value(chosenRows().value(0), {0, m_duration->value()}).milliseconds;
    if (milliseconds != m_duration->value())
        m_duration->setValue(milliseconds);
}

void AnimationPane::setDuration(int milliseconds)
{
    QList<Frame> frames = m_frames;
    const QList<int> rows = chosenRows();
    for (int row = 0; row < frames.size(); ++row) {
        if (rows.isEmpty() || rows.contains(row))
            frames[row].milliseconds = milliseconds;
    }
    emit framesEdited(frames, QStringLiteral("duration %1 %2").arg(m_selected.value(0)).arg(qHash(rows)));
}

void AnimationPane::addFrame(int tile) { emit framesEdited(m_frames + QList<Frame>{{tile, m_duration->value()}}, {}); }

void AnimationPane::stopPicking() { m_pick->setChecked(false); }

void AnimationPane::moveFrame(int by)
{
    const int row = chosenRows().value(0, -1);
    if (row < 0 || row + by < 0 || row + by >= m_frames.size())
        return;
    QList<Frame> frames = m_frames;
    frames.move(row, row + by);
    emit framesEdited(frames, {});
    m_list->setCurrentRow(row + by, QItemSelectionModel::ClearAndSelect);
}

void AnimationPane::removeFrames()
{
    QList<Frame> frames = m_frames;
    for (QList<int> rows = chosenRows(); !rows.isEmpty();)
        frames.removeAt(rows.takeLast());
    emit framesEdited(frames, {});
}

} // namespace lozenge
