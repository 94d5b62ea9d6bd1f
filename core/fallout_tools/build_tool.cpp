#include "core/base/tr.h"
#include "core/edit/objects/placement.h"
#include "core/edit/objects/tools/object_tools.h"
#include "core/fallout/catalogue.h"
#include "core/fallout/map_queries.h"
#include "core/fallout/mapping/fields.h"
#include "core/fallout/numbering.h"
#include "core/fallout/rules/entrances.h"
#include "core/fallout/rules/reach.h"
#include "core/fallout/rules/switches.h"
#include "core/fallout_tools/tools.h"
#include "core/fallout_tools/wall_pieces.h"

namespace lozenge::fallout {
namespace {

constexpr CellRect kHexField{0, 0, kFalloutHexes, kFalloutHexes};

bool placesBrush(Pattern pattern) { return pattern < Pattern::ScrollFence; }

void insertLine(CellSet &hexes, Cell from, Cell to)
{
    const Grid grid = falloutHexGrid();
    for (const Axial hex : grid.line(grid.toAxial(from), grid.toAxial(to)))
        hexes.insert(grid.toCell(hex));
}

/// Columns and rows run along the floor's squares.
CellSet hexRectangle(Cell from, Cell to, bool filled)
{
    const CellRect box = CellRect::of(from).united(CellRect::of(to));
    CellSet hexes;
    hexes.insert(box);
    if (const CellRect inner{box.left + 1, box.top + 1, box.right - 1, box.bottom - 1}; !filled && !inner.empty()) {
        CellSet hollow;
        hollow.insert(inner);
        hexes.subtract(hollow);
    }
    return hexes;
}

/// Those in a rectangle that is upright on the game's screen.
CellSet hexesOnScreen(Cell from, Cell to)
{
    const Grid grid = falloutHexGrid();
    const WorldRect box = WorldRect::of(grid.centre(from)).united(WorldRect::of(grid.centre(to))).grown(1);
    CellSet hexes;
    for (int hex = 0; hex < kHexCount; ++hex) {
        if (box.contains(grid.centre(cellOfHex(hex))))
            hexes.insert(cellOfHex(hex));
    }
    return hexes;
}

/// Exit grids come in pairs, for edges that run down, across, and along the two slants. Of each pair, the one that
/// leads away from the start.
Word exitPidFor(const Map &map, Cell from, Cell to)
{
    constexpr std::array<Vec, kExitGridKinds> kOutwards{
        {{-1, 0}, {1, 0}, {0, 1}, {0, -1}, {-0.6, 0.8}, {0.6, -0.8}, {0.45, 0.89}, {-0.45, -0.89}}};
    const Grid grid = falloutHexGrid();
    const Vec along = grid.centre(to) - grid.centre(from);
    const Vec away = grid.centre(from) + along / 2 - grid.centre(cellOfHex(startOf(map).hex));
    const Vec across = from == to ? away : Vec{along.y, -along.x} * (cross(away, along) < 0 ? -1 : 1);
    const auto *best = std::ranges::max_element(kOutwards, {}, [&](Vec way) { return dot(way, across); });
    return kFirstExitGridPid + static_cast<Word>(best - kOutwards.data());
}

class BuildDrag : public Drag {
public:
    BuildDrag(const ToolContext &context, BuildOptions options, WorldPoint pressed)
        : m_options(std::move(options)), m_brush(context.document.brush().object.value_or(Object())),
          m_from(hexLayer(context).pick(pressed).cell), m_to(m_from)
    {
        if (placesBrush(m_options.pattern) && m_options.fitWalls && WallPieces::isWall(m_brush))
            m_walls.emplace(context.map(), m_brush);
    }

    Preview update(ToolContext &context, const Input &input) override
    {
        const PlacedLayer layer = hexLayer(context);
        const Cell to = onField(layer.pick(input.world).cell);
        if (m_preview && to == m_to)
            return *m_preview;
        insertLine(m_trail, std::exchange(m_to, to), to);
        const Edited edited = build(context);
        m_preview = Preview{.message = edited.refusal, .highlightCell = false};
        if (!edited.refusal.isEmpty())
            return *m_preview;
        m_preview->map = edited.map;
        if (const qsizetype count = edited.selection->objects.size(); count > 1)
            m_preview->message = Tr::tr("%L1 objects").arg(count);
        if (m_options.pattern == Pattern::ScrollFence) {
            const Affine turn = context.map().grid().turned(context.look.view.turn).turnAffine();
            for (std::vector<WorldPoint> outline : seenFrom(hexesOnScreen(m_from, m_to))) {
                for (WorldPoint &point : outline)
                    point = turn(point) + layer.shift;
                m_preview->marks.push_back({Mark::Kind::Outline, Mark::Tone::Faint, std::move(outline)});
            }
        }
        return *m_preview;
    }

