#include "widgets/tiles/tile_actions.h"

#include "core/base/tr.h"
#include "core/edit/objects/object_edits.h"
#include "core/edit/tiles/cell_selection.h"
#include "core/edit/tiles/gid_translator.h"
#include "core/edit/tiles/select_tools.h"
#include "core/edit/tiles/tile_layers.h"
#include "widgets/canvas/canvas.h"
#include "widgets/tiles/tile_settings.h"
#include "widgets/workspace.h"

namespace lozenge {
namespace {

/// Holds tiles or objects, with their tilesets, for all maps of the window.
class Clipboard {
public:
    explicit Clipboard(TileSettings &settings) : m_settings(settings), m_workspace(settings.workspace()) {}

    bool empty() const { return !m_tiles && m_objects.empty(); }

    /// With `cut`, only what may be changed is taken, and is then deleted.
    void copy(bool cut)
    {
        ToolContext context = m_workspace.canvas()->toolContext();
        if (actsOnObjects()) {
            m_objects = copyObjects(context);
            m_tiles.reset();
        } else if (std::optional<TileBlock> block = selectedBlock(context, m_settings.options().allLayers, cut)) {
            m_tiles = std::move(block);
            m_objects = {};
        } else {
            return;
        }
        m_workspace.updateActions();
        if (cut)
            remove(Tr::tr("Cut"));
    }

    void remove(const QString &text)
    {
        ToolContext context = m_workspace.canvas()->toolContext();
        if (actsOnObjects())
            deleteObjects(context, text);
        else
            deleteSelectedCells(context, m_settings.options().allLayers, text);
    }

    void paste(bool inPlace)
    {
        Canvas &canvas = *m_workspace.canvas();
        ToolContext context = canvas.toolContext();
        if (!m_tiles) {
            const WorldPoint at = canvas.pointer() ? context.camera.toWorld(*canvas.pointer()) : context.camera.centre;
            m_workspace.setTool("selectObjects");
            pasteObjects(
                context, m_objects, inPlace ? std::nullopt : std::optional(at),
                [source = m_objects.source](Map &target, Gid gid) { return GidTranslator(source, target)(gid); });
        } else if (!requirePaintable(context)) {
            return;
        } else if (inPlace) {
            CarriedTiles::pasted(*m_tiles).drop(context);
        } else {
            if (!currentSelectTool(m_workspace))
                m_workspace.setTool("select");
            currentSelectTool(m_workspace)->beginPaste(context, *m_tiles);
            canvas.setFocus();
            canvas.refresh();
            emit m_workspace.pointerMoved();
        }
    }

    void selectAll()
    {
        ToolContext context = m_workspace.canvas()->toolContext();
        const Layer *layer = context.document.currentLayer();
        if (!usesObjectTool(m_workspace) && !(layer && layer->kind == LayerKind::Objects)) {
            selectAllCells(context);
            return;
        }
        m_workspace.setTool("selectObjects");
        selectAllObjects(context);
    }

private:
    /// When both cells and objects are selected, the tool says which is meant.
    bool actsOnObjects() const
    {
        const Selection &selection = m_workspace.document()->selection();
        return !selection.objects.isEmpty() && (selection.cells.empty() || usesObjectTool(m_workspace));
    }

    TileSettings &m_settings;
    Workspace &m_workspace;
    std::optional<TileBlock> m_tiles;
    CopiedObjects m_objects;
};

} // namespace

bool usesObjectTool(const Workspace &workspace)
{
    const auto tool = std::ranges::find(workspace.tools(), workspace.toolId(), &ToolSpec::id);
    return tool != workspace.tools().end() && tool->order / 100 == 3;
}

SelectTool *currentSelectTool(const Workspace &workspace) { return dynamic_cast<SelectTool *>(workspace.tool()); }

void addClipboardActions(TileSettings &settings)
{
    Workspace &workspace = settings.workspace();
    const auto clipboard = std::make_shared<Clipboard>(settings);
    const auto add = [&](const char *id, const QString &text, int group, const QList<QKeySequence> &keys,
                         std::function<bool()> enabled, std::function<void()> run) {
        workspace.addAction(
            {.id = id, .text = text, .menu = Menu::Edit, .group = group, .keys = keys, .enabled = std::move(enabled)},
            std::move(run));
    };
    const auto hasSelection = [&workspace] {
        const Selection &selection = workspace.document()->selection();
        return !selection.objects.isEmpty() || !selection.cells.empty();
    };
    const auto canPaste = [clipboard] { return !clipboard->empty(); };
    add("edit.cut", Tr::tr("Cut"), 20, {Qt::CTRL | Qt::Key_X}, hasSelection, [clipboard] { clipboard->copy(true); });
    add("edit.copy", Tr::tr("Copy"), 20, {Qt::CTRL | Qt::Key_C}, hasSelection, [clipboard] { clipboard->copy(false); });
    add("edit.paste", Tr::tr("Paste"), 20, {Qt::CTRL | Qt::Key_V}, canPaste, [clipboard] { clipboard->paste(false); });
    add("edit.pasteInPlace", Tr::tr("Paste in Place"), 20, {Qt::CTRL | Qt::SHIFT | Qt::Key_V}, canPaste,
        [clipboard] { clipboard->paste(true); });
    add("edit.delete", Tr::tr("Delete"), 20, {Qt::Key_Delete, Qt::Key_Backspace}, hasSelection,
        [clipboard] { clipboard->remove(Tr::tr("Delete")); });
    add("edit.selectAll", Tr::tr("Select All"), 30, {Qt::CTRL | Qt::Key_A}, {},
        [clipboard] { clipboard->selectAll(); });
    add("edit.selectNone", Tr::tr("Select None"), 30, {Qt::CTRL | Qt::SHIFT | Qt::Key_A}, hasSelection,
        [&workspace] { selectNothing(*workspace.document()); });
    add(
        "edit.invertSelection", Tr::tr("Invert Selection"), 30, {Qt::CTRL | Qt::SHIFT | Qt::Key_I},
        [&workspace] { return !workspace.document()->selection().cells.empty(); },
        [&workspace] {
            ToolContext context = workspace.canvas()->toolContext();
            invertCellSelection(context);
        });
}

} // namespace lozenge
