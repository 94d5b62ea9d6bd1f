#include "widgets/changes/changes_panel.h"

#include "core/base/tr.h"
#include "core/merge/change_marks.h"
#include "core/render/view_painter.h"
#include "widgets/canvas/canvas.h"
#include "widgets/canvas/marks.h"
#include "widgets/changes/review.h"
#include "widgets/controls.h"
#include "widgets/theme.h"
#include "widgets/workspace.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <QSlider>

#include <ranges>

namespace lozenge {
namespace {

constexpr int kMostChangesShown = 1000;

class ChangesPanel : public QWidget {
public:
    explicit ChangesPanel(Workspace &workspace) : m_workspace(workspace)
    {
        m_list->setObjectName("changes");
        m_list->setAccessibleName(Tr::tr("Changes"));
        m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
        m_list->setWordWrap(true);
        m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_wipe->setObjectName("wipe");
        m_wipe->setAccessibleName(Tr::tr("How much of the other version is shown"));
        m_wipe->setRange(0, 100);
        auto *slider = new QHBoxLayout;
        for (QWidget *part : std::initializer_list<QWidget *>{m_mine, m_wipe, m_other})
            slider->addWidget(part);
        auto *buttons = new QHBoxLayout;
        for (QPushButton *button : {m_start, m_revert, m_stop, m_keep, m_take})
            buttons->addWidget(button);
        auto *column = new QVBoxLayout(this);
        column->addWidget(m_heading);
        column->addLayout(slider);
        column->addWidget(m_list, 1);
        column->addLayout(buttons);
        column->addStretch();

        connect(m_start, &QPushButton::clicked, workspace.action("changes.lastCommit"), &QAction::trigger);
        connect(m_stop, &QPushButton::clicked, workspace.action("changes.stop"), &QAction::trigger);
        connect(m_revert, &QPushButton::clicked, this, [this] { review()->revert(chosen()); });
        connect(m_keep, &QPushButton::clicked, this, [this] { review()->settle(chosen(), false); });
        connect(m_take, &QPushButton::clicked, this, [this] { review()->settle(chosen(), true); });
        connect(m_list, &QListWidget::itemSelectionChanged, this, &ChangesPanel::showChoice);
        connect(m_list, &QListWidget::itemPressed, this, &ChangesPanel::lookAtCurrent);
        connect(m_list, &QListWidget::itemActivated, this, &ChangesPanel::lookAtCurrent);
        connect(m_wipe, &QSlider::valueChanged, this, [this](int percent) {
            if (review())
                review()->wipe = percent / 100.0;
            repaintCanvases();
        });
        connect(&workspace, &Workspace::documentChanged, this, &ChangesPanel::follow);
        workspace.addOverlay(
            [this](QPainter &painter, const Canvas &canvas, QRect exposed) { paintOver(painter, canvas, exposed); });
        refresh();
    }

private:
    /// The other version, drawn as the canvas draws the map.
    struct Before {
        Scene scene;
        ViewPainter painter{scene};
    };

    Review *review() const { return Review::of(m_workspace.editor()); }
    bool isActive() const { return review() && (review()->isComparing() || review()->showsConflicts()); }

    std::vector<Change> chosen() const
    {
        std::vector<Change> changes;
        for (const QModelIndex &index : m_list->selectionModel()->selectedRows())
            changes.push_back(review()->shown().changes.at(index.row()));
        return changes;
    }

    const ChangeMarks &marksFor(const View &view)
    {
        if (!m_marks || m_markedView != view)
            m_marks.emplace(review()->shown(), review()->after(), m_markedView = view);
        return *m_marks;
    }

    void follow()
    {
        disconnect(m_following);
        if (review())
            m_following = connect(review(), &Review::changed, this, &ChangesPanel::refresh);
        m_before.reset();
        refresh();
    }

