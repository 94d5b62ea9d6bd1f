#include "core/formats/file_io.h"

#include "core/base/tr.h"

#include <QFileInfo>
#include <QSaveFile>

namespace lozenge {
namespace {

/// Reading a pipe or a device may never end, and writing would put a file in its place.
bool isSpecialFile(const QFileInfo &info) { return info.exists() && !info.isFile(); }

std::unexpected<Error> specialFileRefusal(const QString &path)
{
    return failure(QFileInfo(path).isDir() ? Tr::tr("this is a folder") : Tr::tr("this is not an ordinary file"), path);
}

} // namespace

Result<QByteArray> readFile(const QString &path, qint64 maxBytes)
{
    const QFileInfo info(path);
    if (isSpecialFile(info))
        return specialFileRefusal(path);
    if (info.size() > maxBytes)
        return failure(Tr::tr("the file is larger than the limit of %1 MiB").arg(maxBytes >> 20), path);
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return failure(file.errorString(), path);
    QByteArray bytes = file.read(info.size());
    if (file.error() != QFile::NoError)
        return failure(file.errorString(), path);
    return bytes;
}

Result<> writeFile(const QString &path, const std::function<Result<>(const ByteSink &)> &produce)
{
    if (isSpecialFile(QFileInfo(path)))
        return specialFileRefusal(path);
    QSaveFile file(path);
    const auto refusal = [&] { return failure(Tr::tr("could not be written: %1").arg(file.errorString()), path); };
    if (!file.open(QIODevice::WriteOnly))
        return refusal();
    // QSaveFile::commit() can succeed after a short write, so every write and the flush are checked here.
    bool whole = true;
    Result<> produced = produce([&](QByteArrayView bytes) {
        // A short write sets no error; writing the rest does.
        while (whole && !bytes.isEmpty()) {
            const qint64 written = file.write(bytes.data(), bytes.size());
            whole = written > 0;
            bytes = bytes.sliced(std::max<qint64>(written, 0));
        }
        return whole;
    });
    if (whole && !produced)
        return produced;
    if (!whole || !file.flush() || !file.commit())
        return refusal();
    return {};
}

Result<> writeFile(const QString &path, QByteArrayView bytes)
{
    return writeFile(path, [&](const ByteSink &sink) {
        sink(bytes);
        return Result<>{};
    });
}

} // namespace lozenge
