#pragma once

#include "app/files/open_file.h"

class QMenu;

namespace lozenge {

/// The File menu: opening, saving and closing, with the questions that protect unsaved work.
class FileCommands : public QObject {
    Q_OBJECT

public:
    explicit FileCommands(Workspace &workspace);
    ~FileCommands() override;

    /// Maps and tilesets open one after another; images and templates go to the current map.
    void open(const QStringList &paths);
    /// As open(), but a tileset joins the current map.
    void drop(QStringList paths);
    void openRecovered(RecoveredWork work, const std::shared_ptr<RecoverySlot> &slot);
    /// Asks about unsaved changes. `then` is not called if the user cancels or the save fails.
    void close(Editor *editor, const std::function<void()> &then = {});
    void closeAll(const std::function<void()> &then);
    void saveAll(const std::function<void()> &then = {});
    /// Brings every recovery copy up to date, and waits for that.
    void flushRecovery();
    OpenFile &fileOf(Editor *editor) const { return *m_files.at(editor); }

signals:
    void recentMapsChanged();

private:
    void addActions();
    void addListMenus();
    void openNext();
    void show(std::unique_ptr<Document> document, DiskStamp stamp, const std::vector<Error> &warnings);
    void addVersions(QMenu &menu, const QString &path);
    void followRenumbering(const DiskStamps &before, const DiskStamps &after);
    void chooseAndOpen();
    void save(Editor *editor, const std::function<void()> &then = {});
    void saveAs(Editor *editor, const std::function<void()> &then = {});
    /// Writes only the files that need it.
    void saveChanges(Editor *editor, const std::function<void()> &then);
    void remember(Editor *editor);
    Editor *editorOf(const QString &path) const;

    Workspace &m_workspace;
    std::map<Editor *, std::unique_ptr<OpenFile>> m_files;
    QStringList m_waiting;
    bool m_opening = false;
};

} // namespace lozenge
