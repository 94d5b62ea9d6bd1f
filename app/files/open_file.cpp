#include "app/files/open_file.h"

#include "core/project/external_tilesets.h"
#include "core/project/versions.h"
#include "widgets/controls.h"
#include "widgets/editor.h"
#include "widgets/settings.h"
#include "widgets/workspace.h"

#include <QPointer>

namespace lozenge {
namespace {

struct SaveOutcome {
    Result<> result;
    DiskStamps written;
};

SaveOutcome saveKeepingVersion(const Map &map, const QString &path, const SaveOptions &options, const QString &versions)
{
    DiskStamps before;
    for (const QString &file : unsavedTilesets(map, *options.onDisk) + QStringList{path})
        before.insert(file, DiskStamp::of(file));
    keepVersion(versions, path);
    SaveOutcome outcome{saveMap(map, path, options), {}};
    for (const QString &file : before.keys()) {
        if (const DiskStamp now = DiskStamp::of(file); outcome.result || now != before[file])
            outcome.written.insert(file, now);
    }
    return outcome;
}

} // namespace

OpenFile::OpenFile(Workspace &workspace, Editor &editor)
    : m_workspace(workspace), m_editor(editor), m_document(editor.document()), m_disk(workspace, editor)
{
    keepCopiesIn(RecoverySlot::create(dataFolder("recovery")));
}

void OpenFile::keepCopiesIn(std::shared_ptr<RecoverySlot> slot)
{
    m_autosave = std::make_unique<Autosave>(m_document, m_disk, std::move(slot));
    connect(m_autosave.get(), &Autosave::written, this, [this] { m_editor.hideBanner("recovery"); });
    connect(m_autosave.get(), &Autosave::failed, this, [this](const Error &error) {
        m_editor.showBanner("recovery",
                            {tr("No recovery copy could be written, so save often. %1").arg(error.message()), {}});
    });
}

void OpenFile::restoreVersion(const QString &versionFile)
{
    m_workspace.runTask(
        tr("Opening %1").arg(m_document.title()),
        [path = m_document.path(), versionFile, options = usersLoadOptions()](Progress &progress) mutable {
            options.progress = &progress;
            options.bytesFrom = versionFile;
            return loadMap(path, options);
        },
        [self = QPointer(this), this](Result<Map> map) {
            if (!self)
                return;
            if (!map) {
                m_workspace.notify(map.error());
                return;
            }
            // A version is of the map's file alone.
            for (const Cow<Tileset> &tileset : externalTilesets(m_document.map()))
                putExternalTileset(*map, tileset);
            m_document.apply(tr("Restore Earlier Version"), std::move(*map), Selection{m_document.selection().layerId});
            m_workspace.notify(Notice{tr("Restored. Save to keep it, or undo.")});
        });
}

bool OpenFile::acceptsLosses(const QString &path)
{
    const QStringList losses = lossesOnSaving(m_document.map(), path);
    if (losses.isEmpty() || losses == m_acceptedLosses)
        return true;
    if (ask(&m_editor, tr("%1 cannot hold all of this map.").arg(QFileInfo(path).fileName()), losses.join(u'\n'),
            {tr("Save Anyway"), tr("Cancel")})
        != 0)
        return false;
    m_acceptedLosses = losses;
    return true;
}

/// Save As has already asked about any other map file.
bool OpenFile::acceptsReplacing(const QString &path)
{
    QStringList files = unsavedTilesets(m_document.map(), m_disk.onDisk());
    if (path == m_document.path())
        files.append(path);
    return std::ranges::all_of(files, [&](const QString &file) {
        const QString details = file == path
            ? tr("Saving replaces those changes. You could bring them back from File > Earlier Versions.")
            : tr("Saving the map replaces those changes with your own changes to this tileset.");
        return !m_disk.hasForeignChanges(file)
            || ask(&m_editor, tr("%1 was changed by another program.").arg(QFileInfo(file).fileName()), details,
                   {tr("Replace"), tr("Cancel")})
            == 0;
    });
}

void OpenFile::saveTo(const QString &path, const std::function<void()> &then)
{
    if (!acceptsLosses(path) || !acceptsReplacing(path))
        return;
    const Map map = m_document.map();
    const auto outcome = std::make_shared<SaveOutcome>(SaveOutcome{failure(tr("the save was not finished"), path), {}});
    m_workspace.startTask(
        tr("Saving %1").arg(QFileInfo(path).fileName()),
        [path, map, outcome, onDisk = m_disk.onDisk(), versions = dataFolder("versions")](Progress &progress) {
            *outcome = saveKeepingVersion(map, path, {.onDisk = &onDisk, .progress = &progress}, versions);
        },
        // Cancel may come too late to stop the write, so the outcome decides.
        [self = QPointer(this), this, path, map, outcome, then, revision = m_document.revision()](bool cancelled) {
            if (!self)
                return;
            if (outcome->result)
                m_document.markSaved(path, map, revision);
            m_disk.noteWritten(map, outcome->written);
            if (!outcome->result) {
                if (!cancelled)
                    ask(&m_editor, tr("The map was not saved."), outcome->result.error().message(), {tr("OK")});
                return;
            }
            emit saved(path);
            if (then)
                then();
        });
}

} // namespace lozenge
