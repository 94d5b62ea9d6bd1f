#include "core/base/background.h"
#include "core/base/tr.h"
#include "core/edit/objects/object_store.h"
#include "core/fallout/fallout_game.h"
#include "core/fallout/mapping/scripts.h"
#include "core/fallout/rules/inventory.h"
#include "widgets/controls.h"
#include "widgets/fallout/parts.h"
#include "widgets/fallout/prototype_list.h"
#include "widgets/workspace.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>
#include <QSpinBox>
#include <QTreeWidget>

namespace lozenge {
namespace {

constexpr QSize kItemPlate{56, 36};

/// What one object carries, beside the game's items.
class InventoryDialog : public QDialog {
public:
    InventoryDialog(QWidget *parent, const Map &map, const Object &holder)
        : QDialog(parent), m_map(map), m_game(fallout::gameDataOf(m_map)), m_fresh(map), m_holder(holder.properties),
          m_carried(new QTreeWidget), m_search(new QLineEdit), m_items(new PrototypeList)
    {
        setWindowTitle(Tr::tr("Inventory of %1").arg(objectTitle(map, holder)));
        resize(820, 460);
        m_carried->setAccessibleName(Tr::tr("Carried items"));
        m_carried->setHeaderLabels({Tr::tr("Item"), Tr::tr("Quantity"), Tr::tr("Held"), {}});
        m_carried->setRootIsDecorated(false);
        m_carried->setIconSize(kItemPlate);
        m_carried->header()->setStretchLastSection(false);
        m_carried->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        for (const auto &[column, letters] : {std::pair{1, 13}, {2, 17}, {3, 5}})
            m_carried->setColumnWidth(column, fontMetrics().averageCharWidth() * letters);
        m_carried->setColumnHidden(2,
                                   fallout::topByte(fallout::wordOf(m_holder, n.pid)) != fallout::ObjectType::Critter);
        m_search->setPlaceholderText(Tr::tr("Search items; Enter adds the first"));
        m_search->setAccessibleName(Tr::tr("Search items"));
        m_items->setAccessibleName(Tr::tr("The game's items"));
        auto *add = new QPushButton(Tr::tr("← Add"));
        add->setAutoDefault(false);
        auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        auto *grid = new QGridLayout(this);
        grid->addWidget(m_carried, 0, 0, 2, 1);
        grid->addWidget(add, 0, 1);
        grid->addWidget(m_search, 0, 2);
        grid->addWidget(m_items, 1, 1, 1, 2);
        grid->addWidget(buttons, 2, 0, 1, 3);
        grid->setColumnStretch(0, 2);
        grid->setColumnStretch(2, 1);
        m_search->setFocus();

        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(m_search, &QLineEdit::textChanged, this, &InventoryDialog::filter);
        connect(add, &QPushButton::clicked, this, &InventoryDialog::addChosen);
        connect(m_items, &QListView::doubleClicked, this, &InventoryDialog::addChosen);
        runInBackground(
            this, [map] { return std::make_shared<const Catalogue>(map, fallout::catalogue(map)); },
            [this](std::shared_ptr<const Catalogue> catalogue) {
                m_catalogue = std::move(catalogue);
                filter();
            });
        showCarried();
    }

    const Properties &holder() const { return m_holder; }

private:
    /// Beside the game's items, Enter adds one and does not close the dialog.
    void keyPressEvent(QKeyEvent *event) override
    {
        const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
        if (enter && (focusWidget() == m_search || focusWidget() == m_items)) {
            addChosen();
            m_search->selectAll();
        } else {
            QDialog::keyPressEvent(event);
        }
    }

    void filter()
    {
        m_items->present(m_catalogue, [query = m_search->text()](const fallout::CatalogueEntry &entry) {
            return fallout::isItem(entry.object) && fallout::matches(entry, query);
        });
        m_items->setCurrentIndex(m_items->model()->index(0, 0));
    }

