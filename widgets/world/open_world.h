#pragma once

#include "core/project/world/world_layout.h"
#include "widgets/world/member_store.h"

namespace lozenge {

/// A world that the window shows. Its file is written with each edit, so it never has unsaved changes.
class OpenWorld : public QObject, public std::enable_shared_from_this<OpenWorld> {
    Q_OBJECT

public:
    using Effect = std::function<void(bool forward)>;
    struct Member {
        WorldMember entry;
        std::shared_ptr<MemberFile> file;

        QString label() const;
    };

    OpenWorld(Workspace &workspace, World world);

    const World &world() const { return m_world; }
    /// As it was opened, with the changes that were no edit made here.
    const World &original() const { return m_original; }
    bool isEdited() const { return m_isEdited; }
    const std::vector<Member> &members() const { return m_members; }
    MemberStore &store() { return m_store; }
    /// The first member that has this file; -1 when none does.
    int indexOf(const QString &identity) const;
    /// Where it shows now. A gap is a box of the size that the world states. Empty while there is no telling.
    std::optional<Plot> plotOf(int index) const;
    std::vector<Plot> plotsBut(int index) const;

    /// Shows a member at another position, while it is dragged. An index of -1 ends that.
    void hold(int index, QPoint position = {});
    /// Writes the change, and makes it an undo step of the document. `also` is called before each undo and redo.
    bool edit(Document &document, const QString &text, const World &after, const Effect &also = {});
    /// Takes in what other programs have done to the world and its maps.
    void reread();

    /// As Surroundings::keepInPlace(). The world's file follows when the map is saved.
    void keepInPlace(int index, const MapShape &before, const MapShape &after, Vec shift);
    /// Call when a member's document may have been saved.
    void settleDrift(const Document &document);
    /// Call when a member has been opened: recovered work brings its drift along.
    void restoreDrift(const Document &document);

signals:
    /// Members, positions or outlines have changed.
    void layoutChanged();
    void membersChanged();

private:
    /// How far a map lies from its stated position, because of resizes that are not saved.
    struct Drift {
        QPoint way;
        QString edges; ///< It holds only while the map has these, and so not once the map is reloaded.
    };

    QPoint driftOf(const QString &identity, const MapShape &shape) const;
    void setDrift(const QString &identity, const std::optional<Drift> &drift);
    bool write(const World &before, const World &after);
    void adopt(World world);

    Workspace &m_workspace;
    World m_world;
    World m_original;
    DiskStamp m_stamp;
    MemberStore m_store;
    std::vector<Member> m_members;
    QHash<QString, Drift> m_drifts; ///< By the map's identity.
    bool m_isEdited = false;
    int m_held = -1;
    QPoint m_heldAt;
};

} // namespace lozenge
