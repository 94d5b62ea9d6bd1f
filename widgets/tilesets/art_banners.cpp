#include "widgets/tilesets/art_banners.h"

#include "core/edit/tilesets/tileset_edits.h"
#include "core/formats/map_file.h"
#include "widgets/editor.h"
#include "widgets/tilesets/art_dialogs.h"
#include "widgets/workspace.h"

namespace lozenge {

ArtBanners::ArtBanners(Workspace &workspace, Editor &editor)
    : QObject(&editor), m_workspace(workspace), m_editor(editor)
{
    // Listing the files reads every object, so it waits for a pause.
    m_edited.setSingleShot(true);
    m_edited.setInterval(150);
    m_edited.callOnTimeout(this, &ArtBanners::offerToLocate);
    connect(&editor.document(), &Document::mapChanged, this, [this] {
        offerToAdjust();
        m_edited.start();
    });
    offerToAdjust();
    offerToLocate();
}

void ArtBanners::offerToAdjust()
{
    const Map &map = m_editor.document().map();
    const auto entry =
        std::ranges::find_if(map.tilesets, [](const MapTileset &each) { return misfitsImage(*each.tileset); });
    const QString text = entry == map.tilesets.end()
        ? QString()
        : tr("The image of tileset “%1” has changed in size, so cells may show other tiles than they did.")
              .arg(entry->tileset->name);
    if (std::exchange(m_misfit, text) == text)
        return;
    if (text.isEmpty()) {
        m_editor.hideBanner("misfit");
        return;
    }
    const auto settling = [this](const QString &step, void (*settle)(Map &, Gid)) {
        return [this, step, settle] {
            m_editor.document().run(step, changing([settle](Map &edited) {
                                        const auto misfit =
                                            std::ranges::find_if(edited.tilesets, [](const MapTileset &each) {
                                                return misfitsImage(*each.tileset);
                                            });
                                        if (misfit != edited.tilesets.end())
                                            settle(edited, misfit->firstGid);
                                    }));
        };
    };
    m_editor.showBanner("misfit",
                        {text,
                         {{tr("Keep Tiles in Place"), settling(tr("Renumber Tiles"), adjustToImage)},
                          {tr("Keep Their Numbers"), settling(tr("Keep Tile Numbers"), keepTileIds)},
                          {tr("Ignore"), {}}}});
}

void ArtBanners::offerToLocate()
{
    std::vector<ArtFile> files = artFilesOf(m_editor.document().map());
    std::erase_if(files, [](const ArtFile &file) { return !file.missing; });
    QStringList missing;
    for (const ArtFile &file : files)
        missing.append(file.path);
    if (std::exchange(m_missing, missing) == missing)
        return;
    if (missing.isEmpty()) {
        m_editor.hideBanner("missingArt");
        return;
    }
    const ArtFile first = files.front();
    const QString name = QFileInfo(first.path).fileName();
    QString text = mayLookFor(first.path) && QFileInfo::exists(first.path)
        ? tr("%1 cannot be read.").arg(name)
        : tr("%1 was not found in %2.").arg(name, QFileInfo(first.path).path());
    if (missing.size() > 1)
        text += u' ' + tr("%L1 files are missing in all.").arg(missing.size());
    m_editor.showBanner("missingArt", {text, {{tr("Locate…"), [this, first] { locate(first); }}, {tr("Ignore"), {}}}});
}

void ArtBanners::locate(const ArtFile &file)
{
    const QStringList filters{tilesetFilter(), templateFilter(), imageFilter()};
    const QString title = tr("Locate %1").arg(QFileInfo(file.path).fileName());
    const QString path = askForArtFile(m_workspace, title, filters[static_cast<int>(file.kind)]);
    // The banner comes back, and goes again once nothing is missing.
    m_missing.clear();
    offerToLocate();
    if (path.isEmpty())
        return;
    m_editor.document().run(title,
                            [file, path, options = m_workspace.loadOptions()](Map map, const Selection &, Progress &) {
                                return relocate(std::move(map), file, path, options);
                            });
}

} // namespace lozenge
