#pragma once

#include "widgets/properties/value_editors.h"

namespace lozenge {

/// Whether its value is text that one line of a panel would cut short.
bool needsWrapping(const Field &field);
/// Shows all of such a text, and edits it in place. Its widget answers heightForWidth(), and owns it.
ValueEditor *makeWrappedEditor(const FormContext &context);

} // namespace lozenge
