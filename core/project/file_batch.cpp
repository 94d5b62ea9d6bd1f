#include "core/project/file_batch.h"

#include "core/base/tr.h"
#include "core/formats/file_io.h"
#include "core/project/versions.h"

#include <QDir>

#include <ranges>

namespace lozenge {

void FileBatch::write(const QString &path, DiskStamp expected, Writer writer)
{
    m_steps.push_back({path, expected, std::move(writer), {}});
}

void FileBatch::move(const QString &from, const QString &to) { m_steps.push_back({from, {}, {}, to}); }

QStringList FileBatch::paths() const
{
    QStringList paths;
    for (const Step &step : m_steps)
        paths.append(step.path);
    return paths;
}

/// Gives the step that undoes it.
Result<FileBatch::Step> FileBatch::take(const Step &step, const QString &versions)
{
    if (!step.writer) {
        if (QFileInfo::exists(step.movedTo) && fileIdentity(step.movedTo) != fileIdentity(step.path))
            return failure(Tr::tr("there is already a file of that name"), step.movedTo);
        if (!QDir().mkpath(QFileInfo(step.movedTo).path()) || !QDir().rename(step.path, step.movedTo))
            return failure(Tr::tr("could not be moved to %1").arg(QDir::toNativeSeparators(step.movedTo)), step.path);
        return Step{step.movedTo, {}, {}, step.path};
    }
    DiskStamp now = DiskStamp::of(step.path);
    now.touched = 0; // A move earlier in the batch changes that.
    if (now != step.expected)
        return failure(Tr::tr("it was changed by another program meanwhile"), step.path);
    Writer restore = [](const QString &path) -> Result<> {
        return QFile::remove(path) ? Result<>() : failure(Tr::tr("could not be removed"), path);
    };
    if (now.exists()) {
        const Result<QByteArray> old = readFile(step.path);
        if (!old)
            return std::unexpected(old.error());
        restore = [bytes = *old](const QString &path) { return writeFile(path, bytes); };
    }
    if (!versions.isEmpty())
        std::ignore = keepVersion(versions, step.path); // The batch that comes back has the old bytes too.
    return step.writer(step.path).transform([&] { return Step{step.path, DiskStamp::of(step.path), restore, {}}; });
}

Result<FileBatch> FileBatch::commit(const QString &versions, Progress *progress) const
{
    FileBatch undo;
    for (const Step &step : m_steps) {
        const double done = static_cast<double>(undo.m_steps.size()) / static_cast<double>(m_steps.size());
        Result<Step> back = advance(progress, done) ? take(step, versions) : failure(Tr::tr("cancelled"));
        if (!back) {
            for (const Step &taken : undo.m_steps | std::views::reverse) {
                if (const Result<Step> restored = take(taken, {}); !restored)
                    back.error().cause += Tr::tr("; and it could not be put back: %1").arg(restored.error().message());
            }
            return std::unexpected(back.error());
        }
        undo.m_steps.push_back(std::move(*back));
    }
    std::ranges::reverse(undo.m_steps);
    return undo;
}

} // namespace lozenge
