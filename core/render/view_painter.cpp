#include "core/render/view_painter.h"

#include "core/base/parallel.h"
#include "core/map/id_lookup.h"
#include "core/map/qt_geometry.h"
#include "core/render/compose/cell_overlays.h"
#include "core/render/compose/damage.h"
#include "core/render/compose/object_shapes.h"
#include "core/render/raster/pixel_math.h"
#include "core/render/raster/polygons.h"
#include "core/render/raster/spin.h"

#include <QPaintEngine>
#include <QPainter>

#include <cstring>
#include <numeric>

namespace lozenge {
namespace {

/// A rotated view is covered by strips of the picture, this many rows high.
constexpr int kStripHeight = 128;

/// Composing in bands of about this many pixels keeps each in the processor's cache from the paper to the top layer.
constexpr int kBandPixels = 160'000;

/// The pixels that the painter draws on, when they are ours to compose in: `area`, of the view's device pixels, lies
/// in an image of our format, at a whole offset.
std::optional<Surface> pixelsBehind(const QPainter &painter, QRect area, double pixelRatio)
{
    QPaintDevice *device = painter.paintEngine()->paintDevice();
    if (device->devType() != QInternal::Image)
        return {};
    auto &image = *static_cast<QImage *>(device);
    const QTransform toDevice = painter.deviceTransform();
    const QPoint offset = QPointF(toDevice.dx(), toDevice.dy()).toPoint();
    const QRegion clip = painter.paintEngine()->systemClip();
    if ((image.format() != QImage::Format_RGB32 && image.format() != QImage::Format_ARGB32_Premultiplied)
        || toDevice != QTransform(pixelRatio, 0, 0, pixelRatio, offset.x(), offset.y())
        || !image.rect().contains(area.translated(offset))
        || !(clip.isEmpty() || (QRegion(area.translated(offset)) - clip).isEmpty()))
        return {};
    // bits() would make a copy of an image that is shared, and the painter would go on with the original.
    const qsizetype stride = image.bytesPerLine() / 4;
    QRgb *bits = const_cast<QRgb *>(reinterpret_cast<const QRgb *>(image.constBits()));
    return Surface{bits + offset.y() * stride + offset.x(), stride, PixelBox::of(area)};
}

/// Moves what the image holds in `area` by this many pixels.
void movePixels(QImage &image, QRect area, QPoint by)
{
    const Surface surface = Surface::of(image);
    for (int i = 0; i < area.height(); ++i) {
        const int y = by.y() > 0 ? area.bottom() - i : area.top() + i;
        std::memmove(surface.row(y + by.y()) + area.x() + by.x(), surface.row(y) + area.x(),
                     sizeof(QRgb) * area.width());
    }
}

QSize wholePixels(Vec size) { return {std::max(1, -floorPixel(-size.x)), std::max(1, -floorPixel(-size.y))}; }

bool sameGrid(const PlacedLayer &a, const PlacedLayer &b)
{
    return a.grid == b.grid && a.shift == b.shift && a.limits == b.limits && a.stackId == b.stackId;
}

} // namespace

/// The view is composed upright, in device pixels, into one picture. A rotated view spins that picture, which is then
/// a square that holds the viewport at any angle.
struct ViewPainter::State {
    explicit State(Scene &shown) : scene(shown) {}

    Surface surface()
    {
        Surface all = Surface::of(picture, scale, origin);
        all.lineWidth = frame.pixelRatio;
        return all;
    }
    /// Returns whether any pixels could be kept.
    bool followCamera();
    QTransform pictureToView() const;
    QRegion pictureUnder(const QRegion &viewArea) const;
    QRegion viewOver(const QRegion &pictureArea) const;
    QRegion changesSince(const ViewFrame &old, const Composition &oldComposition, const PlacedLayer &oldGridLayer);
    std::optional<qint64> composeBand(const Surface &band) const;
    void compose(const Surface &target, const QRegion &parts);
    /// The pixels behind the view, when all of it is to be painted.
    std::optional<Surface> wholeView(const QPainter &painter, const QRegion &exposed) const;
    bool composeDirectly(const QPainter &painter, const QRegion &exposed);
    void showPicture(QPainter &painter, const QRegion &exposed);
    void outlineSelectedObjects(const Surface &part) const;

    Scene &scene;
    ViewFrame frame;
    std::unique_ptr<Composition> composition;
    NeighbourPainter neighbours;
    PlacedLayer ground;
    PlacedLayer gridLayer;
    CoordinateLabels labels;
    IdLookup selectedObjects;

