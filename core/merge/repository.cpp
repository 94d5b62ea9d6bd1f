#include "core/merge/repository.h"

#include "core/base/tr.h"
#include "core/formats/file_io.h"
#include "core/formats/format_table.h"
#include "core/project/disk_stamp.h"

#include <QDir>
#include <QStandardPaths>

#include <git2.h>

#include <memory>

namespace lozenge {
namespace {

template <auto release>
struct Releasing {
    void operator()(auto *handle) const { release(handle); }
};
template <class T, auto release>
using Handle = std::unique_ptr<T, Releasing<release>>;
using RepositoryHandle = Handle<git_repository, git_repository_free>;
using CommitHandle = Handle<git_commit, git_commit_free>;
using ObjectHandle = Handle<git_object, git_object_free>;
using ConfigHandle = Handle<git_config, git_config_free>;

std::unexpected<Error> gitFailure(const QString &path)
{
    const git_error *error = git_error_last();
    return failure(error ? QString::fromUtf8(error->message) : Tr::tr("git could not read it"), path);
}

void startGit() { [[maybe_unused]] static const int started = git_libgit2_init(); }

struct Repository {
    RepositoryHandle handle;
    QDir root;

    static Result<Repository> around(const QString &folder)
    {
        startGit();
        RepositoryHandle handle;
        const int status = git_repository_open_ext(std::out_ptr(handle), folder.toUtf8().constData(), 0, nullptr);
        if (status == GIT_ENOTFOUND || (status == 0 && !git_repository_workdir(handle.get())))
            return failure(Tr::tr("this is not in a git repository"), folder);
        if (status != 0)
            return gitFailure(folder);
        const QDir root(fileIdentity(QString::fromUtf8(git_repository_workdir(handle.get()))));
        return Repository{std::move(handle), root};
    }

