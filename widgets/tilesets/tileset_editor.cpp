#include "widgets/tilesets/tileset_editor.h"

#include "core/base/tr.h"
#include "core/edit/tilesets/tileset_edits.h"
#include "widgets/controls.h"
#include "widgets/properties/field_form.h"
#include "widgets/properties/properties_panel.h"
#include "widgets/tilesets/animation_pane.h"
#include "widgets/tilesets/art_dialogs.h"
#include "widgets/tilesets/art_import.h"
#include "widgets/tilesets/collision_pane.h"
#include "widgets/tilesets/sheet_views.h"
#include "widgets/tilesets/standing_pane.h"
#include "widgets/tilesets/tile_table.h"

#include <QAction>
#include <QBoxLayout>
#include <QDialog>
#include <QFileInfo>
#include <QPushButton>
#include <QSplitter>
#include <QTabWidget>

namespace lozenge {
namespace {

constexpr QLatin1StringView kTilesetEditorName{"tilesetEditor"};

class TilesetEditor : public QWidget {
public:
    /// `finish` takes it away. Without one it is a tab's whole content.
    TilesetEditor(Workspace &workspace, Document &document, PropertiesPanel &properties, std::function<void()> finish)
        : m_workspace(workspace), m_document(&document), m_properties(properties), m_finish(std::move(finish))
    {
        m_tabs->addTab(m_tileForm, Tr::tr("Tile"));
        m_tabs->addTab(m_animation, Tr::tr("Animation"));
        m_tabs->addTab(m_collision, Tr::tr("Collision"));
        m_tabs->addTab(m_standing, Tr::tr("Standing"));
        m_tabs->addTab(makeTilesetPage(), Tr::tr("Tileset"));
        auto *splitter = new QSplitter;
        splitter->setChildrenCollapsible(false);
        splitter->addWidget(m_table);
        splitter->addWidget(m_tabs);
        splitter->setSizes({560, 420});
        auto *column = new QVBoxLayout(this);
        column->addWidget(splitter, 1);
        column->addLayout(makeBottomRow());
        setFocusProxy(m_table);
        connectParts();
    }

    void focusOn(const TileFocus &focus)
    {
        m_firstGid = focus.firstGid;
        m_table->present(*tileset());
        m_table->selectIds(focus.ids.isEmpty() ? tileset()->tileIds().mid(0, 1) : focus.ids);
        refresh();
    }

private:
    const Tileset *tileset() const { return m_document ? findTileset(m_document->map(), m_firstGid) : nullptr; }

    QWidget *makeTilesetPage()
    {
        auto *page = new QWidget;
        auto *column = new QVBoxLayout(page);
        column->setContentsMargins(0, 0, 0, 0);
        column->addWidget(m_tilesetForm, 1);
        auto *below = new QVBoxLayout;
        below->setContentsMargins(10, 0, 4, 0);
        below->addWidget(m_anchor, 1);
        below->addWidget(helpLabel(Tr::tr("Drag the tile to set the offset of the whole tileset.")));
        column->addLayout(below, 1);
        return page;
    }

    QLayout *makeBottomRow()
    {
        auto *last = new QPushButton(m_finish ? Tr::tr("Close") : Tr::tr("Edit Terrain…"));
        auto *row = new QHBoxLayout;
        for (QPushButton *button : {m_add, m_remove, last})
            button->setAutoDefault(false);
        row->addWidget(m_add);
        row->addWidget(m_remove);
        row->addWidget(m_where, 1);
        for (const char *id : {"edit.undo", "edit.redo"})
            row->addWidget(actionButton(m_workspace.action(id)));
        row->addWidget(last);
        connect(
            last, &QPushButton::clicked, this,
            m_finish ? m_finish : [this] { m_workspace.action("terrain.edit")->trigger(); });
        return row;
    }

