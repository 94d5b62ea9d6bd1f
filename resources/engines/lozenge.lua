-- Written by Lozenge. Completes an exported map that Simple Tiled Implementation has loaded:
--
--     local map = require("maps.lozenge")(require("sti")("maps/village.lua"))
--
-- map:draw(tx, ty, sx, sy) then sorts by depth, repeats images, and leaves shapes out. It adds:
--   map.walkers                  a list for the game to fill; each has y, where its feet are, and draw(self)
--   map:isBlocked(column, row)   counted from 0; true off the map too
--   map.bounds                   { x, y, width, height } of its cells
local graphics = love.graphics

local function quadOf(map, tile)
    local frame = tile.animation and tile.animation[tile.frame]
    return (frame and map.tiles[map.tilesets[tile.tileset].firstgid + frame.tileid] or tile).quad
end

local function drawPiece(map, piece)
    local tile, object = piece.tile, piece.object
    if not object then
        graphics.setColor(1, 1, 1, piece.layer.opacity)
        graphics.draw(map.tilesets[tile.tileset].image, quadOf(map, tile), piece.x, piece.y)
    elseif object.visible and tile then
        graphics.setColor(1, 1, 1, piece.layer.opacity * (object.opacity or 1))
        graphics.draw(map.tilesets[tile.tileset].image, quadOf(map, tile), object.x + tile.offset.x,
            object.y + tile.offset.y, math.rad(object.rotation), object.width / tile.width, object.height / tile.height,
            0, tile.height)
    elseif object.visible then
        local color, scale = object.color or { 0, 0, 0 }, (object.pixelsize or 16) / graphics.getFont():getHeight()
        graphics.setColor(color[1] / 255, color[2] / 255, color[3] / 255, (color[4] or 255) / 255 * piece.layer.opacity)
        local width = (object.wrap or object.halign) and object.width / scale or 1e6
        graphics.printf(object.text, object.x, object.y, width, object.halign, math.rad(object.rotation), scale)
    end
end

