#pragma once

#include "core/base/result.h"

#include <functional>
#include <future>

class QWidget;

namespace lozenge {

/// Holds the window, with a progress bar and Cancel, until the work ends. Then it calls `finish`.
void showTaskPanel(QWidget *window, const QString &title, std::shared_ptr<Progress> progress, std::future<void> running,
                   std::function<void(std::future<void> &)> finish);

} // namespace lozenge
