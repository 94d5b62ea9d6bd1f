// Worlds in the window: which one each open map is in, and the actions on it.
#pragma once

#include "widgets/workspace.h"
#include "widgets/world/world_view.h"

namespace lozenge {

class Worlds : public QObject {
    Q_OBJECT

public:
    explicit Worlds(Workspace &workspace);
    ~Worlds() override;
    /// Null where the feature is not installed.
    static Worlds *of(const Workspace &workspace)
    {
        return workspace.findChild<Worlds *>(QString(), Qt::FindDirectChildrenOnly);
    }

    /// Null for a map that is in no world.
    static WorldView *viewOf(const Editor *editor);
    WorldView *current() const { return viewOf(m_workspace.editor()); }
    /// Whether worlds are being looked for, or their maps read or drawn.
    bool isBusy() const;

    /// Shows all of it, around one of its maps.
    void open(const QString &path);
    /// Asks for its name, and starts it with the current map.
    void makeWorld();
    /// Says why no world is shown, and offers the fix.
    void offerWorld();

private:
    void follow(Editor &editor);
    /// Puts it in the open world that has its map, if any.
    bool attach(Editor &editor);
    void search(Editor &editor);
    std::shared_ptr<OpenWorld> share(World world);
    std::vector<std::shared_ptr<OpenWorld>> openWorlds() const;
    void linkDocuments();
    void attachAll();
    void watch();
    void enter(WorldView &from, int index);
    /// Opens the map, and calls `then` once it is shown in this world.
    void show(const std::shared_ptr<OpenWorld> &world, const QString &path, std::function<void(WorldView &)> then);
    void arrive();

    struct Arrival {
        std::shared_ptr<OpenWorld> world;
        QString path;
        std::function<void(WorldView &)> then;
    };

    Workspace &m_workspace;
    std::vector<std::weak_ptr<OpenWorld>> m_worlds; ///< The last opened first. Views and undo steps keep them alive.
    std::optional<Arrival> m_arrival;
    QPointer<Editor> m_passedThrough; ///< A tab that was opened only to show the world from there.
    int m_searches = 0;
};

void installWorlds(Workspace &workspace);
/// As Document::run() on the current map. In a world, the edit gets that map joined with the cells of its neighbours
/// up to `margin` cells away, and may change those too: see JoinedMap.
void runAcrossBorders(Workspace &workspace, const QString &text, int margin, const Edit &edit);

} // namespace lozenge
