#pragma once

#include "app/files/open_file.h"

namespace lozenge {

/// The File menu: opening, saving and closing, with the questions that protect unsaved work.
class FileCommands : public QObject {
    Q_OBJECT

public:
    explicit FileCommands(Workspace &workspace);
    ~FileCommands() override;

    /// Maps open one after another; images and tilesets are added to the current map.
    void open(const QStringList &paths);
    void openRecovered(RecoveredWork work, const std::shared_ptr<RecoverySlot> &slot);
    /// Asks about unsaved changes. `then` is not called if the user cancels or the save fails.
    void close(Editor *editor, const std::function<void()> &then = {});
    void closeAll(const std::function<void()> &then);
    OpenFile &fileOf(Editor *editor) const { return *m_files.at(editor); }

signals:
    void recentMapsChanged();

private:
    void addActions();
    void addListMenus();
    void openNext();
    void show(const QString &path, DiskStamp stamp, Map map, const std::vector<Error> &warnings);
    void chooseAndOpen();
    void save(Editor *editor, const std::function<void()> &then = {});
    void saveAs(Editor *editor, const std::function<void()> &then = {});
    void saveAll();
    void remember(Editor *editor);
    Editor *editorOf(const QString &path) const;

    Workspace &m_workspace;
    std::map<Editor *, std::unique_ptr<OpenFile>> m_files;
    QStringList m_waiting;
    bool m_opening = false;
};

} // namespace lozenge
