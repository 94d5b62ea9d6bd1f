#pragma once

#include "core/project/contents/file_index.h"

#include <QTreeWidget>

namespace lozenge {

/// Places in files, under the names of those files.
class FindingsView : public QTreeWidget {
    Q_OBJECT

public:
    FindingsView();

    void present(std::vector<FileFindings> files, const ProjectRoot &root);
    /// Empty when there is none.
    QString currentPath() const;

signals:
    void chosen(const QString &path, const lozenge::Spot &spot);

private:
    void fill(QTreeWidgetItem *file);
    void choose(const QTreeWidgetItem *item);

    std::vector<FileFindings> m_files;
};

} // namespace lozenge
