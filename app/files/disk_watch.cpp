#include "app/files/disk_watch.h"

#include "core/formats/map_file.h"
#include "core/merge/version_files.h"
#include "core/project/file_watcher.h"
#include "core/project/project.h"
#include "widgets/editor.h"
#include "widgets/workspace.h"

#include <QPointer>

namespace lozenge {
namespace {

constexpr QLatin1StringView kDiskBanner{"disk"};

} // namespace

DiskWatch::DiskWatch(Workspace &workspace, Editor &editor)
    : m_workspace(workspace), m_editor(editor), m_document(editor.document()), m_stamp(DiskStamp::of(m_document.path()))
{
    connect(&workspace.watcher(), &FileWatcher::checked, this, &DiskWatch::check);
}

bool DiskWatch::hasForeignChanges() const
{
    const DiskStamp now = DiskStamp::of(m_document.path());
    return now.exists() && now != m_stamp;
}

void DiskWatch::check()
{
    if (m_document.path().isEmpty() || m_document.isTileset())
        return;
    if (m_workspace.isBusy()) { // Another map is being reloaded.
        m_workspace.watcher().checkSoon();
        return;
    }
    const DiskStamp now = DiskStamp::of(m_document.path());
    if (now == m_stamp) {
        if (m_announced && m_unedited)
            m_document.markSaved(m_document.path(), m_document.savedMap(), *m_unedited);
        if (m_announced)
            agree(now);
    } else if (std::exchange(m_announced, now) != now) {
        react();
    }
}

void DiskWatch::react()
{
    const QString name = m_document.title();
    if (!m_announced->exists()) {
        lose();
        m_editor.showBanner(kDiskBanner,
                            {tr("%1 is no longer on disk. Save to write it again.").arg(name), {{tr("OK"), {}}}});
    } else if (m_document.hasOwnChanges() && m_unedited != m_document.revision()) {
        m_editor.showBanner(kDiskBanner,
                            {tr("%1 was changed by another program, and you have changes of your own.").arg(name),
                             {{tr("Merge"), [this] { mergeTheirs(); }},
                              {tr("Load Theirs"), [this] { reloadMap(); }},
                              {tr("Keep Mine"), [this] { keepMine(); }}}});
    } else {
        reloadMap();
    }
}

void DiskWatch::lose()
{
    if (!m_document.hasOwnChanges())
        m_unedited = m_document.revision();
    m_document.markUnsaved();
}

void DiskWatch::refuse(const Error &error)
{
    lose();
    m_announced = DiskStamp::of(m_document.path());
    m_editor.showBanner(kDiskBanner,
                        {tr("The file on disk cannot be read, so your version stays open. %1").arg(error.message()),
                         {{tr("Keep Mine"), [this] { keepMine(); }}}});
}

void DiskWatch::keepMine()
{
    agree(m_announced.value_or(m_stamp));
    m_document.markUnsaved();
}

void DiskWatch::agree(DiskStamp stamp)
{
    m_stamp = stamp;
    m_announced.reset();
    m_unedited.reset();
    m_editor.hideBanner(kDiskBanner);
    m_workspace.watcher().checkSoon();
}

void DiskWatch::mergeTheirs()
{
    m_announced.reset(); // If it fails or is cancelled, the question comes back.
    m_workspace.watcher().checkSoon();
    const QString path = m_document.path();
    const auto adopt = [self = QPointer(this), stamp = DiskStamp::of(path), old = m_stamp, base = m_document.savedMap(),
                        path](const Map &theirs, bool forward) {
        if (!self)
            return;
        self->agree(forward ? stamp : old);
        self->m_document.markSaved(path, forward ? theirs : base, -1);
    };
    m_document.run(tr("Merge"),
                   [path, adopt, base = m_document.savedMap(), library = m_workspace.project()->library(),
                    options = m_workspace.loadOptions()](const Map &ours, const Selection &,
                                                         Progress &) mutable -> Result<Edited> {
                       const Result<Map> onDisk = loadMap(path, options);
                       if (!onDisk)
                           return std::unexpected(onDisk.error());
                       Map theirs = *onDisk;
                       library->conform(base);
                       library->conform(theirs);
                       return mergeMaps(base, ours, theirs).and_then([&](const Merged &merged) {
                           const Result<> recorded =
                               merged.theirs ? saveConflicts({merged.ours, *merged.theirs, {}}, path) : Result<>();
                           return recorded.transform([&] {
                               Edited edited(merged.ours);
                               edited.effect = std::bind_front(adopt, *onDisk);
                               edited.isFollowed = true;
                               return edited;
                           });
                       });
                   });
}

void DiskWatch::reloadMap()
{
    const QString path = m_document.path();
    const DiskStamp stamp = DiskStamp::of(path);
    m_workspace.runTask(
        tr("Opening %1").arg(m_document.title()),
        [path, options = m_workspace.loadOptions()](Progress &progress) mutable {
            options.progress = &progress;
            return loadMap(path, options);
        },
        [self = QPointer(this), this, path, stamp](const Result<Map> &loaded) {
            if (!self)
                return;
            if (!loaded) {
                refuse(loaded.error());
                return;
            }
            agree(stamp);
            m_document.replace(tr("Reload"), *loaded);
            m_document.markSaved(path, *loaded, m_document.revision());
        });
}

} // namespace lozenge