    void addChosen()
    {
        if (const fallout::CatalogueEntry *entry = m_items->entry(m_items->currentIndex())) {
            const int index = fallout::addItem(m_holder, entry->object.properties, m_fresh);
            showCarried();
            m_carried->setCurrentItem(m_carried->topLevelItem(index));
        }
    }

    void showCarried()
    {
        m_carried->clear();
        for (const Property &entry : fallout::membersOf(m_holder, n.inventory))
            addRow(entry.members);
    }

    void addRow(const Properties &entry)
    {
        const int index = m_carried->topLevelItemCount();
        const Object item{.properties = entry};
        const QString name = fallout::kindName(m_map, item);
        const qsizetype inside = fallout::membersOf(entry, n.inventory).size();
        auto *row =
            new QTreeWidgetItem(m_carried, {inside == 0 ? name : Tr::tr("%1, with %2 inside").arg(name).arg(inside)});
        QPixmap plate(kItemPlate * devicePixelRatioF());
        plate.setDevicePixelRatio(devicePixelRatioF());
        plate.fill(Qt::transparent);
        QPainter painter(&plate);
        paintPrototype(painter, QRect({}, kItemPlate).adjusted(0, 1, 0, -1), m_map, item);
        painter.end();
        row->setIcon(0, plate);

        auto *quantity = new QSpinBox;
        quantity->setAccessibleName(Tr::tr("Quantity of %1").arg(name));
        const int now = fallout::wordOf(entry, n.quantity, 1);
        quantity->setRange(std::min(now, 1), std::max(now, 99'999));
        quantity->setValue(now);
        connect(quantity, &QSpinBox::valueChanged, this,
                [this, index](int value) { fallout::setQuantity(m_game, m_holder, index, std::max(value, 1)); });
        auto *held = new QComboBox;
        held->setAccessibleName(Tr::tr("How %1 is held").arg(name));
        const QStringList titles{Tr::tr("In the pack"), Tr::tr("Right hand"), Tr::tr("Left hand"), Tr::tr("Worn")};
        const QList<fallout::Held> ways = fallout::waysToHold(m_game, m_holder, entry);
        for (const fallout::Held way : ways)
            held->addItem(titles[static_cast<int>(way)]);
        held->setCurrentIndex(static_cast<int>(ways.indexOf(fallout::heldOf(entry))));
        connect(held, &QComboBox::currentIndexChanged, this, [this, index, ways](int chosen) {
            fallout::setHeld(m_game, m_holder, index, ways[chosen], m_fresh);
            showCarried();
        });
        QToolButton *remove = iconButton("remove", Tr::tr("Remove the Item"));
        remove->setAccessibleName(Tr::tr("Remove %1").arg(name));
        connect(remove, &QToolButton::clicked, this, [this, index] {
            fallout::setQuantity(m_game, m_holder, index, 0);
            showCarried();
        });
        m_carried->setItemWidget(row, 1, quantity);
        m_carried->setItemWidget(row, 2, held);
        m_carried->setItemWidget(row, 3, remove);
    }

    const fallout::Names &n = fallout::names();
    Map m_map;
    const fallout::GameData &m_game;
    fallout::FreshIds m_fresh;
    Properties m_holder;
    std::shared_ptr<const Catalogue> m_catalogue = std::make_shared<Catalogue>();
    QTreeWidget *m_carried;
    QLineEdit *m_search;
    PrototypeList *m_items;
};

} // namespace

void editInventory(Workspace &workspace)
{
    const QPointer document = workspace.document();
    const Object holder = *findObject(document->map(), *document->selection().objects.begin());
    InventoryDialog dialog(workspace.window(), document->map(), holder);
    if (dialog.exec() != QDialog::Accepted || !document)
        return;
    document->edit(Tr::tr("Change Inventory"), [&](Map &map) {
        // The file may have been loaded again meanwhile, and the id given to another object.
        for (const ObjectSlot slot : findObjects(map, {holder.id})) {
            if (objectAt(map, slot).properties == holder.properties)
                editObject(map, slot, [&](Object &object) { object.properties = dialog.holder(); });
        }
    });
}

} // namespace lozenge
