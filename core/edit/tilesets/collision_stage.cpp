#include "core/edit/tilesets/collision_stage.h"

#include "core/edit/objects/placement.h"
#include "core/edit/tilesets/slicing.h"
#include "core/map/qt_geometry.h"

namespace lozenge {
namespace {

QRectF stagePictureBox(const Map &stage)
{
    const Layer &layer = stage.layers.front();
    const Picture picture = stage.picture(layer.cells.at({}));
    const WorldPoint foot = stage.grid().centre(Cell{}) + tileAnchor(stage.spec);
    return {toQt(foot) - QPointF(0, picture.rect.height()), picture.rect.size()};
}

} // namespace

Map collisionStage(const Tileset &tileset, int id)
{
    const QSize picture = tileset.picture(id).rect.size();
    const bool diamond = tileset.isometricGrid && !tileset.gridSize.isEmpty();
    const QSize cell = (diamond ? tileset.gridSize : picture.isEmpty() ? tileset.tileSize : picture).expandedTo({2, 2});
    Map stage;
    stage.spec = presetSpec(diamond ? GridPreset::Diamond : GridPreset::Square, cell);
    stage.width = stage.height = 1;
    stage.layers.push_back(stage.makeLayer(LayerKind::Tiles, {}));
    stage.layers.push_back(stage.makeLayer(LayerKind::Objects, {}));
    Layer &shapes = stage.layers.back();
    shapes.objectColor = QColor(255, 92, 88);
    shapes.sortObjects = false;
    if (!tileset.hasTile(id))
        return stage;

    Tileset plain = tileset;
    plain.tileOffset = {};
    plain.renderAtGridSize = false;
    stage.layers.front().cells.set({}, stage.addTileset(Cow(std::move(plain))) + static_cast<Gid>(id));
    if (const Tile *tile = tileset.tile(id))
        shapes.objects = tile->collision;
    for (const Object &shape : shapes.objects)
        stage.nextObjectId = std::max(stage.nextObjectId, shape.id + 1);
    // Old files leave the ids out, and the tools tell shapes apart by them.
    QSet<int> seen{0};
    for (int index = 0; index < shapes.objects.size(); ++index) {
        if (seen.contains(shapes.objects[index].id))
            shapes.objects.edit(index).id = stage.nextObjectId++;
        seen.insert(shapes.objects[index].id);
    }
    return stage;
}

WorldRect stagePictureBounds(const Map &stage) { return toWorldRect(stagePictureBox(stage)); }

WorldRect stageBounds(const Map &stage) { return stage.grid().bounds({0, 0, 1, 1}).united(stagePictureBounds(stage)); }

void addBoxAroundArt(ToolContext &context)
{
    Map stage = context.map();
    const QRect art = opaqueBounds(stage.picture(stage.layers.front().cells.at({})));
    if (art.isEmpty())
        return;
    const QRectF box = QRectF(art).translated(stagePictureBox(stage).topLeft());
    const Affine toStored = stage.objectProjection().inverted();
    Object shape;
    shape.position = tidy(toStored(toWorldPoint(box.topLeft())) - WorldPoint{});
    if (toStored.xAxis.y == 0) {
        shape.size = {box.width(), box.height()};
    } else {
        shape.shape = ObjectShape::Polygon;
        for (const QPointF corner : {box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()})
            shape.points.append(tidy(toStored.linear(toVec(corner - box.topLeft()))));
    }
    const int layerId = stage.layers.back().id;
    const int id = addObject(stage, layerId, std::move(shape));
    context.document.apply({}, std::move(stage), Selection{.layerId = layerId, .objects = {id}});
}

void duplicateShapes(ToolContext &context)
{
    Map stage = context.map();
    Selection copies{.layerId = stage.layers.back().id};
    for (const SeenObject &each : editableSelection(context)) {
        Object copy = *each.object;
        copy.position = copy.position + Vec{2, 2};
        copies.objects.insert(addObject(stage, copies.layerId, std::move(copy)));
    }
    context.document.apply({}, std::move(stage), std::move(copies));
}

} // namespace lozenge
