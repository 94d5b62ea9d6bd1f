#include "core/project/contents/batch_reader.h"

#include "core/project/library.h"

namespace lozenge {
namespace {

class LibraryWithoutImages : public Library {
public:
    Result<> loadImage(ImageRef & /*image*/) override { return {}; }
};

} // namespace

BatchReader::BatchReader(Images images, QStringList gameFolders)
    : m_library(images == Images::Read ? std::make_shared<Library>() : std::make_shared<LibraryWithoutImages>())
{
    m_library->moveToThread(nullptr); // It waits for no event, and may end on any thread.
    m_options.library = m_library;
    m_options.gameFolders = std::move(gameFolders);
}

Result<FileContent> BatchReader::read(const ProjectEntry &entry)
{
    // Tilesets stay, and with them their images. Images that a map had to itself go.
    if (constexpr int kReadsBetweenTrims = 64; ++m_reads % kReadsBetweenTrims == 0)
        m_library->keepOnly(m_library->paths());
    if (entry.kind == EntryKind::Map)
        return loadMap(entry.path, m_options);
    if (entry.kind == EntryKind::Tileset)
        return loadTileset(entry.path, m_options);
    return loadTemplate(entry.path, m_options).transform([](const auto &loaded) { return FileContent(*loaded); });
}

} // namespace lozenge
