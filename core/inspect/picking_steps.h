// The steps of picking, in no particular language.
#pragma once

#include "core/inspect/game_layer.h"

namespace lozenge {

struct CodeStep {
    enum class Kind : std::uint8_t { Comment, Real, Whole, Assign, If, End };

    Kind kind = Kind::Comment;
    QString name;
    QString text; ///< A formula, which may also use abs(), comparisons, && and ||.
};

struct CodeFunction {
    QString summary;
    QString name;
    QStringList wholeParameters;
    QStringList realParameters;
    std::vector<CodeStep> steps;
    bool returnsCell = false; ///< The variables column and row; else x and y.
};

CodeFunction pixelToCellSteps(const GameLayer &layer);
CodeFunction cellToPixelSteps(const GameLayer &layer);

} // namespace lozenge