    QImage picture;
    double scale = 0;
    Vec origin; ///< Whole pixels.
    QRegion composed;
    bool startsAfresh = true; ///< Nothing of the last frame painted is any use to this one.
    bool isRough = false;     ///< Some of it was composed before its overview was ready.
    std::optional<qint64> nextChange;
};

bool ViewPainter::State::followCamera()
{
    const Camera &camera = frame.camera;
    const Vec viewport = camera.viewport * frame.pixelRatio;
    const Vec span = camera.angle == 0 ? viewport : Vec{1, 1} * (2 * std::ceil(length(viewport) / 2) + 8);
    const QSize size = wholePixels(span);
    const double newScale = camera.zoom * frame.pixelRatio;
    const Vec corner = (camera.centre - WorldPoint{}) * newScale - span / 2;
    const Vec newOrigin{std::floor(corner.x + 0.5), std::floor(corner.y + 0.5)};
    const QPoint moved(floorPixel(origin.x - newOrigin.x), floorPixel(origin.y - newOrigin.y));
    const bool alike = size == picture.size() && newScale == scale;
    if (!alike)
        composed = {};
    if (size != picture.size())
        picture = QImage(size, QImage::Format_RGB32);
    scale = newScale;
    origin = newOrigin;
    if (moved.isNull())
        return alike;
    composed &= picture.rect().translated(-moved);
    if (!composed.isEmpty())
        movePixels(picture, composed.boundingRect(), moved);
    composed.translate(moved);
    return alike;
}

QTransform ViewPainter::State::pictureToView() const
{
    const double ratio = frame.pixelRatio;
    if (frame.camera.angle == 0)
        return QTransform::fromScale(1 / ratio, 1 / ratio);
    // Measured from the view's centre, the numbers stay small however far away the camera is.
    const Vec centre = (frame.camera.centre - WorldPoint{}) * scale - origin;
    Affine toView{rotated({1 / ratio, 0}, frame.camera.angle), rotated({0, 1 / ratio}, frame.camera.angle), {}};
    toView.shift = frame.camera.viewport / 2 - toView.linear(centre);
    return toQt(toView);
}

QRegion ViewPainter::State::pictureUnder(const QRegion &viewArea) const
{
    const QTransform toPicture = pictureToView().inverted();
    QRegion area;
    for (const QRect rect : viewArea) {
        const QRectF padded = QRectF(rect).adjusted(-2, -2, 2, 2);
        const QRect bounds = toPicture.mapRect(padded).toAlignedRect() & picture.rect();
        if (frame.camera.angle == 0 || bounds.height() <= kStripHeight) {
            area += bounds;
            continue;
        }
        PixelPolygon corners;
        for (const QPointF corner : {padded.topLeft(), padded.topRight(), padded.bottomRight(), padded.bottomLeft()})
            corners.append(toVec(toPicture.map(corner)));
        std::vector<QRect> strips(picture.height() / kStripHeight + 1);
        forEachSpan(corners, PixelBox::of(bounds),
                    [&](int y, int left, int right) { strips[y / kStripHeight] |= QRect(left, y, right - left, 1); });
        for (const QRect strip : strips)
            area += strip;
    }
    return area;
}

QRegion ViewPainter::State::viewOver(const QRegion &pictureArea) const
{
    const QTransform toView = pictureToView();
    const bool exact = toView.isIdentity();
    QRegion area;
    for (const QRect rect : pictureArea)
        area += exact ? rect : toView.mapRect(QRectF(rect)).toAlignedRect().adjusted(-1, -1, 1, 1);
    return area;
}

QRegion ViewPainter::State::changesSince(const ViewFrame &old, const Composition &oldComposition,
                                         const PlacedLayer &oldGridLayer)
{
    Damage damage(surface());
    const bool showsCells = frame.gridLines || !frame.selectedCells.empty() || !old.selectedCells.empty();
    if (frame.surround != old.surround || frame.paper != old.paper || frame.accent != old.accent
        || frame.pixelRatio != old.pixelRatio || frame.gridLines != old.gridLines
        || frame.map.background != old.map.background || frame.map.width != old.map.width
        || frame.map.infinite != old.map.infinite || (showsCells && !sameGrid(gridLayer, oldGridLayer)))
        damage.addEverything();
    if (frame.gridLines
        && composition->layersUnderGrid(frame.gridLayer) != oldComposition.layersUnderGrid(old.gridLayer))
        damage.addEverything();
    damage.addChanges(oldComposition, *composition);
    damage.addCellChanges(gridLayer, old.selectedCells, frame.selectedCells);
    damage.addObjectChanges(*composition, old.selectedObjects, frame.selectedObjects);
    const qint64 now = frame.look.milliseconds;
    if (nextChange && !damage.isEverything() && (now >= *nextChange || now < old.look.milliseconds))
        nextChange = damage.addAnimations(*composition, old.look.milliseconds);
    return damage.region();
}

void ViewPainter::State::outlineSelectedObjects(const Surface &part) const
{
    // No object's own colours have a white rim.
    const ShapeColors colors{withOpacity(frame.accent, 1), withOpacity(frame.accent, 0.3), withOpacity(Qt::white, 1)};
    const ShapeColors aroundArt{colors.line, 0, colors.shadow};
    for (const ShownLayer &layer : composition->layers()) {
        if (!layer.objects)
            continue;
        const Surface shifted = part.shifted(layer.placed.shift);
        const std::unique_ptr<ObjectItemMaker> maker = layer.objects->twin();
        for (const ObjectItem *item : composition->objectsIn(layer, part.world(kObjectMargin * part.lineWidth))) {
            if (selectedObjects.contains(item->id))
                drawObjectShape(shifted, *maker, *item, item->art ? aroundArt : colors, 2);
        }
    }
}

std::optional<qint64> ViewPainter::State::composeBand(const Surface &band) const
{
    const QRgb background = frame.map.background.isValid() ? withOpacity(frame.map.background, 1) : 0;
    const std::span<const ShownLayer> layers = composition->layers();
    // From afar, the layers are flattened together.
    const bool split = frame.gridLines && !composition->isFromAfar(scale);
    // A stack's blocks get their marks one by one. Those of its empty cells go under it.
    const TopMarks marks(band, frame.map, gridLayer, frame.gridLines, frame.selectedCells, frame.accent,
                         frame.look.view.heightDisplay);
    const Composition::TopPainter paintTop = marks.empty()
        ? Composition::TopPainter()
        : [&marks](const ShownLayer &level, WorldPoint centre, Cell cell) { marks.draw(level.placed, centre, cell); };
    const bool underStack = gridLayer.heights && !composition->isFromAfar(scale);
    const std::size_t underGrid = split || underStack ? composition->layersUnderGrid(frame.gridLayer) : layers.size();
    fillPaper(band, ground, pixelOver(background, frame.paper.rgb()), frame.surround.rgb());
    const std::size_t onGround = neighbours.empty() ? 0 : std::min(underGrid, groundLayerCount(*composition, scale));
    neighbours.draw(band, NeighbourPainter::Stage::Ground, frame.paper.rgb());
    const std::optional<qint64> changeOfGround = composition->draw(band, layers.first(onGround), paintTop);
    neighbours.draw(band, NeighbourPainter::Stage::Behind);
    const std::optional<qint64> changeBelow =
        composition->draw(band, layers.first(underGrid).subspan(onGround), paintTop);
    if (frame.gridLines && (underStack || !gridLayer.heights))
        drawGridLines(band, gridLayer);
    if (underStack && !frame.selectedCells.empty())
        drawSelectedCells(band, gridLayer, frame.selectedCells, frame.accent);
    const std::optional<qint64> changeAbove = composition->draw(band, layers.subspan(underGrid), paintTop);
    neighbours.draw(band, NeighbourPainter::Stage::InFront);
    if (!frame.selectedCells.empty() && !gridLayer.heights)
        drawSelectedCells(band, gridLayer, frame.selectedCells, frame.accent);
    if (!frame.selectedObjects.isEmpty())
        outlineSelectedObjects(band);
    return earliest(changeOfGround, earliest(changeBelow, changeAbove));
}

void ViewPainter::State::compose(const Surface &target, const QRegion &parts)
{
    if (parts.isEmpty())
        return;
    isRough |= !composition->prepare(target, parts, Pace::Frame);
    isRough |= !neighbours.prepare(target, parts, Pace::Frame);
    std::vector<PixelBox> bands;
    for (const QRect part : parts) {
        const PixelBox area = PixelBox::of(part);
        const int rows = std::max(16, kBandPixels / area.width());
        for (int top = area.top; top < area.bottom; top += rows)
            bands.push_back(area.intersected({area.left, top, area.right, top + rows}));
    }
    // The map is likeliest to be in the middle, and the first bands decide whether other cores join in.
    std::ranges::sort(bands, {}, [&](PixelBox band) { return std::abs(band.top + band.bottom - target.clip.bottom); });
    std::vector<std::optional<qint64>> changes(bands.size());
    forEachInParallelIfSlow(bands.size(), [&](std::size_t i) { changes[i] = composeBand(target.clipped(bands[i])); });
    nextChange = std::reduce(changes.begin(), changes.end(), nextChange, earliest);
}

std::optional<Surface> ViewPainter::State::wholeView(const QPainter &painter, const QRegion &exposed) const
{
    const QRect view(QPoint(), wholePixels(frame.camera.viewport * frame.pixelRatio));
    if (exposed.rectCount() != 1 || exposed.boundingRect().size() * frame.pixelRatio != view.size())
        return {};
    return pixelsBehind(painter, view, frame.pixelRatio);
}

/// In the middle of a zoom, or of a pan with parallax, the next frame will not reuse this one either. So it is not
/// kept, which saves a copy.
bool ViewPainter::State::composeDirectly(const QPainter &painter, const QRegion &exposed)
{
    if (!std::exchange(startsAfresh, false) || !frame.moving || frame.camera.angle != 0)
        return false;
    const std::optional<Surface> pixels = wholeView(painter, exposed);
    if (pixels)
        compose({pixels->bits, pixels->stride, pixels->clip, scale, origin, frame.pixelRatio}, picture.rect());
    return pixels.has_value();
}

void ViewPainter::State::showPicture(QPainter &painter, const QRegion &exposed)
{
    const QRegion missing = pictureUnder(exposed) - composed;
    compose(surface(), missing);
    composed += missing;
    const bool smooth = !frame.moving && std::fmod(frame.camera.angle, 90) != 0;
    if (const std::optional<Surface> pixels = frame.camera.angle == 0 ? std::nullopt : wholeView(painter, exposed)) {
        spinPicture(*pixels, picture, pictureToView() * QTransform::fromScale(frame.pixelRatio, frame.pixelRatio),
                    smooth);
        return;
    }
    painter.save();
    painter.setRenderHint(QPainter::SmoothPixmapTransform, smooth);
    painter.setTransform(pictureToView(), true);
    painter.drawImage(QPoint(), picture);
    painter.restore();
}

ViewPainter::ViewPainter(Scene &scene) : m_state(std::make_unique<State>(scene)) {}

ViewPainter::~ViewPainter() = default;

QRegion ViewPainter::setFrame(ViewFrame frame)
{
    State &state = *m_state;
    const ViewFrame old = std::exchange(state.frame, std::move(frame));
    const ViewFrame &now = state.frame;
    const auto oldComposition =
        std::exchange(state.composition, std::make_unique<Composition>(state.scene.caches(), now.map, now.look));
    const PlacedLayer oldGridLayer = std::exchange(state.gridLayer, placeLayer(now.map, now.look.view, now.gridLayer));
    if (now.selectedObjects != state.selectedObjects.ids())
        state.selectedObjects = IdLookup(now.selectedObjects);
    state.ground = placeLayer(now.map, now.look.view, 0);
    const bool alike = state.followCamera();

    const QRect viewport = QRectF(QPointF(), toQt(now.camera.viewport)).toAlignedRect();
    const QRegion around = state.neighbours.setNeighbours(std::move(state.frame.neighbours), state.surface());
    const QRegion changed =
        !alike ? state.picture.rect() : state.changesSince(old, *oldComposition, oldGridLayer) + around;
    state.composed -= changed;
    if (changed == QRegion(state.picture.rect())) {
        state.startsAfresh = true;
        state.isRough = false;
        state.nextChange.reset();
    }
    const bool hasLabels = now.cellCoordinates || now.look.view.heightDisplay == HeightDisplay::Numbers;
    const bool labelsChanged =
        now.cellCoordinates != old.cellCoordinates || (hasLabels && !sameGrid(state.gridLayer, oldGridLayer));
    if (now.camera != old.camera || labelsChanged || (now.camera.angle != 0 && now.moving != old.moving))
        return viewport;
    return state.viewOver(changed) & viewport;
}

void ViewPainter::paint(QPainter &painter, const QRegion &exposed)
{
    State &state = *m_state;
    if (!state.composition)
        return;
    const ViewFrame &frame = state.frame;
    painter.save();
    painter.setClipRegion(exposed, Qt::IntersectClip);
    if (!state.composeDirectly(painter, exposed))
        state.showPicture(painter, exposed);
    const bool levels = frame.look.view.heightDisplay == HeightDisplay::Numbers && state.gridLayer.heights;
    if (frame.cellCoordinates || levels)
        state.labels.paint(painter, exposed.boundingRect(), frame.camera, state.gridLayer, frame.pixelRatio, levels);
    painter.restore();
}

void ViewPainter::forgetPixels()
{
    m_state->composed = {};
    m_state->startsAfresh = true;
}

bool ViewPainter::isRough() const { return m_state->isRough; }

void ViewPainter::refine()
{
    State &state = *m_state;
    const QRect viewport = QRectF(QPointF(), toQt(state.frame.camera.viewport)).toAlignedRect();
    const QRegion parts = state.pictureUnder(viewport);
    if (!state.isRough || !state.composition->prepare(state.surface(), parts, Pace::Slice)
        || !state.neighbours.prepare(state.surface(), parts, Pace::Slice))
        return;
    state.isRough = false;
    forgetPixels();
}

std::optional<qint64> ViewPainter::nextAnimationTime() const { return m_state->nextChange; }

} // namespace lozenge
