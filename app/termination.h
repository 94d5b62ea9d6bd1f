#pragma once

#include <functional>

class QObject;

namespace lozenge {

/// Calls `lastWork` on this thread when the system asks the program to end, and then lets it end.
/// That holds for as long as `context` lives.
void onTermination(QObject *context, const std::function<void()> &lastWork);

} // namespace lozenge
