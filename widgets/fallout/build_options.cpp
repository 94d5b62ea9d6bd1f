#include "core/base/tr.h"
#include "core/fallout/fallout_file.h"
#include "core/fallout/mapping/fields.h"
#include "core/fallout_tools/tools.h"
#include "widgets/canvas/canvas.h"
#include "widgets/fallout/parts.h"
#include "widgets/objects/object_options.h"
#include "widgets/workspace.h"

#include <QActionGroup>

namespace lozenge {

void installBuildTool(Workspace &workspace)
{
    using enum fallout::Pattern;
    const auto options = std::make_shared<fallout::BuildOptions>();
    options->chooseDestination = [&workspace] { workspace.action("fallout.destination")->trigger(); };
    struct Choice {
        fallout::Pattern pattern;
        const char *id;
        QString text;
        const char *icon;
        fallout::Word pid = 0; ///< Of what it places by itself.
    };
    auto *group = new QActionGroup(&workspace);
    QStringList row;
    for (const Choice &choice : std::initializer_list<Choice>{
             {Trail, "trail", Tr::tr("Build Along the Pointer"), "brush"},
             {Line, "line", Tr::tr("Build a Line"), "shape-line"},
             {Outline, "outline", Tr::tr("Build a Rectangle"), "object-rectangle"},
             {Filled, "filled", Tr::tr("Fill a Rectangle"), "build-filled"},
             {ScrollFence, "fence", Tr::tr("Fence with Scroll Blockers"), "build-fence", fallout::kScrollBlockerPid},
             {ExitEdge, "exits", Tr::tr("Lay Exit Grids"), "build-exits", fallout::kFirstExitGridPid}}) {
        if (choice.pattern == ScrollFence)
            row.append(QString());
        row.append(QStringLiteral("fallout.build.") + choice.id);
        const auto choose = [&workspace, options, choice] {
            options->pattern = choice.pattern;
            if (choice.pid != 0)
                workspace.action(objectClassAction(fallout::classOf(choice.pid)))->setChecked(true);
            workspace.setTool("build");
            workspace.canvas()->refresh();
            emit workspace.toolChanged();
        };
        group->addAction(workspace.addAction({.id = row.last(),
                                              .text = choice.text,
                                              .menu = choice.pid != 0 ? Menu::Map : Menu::None,
                                              .group = 60,
                                              .icon = choice.icon,
                                              .checkable = true,
                                              .checked = choice.pattern == options->pattern,
                                              .onlyFor = fallout::isFalloutMap},
                                             choose));
    }
    const QAction *fit = workspace.addAction({.id = "fallout.build.fitWalls",
                                              .text = Tr::tr("Fit Walls to the Hexes"),
                                              .checkable = true,
                                              .checked = options->fitWalls,
                                              .onlyFor = fallout::isFalloutMap});
    QObject::connect(fit, &QAction::toggled, &workspace, [options](bool on) { options->fitWalls = on; });
    workspace.addTool({.id = "build",
                       .text = Tr::tr("Build"),
                       .icon = "build",
                       .key = Qt::SHIFT | Qt::Key_O,
                       .order = 315,
                       .tool = fallout::makeBuildTool(options),
                       .options = makeActionRow(workspace, row << QString() << "fallout.build.fitWalls"),
                       .onlyFor = fallout::isFalloutMap});
}

} // namespace lozenge
