#include "core/formats/file_paths.h"

#include <QDir>

#include <QRegularExpression>

namespace lozenge {
namespace {

/// A URL, a Qt resource, or a drive letter on a system that has none.
bool isAddress(const QString &path)
{
    static const QRegularExpression scheme(QStringLiteral("^([A-Za-z][A-Za-z0-9+.-]*)?:"));
    return path.contains(u':') && scheme.match(path).hasMatch() && (path[0] == u':' || !QDir::isAbsolutePath(path));
}

qsizetype stepsUp(const QString &relative) { return relative.split(u'/').count(u".."); }

} // namespace

FilePaths::FilePaths(const QString &file)
    : m_file(QDir::cleanPath(QFileInfo(file).absoluteFilePath())), m_folder(QFileInfo(m_file).path())
{
}

FileRef FilePaths::resolve(const QString &written)
{
    if (written.isEmpty())
        return {};
    QString &path = m_resolved[written];
    if (path.isEmpty()) {
        path = QString(written).replace(u'\\', u'/');
        // A file's name may hold a colon too.
        if (mayOpen(path) || (isAddress(path) && path[0] != u':' && QFileInfo(m_folder + u'/' + path).isFile()))
            path = find(path);
    }
    return {path, written};
}

QString FilePaths::spell(const FileRef &reference)
{
    if (reference.path.isEmpty() || resolve(reference.written).path == reference.path)
        return reference.written;
    if (!mayOpen(reference.path))
        return reference.path;
    QString relative = QDir(m_folder).relativeFilePath(reference.path);
    if (stepsUp(relative) > 0) {
        // For the system, ".." leads to the parent of the folder that a link stands for.
        const QDir from(realFolder(m_folder));
        const QString place = realPlace(reference.path);
        const QString direct = from.relativeFilePath(place);
        if (stepsUp(direct) < stepsUp(relative) || realPlace(QDir::cleanPath(from.filePath(relative))) != place)
            relative = direct;
    }
    return relative.isEmpty() ? QStringLiteral(".") : isAddress(relative) ? "./" + relative : relative;
}

QString FilePaths::find(const QString &name)
{
    const auto within = [&](const QString &folder) {
        return withCaseOnDisk(QDir::cleanPath(QDir(folder).filePath(name)));
    };
    const QString path = within(m_folder);
    if (!name.contains(u"..") || QFileInfo::exists(path) || realFolder(m_folder) == m_folder)
        return path;
    const QString pastLinks = within(realFolder(m_folder));
    return QFileInfo::exists(pastLinks) ? pastLinks : path;
}

QString FilePaths::realFolder(const QString &folder)
{
    QString &real = m_realFolders[folder];
    if (!real.isEmpty())
        return real;
    QFileInfo existing(folder);
    while (!existing.exists() && existing.path() != existing.filePath())
        existing = QFileInfo(existing.path());
    const QString start = existing.canonicalFilePath();
    real = start.isEmpty() ? folder
                           : QDir::cleanPath(QDir(start).filePath(QDir(existing.filePath()).relativeFilePath(folder)));
    return real;
}

QString FilePaths::realPlace(const QString &path)
{
    const QFileInfo info(path);
    return QDir(realFolder(info.path())).filePath(info.fileName());
}

bool FilePaths::mayOpen(const QString &path) const
{
    if (path.startsWith(u"//"))
        return m_folder.startsWith(path.section(u'/', 0, 2) + u'/', Qt::CaseInsensitive);
    return !isAddress(path);
}

QString FilePaths::withCaseOnDisk(const QString &path)
{
    constexpr int kLongestPath = 1024;
    if (path.size() > kLongestPath || path.contains(QChar::Null) || QFileInfo::exists(path))
        return path;
    const QFileInfo info(path);
    if (info.fileName().isEmpty())
        return path;
    const QDir folder(withCaseOnDisk(info.path()));
    if (!m_listings.contains(folder.path())) {
        QHash<QString, QString> &names = m_listings[folder.path()];
        for (const QString &name : folder.entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot))
            names.insert(name.toLower(), name);
    }
    const QString exact = folder.filePath(info.fileName());
    const QString found = m_listings[folder.path()].value(info.fileName().toLower());
    return found.isEmpty() || QFileInfo::exists(exact) ? exact : folder.filePath(found);
}

bool isMisspelled(const FileRef &reference)
{
    if (isAddress(reference.path) || reference.path.startsWith(u"//"))
        return false;
    QString tail = QDir::cleanPath(reference.written);
    while (tail.startsWith(u"../"))
        tail.remove(0, 3);
    return reference.written.contains(u'\\')
        || (!reference.path.endsWith(tail) && reference.path.endsWith(tail, Qt::CaseInsensitive));
}

} // namespace lozenge
