#include "widgets/rules/rules_feature.h"

#include "core/base/tr.h"
#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/tile_layers.h"
#include "core/map/cell_difference.h"
#include "core/rules/example_rules.h"
#include "core/rules/rule_edits.h"
#include "widgets/canvas/canvas.h"
#include "widgets/controls.h"
#include "widgets/editor.h"
#include "widgets/inspector/inspector.h"
#include "widgets/rules/rules_panel.h"
#include "widgets/workspace.h"
#include "widgets/world/worlds.h"

#include <QAction>
#include <QTabWidget>

#include <limits>

namespace lozenge {
namespace {

void applyRulesNow(Workspace &workspace, RuleBook &book)
{
    if (book.maps().empty()) {
        workspace.notify({Tr::tr("This map has no rules. They come from a rules.txt beside it, or from its project."),
                          Tr::tr("Make One"), [&workspace] { workspace.action("rules.new")->trigger(); }});
        return;
    }
    runAcrossBorders(
        workspace, Tr::tr("Apply Rules"), RuleBook::kBorderMargin,
        [&workspace, runner = book.runner()](const Map &map, const Selection &selection, Progress &progress) {
            const std::shared_ptr<const rules::Program> program = runner->programFor(map);
            Edited edited(selection.cells.empty() ? rules::applyRules(*program, map, &progress)
                                                  : rules::applyRulesWithin(*program, map, selection.cells, &progress));
            edited.isFollowed = true;
            if (edited.map == map) {
                edited.afterwards = [&workspace] {
                    workspace.notify(Notice{Tr::tr(
                        "The rules change nothing here. The inspector’s Rules page says why a rule does not apply.")});
                };
            }
            return edited;
        });
}

void addRule(Workspace &workspace, RuleBook &book, const QString &text,
             const std::function<rules::Rule(Map &ruleMap)> &make)
{
    const std::size_t index = book.mapForNewRules();
    rules::RuleMap draft = *book.maps()[index];
    draft.rules.push_back(make(draft.map));
    book.change(text, index, draft);
    book.choose(rules::RuleRef{index, draft.rules.size() - 1});
    emit workspace.panelRequested("rules");
}

void addRuleFromSelection(Workspace &workspace, RuleBook &book)
{
    constexpr int kWidest = 15;
    const Document &document = book.document();
    const CellSet &cells = document.selection().cells;
    const Layer *input = document.currentLayer();
    if (cells.bounds().width() > kWidest || cells.bounds().height() > kWidest) {
        workspace.notify(Notice{Tr::tr("A rule can start from at most %1 by %1 cells.").arg(kWidest)});
        return;
    }
    if (!input || input->kind != LayerKind::Tiles) {
        workspace.notify(Notice{Tr::tr("Choose the tile layer that the rule is to read.")});
        return;
    }
    // The other selected layers or, without any, all that are in sight.
    std::vector<int> outputs =
        workingLayers(workspace.canvas()->toolContext(), document.selection().otherLayers.isEmpty(), true);
    std::erase(outputs, input->id);
    addRule(workspace, book, Tr::tr("Make a Rule from the Selection"),
            [&](Map &ruleMap) { return rules::ruleFromCells(document.map(), cells, input->id, outputs, ruleMap); });
}

void addExample(Workspace &workspace, RuleBook &book)
{
    Map planned = book.document().map();
    const Gid wall = rules::addPlan(planned);
    const std::size_t index = book.mapForNewRules();
    rules::RuleMap draft = *book.maps()[index];
    const std::size_t first = draft.rules.size();
    rules::addExampleRules(draft, planned);
    book.change(Tr::tr("Add Example Rules"), index, draft, [planned](Map &map) { map = planned; });
    book.choose(rules::RuleRef{index, first + 1});
    if (const Layer *plan = rules::layerNamed(book.document().map(), rules::kPlanLayer, LayerKind::Tiles)) {
        book.document().setCurrentLayer(plan->id);
        book.document().setBrush({.stamp = Stamp::of(wall)});
    }
    emit workspace.panelRequested("rules");
}

void reshuffle(Workspace & /*workspace*/, RuleBook &book)
{
    book.document().run(Tr::tr("Reshuffle"), changing([](Map &map) {
                            const qint64 seed =
                                intProperty(map.properties, rules::kSeedProperty) % std::numeric_limits<int>::max();
                            setProperty(map.properties, Property::ofInt(rules::kSeedProperty, seed + 1));
                        }));
}

void toggleMadeByRules(Workspace &workspace, RuleBook &book)
{
    const QString text = Tr::tr("Made by Rules");
    const Layer layer = *book.document().currentLayer();
    if (rules::isMadeByRules(layer)) {
        book.document().edit(
            text, [&](Map &map) { removeProperty(map.findLayer(layer.id)->properties, rules::kMadeProperty); });
        return;
    }
    const Map start = book.document().map();
    workspace.runTask(
        text,
        [map = start, id = layer.id, runner = book.runner()](Progress &progress) mutable {
            setProperty(map.findLayer(id)->properties, Property::ofBool(rules::kMadeProperty, true));
            const std::shared_ptr<const rules::Program> program = runner->programFor(map);
            const bool isOutput = std::ranges::any_of(program->targets, [&](const rules::Target &target) {
                const Layer *named = rules::layerNamed(map, target.name, target.kind);
                return target.written && named && named->id == id && !named->locked;
            });
            return std::pair(rules::refreshMadeLayers(*program, map, &progress), isOutput);
        },
        [&workspace, document = QPointer(&book.document()), start, layer, text](const std::pair<Map, bool> &made) {
            const Layer &after = *made.first.findLayer(layer.id);
            qint64 lost = made.second ? 0 : layer.objects.size();
            TileReader old(layer.cells);
            differingCells(layer.cells, made.second ? after.cells : TileData()).forEach([&](Cell cell) {
                lost += old.at(cell) != 0 ? 1 : 0;
            });
            for (const int index : layer.objects.changedSince(after.objects))
                lost += index < layer.objects.size() ? 1 : 0;
            if (lost > 0
                && ask(workspace.window(), Tr::tr("Hand “%1” over to the rules?").arg(layer.name),
                       Tr::tr(
                           "A layer that is made by rules holds only what they put there. They will replace or erase "
                           "what you put on it: %L1 in all.")
                           .arg(lost),
                       {Tr::tr("Hand It Over"), Tr::tr("Cancel")})
                    != 0)
                return;
            if (document && document->map() == start)
                document->apply(text, made.first);
        });
}

} // namespace

void installRules(Inspector &inspector)
{
    Workspace &workspace = inspector.workspace();
    const auto add = [&workspace](ActionSpec spec, void (*run)(Workspace &, RuleBook &)) {
        if (spec.menu == Menu::None) {
            spec.menu = Menu::Map;
            spec.group = 30;
            spec.submenu = Tr::tr("Rules");
        }
        return workspace.addAction(spec, [&workspace, run] {
            RuleBook *book = RuleBook::current(workspace);
            if (!run || !book)
                return;
            book->whenLoaded([&workspace, run, book] {
                if (const std::optional<Error> &error = book->error())
                    workspace.notify(*error);
                else if (book == RuleBook::current(workspace))
                    run(workspace, *book);
            });
        });
    };
    const auto layerNow = [&workspace] {
        return workspace.document() ? workspace.document()->currentLayer() : nullptr;
    };
    add({.id = "rules.apply", .text = Tr::tr("Apply Rules"), .keys = {Qt::CTRL | Qt::Key_R}, .icon = "rules"},
        applyRulesNow);
    add({.id = "rules.whileDrawing",
         .text = Tr::tr("Apply Rules While Drawing"),
         .checkable = true,
         .remembered = true},
        nullptr);
    add({.id = "rules.reshuffle",
         .text = Tr::tr("Reshuffle the Rules’ Chance"),
         .icon = "random",
         .enabled =
             [&workspace] { return RuleBook::current(workspace) && !RuleBook::current(workspace)->maps().empty(); }},
        reshuffle);
    add({.id = "rules.new", .text = Tr::tr("New Rule"), .icon = "add"}, [](Workspace &owner, RuleBook &book) {
        addRule(owner, book, Tr::tr("New Rule"), [](Map & /*ruleMap*/) { return rules::Rule(); });
    });
    add({.id = "rules.fromSelection",
         .text = Tr::tr("Make a Rule from the Selection"),
         .icon = "select-add",
         .enabled = [&workspace] { return !workspace.document()->selection().cells.empty(); }},
        addRuleFromSelection);
    add({.id = "rules.example",
         .text = Tr::tr("Add Example Rules"),
         .enabled =
             [&workspace, known = std::vector<MapTileset>(), suits = false]() mutable {
                 const Map &map = workspace.document()->map();
                 if (std::exchange(known, map.tilesets) != map.tilesets)
                     suits = rules::suitsExampleRules(map);
                 return suits;
             }},
        addExample);
    QAction *made = add(
        {.id = "rules.madeLayer",
         .text = Tr::tr("Made by Rules"),
         .menu = Menu::Layer,
         .group = 90,
         .checkable = true,
         .enabled =
             [layerNow] {
                 return layerNow() && (layerNow()->kind == LayerKind::Tiles || layerNow()->kind == LayerKind::Objects);
             }},
        toggleMadeByRules);
    const auto showMade = [made, layerNow] { made->setChecked(layerNow() && rules::isMadeByRules(*layerNow())); };
    QObject::connect(made, &QAction::triggered, made, showMade, Qt::QueuedConnection);
    QObject::connect(&workspace, &Workspace::mapChanged, made, showMade);
    QObject::connect(&workspace, &Workspace::selectionChanged, made, showMade);
    // A tab's rules are read when it is first shown.
    QObject::connect(&workspace, &Workspace::documentChanged, made, [&workspace, showMade] {
        if (workspace.editor() && !RuleBook::current(workspace)) {
            QObject::connect(new RuleBook(workspace, *workspace.editor()), &RuleBook::changed, &workspace,
                             &Workspace::updateActions);
        }
        showMade();
    });

    workspace.addPanel({.id = "rules",
                        .title = Tr::tr("Rules"),
                        .slot = PanelSlot::Bottom,
                        .order = 60,
                        .widget = new RulesPanel(workspace)});
    const auto panel = std::ranges::find(workspace.panels(), "inspector", &PanelSpec::id);
    qobject_cast<QTabWidget *>(panel->widget)->addTab(makeRulesPage(inspector), Tr::tr("Rules"));
}

} // namespace lozenge
