// A project's enums and classes while they are being edited.
#pragma once

#include "core/base/result.h"
#include "core/project/contents/type_renames.h"

#include <QColor>
#include <QJsonObject>

namespace lozenge {

/// It knows where each of its parts came from, which tells a renamed one from a new one.
struct TypeDraft {
    QString name;
    bool isClass = true;
    EnumType values;
    Properties members;
    QStringList useAs;
    QColor color;

    QJsonObject json;   ///< As read; empty for a new type.
    QList<int> origins; ///< For each member or value, its place as read; -1 for a new one.

    /// Takes one added, removed, renamed or changed member.
    void setMembers(Properties edited);
    void addValue(const QString &value);
    void removeValue(int place);
    void moveValue(int from, int to);
};

class TypeDrafts {
public:
    /// `project` is what the file at `path` holds. It may be empty.
    TypeDrafts(QJsonObject project, QString path);

    const std::vector<TypeDraft> &drafts() const { return m_drafts; }
    bool isEdited() const { return project() != m_project; }
    bool isTaken(const QString &name) const;
    /// Both keep the list in the file's order, with new types last. The name is made up.
    void add(bool isClass);
    void remove(std::size_t index) { m_drafts.erase(m_drafts.begin() + static_cast<std::ptrdiff_t>(index)); }
    /// The members of the other types follow. A change that they cannot follow, or that would give two things one
    /// name or put a class inside itself, is refused.
    Result<> edit(std::size_t index, const std::function<void(TypeDraft &)> &change);

    PropertyTypes types() const;
    /// From the types as they were read.
    TypeRenames renames() const;
    /// With all that was not edited as it was.
    QJsonObject project() const;

private:
    QJsonObject m_project;
    QString m_path;
    std::vector<TypeDraft> m_drafts;
};

/// For the "properties" of a project or a world, whose file is at `path`.
void carryIntoJson(QJsonObject &owner, const QString &path, const TypeRenames &renames, QString *fault = nullptr);

} // namespace lozenge
