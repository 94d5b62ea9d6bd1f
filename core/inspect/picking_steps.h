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
    /// The variables column and row, x and y, steps, or key.
    enum class Returns : std::uint8_t { Cell, Pixel, Steps, Key };

    QString summary;
    QString name;
    QStringList wholeParameters;
    QStringList realParameters;
    std::vector<CodeStep> steps;
    Returns returns = Returns::Pixel;
};

CodeFunction pixelToCellSteps(const GameLayer &layer);
CodeFunction cellToPixelSteps(const GameLayer &layer);
CodeFunction neighbourSteps(const Grid &grid);
CodeFunction distanceSteps(const Grid &grid);
CodeFunction depthKeySteps(const Grid &grid);

} // namespace lozenge
