#include "widgets/panels/layers_panel.h"

#include "core/edit/layer_edits.h"
#include "core/map/conventions.h"
#include "core/map/stack.h"
#include "widgets/controls.h"
#include "widgets/theme.h"
#include "widgets/workspace.h"

#include <QDropEvent>
#include <QGuiApplication>
#include <QHeaderView>
#include <QMenu>
#include <QScopedValueRollback>
#include <QSlider>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace lozenge {
namespace {

enum LayerColumn : std::uint8_t { NameColumn, LockColumn, EyeColumn };
constexpr int kLayerIdRole = Qt::UserRole;
constexpr int kIconNameRole = Qt::UserRole + 1;

int layerIdOf(const QTreeWidgetItem *item) { return item ? item->data(NameColumn, kLayerIdRole).toInt() : 0; }

/// A stack is one row.
bool hasBranch(const Layer &layer) { return layer.kind == LayerKind::Group && stepOf(layer) == 0; }

QString layerIconName(const Layer &layer)
{
    if (stepOf(layer) != 0)
        return "sculpt";
    if (layer.className == kElevationClass || layer.className == kRoofClass)
        return layer.kind == LayerKind::Group ? "elevation" : "roof";
    constexpr std::array kNames{"layer-tiles", "layer-objects", "layer-image", "folder"};
    return kNames[static_cast<std::size_t>(layer.kind)];
}

/// Setting an icon repaints the row, so it is done only when the icon changes.
void setLayerIcon(QTreeWidgetItem &item, int column, const QString &name, bool faint = false)
{
    if (item.data(column, kIconNameRole) == name)
        return;
    item.setData(column, kIconNameRole, name);
    item.setIcon(column, faint ? faintIcon(name) : icon(name));
}

/// Dropping changes the document, and the tree then follows it.
class LayerTree : public QTreeWidget {
public:
    explicit LayerTree(Workspace &workspace) : m_workspace(workspace) {}

protected:
    void dropEvent(QDropEvent *event) override
    {
        const QTreeWidgetItem *target = itemAt(event->position().toPoint());
        const DropIndicatorPosition side = dropIndicatorPosition();
        const int targetId = side == OnViewport ? 0 : layerIdOf(target);
        const int parentId = side == OnItem || targetId == 0 ? targetId : layerIdOf(target->parent());
        Document &document = *m_workspace.document();
        Map map = document.map();
        QList<int> moved;
        for (const Layer *layer : map.allLayers()) {
            if (document.selection().layers().contains(layer->id))
                moved.insert(side == AboveItem || side == OnViewport ? 0 : moved.size(), layer->id);
        }
        for (const int id : std::as_const(moved)) {
            int index = side == OnItem ? std::numeric_limits<int>::max() : 0;
            if (side == AboveItem || side == BelowItem) {
                const std::vector<Layer> &siblings = *map.siblingsOf(targetId);
                index = static_cast<int>(std::ranges::find(siblings, targetId, &Layer::id) - siblings.begin())
                    + (side == AboveItem ? 1 : 0);
            }
            moveLayer(map, id, parentId, index);
        }
        event->setDropAction(Qt::IgnoreAction);
        event->ignore();
        setState(NoState);
        viewport()->update();
        document.apply(LayersPanel::tr("Move Layer"), std::move(map));
    }

    bool edit(const QModelIndex &index, EditTrigger trigger, QEvent *event) override
    {
        return index.column() == NameColumn && QTreeWidget::edit(index, trigger, event);
    }

    QItemSelectionModel::SelectionFlags selectionCommand(const QModelIndex &index, const QEvent *event) const override
    {
        const bool onSwitch = event && event->isPointerEvent() && index.column() != NameColumn;
        return onSwitch ? QItemSelectionModel::NoUpdate : QTreeWidget::selectionCommand(index, event);
    }

private:
    Workspace &m_workspace;
};

} // namespace

