#include "app/files/file_commands.h"

#include "core/project/external_tilesets.h"
#include "core/project/versions.h"
#include "widgets/background.h"
#include "widgets/controls.h"
#include "widgets/editor.h"
#include "widgets/recent_maps.h"
#include "widgets/settings.h"
#include "widgets/workspace.h"

#include <QAction>
#include <QApplication>
#include <QFileDialog>
#include <QImageReader>
#include <QLocale>
#include <QMenu>

namespace lozenge {
namespace {

bool isArtFile(const QString &path)
{
    const QByteArray suffix = QFileInfo(path).suffix().toLower().toUtf8();
    return suffix == "tsx" || suffix == "tsj" || suffix == "tx" || suffix == "tj"
        || (!suffix.startsWith("tm") && QImageReader::supportedImageFormats().contains(suffix));
}

QString usualFolder()
{
    return recentMaps().isEmpty() ? QDir::currentPath() : QFileInfo(recentMaps().constFirst()).path();
}

/// A field hands its text to the map only when it loses the focus.
void finishTyping(const Workspace &workspace)
{
    if (workspace.editor())
        workspace.editor()->setFocus();
}

/// Empty when cancelled.
QString chooseSavePath(QWidget *parent, const Document &document)
{
    const QList<std::pair<QString, QStringList>> formats{
        {FileCommands::tr("Tiled map (*.tmx)"), {"tmx"}},
        {FileCommands::tr("Tiled JSON map (*.tmj *.json)"), {"tmj", "json"}},
        {FileCommands::tr("Fallout map (*.map *.sav)"), {"map", "sav"}}};
    const QFileInfo start(document.path().isEmpty() ? usualFolder() + u'/' + document.title() + ".tmx"
                                                    : document.path());
    QFileDialog dialog(parent, FileCommands::tr("Save As"), start.path());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    QStringList filters;
    qsizetype chosen = 0;
    for (const auto &[filter, suffixes] : formats) {
        chosen = suffixes.contains(start.suffix(), Qt::CaseInsensitive) ? filters.size() : chosen;
        filters.append(filter);
    }
    dialog.setNameFilters(filters);
    dialog.selectNameFilter(filters[chosen]);
    dialog.setDefaultSuffix(formats[chosen].second.first());
    dialog.selectFile(start.fileName());
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, [&](const QString &filter) {
        dialog.setDefaultSuffix(formats.value(filters.indexOf(filter), formats.first()).second.first());
    });
    if (dialog.exec() != QDialog::Accepted)
        return {};
    // The dialog takes whatever follows a dot for a suffix, as in "level 1.2" or "town.png".
    const QFileInfo typed(dialog.selectedFiles().value(0));
    const bool namesFormat = std::ranges::any_of(
        formats, [&](const auto &format) { return format.second.contains(typed.suffix(), Qt::CaseInsensitive); });
    if (namesFormat || typed.filePath() == document.path())
        return typed.filePath();
    const QFileInfo completed(typed.filePath() + u'.' + dialog.defaultSuffix());
    const bool mayWrite = !completed.exists()
        || ask(parent, FileCommands::tr("%1 already exists.").arg(completed.fileName()), {},
               {FileCommands::tr("Replace"), FileCommands::tr("Cancel")})
            == 0;
    return mayWrite ? completed.filePath() : QString();
}

} // namespace

FileCommands::FileCommands(Workspace &workspace) : m_workspace(workspace)
{
    connect(&workspace, &Workspace::editorAdded, this, [this](Editor *editor) {
        const auto &file = m_files[editor] = std::make_unique<OpenFile>(m_workspace, *editor);
        connect(file.get(), &OpenFile::saved, this, [this, editor] { remember(editor); });
    });
    connect(&workspace, &Workspace::editorRemoved, this, [this](Editor *editor) {
        fileOf(editor).autosave().discard();
        m_files.erase(editor);
    });
    connect(&workspace, &Workspace::openRequested, this, [this](const QString &path) { open({path}); });
    addActions();
    addListMenus();
}

FileCommands::~FileCommands() = default;

