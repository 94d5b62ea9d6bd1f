#include "app/files/file_commands.h"

#include "app/files/shared_file_banners.h"
#include "app/termination.h"
#include "core/base/background.h"
#include "core/formats/format_table.h"
#include "core/project/project.h"
#include "core/project/versions.h"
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
    const std::optional<FileKind> kind = kindOfFile(path);
    return kind ? kind == FileKind::Template
                : QImageReader::supportedImageFormats().contains(QFileInfo(path).suffix().toLower().toUtf8());
}

/// A field hands its text to the map only when it loses the focus.
void finishTyping(const Workspace &workspace)
{
    if (workspace.editor())
        workspace.editor()->setFocus();
}

/// Empty when cancelled.
QString chooseSavePath(const Workspace &workspace, const Document &document)
{
    QWidget *parent = workspace.window();
    const std::vector<SharedFormat> writers = formats(FileKind::Map, FormatUse::Save);
    // A map that is made for a game starts in that game's format, if this can hold it.
    const auto games = std::ranges::find_if(writers, [&, map = document.ownMap()](const SharedFormat &format) {
        return document.path().isEmpty() && map.game && format->adopt && format->losses(map, {}).isEmpty();
    });
    const QString suffix = games == writers.end() ? QStringLiteral("tmx") : (*games)->suffixes.first();
    const QFileInfo start(document.path().isEmpty() ? dialogFolder(workspace) + u'/' + document.title() + u'.' + suffix
                                                    : document.path());
    QFileDialog dialog(parent, FileCommands::tr("Save As"), start.path());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    QStringList filters;
    for (const SharedFormat &format : writers)
        filters.append(nameFilter(format->name, {format}));
    const SharedFormat present = findFormat(FileKind::Map, FormatUse::Save, start.filePath());
    const qsizetype chosen = present ? std::ranges::find(writers, present) - writers.begin() : 0;
    dialog.setNameFilters(filters);
    dialog.selectNameFilter(filters[chosen]);
    dialog.setDefaultSuffix(writers[chosen]->suffixes.first());
    dialog.selectFile(start.fileName());
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, [&](const QString &filter) {
        dialog.setDefaultSuffix(writers[std::max<qsizetype>(0, filters.indexOf(filter))]->suffixes.first());
    });
    if (dialog.exec() != QDialog::Accepted)
        return {};
    // The dialog takes whatever follows a dot for a suffix, as in "level 1.2" or "town.png".
    const QFileInfo typed(dialog.selectedFiles().value(0));
    if (findFormat(FileKind::Map, FormatUse::Save, typed.filePath()) || typed.filePath() == document.path())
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
        connect(file.get(), &OpenFile::renumbered, this, &FileCommands::followRenumbering);
    });
    connect(&workspace, &Workspace::editorRemoved, this, [this](Editor *editor) {
        fileOf(editor).autosave().discard();
        m_files.erase(editor);
    });
    connect(&workspace, &Workspace::openRequested, this, [this](const QString &path) { open({path}); });
    addActions();
    addListMenus();
    installSharedFileBanners(workspace);
    onTermination(this, [this] { flushRecovery(); });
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
    workspace.addAction({.id = "file.save",
                         .text = tr("Save"),
                         .menu = Menu::File,
                         .group = 20,
                         .keys = {Qt::CTRL | Qt::Key_S},
                         .forTilesets = true},
                        [this] { save(m_workspace.editor()); });
    workspace.addAction({.id = "file.saveAs",
                         .text = tr("Save As…"),
                         .menu = Menu::File,
                         .group = 20,
                         .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_S}},
                        [this] { saveAs(m_workspace.editor()); });
    workspace.addAction(
        {.id = "file.saveAll", .text = tr("Save All"), .menu = Menu::File, .group = 20, .forTilesets = true},
        [this] { saveAll(); });
    workspace.addAction({.id = "file.reload",
                         .text = tr("Reload from Disk"),
                         .menu = Menu::File,
                         .group = 20,
                         .enabled = [this] { return !m_workspace.document()->path().isEmpty(); },
                         .forTilesets = true},
                        [this] { fileOf(m_workspace.editor()).reload(); });
    workspace.addAction({.id = "file.close",
                         .text = tr("Close"),
                         .menu = Menu::File,
                         .group = 90,
                         .keys = {Qt::CTRL | Qt::Key_W},
                         .forTilesets = true},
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
             .enabled = [this] { return !m_workspace.document()->path().isEmpty(); },
             .forTilesets = true},
            [this](QMenu &menu) {
                const Document &document = *m_workspace.document();
                addVersions(menu, document.path());
                for (const QString &path : document.isTileset() ? QStringList() : sharedFilesOf(document.map())) {
                    if (!savedVersions(dataFolder("versions"), path).isEmpty())
                        addVersions(*menu.addMenu(plainMenuText(QFileInfo(path).fileName())), path);
                }
            });
}

