// Finds the images that a map's tilesets will ask for, so that they can be decoded side by side.
#include "core/formats/file_limits.h"
#include "core/formats/tiled/parts.h"

#include <QSet>

namespace lozenge::tiled {
namespace {

class ImageSurvey {
public:
    std::vector<ImageRef> images;

    void addTilesets(Source &source, const Node &holder)
    {
        source.syntax().forEachPart(holder, [&](const Node &part) {
            if (part.name == "tilesets" && part.kind == Kind::Array)
                addTilesets(source, part);
            else if ((part.name == "tileset" || holder.kind == Kind::Array) && part.kind == Kind::Object)
                addEntry(source, part);
        });
    }

private:
    static std::string_view textOf(Source &source, const Node &holder, std::string_view name)
    {
        std::string_view text;
        source.syntax().forEachPart(
            holder, [&](const Node &part) { text = part.name == name && part.kind == Kind::Text ? part.text : text; });
        return text;
    }

    void addEntry(Source &map, const Node &entry)
    {
        const QString path = map.paths().resolve(toQString(textOf(map, entry, "source"))).path;
        if (path.isEmpty())
            addTileset(map, entry);
        if (path.isEmpty() || !map.paths().mayOpen(path) || m_files.contains(path)
            || m_files.size() > limits::kTilesets)
            return;
        m_files.insert(path);
        try {
            Source file(readTiledFile(path), path);
            addTileset(file, file.syntax().root());
        } catch (const Error &) {
            return; // The reader will meet it too, and say so.
        }
    }

    void addTileset(Source &source, const Node &tileset)
    {
        addImageOf(source, tileset);
        source.syntax().forEachPart(tileset, [&](const Node &part) {
            if (part.name == "tile" && part.kind == Kind::Object)
                addImageOf(source, part);
            else if (part.name == "tiles" && source.syntax().isJson())
                source.syntax().forEachPart(part, [&](const Node &tile) { addImageOf(source, tile); });
        });
    }

    void addImageOf(Source &source, const Node &owner)
    {
        source.syntax().forEachPart(owner, [&](const Node &part) {
            const bool json = source.syntax().isJson();
            if (part.name != "image" || part.kind != (json ? Kind::Text : Kind::Object))
                return;
            ImageRef image{.file =
                               source.paths().resolve(toQString(json ? part.text : textOf(source, part, "source")))};
            decode(json ? textOf(source, owner, "transparentcolor") : textOf(source, part, "trans"), image.transparent);
            if (!image.empty() && source.paths().mayOpen(image.file.path))
                images.push_back(std::move(image));
        });
    }

    QSet<QString> m_files;
};

} // namespace

std::vector<ImageRef> surveyImages(const Element &root)
{
    ImageSurvey survey;
    survey.addTilesets(root.source(), root.node());
    return std::move(survey.images);
}

} // namespace lozenge::tiled
