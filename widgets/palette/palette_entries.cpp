#include "widgets/palette/palette_entries.h"

#include "core/edit/stamps/stamp_files.h"
#include "core/formats/format_table.h"
#include "core/map/templates.h"
#include "widgets/project/open_project.h"
#include "widgets/settings.h"
#include "widgets/workspace.h"

#include <QDir>

namespace lozenge {
namespace {

QImage templatePicture(const ObjectTemplate &source, QSize room)
{
    if (!source.tileset || source.object.gid == 0)
        return {};
    const Picture picture = Map{.tilesets = {*source.tileset}}.picture(withoutFlags(source.object.gid));
    if (picture.isNull())
        return {};
    const bool shrinks = picture.rect.width() > room.width() || picture.rect.height() > room.height();
    return picture.image.copy(picture.rect)
        .mirrored((source.object.gid & kFlipHorizontal) != 0, (source.object.gid & kFlipVertical) != 0)
        .scaled(room, Qt::KeepAspectRatio, shrinks ? Qt::SmoothTransformation : Qt::FastTransformation);
}

PaletteEntries sortedByName(PaletteEntries entries)
{
    std::ranges::stable_sort(entries, {}, [](const PaletteEntry &entry) { return entry.name.toCaseFolded(); });
    return entries;
}

} // namespace

QString stampFolder(const Workspace &workspace)
{
    const OpenProject *project = OpenProject::of(workspace);
    const QString mapPath = workspace.document()->path();
    if (project->isOpen())
        return project->root().folder + "/stamps";
    const QDir folder = QFileInfo(mapPath).absoluteDir();
    // A stamp may itself be the open map.
    return mapPath.isEmpty()            ? dataFolder("stamps")
        : folder.dirName() == u"stamps" ? folder.path()
                                        : folder.filePath("stamps");
}

QStringList projectTemplates(const Workspace &workspace)
{
    QStringList paths;
    for (const ProjectEntry &entry : OpenProject::of(workspace)->entries()) {
        if (entry.kind == EntryKind::Template)
            paths.append(entry.path);
    }
    return paths;
}

PaletteEntries gatherStamps(const QString &folder, const LoadOptions &options, double pixelRatio)
{
    PaletteEntries entries;
    for (const QString &path : stampFilesIn(folder)) {
        const Result<std::vector<NamedBlock>> stamps = loadStamps(path, options);
        if (!stamps)
            entries.push_back({.name = QFileInfo(path).fileName(), .path = path, .problem = stamps.error().message()});
        for (int i = 0; stamps && i < std::ssize(*stamps); ++i)
            entries.push_back(
                {(*stamps)[i].name, path, i, thumbnail((*stamps)[i].block.source, kPalettePicture * pixelRatio)});
    }
    return sortedByName(std::move(entries));
}

PaletteEntries gatherTemplates(const Map &map, const QString &mapPath, QStringList paths, const LoadOptions &options,
                               double pixelRatio)
{
    for (const QFileInfo &file :
         mapPath.isEmpty() ? QFileInfoList() : QFileInfo(mapPath).dir().entryInfoList(QDir::Files)) {
        if (kindOfFile(file.filePath()) == FileKind::Template)
            paths.append(file.filePath());
    }
    for (const SharedTemplate &used : templatesOf(map))
        paths.append(used->file.path);
    PaletteEntries entries;
    QSet<QString> listed;
    for (const QString &path : std::as_const(paths)) {
        const QFileInfo file(path);
        if (listed.contains(file.canonicalFilePath()))
            continue;
        listed.insert(file.canonicalFilePath());
        PaletteEntry &entry = entries.emplace_back(file.completeBaseName(), path);
        if (const Result<SharedTemplate> loaded = loadTemplate(path, options)) {
            entry.picture = templatePicture(**loaded, kPalettePicture * pixelRatio);
            entry.shape = (*loaded)->object.shape;
        } else {
            entry.problem = loaded.error().message();
        }
    }
    return sortedByName(std::move(entries));
}

PaletteEntries gatherClasses(const Map &map, const PropertyTypes &types)
{
    QMap<QString, PaletteEntry> byName;
    for (const Layer *layer : map.allLayers()) {
        for (const Object &object : layer->objects) {
            if (!object.className.isEmpty() && !byName.contains(object.className))
                byName.insert(object.className,
                              {.name = object.className, .shape = object.shape, .color = layer->objectColor});
        }
    }
    for (const auto [name, type] : types.classes.asKeyValueRange()) {
        if (!type.useAs.isEmpty() && !type.useAs.contains(u"object"))
            continue;
        byName[name].name = name;
        if (type.color.isValid())
            byName[name].color = type.color;
    }
    // A click cannot give points or a text.
    for (PaletteEntry &entry : byName) {
        if (entry.shape != ObjectShape::Point && entry.shape != ObjectShape::Ellipse)
            entry.shape = ObjectShape::Rectangle;
    }
    return sortedByName({byName.begin(), byName.end()});
}

} // namespace lozenge
