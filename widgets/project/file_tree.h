#pragma once

#include <QSet>
#include <QStandardItemModel>
#include <QTreeView>

#include <span>

namespace lozenge {

class OpenProject;

/// A project's folders and files, with thumbnails.
class FileTree : public QTreeView {
    Q_OBJECT

public:
    explicit FileTree(OpenProject &project);

    /// Of the current file or folder; empty when there is none.
    QString currentPath() const;
    /// Also when it is only listed later.
    void reveal(const QString &path);

signals:
    void fileActivated(const QString &path);

private:
    void list();
    QStandardItem *addFolder(QStandardItem *parent, const QString &name, const QString &path);
    /// `paths` are sorted, and all lie below `folder`.
    void addFiles(QStandardItem *parent, const QString &folder, std::span<const QString> paths);

    OpenProject &m_project;
    QStandardItemModel m_model;
    QStringList m_listed;
    QHash<QString, QStandardItem *> m_items;
    QSet<QString> m_expanded;
    QString m_awaited;
};

} // namespace lozenge
