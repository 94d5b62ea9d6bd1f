#include "widgets/tilesets/art_dialogs.h"

#include "core/base/tr.h"
#include "core/edit/tilesets/art_files.h"
#include "core/edit/tilesets/tileset_edits.h"
#include "widgets/recent_maps.h"
#include "widgets/workspace.h"

#include <QAction>
#include <QFileDialog>
#include <QImageReader>
#include <QRegularExpression>
#include <QSettings>

namespace lozenge {
namespace {

constexpr QLatin1StringView kArtFolderKey{"folders/art"};

QStringList runArtDialog(QFileDialog &dialog)
{
    if (dialog.exec() != QDialog::Accepted)
        return {};
    QSettings().setValue(kArtFolderKey, dialog.directory().path());
    return dialog.selectedFiles();
}

QStringList askToOpenArt(const Workspace &workspace, const QString &title, const QString &filter,
                         QFileDialog::FileMode mode)
{
    QFileDialog dialog(workspace.window(), title, artFolder(workspace), filter + ";;" + Tr::tr("All files (*)"));
    dialog.setFileMode(mode);
    return runArtDialog(dialog);
}

} // namespace

QString artFolder(const Workspace &workspace)
{
    const bool hasFile = workspace.document() && !workspace.document()->path().isEmpty();
    return hasFile ? dialogFolder(workspace) : QSettings().value(kArtFolderKey, dialogFolder(workspace)).toString();
}

QString imageFilter()
{
    return Tr::tr("Images (*.%1)").arg(QString::fromLatin1(QImageReader::supportedImageFormats().join(" *.")));
}

QString tilesetFilter() { return nameFilter(Tr::tr("Tilesets"), formats(FileKind::Tileset, FormatUse::Open)); }

QString templateFilter() { return nameFilter(Tr::tr("Templates"), formats(FileKind::Template, FormatUse::Open)); }

QStringList askForArtFiles(const Workspace &workspace, const QString &title, const QString &filter)
{
    return askToOpenArt(workspace, title, filter, QFileDialog::ExistingFiles);
}

QString askForArtFile(const Workspace &workspace, const QString &title, const QString &filter)
{
    return askToOpenArt(workspace, title, filter, QFileDialog::ExistingFile).value(0);
}

QString askWhereToSave(const Workspace &workspace, const QString &title, const QString &name, FileKind kind)
{
    const QString base = name.left(80).replace(
        QRegularExpression(QStringLiteral("[^\\w -]"), QRegularExpression::UseUnicodePropertiesOption), "_");
    const std::vector<SharedFormat> offered = formats(kind, FormatUse::Save);
    const QStringList suffixes = suffixesOf(offered);
    QFileDialog dialog(workspace.window(), title, artFolder(workspace),
                       nameFilter(kind == FileKind::Tileset ? Tr::tr("Tilesets") : Tr::tr("Templates"), offered));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffixes.first());
    dialog.selectFile(base + u'.' + suffixes.first());
    return runArtDialog(dialog).value(0);
}

bool exportTileset(Workspace &workspace, Gid firstGid)
{
    Document &document = *workspace.document();
    const QString path = askWhereToSave(workspace, Tr::tr("Save Tileset As"),
                                        findTileset(document.map(), firstGid)->name, FileKind::Tileset);
    if (path.isEmpty())
        return false;
    Library &library = workspace.library();
    if (library.identify(path) == library.identify(findTileset(document.map(), firstGid)->source.path)) {
        workspace.action("file.save")->trigger();
        return true;
    }
    Result<Map> map = withTilesetInFile(document.map(), firstGid, path);
    if (!map) {
        workspace.notify(map.error());
        return false;
    }
    if (const std::optional<SharedFile> known = library.find(path); known && known->value.index() == 0) {
        Cow<Tileset> &written = std::ranges::find(map->tilesets, firstGid, &MapTileset::firstGid)->tileset;
        written.edit().renumberings = std::get<0>(known->value)->renumberings;
        library.noteWritten(written, DiskStamp::of(path));
    }
    document.apply(Tr::tr("Save Tileset As"), std::move(*map));
    workspace.notify(Notice{Tr::tr("Saved %1. The map now refers to it.").arg(path)});
    return true;
}

} // namespace lozenge
