#include "core/edit/properties/linked_maps.h"

#include "core/formats/format_table.h"

#include <QDir>
#include <QRegularExpression>

namespace lozenge {
namespace {

/// Each one costs a look at the disk.
constexpr qsizetype kMostLinkWords = 200;

void collectLinkPaths(const Properties &properties, const QString &folder, QStringList &paths)
{
    static const QRegularExpression separators(QStringLiteral(R"([\s,;:=|"'()\[\]]+)"));
    for (const Property &property : properties) {
        collectLinkPaths(property.members, folder, paths);
        if (const auto *file = std::get_if<FileRef>(&property.value)) {
            paths.append(file->path);
        } else if (property.type == PropertyType::String && !folder.isEmpty() && paths.size() < kMostLinkWords) {
            const QString text = property.text().left(1000).trimmed();
            for (const QString &word : QStringList{text} + text.split(separators, Qt::SkipEmptyParts)) {
                // A path from the root could lead to another machine.
                if (!word.isEmpty() && QDir::isRelativePath(word) && !word.startsWith(u'\\'))
                    paths.append(QDir::cleanPath(folder + u'/' + word));
            }
        }
    }
}

} // namespace

QStringList mapsNamedBy(const Properties &properties, const QString &folder)
{
    QStringList paths;
    collectLinkPaths(properties, folder, paths);
    paths.removeDuplicates();
    QStringList named;
    QStringList guessed;
    for (const QString &path : paths.mid(0, kMostLinkWords)) {
        if (kindOfFile(path) == FileKind::Map && QFileInfo(path).isFile())
            named.append(path);
        for (const char *suffix : {".tmx", ".tmj"}) {
            if (!path.isEmpty() && QFileInfo(path + suffix).isFile())
                guessed.append(path + suffix);
        }
    }
    named += guessed;
    named.removeDuplicates();
    return named;
}

} // namespace lozenge
