#include "widgets/welcome/welcome.h"

#include "core/base/background.h"
#include "widgets/controls.h"
#include "widgets/recent_maps.h"
#include "widgets/settings.h"
#include "widgets/theme.h"
#include "widgets/welcome/card.h"
#include "widgets/welcome/new_maps.h"
#include "widgets/welcome/previews.h"
#include "widgets/workspace.h"

#include <QAction>
#include <QDir>
#include <QGridLayout>
#include <QPushButton>
#include <QTimer>

#include <array>
#include <utility>

namespace lozenge {
namespace {

constexpr int kWelcomeWidth = 1060;
constexpr int kSmallCardsInRow = 6;
constexpr int kSampleCardsInRow = 4;

void placeCard(QWidget *section, Card *card, int index, int columns)
{
    auto *grid = static_cast<QGridLayout *>(section->layout());
    for (int column = 0; column < columns; ++column)
        grid->setColumnStretch(column, 1);
    grid->addWidget(card, index / columns, index % columns);
}

/// Twice what a card shows, so that it is smooth when scaled down and sharp on dense screens.
QSize cardPictureSize(int columns)
{
    const int width = 2 * kWelcomeWidth / columns;
    return {width, qRound(width / Card::kAspect)};
}

/// What other editors and engines call it.
QString otherNameOf(GridPreset preset)
{
    const std::array names{Welcome::tr("orthogonal"), Welcome::tr("isometric"), Welcome::tr("isometric, in rows"),
                           Welcome::tr("hexagonal"),  Welcome::tr("hexagonal"), Welcome::tr("oblique, with hexes")};
    return names.at(std::to_underlying(preset));
}

QLayout *makeMasthead()
{
    auto *logo = new QLabel;
    logo->setPixmap(icon("lozenge").pixmap(38, 38));
    QLabel *name = plainLabel(QStringLiteral("Lozenge"));
    name->setObjectName("masthead");
    QLabel *hint = helpLabel(Welcome::tr("Choose a grid and paint, or drop a map or a tile sheet here."));
    hint->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto *row = new QHBoxLayout;
    row->setSpacing(10);
    row->addWidget(logo);
    row->addWidget(name);
    row->addWidget(hint, 1);
    return row;
}

} // namespace

Welcome::Welcome(Workspace &workspace) : m_workspace(workspace), m_recovered(new QVBoxLayout)
{
    setObjectName("welcome");
    setAccessibleName(tr("Welcome"));
    setWidgetResizable(true);
    auto *content = new QWidget;
    content->setMaximumWidth(kWelcomeWidth);
    m_column = new QVBoxLayout(content);
    m_column->setContentsMargins({});
    m_column->setSpacing(6);
    m_column->addLayout(makeMasthead());
    m_column->addLayout(m_recovered);
    addGridCards();
    m_recent = addSection(tr("Recent maps"),
                          {{tr("Open…"), "file.open"}, {tr("Open a Game’s Folder…"), "project.openFolder"}});
    addSampleCards();
    m_column->addStretch();

    auto *page = new QFrame;
    page->setObjectName("welcomePage");
    auto *centred = new QHBoxLayout(page);
    centred->setContentsMargins(24, 16, 24, 16);
    centred->addStretch();
    centred->addWidget(content, 1000);
    centred->addStretch();
    setWidget(page);
    m_pictureJobs.emplace_back([this] { showRecentMaps(); });
}

QWidget *Welcome::addSection(const QString &title, const Links &links)
{
    QLabel *heading = plainLabel(title);
    heading->setObjectName("heading");
    auto *row = new QHBoxLayout;
    row->addWidget(heading);
    for (const auto &[linkText, actionId] : links) {
        const QAction *action = m_workspace.action(actionId);
        auto *link = new QPushButton(linkText);
        link->setObjectName("link");
        link->setCursor(Qt::PointingHandCursor);
        link->setToolTip(action->toolTip());
        connect(link, &QPushButton::clicked, action, &QAction::trigger);
        row->addWidget(link);
    }
    row->addStretch();
    auto *cards = new QWidget;
    auto *grid = new QGridLayout(cards);
    grid->setContentsMargins({});
    grid->setSpacing(12);
    m_column->addSpacing(8);
    m_column->addLayout(row);
    m_column->addWidget(cards);
    return cards;
}

void Welcome::addGridCards()
{
    QWidget *section = addSection(tr("New map"), {{tr("Customise…"), "file.new"}});
    int index = 0;
    for (const PresetInfo &info : gridPresets()) {
        auto *card = new Card(info.title, otherNameOf(info.preset));
        card->setToolTip(tr("%1 × %2 cells of %3 × %4 px")
                             .arg(info.mapSize.width())
                             .arg(info.mapSize.height())
                             .arg(info.cellSize.width())
                             .arg(info.cellSize.height()));
        placeCard(section, card, index++, kSmallCardsInRow);
        const GridPreset preset = info.preset;
        connect(card, &Card::clicked, this,
                [this, preset] { openUntitled(m_workspace, tr("Untitled"), [preset] { return newMap(preset); }); });
        m_pictureJobs.emplace_back([card, preset] {
            runInBackground(
                card, [preset] { return gridPreview(newMap(preset), cardPictureSize(kSmallCardsInRow)); },
                [card](QImage picture) { card->setPicture(std::move(picture)); });
        });
    }
}

void Welcome::addSampleCards()
{
    QWidget *section = addSection(tr("Samples"), {});
    int index = 0;
    for (const Sample &sample : samples()) {
        auto *card = new Card(sample.title, sample.summary);
        placeCard(section, card, index++, kSampleCardsInRow);
        connect(card, &Card::clicked, this, [this, sample] { openSample(m_workspace, sample); });
        m_pictureJobs.emplace_back([card, sample] {
            runInBackground(
                card,
                [sample] { return closeUpPreview(sample.make(), sample.closeUp, cardPictureSize(kSampleCardsInRow)); },
                [card](QImage picture) { card->setPicture(std::move(picture)); });
        });
    }
}

void Welcome::showRecentMaps()
{
    // Later, since one of them may be in the middle of its click.
    for (QWidget *old : m_recent->findChildren<QWidget *>(Qt::FindDirectChildrenOnly)) {
        old->hide();
        old->deleteLater();
    }
    const QStringList paths = recentMaps().mid(0, kSmallCardsInRow);
    if (paths.isEmpty())
        static_cast<QGridLayout *>(m_recent->layout())
            ->addWidget(helpLabel(tr("Tiled's TMX and TMJ files and Fallout's MAP files open as they are.")), 0, 0, 1,
                        kSmallCardsInRow);
    int index = 0;
    for (const QString &path : paths) {
        auto *card = new Card(QFileInfo(path).fileName(), {});
        card->setToolTip(plainToolTip(QDir::toNativeSeparators(path)));
        card->setPicture(QImage(recentThumbnailFile(path)));
        placeCard(m_recent, card, index++, kSmallCardsInRow);
        connect(card, &Card::clicked, this, [this, path] { emit m_workspace.openRequested(path); });
    }
}

int Welcome::offerRecoveredWork(const LoadOptions &options, const RestoreWork &restore)
{
    std::vector<std::unique_ptr<RecoverySlot>> found = RecoverySlot::abandoned(dataFolder("recovery"));
    for (std::unique_ptr<RecoverySlot> &slot : found)
        m_recovered->addWidget(new RecoveredRow(std::move(slot), options, restore));
    return static_cast<int>(found.size());
}

void Welcome::paintEvent(QPaintEvent *event)
{
    QScrollArea::paintEvent(event);
    if (m_workspace.isBusy() && !m_pictureJobs.empty()) {
        // A map is opening; it gets the cores, and will probably hide this screen.
        QTimer::singleShot(200, viewport(), qOverload<>(&QWidget::update));
        return;
    }
    for (const std::function<void()> &job : std::exchange(m_pictureJobs, {}))
        QMetaObject::invokeMethod(this, job, Qt::QueuedConnection);
}

} // namespace lozenge