local function addPieces(map, layer, pieces)
    for _, object in ipairs(layer.objects or {}) do
        if object.gid or object.text then
            local depth = object.properties["lozenge.depth"] or 0
            pieces[#pieces + 1] = { layer = layer, object = object, tile = map.tiles[object.gid], depth = depth, order = #pieces }
        end
    end
    for row, tiles in ipairs(layer.data or {}) do
        for column, tile in pairs(tiles) do
            local x, y = map:getLayerTilePosition(layer, tile, column, row)
            x, y = x + layer.x, y + layer.y
            local depth = y + layer.properties["lozenge.depth"] + (tile.properties["lozenge.depth"] or 0)
            pieces[#pieces + 1] = { layer = layer, tile = tile, x = x, y = y, depth = depth, order = x }
        end
    end
end

local function byDepth(a, b)
    if a.depth ~= b.depth then return a.depth < b.depth end
    if a.layer ~= b.layer then return a.layer.id < b.layer.id end
    return a.order < b.order
end

-- Diamonds overlap by rows of the screen, not of the map.
local function sortBatches(map)
    local byBatch = {}
    for _, instances in pairs(map.tileInstances) do
        for _, instance in ipairs(instances) do
            if instance.layer.type == "tilelayer" then
                byBatch[instance.batch] = byBatch[instance.batch] or {}
                table.insert(byBatch[instance.batch], instance)
            end
        end
    end
    for batch, instances in pairs(byBatch) do
        table.sort(instances, function(a, b) return a.y < b.y or a.y == b.y and a.x < b.x end)
        batch:clear()
        for _, instance in ipairs(instances) do
            instance.id = batch:add(map.tiles[instance.gid].quad, instance.x, instance.y)
        end
    end
end

local function drawImage(layer, view)
    local function span(repeats, home, side, from, to)
        if not repeats then return home, side end
        local start = home + math.floor((from - home) / side) * side
        return start, math.ceil(to - start)
    end
    local x, width = span(layer.repeatx, layer.x, layer.width, view.left, view.right)
    local y, height = span(layer.repeaty, layer.y, layer.height, view.top, view.bottom)
    layer.image:setWrap(layer.repeatx and "repeat" or "clamp", layer.repeaty and "repeat" or "clamp")
    layer.quad = layer.quad or graphics.newQuad(0, 0, 1, 1, layer.width, layer.height)
    layer.quad:setViewport(0, 0, width, height)
    graphics.draw(layer.image, layer.quad, x, y)
end

local function drawWalkers(walkers, first, depth)
    while walkers[first] and walkers[first].y < depth do
        graphics.setColor(1, 1, 1)
        graphics.setBlendMode("alpha")
        walkers[first]:draw()
        first = first + 1
    end
    return first
end

local function drawPieces(map, pieces, walkers, view)
    local nextWalker = 1
    for _, piece in ipairs(pieces) do
        local tile = piece.tile
        if piece.layer.visible and (piece.object or piece.y < view.bottom and piece.y + tile.height > view.top
                and piece.x < view.right and piece.x + tile.width > view.left) then
            nextWalker = drawWalkers(walkers, nextWalker, piece.depth)
            graphics.setBlendMode(piece.layer.mode or "alpha")
            drawPiece(map, piece)
        end
    end
    drawWalkers(walkers, nextWalker, math.huge)
end

local function draw(map, tx, ty, sx, sy)
    tx, ty, sx, sy = tx or 0, ty or 0, sx or 1, sy or sx or 1
    local width, height = (graphics.getCanvas() or graphics):getDimensions()
    width, height = width / sx, height / sy
    local origin = map.parallaxorigin or { x = 0, y = 0 }
    table.sort(map.walkers, function(a, b) return a.y < b.y end)
    for _, layer in ipairs(map.layers) do
        local x = math.floor(tx + (1 - (layer.parallaxx or 1)) * (width / 2 - tx - origin.x) + 0.5)
        local y = math.floor(ty + (1 - (layer.parallaxy or 1)) * (height / 2 - ty - origin.y) + 0.5)
        local view = { left = -x, top = -y, right = width - x, bottom = height - y }
        graphics.push("all")
        graphics.scale(sx, sy)
        graphics.translate(x, y)
        graphics.setColor(1, 1, 1, layer.opacity)
        graphics.setBlendMode(layer.mode or "alpha")
        if layer.pieces then
            drawPieces(map, layer.pieces, layer == map.walkerLayer and map.walkers or {}, view)
        elseif layer.visible and layer.type == "imagelayer" then
            if layer.image ~= "" then drawImage(layer, view) end
        elseif layer.visible and not layer.properties["lozenge.sorting"] then
            if layer.batches then graphics.translate(layer.x % 1, layer.y % 1) end
            layer:draw()
        end
        graphics.pop()
    end
end

return function(map)
    -- The first layer of those that are sorted together draws for all of them.
    local holders = {}
    for _, layer in ipairs(map.layers) do
        local sorting = layer.properties["lozenge.sorting"]
        if sorting or layer.type == "objectgroup" then
            local holder = holders[sorting or layer] or layer
            holders[sorting or layer], holder.pieces = holder, holder.pieces or {}
            addPieces(map, layer, holder.pieces)
            map.walkerLayer = sorting and holder or map.walkerLayer
        end
    end
    for _, holder in pairs(holders) do table.sort(holder.pieces, byDepth) end
    if not map.walkerLayer then
        map.walkerLayer = map.layers.Blocked
        map.walkerLayer.pieces = {}
    end
    if map.orientation == "isometric" then sortBatches(map) end

    local x, y, width, height = map.properties["lozenge.bounds"]:match("(.*),(.*),(.*),(.*)")
    map.bounds = { x = tonumber(x), y = tonumber(y), width = tonumber(width), height = tonumber(height) }
    map.walkers = {}
    map.draw = draw
    function map:isBlocked(column, row)
        local cells = self.layers.Blocked.data[row + 1]
        return not cells or column < 0 or column >= self.width or cells[column + 1] ~= nil
    end
    return map
end
