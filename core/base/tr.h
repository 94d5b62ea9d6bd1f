#pragma once

#include <QCoreApplication>

namespace lozenge {

/// Tr::tr("...") translates where there is no QObject.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(lozenge::Tr)
};

} // namespace lozenge