    void refresh()
    {
        m_marks.reset();
        const bool compares = isActive() && review()->isComparing();
        const bool settles = isActive() && !compares;
        const std::span changes = isActive() ? std::span(review()->shown().changes) : std::span<const Change>();
        const int row = std::max(0, m_list->currentRow());
        {
            const QSignalBlocker quiet(m_list);
            m_list->clear();
            for (const Change &change : changes | std::views::take(kMostChangesShown))
                m_list->addItem(change.text());
            m_list->setCurrentRow(std::min(row, m_list->count() - 1));
        }
        QString heading =
            Tr::tr("See what has changed since a commit, an earlier version or another file: Map > Compare.");
        if (settles)
            heading = Tr::tr("Both sides of a merge changed these. The map has yours.");
        else if (compares)
            heading =
                (changes.empty() ? Tr::tr("No changes since %1.") : Tr::tr("Changes since %1:")).arg(review()->title());
        if (changes.size() > kMostChangesShown)
            heading += u' ' + Tr::tr("The first %L1 of %L2 are shown.").arg(kMostChangesShown).arg(changes.size());
        m_heading->setText(heading);
        m_mine->setText(settles ? Tr::tr("Mine") : Tr::tr("After"));
        m_other->setText(settles ? Tr::tr("Theirs") : Tr::tr("Before"));
        m_wipe->setValue(isActive() ? qRound(review()->wipe * 100) : 0);
        for (QWidget *part : std::initializer_list<QWidget *>{m_mine, m_wipe, m_other, m_list})
            part->setVisible(isActive());
        m_start->setVisible(!isActive());
        m_revert->setVisible(compares);
        m_stop->setVisible(compares);
        m_keep->setVisible(settles);
        m_take->setVisible(settles);
        m_workspace.updateActions();
        showChoice();
    }

    void showChoice()
    {
        const std::vector<Change> changes = isActive() ? chosen() : std::vector<Change>();
        m_revert->setEnabled(std::ranges::any_of(changes, &Change::canRevert));
        m_keep->setEnabled(!changes.empty());
        m_take->setEnabled(!changes.empty());
        repaintCanvases();
    }

    void lookAtCurrent()
    {
        const Change change = review()->shown().changes.at(m_list->currentRow());
        m_workspace.document()->setCurrentLayer(change.layerId); // Which brings its elevation into view.
        Canvas &canvas = *m_workspace.canvas();
        if (const WorldRect bounds = marksFor(canvas.look().view).boundsOf(change); !bounds.empty())
            canvas.lookAt(bounds.centre());
    }

    void repaintCanvases() const
    {
        for (Canvas *canvas : m_workspace.editor() ? m_workspace.editor()->canvases() : std::vector<Canvas *>())
            canvas->updateOverlays();
    }

    void paintOver(QPainter &painter, const Canvas &canvas, QRect exposed)
    {
        if (!isActive() || &canvas.editor() != m_workspace.editor() || review()->shown().changes.empty())
            return;
        const Camera &camera = canvas.camera();
        if (const int edge = qRound(review()->wipe * camera.viewport.x); edge > 0) {
            const ThemeColors colors = themeColors();
            if (!m_before)
                m_before = std::make_unique<Before>();
            m_before->painter.setFrame({.map = review()->shown().before,
                                        .look = canvas.look(),
                                        .camera = camera,
                                        .pixelRatio = canvas.devicePixelRatio(),
                                        .surround = colors.surround,
                                        .paper = colors.paper});
            while (m_before->painter.isRough())
                m_before->painter.refine();
            const QRect part = exposed & QRect(0, 0, edge, canvas.height());
            painter.save();
            painter.setClipRect(part, Qt::IntersectClip);
            m_before->painter.paint(painter, part);
            painter.restore();
            painter.fillRect(edge - 1, 0, 2, canvas.height(), colors.accent);
        }
        const ChangeMarks &marker = marksFor(canvas.look().view);
        std::vector<Mark> marks;
        for (const Change &change : review()->shown().changes | std::views::take(kMostChangesShown))
            marker.append(marks, change, camera.visibleWorld());
        paintMarks(painter, camera, marks);
    }

    Workspace &m_workspace;
    QMetaObject::Connection m_following;
    std::optional<ChangeMarks> m_marks;
    View m_markedView;
    std::unique_ptr<Before> m_before;
    QLabel *m_heading = helpLabel();
    QLabel *m_mine = plainLabel();
    QLabel *m_other = plainLabel();
    QSlider *m_wipe = new QSlider(Qt::Horizontal);
    QListWidget *m_list = new QListWidget;
    QPushButton *m_start = new QPushButton(Tr::tr("Compare with Last Commit"));
    QPushButton *m_revert = new QPushButton(Tr::tr("Revert This"));
    QPushButton *m_stop = new QPushButton(Tr::tr("Stop"));
    QPushButton *m_keep = new QPushButton(Tr::tr("Keep Mine"));
    QPushButton *m_take = new QPushButton(Tr::tr("Take Theirs"));
};

} // namespace

void installChangesPanel(Workspace &workspace)
{
    workspace.addPanel({.id = "changes",
                        .title = Tr::tr("Changes"),
                        .slot = PanelSlot::Bottom,
                        .order = 90,
                        .widget = new ChangesPanel(workspace),
                        .shown = false});
}

} // namespace lozenge
