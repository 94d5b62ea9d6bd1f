#pragma once

#include "core/edit/layer_edits.h"
#include "core/edit/objects/object_edits.h"
#include "core/edit/objects/tools/object_tools.h"
#include "core/edit/properties/fields.h"
#include "core/edit/terrain/terrain_edits.h"
#include "core/edit/tiles/cell_selection.h"
#include "core/edit/tiles/paint_tools.h"
#include "core/edit/tiles/reshape.h"
#include "core/edit/tiles/select_tools.h"
#include "core/edit/tiles/stamps.h"
#include "core/edit/tiles/tile_turner.h"
#include "core/edit/tilesets/tileset_edits.h"
#include "tests/support/tile_helpers.h"

namespace lozenge::test {

/// Makes edits of every kind, through the same tools and commands as the window.
class RandomEditor {
public:
    RandomEditor(TileDriver &driver, unsigned seed)
        : m_driver(driver), m_document(driver.document), m_spare(*driver.map().tilesets.front().tileset), m_random(seed)
    {
    }

    void edit()
    {
        m_driver.look.view.turn = below(map().grid().sides());
        if (const std::vector<const Layer *> layers = map().allLayers(); !layers.empty() && below(2) == 0)
            m_document.setCurrentLayer(anyOf(layers)->id);
        m_driver.look.view.elevation = std::max(0, m_driver.context().currentLayer().elevation);
        const std::vector kinds{&RandomEditor::paint,       &RandomEditor::paint,       &RandomEditor::paint,
                                &RandomEditor::select,      &RandomEditor::select,      &RandomEditor::editObjects,
                                &RandomEditor::editObjects, &RandomEditor::editLayers,  &RandomEditor::editProperty,
                                &RandomEditor::reshape,     &RandomEditor::editTilesets};
        (this->*anyOf(kinds))();
        // Most refusals come with a fix, which keeps the map editable.
        for (const Notice &notice : std::exchange(m_driver.notices, {})) {
            if (notice.fix)
                notice.fix();
        }
    }

    /// As edit() does now and then, but always to objects, and with the values that a file is likeliest to lose.
    void editObjectField()
    {
        m_document.selectObjects({1 + below(map().nextObjectId)});
        m_texts = {"", " two\nlines ", "\tx", "zone"};
        editPropertyOf(2);
    }

    SharedTypes types = std::make_shared<const PropertyTypes>();

private:
    const Map &map() const { return m_driver.map(); }
    int below(qint64 limit) { return static_cast<int>(m_random() % limit); }
    template <class List>
    typename List::value_type anyOf(const List &list)
    {
        return list[below(std::ssize(list))];
    }
    Cell anyCell() { return {below(map().width + 2) - 1, below(map().height + 2) - 1}; }
    Reorientation anyChange(const Grid &grid)
    {
        return Reorientation::of(grid, below(3) - 1, below(2) == 0 ? Qt::Horizontal : Qt::Vertical);
    }
    Gid anyTile() { return anyOf(map().tilesets).firstGid + below(16); }
    void dragWith(Tool &tool)
    {
        const std::vector<Qt::KeyboardModifiers> modifiers{
            {}, {}, {}, Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier};
        const std::vector<Cell> cells{anyCell(), anyCell(), anyCell()};
        m_driver.dragCells(tool, cells, anyOf(modifiers));
    }

    void paint()
    {
        TileOptions &options = m_driver.options;
        for (bool *option :
             {&options.useTerrain, &options.random, &options.filled, &options.alongLattice, &options.allLayers})
            *option = below(2) == 0;
        options.brushSize = options.terrainSize = options.eraserSize = 1 + below(2);
        options.shape = static_cast<ShapeKind>(below(4));
        const Grid grid = map().grid();
        const Stamp stamp =
            below(2) == 0 ? Stamp::of(anyTile()) : sheetStamp(grid, {{{0, 0}, anyTile()}, {{1, 1}, anyTile()}});
        setStamp(m_document, turnedStamp(map(), grid, stamp, anyChange(grid)));
        dragWith(
            *anyOf(std::vector{makeBrushTool, makeTerrainTool, makeFillTool, makeShapeTool, makeEraserTool})(options));
    }

    void select()
    {
        m_driver.options.lasso = m_driver.options.everywhere = below(2) == 0;
        SelectTool tool(m_driver.options, static_cast<SelectTool::Kind>(below(2)));
        dragWith(tool);
        ToolContext context = m_driver.context();
        const int kind = below(5);
        if (kind == 0) {
            deleteSelectedCells(context, m_driver.options.allLayers, "Delete");
        } else if (kind == 1) {
            tool.reorient(context, anyChange(map().grid().turned(context.look.view.turn)));
        } else if (kind == 2 && m_copied) {
            tool.beginPaste(context, *m_copied);
            dragWith(tool);
        } else if (const std::set<Cell> cells = m_driver.selected(); kind == 3 && !cells.empty()) {
            m_driver.dragCells(tool, {*cells.begin(), anyCell()});
        } else {
            m_copied = selectedBlock(context, m_driver.options.allLayers, false);
        }
        if (below(3) != 0)
            selectNothing(m_document);
    }

