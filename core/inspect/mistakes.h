// Finding the bug in a game's picking: points to try, and what its answers give away.
#pragma once

#include "core/formats/points/point_list.h"
#include "core/inspect/game_layer.h"

namespace lozenge {

struct PickerText {
    QString title;
    QString method; ///< What it does, and where that goes wrong.
};

PickerText describePicker(Picker picker);

/// Shares of the area that a picker gets wrong, each in [0, 1].
struct WrongShares {
    double onMap = 0;
    double belowZero = 0; ///< Left of and above cell (0, 0).
};

WrongShares wrongShares(Picker picker, const GameLayer &layer);
QString percentText(double share);

struct Probe {
    WorldPoint point; ///< A whole pixel, so that any game can take it.
    Cell cell;
    QString kind;
};

/// Centres, corners and edges of cells of both parities, on both sides of zero and at the map's far end.
std::vector<Probe> probePoints(const GameLayer &layer);
QByteArray probeCsv(const GameLayer &layer);

struct WrongAnswer {
    PickAnswer given; ///< With the cell filled in if its index names one.
    Cell right;
};

struct Verdict {
    qsizetype total = 0;
    qsizetype ties = 0; ///< Points exactly on an edge, given to another cell that also touches them.
    std::vector<WrongAnswer> wrong;
    std::vector<Picker> culprits; ///< The known mistakes that fit best, all equally well.
    QString explanation;

    QString summary() const;
};

Verdict verifyAnswers(const GameLayer &layer, std::span<const PickAnswer> answers);
/// A list without answers is an error. `path` names it in errors.
Result<Verdict> verifyList(const GameLayer &layer, QByteArrayView list, const QString &path);
Result<Verdict> verifyFile(const GameLayer &layer, const QString &path);

} // namespace lozenge
