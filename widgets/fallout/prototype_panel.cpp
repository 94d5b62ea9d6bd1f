#include "core/base/background.h"
#include "core/base/tr.h"
#include "core/fallout/catalogue.h"
#include "core/fallout/fallout_file.h"
#include "core/fallout/mapping/fields.h"
#include "core/fallout/rules/inventory.h"
#include "widgets/canvas/canvas.h"
#include "widgets/controls.h"
#include "widgets/fallout/parts.h"
#include "widgets/fallout/prototype_list.h"
#include "widgets/favourites.h"
#include "widgets/workspace.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QScrollBar>
#include <QTimer>

namespace lozenge {
namespace {

using fallout::CatalogueEntry;

constexpr int kFavouritesRow = 2;

class PrototypePanel : public QWidget {
public:
    explicit PrototypePanel(Workspace &workspace)
        : m_workspace(workspace), m_search(new QLineEdit), m_type(new QComboBox), m_list(new PrototypeList),
          m_empty(helpLabel()), m_star(favouriteButton(Tr::tr("Favourite Prototype")))
    {
        m_search->setPlaceholderText(Tr::tr("Name, pid or file"));
        m_search->setAccessibleName(Tr::tr("Search prototypes"));
        addClearButton(*m_search);
        m_type->setAccessibleName(Tr::tr("Type of prototype"));
        m_type->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        m_type->setMinimumContentsLength(6);
        m_type->addItems({Tr::tr("All"), Tr::tr("In Map"), Tr::tr("Favourites")});
        const QStringList titles = objectClassTitles();
        for (qsizetype index = 0; index < titles.size(); ++index) {
            const QString &name = fallout::objectClasses()[index];
            if (index != fallout::ObjectType::Tile && name != fallout::classOf(fallout::kJunkPid))
                m_type->addItem(titles[index], name);
        }
        m_list->setAccessibleName(Tr::tr("Prototypes"));
        m_empty->setMargin(8);
        m_empty->setAlignment(Qt::AlignTop);
        setFocusProxy(m_search);

        auto *top = new QHBoxLayout;
        top->setContentsMargins(6, 6, 6, 4);
        top->setSpacing(4);
        top->addWidget(m_search, 1);
        top->addWidget(m_type);
        top->addWidget(m_star);
        top->addWidget(actionButton(workspace.action("fallout.addToInventory")));
        auto *column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addLayout(top);
        column->addWidget(m_list, 1);
        column->addWidget(m_empty, 1);
        m_empty->hide();

        m_pause.setSingleShot(true);
        m_pause.callOnTimeout(this, &PrototypePanel::load);
        connect(m_search, &QLineEdit::textChanged, this, &PrototypePanel::filter);
        connect(m_search, &QLineEdit::returnPressed, this, [this] { choose(m_list->model()->index(0, 0)); });
        connect(m_star, &QToolButton::clicked, this, [this](bool on) {
            setFavourite(favouriteKey(m_workspace.document()->brush().object.value_or(Object())), on);
            m_type->currentIndex() == kFavouritesRow ? filter() : m_list->viewport()->update();
        });
        connect(m_type, &QComboBox::currentIndexChanged, this, &PrototypePanel::filter);
        connect(m_list, &QListView::clicked, this, &PrototypePanel::choose);
        connect(m_list, &QListView::activated, this, &PrototypePanel::choose);
        connect(&workspace, &Workspace::brushChanged, this, &PrototypePanel::followBrush);
        connect(&workspace, &Workspace::documentChanged, this, [this] {
            m_catalogue = std::make_shared<Catalogue>();
            filter();
            markStale(0);
        });
        connect(&workspace, &Workspace::mapChanged, this,
                [this](const Map &before) { markStale(before.game == m_workspace.document()->map().game ? 500 : 0); });
    }

protected:
    void showEvent(QShowEvent * /*event*/) override { m_pause.start(0); }

private:
    void markStale(int milliseconds)
    {
        ++m_version;
        m_pause.start(milliseconds);
    }

    void load()
    {
        if (!isVisible() || !m_workspace.currentMapPasses(fallout::isFalloutMap)
            || std::exchange(m_asked, m_version) == m_version)
            return;
        runInBackground(
            this,
            [map = m_workspace.document()->map()] {
                return std::make_shared<const Catalogue>(Catalogue{map, fallout::catalogue(map)});
            },
            [this, version = m_version](std::shared_ptr<const Catalogue> catalogue) {
                if (version != m_version)
                    return;
                const int scrolled = m_list->verticalScrollBar()->value();
                m_catalogue = std::move(catalogue);
                filter();
                m_list->doItemsLayout();
                m_list->verticalScrollBar()->setValue(scrolled);
            });
    }

