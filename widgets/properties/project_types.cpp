#include "widgets/properties/project_types.h"

#include "core/map/game.h"
#include "core/project/project.h"
#include "widgets/editor.h"
#include "widgets/workspace.h"

#include "widgets/canvas/canvas.h"
#include <QGuiApplication>

namespace lozenge {
namespace {

void showClassColors(const Editor &editor, const PropertyTypes &types)
{
    for (Canvas *canvas : editor.canvases()) {
        Look look = canvas->look();
        look.classColors = classColorsOf(types);
        if (look != canvas->look())
            canvas->setLook(look);
    }
}

} // namespace

ProjectTypes::ProjectTypes(Workspace &workspace) : m_workspace(workspace)
{
    connect(&workspace, &Workspace::documentChanged, this, &ProjectTypes::forget);
    connect(&workspace, &Workspace::editorRemoved, this, [this](const Editor *editor) { m_reported.remove(editor); });
    connect(workspace.project().get(), &Project::typesChanged, this, &ProjectTypes::forget);
    // Other programs edit projects too, so coming back is a time to read them again.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive)
            forget();
    });
}

void ProjectTypes::forget()
{
    m_types.reset();
    if (m_workspace.editor()) // The map shows the colours, also while no panel asks for the types.
        current();
    emit changed();
}

SharedTypes ProjectTypes::current()
{
    Editor &editor = *m_workspace.editor();
    const Document &document = editor.document();
    if (m_types && m_mapPath == document.path())
        return m_types;
    m_mapPath = document.path();
    const Result<SharedTypes> loaded = m_workspace.project()->typesFor(m_mapPath);
    const QString problem = loaded ? QString() : loaded.error().message();
    if (problem.isEmpty())
        editor.hideBanner("project");
    if (std::exchange(m_reported[&editor], problem) != problem && !loaded)
        editor.showBanner("project",
                          {tr("The project's enums and classes cannot be read. %1").arg(problem), {{tr("OK"), {}}}});

    PropertyTypes types = loaded ? **loaded : PropertyTypes();
    if (const Map &map = document.map(); map.game) {
        const PropertyTypes game = map.game->types(map);
        types.enums.insert(game.enums);
        types.classes.insert(game.classes);
    }
    m_types = std::make_shared<const PropertyTypes>(std::move(types));
    const SharedTypes found = m_types;
    showClassColors(editor, *found);
    return found;
}

} // namespace lozenge
