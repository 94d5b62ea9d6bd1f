// What the plans of project_change.h share: one pass over every file.
#pragma once

#include "core/project/contents/project_change.h"

namespace lozenge {

/// Its functions are called from several threads at once.
class Rewriter {
public:
    struct Rewritten {
        QByteArray bytes;
        QString what;
    };
    /// Nothing for a file that stays as it is.
    using Outcome = Result<std::optional<Rewritten>>;

    virtual ~Rewriter() = default;

    /// Adds a line and a write to `change` for each file that differs. `also` are looked at besides the project's own.
    Result<ProjectChange> plan(ProjectChange change, const ProjectRoot &root, const QStringList &also,
                               Progress *progress);

protected:
    virtual Outcome rewrite(const FileContent &content, const QString &path) = 0;
    /// For worlds, projects, stamps and lists of rules. Files that these name, and that are to be looked at too, go
    /// to `named`.
    virtual Outcome rewriteOther(const ProjectEntry & /*entry*/, QStringList & /*named*/) { return {}; }
    virtual QString newPathOf(const QString &path) const { return path; }
    virtual bool needsImages() const { return false; }

    /// Nothing if the two are written alike, each in its place.
    Outcome printed(const FileContent &before, const FileContent &after, const QString &path,
                    const QString &what) const;

    /// A file that cannot be read stops the change if its text has one of these.
    QStringList m_clues;
};

/// walkParts() for any of the three.
std::optional<FileContent> walkContent(const FileContent &content, const PartVisitor &visitor);

} // namespace lozenge
