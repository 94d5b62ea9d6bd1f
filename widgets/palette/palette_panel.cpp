#include "widgets/palette/palette_panel.h"

#include "core/base/background.h"
#include "core/base/tr.h"
#include "core/project/project.h"
#include "widgets/controls.h"
#include "widgets/objects/object_options.h"
#include "widgets/objects/template_actions.h"
#include "widgets/palette/palette_entries.h"
#include "widgets/palette/stamp_commands.h"
#include "widgets/project/open_project.h"
#include "widgets/properties/properties_panel.h"
#include "widgets/theme.h"
#include "widgets/workspace.h"

#include <QApplication>
#include <QBoxLayout>
#include <QButtonGroup>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPainter>
#include <QTimer>
#include <QWindow>

namespace lozenge {
namespace {

QIcon paletteIcon(const PaletteEntry &entry, double pixelRatio)
{
    QPixmap pixmap(kPalettePicture * pixelRatio);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    QRect box({}, entry.picture.isNull() ? QSize(36, 36) * pixelRatio : entry.picture.size());
    box.moveCenter(pixmap.rect().center());
    if (entry.picture.isNull())
        icon(entry.problem.isEmpty() ? shapeIconName(entry.shape) : "close").paint(&painter, box);
    else
        painter.drawImage(box, entry.picture);
    if (entry.color.isValid()) {
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(box, entry.color.rgb());
    }
    painter.end();
    pixmap.setDevicePixelRatio(pixelRatio);
    QIcon result(pixmap);
    result.addPixmap(pixmap, QIcon::Selected);
    return result;
}

class PalettePanel : public QWidget {
public:
    enum Kind : std::uint8_t { Stamps, Templates, Classes };

    PalettePanel(Workspace &workspace, PropertiesPanel &properties) : m_workspace(workspace), m_properties(properties)
    {
        setObjectName("palettePanel");
        m_filter->setPlaceholderText(Tr::tr("Filter"));
        m_filter->setAccessibleName(Tr::tr("Filter the palette"));
        addClearButton(*m_filter);
        m_list->setAccessibleName(Tr::tr("Palette"));
        m_list->setViewMode(QListView::IconMode);
        m_list->setMovement(QListView::Static);
        m_list->setResizeMode(QListView::Adjust);
        m_list->setIconSize(kPalettePicture);
        m_list->setGridSize(kPalettePicture + QSize(18, fontMetrics().height() + 14));
        m_list->setContextMenuPolicy(Qt::CustomContextMenu);
        m_help->setMargin(6);
        setFocusProxy(m_list);
        auto *column = new QVBoxLayout(this);
        column->setContentsMargins(4, 4, 4, 2);
        column->setSpacing(3);
        column->addLayout(makeKindRow());
        column->addWidget(m_filter);
        column->addWidget(m_list, 1);
        column->addWidget(m_help);

        m_stale.setSingleShot(true);
        m_stale.callOnTimeout(this, &PalettePanel::gather);
        connect(m_filter, &QLineEdit::textChanged, this, &PalettePanel::applyFilter);
        connect(m_list, &QListWidget::itemClicked, this, &PalettePanel::choose);
        connect(m_list, &QListWidget::itemActivated, this, &PalettePanel::choose);
        connect(m_list, &QWidget::customContextMenuRequested, this, &PalettePanel::showMenu);
        connect(&workspace, &Workspace::documentChanged, this, &PalettePanel::outdate);
        connect(workspace.project().get(), &Project::typesChanged, this, &PalettePanel::outdate);
        connect(&workspace, &Workspace::mapChanged, this, [this] {
            if (kind() != Stamps)
                m_stale.start(1000);
        });
        connect(qApp, &QApplication::focusWindowChanged, this, [this](const QWindow *window) {
            if (window)
                m_stale.start(0);
        });
    }

    void showKind(Kind kind)
    {
        m_kinds->button(kind)->setChecked(true);
        m_entries.clear();
        m_list->clear();
        m_stale.start(0);
    }

private:
    Kind kind() const { return static_cast<Kind>(m_kinds->checkedId()); }
    void outdate() { m_stale.start(0); }

    void showEvent(QShowEvent * /*event*/) override
    {
        // The project is made after the features are.
        connect(OpenProject::of(m_workspace), &OpenProject::entriesChanged, this, &PalettePanel::outdate,
                Qt::UniqueConnection);
        outdate();
    }

    QLayout *makeKindRow()
    {
        auto *row = new QHBoxLayout;
        row->setSpacing(0);
        for (const QString &name : {Tr::tr("Stamps"), Tr::tr("Templates"), Tr::tr("Classes")}) {
            auto *button = new QToolButton;
            button->setText(name);
            button->setCheckable(true);
            button->setChecked(row->count() == 0);
            button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
            m_kinds->addButton(button, row->count());
            row->addWidget(button);
        }
        row->addWidget(actionButton(m_workspace.action("stamp.save")));
        connect(m_kinds, &QButtonGroup::idClicked, this, [this](int id) { showKind(static_cast<Kind>(id)); });
        return row;
    }

