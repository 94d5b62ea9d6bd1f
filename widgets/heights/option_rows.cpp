#include "widgets/heights/height_controls.h"

#include "core/base/tr.h"
#include "core/edit/heights/sculpt_tool.h"
#include "core/map/stack.h"
#include "core/play/walkers.h"
#include "widgets/canvas/canvas.h"
#include "widgets/controls.h"
#include "widgets/workspace.h"

#include <QButtonGroup>
#include <QHBoxLayout>
#include <QSpinBox>

namespace lozenge {
namespace {

QHBoxLayout *makeHeightsRow(QWidget *row, int spacing)
{
    auto *layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    row->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
    return layout;
}

/// One button for each icon and name.
QWidget *makeIconChoice(const QList<std::pair<const char *, QString>> &choices, const std::function<void(int)> &chosen)
{
    auto *group = new QWidget;
    QHBoxLayout *layout = makeHeightsRow(group, 1);
    auto *buttons = new QButtonGroup(group);
    for (const auto &[iconName, name] : choices) {
        QToolButton *button = iconButton(iconName, name);
        button->setCheckable(true);
        button->setChecked(layout->isEmpty());
        buttons->addButton(button, layout->count());
        layout->addWidget(button);
    }
    QObject::connect(buttons, &QButtonGroup::idClicked, group, chosen);
    return group;
}

QSpinBox *makeLevelField(const QString &name, int least, int most, int value)
{
    auto *field = new QSpinBox;
    field->setAccessibleName(name);
    field->setPrefix(name + u' ');
    field->setRange(least, most);
    field->setValue(value);
    field->setKeyboardTracking(false);
    return field;
}

} // namespace

QWidget *makeSculptRow(Workspace &workspace, SculptOptions &options)
{
    auto *row = new QWidget;
    QHBoxLayout *layout = makeHeightsRow(row, 14);
    QSpinBox *size = makeLevelField(Tr::tr("Size"), 1, TileOptions::kMaxBrushSize, options.size);
    QSpinBox *level = makeLevelField(Tr::tr("Level"), 0, kMaxLevels - 1, options.level);
    const auto changed = [&workspace, &options, layout, size, level] {
        layout->itemAt(1)->widget()->setVisible(options.movesColumns());
        size->setVisible(options.movesColumns() && options.area == SculptArea::Brush);
        level->setVisible(options.mode == SculptMode::SetLevel);
        if (workspace.canvas())
            emit workspace.toolChanged(); // For its hints and its preview.
    };
    layout->addWidget(makeIconChoice({{"sculpt-raise", Tr::tr("Raise")},
                                      {"sculpt-lower", Tr::tr("Lower")},
                                      {"sculpt-flatten", Tr::tr("Flatten")},
                                      {"sculpt-smooth", Tr::tr("Smooth")},
                                      {"sculpt-level", Tr::tr("Set level")},
                                      {"sculpt-block", Tr::tr("Single blocks")},
                                      {"sculpt-ramp", Tr::tr("Ramp")},
                                      {"sculpt-water", Tr::tr("Water")}},
                                     [&options, changed](int index) {
                                         options.mode = static_cast<SculptMode>(index);
                                         changed();
                                     }));
    layout->addWidget(makeIconChoice({{"brush", Tr::tr("Round brush")},
                                      {"shape-line", Tr::tr("Line")},
                                      {"shape-box", Tr::tr("Box")},
                                      {"shape-ellipse", Tr::tr("Ellipse")},
                                      {"shape-ring", Tr::tr("Ring")},
                                      {"fill", Tr::tr("Whole plateau")}},
                                     [&options, changed](int index) {
                                         options.area = static_cast<SculptArea>(index);
                                         changed();
                                     }));
    for (const auto &[field, option] : {std::pair(size, &options.size), std::pair(level, &options.level)}) {
        layout->addWidget(field);
        QObject::connect(field, &QSpinBox::valueChanged, row, [option, changed](int value) {
            *option = value;
            changed();
        });
    }
    level->hide();
    return row;
}

QWidget *makeClimbRow(Workspace &workspace)
{
    auto *row = new QWidget;
    QSpinBox *climb = makeLevelField(Tr::tr("Climb"), 0, kMaxLevels, kUsualClimb);
    climb->setToolTip(Tr::tr("The most levels that a walker goes up or down in one step, without a ramp"));
    makeHeightsRow(row, 0)->addWidget(climb);
    const auto show = [&workspace, climb] {
        const Layer *layer = workspace.document() ? workspace.document()->currentLayer() : nullptr;
        const QSignalBlocker quiet(climb);
        climb->setVisible(layer && stepOf(*layer) != 0);
        if (layer)
            climb->setValue(static_cast<int>(intProperty(layer->properties, kClimbProperty, kUsualClimb)));
    };
    QObject::connect(&workspace, &Workspace::documentChanged, row, show);
    QObject::connect(&workspace, &Workspace::mapChanged, row, show);
    QObject::connect(&workspace, &Workspace::selectionChanged, row, show);
    QObject::connect(climb, &QSpinBox::valueChanged, row, [&workspace](int levels) {
        Document &document = *workspace.document();
        const auto set = [&](Map &map) {
            setProperty(map.findLayer(document.selection().layerId)->properties,
                        Property::ofInt(kClimbProperty, levels));
        };
        document.edit(Tr::tr("Change Climb"), set, "climb");
    });
    return row;
}

} // namespace lozenge
