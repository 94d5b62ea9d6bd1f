#pragma once

#include "core/edit/world/joined_map.h"
#include "widgets/world/world_view.h"

namespace lozenge {

/// One edit's way across the borders of a world's current map: the joined map, and the members that it came from.
class Crossing {
public:
    /// Of the neighbours that have been read. Null when none has a cell within `reach`.
    static std::shared_ptr<Crossing> of(Workspace &workspace, WorldView &view, CellRect reach);

    Crossing(Workspace &workspace, Document &document, std::vector<std::shared_ptr<MemberFile>> files,
             JoinedMap joined);

    const JoinedMap &joined() const { return m_joined; }
    /// Whether the maps are still those that it was made from.
    bool isCurrent() const;
    /// Shows the neighbours' share of an edited joined map until the next call, and returns the current map's.
    Map preview(const Map &edited);
    void endPreview();
    /// One undo step in all the maps that change. A neighbour that is not open gets a tab, which holds its change
    /// until that is saved.
    void apply(const QString &text, Edited edited);

private:
    Workspace &m_workspace;
    QPointer<Document> m_document;
    Map m_own;
    std::vector<std::shared_ptr<MemberFile>> m_files;
    std::vector<int> m_versions;
    JoinedMap m_joined;
};

} // namespace lozenge