void FileCommands::addActions()
{
    Workspace &workspace = m_workspace;
    workspace.addAction({.id = "file.open",
                         .text = tr("Open…"),
                         .menu = Menu::File,
                         .group = 10,
                         .keys = {Qt::CTRL | Qt::Key_O},
                         .icon = "folder",
                         .needsDocument = false},
                        [this] { chooseAndOpen(); });
    workspace.addAction(
        {.id = "file.save", .text = tr("Save"), .menu = Menu::File, .group = 20, .keys = {Qt::CTRL | Qt::Key_S}},
        [this] { save(m_workspace.editor()); });
    workspace.addAction({.id = "file.saveAs",
                         .text = tr("Save As…"),
                         .menu = Menu::File,
                         .group = 20,
                         .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_S}},
                        [this] { saveAs(m_workspace.editor()); });
    workspace.addAction({.id = "file.saveAll", .text = tr("Save All"), .menu = Menu::File, .group = 20},
                        [this] { saveAll(); });
    workspace.addAction({.id = "file.reload",
                         .text = tr("Reload from Disk"),
                         .menu = Menu::File,
                         .group = 20,
                         .enabled = [this] { return !m_workspace.document()->path().isEmpty(); }},
                        [this] { fileOf(m_workspace.editor()).disk().reloadMap(); });
    workspace.addAction(
        {.id = "file.close", .text = tr("Close"), .menu = Menu::File, .group = 90, .keys = {Qt::CTRL | Qt::Key_W}},
        [this] { close(m_workspace.editor()); });
}

void FileCommands::addListMenus()
{
    const auto addList = [this](const ActionSpec &spec, const std::function<void(QMenu &)> &fill) {
        auto *menu = new QMenu(m_workspace.window());
        m_workspace.addAction(spec)->setMenu(menu);
        connect(menu, &QMenu::aboutToShow, this, [menu, fill] {
            menu->clear();
            fill(*menu);
            if (menu->isEmpty())
                menu->addAction(tr("None yet"))->setEnabled(false);
        });
    };
    addList({.id = "file.recent", .text = tr("Open Recent"), .menu = Menu::File, .group = 10, .needsDocument = false},
            [this](QMenu &menu) {
                for (const QString &path : recentMaps())
                    menu.addAction(plainMenuText(QDir::toNativeSeparators(path)), this, [this, path] { open({path}); });
                if (menu.isEmpty())
                    return;
                menu.addSeparator();
                menu.addAction(tr("Clear List"), this, [this] {
                    clearRecentMaps();
                    emit recentMapsChanged();
                });
            });
    addList({.id = "file.versions",
             .text = tr("Earlier Versions"),
             .menu = Menu::File,
             .group = 20,
             .enabled = [this] { return !m_workspace.document()->path().isEmpty(); }},
            [this](QMenu &menu) {
                for (const SavedVersion &version :
                     savedVersions(dataFolder("versions"), m_workspace.document()->path())) {
                    const QString when = QLocale().toString(version.time.date(), QLocale::ShortFormat)
                        + version.time.toString("  HH:mm:ss");
                    menu.addAction(when, this,
                                   [this, version] { fileOf(m_workspace.editor()).restoreVersion(version.file); });
                }
            });
}

void FileCommands::chooseAndOpen()
{
    open(QFileDialog::getOpenFileNames(
        m_workspace.window(), tr("Open"), usualFolder(),
        tr("Maps (*.tmx *.tmj *.json *.map *.sav *.TMX *.TMJ *.JSON *.MAP *.SAV);;All files (*)")));
}

Editor *FileCommands::editorOf(const QString &path) const
{
    const auto found = std::ranges::find_if(m_workspace.editors(), [&](const Editor *editor) {
        return !editor->document().path().isEmpty() && storageKey(editor->document().path()) == storageKey(path);
    });
    return found == m_workspace.editors().end() ? nullptr : *found;
}

void FileCommands::open(const QStringList &paths)
{
    QStringList art;
    for (const QString &path : paths)
        (isArtFile(path) ? art : m_waiting).append(QFileInfo(path).absoluteFilePath());
    openNext();
    if (!art.isEmpty())
        emit m_workspace.imagesDropped(art);
}

void FileCommands::openNext()
{
    if (m_opening || m_waiting.isEmpty())
        return;
    const QString path = m_waiting.takeFirst();
    if (Editor *already = editorOf(path)) {
        m_workspace.setCurrent(already);
        openNext();
        return;
    }
    m_opening = true;
    const auto loaded = std::make_shared<std::pair<Result<Map>, std::vector<Error>>>();
    m_workspace.startTask(
        tr("Opening %1").arg(QFileInfo(path).fileName()),
        [path, loaded, options = usersLoadOptions()](Progress &progress) mutable {
            options.progress = &progress;
            options.warnings = &loaded->second;
            loaded->first = loadMap(path, options);
        },
        [this, path, loaded, stamp = DiskStamp::of(path)](bool cancelled) {
            if (cancelled)
                m_waiting.clear();
            else if (loaded->first)
                show(path, stamp, std::move(*loaded->first), loaded->second);
            else
                ask(m_workspace.window(), tr("The map could not be opened."), loaded->first.error().message(),
                    {tr("OK")});
            m_opening = false;
            openNext();
        });
}

