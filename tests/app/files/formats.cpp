#include "core/exports/built_in_formats.h"

#include <QCoreApplication>

namespace lozenge::test {

Q_COREAPP_STARTUP_FUNCTION(addBuiltInFormats)

} // namespace lozenge::test
