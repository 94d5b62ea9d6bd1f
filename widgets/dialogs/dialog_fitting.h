#pragma once

class QObject;

namespace lozenge {

/// For as long as `owner` lives, each dialog that is larger than its screen shrinks as it is shown.
void keepDialogsOnScreen(QObject *owner);

} // namespace lozenge