void FileCommands::addVersions(QMenu &menu, const QString &path)
{
    for (const SavedVersion &version : savedVersions(dataFolder("versions"), path)) {
        const QString when =
            QLocale().toString(version.time.date(), QLocale::ShortFormat) + version.time.toString("  HH:mm:ss");
        menu.addAction(when, this,
                       [this, path, version] { fileOf(m_workspace.editor()).restoreVersion(path, version.file); });
    }
}

void FileCommands::chooseAndOpen()
{
    std::vector<SharedFormat> readers = formats(FileKind::Map, FormatUse::Open);
    readers.append_range(formats(FileKind::Tileset, FormatUse::Open));
    readers.push_back(std::make_shared<const FileFormat>(FileFormat{.suffixes = {"world"}}));
    open(QFileDialog::getOpenFileNames(m_workspace.window(), tr("Open"), dialogFolder(m_workspace),
                                       nameFilter(tr("Maps, tilesets and worlds"), readers) + ";;"
                                           + tr("All files (*)")));
}

Editor *FileCommands::editorOf(const QString &path) const
{
    const auto found = std::ranges::find(m_workspace.editors(), m_workspace.project()->documentOf(path),
                                         [](const Editor *editor) { return &editor->document(); });
    return found == m_workspace.editors().end() ? nullptr : *found;
}

void FileCommands::open(const QStringList &paths)
{
    QStringList art;
    for (const QString &given : paths) {
        if (const QString path = QFileInfo(given).absoluteFilePath(); !m_workspace.offerToOpeners(path))
            (isArtFile(path) ? art : m_waiting).append(path);
    }
    openNext();
    if (!art.isEmpty())
        emit m_workspace.imagesDropped(art);
}

void FileCommands::drop(QStringList paths)
{
    const auto tilesets = std::ranges::stable_partition(paths, [this](const QString &path) {
        return kindOfFile(path) != FileKind::Tileset || (m_workspace.document() && m_workspace.document()->isTileset());
    });
    open({paths.begin(), tilesets.begin()});
    if (!tilesets.empty())
        emit m_workspace.imagesDropped({tilesets.begin(), tilesets.end()});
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
    struct Loaded {
        Result<std::variant<Map, Cow<Tileset>>> content;
        std::vector<Error> warnings;
    };
    const auto loaded = std::make_shared<Loaded>();
    const DiskStamp stamp = DiskStamp::of(path);
    m_workspace.startTask(
        tr("Opening %1").arg(QFileInfo(path).fileName()),
        [path, loaded, options = m_workspace.loadOptions()](Progress &progress) mutable {
            options.progress = &progress;
            options.warnings = &loaded->warnings;
            if (kindOfFile(path) == FileKind::Tileset)
                loaded->content =
                    loadTileset(path, options).transform([](Tileset read) { return Cow(std::move(read)); });
            else
                loaded->content = loadMap(path, options);
        },
        [this, path, loaded, stamp](bool cancelled) {
            if (cancelled) {
                m_waiting.clear();
            } else if (!loaded->content) {
                ask(m_workspace.window(), tr("%1 could not be opened.").arg(QFileInfo(path).fileName()),
                    loaded->content.error().message(), {tr("OK")});
            } else if (Map *map = std::get_if<Map>(&*loaded->content)) {
                show(std::make_unique<Document>(std::move(*map), path, m_workspace.project()), stamp, loaded->warnings);
            } else {
                show(Document::ofTileset(std::get<1>(*loaded->content), m_workspace.project()), stamp,
                     loaded->warnings);
            }
            m_opening = false;
            openNext();
        });
}

