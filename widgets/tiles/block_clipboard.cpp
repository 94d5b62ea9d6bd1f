#include "widgets/tiles/block_clipboard.h"

#include "core/base/tr.h"
#include "core/edit/stamps/block_maps.h"
#include "core/edit/tiles/cell_selection.h"
#include "widgets/canvas/canvas.h"
#include "widgets/tiles/tile_actions.h"
#include "widgets/workspace.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace lozenge {
namespace {

/// Tiled uses it too.
constexpr QLatin1StringView kMapMimeType{"text/tmx"};

class BlockMimeData : public QMimeData {
public:
    explicit BlockMimeData(TileBlock block) : m_block(std::move(block)) {}

    const TileBlock &block() const { return m_block; }
    QStringList formats() const override { return {kMapMimeType}; }

protected:
    QVariant retrieveData(const QString &type, QMetaType /*wanted*/) const override
    {
        if (type != kMapMimeType)
            return {};
        if (m_text.isEmpty())
            m_text = blockText(m_block).value_or(QByteArray());
        return m_text;
    }

private:
    TileBlock m_block;
    mutable QByteArray m_text;
};

} // namespace

void copyToClipboard(TileBlock block)
{
    QGuiApplication::clipboard()->setMimeData(new BlockMimeData(std::move(block)));
}

bool clipboardHasBlock()
{
    const QMimeData *data = QGuiApplication::clipboard()->mimeData();
    return data && data->hasFormat(kMapMimeType);
}

void readClipboard(Workspace &workspace, const std::function<void(const TileBlock &)> &use)
{
    const QMimeData *data = QGuiApplication::clipboard()->mimeData();
    if (const auto *own = dynamic_cast<const BlockMimeData *>(data)) {
        use(own->block());
        return;
    }
    workspace.runTask(
        Tr::tr("Paste"),
        [text = data ? data->data(kMapMimeType) : QByteArray(), options = workspace.loadOptions()](Progress &) {
            return parseBlock(text, options);
        },
        [&workspace, use](Result<TileBlock> block) {
            if (!block) {
                workspace.notify(Error{Tr::tr("The clipboard cannot be pasted: %1").arg(block.error().cause)});
            } else if (workspace.document()) {
                workspace.library().conform(block->source);
                use(*block);
            }
        });
}

bool actsOnObjects(const Workspace &workspace)
{
    const Selection &selection = workspace.document()->selection();
    return !selection.objects.isEmpty() && (selection.cells.empty() || usesObjectTool(workspace));
}

std::optional<TileBlock> selectionAsBlock(Workspace &workspace, bool allLayers, bool toChange)
{
    ToolContext context = workspace.canvas()->toolContext();
    if (!actsOnObjects(workspace))
        return selectedBlock(context, allLayers, toChange);
    return TileBlock{
        .source = context.map(), .objects = context.document.selection().objects, .document = &context.document};
}

} // namespace lozenge
