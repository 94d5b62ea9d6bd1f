#pragma once

#include "core/edit/tilesets/art_files.h"

#include <QTimer>

namespace lozenge {

class Editor;
class Workspace;

/// Offers to mend one editor's art: to locate what is missing, and to renumber a sheet whose columns have changed.
class ArtBanners : public QObject {
    Q_OBJECT

public:
    /// The editor owns it.
    ArtBanners(Workspace &workspace, Editor &editor);

private:
    void offerToAdjust();
    void offerToLocate();
    void locate(const ArtFile &file);

    Workspace &m_workspace;
    Editor &m_editor;
    QStringList m_missing; ///< Those that the user has been told of.
    QString m_misfit;      ///< Likewise.
    QTimer m_edited;
};

} // namespace lozenge