    QByteArray nameOf(const QString &path) const { return root.relativeFilePath(fileIdentity(path)).toUtf8(); }
};

/// Empty when the commit has no such file.
QByteArray blobIdIn(const git_commit *commit, const QByteArray &name)
{
    Handle<git_tree, git_tree_free> tree;
    Handle<git_tree_entry, git_tree_entry_free> entry;
    if (git_commit_tree(std::out_ptr(tree), commit) != 0
        || git_tree_entry_bypath(std::out_ptr(entry), tree.get(), name.constData()) != 0)
        return {};
    return git_oid_tostr_s(git_tree_entry_id(entry.get()));
}

/// Other programs use the suffixes of games' maps too, so those count only where such a map is tracked.
QStringList suffixesToMerge(const Repository &repository)
{
    QStringList suffixes{"tmx", "tmj", "tsx", "tsj"};
    QSet<QString> tried{"json", "xml"};
    Handle<git_index, git_index_free> index;
    if (git_repository_index(std::out_ptr(index), repository.handle.get()) != 0)
        return suffixes;
    for (std::size_t place = 0; place < git_index_entrycount(index.get()); ++place) {
        const QString path =
            repository.root.filePath(QString::fromUtf8(git_index_get_byindex(index.get(), place)->path));
        const QString suffix = QFileInfo(path).suffix();
        if (suffix == u"tsx" && !tried.contains(suffix) && !loadTileset(path)) // TypeScript has it too.
            suffixes.removeAll(*tried.insert(suffix));
        if (suffixes.contains(suffix) || tried.contains(suffix) || !findFormat(FileKind::Map, FormatUse::Save, path))
            continue;
        if (loadMap(path))
            suffixes.append(suffix);
    }
    return suffixes;
}

} // namespace

Result<std::vector<Commit>> commitsOf(const QString &path, Progress *progress)
{
    constexpr std::size_t kMostCommits = 200;
    const Result<Repository> repository = Repository::around(QFileInfo(fileIdentity(path)).path());
    if (!repository)
        return std::unexpected(repository.error());
    Handle<git_revwalk, git_revwalk_free> walk;
    if (git_revwalk_new(std::out_ptr(walk), repository->handle.get()) != 0 || git_revwalk_push_head(walk.get()) != 0)
        return gitFailure(path);
    const QByteArray name = repository->nameOf(path);
    std::vector<Commit> commits;
    for (git_oid id; commits.size() < kMostCommits && advance(progress, 0) && git_revwalk_next(&id, walk.get()) == 0;) {
        CommitHandle commit;
        if (git_commit_lookup(std::out_ptr(commit), repository->handle.get(), &id) != 0)
            return gitFailure(path);
        const QByteArray blob = blobIdIn(commit.get(), name);
        bool isInherited = blob.isEmpty();
        for (unsigned place = 0; place < git_commit_parentcount(commit.get()) && !isInherited; ++place) {
            CommitHandle parent;
            isInherited = git_commit_parent(std::out_ptr(parent), commit.get(), place) == 0
                && blobIdIn(parent.get(), name) == blob;
        }
        if (!isInherited) {
            commits.push_back({QString::fromLatin1(git_oid_tostr_s(&id)),
                               QString::fromUtf8(git_commit_summary(commit.get())),
                               QString::fromUtf8(git_commit_author(commit.get())->name),
                               QDateTime::fromSecsSinceEpoch(git_commit_time(commit.get()))});
        }
    }
    return commits;
}

Result<QByteArray> bytesAt(const QString &path, const QString &revision)
{
    return Repository::around(QFileInfo(fileIdentity(path)).path())
        .and_then([&](const Repository &repository) -> Result<QByteArray> {
            ObjectHandle object;
            const QByteArray wanted = revision.toUtf8() + ':' + repository.nameOf(path);
            if (git_revparse_single(std::out_ptr(object), repository.handle.get(), wanted.constData()) != 0
                || git_object_type(object.get()) != GIT_OBJECT_BLOB)
                return failure(Tr::tr("git has no version of it at “%1”").arg(revision), path);
            const auto *blob = reinterpret_cast<const git_blob *>(object.get());
            return QByteArray(static_cast<const char *>(git_blob_rawcontent(blob)),
                              static_cast<qsizetype>(git_blob_rawsize(blob)));
        });
}

QString GitSetup::text() const
{
    QStringList lines;
    if (!attributes.isEmpty())
        lines.append(Tr::tr("In %1:").arg(QDir::toNativeSeparators(attributesFile)));
    for (const QString &line : attributes)
        lines.append("    " + line);
    if (!settings.empty())
        lines.append(Tr::tr("In %1:").arg(QDir::toNativeSeparators(configFile)));
    for (const auto &[key, value] : settings)
        lines.append("    " + key + " = " + value);
    return lines.join(u'\n');
}

Result<> GitSetup::write() const
{
    startGit();
    ConfigHandle config;
    if (git_config_open_ondisk(std::out_ptr(config), configFile.toUtf8().constData()) != 0)
        return gitFailure(configFile);
    for (const auto &[key, value] : settings) {
        if (git_config_set_string(config.get(), key.toUtf8().constData(), value.toUtf8().constData()) != 0)
            return gitFailure(configFile);
    }
    if (attributes.isEmpty())
        return {};
    if (QFileInfo(attributesFile).isSymLink())
        return failure(Tr::tr("this is a link, which git does not follow"), attributesFile);
    return (QFileInfo::exists(attributesFile) ? readFile(attributesFile) : QByteArray())
        .and_then([this](const QByteArray &old) {
            const QByteArray gap = old.isEmpty() || old.endsWith('\n') ? "" : "\n";
            return writeFile(attributesFile, old + gap + attributes.join(u'\n').toUtf8() + '\n');
        });
}

Result<GitSetup> planGitSetup(const QString &folder, const QString &program)
{
    const Result<Repository> repository = Repository::around(QFileInfo(folder).absoluteFilePath());
    if (!repository)
        return std::unexpected(repository.error());
    GitSetup setup{.attributesFile = repository->root.filePath(".gitattributes"),
                   .configFile = QString::fromUtf8(git_repository_commondir(repository->handle.get())) + "config"};
    const QString present = QString::fromUtf8(readFile(setup.attributesFile).value_or(QByteArray()));
    for (const QString &suffix : suffixesToMerge(*repository)) {
        if (const QString line = "*." + suffix + " diff=lozenge merge=lozenge"; !present.contains(line))
            setup.attributes.append(line);
    }
    // Git fills in the four names, and quotes them. Between merge bases it is to keep one, and record no conflict.
    const QString call = program == u"lozenge" ? program : u'\'' + QString(program).replace(u'\'', "'\\''") + u'\'';
    setup.settings = {{"diff.lozenge.command", call + " diff --git --"},
                      {"merge.lozenge.name", "Lozenge maps and tilesets"},
                      {"merge.lozenge.driver", QString(call).replace(u'%', "%%") + " merge --path=%P -- %O %A %B"},
                      {"merge.lozenge.recursive", "binary"}};
    ConfigHandle config;
    if (git_repository_config_snapshot(std::out_ptr(config), repository->handle.get()) != 0)
        return gitFailure(setup.configFile);
    std::erase_if(setup.settings, [&config](const auto &setting) {
        const char *value = nullptr;
        return git_config_get_string(&value, config.get(), setting.first.toUtf8().constData()) == 0
            && setting.second.toUtf8() == value;
    });
    return setup;
}

QString programForGit()
{
    const QString own = QCoreApplication::applicationFilePath();
    return fileIdentity(QStandardPaths::findExecutable("lozenge")) == fileIdentity(own) ? QStringLiteral("lozenge")
                                                                                        : own;
}

} // namespace lozenge
