// The elements and attributes that a file holds and the model has no word for.
#pragma once

#include "core/map/properties.h"

#include <functional>

namespace lozenge::merge {

bool haveSameUnknownParts(const ForeignData &a, const ForeignData &b);

/// Asked about the parts of one name that both sides changed or, with `isConflict` false, that only ours did.
/// True takes theirs.
using PartJudge = std::function<bool(const QString &name, bool isConflict)>;

/// Our form, with their changes to the unknown parts. Elements of one name combine if no side changed the same one.
ForeignData combineUnknownParts(const ForeignData &base, const ForeignData &ours, const ForeignData &theirs,
                                const PartJudge &judge);

/// Whether the file gave the layer or object its id. Old files, and those of games, number theirs as they are read.
bool statesId(const ForeignData &form);

} // namespace lozenge::merge
