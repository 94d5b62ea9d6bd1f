#include "widgets/dialogs/command_palette.h"

#include "core/base/tr.h"
#include "widgets/action_index.h"
#include "widgets/controls.h"
#include "widgets/editor.h"
#include "widgets/key_bindings.h"
#include "widgets/project/open_project.h"
#include "widgets/recent_maps.h"
#include "widgets/theme.h"

#include <QAction>
#include <QDir>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPointer>
#include <QTreeWidget>
#include <QVBoxLayout>

#include <ranges>

namespace lozenge {
namespace {

constexpr std::size_t kMostPaletteRows = 300;

struct PaletteEntry {
    QString title;
    QString place;
    QString note;
    QString otherWords;        ///< Found, but not shown.
    std::function<void()> run; ///< Empty when it cannot be used now.
};
using PaletteEntries = std::vector<PaletteEntry>;

PaletteEntries commandEntries(const Workspace &workspace)
{
    PaletteEntries entries;
    for (const auto *registered : actionsInMenuOrder(workspace)) {
        const auto &[spec, action] = *registered;
        if (!action->isVisible() || action->menu())
            continue;
        const bool isSetting = spec.remembered || spec.id.startsWith(u"settings.") || spec.id == u"help.keys";
        entries.push_back({actionTitle(*action) + (action->isChecked() ? QStringLiteral("  ✓") : QString()),
                           menuPath(spec), keysText(action->shortcuts().mid(0, 1)),
                           isSetting ? Tr::tr("settings preferences options") : QString()});
        if (action->isEnabled())
            entries.back().run = [action] { action->trigger(); };
    }
    return entries;
}

/// Open maps come first, then recent ones, then the project's.
PaletteEntries mapEntries(Workspace &workspace)
{
    PaletteEntries entries;
    QSet<QString> listed;
    const auto folderOf = [](const QString &path) { return QDir::toNativeSeparators(path.section(u'/', -3, -2)); };
    for (Editor *editor : workspace.editors()) {
        const Document &document = editor->document();
        listed.insert(document.path());
        entries.push_back({document.title(), folderOf(document.path()),
                           document.isModified() ? Tr::tr("open, modified") : Tr::tr("open"), Tr::tr("maps"),
                           [&workspace, target = QPointer(editor)] { workspace.setCurrent(target); }});
    }
    QStringList paths = recentMaps();
    if (const OpenProject *project = OpenProject::of(workspace); project && project->isOpen()) {
        paths.removeIf([](const QString &path) { return !QFileInfo::exists(path); });
        for (const ProjectEntry &entry : project->entries()) {
            if (entry.kind == EntryKind::Map || entry.kind == EntryKind::Tileset || entry.kind == EntryKind::World)
                paths.append(entry.path);
        }
    }
    for (const QString &path : std::as_const(paths)) {
        if (!listed.contains(path))
            entries.push_back({path.section(u'/', -1), folderOf(path), {}, Tr::tr("maps"), [&workspace, path] {
                                   emit workspace.openRequested(path);
                               }});
        listed.insert(path);
    }
    return entries;
}

/// Lower is better. Nothing when some word is nowhere in the entry.
std::optional<int> paletteRank(const PaletteEntry &entry, const QString &query, const QStringList &words)
{
    const auto has = [](const QString &text, const QString &word) { return text.contains(word, Qt::CaseInsensitive); };
    int rank = entry.title.compare(query, Qt::CaseInsensitive) == 0 ? 0
        : entry.title.startsWith(query, Qt::CaseInsensitive)        ? 1
                                                                    : 2;
    for (const QString &word : words) {
        if (has(entry.title, word))
            continue;
        if (!has(entry.place, word) && !has(entry.otherWords, word))
            return {};
        rank = 3;
    }
    return entry.run ? rank : 4;
}

class CommandPalette : public QFrame {
public:
    CommandPalette(QWidget *window, const QString &prompt, PaletteEntries entries)
        : QFrame(window, Qt::Popup), m_entries(std::move(entries)), m_query(new QLineEdit), m_list(new QTreeWidget),
          m_note(helpLabel())
    {
        setObjectName("palettePopup");
        setAttribute(Qt::WA_DeleteOnClose);
        m_query->setPlaceholderText(prompt);
        m_query->setAccessibleName(prompt);
        m_query->setTextMargins(4, 4, 4, 4);
        m_list->setAccessibleName(Tr::tr("Results"));
        m_list->setColumnCount(3);
        m_list->setHeaderHidden(true);
        m_list->setRootIsDecorated(false);
        m_list->setUniformRowHeights(true);
        m_list->setFocusPolicy(Qt::NoFocus);
        m_list->header()->setStretchLastSection(false);
        m_list->header()->setDefaultSectionSize(140);
        m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        m_note->setAlignment(Qt::AlignCenter);
        auto *layout = new QVBoxLayout(this);
        layout->setContentsMargins(8, 8, 8, 8);
        layout->addWidget(m_query);
        layout->addWidget(m_list, 1000);
        layout->addWidget(m_note, 1);
        connect(m_query, &QLineEdit::textChanged, this, &CommandPalette::search);
        connect(m_query, &QLineEdit::returnPressed, this, [this] { run(m_list->currentItem()); });
        connect(m_list, &QTreeWidget::itemClicked, this, &CommandPalette::run);
        search({});
        m_query->setFocus();
        resize(620, 400);
        move(window->mapToGlobal(QPoint((window->width() - width()) / 2, 70)));
    }

protected:
    void keyPressEvent(QKeyEvent *event) override
    {
        const int step = event->key() == Qt::Key_Down ? 1 : event->key() == Qt::Key_Up ? -1 : 0;
        if (step == 0 || m_list->topLevelItemCount() == 0)
            QFrame::keyPressEvent(event);
        else
            m_list->setCurrentItem(
                m_list->topLevelItem(floorMod(m_list->currentIndex().row() + step, m_list->topLevelItemCount())));
    }

private:
    void search(const QString &typed)
    {
        const QString query = typed.simplified();
        const QStringList words = query.split(u' ', Qt::SkipEmptyParts);
        std::multimap<int, int> matches;
        for (const auto &[index, entry] : std::views::enumerate(m_entries)) {
            if (const std::optional<int> rank = paletteRank(entry, query, words))
                matches.emplace(*rank, static_cast<int>(index));
        }
        m_list->clear();
        for (const int index : matches | std::views::values | std::views::take(kMostPaletteRows))
            addRow(index);
        m_list->setCurrentItem(m_list->topLevelItem(0));
        m_list->setVisible(!matches.empty());
        m_note->setVisible(matches.empty() || matches.size() > kMostPaletteRows);
        m_note->setText(!matches.empty()      ? Tr::tr("Type more to narrow these %L1 down.").arg(matches.size())
                            : query.isEmpty() ? Tr::tr("Open a map or a project first.")
                                              : Tr::tr("Nothing matches “%1”.").arg(query));
    }

