#include "app/cli/command.h"
#include "core/base/tr.h"
#include "core/formats/project_file.h"
#include "core/project/contents/project_change.h"

#include <QDir>

namespace lozenge::cli {
namespace {

/// The nearest project file, else the git repository, else the current folder. Empty when the file is in none.
QString projectAround(const QString &path)
{
    if (QString file = findProject(path); !file.isEmpty())
        return file;
    for (QDir folder = QFileInfo(path).absoluteDir(); !folder.isRoot();) {
        if (folder.exists(QStringLiteral(".git")))
            return folder.path();
        if (!folder.cdUp())
            break;
    }
    return isWithin(realPath(path), QDir::current().canonicalPath()) ? QDir::currentPath() : QString();
}

int runMove(const QCommandLineParser &parser)
{
    const QString from = QDir::cleanPath(QFileInfo(parser.positionalArguments()[0]).absoluteFilePath());
    const QString target = parser.positionalArguments()[1];
    const bool isIntoFolder =
        target.endsWith(u'/') || (QFileInfo(target).isDir() && fileIdentity(target) != fileIdentity(from));
    const QString to = QDir::cleanPath(
        QFileInfo(isIntoFolder ? QDir(target).filePath(QFileInfo(from).fileName()) : target).absoluteFilePath());
    const QString project = parser.isSet("project") ? parser.value("project") : projectAround(from);
    if (project.isEmpty() || target.isEmpty())
        return wrongUsage(Tr::tr("say with --project which project or folder holds the files that refer to it"));
    const Result<ProjectRoot> root = ProjectRoot::open(project);
    const Result<ProjectChange> change =
        root.and_then([&](const ProjectRoot &found) { return planMove(found, from, to)(nullptr); });
    if (!change)
        return fail(change.error());
    if (!parser.isSet("dry-run")) {
        if (const Result<FileBatch> done = change->batch.commit({}); !done)
            return fail(done.error());
    }
    for (const ProjectChange::Line &line : change->lines)
        print(oneLine(root->relative(line.path) + ": " + line.what) + u'\n');
    for (const QString &note : change->notes)
        warn(Tr::tr("warning: %1").arg(note));
    if (!parser.isSet("project") && root->file.isEmpty())
        warn(Tr::tr("there is no project file, so references were looked for in %1")
                 .arg(QDir::toNativeSeparators(root->folder)));
    return kDone;
}

} // namespace

Command moveCommand()
{
    return {
        "move",
        "OLD NEW",
        QT_TRANSLATE_NOOP("lozenge::Tr", "Rename or move a file or folder, and update every reference in the project."),
        2,
        2,
        {{"project", Tr::tr("A .tiled-project or a folder. Without it: the nearest project, git repository, or here."),
          "PATH"},
         {"dry-run", Tr::tr("List the files, and change none.")}},
        runMove};
}

} // namespace lozenge::cli