void FileCommands::show(const QString &path, DiskStamp stamp, Map map, const std::vector<Error> &warnings)
{
    Editor *editor = m_workspace.addEditor(std::make_unique<Document>(std::move(map), path));
    fileOf(editor).disk().assume({{path, stamp}});
    remember(editor);
    if (!warnings.empty())
        m_workspace.notify(warnings.front());
}

void FileCommands::openRecovered(RecoveredWork work, const std::shared_ptr<RecoverySlot> &slot)
{
    if (Editor *stale = editorOf(work.origin.path); stale && !stale->document().isModified())
        m_workspace.removeEditor(stale);
    auto document = std::make_unique<Document>(std::move(work.map), work.origin.path);
    document->setUntitledName(work.origin.title);
    document->markUnsaved(forgettingTilesets(document->map(), work.unsavedTilesets));
    OpenFile &file = fileOf(m_workspace.addEditor(std::move(document)));
    file.disk().assume(work.origin.stamps);
    file.keepCopiesIn(slot);
}

void FileCommands::remember(Editor *editor)
{
    constexpr int kThumbnailDelay = 1500; // Milliseconds; the first frames get the cores to themselves.
    addRecentMap(editor->document().path());
    emit recentMapsChanged();
    QTimer::singleShot(kThumbnailDelay, this, [this, path = editor->document().path(), map = editor->document().map()] {
        runInBackground(
            this, [path, map] { return storeRecentThumbnail(path, map); }, [this](bool) { emit recentMapsChanged(); });
    });
}

void FileCommands::save(Editor *editor, const std::function<void()> &then)
{
    finishTyping(m_workspace);
    if (editor->document().path().isEmpty())
        saveAs(editor, then);
    else
        fileOf(editor).saveTo(editor->document().path(), then);
}

void FileCommands::saveAs(Editor *editor, const std::function<void()> &then)
{
    finishTyping(m_workspace);
    const QString path = chooseSavePath(m_workspace.window(), editor->document());
    if (path.isEmpty())
        return;
    if (const Editor *other = editorOf(path); other && other != editor)
        ask(editor, tr("%1 is open in another tab.").arg(other->document().title()),
            tr("Close that tab first, or choose another name."), {tr("OK")});
    else
        fileOf(editor).saveTo(path, then);
}

void FileCommands::saveAll()
{
    finishTyping(m_workspace);
    const auto next = std::ranges::find_if(m_workspace.editors(),
                                           [](const Editor *editor) { return editor->document().isModified(); });
    if (next == m_workspace.editors().end())
        return;
    Editor *editor = *next;
    if (editor->document().path().isEmpty())
        m_workspace.setCurrent(editor);
    save(editor, [this] { saveAll(); });
}

void FileCommands::close(Editor *editor, const std::function<void()> &then)
{
    if (QApplication::activeModalWidget()) // The second of two quick clicks on the tab's button.
        return;
    finishTyping(m_workspace);
    const auto remove = [this, target = QPointer(editor), then] {
        if (target)
            m_workspace.removeEditor(target);
        if (then)
            then();
    };
    if (!editor->document().isModified()) {
        remove();
        return;
    }
    m_workspace.setCurrent(editor);
    const int answer = ask(m_workspace.window(), tr("Save the changes to %1?").arg(editor->document().title()),
                           tr("If you do not, they are lost."), {tr("Save"), tr("Don't Save"), tr("Cancel")});
    if (answer == 0)
        save(editor, remove);
    else if (answer == 1)
        remove();
}

void FileCommands::closeAll(const std::function<void()> &then)
{
    finishTyping(m_workspace);
    // Modified maps go first, so that Cancel leaves the others open.
    const std::vector<Editor *> &editors = m_workspace.editors();
    const auto modified =
        std::ranges::find_if(editors, [](const Editor *editor) { return editor->document().isModified(); });
    if (modified != editors.end()) {
        close(*modified, [this, then] { closeAll(then); });
        return;
    }
    m_workspace.setCurrent(nullptr);
    while (!editors.empty())
        m_workspace.removeEditor(editors.back());
    then();
}

} // namespace lozenge
