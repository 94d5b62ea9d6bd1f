#include "core/base/background.h"
#include "core/base/tr.h"
#include "core/fallout/catalogue.h"
#include "core/fallout/fallout_file.h"
#include "core/fallout/mapping/fields.h"
#include "core/map/game.h"
#include "widgets/controls.h"
#include "widgets/fallout/parts.h"
#include "widgets/theme.h"
#include "widgets/workspace.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QListView>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTimer>

namespace lozenge {
namespace {

using fallout::CatalogueEntry;

struct Catalogue {
    std::vector<CatalogueEntry> entries;
    std::shared_ptr<const Game> game;
};

class PrototypeModel : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    const Catalogue &catalogue() const { return *m_catalogue; }
    const CatalogueEntry &entry(const QModelIndex &index) const { return *m_shown[index.row()]; }

    void show(std::shared_ptr<const Catalogue> catalogue, const std::function<bool(const CatalogueEntry &)> &wanted)
    {
        beginResetModel();
        m_catalogue = std::move(catalogue);
        m_shown.clear();
        for (const CatalogueEntry &each : m_catalogue->entries) {
            if (wanted(each))
                m_shown.push_back(&each);
        }
        endResetModel();
    }

    QModelIndex indexOf(const Object &object) const
    {
        const auto pidOf = [](const Object &each) { return fallout::wordOf(each.properties, fallout::names().pid); };
        const auto found = std::ranges::find_if(m_shown, [&](const CatalogueEntry *each) {
            return pidOf(each->object) == pidOf(object)
                && (pidOf(object) != 0 || each->object.className == object.className);
        });
        return found == m_shown.end() ? QModelIndex() : index(static_cast<int>(found - m_shown.begin()));
    }

    int rowCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_shown.size());
    }

    QVariant data(const QModelIndex &index, int role) const override
    {
        if (role == Qt::ToolTipRole)
            return plainToolTip(entry(index).name + u'\n' + entry(index).details);
        return role == Qt::AccessibleTextRole ? entry(index).name : QVariant();
    }

private:
    std::shared_ptr<const Catalogue> m_catalogue = std::make_shared<Catalogue>();
    std::vector<const CatalogueEntry *> m_shown;
};

/// A picture, then the name with its uses, and the details under it.
class PrototypeDelegate : public QStyledItemDelegate {
public:
    explicit PrototypeDelegate(PrototypeModel *model) : QStyledItemDelegate(model), m_model(model) {}

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const override
    {
        return {0, 2 * option.fontMetrics.height() + 12};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        const CatalogueEntry &entry = m_model->entry(index);
        const ThemeColors colors = themeColors();
        const QRect plate(option.rect.left() + 6, option.rect.top() + 2, option.rect.height() + 4,
                          option.rect.height() - 4);
        painter->save();
        painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        painter->setPen(Qt::NoPen);
        painter->setBrush(QColor(0x55524C)); // The game's art is made for ground of about this shade.
        painter->drawRoundedRect(plate, 4, 4);
        const Picture picture = m_model->catalogue().game->object(entry.object, 0).value_or(ObjectArt{}).picture;
        if (!picture.isNull()) {
            const QSize room = plate.size().boundedTo(picture.rect.size() + QSize(4, 4)) - QSize(4, 4);
            QRect target({}, picture.rect.size().scaled(room, Qt::KeepAspectRatio).expandedTo({1, 1}));
            target.moveCenter(plate.center());
            painter->drawImage(target, picture.image, picture.rect);
        }

        const QRect text = option.rect.adjusted(plate.width() + 14, 5, -6, -5);
        const QFontMetrics &metrics = option.fontMetrics;
        const QString uses = entry.uses > 0 ? QStringLiteral("×%1").arg(entry.uses) : QString();
        painter->setPen(colors.text);
        painter->drawText(
            text, Qt::AlignTop,
            metrics.elidedText(entry.name, Qt::ElideRight, text.width() - metrics.horizontalAdvance(uses) - 6));
        painter->setPen(option.state.testFlag(QStyle::State_Selected) ? colors.text : colors.mutedText);
        painter->drawText(text, Qt::AlignTop | Qt::AlignRight, uses);
        painter->drawText(text, Qt::AlignBottom, metrics.elidedText(entry.details, Qt::ElideRight, text.width()));
        painter->restore();
    }

private:
    const PrototypeModel *m_model;
};

class PrototypePanel : public QWidget {
public:
    explicit PrototypePanel(Workspace &workspace)
        : m_workspace(workspace), m_search(new QLineEdit), m_type(new QComboBox), m_list(new QListView),
          m_empty(helpLabel()), m_model(new PrototypeModel(this))
    {
        m_search->setPlaceholderText(Tr::tr("Name, pid or file"));
        m_search->setAccessibleName(Tr::tr("Search prototypes"));
        addClearButton(*m_search);
        m_type->setAccessibleName(Tr::tr("Type of prototype"));
        m_type->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        m_type->setMinimumContentsLength(6);
        m_type->addItems({Tr::tr("All"), Tr::tr("In Map")});
        const QStringList titles = objectClassTitles();
        for (qsizetype index = 0; index < titles.size(); ++index) {
            const QString &name = fallout::objectClasses()[index];
            if (index != fallout::ObjectType::Tile && name != fallout::classOf(fallout::kJunkPid, 0))
                m_type->addItem(titles[index], name);
        }
        m_list->setAccessibleName(Tr::tr("Prototypes"));
        m_list->setModel(m_model);
        m_list->setItemDelegate(new PrototypeDelegate(m_model));
        m_list->setUniformItemSizes(true);
        m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
        m_empty->setMargin(8);
        m_empty->setAlignment(Qt::AlignTop);
        setFocusProxy(m_search);

        auto *top = new QHBoxLayout;
        top->setContentsMargins(6, 6, 6, 4);
        top->setSpacing(4);
        top->addWidget(m_search, 1);
        top->addWidget(m_type);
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
        connect(m_search, &QLineEdit::returnPressed, this, [this] { choose(m_model->index(0)); });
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
                return std::make_shared<const Catalogue>(Catalogue{fallout::catalogue(map), map.game});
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
        m_model->show(m_catalogue, [&, query = m_search->text()](const CatalogueEntry &entry) {
            return (className.isEmpty() || entry.object.className == className) && (!onlyUsed || entry.uses > 0)
                && fallout::matches(entry, query);
        });
        const bool none = m_model->rowCount({}) == 0;
        m_empty->setText(
            m_catalogue->entries.empty()
                ? Tr::tr("Reading the prototypes…")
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
        m_list->setCurrentIndex(object ? m_model->indexOf(*object) : QModelIndex());
    }

    void choose(const QModelIndex &index)
    {
        if (!index.isValid())
            return;
        Brush brush = m_workspace.document()->brush();
        const Object object = m_model->entry(index).object;
        brush.object = object;
        m_workspace.document()->setBrush(std::move(brush));
        m_workspace.action(objectClassAction(object.className))->setChecked(true);
        m_workspace.setTool(QStringLiteral("placeObject"));
    }

    Workspace &m_workspace;
    QLineEdit *m_search;
    QComboBox *m_type;
    QListView *m_list;
    QLabel *m_empty;
    PrototypeModel *m_model;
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
