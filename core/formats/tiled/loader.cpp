#include "core/formats/tiled/loader.h"

#include "core/base/parallel.h"
#include "core/base/tr.h"
#include "core/formats/file_io.h"
#include "core/formats/file_limits.h"
#include "core/formats/tiled/parts.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QScopeGuard>

#include <map>

namespace lozenge::tiled {
namespace {

/// Old JSON files do not say what they are.
std::string_view typeOfRoot(const Element &root)
{
    if (!root.json())
        return root.node().name;
    if (root.has("layers"))
        return "map";
    if (root.has("type"))
        return root.peekText("type");
    if (root.has("object"))
        return "template";
    return root.has("tilewidth") ? "tileset" : "";
}

QString nounFor(std::string_view type)
{
    if (type == "map")
        return Tr::tr("a map");
    if (type == "tileset")
        return Tr::tr("a tileset");
    return type == "template" ? Tr::tr("a template") : QString();
}

std::pair<QString, QRgb> keyOfImage(const ImageRef &image)
{
    return {image.file.path, image.transparent.isValid() ? image.transparent.rgb() : 0};
}

QString remoteFileCause() { return Tr::tr("this is not a local file, so it was not opened"); }

} // namespace

QByteArray readTiledFile(const QString &path)
{
    constexpr qint64 kGlanceBytes = 4096;
    if (QFile file(path); QFileInfo(path).isFile() && file.size() > kGlanceBytes && file.open(QIODevice::ReadOnly)) {
        const QByteArray start = file.read(kGlanceBytes);
        if (!mayStartSyntax(start))
            throw Error{unknownSyntaxError().cause, path};
        static const QRegularExpression otherXml(R"(^\s*(<\?[^>]*>\s*)*<(?!map|tileset|template|[!?])\w)");
        if (!start.contains("<map ") && otherXml.match(QString::fromLatin1(start)).hasMatch())
            throw Error{Tr::tr("this XML is none of Tiled's files"), path};
    }
    Result<QByteArray> bytes = readFile(path, limits::kFileBytes);
    if (!bytes)
        throw Error(bytes.error());
    return std::move(*bytes);
}

void Loader::readRoot(const QString &path, QByteArray bytes, std::string_view tag,
                      const std::function<void(Element &)> &read)
{
    m_open.append(FilePaths(path).file());
    const auto close = qScopeGuard([&] { m_open.removeLast(); });
    try {
        Source source(std::move(bytes), path, m_options.selfContained && m_open.size() == 1);
        Element root(source, source.syntax().root());
        if (const std::string_view type = typeOfRoot(root); type != tag) {
            root.refuse(nounFor(type).isEmpty() ? Tr::tr("this is not %1 in any of Tiled's formats").arg(nounFor(tag))
                                                : Tr::tr("this is %1, not %2").arg(nounFor(type), nounFor(tag)));
        }
        for (auto &[name, text] : source.syntax().style())
            root.fact(name, std::move(text));
        read(root);
    } catch (Error &error) {
        if (error.file.isEmpty())
            error.file = path;
        throw;
    }
}

QString Loader::readReferenced(Element &from, const FileRef &file, std::string_view tag,
                               const std::function<void(Element &)> &read)
{
    constexpr int kLongestChain = 8;
    if (m_open.contains(file.path) || m_open.size() > kLongestChain) {
        const QString cause = m_open.contains(file.path)
            ? Tr::tr("“%1” refers to itself")
            : Tr::tr("“%1” ends too long a chain of tilesets and templates that refer to each other");
        throw Fatal{{cause.arg(file.written), {}, from.source().syntax().lineOf(from.node())}};
    }
    try {
        if (!from.source().paths().mayOpen(file.path))
            throw Error{remoteFileCause(), file.path};
        readRoot(file.path, readTiledFile(file.path), tag, read);
        return {};
    } catch (const Fatal &) {
        throw;
    } catch (const Error &error) {
        warn(error);
        return error.cause;
    }
}

Cow<Tileset> Loader::tileset(Element &from, const FileRef &file)
{
    if (const auto known = m_tilesets.constFind(file.path); known != m_tilesets.constEnd())
        return *known;
    Tileset tileset;
    const QString cause =
        readReferenced(from, file, "tileset", [&](Element &root) { tileset = readTilesetFile(root, *this); });
    tileset.source = file;
    tileset.loadError = cause;
    if (!cause.isEmpty())
        tileset.name = QFileInfo(file.path).completeBaseName();
    return *m_tilesets.insert(file.path, Cow(std::move(tileset)));
}

std::shared_ptr<const ObjectTemplate> Loader::objectTemplate(Element &from, const FileRef &file)
{
    if (const auto known = m_templates.constFind(file.path); known != m_templates.constEnd())
        return *known;
    const auto loaded = std::make_shared<ObjectTemplate>();
    const QString cause =
        readReferenced(from, file, "template", [&](Element &root) { *loaded = readTemplate(root, *this); });
    loaded->file = file;
    loaded->loadError = cause;
    m_templates.insert(file.path, loaded);
    return loaded;
}

void Loader::loadImage(Element &from, ImageRef &image)
{
    const bool isFile = image.embedded.isEmpty();
    const std::pair key = keyOfImage(image);
    if (const auto known = m_images.constFind(key); isFile && known != m_images.constEnd()) {
        image.pixels = *known;
        return;
    }
    if (m_options.progress && m_options.progress->cancelled)
        throw Fatal{cancelledError()};
    if (isFile && !from.source().paths().mayOpen(image.file.path))
        warn({remoteFileCause(), image.file.path});
    else if (const Result<> loaded = loadPixels(image); !loaded)
        warn({loaded.error().cause, isFile ? image.file.path : from.source().paths().file()});
    if (isFile)
        m_images.insert(key, image.pixels);
}

void Loader::readAhead(std::vector<ImageRef> images)
{
    std::map<std::pair<QString, QRgb>, ImageRef *> distinct;
    for (ImageRef &image : images)
        distinct.try_emplace(keyOfImage(image), &image);
    std::multimap<qint64, ImageRef *, std::greater<>> bySize;
    qint64 bytes = 0;
    for (const auto &[key, image] : distinct)
        bytes += bySize.emplace(QFileInfo(key.first).size(), image)->first;
    if (constexpr qint64 kWorthThreads = 128 << 10; bytes < kWorthThreads)
        return;
    std::vector<ImageRef *> largestFirst;
    for (const auto &[size, image] : bySize)
        largestFirst.push_back(image);
    forEachInParallel(largestFirst.size(), [&](std::size_t index) {
        // One that fails is read again in its turn, which gives the warning.
        if (!m_options.progress || !m_options.progress->cancelled)
            std::ignore = loadPixels(*largestFirst[index]);
    });
    for (const auto &[key, image] : distinct) {
        if (!image->pixels.isNull())
            m_images.insert(key, image->pixels);
    }
}

void Loader::warn(Error error) const
{
    if (m_options.warnings)
        m_options.warnings->push_back(std::move(error));
}

void Loader::noteProgress(const Element &element) const
{
    const Syntax &syntax = element.source().syntax();
    const double fraction = static_cast<double>(syntax.offsetOf(element.node())) / static_cast<double>(syntax.size());
    if (m_open.size() == 1 && !advance(m_options.progress, std::min(1.0, fraction)))
        throw Fatal{cancelledError()};
}

void Loader::rehearse(const std::function<void()> &read)
{
    const std::tuple counts(m_layerCount, m_objectCount, m_cellCount);
    m_decoder.setChecksOnly(true);
    read();
    m_decoder.setChecksOnly(false);
    std::tie(m_layerCount, m_objectCount, m_cellCount) = counts;
}

void Loader::countLayer(const Element &layer)
{
    if (++m_layerCount > limits::kLayers)
        layer.refuse(tooManyLayers());
    noteProgress(layer);
}

void Loader::countObject(const Element &object)
{
    if (++m_objectCount > limits::kObjects)
        object.refuse(tooManyObjects());
    if (m_objectCount % 1024 == 0)
        noteProgress(object);
}

void Loader::countTileset(const Element &tileset)
{
    if (++m_tilesetCount > limits::kTilesets)
        tileset.refuse(tooManyTilesets());
    noteProgress(tileset);
}

void Loader::countCells(const Element &holder, qint64 cells)
{
    m_cellCount += cells;
    if (m_cellCount > limits::kCells)
        holder.refuse(tooManyCells());
    noteProgress(holder);
}

} // namespace lozenge::tiled
