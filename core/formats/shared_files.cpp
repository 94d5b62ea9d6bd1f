#include "core/formats/shared_files.h"

namespace lozenge {

const FileRef &fileOf(const SharedValue &value)
{
    return value.index() == 0 ? std::get<0>(value)->source : std::get<1>(value)->file;
}

const QString &loadErrorOf(const SharedValue &value)
{
    return std::visit([](const auto &held) -> const QString & { return held->loadError; }, value);
}

SharedValue respelled(SharedValue value, const FileRef &file)
{
    if (fileOf(value) == file)
        return value;
    if (auto *tileset = std::get_if<Cow<Tileset>>(&value)) {
        tileset->edit().source = file; // Its tiles and pixels stay shared.
        return value;
    }
    ObjectTemplate copy = *std::get<1>(value);
    copy.file = file;
    return std::make_shared<const ObjectTemplate>(std::move(copy));
}

} // namespace lozenge
