#include "widgets/tilesets/art_import.h"

#include "core/base/tr.h"
#include "core/edit/layer_edits.h"
#include "core/edit/tiles/gid_translator.h"
#include "core/edit/tilesets/art_files.h"
#include "core/edit/tilesets/slicing.h"
#include "core/formats/map_file.h"
#include "widgets/canvas/canvas.h"
#include "widgets/objects/template_actions.h"
#include "widgets/tilesets/import_dialog.h"
#include "widgets/welcome/new_maps.h"
#include "widgets/workspace.h"

#include "core/formats/format_table.h"
#include <QFileInfo>

namespace lozenge {
namespace {

template <class Thing>
void loadEach(Workspace &workspace, const QStringList &paths, const std::function<Result<Thing>(const QString &)> &load,
              const std::function<void(const QList<Thing> &)> &then)
{
    if (paths.isEmpty())
        return;
    workspace.runTask(
        Tr::tr("Opening %1").arg(QFileInfo(paths.first()).fileName()),
        [paths, load](Progress &progress) -> Result<QList<Thing>> {
            QList<Thing> things;
            for (const QString &path : paths) {
                Result<Thing> thing = load(path);
                if (!thing)
                    return std::unexpected(thing.error());
                things.append(std::move(*thing));
                if (!advance(&progress, static_cast<double>(things.size()) / static_cast<double>(paths.size())))
                    break;
            }
            return things;
        },
        [&workspace, then](const Result<QList<Thing>> &things) {
            if (things)
                then(*things);
            else
                workspace.notify(things.error());
        });
}

/// `spec` is the grid of the map that is made when none is open.
void withMapForArt(Workspace &workspace, const GridSpec &spec, const std::function<void()> &then)
{
    if (workspace.document()) {
        then();
        return;
    }
    Map map;
    map.spec = spec;
    map.width = map.height = 32;
    for (const QString &name : {Tr::tr("Ground"), Tr::tr("Props")})
        map.layers.push_back(map.makeLayer(LayerKind::Tiles, name));
    openUntitled(workspace, Tr::tr("Untitled"), [map] { return map; }, then);
}

/// Leaves `sample`, a tile of the first, in the brush. Another `spec` than the map's takes the starter art away.
void addAndChoose(Workspace &workspace, const std::vector<Tileset> &tilesets, int sample, const GridSpec &spec)
{
    Document &document = *workspace.document();
    Map map = document.map();
    if (std::exchange(map.spec, spec) != spec)
        map.tilesets.clear();
    const std::size_t had = map.tilesets.size();
    QList<Gid> firstGids;
    for (const Tileset &tileset : tilesets)
        firstGids.append(adoptTileset(map, Cow(tileset)));
    if (map.tilesets.size() == had)
        workspace.notify(Notice{Tr::tr("The map has “%1” already.").arg(tilesets.front().name)});
    const bool otherCells = spec != document.map().spec;
    document.apply(Tr::tr("Add Tileset"), std::move(map));
    if (otherCells)
        workspace.canvas()->fitMap();
    if (tilesets.front().hasTile(sample))
        document.setBrush({Stamp::of(firstGids.first() + static_cast<Gid>(sample))});
    if (workspace.toolId() != u"placeObject")
        workspace.setTool("brush");
    emit workspace.panelRequested("tiles");
    emit workspace.tilesFocused(firstGids.first(), {});
}

void askHowToImport(Workspace &workspace, const QList<ImageRef> &images)
{
    const Document *document = workspace.document();
    auto *dialog = new ImportDialog(workspace.window(), images, document ? &document->map() : nullptr);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QDialog::accepted, &workspace, [&workspace, dialog] {
        const std::vector<Tileset> tilesets = dialog->tilesets();
        if (dialog->use() != ImportDialog::Use::ImageLayers) {
            withMapForArt(workspace, dialog->spec(),
                          [&workspace, tilesets, sample = dialog->sampleTile(), spec = dialog->spec()] {
                              addAndChoose(workspace, tilesets, sample, spec);
                          });
            return;
        }
        QList<ImageRef> chosen;
        for (const Tileset &tileset : tilesets)
            chosen.append(tileset.image);
        addImageLayers(workspace, chosen);
    });
    dialog->open();
}

} // namespace

void loadImages(Workspace &workspace, const QStringList &paths,
                const std::function<void(const QList<ImageRef> &)> &then)
{
    loadEach<ImageRef>(workspace, paths, loadImageFile, then);
}

void addTilesetFiles(Workspace &workspace, const QStringList &paths)
{
    const auto load = [options = workspace.loadOptions()](const QString &path) { return loadTileset(path, options); };
    loadEach<Tileset>(workspace, paths, load, [&workspace](const QList<Tileset> &tilesets) {
        withMapForArt(workspace, guessGrid(tilesets.first()), [&workspace, tilesets] {
            addAndChoose(workspace, {tilesets.begin(), tilesets.end()}, firstDrawnTile(tilesets.first()),
                         workspace.document()->map().spec);
        });
    });
}

void addImageLayers(Workspace &workspace, const QList<ImageRef> &images)
{
    Document &document = *workspace.document();
    Map map = document.map();
    int current = document.selection().layerId;
    for (const ImageRef &image : images) {
        Layer layer = map.makeLayer(LayerKind::Image, QFileInfo(image.file.path).completeBaseName());
        layer.image = image;
        current = addLayer(map, std::move(layer), current);
    }
    document.apply(Tr::tr("New Image Layer"), std::move(map), Selection{.layerId = current});
}

void importArt(Workspace &workspace, const QStringList &paths)
{
    QStringList images;
    QStringList tilesets;
    QStringList templates;
    for (const QString &path : paths) {
        const std::optional<FileKind> kind = kindOfFile(path);
        (kind == FileKind::Tileset ? tilesets : kind == FileKind::Template ? templates : images).append(path);
    }
    addTilesetFiles(workspace, tilesets);
    loadImages(workspace, images, [&workspace](const QList<ImageRef> &loaded) { askHowToImport(workspace, loaded); });
    if (!templates.isEmpty() && workspace.document())
        chooseTemplate(workspace, templates.first());
    else if (!templates.isEmpty())
        workspace.notify(Error{Tr::tr("Open a map to place this template on."), templates.first()});
}

} // namespace lozenge
