#include "core/base/result.h"

#include <QDir>

namespace lozenge {

QString Error::message() const
{
    if (file.isEmpty())
        return cause;
    const QString place = QDir::toNativeSeparators(file);
    return (line > 0 ? place + ":" + QString::number(line) : place) + ": " + cause;
}

} // namespace lozenge
