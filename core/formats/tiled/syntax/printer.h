#pragma once

#include "core/formats/file_io.h"
#include "core/formats/tiled/syntax/draft.h"

namespace lozenge::tiled {

/// Writes a whole file, in the style that `form` notes or else in Tiled's. Throws Error.
void printFile(Target &target, const ByteSink &sink, std::string_view rootTag, const ForeignData &form,
               const std::function<void(Draft &)> &describe);

/// A short text that changes whenever the description does, its references being spelled from `file`.
std::string digestOf(const QString &file, const std::function<void(Draft &)> &describe);

} // namespace lozenge::tiled
