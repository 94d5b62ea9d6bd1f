#include "core/render/compose/composition.h"

#include "core/map/colors.h"
#include "core/map/conventions.h"

namespace lozenge {
namespace {

constexpr double kOutOfFocusOpacity = 0.3;
constexpr QColor kBelowTint(96, 102, 122);
constexpr double kBelowOpacity = 0.4;

void collectLayerIds(const Layer &layer, QSet<int> &ids)
{
    ids.insert(layer.id);
    for (const Layer &child : layer.children)
        collectLayerIds(child, ids);
}

bool hasContent(const Layer &layer)
{
    return layer.kind == LayerKind::Tiles || !layer.objects.empty() || !layer.image.empty()
        || !layer.image.pixels.isNull();
}

} // namespace

WorldRect imageLayerBox(const Map &map, const PlacedLayer &placed)
{
    const Layer &layer = *placed.layer;
    const QSize size = layer.image.pixels.isNull() ? layer.image.declaredSize : layer.image.pixels.size();
    if (layer.kind != LayerKind::Image || size.isEmpty())
        return {};
    const WorldRect box = WorldRect{0, 0, 1.0 * size.width(), 1.0 * size.height()}.translated(map.origin());
    if (layer.repeatX || layer.repeatY || placed.parallax != Vec{1, 1})
        return box; // A backdrop has no place on the ground, so it does not turn.
    const WorldPoint centre = box.centre() + placed.offset;
    const Vec way = placed.grid.turnAffine()(centre) - centre;
    return box.translated({std::round(way.x), std::round(way.y)});
}

Composition::Composition(RenderCaches &caches, Map map, Look look)
    : m_map(std::move(map)), m_look(std::move(look)),
      m_art(caches.artFor(m_map, floorMod(m_look.view.turn, m_map.grid().sides())))
{
    QSet<int> focus;
    if (const Layer *layer = m_map.findLayer(m_look.focusLayer))
        collectLayerIds(*layer, focus);
    const std::vector<PlacedLayer> all = placeLayers(m_map, m_look.view);
    for (const PlacedLayer &placed : all) {
        if (placed.visible && hasContent(*placed.layer))
            show(placed, focus.isEmpty() || focus.contains(placed.layer->id));
    }
    prepareStacks();
    prepareLighting();
    std::erase_if(m_art->objects, [this](const auto &entry) { return !m_map.findLayer(entry.first); });
    m_art->catalog.textures().trim();
    m_art->overviews.trim();
    if (m_look.reveal)
        fadeWhatHides(*m_look.reveal);
}

void Composition::show(const PlacedLayer &placed, bool inFocus)
{
    const Layer &layer = *placed.layer;
    const double opacity = placed.opacity * (inFocus ? 1 : kOutOfFocusOpacity);
    if (!(opacity > 0))
        return;
    ShownLayer &shown = m_layers.emplace_back();
    shown.placed = placed;
    shown.ink = {withOpacity(placed.below ? multipliedColors(placed.tint, kBelowTint) : placed.tint, opacity),
                 layer.blend};
    shown.opacity = opacity * (placed.below ? kBelowOpacity : 1);
    shown.tiles = layer.cells;
    if (layer.id == m_look.cutAwayLayer)
        m_look.cutAway.forEach([&](Cell cell) { shown.tiles.set(cell, 0); });
    if (layer.kind == LayerKind::Objects)
        shown.objects = std::make_unique<ObjectItemMaker>(m_map, placed, m_art->catalog);
}

void Composition::prepareLighting()
{
    m_lighting = Lighting::of(m_map, m_look.view, m_look.ambientLight);
    if (!m_lighting)
        return;
    const auto standing = std::ranges::find_if(m_layers, [](const ShownLayer &shown) {
        return !shown.placed.below && (shown.objects || shown.layer().className == kRoofClass);
    });
    if (standing != m_layers.begin())
        std::prev(standing)->endsGround = true;
    for (ShownLayer &shown : std::ranges::subrange(standing, m_layers.end())) {
        if (shown.objects)
            shown.lighting = &*m_lighting;
        else
            shown.ink = m_lighting->underAmbient(shown.ink);
    }
}

std::vector<Composition::Pass> Composition::passesOf(std::span<const ShownLayer> layers)
{
    const auto groupOf = [](const ShownLayer &shown) {
        return shown.layer().kind == LayerKind::Image ? 0 : shown.placed.depthGroup;
    };
    std::vector<Pass> found;
    for (std::size_t first = 0, end = 1; first < layers.size(); first = end++) {
        const int group = groupOf(layers[first]);
        while (group != 0 && end < layers.size() && groupOf(layers[end]) == group)
            ++end;
        found.push_back(layers.subspan(first, end - first));
    }
    return found;
}

std::size_t Composition::layersUnderGrid(int layerId) const
{
    const auto own = std::ranges::find(m_layers, layerId, [](const ShownLayer &shown) { return shown.layer().id; });
    const std::ptrdiff_t ownPlace = own == m_layers.end() ? 0 : own - m_layers.begin();
    for (const Pass pass : passesOf(m_layers)) {
        const ShownLayer &first = pass.front();
        const std::ptrdiff_t place = pass.data() - m_layers.data();
        if (layerId != 0 && first.placed.stackId == layerId)
            return place; // The lines on its blocks are drawn with them.
        const bool stands = first.placed.depthGroup != 0 || (first.objects && m_map.game);
        // A group at the very bottom holds the ground too, which would hide the lines.
        if (stands && !first.placed.below && place > 0 && place + std::ssize(pass) > ownPlace)
            return place;
    }
    return m_layers.size();
}

bool Composition::isFromAfar(double scale) const
{
    // Sprites cost a visit to each cell of each layer, and an overview costs the same for any number of layers.
    const double leastCellPixels = std::clamp(static_cast<double>(m_layers.size()) / 2, 8.0, 24.0);
    return scale < 1 && m_art->catalog.shape().area * scale * scale < leastCellPixels;
}

bool Composition::sortsByDepth(Pass pass) const
{
    return pass.front().placed.depthGroup != 0 || (!pass.front().objects && m_art->catalog.hasTurnedFootprints());
}

const ObjectIndex &Composition::indexOf(const ShownLayer &layer) const
{
    ObjectIndex &index = m_art->objects[layer.layer().id];
    index.update(*layer.objects);
    return index;
}

std::vector<const ObjectItem *> Composition::objectsIn(const ShownLayer &layer, WorldRect area) const
{
    std::vector<const ObjectItem *> items = indexOf(layer).find(area.translated(-layer.placed.shift));
    if (!m_look.hiddenClasses.isEmpty()) {
        std::erase_if(items, [&](const ObjectItem *item) {
            return m_look.hiddenClasses.contains(layer.layer().objects[item->index].className);
        });
    }
    return items;
}

} // namespace lozenge
