#include "widgets/tiles/tile_actions.h"

#include "core/base/tr.h"
#include "core/edit/objects/object_edits.h"
#include "core/edit/tiles/cell_selection.h"
#include "core/edit/tiles/select_tools.h"
#include "widgets/canvas/canvas.h"
#include "widgets/tiles/block_clipboard.h"
#include "widgets/tiles/tile_settings.h"
#include "widgets/workspace.h"

#include <QClipboard>
#include <QGuiApplication>

namespace lozenge {
namespace {

class Clipboard : public QObject {
public:
    explicit Clipboard(TileSettings &settings)
        : QObject(&settings), m_settings(settings), m_workspace(settings.workspace())
    {
        connect(QGuiApplication::clipboard(), &QClipboard::dataChanged, this, [this] {
            m_hasBlock.reset();
            m_workspace.updateActions();
        });
    }

    bool hasBlock()
    {
        if (!m_hasBlock)
            m_hasBlock = clipboardHasBlock();
        return *m_hasBlock;
    }

    /// With `cut`, only what may be changed is taken, and is then deleted.
    void copy(bool cut)
    {
        std::optional<TileBlock> block = selectionAsBlock(m_workspace, m_settings.options().allLayers, cut);
        if (!block)
            return;
        copyToClipboard(std::move(*block));
        if (cut)
            remove(Tr::tr("Cut"));
    }

    void remove(const QString &text)
    {
        ToolContext context = m_workspace.canvas()->toolContext();
        if (actsOnObjects(m_workspace))
            deleteObjects(context, text);
        else
            deleteSelectedCells(context, m_settings.options().allLayers, text);
    }

    void paste(bool inPlace)
    {
        readClipboard(m_workspace, [this, inPlace](const TileBlock &block) { pasteBlock(block, inPlace); });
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
    void pasteBlock(const TileBlock &block, bool inPlace)
    {
        Canvas &canvas = *m_workspace.canvas();
        ToolContext context = canvas.toolContext();
        const CarriedTiles tiles = CarriedTiles::pasted(block);
        if (block.layerIds.empty()) {
            const WorldPoint at = canvas.pointer() ? context.camera.toWorld(*canvas.pointer()) : context.camera.centre;
            m_workspace.setTool("selectObjects");
            pasteObjects(context, block.copiedObjects(), inPlace ? std::nullopt : std::optional(at));
        } else if (!tiles.requireLayer(context)) {
            return;
        } else if (inPlace) {
            tiles.drop(context);
        } else {
            if (!currentSelectTool(m_workspace))
                m_workspace.setTool("select");
            currentSelectTool(m_workspace)->beginPaste(context, block);
            canvas.setFocus();
            canvas.refresh();
            emit m_workspace.pointerMoved();
        }
    }

    TileSettings &m_settings;
    Workspace &m_workspace;
    std::optional<bool> m_hasBlock;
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
    auto *clipboard = new Clipboard(settings);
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
    const auto canPaste = [clipboard] { return clipboard->hasBlock(); };
    add("edit.cut", Tr::tr("Cut"), 20, {Qt::CTRL | Qt::Key_X}, hasSelection, [clipboard] { clipboard->copy(true); });
    add("edit.copy", Tr::tr("Copy"), 20, {Qt::CTRL | Qt::Key_C}, hasSelection, [clipboard] { clipboard->copy(false); });
    add("edit.paste", Tr::tr("Paste"), 20, {Qt::CTRL | Qt::Key_V}, canPaste, [clipboard] { clipboard->paste(false); });
    add("edit.pasteInPlace", Tr::tr("Paste in Place"), 20, {Qt::CTRL | Qt::SHIFT | Qt::Key_V}, canPaste,
        [clipboard] { clipboard->paste(true); });
    add("edit.delete", Tr::tr("Delete"), 20, {Qt::Key_Delete, Qt::Key_Backspace}, hasSelection,
        [clipboard, &workspace] {
            // The tool may have something less than the selection to delete, such as points.
            if (ToolContext context = workspace.canvas()->toolContext();
                !workspace.tool()->key(context, Qt::Key_Delete, {}))
                clipboard->remove(Tr::tr("Delete"));
        });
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