LayersPanel::LayersPanel(Workspace &workspace)
    : m_workspace(workspace), m_tree(new LayerTree(workspace)), m_opacity(new QSlider(Qt::Horizontal)),
      m_percent(plainLabel())
{
    m_tree->setObjectName("layerTree");
    m_tree->setAccessibleName(tr("Layers"));
    m_tree->setColumnCount(3);
    m_tree->setHeaderHidden(true);
    m_tree->setIndentation(14);
    m_tree->setIconSize({16, 22});
    m_tree->setUniformRowHeights(true);
    m_tree->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_tree->setDragDropMode(QAbstractItemView::InternalMove);
    m_tree->setEditTriggers(QAbstractItemView::DoubleClicked);
    m_tree->setExpandsOnDoubleClick(false);
    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
    m_tree->header()->setStretchLastSection(false);
    m_tree->header()->setMinimumSectionSize(24);
    m_tree->header()->setDefaultSectionSize(26);
    m_tree->header()->setSectionResizeMode(NameColumn, QHeaderView::Stretch);
    m_opacity->setRange(0, 100);
    m_opacity->setAccessibleName(tr("Layer opacity"));
    m_opacity->setToolTip(tr("Layer opacity"));
    m_percent->setProperty("muted", true);
    m_percent->setFixedWidth(fontMetrics().horizontalAdvance("100%") + 4);
    m_percent->setAlignment(Qt::AlignRight | Qt::AlignVCenter);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 2, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(m_tree);
    layout->addLayout(makeButtons());
    setFocusProxy(m_tree);

    connect(&workspace, &Workspace::documentChanged, this, [this] {
        const QScopedValueRollback showing(m_showing, true);
        m_tree->clear();
        showLayers();
    });
    connect(&workspace, &Workspace::mapChanged, this, &LayersPanel::showLayers);
    connect(&workspace, &Workspace::selectionChanged, this, &LayersPanel::showSelection);
    connect(m_tree, &QTreeWidget::itemSelectionChanged, this, &LayersPanel::takeSelection);
    connect(m_tree, &QTreeWidget::itemPressed, this, &LayersPanel::toggle);
    connect(m_tree, &QTreeWidget::itemDoubleClicked, this, &LayersPanel::toggle); // A quick second press.
    connect(m_tree, &QTreeWidget::itemChanged, this, &LayersPanel::rename);
    connect(m_tree, &QWidget::customContextMenuRequested, this,
            [this](QPoint at) { showMenu(m_tree->viewport()->mapToGlobal(at), 0); });
    connect(m_opacity, &QSlider::valueChanged, this, &LayersPanel::setOpacity);
}

QLayout *LayersPanel::makeButtons()
{
    auto *row = new QHBoxLayout;
    row->setContentsMargins(4, 2, 8, 3);
    row->setSpacing(1);
    QToolButton *add = iconButton("add", tr("New Layer"));
    connect(add, &QToolButton::clicked, this,
            [this, add] { showMenu(add->mapToGlobal(add->rect().bottomLeft()), 10); });
    row->addWidget(add);
    for (const char *id : {"layer.group", "layer.raise", "layer.lower", "layer.remove"})
        row->addWidget(actionButton(m_workspace.action(id)));
    row->addSpacing(10);
    row->addWidget(m_opacity, 1);
    row->addWidget(m_percent);
    return row;
}

void LayersPanel::showMenu(QPoint globalPosition, int onlyGroup)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const int group : {10, 20, 40}) {
        for (const auto &[spec, action] : m_workspace.actions()) {
            if (spec.menu == Menu::Layer && spec.group == group && (onlyGroup == 0 || onlyGroup == group))
                menu->addAction(action);
        }
        menu->addSeparator();
    }
    menu->popup(globalPosition);
}

void LayersPanel::showLayers()
{
    const Document *document = m_workspace.document();
    if (!document)
        return;
    const QScopedValueRollback showing(m_showing, true);
    const std::vector<Layer> &layers = document->map().layers;
    m_tree->setRootIsDecorated(std::ranges::any_of(layers, hasBranch));
    showBranch(*m_tree->invisibleRootItem(), layers, true);
    showSelection();
}

