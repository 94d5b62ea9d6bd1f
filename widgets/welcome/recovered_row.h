#pragma once

#include "core/project/recovery_slot.h"

#include <QFrame>

namespace lozenge {

using RestoreWork = std::function<void(RecoveredWork work, const std::shared_ptr<RecoverySlot> &slot)>;

/// Offers the work in one abandoned slot, and deletes itself once the user has decided.
class RecoveredRow : public QFrame {
    Q_OBJECT

public:
    RecoveredRow(const std::shared_ptr<RecoverySlot> &slot, const LoadOptions &options, const RestoreWork &restore);
};

} // namespace lozenge
