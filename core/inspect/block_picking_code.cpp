#include "core/inspect/block_picking_code.h"

#include "core/inspect/formulas.h"

namespace lozenge {
namespace {

/// In `text`: STEP, EDGE, which is the outline's y above dx, the camera's PARAMETERS and ARGUMENTS, and remarks.
struct BlockSyntax {
    const char *id;
    const char *greater;
    const char *parameters;
    const char *arguments;
    const char *text;
};

constexpr std::array kBlockSyntaxes{
    BlockSyntax{"cpp", "std::fmax", ", double cameraX, double cameraY", ", cameraX, cameraY",
                R"(struct Block { int column, row, level; bool top; };

// SUMMARY
// MISS
template <class HasBlock>
Block pickBlock(double x, double y, int levels, HasBlock hasBlock PARAMETERS)
{
    x += 1e-8, y += 1e-6; // HAIR
    for (int level = levels - 1; level >= 0; --level) {
        // WALK
        double ground = y + level * STEP;
        const double foot = ground - STEP;
        for (bool top = true; ground > foot; top = false) {
            const Cell cell = pixelToCell(x, ground ARGUMENTS);
            if (hasBlock(cell.column, cell.row, level))
                return {cell.column, cell.row, level, top};
            const Pixel centre = cellToPixel(cell.column, cell.row ARGUMENTS);
            const double dx = x - centre.x;
            ground = std::fmin(ground, centre.y + EDGE) - 1e-9;
        }
    }
    const Cell cell = pixelToCell(x, y ARGUMENTS);
    return {cell.column, cell.row, -1, false};
}
)"},
    BlockSyntax{"csharp", "Math.Max", ", double cameraX, double cameraY", ", cameraX, cameraY",
                R"(    // SUMMARY
    // MISS
    public static (int Column, int Row, int Level, bool Top) PickBlock(
        double x, double y, int levels, Func<int, int, int, bool> hasBlock PARAMETERS)
    {
        x += 1e-8; y += 1e-6; // HAIR
        for (int level = levels - 1; level >= 0; --level) {
            // WALK
            double ground = y + level * STEP;
            double foot = ground - STEP;
            for (bool top = true; ground > foot; top = false) {
                var cell = PixelToCell(x, ground ARGUMENTS);
                if (hasBlock(cell.Column, cell.Row, level))
                    return (cell.Column, cell.Row, level, top);
                var centre = CellToPixel(cell.Column, cell.Row ARGUMENTS);
                double dx = x - centre.X;
                ground = Math.Min(ground, centre.Y + EDGE) - 1e-9;
            }
        }
        var flat = PixelToCell(x, y ARGUMENTS);
        return (flat.Column, flat.Row, -1, false);
    }
)"},
    BlockSyntax{
        "gdscript", "maxf", ", camera_x: float, camera_y: float", ", camera_x, camera_y",
        "# SUMMARY\n# MISS\n"
        "static func pick_block(x: float, y: float, levels: int, has_block: Callable PARAMETERS) -> Dictionary:\n"
        "\tx += 1e-8; y += 1e-6  # HAIR\n"
        "\tfor level in range(levels - 1, -1, -1):\n"
        "\t\t# WALK\n"
        "\t\tvar ground = y + level * STEP\n"
        "\t\tvar foot = ground - STEP\n"
        "\t\tvar top = true\n"
        "\t\twhile ground > foot:\n"
        "\t\t\tvar cell = pixel_to_cell(x, ground ARGUMENTS)\n"
        "\t\t\tif has_block.call(cell.x, cell.y, level):\n"
        "\t\t\t\treturn {\"cell\": cell, \"level\": level, \"top\": top}\n"
        "\t\t\tvar centre = cell_to_pixel(cell.x, cell.y ARGUMENTS)\n"
        "\t\t\tvar dx = x - centre.x\n"
        "\t\t\tground = minf(ground, centre.y + EDGE) - 1e-9\n"
        "\t\t\ttop = false\n"
        "\treturn {\"cell\": pixel_to_cell(x, y ARGUMENTS), \"level\": -1, \"top\": false}\n"},
    BlockSyntax{"javascript", "Math.max", ", cameraX, cameraY", ", cameraX, cameraY",
                R"(// SUMMARY
// MISS
function pickBlock(x, y, levels, hasBlock PARAMETERS) {
    x += 1e-8, y += 1e-6; // HAIR
    for (let level = levels - 1; level >= 0; --level) {
        // WALK
        let ground = y + level * STEP;
        const foot = ground - STEP;
        for (let top = true; ground > foot; top = false) {
            const { column, row } = pixelToCell(x, ground ARGUMENTS);
            if (hasBlock(column, row, level))
                return { column, row, level, top };
            const centre = cellToPixel(column, row ARGUMENTS);
            const dx = x - centre.x;
            ground = Math.min(ground, centre.y + EDGE) - 1e-9;
        }
    }
    return { ...pixelToCell(x, y ARGUMENTS), level: -1, top: false };
}
)"},
    BlockSyntax{"lua", "math.max", ", cameraX, cameraY", ", cameraX, cameraY",
                R"(-- SUMMARY
-- MISS
local function pickBlock(x, y, levels, hasBlock PARAMETERS)
    x, y = x + 1e-8, y + 1e-6 -- HAIR
    for level = levels - 1, 0, -1 do
        -- WALK
        local ground = y + level * STEP
        local foot, top = ground - STEP, true
        while ground > foot do
            local column, row = pixelToCell(x, ground ARGUMENTS)
            if hasBlock(column, row, level) then
                return column, row, level, top
            end
            local centreX, centreY = cellToPixel(column, row ARGUMENTS)
            local dx = x - centreX
            ground, top = math.min(ground, centreY + EDGE) - 1e-9, false
        end
    end
    local column, row = pixelToCell(x, y ARGUMENTS)
    return column, row, -1, false
end
)"},
    BlockSyntax{"python", "max", ", camera_x: float, camera_y: float", ", camera_x, camera_y",
                R"(# SUMMARY
# MISS
def pick_block(x: float, y: float, levels: int, has_block PARAMETERS) -> tuple[int, int, int, bool]:
    x, y = x + 1e-8, y + 1e-6  # HAIR
    for level in reversed(range(levels)):
        # WALK
        ground = y + level * STEP
        foot, top = ground - STEP, True
        while ground > foot:
            column, row = pixel_to_cell(x, ground ARGUMENTS)
            if has_block(column, row, level):
                return column, row, level, top
            centre_x, centre_y = cell_to_pixel(column, row ARGUMENTS)
            dx = x - centre_x
            ground, top = min(ground, centre_y + EDGE) - 1e-9, False
    return (*pixel_to_cell(x, y ARGUMENTS), -1, False)
)"},
};

} // namespace

QString blockPickingCode(const GameLayer &layer, const QString &language)
{
    const auto found =
        std::ranges::find_if(kBlockSyntaxes, [&](const BlockSyntax &each) { return language == each.id; });
    const BlockSyntax &syntax = found == kBlockSyntaxes.end() ? kBlockSyntaxes.front() : *found;
    QString edge;
    for (const auto [slope, rise] : backEdgeLines(layer.grid)) {
        const QString line = sumOf({{slope, "dx"}, {rise, {}}});
        edge = edge.isEmpty() ? line : QStringLiteral("%1(%2, %3)").arg(syntax.greater, edge, line);
    }
    QStringList lines = QString(syntax.text).split(u'\n');
    if (!edge.contains("dx"))
        lines.removeIf([](const QString &line) { return line.contains("dx ="); });
    const bool hasCamera = layer.factor != Vec{1, 1};
    return lines.join(u'\n')
        .replace("SUMMARY",
                 "The frontmost block at a world pixel, and whether on its top or a side. The function that is")
        .replace("MISS", "passed in says whether there is a block at a column, row and level. A miss has level -1.")
        .replace("HAIR", "So that a whole pixel cannot slip between two corners.")
        .replace("WALK", "The top of this level, then the sides of the cells that lie straight up the screen.")
        .replace(" PARAMETERS", hasCamera ? syntax.parameters : "")
        .replace(" ARGUMENTS", hasCamera ? syntax.arguments : "")
        .replace("STEP", exactNumber(layer.blocks.step))
        .replace("+ EDGE", edge.startsWith(u'-') ? "- " + edge.sliced(1) : "+ " + edge);
}

} // namespace lozenge
