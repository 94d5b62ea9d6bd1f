// Fields' values as the user reads and types them.
#pragma once

#include "core/edit/properties/fields.h"

namespace lozenge {

/// Files are relative to `folder`, unless that is empty.
QString fieldText(const Field &field, const QString &folder);
/// Empty when the text is no value of the field's kind.
std::optional<QVariant> parseField(const Field &field, const QString &text, const QString &folder);
/// What parseField() wants, as a sentence.
QString expectedText(FieldKind kind);

/// Values that are not numbers are left alone.
QVariant withinLimits(const Field &field, const QVariant &value);
/// A number, that many of its steps further on.
QVariant steppedValue(const Field &field, int steps);

} // namespace lozenge