/// Rows are reused in place, so that an edit keeps the scroll position and costs no repaint of its own.
void LayersPanel::showBranch(QTreeWidgetItem &parent, const std::vector<Layer> &layers, bool shown)
{
    const int count = static_cast<int>(layers.size());
    while (parent.childCount() > count)
        delete parent.child(parent.childCount() - 1);
    for (int row = 0; row < count; ++row) {
        const Layer &layer = layers[count - 1 - row];
        QTreeWidgetItem &item = row < parent.childCount() ? *parent.child(row) : *new QTreeWidgetItem(&parent);
        const bool isNew = layerIdOf(&item) != layer.id;
        if (isNew) {
            item.setData(NameColumn, kLayerIdRole, layer.id);
            item.setToolTip(LockColumn, tr("Lock"));
            item.setToolTip(EyeColumn, tr("Show"));
        }
        item.setFlags((item.flags() | Qt::ItemIsEditable).setFlag(Qt::ItemIsDropEnabled, hasBranch(layer)));
        item.setText(NameColumn, layer.name);
        item.setData(NameColumn, Qt::ForegroundRole,
                     shown && layer.visible ? QVariant() : QVariant(QColor(128, 135, 150)));
        item.setData(LockColumn, Qt::AccessibleTextRole, layer.locked ? tr("locked") : tr("unlocked"));
        item.setData(EyeColumn, Qt::AccessibleTextRole, layer.visible ? tr("shown") : tr("hidden"));
        setLayerIcon(item, NameColumn, layerIconName(layer));
        setLayerIcon(item, LockColumn, layer.locked ? "lock" : "unlock", !layer.locked);
        setLayerIcon(item, EyeColumn, layer.visible ? "eye" : "eye-off", !layer.visible);
        showBranch(item, hasBranch(layer) ? layer.children : std::vector<Layer>(), shown && layer.visible);
        if (isNew)
            item.setExpanded(layer.className != kElevationClass);
    }
}

void LayersPanel::showSelection()
{
    const Document *document = m_workspace.document();
    if (!document)
        return;
    const QScopedValueRollback showing(m_showing, true);
    const Selection &selection = document->selection();
    for (QTreeWidgetItemIterator item(m_tree); *item; ++item) {
        const int id = layerIdOf(*item);
        const bool selected = id == selection.layerId || selection.otherLayers.contains(id);
        if ((*item)->isSelected() != selected)
            (*item)->setSelected(selected);
        if (id == selection.layerId && m_tree->currentItem() != *item
            && QGuiApplication::mouseButtons() == Qt::NoButton) {
            m_tree->setCurrentItem(*item, NameColumn, QItemSelectionModel::NoUpdate);
            m_tree->scrollToItem(*item);
        }
    }
    const Layer *layer = document->currentLayer();
    m_opacity->setEnabled(layer != nullptr);
    m_opacity->setValue(layer ? qRound(std::clamp(layer->opacity, 0.0, 1.0) * 100) : 100);
    m_percent->setText(tr("%1%").arg(m_opacity->value()));
}

void LayersPanel::takeSelection()
{
    const QList<QTreeWidgetItem *> items = m_tree->selectedItems();
    if (m_showing || items.isEmpty() || !m_workspace.document())
        return;
    QSet<int> ids;
    for (const QTreeWidgetItem *item : items)
        ids.insert(layerIdOf(item));
    const int current = layerIdOf(m_tree->currentItem());
    m_workspace.document()->setCurrentLayer(ids.contains(current) ? current : layerIdOf(items.last()), ids);
}

void LayersPanel::toggle(const QTreeWidgetItem *item, int column)
{
    if (column == NameColumn || QGuiApplication::mouseButtons().testFlag(Qt::RightButton))
        return;
    m_workspace.document()->edit(column == EyeColumn ? tr("Hide or Show Layer") : tr("Lock or Unlock Layer"),
                                 [&](Map &map) {
                                     Layer &layer = *map.findLayer(layerIdOf(item));
                                     bool &flag = column == EyeColumn ? layer.visible : layer.locked;
                                     flag = !flag;
                                 });
}

void LayersPanel::rename(const QTreeWidgetItem *item)
{
    if (m_showing || !m_workspace.document())
        return;
    m_workspace.document()->edit(tr("Rename Layer"), [&](Map &map) {
        if (Layer *layer = map.findLayer(layerIdOf(item)))
            layer->name = item->text(NameColumn);
    });
}

void LayersPanel::renameCurrent()
{
    showSelection();
    if (QTreeWidgetItem *item = m_tree->currentItem())
        m_tree->editItem(item, NameColumn);
}

void LayersPanel::setOpacity(int percent)
{
    Document *document = m_workspace.document();
    if (m_showing || !document)
        return;
    const QList<int> ids = document->selection().layers();
    document->edit(
        tr("Change Opacity"),
        [&](Map &map) {
            for (const int id : ids)
                map.findLayer(id)->opacity = percent / 100.0;
        },
        QStringLiteral("opacity %1").arg(ids.value(0)));
}

} // namespace lozenge
