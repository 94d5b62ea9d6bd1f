#include "core/formats/file_paths.h"

#include <QDir>

#include <algorithm>

namespace lozenge {
namespace {

/// A URL, a Qt resource, or a drive letter on a system that has none.
bool isAddress(const QString &path)
{
    const qsizetype colon = path.indexOf(u':');
    if (colon < 0 || (colon > 0 && QDir::isAbsolutePath(path)))
        return false;
    const auto isLetter = [](QChar character) { return character.isLetter(); };
    return colon == 0
        || (QStringView(path).sliced(colon).startsWith(u":/")
            && std::all_of(path.begin(), path.begin() + colon, isLetter));
}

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
        if (!isAddress(path) && mayOpen(path))
            path = withCaseOnDisk(QDir::cleanPath(QDir(m_folder).filePath(path)));
    }
    return {path, written};
}

QString FilePaths::spell(const FileRef &reference)
{
    if (reference.path.isEmpty() || resolve(reference.written).path == reference.path)
        return reference.written;
    if (!mayOpen(reference.path))
        return reference.path;
    const QString relative = QDir(m_folder).relativeFilePath(reference.path);
    return relative.isEmpty() ? QStringLiteral(".") : relative;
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

} // namespace lozenge
