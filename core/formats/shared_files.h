#pragma once

#include "core/base/result.h"
#include "core/map/tileset.h"

#include <functional>
#include <variant>

namespace lozenge {

/// What a tileset's or a template's file holds.
using SharedValue = std::variant<Cow<Tileset>, std::shared_ptr<const ObjectTemplate>>;

const FileRef &fileOf(const SharedValue &value);
/// Why its file could not be read; else empty.
const QString &loadErrorOf(const SharedValue &value);
/// The same value, as a map that spells its file this way holds it.
SharedValue respelled(SharedValue value, const FileRef &file);

struct SharedReading {
    SharedValue value;
    std::vector<Error> warnings;
};

/// Lets many loads, on any threads, share the files that their maps refer to. `read` is called only for a file that
/// has not been read yet, or that has changed since.
class SharedFiles {
public:
    virtual ~SharedFiles() = default;
    virtual SharedReading file(const QString &path, const std::function<SharedReading()> &read) = 0;
    /// Fills in the pixels of an image that has a file.
    virtual Result<> loadImage(ImageRef &image) = 0;
};

} // namespace lozenge
