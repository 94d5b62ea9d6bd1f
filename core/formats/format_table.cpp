#include "core/formats/format_table.h"

#include "core/base/tr.h"
#include "core/formats/tiled/tiled_file.h"

#include <algorithm>
#include <mutex>

namespace lozenge {
namespace {

struct FormatTable {
    FormatTable()
    {
        for (FileFormat &format : tiled::fileFormats())
            entries.push_back(std::make_shared<const FileFormat>(std::move(format)));
    }

    std::mutex lock;
    std::vector<SharedFormat> entries;
};

FormatTable &formatTable()
{
    static FormatTable table;
    return table;
}

} // namespace

bool FileFormat::serves(FormatUse use) const
{
    if (kind == FileKind::Template) // Only Tiled's files hold templates.
        return use != FormatUse::Export;
    if (use == FormatUse::Open)
        return read || readTileset;
    return (write || writeTileset) && isExport == (use == FormatUse::Export);
}

bool FileFormat::hasSuffixOf(const QString &path) const
{
    return std::ranges::any_of(
        suffixes, [&](const QString &suffix) { return path.endsWith(u'.' + suffix, Qt::CaseInsensitive); });
}

void addFormat(FileFormat format)
{
    FormatTable &table = formatTable();
    const std::scoped_lock guard(table.lock);
    const auto old = std::ranges::find(table.entries, format.id, &FileFormat::id);
    (old == table.entries.end() ? table.entries.emplace_back() : *old) =
        std::make_shared<const FileFormat>(std::move(format));
}

void removeFormat(const QString &id)
{
    FormatTable &table = formatTable();
    const std::scoped_lock guard(table.lock);
    std::erase_if(table.entries, [&](const SharedFormat &format) { return format->id == id; });
}

std::vector<SharedFormat> formats(FileKind kind, FormatUse use)
{
    FormatTable &table = formatTable();
    const std::scoped_lock guard(table.lock);
    std::vector<SharedFormat> found = table.entries;
    std::erase_if(found, [&](const SharedFormat &format) { return format->kind != kind || !format->serves(use); });
    return found;
}

SharedFormat findFormat(FileKind kind, FormatUse use, const QString &path, const QString &id)
{
    SharedFormat first;
    for (const SharedFormat &format : formats(kind, use)) {
        if (id.isEmpty() ? !format->hasSuffixOf(path) : format->id != id)
            continue;
        const bool asksFile = id.isEmpty() && use == FormatUse::Open && format->recognises;
        if (asksFile && format->recognises(path))
            return format;
        if (!asksFile && !first)
            first = format;
    }
    return first;
}

std::optional<FileKind> kindOfFile(const QString &path)
{
    for (const FileKind kind : {FileKind::Map, FileKind::Tileset, FileKind::Template}) {
        if (findFormat(kind, FormatUse::Open, path))
            return kind;
    }
    return {};
}

QStringList suffixesOf(const std::vector<SharedFormat> &formats)
{
    QStringList suffixes;
    for (const SharedFormat &format : formats)
        suffixes += format->suffixes;
    suffixes.removeDuplicates();
    return suffixes;
}

QString nameFilter(const QString &title, const std::vector<SharedFormat> &formats)
{
    return title + " (*." + suffixesOf(formats).join(u" *.") + u')';
}

Error unknownSuffixError(const QString &path, const std::vector<SharedFormat> &formats)
{
    return {Tr::tr("the name has to end in one of .%1").arg(suffixesOf(formats).join(u" .")), path};
}

} // namespace lozenge