    void connectParts()
    {
        m_stale.setSingleShot(true);
        m_stale.callOnTimeout(this, &TilesetEditor::refresh);
        const auto outdate = [this] { m_stale.start(); };
        connect(m_document, &Document::mapChanged, this, outdate);
        connect(&m_workspace, &Workspace::documentChanged, this, m_finish ? m_finish : outdate);
        connect(m_table, &TileTable::selectedIdsChanged, this, outdate);
        connect(m_table, &TileTable::tilePicked, this, [this](int id) {
            if (m_tabs->currentWidget() == m_standing)
                m_standing->takeTile(id);
            else
                m_animation->addFrame(id);
        });
        connect(m_tabs, &QTabWidget::currentChanged, m_standing, &StandingPane::stopPicking);
        connect(m_standing, &StandingPane::pickingChanged, m_table, &TileTable::setPicking);
        connect(m_standing, &StandingPane::edited, this, [this](const QString &text, const Field::Change &change) {
            m_workspace.document()->edit(text, std::cref(change));
            refresh();
        });
        connect(m_tabs, &QTabWidget::currentChanged, this, outdate);
        connect(m_tabs, &QTabWidget::currentChanged, m_animation, &AnimationPane::stopPicking);
        connect(m_animation, &AnimationPane::pickingChanged, m_table, &TileTable::setPicking);
        connect(m_animation, &AnimationPane::framesEdited, this,
                [this](const QList<Frame> &frames, const QString &key) {
                    changeTiles(
                        Tr::tr("Change Animation"), m_ids.mid(0, 1), [&](Tile &tile) { tile.animation = frames; }, key);
                    refresh();
                });
        connect(m_collision, &CollisionPane::shapesEdited, this, [this](const ObjectList &shapes, const QString &key) {
            changeTiles(Tr::tr("Change Collision Shapes"), m_ids, [&](Tile &tile) { tile.collision = shapes; }, key);
        });
        connect(m_anchor, &AnchorView::offsetChanged, this, [this](QPoint offset) {
            m_document->edit(
                Tr::tr("Change Offset"),
                [&](Map &map) {
                    editTileset(map, m_firstGid, [offset](Tileset &edited) { edited.tileOffset = offset; });
                },
                QStringLiteral("tile offset %1").arg(m_firstGid));
        });
        connect(m_add, &QPushButton::clicked, this, &TilesetEditor::addImages);
        connect(m_remove, &QPushButton::clicked, this, &TilesetEditor::removeSelected);
    }

    void changeTiles(const QString &text, const QList<int> &ids, const std::function<void(Tile &)> &change,
                     const QString &mergeKey)
    {
        m_document->edit(text, [&](Map &map) { editTiles(map, m_firstGid, ids, change); }, mergeKey);
    }

    void addImages()
    {
        const QStringList paths = askForArtFiles(m_workspace, Tr::tr("Add Images"), imageFilter());
        raise();
        loadImages(m_workspace, paths,
                   [&workspace = m_workspace, firstGid = m_firstGid](const QList<ImageRef> &images) {
                       workspace.document()->edit(Tr::tr("Add Tiles"), [&](Map &map) {
                           editTileset(map, firstGid, [&images](Tileset &edited) { addTiles(edited, images); });
                       });
                   });
    }

    void removeSelected()
    {
        const qint64 uses = countUses(m_document->map(), m_firstGid, m_ids);
        if (uses == 0
            || ask(this, Tr::tr("Remove the selected tiles?"),
                   Tr::tr("The cells and objects that use them go with them: %L1 in all.").arg(uses),
                   {Tr::tr("Remove"), Tr::tr("Cancel")})
                == 0)
            m_document->edit(Tr::tr("Remove Tiles"), [this](Map &map) { removeTiles(map, m_firstGid, m_ids); });
    }

