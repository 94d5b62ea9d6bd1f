#pragma once

#include "core/base/result.h"
#include "core/edit/tool.h"
#include "widgets/editor.h"

#include <QKeySequence>

class QAction;
class QPainter;
class QWidget;

namespace lozenge {

class Canvas;
class FileWatcher;
struct LoadOptions;

enum class Menu : std::uint8_t { None, File, Edit, View, Map, Layer, Tools, Help };

/// Tells the maps that an action, tool or panel is for. On others it is out of sight. Null is for all maps.
using MapFilter = bool (*)(const Map &);

struct ActionSpec {
    QString id; ///< Stable, such as "view.zoomIn": rebound keys are stored under it.
    QString text;
    Menu menu = Menu::None;
    int group = 0; ///< Groups are shown in rising order, with a line between them.
    QString submenu;
    QList<QKeySequence> keys;
    QString icon; ///< A name in resources/icons.
    bool checkable = false;
    bool checked = false;
    bool remembered = false; ///< Its checked state is kept in the settings.
    bool needsDocument = true;
    /// Asked after each change of document, map, selection or tool. Only when there is a document, if it needs one.
    std::function<bool()> enabled;
    MapFilter onlyFor = nullptr;
    bool forTilesets = false; ///< It also works in the tab of a tileset, as all those do that need no document.
};

struct ToolSpec {
    QString id; ///< Such as "brush". Its action is "tool.brush".
    QString text;
    QString icon;
    QKeySequence key;
    int order = 0; ///< On the rail. Each hundred is a group.
    std::shared_ptr<Tool> tool;
    QWidget *options = nullptr; ///< One row of controls, shown above the canvas. The window takes it.
    MapFilter onlyFor = nullptr;
    bool crossesBorders = false; ///< It also works on the neighbouring maps of a world.
};

/// The places in the side column. Panels in one place are tabs.
enum class PanelSlot : std::uint8_t { Top, Middle, Bottom };

struct PanelSpec {
    QString id;
    QString title;
    PanelSlot slot = PanelSlot::Bottom;
    int order = 0;
    QWidget *widget = nullptr; ///< The window takes it. It must work at 280 px wide.
    bool shown = true;         ///< In the default layout.
    MapFilter onlyFor = nullptr;
    bool forTilesets = false; ///< It also shows beside the tab of a tileset.
};

/// Paints over every canvas, in its logical pixels. `exposed` bounds what is being repainted.
using Overlay = std::function<void(QPainter &painter, const Canvas &canvas, QRect exposed)>;
/// A label, a tab and a value for the status bar, about the point under the pointer; or nothing.
using Readout = std::function<QString(const Canvas &canvas, WorldPoint point)>;

/// What the parts of the window share: the open documents, and the actions, tools and panels that features add.
/// Each feature has an install function that takes the workspace; app/features.cpp calls them all.
class Workspace : public QObject {
    Q_OBJECT

public:
    explicit Workspace(QWidget *window);
    ~Workspace() override;

    /// The parent for dialogs.
    QWidget *window() const { return m_window; }
    const std::shared_ptr<Project> &project() const { return m_project; }
    Library &library() const;
    FileWatcher &watcher() const { return *m_watcher; }
    /// With the library and the user's game folders. Every load in the window starts from these.
    LoadOptions loadOptions() const;
    /// These three are null on the welcome screen.
    Editor *editor() const { return m_current; }
    Document *document() const;
    Canvas *canvas() const;
    const std::vector<Editor *> &editors() const { return m_editors; }
    /// Gives it a tab, and makes it part of the project.
    Editor *addEditor(std::unique_ptr<Document> document, bool show = true);
    void setCurrent(Editor *editor);
    /// Without asking.
    void removeEditor(Editor *editor);

