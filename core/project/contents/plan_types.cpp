#include "core/base/tr.h"
#include "core/formats/file_io.h"
#include "core/formats/json_file.h"
#include "core/formats/project_file.h"
#include "core/project/contents/rewriter.h"
#include "core/project/contents/type_drafts.h"

#include <QDir>

namespace lozenge {
namespace {

class TypeRewriter : public Rewriter {
public:
    TypeRewriter(TypeRenames renames, QString projectFile)
        : m_renames(std::move(renames)), m_projectFile(std::move(projectFile))
    {
        m_clues = m_renames.types.keys() + m_renames.members.keys() + m_renames.enums.keys();
    }

private:
    /// A project in a folder below this one has types of its own, whatever their names.
    bool belongsElsewhere(const QString &path) const
    {
        const QString folder = QFileInfo(m_projectFile).path();
        const QString nearest = QFileInfo(findProject(path)).path();
        return nearest != folder && isWithin(nearest, folder);
    }

    Outcome rewrite(const FileContent &content, const QString &path) override
    {
        QString fault;
        const std::optional<FileContent> changed = walkContent(content, m_renames.visitor(Reach::OwnFile, &fault));
        if ((!changed && fault.isEmpty()) || belongsElsewhere(path))
            return {};
        if (!fault.isEmpty())
            return failure(fault);
        return printed(content, *changed, path, Tr::tr("follows the types"));
    }

    Outcome rewriteOther(const ProjectEntry &entry, QStringList & /*named*/) override
    {
        if (entry.kind != EntryKind::World || belongsElsewhere(entry.path))
            return {};
        return readJsonFile(entry.path).and_then([&](JsonFile file) -> Outcome {
            QString fault;
            const QJsonObject before = file.object;
            carryIntoJson(file.object, entry.path, m_renames, &fault);
            if (!fault.isEmpty())
                return failure(fault);
            if (file.object == before)
                return {};
            return Rewritten{jsonBytes(file), Tr::tr("follows the types")};
        });
    }

    TypeRenames m_renames;
    QString m_projectFile;
};

ProjectChange::Carry carryOf(const TypeRenames &renames)
{
    return {[renames](const Map &map) { return walkParts(map, renames.visitor(Reach::Everything)); }};
}

} // namespace

QString typesFileOf(const ProjectRoot &root)
{
    return root.file.isEmpty() ? QDir(root.folder).filePath(root.name() + ".tiled-project") : root.file;
}

Planner planTypeChange(const ProjectRoot &root, const QJsonArray &definitions, const TypeRenames &renames)
{
    return [root, definitions, renames](Progress *progress) -> Result<ProjectChange> {
        const QString path = typesFileOf(root);
        const DiskStamp stamp = DiskStamp::of(path);
        const QJsonObject fresh{{"automappingRulesFile", ""},
                                {"commands", QJsonArray()},
                                {"extensionsPath", "extensions"},
                                {"folders", QJsonArray{"."}}};
        Result<JsonFile> file = stamp.exists() ? readJsonFile(path) : JsonFile{fresh};
        if (!file)
            return std::unexpected(file.error());
        PropertyTypes after;
        addPropertyTypes(after, definitions, QFileInfo(path).path());
        const TypeRenames back = renames.reversed(after);
        ProjectChange change{
            .title = Tr::tr("Edit Types"),
            .lines = {{path, stamp.exists() ? Tr::tr("the types") : Tr::tr("a new file, for the types")}},
            .carry = carryOf(renames),
            .carryBack = carryOf(back),
            .planBack = planTypeChange(root, file->object.value(u"propertyTypes").toArray(), back)};
        QString fault;
        carryIntoJson(file->object, path, renames, &fault);
        if (!fault.isEmpty())
            return failure(fault, path);
        file->object.insert(u"propertyTypes", definitions);
        change.batch.write(path, stamp, [bytes = jsonBytes(*file)](const QString &to) { return writeFile(to, bytes); });
        if (renames.isEmpty())
            return change;
        return TypeRewriter(renames, path).plan(std::move(change), root, {}, progress);
    };
}

} // namespace lozenge