    void gather()
    {
        const int asked = ++m_gatherings;
        const Document *document = m_workspace.document();
        if (!document || !isVisible())
            return;
        const auto work = [kind = kind(), map = document->map(), path = document->path(),
                           folder = stampFolder(m_workspace), templates = projectTemplates(m_workspace),
                           options = m_workspace.loadOptions(), types = m_properties.formContext().types,
                           ratio = devicePixelRatio()] {
            return kind == Stamps   ? gatherStamps(folder, options, ratio)
                : kind == Templates ? gatherTemplates(map, path, templates, options, ratio)
                                    : gatherClasses(map, *types);
        };
        runInBackground(this, work, [this, asked](PaletteEntries entries) {
            if (asked == m_gatherings && !m_stale.isActive())
                present(std::move(entries));
        });
    }

    /// Items are kept, so that the list stays where it was scrolled to.
    void present(PaletteEntries entries)
    {
        m_entries = std::move(entries);
        while (m_list->count() > std::ssize(m_entries))
            delete m_list->takeItem(m_list->count() - 1);
        for (int row = 0; row < std::ssize(m_entries); ++row) {
            const PaletteEntry &entry = m_entries[row];
            QListWidgetItem *item = row < m_list->count() ? m_list->item(row) : new QListWidgetItem(m_list);
            item->setSelected(item->isSelected() && item->text() == entry.name);
            item->setText(entry.name);
            item->setIcon(paletteIcon(entry, devicePixelRatio()));
            item->setToolTip(
                plainToolTip((entry.name + u'\n' + (entry.problem.isEmpty() ? entry.path : entry.problem)).trimmed()));
        }
        const QStringList hints{Tr::tr("Select cells or objects, and press + to keep them as a stamp."),
                                Tr::tr("Edit > Templates > Save as Template makes one from an object."),
                                Tr::tr("The classes of the project and of this map’s objects are listed here.")};
        m_help->setText(m_entries.empty() ? hints[kind()] : Tr::tr("Click one, then click on the map."));
        applyFilter();
    }

    void applyFilter()
    {
        for (int row = 0; row < m_list->count(); ++row)
            m_list->setRowHidden(row, !m_entries[row].name.contains(m_filter->text().trimmed(), Qt::CaseInsensitive));
    }

    void choose(const QListWidgetItem *item)
    {
        const PaletteEntry entry = m_entries[m_list->row(item)];
        if (kind() == Stamps) {
            chooseStamp(m_workspace, entry);
        } else if (kind() == Templates) {
            chooseTemplate(m_workspace, entry.path);
        } else {
            Document &document = *m_workspace.document();
            const GridSpec &spec = document.map().spec;
            // A diamond's sides are a cell's height long in the objects' own coordinates.
            const int width = spec.orientation == Orientation::Isometric ? spec.cellHeight : spec.cellWidth;
            Brush brush = document.brush();
            brush.object = Object{.className = entry.name, .shape = entry.shape};
            if (entry.shape != ObjectShape::Point)
                brush.object->size = {1.0 * width, 1.0 * spec.cellHeight};
            document.setBrush(std::move(brush));
            m_workspace.setTool("placeObject");
        }
    }

    void showMenu(QPoint point)
    {
        const QListWidgetItem *item = m_list->itemAt(point);
        if (!item || kind() != Stamps)
            return;
        const PaletteEntry entry = m_entries[m_list->row(item)];
        const auto changed = [this] { m_stale.start(0); };
        auto *menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        if (!entry.path.endsWith(u".stamp", Qt::CaseInsensitive)) {
            menu->addAction(Tr::tr("Edit as a Map"), this,
                            [this, entry] { emit m_workspace.openRequested(entry.path); });
            menu->addAction(Tr::tr("Rename…"), this, [=, this] { renameStamp(m_workspace, entry, changed); });
        }
        menu->addAction(Tr::tr("Move to Trash…"), this, [=, this] { trashStamp(m_workspace, entry, changed); });
        menu->popup(m_list->viewport()->mapToGlobal(point));
    }

    Workspace &m_workspace;
    PropertiesPanel &m_properties;
    QButtonGroup *m_kinds = new QButtonGroup(this);
    QLineEdit *m_filter = new QLineEdit;
    QListWidget *m_list = new QListWidget;
    QLabel *m_help = helpLabel();
    PaletteEntries m_entries;
    QTimer m_stale;
    int m_gatherings = 0;
};

} // namespace

void installPalette(Workspace &workspace, PropertiesPanel &properties)
{
    const QAction *save = workspace.addAction({.id = "stamp.save",
                                               .text = Tr::tr("Save as Stamp…"),
                                               .menu = Menu::Edit,
                                               .group = 40,
                                               .icon = "add",
                                               .enabled = [&workspace] {
                                                   const Selection &selection = workspace.document()->selection();
                                                   return !selection.cells.empty() || !selection.objects.isEmpty();
                                               }});
    auto *panel = new PalettePanel(workspace, properties);
    QObject::connect(save, &QAction::triggered, panel, [&workspace, panel] {
        saveSelectionAsStamp(workspace, [&workspace, panel] {
            emit workspace.panelRequested("palette");
            panel->showKind(PalettePanel::Stamps);
        });
    });
    workspace.addPanel({"palette", Tr::tr("Palette"), PanelSlot::Middle, 25, panel});
}

} // namespace lozenge
