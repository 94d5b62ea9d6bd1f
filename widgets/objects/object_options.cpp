#include "widgets/objects/object_options.h"

#include "widgets/canvas/canvas.h"
#include "widgets/controls.h"
#include "widgets/workspace.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QCheckBox>

namespace lozenge {
namespace {

constexpr std::array kShapeIds{"rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text"};

QWidget *controlForAction(QAction *action)
{
    if (!action->icon().isNull())
        return actionButton(action);
    if (!action->isCheckable()) {
        QToolButton *button = actionButton(action);
        button->setToolButtonStyle(Qt::ToolButtonTextOnly);
        return button;
    }
    auto *box = new QCheckBox(action->iconText());
    box->setChecked(action->isChecked());
    box->setToolTip(action->toolTip());
    box->setFocusPolicy(Qt::TabFocus);
    QObject::connect(box, &QCheckBox::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::toggled, box, &QCheckBox::setChecked);
    return box;
}

} // namespace

QWidget *makeActionRow(const Workspace &workspace, const QStringList &actionIds)
{
    auto *strip = new QWidget;
    auto *row = new QHBoxLayout(strip);
    row->setContentsMargins({});
    row->setSpacing(2);
    for (const QString &id : actionIds) {
        if (id.isEmpty())
            row->addSpacing(10);
        else
            row->addWidget(controlForAction(workspace.action(id)));
    }
    return strip;
}

QString shapeIconName(ObjectShape shape)
{
    return QStringLiteral("object-") + kShapeIds[static_cast<std::size_t>(shape)];
}

QStringList addShapeActions(Workspace &workspace, const std::shared_ptr<ObjectToolOptions> &options)
{
    auto *group = new QActionGroup(&workspace);
    QStringList ids;
    for (std::size_t i = 0; i < kShapeIds.size(); ++i) {
        const auto shape = static_cast<ObjectShape>(i);
        ids.append(QStringLiteral("object.draw.") + kShapeIds[i]);
        const auto choose = [&workspace, options, shape] {
            options->shape = shape;
            workspace.setTool("drawObject");
            workspace.tool()->reset();
            workspace.canvas()->refresh();
            emit workspace.toolChanged();
        };
        group->addAction(workspace.addAction({.id = ids.last(),
                                              .text = Tr::tr("Draw %1").arg(shapeName(shape)),
                                              .icon = shapeIconName(shape),
                                              .checkable = true,
                                              .checked = shape == options->shape},
                                             choose));
    }
    return ids;
}

} // namespace lozenge
