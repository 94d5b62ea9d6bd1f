#include "widgets/fallout/game_folders.h"

#include "core/base/background.h"
#include "core/base/tr.h"
#include "core/fallout/fallout_file.h"
#include "core/fallout/fallout_game.h"
#include "widgets/controls.h"
#include "widgets/editor.h"
#include "widgets/fallout/parts.h"
#include "widgets/workspace.h"

#include <QAction>
#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QFileDialog>
#include <QListWidget>
#include <QPushButton>
#include <QSettings>
#include <QTimer>

namespace lozenge {
namespace {

constexpr QLatin1StringView kGameFoldersKey{"fallout/gameFolders"};

QString describeGame(const QStringList &folders)
{
    using fallout::ObjectType;
    if (folders.isEmpty())
        return Tr::tr("With no folder, maps are drawn as a schematic, unless the game's data lies beside them.");
    const fallout::GameData game(folders);
    int pictures = 0;
    int prototypes = 0;
    for (int type = 0; type < ObjectType::Count; ++type) {
        pictures += game.artCount(type);
        prototypes += type == ObjectType::Tile ? 0 : game.prototypeCount(type);
    }
    QStringList lines{Tr::tr("These list %L1 pictures and %L2 prototypes.").arg(pictures).arg(prototypes)};
    if (game.palette().isEmpty())
        lines.append(Tr::tr("No color.pal was found, so no picture can be shown. It is in the game's master.dat."));
    lines.first() += u' ' + Tr::tr("Names come from text/%1.").arg(game.language());
    for (const Error &fault : game.faults())
        lines.append(fault.message());
    return lines.mid(0, 4).join(u'\n');
}

class GameFoldersDialog : public QDialog {
public:
    explicit GameFoldersDialog(QWidget *parent) : QDialog(parent), m_list(new QListWidget), m_summary(plainLabel())
    {
        setWindowTitle(Tr::tr("Fallout Game Folders"));
        resize(580, 340);
        m_list->setAccessibleName(Tr::tr("Folders and archives, highest priority first"));
        m_list->setTextElideMode(Qt::ElideMiddle);
        m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_summary->setObjectName("gameSummary");
        m_summary->setWordWrap(true);
        for (const QString &folder : gameFolders())
            m_list->addItem(QDir::toNativeSeparators(folder));
        m_list->setCurrentRow(0);

        auto *side = new QVBoxLayout;
        const auto button = [&](const QString &text, const std::function<void()> &run) {
            auto *made = new QPushButton(text);
            made->setAutoDefault(false);
            side->addWidget(made);
            connect(made, &QPushButton::clicked, this, [this, run] {
                run();
                summarise();
            });
            return made;
        };
        button(Tr::tr("Add Folder…"),
               [this] { add(QFileDialog::getExistingDirectory(this, Tr::tr("Game or Mod Folder"))); });
        button(Tr::tr("Add Archive…"), [this] {
            add(QFileDialog::getOpenFileName(this, Tr::tr("Game or Mod Archive"), {},
                                             Tr::tr("Fallout archive (*.dat *.DAT)")));
        });
        m_up = button(Tr::tr("Move Up"), [this] { moveBy(-1); });
        m_down = button(Tr::tr("Move Down"), [this] { moveBy(1); });
        m_remove = button(Tr::tr("Remove"), [this] { delete m_list->currentItem(); });
        side->addStretch();
        connect(m_list, &QListWidget::currentRowChanged, this, &GameFoldersDialog::enableButtons);

        auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        auto *middle = new QHBoxLayout;
        middle->addWidget(m_list, 1);
        middle->addLayout(side);
        auto *column = new QVBoxLayout(this);
        column->addWidget(
            helpLabel(Tr::tr("Art and prototypes come from the first place that has them, so put mods above "
                             "the game's own folder, the one with master.dat.")));
        column->addLayout(middle, 1);
        column->addWidget(m_summary);
        column->addWidget(buttons);
        summarise();
    }

    QStringList folders() const
    {
        QStringList all;
        for (int row = 0; row < m_list->count(); ++row)
            all.append(QDir::fromNativeSeparators(m_list->item(row)->text()));
        return all;
    }

private:
    /// The game is usually named first and its mods later, so a new entry goes on top.
    void add(const QString &path)
    {
        if (path.isEmpty() || folders().contains(path))
            return;
        m_list->insertItem(0, QDir::toNativeSeparators(path));
        m_list->setCurrentRow(0);
    }