    void addRow(int index)
    {
        const PaletteEntry &entry = m_entries[index];
        auto *item = new QTreeWidgetItem(
            m_list, {entry.title, entry.place, entry.run ? entry.note : Tr::tr("not available now")});
        item->setData(0, Qt::UserRole, index);
        item->setSizeHint(0, {0, fontMetrics().height() + 10});
        item->setTextAlignment(2, Qt::AlignRight | Qt::AlignVCenter);
        for (int column = 0; column < 3; ++column) {
            if (column == 1 || !entry.run)
                item->setForeground(column, themeColors().mutedText);
        }
    }

    void run(const QTreeWidgetItem *item)
    {
        if (const auto chosen = item ? m_entries[item->data(0, Qt::UserRole).toInt()].run : nullptr) {
            QMetaObject::invokeMethod(parent(), chosen, Qt::QueuedConnection);
            close();
        }
    }

    PaletteEntries m_entries;
    QLineEdit *m_query;
    QTreeWidget *m_list;
    QLabel *m_note;
};

} // namespace

void showCommandPalette(Workspace &workspace)
{
    PaletteEntries entries = commandEntries(workspace);
    std::ranges::move(mapEntries(workspace), std::back_inserter(entries));
    (new CommandPalette(workspace.window(), Tr::tr("Find a command, panel, setting or map"), std::move(entries)))
        ->show();
}

void showMapFinder(Workspace &workspace)
{
    (new CommandPalette(workspace.window(), Tr::tr("Open a map by name"), mapEntries(workspace)))->show();
}

} // namespace lozenge