    /// `trigger` may be empty for a checkable action that is only read.
    QAction *addAction(const ActionSpec &spec, std::function<void()> trigger = {});
    QAction *action(const QString &id) const;
    bool isChecked(const QString &actionId) const;
    void updateActions();
    bool currentMapPasses(MapFilter filter) const;

    void addTool(ToolSpec spec);
    Tool *tool() const;
    const QString &toolId() const { return m_toolId; }
    void setTool(const QString &id);

    void addPanel(PanelSpec spec) { m_panels.push_back(std::move(spec)); }
    /// For files that are neither maps nor tilesets: it is asked about each path that is opened, and says if it took
    /// it.
    void addOpener(std::function<bool(const QString &path)> opener) { m_openers.push_back(std::move(opener)); }
    bool offerToOpeners(const QString &path) const;
    void addOverlay(Overlay overlay) { m_overlays.push_back(std::move(overlay)); }
    void addReadout(Readout readout) { m_readouts.push_back(std::move(readout)); }

    void notify(const Notice &notice) { emit noticed(notice); }
    void notify(const Error &error) { notify({.text = error.message(), .isProblem = true}); }

    /// Runs `work` on another thread. If it takes long, the window shows progress and a Cancel button, and takes no
    /// other input meanwhile. `work` must capture values only. `done` gets its result unless the user cancelled.
    template <class Work, class Done>
    void runTask(const QString &title, Work work, Done done)
    {
        auto result = std::make_shared<std::optional<std::invoke_result_t<Work, Progress &>>>();
        startTask(
            title, [result, work = std::move(work)](Progress &progress) mutable { result->emplace(work(progress)); },
            [result, done = std::move(done)](bool cancelled) mutable {
                if (!cancelled && result->has_value())
                    done(std::move(**result));
            });
    }
    /// As runTask(), but `done` is always called.
    void startTask(const QString &title, std::function<void(Progress &)> work,
                   std::function<void(bool cancelled)> done);
    bool isBusy() const { return m_runningTasks > 0; }

    struct RegisteredAction {
        ActionSpec spec;
        QAction *action = nullptr;
    };
    const std::vector<RegisteredAction> &actions() const { return m_actions; }
    const std::vector<ToolSpec> &tools() const { return m_tools; }
    const std::vector<PanelSpec> &panels() const { return m_panels; }
    const std::vector<Overlay> &overlays() const { return m_overlays; }
    const std::vector<Readout> &readouts() const { return m_readouts; }

signals:
    void editorAdded(lozenge::Editor *editor);
    /// It is still whole, and is deleted afterwards.
    void editorRemoved(lozenge::Editor *editor);
    /// Another document, or none, is current. The next five speak of the current one, and do not repeat this.
    void documentChanged();
    void mapChanged(const lozenge::Map &before);
    void selectionChanged();
    void brushChanged();
    /// A canvas's camera or look changed, or another canvas became the active one.
    void viewChanged();
    /// The pointer moved over the active canvas, or left it.
    void pointerMoved();
    void toolChanged();
    void noticed(const lozenge::Notice &notice);

    /// Requests, which any feature may emit.
    void openRequested(const QString &path);
    void imagesDropped(const QStringList &paths);
    void panelRequested(const QString &id);
    /// For the properties panel: a tileset or, when `tileIds` is not empty, those tiles of it.
    void tilesFocused(lozenge::Gid firstGid, const QList<int> &tileIds);

private:
    QWidget *m_window;
    std::shared_ptr<Project> m_project;
    std::unique_ptr<FileWatcher> m_watcher;
    std::vector<Editor *> m_editors;
    Editor *m_current = nullptr;
    std::vector<RegisteredAction> m_actions;
    std::vector<ToolSpec> m_tools;
    QString m_toolId;
    std::vector<PanelSpec> m_panels;
    std::vector<std::function<bool(const QString &)>> m_openers;
    std::vector<Overlay> m_overlays;
    std::vector<Readout> m_readouts;
    int m_runningTasks = 0;
};

} // namespace lozenge