    void moveBy(int rows)
    {
        const int from = m_list->currentRow();
        m_list->insertItem(from + rows, m_list->takeItem(from));
        m_list->setCurrentRow(from + rows);
    }

    void enableButtons()
    {
        const int row = m_list->currentRow();
        m_up->setEnabled(row > 0);
        m_down->setEnabled(row >= 0 && row + 1 < m_list->count());
        m_remove->setEnabled(row >= 0);
    }

    void summarise()
    {
        enableButtons();
        const QStringList asked = folders();
        runInBackground(
            this, [asked] { return describeGame(asked); },
            [this, asked](const QString &text) {
                if (asked == folders())
                    m_summary->setText(text);
            });
    }

    QListWidget *m_list;
    QLabel *m_summary;
    QPushButton *m_up = nullptr;
    QPushButton *m_down = nullptr;
    QPushButton *m_remove = nullptr;
};

void chooseGameFolders(Workspace &workspace)
{
    GameFoldersDialog dialog(workspace.window());
    if (dialog.exec() != QDialog::Accepted)
        return;
    QSettings().setValue(kGameFoldersKey, dialog.folders());
    for (const Editor *editor : workspace.editors())
        rereadGame(editor->document());
}

/// Art is read while it is drawn, so what was damaged is known only a moment after a view changes.
void reportArtFaults(Workspace &workspace)
{
    auto *pause = new QTimer(&workspace);
    pause->setSingleShot(true);
    pause->setInterval(400);
    pause->callOnTimeout(&workspace, [&workspace, told = QSet<QString>()]() mutable {
        if (!workspace.document())
            return;
        std::vector<Error> faults = fallout::gameDataOf(workspace.document()->map()).faults();
        std::erase_if(faults, [&told](const Error &fault) { return told.contains(fault.file); });
        for (const Error &fault : faults)
            told.insert(fault.file);
        if (faults.size() == 1)
            workspace.notify(faults.front());
        else if (!faults.empty())
            workspace.notify(Error{Tr::tr("%1 game files are damaged or missing. The first is %2")
                                       .arg(faults.size())
                                       .arg(faults.front().message())});
    });
    QObject::connect(&workspace, &Workspace::documentChanged, pause, qOverload<>(&QTimer::start));
    QObject::connect(&workspace, &Workspace::viewChanged, pause, qOverload<>(&QTimer::start));
    QObject::connect(&workspace, &Workspace::mapChanged, pause, [pause] { pause->start(); });
}

} // namespace

/// Nothing is read here: the new source finds its files when they are first drawn.
void rereadGame(Document &document)
{
    Map onDisk = document.savedMap().game ? document.savedMap() : document.map();
    fallout::attachArt(onDisk, document.path(), {.gameFolders = gameFolders()});
    if (onDisk.game)
        document.rewriteHistory([game = onDisk.game](Map &map) { map.game = map.game ? game : nullptr; });
}

QStringList gameFolders() { return QSettings().value(kGameFoldersKey).toStringList(); }

void installGameFolders(Workspace &workspace)
{
    QAction *choose = workspace.addAction({.id = "fallout.gameFolders",
                                           .text = Tr::tr("Fallout Game Folders…"),
                                           .menu = Menu::Edit,
                                           .group = 90,
                                           .needsDocument = false},
                                          [&workspace] { chooseGameFolders(workspace); });
    QObject::connect(&workspace, &Workspace::editorAdded, &workspace,
                     [&workspace, choose, offered = false](const Editor *editor) mutable {
                         Document &document = editor->document();
                         const fallout::FalloutGame *game = fallout::FalloutGame::of(document.map());
                         if (!game)
                             return;
                         if (document.path().isEmpty()) {
                             if (!gameFolders().isEmpty())
                                 rereadGame(document);
                         } else if (fallout::listsGameTiles(document.map()) && !QSettings().contains(kGameFoldersKey)
                                    && game->data().palette().isEmpty() && !std::exchange(offered, true)) {
                             workspace.notify({Tr::tr("This is a schematic. Name the game's folder to see its art."),
                                               Tr::tr("Game Folders…"), [choose] { choose->trigger(); }});
                         }
                     });
    reportArtFaults(workspace);
}

} // namespace lozenge
