// Delimited text with numbers in it.
#pragma once

#include "core/base/result.h"

#include <QStringList>

#include <functional>
#include <span>

namespace lozenge {

/// Given a header's names, in lower case and letters only, returns the places of the wanted columns, or nothing when
/// the names are not those of a header.
using ColumnFinder = std::function<Result<std::vector<int>>(const QStringList &names)>;

struct TableLayout {
    ColumnFinder findColumns;
    std::vector<int> plainWidths; ///< How many values a line may have when no header says which they are.
    QString plainForm;            ///< Such a line, for messages: "x,y".
};

/// Calls takeRow(the wanted columns' values, line) for each line of data.
Result<> readNumberTable(QStringView text, const TableLayout &layout,
                         const std::function<Result<>(std::span<const double>, int)> &takeRow);

} // namespace lozenge
