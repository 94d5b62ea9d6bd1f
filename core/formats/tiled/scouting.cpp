#include "core/formats/image_file.h"
#include "core/formats/tiled/loader.h"

namespace lozenge::tiled {
namespace {

/// Notes the images in place of decoding them, and spares reading what the real library has read.
class ImageCollector final : public SharedFiles {
public:
    explicit ImageCollector(SharedFiles *library) : m_library(library) {}

    SharedReading file(const QString &path, const std::function<SharedReading()> &read) override
    {
        struct NotYetRead {};
        try {
            return m_library ? m_library->file(path, []() -> SharedReading { throw NotYetRead(); }) : read();
        } catch (const NotYetRead &) { // The library must not be given a tileset without its pixels.
            return read();
        }
    }

    Result<> loadImage(ImageRef &image) override
    {
        if (!namesMap(image)) // Those load more files, and only one thread can tell that they go round in a circle.
            images.push_back(image);
        return {};
    }

    std::vector<ImageRef> images;

private:
    SharedFiles *m_library;
};

} // namespace

std::vector<ImageRef> Loader::scout(const std::function<void(Loader &)> &read) const
{
    const auto collector = std::make_shared<ImageCollector>(m_options.library.get());
    const LoadOptions options{.progress = m_options.progress, .library = collector};
    Loader scout(options);
    scout.m_open = m_open;
    scout.m_decoder.setChecksOnly(true);
    read(scout);
    return std::move(collector->images);
}

} // namespace lozenge::tiled
