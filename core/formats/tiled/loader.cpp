#include "core/formats/tiled/loader.h"

#include "core/base/parallel.h"
#include "core/base/tr.h"
#include "core/formats/file_io.h"
#include "core/formats/file_limits.h"
#include "core/formats/tiled/parts.h"
#include "core/map/match_tiles.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QScopeGuard>

#include <map>
#include <ranges>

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
        source.relatives = {m_open.size() > 1 ? m_open.first() : QString(), m_options.project};
        Element root(source, source.syntax().root());
        if (const std::string_view type = typeOfRoot(root); type != tag) {
            root.refuse(nounFor(type).isEmpty() ? Tr::tr("this is not %1 in any of Tiled's formats").arg(nounFor(tag))
                                                : Tr::tr("this is %1, not %2").arg(nounFor(type), nounFor(tag)));
        }
        for (auto &[name, text] : source.syntax().style())
            root.fact(name, std::move(text));
        read(root);
        if (const std::optional<Error> &error = source.typesError) {
            warn({Tr::tr("%1; without it, members of classes are not known to be files or objects").arg(error->cause),
                  error->file, error->line});
        }
    } catch (Error &error) {
        if (error.file.isEmpty())
            error.file = path;
        throw;
    }
}

/// What cannot be read comes back with its `loadError`.
SharedValue Loader::readAlone(const FileRef &file, bool isTemplate, const QString &bytesFrom)
{
    Tileset tileset;
    ObjectTemplate source;
    try {
        if (bytesFrom.isEmpty())
            throw Error{remoteFileCause(), file.path};
        readRoot(file.path, readTiledFile(bytesFrom), isTemplate ? "template" : "tileset", [&](Element &root) {
            if (isTemplate)
                source = readTemplate(root, *this);
            else
                tileset = readTilesetFile(root, *this);
        });
    } catch (const Fatal &) {
        throw;
    } catch (const Error &error) {
        warn(error);
        tileset.loadError = source.loadError = error.cause;
        tileset.name = QFileInfo(file.path).completeBaseName();
    }
    tileset.source = source.file = file;
    if (isTemplate)
        return std::make_shared<const ObjectTemplate>(std::move(source));
    return Cow(std::move(tileset));
}

SharedValue Loader::readShared(Element *from, const FileRef &file, bool isTemplate)
{
    constexpr int kLongestChain = 8;
    if (from && (m_open.contains(file.path) || m_open.size() > kLongestChain)) {
        const QString cause = m_open.contains(file.path)
            ? Tr::tr("“%1” refers to itself")
            : Tr::tr("“%1” ends too long a chain of tilesets and templates that refer to each other");
        throw Fatal{{cause.arg(file.written), {}, from->source().syntax().lineOf(from->node())}};
    }
    if (from && !from->source().paths().mayOpen(file.path))
        return readAlone(file, isTemplate, {});
    if (!from && !m_options.bytesFrom.isEmpty())
        return readAlone(file, isTemplate, m_options.bytesFrom);
    if (m_options.library) {
        const SharedReading reading = m_options.library->file(file.path, [&] {
            const auto earlier = std::ssize(m_warnings);
            SharedValue value = readAlone(file, isTemplate, file.path);
            return SharedReading{std::move(value), {m_warnings.begin() + earlier, m_warnings.end()}};
        });
        if (reading.value.index() == (isTemplate ? 1U : 0U)) {
            for (const Error &warning : reading.warnings)
                warn(warning);
            return respelled(reading.value, file);
        }
    }
    return readAlone(file, isTemplate, file.path);
}

Cow<Tileset> Loader::tileset(Element &from, const FileRef &file)
{
    if (namesMatchTiles(file))
        return matchTiles();
    if (!m_tilesets.contains(file.path))
        m_tilesets.insert(file.path, std::get<0>(readShared(&from, file, false)));
    return m_tilesets[file.path];
}

std::shared_ptr<const ObjectTemplate> Loader::objectTemplate(Element &from, const FileRef &file)
{
    if (!m_templates.contains(file.path))
        m_templates.insert(file.path, std::get<1>(readShared(&from, file, true)));
    return m_templates[file.path];
}

SharedValue Loader::openShared(const QString &path, bool isTemplate)
{
    const FileRef file{FilePaths(path).file(), {}};
    SharedValue value = readShared(nullptr, file, isTemplate);
    // The library keeps the last good value of a file that has since been damaged, so the warnings have to say.
    for (const Error &warning : m_warnings) {
        if (warning.file == file.path || warning.file == m_options.bytesFrom)
            throw Error{warning.cause, path, warning.line};
    }
    if (!loadErrorOf(value).isEmpty())
        throw Error{loadErrorOf(value), path};
    return value;
}

Result<> Loader::decode(ImageRef &image) const
{
    return m_options.library && image.embedded.isEmpty() ? m_options.library->loadImage(image) : loadPixels(image);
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
    else if (const Result<> loaded = decode(image); !loaded)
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
            std::ignore = decode(*largestFirst[index]);
    });
    for (const auto &[key, image] : distinct) {
        if (!image->pixels.isNull())
            m_images.insert(key, image->pixels);
    }
}

void Loader::warn(Error error)
{
    const auto isSame = [&error](const Error &given) { return given.file == error.file && given.cause == error.cause; };
    if (std::ranges::any_of(m_warnings | std::views::reverse | std::views::take(100), isSame))
        return;
    m_warnings.push_back(error);
    if (m_options.warnings)
        m_options.warnings->push_back(std::move(error));
}

void Loader::noteProgress(const Element &element) const
{
    const Syntax &syntax = element.source().syntax();
    const double fraction = static_cast<double>(syntax.offsetOf(element.node())) / static_cast<double>(syntax.size());
    // Parts are not read in the file's order.
    const double reached =
        m_options.progress && !isRehearsing() ? std::max<double>(m_options.progress->fraction, fraction) : 0;
    if (m_open.size() == 1 && !advance(m_options.progress, std::min(1.0, reached)))
        throw Fatal{cancelledError()};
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
