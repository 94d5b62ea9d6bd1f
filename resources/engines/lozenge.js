// Written by Lozenge. Adds an exported map to a Phaser scene, with what Phaser's own parser leaves out: image layers,
// tile objects, text, parallax, blend modes and sorting by depth.

const BLEND_MODES = { add: 'ADD', multiply: 'MULTIPLY', screen: 'SCREEN' };

const propertiesOf = (holder) => Object.fromEntries((holder.properties ?? []).map((p) => [p.name, p.value]));

// Each map's art is keyed by its address, so maps share what they have in common.
const textureKeys = new Map();

/** Call it in preload(). It loads the map and all its art. */
export function loadMap(scene, key, url) {
    const root = new URL(scene.load.baseURL + scene.load.path + url, document.baseURI);
    const keyOf = (image) => new URL(image.split('/').map(encodeURIComponent).join('/'), root).href;
    textureKeys.set(key, keyOf);
    scene.load.tilemapTiledJSON(key, url);
    scene.load.once(`filecomplete-tilemapJSON-${key}`, () => {
        const { tilesets, layers } = scene.cache.tilemap.get(key).data;
        for (const { image } of [...tilesets, ...layers]) {
            if (image && !scene.textures.exists(keyOf(image))) scene.load.image(keyOf(image), keyOf(image));
        }
    });
}

/**
 * Call it in create(). The map's pixel 0,0 goes to x,y. Returns:
 *   tilemap         Phaser's Tilemap
 *   layers          the TilemapLayers, by name
 *   objects         Tiled's objects, each with `layer`, `props` and, if it shows, `sprite`
 *   properties      the map's
 *   bounds          { x, y, width, height } of its cells
 *   blocked         a hidden TilemapLayer that collides where nobody can walk
 *   depthAt(y)      the depth for a sprite whose feet are at this y
 */
