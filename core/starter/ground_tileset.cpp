#include "core/map/conventions.h"
#include "core/starter/ground_painter.h"
#include "core/starter/sheet.h"
#include "core/starter/starter_art.h"

#include <bit>

namespace lozenge::starter {
namespace {

struct SurfaceEntry {
    Surface kind;
    const char *name;
    QList<double> weights; ///< One for each variant.
    int terrain;           ///< 0 when it is in no terrain set.
    QColor color;
};

Properties groundProperties(const QString &name, const QString &ground, const QString &layer)
{
    Properties properties = labelled(name, layer);
    properties.prepend(Property::ofText(kGroundProperty, ground));
    if (ground == u"water")
        properties.prepend(Property::ofBool(kBlocksProperty, true));
    return properties;
}

} // namespace

Tileset groundTileset(const GridSpec &spec, Options options)
{
    const Plane plane(spec);
    const GroundPainter painter(plane);
    const int sides = plane.grid.sides();
    const unsigned all = (1U << sides) - 1;
    const QString layer = options.falloutLayers ? QStringLiteral("floor") : kGroundLayer;
    Sheet sheet("Ground", painter.frame());
    TerrainSet ground = makeTerrainSet("Ground", TerrainSetType::Corner, sides, QList<Terrain>(3));

    const std::array<SurfaceEntry, 6> surfaces{
        {{Surface::Grass, "Grass", {1, 0.5, 0.3, 0.1}, Grass, QColor(116, 181, 84)},
         {Surface::Sand, "Sand", {1, 0.15, 0.08}, Sand, QColor(236, 200, 110)},
         {Surface::Water, "Water", {1, 0.2, 0.07}, Water, QColor(58, 142, 206)},
         {Surface::Road, "Road", {1, 1}, 0, {}},
         {Surface::Stone, "Stone", {1, 1, 0.3}, 0, {}},
         {Surface::Roof, "Roof", {1, 1, 1}, 0, {}}}};
    // Tiles of one name are painted at random, which would not suit roofs of three colours.
    const std::array roofNames{"Roof", "Slate", "Thatch"};
    for (const SurfaceEntry &entry : surfaces) {
        const QString wantedLayer = options.falloutLayers && entry.kind == Surface::Roof ? "roof" : layer;
        if (entry.terrain != 0)
            ground.terrains[entry.terrain - 1] = makeTerrain(entry.name, entry.color, sheet.nextId());
        for (int variant = 0; variant < entry.weights.size(); ++variant) {
            if (options.falloutLayers && sheet.nextId() == 1)
                sheet.add(sheet.blank());
            if (entry.terrain != 0)
                ground.marks[sheet.nextId()] = marksFor(0, sides, ground.type, entry.terrain, 0);
            sheet
                .add(painter.surface(entry.kind, variant),
                     groundProperties(entry.kind == Surface::Roof ? roofNames[variant] : entry.name,
                                      QString(entry.name).toLower(), wantedLayer))
                .probability = entry.weights[variant];
        }
    }
    for (unsigned corners = 1; corners < all; ++corners) {
        ground.marks[sheet.nextId()] = marksFor(corners, sides, ground.type, Water, Sand);
        sheet.add(painter.shore(corners),
                  groundProperties({}, 2 * std::popcount(corners) > sides ? "sand" : "water", layer));
    }
    for (unsigned corners = 1; corners < all; ++corners) {
        ground.marks[sheet.nextId()] = marksFor(corners, sides, ground.type, Sand, Grass);
        sheet.add(painter.verge(corners),
                  groundProperties({}, 2 * std::popcount(corners) >= sides ? "grass" : "sand", layer));
    }

    const int straight = 1 << 1 | 1 << (1 + sides / 2);
    TerrainSet roads = makeTerrainSet("Roads", TerrainSetType::Edge, sides,
                                      {makeTerrain("Road", QColor(196, 138, 78), sheet.nextId() + straight - 1)});
    for (unsigned edges = 1; edges <= all; ++edges) {
        roads.marks[sheet.nextId()] = marksFor(edges, sides, roads.type, 0, 1);
        sheet.add(painter.road(edges, options.falloutLayers),
                  groundProperties({}, "road", options.falloutLayers ? layer : kRoadsLayer));
    }
    sheet.tileset().terrainSets = {ground, roads};
    return std::move(sheet).pack(spec, sides == 6 ? 12 : 9);
}

} // namespace lozenge::starter