    void finish(ToolContext &context, const Input &input) override
    {
        update(context, input);
        Edited edited = build(context);
        if (!edited.refusal.isEmpty())
            return context.notify({.text = edited.refusal, .isProblem = true});
        if (edited.selection->objects.isEmpty() || !requireEditable(context, hexLayer(context)))
            return;
        const bool exits = m_options.pattern == Pattern::ExitEdge;
        const QString text = exits                      ? Tr::tr("Lay Exit Grids")
            : m_options.pattern == Pattern::ScrollFence ? Tr::tr("Fence with Scroll Blockers")
            : edited.selection->objects.size() == 1     ? Tr::tr("Place Object")
                                                        : Tr::tr("Place Objects");
        context.document.apply(text, std::move(edited.map), std::move(edited.selection));
        if (exits && m_options.chooseDestination)
            context.notify(
                {Tr::tr("These exits lead to the world map."), Tr::tr("Destination…"), m_options.chooseDestination});
    }

    /// The current layer if it is on this elevation's hexes, else the elevation's own.
    static PlacedLayer hexLayer(const ToolContext &context)
    {
        const PlacedLayer current = context.currentLayer();
        return current.grid.hexagon() && current.elevation == context.look.view.elevation
            ? current
            : elevationGrids(context.map(), context.look.view).hexes;
    }

private:
    static Cell onField(Cell hex)
    {
        return {std::clamp(hex.column, 0, kFalloutHexes - 1), std::clamp(hex.row, 0, kFalloutHexes - 1)};
    }

    CellSet hexes() const
    {
        CellSet found;
        switch (m_options.pattern) {
        case Pattern::Trail:
            return m_trail;
        case Pattern::Outline:
        case Pattern::Filled:
            // Only on even columns do a wall's sides meet the wide pieces of its rows.
            return m_walls && m_from != m_to
                ? hexRectangle({m_from.column & ~1, m_from.row}, {m_to.column & ~1, m_to.row},
                               m_options.pattern == Pattern::Filled)
                : hexRectangle(m_from, m_to, m_options.pattern == Pattern::Filled);
        case Pattern::ScrollFence:
            return m_from == m_to ? found : scrollFence(hexesOnScreen(m_from, m_to));
        case Pattern::Line:
        case Pattern::ExitEdge:
            break;
        }
        if (m_walls) {
            const bool alongRow = 5 * std::abs(m_to.column - m_from.column) > 4 * std::abs(m_to.row - m_from.row);
            return hexRectangle(m_from, alongRow ? Cell{m_to.column, m_from.row} : Cell{m_from.column, m_to.row}, true);
        }
        insertLine(found, m_from, m_to);
        return found;
    }

    Edited build(const ToolContext &context) const
    {
        const PlacedLayer layer = hexLayer(context);
        const CellSet wanted = hexes();
        Edited edited(context.map(), Selection{.layerId = layer.layer ? layer.layer->id : 0});
        if (!layer.layer)
            edited.refusal = Tr::tr("This elevation has no layer of objects on hexes.");
        else if (!kHexField.contains(m_from))
            edited.refusal = offGridMessage();
        else if (wanted.count() > kMostObjectsAtOnce)
            edited.refusal = Tr::tr("One drag places at most %L1 objects.").arg(kMostObjectsAtOnce);
        if (!edited.refusal.isEmpty())
            return edited;

        const Word ownPid =
            m_options.pattern == Pattern::ExitEdge ? exitPidFor(edited.map, m_from, m_to) : kScrollBlockerPid;
        const Object kind = placesBrush(m_options.pattern) ? m_brush : newObject(edited.map, ownPid).value_or(Object());
        // A click may stack what a drag does not: a hex is passed over when it has such an object already.
        const CellSet taken = wanted.count() > 1 ? hexesWith(*layer.layer, kind) : CellSet();
        const HexPlaces places;
        if (m_options.fitWalls && isDoor(kind.properties)) {
            QSet<int> inTheWay;
            for (const Object &object : layer.layer->objects) {
                if (WallPieces::isWall(object) && !(flagsOf(object) & kNoBlockFlag)
                    && wanted.contains(cellOfHex(places.placeAt(object.position).hex)))
                    inTheWay.insert(object.id);
            }
            removeObjects(edited.map, inTheWay);
        }
        wanted.forEach([&](Cell hex) {
            if (!kHexField.contains(hex) || taken.contains(hex))
                return;
            Object object = m_walls ? m_walls->at(hex, wanted) : kind;
            object.position = places.positionOf(hexNumbers(hex).index);
            edited.selection->objects.insert(addObject(edited.map, layer.layer->id, std::move(object)));
        });
        return edited;
    }

