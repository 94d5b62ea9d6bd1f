#include "widgets/project/file_thumbnails.h"

#include "core/base/background.h"
#include "core/project/contents/batch_reader.h"
#include "core/render/scene.h"
#include "widgets/theme.h"
#include "widgets/workspace.h"

#include <QPainter>

namespace lozenge {
namespace {

constexpr int kThumbnailDensity = 2; // Sharp on dense screens too.

QString thumbnailKey(const ProjectEntry &entry) { return entry.path + u'\n' + QString::number(entry.modified); }

QImage imageOfPicture(const Picture &picture) { return picture.isNull() ? QImage() : picture.image.copy(picture.rect); }

/// At this size, the outlines of collisions and events would hide the art.
Map withoutShapes(Map map)
{
    const auto showsArt = [&map](const Layer &layer) {
        for (const Object &object : layer.objects) {
            if (object.gid != 0)
                return true;
        }
        return map.game || map.tilesets.empty();
    };
    for (Layer *layer : map.allLayers())
        layer->visible = layer->visible && (layer->kind != LayerKind::Objects || showsArt(*layer));
    return map;
}

QImage pictureOfFile(const ProjectEntry &entry, BatchReader &reader, QSize size)
{
    if (entry.kind == EntryKind::Image) {
        ImageRef image{.file = {entry.path, {}}};
        return loadPixels(image) ? image.pixels : QImage();
    }
    const Result<FileContent> content = reader.read(entry);
    if (!content)
        return {};
    if (const Map *map = std::get_if<Map>(&*content))
        return thumbnail(withoutShapes(*map), size);
    if (const auto *tileset = std::get_if<Tileset>(&*content))
        return tileset->isAtlas() ? tileset->image.pixels
                                  : imageOfPicture(tileset->picture(tileset->tileIds().value(0)));
    const auto &[file, error, object, entryOfTile, foreign] = std::get<ObjectTemplate>(*content);
    return entryOfTile ? imageOfPicture(entryOfTile->tileset->picture(
                             static_cast<int>(withoutFlags(object.gid) - entryOfTile->firstGid)))
                       : QImage();
}

/// All of one size, so that the names beside them line up.
QImage framed(const QImage &picture, QSize size)
{
    if (picture.isNull())
        return {};
    QImage frame(size, QImage::Format_ARGB32_Premultiplied);
    frame.fill(Qt::transparent);
    const bool grows = picture.width() < size.width() && picture.height() < size.height();
    const QImage scaled =
        picture.scaled(size, Qt::KeepAspectRatio, grows ? Qt::FastTransformation : Qt::SmoothTransformation);
    QPainter(&frame).drawImage((size.width() - scaled.width()) / 2, (size.height() - scaled.height()) / 2, scaled);
    return frame;
}

QIcon symbolOf(EntryKind kind)
{
    switch (kind) {
    case EntryKind::Map:
        return faintIcon("layer-tiles");
    case EntryKind::Tileset:
        return faintIcon("grid");
    case EntryKind::Template:
        return icon("layer-objects");
    case EntryKind::Image:
        return faintIcon("layer-image");
    case EntryKind::World:
        return icon("world");
    default:
        return icon("project-file");
    }
}

} // namespace

FileThumbnails::FileThumbnails(const Workspace &workspace, QObject *parent) : QObject(parent), m_workspace(workspace)
{
    m_idle.setSingleShot(true);
    m_idle.setInterval(5000);
    m_idle.callOnTimeout(this, [this] { m_reader.reset(); });
}

QIcon FileThumbnails::iconFor(const ProjectEntry &entry)
{
    constexpr qsizetype kMostWanted = 48;      // More than a screen shows; what was scrolled past is dropped.
    constexpr qint64 kLargestDrawn = 32 << 20; // Bytes.
    const QIcon *known = m_icons.object(thumbnailKey(entry));
    if (known && !known->isNull())
        return *known;
    if (!known && (entry.hasContent() || entry.kind == EntryKind::Image) && entry.size <= kLargestDrawn) {
        m_wanted.removeOne(entry);
        m_wanted.append(entry);
        if (m_wanted.size() > kMostWanted)
            m_wanted.removeFirst();
        QMetaObject::invokeMethod(this, &FileThumbnails::drawNext, Qt::QueuedConnection);
    }
    return symbolOf(entry.kind);
}

void FileThumbnails::drawNext()
{
    m_wanted.removeIf([this](const ProjectEntry &entry) { return m_icons.contains(thumbnailKey(entry)); });
    if (m_drawing || m_wanted.isEmpty())
        return;
    m_drawing = true;
    if (!m_reader)
        m_reader = std::make_shared<BatchReader>(BatchReader::Images::Read, m_workspace.loadOptions().gameFolders);
    const ProjectEntry entry = m_wanted.takeLast();
    runInBackground(
        this,
        [entry, reader = m_reader, size = kSize * kThumbnailDensity] {
            return framed(pictureOfFile(entry, *reader, size), size);
        },
        [this, entry](const QImage &picture) {
            m_icons.insert(thumbnailKey(entry), picture.isNull() ? new QIcon : new QIcon(QPixmap::fromImage(picture)));
            m_drawing = false;
            m_idle.start();
            emit drawn();
            drawNext();
        });
}

} // namespace lozenge
