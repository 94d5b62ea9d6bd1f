#include "widgets/tilesets/collision_pane.h"

#include "core/edit/objects/object_edits.h"
#include "core/edit/tilesets/collision_stage.h"
#include "widgets/canvas/canvas.h"
#include "widgets/controls.h"
#include "widgets/editor.h"
#include "widgets/objects/object_options.h"
#include "widgets/properties/field_form.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QScopedValueRollback>

namespace lozenge {

CollisionPane::CollisionPane() : m_stage(this), m_form(new FieldForm)
{
    QWidget *tools = addTools();
    Editor *editor = m_stage.addEditor(std::make_unique<Document>(collisionStage({}, 0)));
    editor->canvas().setAccessibleName(tr("Collision shapes"));
    m_stage.setTool("drawObject");
    QLabel *hints = helpLabel();
    m_form->setFixedHeight(fontMetrics().height() * 10);
    auto *column = new QVBoxLayout(this);
    column->addWidget(tools, 0, Qt::AlignLeft);
    column->addWidget(editor, 1);
    column->addWidget(hints);
    column->addWidget(m_form);

    const auto showHints = [this, hints] {
        QStringList parts;
        for (const Hint &hint : m_stage.tool()->hints(m_stage.canvas()->toolContext()))
            parts.append(tr("%1: %2").arg(hint.keys, hint.effect));
        hints->setText(parts.join(u" · "));
    };
    hints->setFixedHeight(fontMetrics().lineSpacing() * 2);
    hints->setAlignment(Qt::AlignTop);
    showHints();
    m_stale.setSingleShot(true);
    m_stale.callOnTimeout(this, &CollisionPane::showFields);
    m_stale.callOnTimeout(this, showHints);
    connect(&m_stage, &Workspace::toolChanged, this, showHints);
    connect(&m_stage, &Workspace::noticed, hints, [hints](const Notice &notice) { hints->setText(notice.text); });
    connect(&m_stage, &Workspace::selectionChanged, this, [this] { m_stale.start(); });
    connect(&m_stage, &Workspace::mapChanged, this, [this] {
        m_stale.start();
        if (!m_presenting)
            emit shapesEdited(ObjectList(shapes()), m_mergeKey);
    });
    connect(m_form, &FieldForm::left, editor, qOverload<>(&QWidget::setFocus));
}

// The canvas refers to the stage, which would otherwise go first.
CollisionPane::~CollisionPane()
{
    m_stage.disconnect();
    m_stage.removeEditor(m_stage.editor());
}

QWidget *CollisionPane::addTools()
{
    const auto options = std::make_shared<ObjectToolOptions>();
    options->snap = false;
    m_stage.addTool({"selectObjects", tr("Select Shapes"), "object-select", Qt::Key_S, 0,
                     std::make_shared<SelectObjectsTool>(options)});
    m_stage.addTool(
        {"drawObject", tr("Draw Shapes"), "object-draw", Qt::Key_U, 1, std::make_shared<DrawObjectTool>(options)});
    QStringList shapeIds = addShapeActions(m_stage, options);
    shapeIds.removeLast(); // Text collides with nothing.
    // The row shows one choice: selecting, or the shape that is drawn.
    QActionGroup *group = m_stage.action(shapeIds.first())->actionGroup();
    group->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    connect(&m_stage, &Workspace::toolChanged, this, [this, options, shapeIds] {
        m_stage.action(shapeIds[static_cast<int>(options->shape)])->setChecked(m_stage.toolId() == u"drawObject");
    });

    const auto add = [this](ActionSpec spec, bool needsSelection, void (*command)(ToolContext &)) {
        spec.enabled = [this, needsSelection] {
            return !needsSelection || !m_stage.document()->selection().objects.isEmpty();
        };
        m_stage.addAction(spec, [this, command] {
            ToolContext context = m_stage.canvas()->toolContext();
            command(context);
        });
    };
    add({.id = "object.duplicate", .text = tr("Duplicate Shapes"), .keys = {Qt::CTRL | Qt::Key_D}, .icon = "copy"},
        true, duplicateShapes);
    add({.id = "edit.delete", .text = tr("Delete Shapes"), .keys = {Qt::Key_Delete}, .icon = "remove"}, true,
        [](ToolContext &context) { deleteObjects(context); });
    add({.id = "collision.fit", .text = tr("Add a Box Around the Art"), .icon = "fit"}, false, addBoxAroundArt);
    return makeActionRow(m_stage,
                         QStringList{"tool.selectObjects", ""} + shapeIds
                             + QStringList{"", "collision.fit", "object.duplicate", "edit.delete"});
}

const ObjectList &CollisionPane::shapes() const { return stageShapes(m_stage.document()->map()); }

void CollisionPane::present(const Tileset &tileset, int id, const FormContext &context)
{
    m_context = context;
    setEnabled(tileset.hasTile(id));
    const Map stage = collisionStage(tileset, id);
    Document &document = *m_stage.document();
    const bool otherTile = std::exchange(m_tile, id) != id;
    const QScopedValueRollback presenting(m_presenting, true);
    Selection selection{.layerId = stage.layers.back().id};
    for (const ObjectSlot slot : findObjects(stage, otherTile ? QSet<int>() : document.selection().objects))
        selection.objects.insert(objectAt(stage, slot).id);
    document.apply({}, stage, selection);
    if (otherTile) {
        m_stage.tool()->reset();
        frameTile();
    }
}

void CollisionPane::frameTile()
{
    Canvas &canvas = *m_stage.canvas();
    const WorldRect box = stageBounds(m_stage.document()->map());
    Camera camera = canvas.camera();
    const double zoom = camera.fittingZoom(box, 30);
    camera.centre = box.centre();
    camera.zoom = zoom > 3 ? std::floor(zoom) : zoom;
    canvas.setCamera(camera);
}

void CollisionPane::resizeEvent(QResizeEvent * /*event*/) { QTimer::singleShot(0, this, &CollisionPane::frameTile); }

void CollisionPane::showEvent(QShowEvent * /*event*/) { QTimer::singleShot(0, this, &CollisionPane::frameTile); }

void CollisionPane::showFields()
{
    const Document &document = *m_stage.document();
    FormContext context{.types = m_context.types, .folder = m_context.folder};
    context.apply = [this](const QString &text, const Field::Change &change, const QString &mergeKey) {
        const QScopedValueRollback merging(m_mergeKey, mergeKey);
        m_stage.document()->edit(text, std::cref(change));
    };
    m_form->present(
        context.types ? objectFields(document.map(), document.selection().objects, context.types) : Fields(), context);
}

} // namespace lozenge