    CellSet hexesWith(const Layer &layer, const Object &kind) const
    {
        const Word pid = wordOf(kind.properties, names().pid);
        const HexPlaces places;
        CellSet found;
        for (const Object &object : layer.objects) {
            if (object.className == kind.className
                && (m_walls || isExitGrid(pid) || wordOf(object.properties, names().pid) == pid))
                found.insert(cellOfHex(places.placeAt(object.position).hex));
        }
        return found;
    }

    BuildOptions m_options;
    Object m_brush;
    std::optional<WallPieces> m_walls;
    Cell m_from;
    Cell m_to;
    CellSet m_trail;
    std::optional<Preview> m_preview; ///< For m_to.
};

/// Hovering and picking are those of the tool that places one object.
class BuildTool : public PlaceObjectTool {
public:
    explicit BuildTool(std::shared_ptr<const BuildOptions> options)
        : PlaceObjectTool(std::make_shared<ObjectToolOptions>()), m_build(std::move(options))
    {
    }

    Preview hover(ToolContext &context, const Input &input) override
    {
        if (input.modifiers.testFlag(Qt::AltModifier) || (placesBrush(m_build->pattern) && !lacksBrush(context)))
            return PlaceObjectTool::hover(context, input);
        const PlacedLayer hexes = BuildDrag::hexLayer(context);
        return {.marks = {{Mark::Kind::Outline, Mark::Tone::Accent,
                           hexes.shiftedGrid().outline(hexes.pick(input.world).axial)}},
                .message = lacksBrush(context) ? noBrushMessage() : QString(),
                .highlightCell = false};
    }

    std::unique_ptr<Drag> press(ToolContext &context, const Input &input) override
    {
        if (input.button != Qt::LeftButton || input.modifiers.testFlag(Qt::AltModifier))
            return PlaceObjectTool::press(context, input);
        if (lacksBrush(context)) {
            context.notify({.text = noBrushMessage(), .isProblem = true});
            return {};
        }
        BuildOptions options = *m_build;
        if (options.pattern == Pattern::Trail && input.modifiers.testFlag(Qt::ShiftModifier))
            options.pattern = Pattern::Line;
        return std::make_unique<BuildDrag>(context, std::move(options), input.world);
    }

    std::vector<Hint> hints(const ToolContext & /*context*/) const override
    {
        if (m_build->pattern == Pattern::ScrollFence)
            return {{Tr::tr("Drag"), Tr::tr("around where the middle of the screen may go")}};
        if (m_build->pattern == Pattern::ExitEdge)
            return {{Tr::tr("Drag"), Tr::tr("along the edge")}};
        std::vector<Hint> hints{{Tr::tr("Click"), Tr::tr("place one")},
                                {Tr::tr("Drag"), Tr::tr("place many")},
                                {Tr::tr("Right-click"), Tr::tr("pick")}};
        if (m_build->pattern == Pattern::Trail)
            hints.push_back({Tr::tr("Shift+drag"), Tr::tr("line")});
        return hints;
    }

private:
    static QString noBrushMessage() { return Tr::tr("Choose a prototype, or right-click an object."); }
    bool lacksBrush(const ToolContext &context) const
    {
        return placesBrush(m_build->pattern) && !context.document.brush().object;
    }

    std::shared_ptr<const BuildOptions> m_build;
};

} // namespace

std::unique_ptr<Tool> makeBuildTool(std::shared_ptr<const BuildOptions> options)
{
    return std::make_unique<BuildTool>(std::move(options));
}

} // namespace lozenge::fallout
