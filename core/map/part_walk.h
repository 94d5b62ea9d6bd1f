// The one walk over all that a map, a tileset or a template holds, to look at it or to change it.
#pragma once

#include "core/map/map.h"

#include <functional>
#include <optional>

namespace lozenge {

enum class FileUse : std::uint8_t { Tileset, Template, Image, Property };

enum class Reach : std::uint8_t {
    OwnFile,   ///< What is written in the file itself: of an external tileset or a template, only its name.
    Everything ///< Also what is inside its tilesets and templates, each once.
};

/// What a part is inside of, as far as it is set. The pointers are good during the call.
struct PartPlace {
    const Layer *layer = nullptr;
    const Tileset *tileset = nullptr;
    int tile = -1;
    const Object *object = nullptr;         ///< On the layer, or one of the tile's collision shapes.
    const ObjectTemplate *source = nullptr; ///< Set inside a template, with the first object that uses it.
};

/// Each returns a new value, or nothing to keep the old one. Any may be empty.
struct PartVisitor {
    Reach reach = Reach::Everything;
    /// For each list that is not empty, with the class of its owner: for an object, effectiveClass().
    std::function<std::optional<Properties>(const Properties &, const QString &className, const PartPlace &)>
        properties;
    /// For each class that a thing names.
    std::function<std::optional<QString>(const QString &)> className;
    /// For each image that is not empty.
    std::function<std::optional<ImageRef>(const ImageRef &, const PartPlace &)> image;
    /// For the name of each external tileset and template. `loadError` is empty if it was read.
    std::function<std::optional<FileRef>(const FileRef &, FileUse, const QString &loadError, const PartPlace &)> file;
};

/// Its own, else its tile's.
QString effectiveClass(const Map &map, const Object &object);

/// The changed copy, which shares all else with the original, or nothing when the visitor changed nothing.
/// The tileset's or template's own name is not visited.
std::optional<Map> walkParts(const Map &map, const PartVisitor &visitor);
std::optional<Tileset> walkParts(const Tileset &tileset, const PartVisitor &visitor);
std::optional<ObjectTemplate> walkParts(const ObjectTemplate &objectTemplate, const PartVisitor &visitor);

} // namespace lozenge
