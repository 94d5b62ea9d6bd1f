// Lists of points as people, spreadsheets and games write them: with or without a header, separated by commas,
// semicolons, tabs, bars or spaces.
#pragma once

#include "core/base/result.h"
#include "core/geometry/spaces.h"

#include <QByteArrayView>

#include <optional>
#include <vector>

namespace lozenge {

/// What a game said about one point: a cell or, failing that, a cell's number.
struct PickAnswer {
    WorldPoint point;
    std::optional<Cell> cell;
    qint64 index = -1;
    int line = 0;
};

/// Lines of x and y. Under a header that names them, other columns are ignored. Errors have a line but no file.
Result<std::vector<WorldPoint>> parsePoints(QByteArrayView bytes);
/// Lines of x, y, column and row, or of x, y and index.
Result<std::vector<PickAnswer>> parseAnswers(QByteArrayView bytes);

/// The shortest plain decimal that reads back as the same value.
void appendNumber(QByteArray &text, double value);

} // namespace lozenge