export function addMap(scene, key, x = 0, y = 0) {
    const data = scene.cache.tilemap.get(key).data;
    const keyOf = textureKeys.get(key);
    const tilemap = scene.make.tilemap({ key, insertNull: true });
    const tilesets = data.tilesets.map((each) => tilemap.addTilesetImage(each.name, keyOf(each.image)));
    const properties = propertiesOf(data);
    const [left, top, width, height] = properties['lozenge.bounds'].split(',').map(Number);
    const map = { tilemap, layers: {}, objects: [], properties, bounds: { x: x + left, y: y + top, width, height } };
    const everyFrame = [];

    // Depths are whole numbers for layers, and fractions between them for what is sorted.
    const sortingOf = (layer) => propertiesOf(layer)['lozenge.sorting'];
    const baseOf = (layer) =>
        sortingOf(layer) ? data.layers.findIndex((each) => sortingOf(each) === sortingOf(layer)) : data.layers.indexOf(layer);
    const depthIn = (layer, feet) => baseOf(layer) + 0.5 + feet / 2 ** 24;
    const main = data.layers.findLast(sortingOf) ?? data.layers.at(-1);
    // A layer that is sorted alone stays a quick TilemapLayer until something has to go between its tiles.
    let splitMain = null;
    map.depthAt = (feet) => {
        splitMain?.();
        splitMain = null;
        return depthIn(main, feet);
    };

    function show(thing, layer, feet, own = {}) {
        const [across, down] = [layer.parallaxx ?? 1, layer.parallaxy ?? 1];
        thing.setDepth(feet === undefined ? baseOf(layer) : depthIn(layer, y + feet));
        thing.setVisible(layer.visible && own.visible !== false).setAlpha(layer.opacity * (own.opacity ?? 1));
        thing.setBlendMode(BLEND_MODES[layer.mode] ?? 'NORMAL').setScrollFactor(across, down);
        // Phaser measures parallax from the view's corner, and the editor from its centre.
        const camera = scene.cameras.main;
        thing.x += (1 - across) * (camera.width / 2 - x - (data.parallaxoriginx ?? 0));
        thing.y += (1 - down) * (camera.height / 2 - y - (data.parallaxoriginy ?? 0));
        return thing;
    }

    function addSprite(gid, atX, atY) {
        const tileset = tilesets.find((each) => each.containsTileIndex(gid));
        const frameOf = (shown) => {
            const texture = tileset.image;
            const name = `${tileset.tileWidth}x${tileset.tileHeight} ${shown - tileset.firstgid}`;
            if (!texture.has(name)) {
                const corner = tileset.getTileTextureCoordinates(shown);
                texture.add(name, 0, corner.x, corner.y, tileset.tileWidth, tileset.tileHeight);
                texture.firstFrame = '__BASE';
            }
            return name;
        };
        const sprite = scene.add.image(atX, atY, tileset.image.key, frameOf(gid));
        if (tileset.getTileData(gid)?.animation)
            everyFrame.push((time) => sprite.active && sprite.setFrame(frameOf(tileset.getAnimatedTileId(gid, time)), false, false));
        return sprite;
    }

    function addTiles(layer) {
        const made = tilemap.createLayer(layer.name, tilesets, x + (layer.offsetx ?? 0), y + (layer.offsety ?? 0));
        map.layers[layer.name] = made;
        const split = () => {
            const depth = propertiesOf(layer)['lozenge.depth'];
            for (const tile of made.layer.data.flat().filter(Boolean).sort(byRows)) {
                const feet = made.y - y + tile.pixelY + depth + (tile.properties['lozenge.depth'] ?? 0);
                tile.sprite = show(addSprite(tile.index, made.x + tile.pixelX, made.y + tile.pixelY).setOrigin(0), layer, feet);
            }
            made.setVisible(false);
        };
        if (layer === main && sortingOf(layer) && baseOf(layer) === data.layers.indexOf(layer)) splitMain = split;
        else if (sortingOf(layer)) return split();
        show(made, layer);
        const reach = (side, cell) => 2 * Math.ceil(Math.max(...tilesets.map((each) => each[side])) / cell) + 1;
        made.setCullPadding(reach('tileWidth', data.tilewidth), reach('tileHeight', data.tileheight));
        const feetOf = (tile) => tile.pixelY + (sortingOf(layer) ? (tile.properties['lozenge.depth'] ?? 0) : 0);
        if (data.orientation !== 'orthogonal' || sortingOf(layer)) {
            made.skipCull = made.scrollFactorX !== 1 || made.scrollFactorY !== 1;
            const cull = made.cullCallback;
            made.cullCallback = (...given) => (made.skipCull ? made.layer.data.flat().filter(Boolean) : cull(...given)).sort((a, b) => feetOf(a) - feetOf(b) || byRows(a, b));
        }
    }

    function addImage(layer) {
        const image = scene.textures.getFrame(keyOf(layer.image));
        const repeats = layer.repeatx || layer.repeaty;
        const made = repeats ? scene.add.tileSprite(0, 0, image.width, image.height, keyOf(layer.image)) : scene.add.image(0, 0, keyOf(layer.image));
        show(made.setOrigin(0).setPosition(x + (layer.offsetx ?? 0), y + (layer.offsety ?? 0)), layer);
        if (!repeats) return;
        const [homeX, homeY] = [made.x, made.y];
        const cover = (home, side, scroll, view, zoom) => {
            const count = Math.ceil((view / zoom + 256) / side) + 1;
            return [home + Math.floor((scroll + view / 2 - view / zoom / 2 - 128 - home) / side) * side, count * side];
        };
        everyFrame.push(() => {
            const camera = scene.cameras.main;
            const [atX, wide] = layer.repeatx ? cover(homeX, image.width, camera.scrollX * made.scrollFactorX, camera.width, camera.zoomX) : [homeX, image.width];
            const [atY, high] = layer.repeaty ? cover(homeY, image.height, camera.scrollY * made.scrollFactorY, camera.height, camera.zoomY) : [homeY, image.height];
            made.setPosition(atX, atY);
            if (made.width !== wide || made.height !== high) made.setSize(wide, high);
        });
    }

    function addObjects(layer) {
        for (const own of layer.objects) {
            const object = { ...own, x: x + own.x, y: y + own.y, layer: layer.name, props: propertiesOf(own) };
            if (own.gid) {
                object.sprite = addSprite(own.gid, object.x, object.y).setOrigin(0, 1).setDisplaySize(own.width, own.height);
            } else if (own.text) {
                const { text, pixelsize = 16, color = '#000000', halign, wrap, fontfamily = 'sans-serif' } = own.text;
                object.sprite = scene.add.text(object.x, object.y, text, {
                    fontFamily: fontfamily,
                    fontSize: pixelsize,
                    color: color.length === 9 ? `#${color.slice(3)}${color.slice(1, 3)}` : color,
                    align: halign,
                    fixedWidth: own.width,
                    wordWrap: { width: wrap ? own.width : null },
                });
            }
            if (object.sprite) show(object.sprite.setName(own.name).setAngle(own.rotation), layer, object.props['lozenge.depth'], own);
            map.objects.push(object);
        }
    }

    for (const layer of data.layers) {
        if (layer.type === 'tilelayer') addTiles(layer);
        else if (layer.type === 'objectgroup') addObjects(layer);
        else if (layer.image) addImage(layer);
    }
    map.blocked = map.layers.Blocked.setCollisionByExclusion([-1]);

    // Only the WebGL renderer animates a layer's tiles by itself.
    if (!scene.renderer.gl) {
        for (const tileset of tilesets) {
            const corners = [...tileset.texCoordinates];
            const animated = Object.keys(tileset.tileData).filter((id) => tileset.tileData[id].animation).map(Number);
            everyFrame.push((time) => {
                for (const id of animated)
                    tileset.texCoordinates[id] = corners[tileset.getAnimatedTileId(tileset.firstgid + id, time) - tileset.firstgid];
            });
        }
    }
    let elapsed = 0;
    const update = (_, delta) => {
        elapsed += delta;
        everyFrame.forEach((step) => step(elapsed));
    };
    update(0, 0);
    scene.events.on('postupdate', update).once('shutdown', () => scene.events.off('postupdate', update));
    return map;
}

function byRows(a, b) {
    return a.pixelY - b.pixelY || a.pixelX - b.pixelX;
}
