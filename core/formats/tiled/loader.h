#pragma once

#include "core/formats/map_file.h"
#include "core/formats/shared_files.h"
#include "core/formats/tiled/cell_codec.h"
#include "core/formats/tiled/syntax/element.h"

namespace lozenge::tiled {

/// What the files of one load share: each image, tileset and template is read once, and the limits count them all.
class Loader {
public:
    /// Stops the whole load. An Error thrown inside a tileset or template only makes that file a missing one.
    struct Fatal : Error {};

    explicit Loader(const LoadOptions &options) : m_options(options) {}

    const LoadOptions &options() const { return m_options; }
    CellDecoder &decoder() { return m_decoder; }

    /// Calls read(root), and gives the file's name to any Error. `tag` is the root's name in XML, and its type in JSON.
    void readRoot(const QString &path, QByteArray bytes, std::string_view tag,
                  const std::function<void(Element &)> &read);
    /// What cannot be read is a warning, and comes back with its `loadError` or without pixels.
    Cow<Tileset> tileset(Element &from, const FileRef &file);
    std::shared_ptr<const ObjectTemplate> objectTemplate(Element &from, const FileRef &file);
    /// For a tileset or template that is opened by itself. Throws Error.
    SharedValue openShared(const QString &path, bool isTemplate);
    void loadImage(Element &from, ImageRef &image);
    /// Decodes these on every core, for loadImage() to find.
    void readAhead(std::vector<ImageRef> images);
    bool sawTemplates() const { return !m_templates.isEmpty(); }

    /// Calls `read` with a loader that keeps no cells and decodes no image, so that a fault is found before memory is
    /// spent. Returns the image files that it met.
    std::vector<ImageRef> scout(const std::function<void(Loader &)> &read) const;
    bool isRehearsing() const { return m_decoder.checksOnly(); }

    /// These refuse the file past a limit, and stop when the load is cancelled.
    void countLayer(const Element &layer);
    void countObject(const Element &object);
    void countTileset(const Element &tileset);
    void countCells(const Element &holder, qint64 cells);

private:
    /// Through the library, if there is one. `from` is null for a file that is opened by itself.
    SharedValue readShared(Element *from, const FileRef &file, bool isTemplate);
    SharedValue readAlone(const FileRef &file, bool isTemplate, const QString &bytesFrom);
    Result<> decode(ImageRef &image) const;
    void warn(Error error);
    void noteProgress(const Element &element) const;

    const LoadOptions &m_options;
    CellDecoder m_decoder;
    QStringList m_open; ///< The files being read, outermost first.
    QHash<QString, Cow<Tileset>> m_tilesets;
    QHash<QString, std::shared_ptr<const ObjectTemplate>> m_templates;
    QHash<std::pair<QString, QRgb>, QImage> m_images;
    std::vector<Error> m_warnings;
    int m_layerCount = 0;
    int m_objectCount = 0;
    int m_tilesetCount = 0;
    qint64 m_cellCount = 0;
};

/// Throws Error. Refuses a large file of another kind by its first bytes.
QByteArray readTiledFile(const QString &path);

} // namespace lozenge::tiled
