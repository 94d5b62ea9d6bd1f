#include "core/map/file_references.h"

#include <set>

namespace lozenge {
namespace {

std::optional<FileRef> visitFile(const ReferenceVisit &visit, const UsedFile &used, const PartPlace &place)
{
    return used.file.path.isEmpty() ? std::nullopt : visit(used, place);
}

std::optional<Properties> visitFiles(const ReferenceVisit &visit, const Properties &properties, const PartPlace &place)
{
    Properties changed = properties;
    for (qsizetype i = 0; i < properties.size(); ++i) {
        if (const auto *file = std::get_if<FileRef>(&properties[i].value)) {
            if (std::optional<FileRef> moved = visitFile(visit, {FileUse::Property, *file}, place))
                changed[i].value = std::move(*moved);
        } else if (std::optional<Properties> members = visitFiles(visit, properties[i].members, place)) {
            changed[i].members = std::move(*members);
        }
    }
    return changed.constData() == properties.constData() ? std::nullopt : std::optional(changed);
}

} // namespace

PartVisitor referenceVisitor(Reach reach, const ReferenceVisit &visit)
{
    PartVisitor visitor{reach};
    visitor.properties = [visit](const Properties &properties, const QString &, const PartPlace &place) {
        return visitFiles(visit, properties, place);
    };
    visitor.image = [visit](const ImageRef &image, const PartPlace &place) {
        return visitFile(visit, {FileUse::Image, image.file, image.pixels.isNull()}, place)
            .transform([&](FileRef file) {
                ImageRef moved = image;
                moved.file = std::move(file);
                return moved;
            });
    };
    visitor.file = [visit](const FileRef &file, FileUse use, const QString &loadError, const PartPlace &place) {
        return visitFile(visit, {use, file, !loadError.isEmpty()}, place);
    };
    return visitor;
}

PartVisitor fileVisitor(Reach reach, const FileVisit &visit)
{
    return referenceVisitor(reach, [visit](const UsedFile &used, const PartPlace &place) -> std::optional<FileRef> {
        const std::optional<QString> path = visit(used, place);
        if (!path || *path == used.file.path)
            return {};
        return FileRef{*path, used.file.written};
    });
}

FileVisit collectingFiles(std::vector<UsedFile> &found)
{
    const auto seen = std::make_shared<std::set<std::pair<FileUse, QString>>>();
    return [&found, seen](const UsedFile &used, const PartPlace &) {
        if (seen->emplace(used.use, used.file.path).second)
            found.push_back(used);
        return std::optional<QString>();
    };
}

} // namespace lozenge