void FileCommands::show(std::unique_ptr<Document> document, DiskStamp stamp, const std::vector<Error> &warnings)
{
    // Of many maps that are opened together, only the last is looked at.
    const bool isLast = m_waiting.isEmpty() || !m_workspace.editor();
    Editor *editor = m_workspace.addEditor(std::move(document), isLast);
    fileOf(editor).disk().agree(stamp);
    if (isLast && !editor->document().isTileset())
        remember(editor);
    if (!warnings.empty())
        m_workspace.notify(warnings.front());
}

void FileCommands::openRecovered(RecoveredWork work, const std::shared_ptr<RecoverySlot> &slot)
{
    if (Editor *stale = editorOf(work.origin.path); stale && !stale->document().isModified())
        m_workspace.removeEditor(stale);
    const WorkOrigin origin = work.origin;
    OpenFile &file = fileOf(m_workspace.addEditor(restoredDocument(std::move(work), m_workspace.project())));
    if (origin.stamps.contains(origin.path))
        file.disk().agree(origin.stamps[origin.path]);
    file.keepCopiesIn(slot);
}

void FileCommands::followRenumbering(const DiskStamps &before, const DiskStamps &after)
{
    for (const auto [path, stamp] : before.asKeyValueRange()) {
        if (Editor *editor = editorOf(path); editor && after.contains(path) && fileOf(editor).disk().stamp() == stamp) {
            fileOf(editor).disk().agree(after[path]);
            editor->document().markRenumbered();
        }
    }
}

void FileCommands::flushRecovery()
{
    for (const auto &[editor, file] : m_files)
        file->autosave().flush();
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
        fileOf(editor).saveTo(editor->document().isTileset() ? QString() : editor->document().path(), then);
}

void FileCommands::saveChanges(Editor *editor, const std::function<void()> &then)
{
    if (editor->document().needsWriting())
        save(editor, then);
    else
        fileOf(editor).saveTo({}, then);
}

void FileCommands::saveAs(Editor *editor, const std::function<void()> &then)
{
    finishTyping(m_workspace);
    const QString path = chooseSavePath(m_workspace, editor->document());
    if (path.isEmpty())
        return;
    if (const Editor *other = editorOf(path); other && other != editor)
        ask(editor, tr("%1 is open in another tab.").arg(other->document().title()),
            tr("Close that tab first, or choose another name."), {tr("OK")});
    else
        fileOf(editor).saveTo(path, then);
}

void FileCommands::saveAll(const std::function<void()> &then)
{
    finishTyping(m_workspace);
    const auto next = std::ranges::find_if(m_workspace.editors(),
                                           [](const Editor *editor) { return editor->document().isModified(); });
    if (next == m_workspace.editors().end()) {
        if (then)
            then();
        return;
    }
    Editor *editor = *next;
    if (editor->document().path().isEmpty())
        m_workspace.setCurrent(editor);
    saveChanges(editor, [this, then] { saveAll(then); });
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
    QString lost = tr("If you do not, they are lost.");
    for (const SharedFile &file : unsavedFilesOf(editor->document())) {
        if (!editor->document().isTileset() && m_workspace.library().hasEditsBy(&editor->document(), file.path()))
            lost += u'\n' + tr("So are the changes made here to %1.").arg(QFileInfo(file.path()).fileName());
    }
    const int answer = ask(m_workspace.window(), tr("Save the changes to %1?").arg(editor->document().title()), lost,
                           {tr("Save"), tr("Don't Save"), tr("Cancel")});
    if (answer == 0)
        saveChanges(editor, remove);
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
