#pragma once

#include "core/edit/properties/fields.h"

#include <QHash>
#include <QObject>

namespace lozenge {

class Workspace;

/// The enums and classes that apply to the current map: its project's, and its game's.
class ProjectTypes : public QObject {
    Q_OBJECT

public:
    explicit ProjectTypes(Workspace &workspace);

    /// A project that cannot be read gives no types, and a banner.
    SharedTypes current();

signals:
    void changed();

private:
    void forget();

    Workspace &m_workspace;
    SharedTypes m_types;
    QString m_mapPath;
    QHash<const QObject *, QString> m_reported; ///< The last error shown in each editor.
};

} // namespace lozenge
