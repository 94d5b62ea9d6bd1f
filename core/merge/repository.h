// A git repository's history and settings, through libgit2, which runs nothing that a repository names.
#pragma once

#include "core/base/result.h"

#include <QDateTime>
#include <QStringList>

namespace lozenge {

struct Commit {
    QString id;
    QString summary;
    QString author;
    QDateTime time;
};

/// The commits before HEAD that changed the file, newest first.
Result<std::vector<Commit>> commitsOf(const QString &path, Progress *progress = nullptr);
/// `revision` is anything that git takes, such as HEAD, a branch or a commit's id.
Result<QByteArray> bytesAt(const QString &path, const QString &revision);

/// What makes git compare and merge maps with this program. Only what is missing is listed.
struct GitSetup {
    QString attributesFile;
    QStringList attributes;
    QString configFile;
    std::vector<std::pair<QString, QString>> settings;

    bool empty() const { return attributes.isEmpty() && settings.empty(); }
    QString text() const;
    Result<> write() const;
};

/// For the repository that `folder` is in. `program` is how git is to call us.
Result<GitSetup> planGitSetup(const QString &folder, const QString &program);
/// This program's name if that finds it on the PATH, else its path.
QString programForGit();

} // namespace lozenge
