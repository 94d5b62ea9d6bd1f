#pragma once

namespace lozenge::test {

/// Prints the image, place and region of each tile of m.lua, as Simple Tiled Implementation puts it.
inline constexpr auto kStiPlacer = R"(local map = dofile("m.lua")
    local W, H, side = map.tilewidth, map.tileheight, map.hexsidelength or 0
    local even = map.staggerindex == "even" and 1 or 0
    for _, layer in ipairs(map.layers) do for i, gid in ipairs(layer.data) do
        local c, r, first = (i - 1) % map.width, (i - 1) // map.width, 1
        for _, set in ipairs(map.tilesets) do
            local id, x, y = gid - first, (c + (r + even) % 2 / 2) * W, r * (H + side) / 2
            if map.orientation == "orthogonal" then x, y = c * W, (r + 1) * H - set.tileheight
            elseif map.orientation == "isometric" then x, y = (c - r + map.width - 1) * W / 2, (c + r) * H / 2
            elseif map.staggeraxis == "x" then x, y = c * (W + side) / 2, (r + (c + even) % 2 / 2) * H end
            if id >= 0 and id < set.tilecount then
                print(set.image, x + set.tileoffset.x + layer.offsetx, y + set.tileoffset.y + layer.offsety,
                    id % set.columns * set.tilewidth, id // set.columns * set.tileheight, set.tilewidth, set.tileheight)
            end
            first = first + set.tilecount
        end
    end end)";

} // namespace lozenge::test