    void refresh()
    {
        m_stale.stop();
        if (m_workspace.document() != m_document)
            return;
        const Tileset *shown = tileset();
        if (!shown || !isEditable(*shown)) {
            if (m_finish)
                m_finish();
            return;
        }
        const Map &map = m_document->map();
        if (m_finish)
            window()->setWindowTitle(Tr::tr("Tileset %1").arg(shown->name));
        m_table->present(*shown);
        m_ids = m_table->selectedIds();
        m_add->setVisible(!shown->isAtlas());
        m_remove->setVisible(!shown->isAtlas());
        m_remove->setEnabled(!m_ids.isEmpty());
        if (m_tabs->currentWidget() == m_collision && m_ids.size() > 1)
            m_where->setText(Tr::tr("Editing gives these shapes to all %L1 selected tiles.").arg(m_ids.size()));
        else if (m_document->isTileset())
            m_where->setText(Tr::tr("Edits show at once in every map that uses this tileset."));
        else if (shown->source.empty())
            m_where->setText(Tr::tr("Stored in the map."));
        else
            m_where->setText(Tr::tr("Saving the map also saves %1.").arg(QFileInfo(shown->source.path).fileName()));

        const FormContext context = m_properties.formContext();
        if (m_tabs->currentWidget() == m_tileForm) {
            m_tileForm->present(tileFields(map, m_firstGid, m_ids, context.types), context);
        } else if (m_tabs->currentWidget() == m_animation) {
            m_animation->present(*shown, m_ids);
        } else if (m_tabs->currentWidget() == m_standing) {
            m_standing->present(map, m_firstGid, m_ids);
        } else if (m_tabs->currentWidget() == m_collision) {
            m_collision->present(*shown, m_ids.value(0, -1), context);
        } else {
            m_tilesetForm->present(tilesetFields(map, m_firstGid, context.types), context);
            Picture sample = shown->picture(m_ids.value(0));
            sample.offset = shown->tileOffset;
            m_anchor->present(sample, map.spec);
        }
    }

    Workspace &m_workspace;
    QPointer<Document> m_document;
    PropertiesPanel &m_properties;
    std::function<void()> m_finish;
    Gid m_firstGid = 0;
    QList<int> m_ids;
    QTimer m_stale;
    TileTable *m_table = new TileTable;
    QTabWidget *m_tabs = new QTabWidget;
    FieldForm *m_tileForm = new FieldForm;
    FieldForm *m_tilesetForm = new FieldForm;
    AnimationPane *m_animation = new AnimationPane;
    CollisionPane *m_collision = new CollisionPane;
    StandingPane *m_standing = new StandingPane;
    AnchorView *m_anchor = new AnchorView;
    QPushButton *m_add = new QPushButton(Tr::tr("Add Images…"));
    QPushButton *m_remove = new QPushButton(Tr::tr("Remove Tiles"));
    QLabel *m_where = helpLabel();
};

} // namespace

void showTilesetEditor(Workspace &workspace, PropertiesPanel &properties)
{
    auto *dialog = workspace.window()->findChild<QDialog *>(kTilesetEditorName);
    if (!dialog || !dialog->isVisible()) {
        dialog = new QDialog(workspace.window());
        dialog->setObjectName(kTilesetEditorName);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        auto *layout = new QVBoxLayout(dialog);
        layout->setContentsMargins({});
        layout->addWidget(
            new TilesetEditor(workspace, *workspace.document(), properties, [dialog] { dialog->close(); }));
        dialog->resize(1000, 640);
        for (const char *id : {"edit.undo", "edit.redo", "file.save"})
            dialog->addAction(workspace.action(id));
    }
    static_cast<TilesetEditor *>(dialog->layout()->itemAt(0)->widget())->focusOn(properties.tileFocus());
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
}

void showTilesetInTab(Workspace &workspace, Editor &editor, PropertiesPanel &properties)
{
    auto *content = new TilesetEditor(workspace, editor.document(), properties, {});
    editor.setCover(content);
    content->focusOn({editor.document().map().tilesets.front().firstGid, {}});
}

} // namespace lozenge
