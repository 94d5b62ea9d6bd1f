#pragma once

#include "core/project/contents/project_files.h"

#include <atomic>
#include <memory>

namespace lozenge {

class Library;

/// Reads many files in a row or at once, with one copy of what they share, and keeps no more than that.
class BatchReader {
public:
    enum class Images : std::uint8_t { Read, Skip };

    explicit BatchReader(Images images, QStringList gameFolders = {});

    /// For an entry that has content. For any thread.
    Result<FileContent> read(const ProjectEntry &entry);
    const LoadOptions &options() const { return m_options; }

private:
    std::shared_ptr<Library> m_library;
    LoadOptions m_options;
    std::atomic<int> m_reads = 0;
};

} // namespace lozenge
