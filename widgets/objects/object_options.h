// The rows of controls above the canvas for the object tools.
#pragma once

#include "core/edit/objects/tools/object_tools.h"

class QWidget;

namespace lozenge {

class Workspace;

/// Checkable actions become check boxes, others buttons. An empty id leaves a gap.
QWidget *makeActionRow(const Workspace &workspace, const QStringList &actionIds);
QString shapeIconName(ObjectShape shape);
/// An action such as "object.draw.ellipse" for each shape, which sets `options->shape` and chooses the tool
/// "drawObject". Returns their ids.
QStringList addShapeActions(Workspace &workspace, const std::shared_ptr<ObjectToolOptions> &options);

} // namespace lozenge
