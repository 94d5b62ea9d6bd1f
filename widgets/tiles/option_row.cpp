#include "widgets/tiles/option_row.h"

#include "core/base/tr.h"
#include "widgets/workspace.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QHBoxLayout>
#include <QSlider>

namespace lozenge {

OptionRow::OptionRow(TileSettings &settings) : m_settings(settings), m_row(new QHBoxLayout(this))
{
    m_row->setContentsMargins(4, 0, 0, 0);
    m_row->setSpacing(14);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
}

void OptionRow::keepShowing(const std::function<void()> &show)
{
    connect(&m_settings, &TileSettings::changed, this, show);
    show();
}

QHBoxLayout *OptionRow::addGroup()
{
    auto *group = new QHBoxLayout;
    group->setSpacing(1);
    m_row->addLayout(group);
    return group;
}

QWidget *OptionRow::addSlider(int TileOptions::*option, int most, const QString &name, const QString &text,
                              const QString &help)
{
    auto *slider = new QSlider(Qt::Horizontal);
    slider->setRange(1, most);
    slider->setPageStep(std::max(1, most / 10));
    slider->setFixedWidth(96);
    slider->setFocusPolicy(Qt::TabFocus);
    slider->setAccessibleName(name);
    slider->setToolTip(plainToolTip(help));
    QLabel *label = plainLabel();
    label->setFixedWidth(fontMetrics().horizontalAdvance(text.arg(most)) + 6);
    auto *both = new QWidget;
    auto *group = new QHBoxLayout(both);
    group->setContentsMargins({});
    group->setSpacing(1);
    group->addWidget(label);
    group->addWidget(slider);
    m_row->addWidget(both);
    connect(slider, &QSlider::valueChanged, this, [this, option](int value) { m_settings.set(option, value); });
    keepShowing([this, option, slider, label, text] {
        slider->setValue(m_settings.options().*option);
        label->setText(text.arg(slider->value()));
    });
    return both;
}

void OptionRow::addSize(int TileOptions::*option, const QString &help)
{
    addSlider(option, TileOptions::kMaxBrushSize, Tr::tr("Size"), Tr::tr("Size %1"), help);
}

void OptionRow::addRandomMode()
{
    addActionButtons({"edit.random"});
    QWidget *density = addSlider(&TileOptions::density, 100, Tr::tr("Density"), Tr::tr("Density %1%"),
                                 Tr::tr("The share of cells that random mode paints"));
    keepShowing([this, density] { density->setVisible(m_settings.options().random); });
}

QWidget *OptionRow::addSwitch(bool TileOptions::*option, const QString &text, const QString &help)
{
    auto *box = new QCheckBox(text);
    box->setFocusPolicy(Qt::TabFocus);
    box->setToolTip(plainToolTip(help));
    m_row->addWidget(box);
    connect(box, &QCheckBox::toggled, this, [this, option](bool on) { m_settings.set(option, on); });
    keepShowing([this, option, box] { box->setChecked(m_settings.options().*option); });
    return box;
}

void OptionRow::addButtons(const QList<Choice> &choices, const std::function<int()> &get,
                           const std::function<void(int)> &set)
{
    QHBoxLayout *group = addGroup();
    auto *buttons = new QButtonGroup(this);
    for (const Choice &choice : choices) {
        QToolButton *button = iconButton(choice.icon, choice.name);
        if (choice.icon.isEmpty()) {
            button->setIcon({});
            button->setText(choice.name);
            button->setToolTip({});
        }
        button->setCheckable(true);
        buttons->addButton(button, group->count());
        group->addWidget(button);
    }
    connect(buttons, &QButtonGroup::idClicked, this, set);
    keepShowing([buttons, get] { buttons->button(get())->setChecked(true); });
}

void OptionRow::addPaintChoice()
{
    addButtons(
        {{{}, Tr::tr("Tiles")}, {{}, Tr::tr("Terrain")}}, [this] { return m_settings.options().useTerrain ? 1 : 0; },
        [this](int index) { m_settings.switchPaint(index == 1); });
}

void OptionRow::addActionButtons(const QStringList &ids)
{
    QHBoxLayout *group = addGroup();
    for (const QString &id : ids)
        group->addWidget(actionButton(m_settings.workspace().action(id)));
}

void OptionRow::addLatticeSwitch()
{
    QWidget *box = addSwitch(&TileOptions::alongLattice, Tr::tr("Slanted"),
                             Tr::tr("Boxes follow the cells’ own axes, not the rows and columns."));
    const Workspace &workspace = m_settings.workspace();
    const auto show = [box, &workspace] {
        const Document *document = workspace.document();
        box->setVisible(document && document->map().grid().addressing().shifted != Addressing::Shifted::None);
    };
    connect(&workspace, &Workspace::documentChanged, this, show);
    connect(&workspace, &Workspace::mapChanged, this, show);
}

} // namespace lozenge