    void filter()
    {
        const QString className = m_type->currentData().toString();
        const bool onlyUsed = m_type->currentIndex() == 1;
        const bool onlyStarred = m_type->currentIndex() == kFavouritesRow;
        m_list->present(
            m_catalogue, [&, query = m_search->text(), starred = favourites()](const CatalogueEntry &entry) {
                return (className.isEmpty() || entry.object.className == className) && (!onlyUsed || entry.uses > 0)
                    && (!onlyStarred || starred.contains(favouriteKey(entry.object))) && fallout::matches(entry, query);
            });
        const bool none = m_list->model()->rowCount() == 0;
        m_empty->setText(
            m_catalogue->entries.empty() ? Tr::tr("Reading the prototypes…")
                : onlyStarred
                ? Tr::tr("Choose a prototype and press the star to keep it here.")
                : Tr::tr("Nothing matches. Without the game's data, only the kinds that this map holds are listed: "
                         "see Edit > Fallout Game Folders."));
        m_empty->setVisible(none);
        m_list->setVisible(!none);
        followBrush();
    }

    void followBrush()
    {
        const Document *document = m_workspace.document();
        const std::optional<Object> object = document ? document->brush().object : std::nullopt;
        m_list->setCurrentIndex(object ? m_list->indexOf(*object) : QModelIndex());
        m_star->setEnabled(object.has_value());
        m_star->setChecked(object && favourites().contains(favouriteKey(*object)));
    }

    void choose(const QModelIndex &index)
    {
        if (!index.isValid())
            return;
        Brush brush = m_workspace.document()->brush();
        const Object object = m_list->entry(index)->object;
        brush.object = object;
        m_workspace.document()->setBrush(std::move(brush));
        m_workspace.action(objectClassAction(object.className))->setChecked(true);
        if (m_workspace.isChecked("fallout.build.fence") || m_workspace.isChecked("fallout.build.exits"))
            m_workspace.action("fallout.build.trail")->trigger();
        m_workspace.setTool(QStringLiteral("build"));
        // Its keys, such as those that turn the object, are the canvas's.
        if (m_search->hasFocus())
            m_workspace.canvas()->setFocus();
    }

    Workspace &m_workspace;
    QLineEdit *m_search;
    QComboBox *m_type;
    PrototypeList *m_list;
    QLabel *m_empty;
    QToolButton *m_star;
    std::shared_ptr<const Catalogue> m_catalogue = std::make_shared<Catalogue>();
    QTimer m_pause;
    int m_version = 0; ///< Of the map that the list should show.
    int m_asked = -1;
};

void addBrushToInventories(Workspace &workspace)
{
    Document &document = *workspace.document();
    Map map = document.map();
    const int taken = fallout::addToInventories(map, document.selection().objects.values(),
                                                document.brush().object.value_or(Object{}));
    if (taken == 0) {
        workspace.notify({.text = Tr::tr("Select a critter or a container to give the item to."), .isProblem = true});
        return;
    }
    document.apply(Tr::tr("Add to Inventory"), std::move(map));
    workspace.notify(
        Notice{taken == 1 ? Tr::tr("Added to the inventory.") : Tr::tr("Added to %1 inventories.").arg(taken)});
}

} // namespace

void installPrototypePanel(Workspace &workspace)
{
    const auto itemIsChosen = [&workspace] {
        const std::optional<Object> &object = workspace.document()->brush().object;
        return object && fallout::isItem(*object);
    };
    workspace.addAction({.id = "fallout.addToInventory",
                         .text = Tr::tr("Give Chosen Item to Selection"),
                         .menu = Menu::Map,
                         .group = 60,
                         .icon = "inventory",
                         .enabled = itemIsChosen,
                         .onlyFor = fallout::isFalloutMap},
                        [&workspace] { addBrushToInventories(workspace); });
    workspace.addPanel({.id = "prototypes",
                        .title = Tr::tr("Prototypes"),
                        .slot = PanelSlot::Middle,
                        .order = 90,
                        .widget = new PrototypePanel(workspace),
                        .onlyFor = fallout::isFalloutMap});
}

} // namespace lozenge
