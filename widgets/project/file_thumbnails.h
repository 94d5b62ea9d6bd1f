#pragma once

#include "core/project/contents/project_files.h"

#include <QCache>
#include <QIcon>
#include <QObject>
#include <QTimer>

namespace lozenge {

class BatchReader;
class Workspace;

/// Small pictures of files. They are drawn when asked for, the last asked first, and only the latest are kept.
class FileThumbnails : public QObject {
    Q_OBJECT

public:
    static constexpr QSize kSize{44, 32};

    FileThumbnails(const Workspace &workspace, QObject *parent);

    /// A symbol of its kind stands in until the picture is there.
    QIcon iconFor(const ProjectEntry &entry);
    bool isDrawing() const { return m_drawing; }

signals:
    void drawn();

private:
    void drawNext();

    const Workspace &m_workspace;
    QCache<QString, QIcon> m_icons{600};
    QList<ProjectEntry> m_wanted;
    bool m_drawing = false;
    std::shared_ptr<BatchReader> m_reader;
    QTimer m_idle; ///< Lets go of the reader's art.
};

} // namespace lozenge
