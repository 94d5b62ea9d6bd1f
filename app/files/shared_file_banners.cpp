#include "app/files/shared_file_banners.h"

#include "core/base/tr.h"
#include "core/project/versions.h"
#include "widgets/editor.h"
#include "widgets/settings.h"
#include "widgets/workspace.h"

#include <QTemporaryFile>

namespace lozenge {
namespace {

Banner bannerFor(Document &document, const SharedFile &file)
{
    const QString &path = file.path();
    const QString name = QFileInfo(path).fileName();
    const auto keepMine = [&document, path] { document.library().keepMine(&document, path); };
    if (file.trouble == SharedFile::Trouble::Conflict) {
        return {Tr::tr("%1 was changed by another program, and you have changes of your own.").arg(name),
                {{Tr::tr("Load Theirs"), [&document, path] { loadTheirs(document, path); }},
                 {Tr::tr("Keep Mine"), keepMine}}};
    }
    return {QFileInfo::exists(path)
                ? Tr::tr("%1 cannot be read, so its last good version stays in use: %2").arg(name, file.cause)
                : Tr::tr("%1 is no longer on disk, so its last version stays in use.").arg(name),
            {{Tr::tr("Write It with the Next Save"), keepMine}, {Tr::tr("Ignore"), {}}}};
}

class SharedFileBanners : public QObject {
public:
    explicit SharedFileBanners(Workspace &workspace) : QObject(&workspace), m_workspace(workspace)
    {
        connect(&workspace.library(), &Library::changed, this, &SharedFileBanners::update);
        connect(&workspace, &Workspace::documentChanged, this, &SharedFileBanners::update);
        connect(&workspace, &Workspace::mapChanged, this, [this](const Map &before) {
            if (m_workspace.document()->map().tilesets != before.tilesets)
                update();
        });
        connect(&workspace, &Workspace::editorRemoved, this, [this](const Editor *editor) { m_shown.remove(editor); });
    }

private:
    void update()
    {
        Editor *editor = m_workspace.editor();
        if (!editor)
            return;
        const Library &library = m_workspace.library();
        std::vector<SharedFile> troubled = library.unsettled();
        std::erase_if(troubled, [](const SharedFile &file) { return file.trouble == SharedFile::Trouble::None; });
        QSet<QString> used;
        for (const QString &path : troubled.empty() ? QStringList() : sharedFilesOf(editor->document().map()))
            used.insert(library.identify(path));
        QHash<QString, QString> before = std::exchange(m_shown[editor], {});
        for (const SharedFile &file : troubled) {
            if (!used.contains(library.identify(file.path())))
                continue;
            const Banner banner = bannerFor(editor->document(), file);
            const QString key = "disk " + file.path();
            if (before.take(key) != banner.text)
                editor->showBanner(key, banner);
            m_shown[editor].insert(key, banner.text);
        }
        for (const QString &key : before.keys())
            editor->hideBanner(key);
    }

    Workspace &m_workspace;
    QHash<const Editor *, QHash<QString, QString>> m_shown; ///< Texts by key, so that one that was ignored stays away.
};

} // namespace

void installSharedFileBanners(Workspace &workspace) { new SharedFileBanners(workspace); }

void loadTheirs(Document &document, const QString &path)
{
    const std::optional<SharedFile> file = document.library().find(path);
    if (!file)
        return;
    // Undo still has them if this fails. A version spells its references as from the file's own folder.
    QTemporaryFile beside(QFileInfo(path).path() + "/.XXXXXX." + QFileInfo(path).suffix());
    if (file->edited && beside.open()) {
        beside.close();
        std::ignore = saveValue(file->value, beside.fileName()).and_then([&] {
            return keepVersion(dataFolder("versions"), path, beside.fileName());
        });
    }
    document.editFile(Tr::tr("Reload %1").arg(QFileInfo(path).fileName()), file->onDisk);
}

} // namespace lozenge
