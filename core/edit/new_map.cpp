#include "core/edit/new_map.h"

#include "core/base/tr.h"
#include "core/fallout/fallout_file.h"
#include "core/starter/starter_art.h"

namespace lozenge {

std::vector<PresetInfo> gridPresets()
{
    using enum GridPreset;
    return {{Square, "square", Tr::tr("Square"), {32, 32}, {32, 32}},
            {Diamond, "diamond", Tr::tr("Diamond"), {32, 32}, {64, 32}},
            {Staggered, "staggered", Tr::tr("Staggered"), {32, 32}, {64, 32}},
            {HexPointy, "hex-pointy", Tr::tr("Hex pointy"), {32, 32}, {42, 48}},
            {HexFlat, "hex-flat", Tr::tr("Hex flat"), {32, 32}, {48, 42}},
            {Fallout, "fallout", Tr::tr("Fallout-style"), {kFalloutSquares, kFalloutSquares}, {80, 36}}};
}

GridSpec presetSpec(GridPreset preset, QSize cellSize)
{
    const QSize cell = cellSize.isEmpty() ? gridPresets()[static_cast<std::size_t>(preset)].cellSize : cellSize;
    // Half the length, less what would make the tips fall on half pixels.
    const auto hexSide = [](int length) { return length - 2 * ((length + 2) / 4); };
    switch (preset) {
    case GridPreset::Square:
        return {Orientation::Orthogonal, cell.width(), cell.height()};
    case GridPreset::Diamond:
        return {Orientation::Isometric, cell.width(), cell.height()};
    case GridPreset::Staggered:
        return {Orientation::Staggered, cell.width(), cell.height()};
    case GridPreset::HexPointy:
        return {Orientation::Hexagonal, cell.width(), cell.height(), hexSide(cell.height())};
    case GridPreset::HexFlat:
        return {Orientation::Hexagonal, cell.width(), cell.height(), hexSide(cell.width()), StaggerAxis::X};
    case GridPreset::Fallout:
        break;
    }
    return falloutFloorSpec();
}

Map newMap(GridPreset preset, QSize mapSize, QSize cellSize)
{
    const starter::Options options{.falloutLayers = preset == GridPreset::Fallout};
    Map map;
    if (options.falloutLayers) {
        map = fallout::blankMap();
    } else {
        const QSize size = mapSize.isEmpty() ? gridPresets()[static_cast<std::size_t>(preset)].mapSize : mapSize;
        map.spec = presetSpec(preset, cellSize);
        map.width = size.width();
        map.height = size.height();
        for (const QLatin1StringView name : {starter::kGroundLayer, starter::kRoadsLayer, starter::kPropsLayer})
            map.layers.push_back(map.makeLayer(LayerKind::Tiles, name));
    }
    map.addTileset(Cow(starter::groundTileset(map.spec, options)));
    map.addTileset(Cow(starter::propsTileset(map.spec, options)));
    // Fallout's own tiles may take every gid up to here.
    constexpr Gid kPastFalloutTiles = 4097;
    if (options.falloutLayers)
        map.tilesets.back().firstGid = kPastFalloutTiles;
    map.addTileset(Cow(starter::housesTileset(map.spec, options)));
    return map;
}

} // namespace lozenge
