// The one place that finds and rewrites the references to files in a map, a tileset or a template.
#pragma once

#include "core/map/part_walk.h"

namespace lozenge {

struct UsedFile {
    FileUse use = FileUse::Image;
    FileRef file;
    bool unread = false; ///< It could not be read. Never set for a property, whose file is not opened.
};

/// Returns the file's new absolute path, or nothing to leave the reference alone.
using FileVisit = std::function<std::optional<QString>(const UsedFile &, const PartPlace &)>;
/// The same, for a change of spelling too.
using ReferenceVisit = std::function<std::optional<FileRef>(const UsedFile &, const PartPlace &)>;

/// For walkParts(): these visit tilesets, templates, images and file properties, members of classes and lists too.
PartVisitor referenceVisitor(Reach reach, const ReferenceVisit &visit);
PartVisitor fileVisitor(Reach reach, const FileVisit &visit);
/// Appends to `found` each file that it does not yet hold for that use.
FileVisit collectingFiles(std::vector<UsedFile> &found);

/// `whole` is a Map, a Tileset or an ObjectTemplate. In the file's order, each once for each use.
template <class Whole>
std::vector<UsedFile> filesOf(const Whole &whole, Reach reach = Reach::Everything)
{
    std::vector<UsedFile> found;
    walkParts(whole, fileVisitor(reach, collectingFiles(found)));
    return found;
}

/// Nothing when no reference changed. Saving spells each one anew from the place where the file is then written.
template <class Whole>
std::optional<Whole> withFilesMoved(const Whole &whole, Reach reach, const FileVisit &newPath)
{
    return walkParts(whole, fileVisitor(reach, newPath));
}

} // namespace lozenge
