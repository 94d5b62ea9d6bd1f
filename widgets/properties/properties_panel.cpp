#include "widgets/properties/properties_panel.h"

#include "core/base/background.h"
#include "core/edit/tilesets/tileset_edits.h"
#include "widgets/canvas/canvas.h"
#include "widgets/properties/field_form.h"
#include "widgets/workspace.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QFileInfo>
#include <QToolButton>

namespace lozenge {
namespace {

/// The fields of more things than this are gathered on another thread, and are not set at each key.
constexpr qsizetype kMostLiveThings = 500;

} // namespace

PropertiesPanel::PropertiesPanel(Workspace &workspace)
    : m_workspace(workspace), m_types(workspace), m_form(new FieldForm), m_subjects(new QButtonGroup(this))
{
    setObjectName("propertiesPanel");
    auto *row = new QHBoxLayout;
    row->setContentsMargins(4, 3, 4, 1);
    row->setSpacing(0);
    for (const QString &name : {tr("Map"), tr("Layer"), tr("Object"), tr("Tileset"), tr("Tile")}) {
        auto *button = new QToolButton;
        button->setText(name);
        button->setAccessibleName(tr("%1 properties").arg(name));
        button->setCheckable(true);
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        button->setMinimumWidth(36);
        m_subjects->addButton(button, row->count());
        row->addWidget(button);
    }
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(row);
    column->addWidget(m_form);

    m_stale.setSingleShot(true);
    m_stale.callOnTimeout(this, &PropertiesPanel::refresh);
    connect(m_subjects, &QButtonGroup::idClicked, this, [this](int id) { follow(static_cast<Subject>(id)); });
    connect(m_form, &FieldForm::left, this, [this] {
        if (Canvas *canvas = m_workspace.canvas())
            canvas->setFocus();
    });
    connect(&m_types, &ProjectTypes::changed, this, [this] { m_stale.start(); });
    connect(&workspace, &Workspace::mapChanged, this, [this] { m_stale.start(); });
    connect(&workspace, &Workspace::selectionChanged, this, &PropertiesPanel::followSelection);
    connect(&workspace, &Workspace::documentChanged, this, [this] {
        m_tiles = {};
        followSelection();
    });
    // The palette turns to the tileset of a tile that is picked from the map.
    connect(&workspace, &Workspace::brushChanged, this, [this] {
        const Document &document = *m_workspace.document();
        const TileRef tile = document.map().tileRef(document.brush().stamp.pieces.value(0).gid);
        if (tile && tile.entry->firstGid != m_tiles.firstGid) {
            m_tiles = {};
            if (m_subject == Subject::Tile || m_subject == Subject::Tileset)
                m_stale.start();
        }
    });
    connect(&workspace, &Workspace::tilesFocused, this, [this](Gid firstGid, const QList<int> &ids) {
        m_tiles = {firstGid, ids};
        follow(ids.isEmpty() ? Subject::Tileset : Subject::Tile);
    });
}

void PropertiesPanel::follow(Subject subject)
{
    m_subject = subject;
    m_movedOn = true;
    m_stale.start();
}

void PropertiesPanel::followSelection()
{
    const Selection selection = m_workspace.document() ? m_workspace.document()->selection() : Selection();
    const bool otherLayers = std::exchange(m_layers, selection.layers()) != selection.layers();
    const bool otherObjects = std::exchange(m_objects, selection.objects) != selection.objects;
    if (otherObjects || otherLayers)
        follow(otherObjects ? Subject::Object : Subject::Layer);
}

void PropertiesPanel::reveal(Subject subject, const QString &fieldId)
{
    emit m_workspace.panelRequested("properties");
    m_subject = subject;
    refresh();
    if (!m_form->startTyping(fieldId))
        m_subjects->checkedButton()->setFocus();
}

TileFocus PropertiesPanel::tileFocus() const
{
    const Document &document = *m_workspace.document();
    const Map &map = document.map();
    if (findTileset(map, m_tiles.firstGid))
        return m_tiles;
    if (const TileRef tile = map.tileRef(document.brush().stamp.pieces.value(0).gid))
        return {tile.entry->firstGid, {tile.id}};
    return {map.tilesets.empty() ? 0 : map.tilesets.front().firstGid, {}};
}

FormContext PropertiesPanel::formContext()
{
    Document &document = *m_workspace.document();
    const auto apply = [target = QPointer(&document)](const QString &text, const Field::Change &change,
                                                      const QString &mergeKey) {
        if (target && mergeKey.isEmpty())
            target->run(text, changing(change));
        else if (target)
            target->edit(text, std::cref(change), mergeKey);
    };
    return {apply, m_types.current(), document.path().isEmpty() ? QString() : QFileInfo(document.path()).path()};
}

void PropertiesPanel::showEvent(QShowEvent * /*event*/) { m_stale.start(); }

void PropertiesPanel::showSubjects(const TileFocus &tiles)
{
    const auto button = [this](Subject subject) { return m_subjects->button(static_cast<int>(subject)); };
    const bool hasTileset = findTileset(m_workspace.document()->map(), tiles.firstGid) != nullptr;
    button(Subject::Layer)->setEnabled(!m_layers.isEmpty());
    button(Subject::Object)->setEnabled(!m_objects.isEmpty());
    button(Subject::Tileset)->setEnabled(hasTileset);
    button(Subject::Tile)->setEnabled(hasTileset && !tiles.ids.isEmpty());
    for (const Subject fallback : {Subject::Layer, Subject::Map}) {
        if (!button(m_subject)->isEnabled())
            m_subject = fallback;
    }
    button(m_subject)->setChecked(true);
}

void PropertiesPanel::refresh()
{
    m_stale.stop();
    ++m_showing;
    if (!m_workspace.document() || !isVisible()) {
        m_form->present({}, {});
        return;
    }
    const TileFocus tiles = tileFocus();
    showSubjects(tiles);
    FormContext context = formContext();
    context.pickObject = [this](const std::function<void(int)> &chosen) { emit objectPickRequested(chosen); };
    // Later, as the form that asks for it is then replaced.
    context.openMap = [this](const QString &path) {
        QMetaObject::invokeMethod(this, [this, path] { emit m_workspace.openRequested(path); }, Qt::QueuedConnection);
    };
    context.showObject = [this](int id) { emit objectShowRequested(id); };
    const qsizetype count = m_subject == Subject::Object ? m_objects.size()
        : m_subject == Subject::Tile                     ? tiles.ids.size()
                                                         : 1;
    context.live = count <= kMostLiveThings;
    const auto gather = [map = m_workspace.document()->map(), subject = m_subject, layers = m_layers,
                         objects = m_objects, tiles, types = context.types, filter = m_objectFilter] {
        switch (subject) {
        case Subject::Layer:
            return layerFields(map, layers, types);
        case Subject::Object: {
            Fields fields = objectFields(map, objects, types);
            if (filter)
                filter(fields, map, objects);
            return fields;
        }
        case Subject::Tileset:
            return tilesetFields(map, tiles.firstGid, types);
        case Subject::Tile:
            return tileFields(map, tiles.firstGid, tiles.ids, types);
        case Subject::Map:
            break;
        }
        return mapFields(map, types);
    };
    // Until the new fields are there, the old ones would change what is no longer selected.
    if (std::exchange(m_movedOn, false) || context.live)
        m_form->setEnabled(context.live);
    if (context.live) {
        m_form->present(gather(), context);
        return;
    }
    runInBackground(this, gather, [this, context, showing = m_showing](Fields fields) {
        if (showing != m_showing)
            return;
        m_form->present(std::move(fields), context);
        m_form->setEnabled(true);
    });
}

PropertiesPanel &installProperties(Workspace &workspace)
{
    auto *panel = new PropertiesPanel(workspace);
    workspace.addPanel({"properties", PropertiesPanel::tr("Properties"), PanelSlot::Bottom, -10, panel});
    workspace.addAction(
        {.id = "map.properties", .text = PropertiesPanel::tr("Map Properties"), .menu = Menu::Map, .group = 40},
        [panel] { panel->reveal(PropertiesPanel::Subject::Map); });
    return *panel;
}

} // namespace lozenge