    void editObjects()
    {
        const auto options = std::make_shared<ObjectToolOptions>();
        options->shape = static_cast<ObjectShape>(below(7));
        options->snap = below(2) == 0;
        ToolContext context = m_driver.context();
        const std::vector<std::function<void()>> edits{
            [&] { dragWith(*std::make_unique<PlaceObjectTool>(options)); },
            [&] { dragWith(*std::make_unique<SelectObjectsTool>(options)); },
            [&] {
                DrawObjectTool tool(options);
                for (int i = 0; i < 3; ++i)
                    dragWith(tool);
                tool.key(context, Qt::Key_Return, {});
            },
            [&] { duplicateObjects(context); },
            [&] { deleteObjects(context); },
            [&] { flipObjects(context, Qt::Horizontal); },
            [&] { turnObjects(context, 1); },
            [&] { orderObjects(context, static_cast<OrderChange>(below(4))); },
            [&] { pasteObjects(context, copyObjects(context), m_driver.at(anyCell())); }};
        if (below(2) == 0)
            m_document.selectObjects({below(map().nextObjectId), below(map().nextObjectId), map().nextObjectId - 1});
        anyOf(edits)();
    }

    void editLayers()
    {
        const int id = m_document.selection().layerId;
        const int kind = map().allLayers().size() > 8 ? 0 : below(7);
        m_document.edit("Layers", [&](Map &edited) {
            if (kind == 1 || kind == 2 || !edited.findLayer(id))
                addLayer(edited,
                         edited.makeLayer(kind == 1 ? static_cast<LayerKind>(below(4)) : LayerKind::Tiles, "new"), id);
            else if (kind == 0)
                removeLayer(edited, id);
            else if (kind == 3)
                duplicateLayer(edited, id);
            else if (kind == 4)
                stepLayer(edited, id, below(2) * 2 - 1);
            else if (kind == 5)
                edited.findLayer(id)->kind == LayerKind::Group ? ungroupLayer(edited, id)
                                                               : void(groupLayers(edited, {id}));
            else if (below(4) == 0)
                addElevation(edited);
        });
    }

    /// Any field that the properties panel would show, apart from those that reshape the grid or cut the sheet.
    void editProperty() { editPropertyOf(below(5)); }
    void editPropertyOf(int kind)
    {
        const Gid firstGid = anyOf(map().tilesets).firstGid;
        const Fields fields = kind == 0 ? mapFields(map(), types)
            : kind == 1                 ? layerFields(map(), m_document.selection().layers(), types)
            : kind == 2                 ? objectFields(map(), m_document.selection().objects, types)
            : kind == 3                 ? tilesetFields(map(), firstGid, types)
                                        : tileFields(map(), firstGid, {below(16)}, types);
        if (fields.empty())
            return;
        Field field = below(3) == 0 ? fields.back() : anyOf(fields);
        while (field.property && field.children && below(3) != 0 && !field.children().empty())
            field = anyOf(field.children());
        const bool anyValue = field.property || (kind != 0 && kind != 3);
        if (anyValue && !field.parts.empty())
            field = anyOf(field.parts);
        const double number = std::clamp(below(40) / 8.0, field.minimum, field.maximum);
        m_document.edit("Property", [&](Map &edited) {
            Property added = anyOf(blankProperties(*types));
            added.name = QStringLiteral("p%1").arg(below(6));
            if (field.add)
                field.add(edited, added);
            else if (field.remove && below(3) == 0)
                field.remove(edited);
            else if (field.kind == FieldKind::Text || field.kind == FieldKind::LongText)
                field.set(edited, anyOf(m_texts));
            else if (field.property && field.kind == FieldKind::File)
                field.set(edited, m_spare.image.file.path);
            else if (field.kind == FieldKind::Reference)
                field.set(edited, qint64{below(map().nextObjectId)});
            else if (field.kind == FieldKind::Color)
                field.set(edited, QColor(below(256), 9, 99));
            else if (anyValue && field.kind == FieldKind::Number)
                field.set(edited, number);
            else if (anyValue && field.kind == FieldKind::Integer)
                field.set(edited, static_cast<qint64>(number));
            else if (anyValue && field.kind == FieldKind::Bool)
                field.set(edited, below(2) == 0);
            else if (anyValue && field.kind == FieldKind::Choice)
                field.set(edited, below(field.choices.size()));
        });
    }

    void editTilesets()
    {
        const Gid firstGid = anyOf(map().tilesets).firstGid;
        const int kind = map().tilesets.size() > 3 ? 0 : below(5);
        m_document.edit("Tilesets", [&](Map &edited) {
            if (kind == 0 && edited.tilesets.size() > 1)
                removeTileset(edited, firstGid);
            else if (kind <= 1)
                edited.addTileset(Cow(m_spare));
            else if (kind == 2)
                replaceTileset(edited, firstGid, m_spare);
            else if (kind == 3)
                editTiles(edited, firstGid, {below(16)},
                          [&](Tile &tile) { tile.animation.append({below(16), 100, {}}); });
            else if (!findTileset(edited, firstGid)->terrainSets.isEmpty())
                editTileset(edited, firstGid, [](Tileset &tileset) { addTerrain(tileset.terrainSets.first()); });
        });
    }

    void reshape()
    {
        const int kind = map().width * map().height > 400 || map().extent().area() > 900 ? 0 : below(5);
        const Cell first{below(5) - 2, below(5) - 2};
        const CellRect keep{first.column, first.row, first.column + 8 + below(5), first.row + 10};
        Result<Reshaped> result = kind <= 1
            ? resizedMap(kind == 0 ? withInfinity(map(), false)->map : map(), keep, kind == 1)
            : kind == 2 ? withInfinity(map(), !map().infinite)
            : kind == 3 ? convertedMap(map())
                        : reorientedMap(map(), anyChange(map().grid()));
        if (result)
            m_document.apply("Reshape", std::move(result->map));
    }

    TileDriver &m_driver;
    Document &m_document;
    Tileset m_spare;
    std::mt19937 m_random;
    std::optional<TileBlock> m_copied;
    QStringList m_texts{"a \"b\" <c> & d", "ünï", "x"};
};

} // namespace lozenge::test
