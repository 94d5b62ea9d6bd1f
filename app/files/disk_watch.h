#pragma once

#include "core/project/document.h"

namespace lozenge {

class Editor;
class Workspace;

/// Follows the file of one map. If another program changes it, it is reloaded, unless the user has edited it too;
/// then a banner asks. The tilesets and templates are the library's business.
class DiskWatch : public QObject {
    Q_OBJECT

public:
    DiskWatch(Workspace &workspace, Editor &editor);

    /// The state of the file that the document is based on, or that the user agreed to overwrite.
    DiskStamp stamp() const { return m_stamp; }
    /// There is no more to ask about this state of the file.
    void agree(DiskStamp stamp);
    /// Whether writing the file would replace another program's changes.
    bool hasForeignChanges() const;
    /// An undo step.
    void reloadMap();

private:
    void check();
    void react();
    void lose();
    void refuse(const Error &error);
    void keepMine();
    /// An undo step.
    void mergeTheirs();

    Workspace &m_workspace;
    Editor &m_editor;
    Document &m_document;
    DiskStamp m_stamp;
    std::optional<DiskStamp> m_announced; ///< The state that was last reacted to, while it differs from m_stamp.
    /// The revision that counted as saved until the file went or became unreadable. The document then counts as
    /// modified, since it holds the only good version.
    std::optional<Document::Revision> m_unedited;
};

} // namespace lozenge
