#include "widgets/dialogs/go_to_cell.h"

#include "core/base/tr.h"
#include "widgets/canvas/canvas.h"
#include "widgets/controls.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QVBoxLayout>

namespace lozenge {
namespace {

std::optional<Cell> parseCell(const QString &text)
{
    static const QRegularExpression pair(R"(^[\s(\[]*(-?\d{1,9})[\s,;]+(-?\d{1,9})[\s)\]]*$)");
    const QRegularExpressionMatch match = pair.match(text);
    return match.hasMatch() ? std::optional(Cell{match.captured(1).toInt(), match.captured(2).toInt()}) : std::nullopt;
}

} // namespace

void goToCell(Canvas &canvas)
{
    const PlacedLayer placed = canvas.currentLayer();
    const Cell now = placed.pick(canvas.camera().centre).cell;
    QDialog dialog(&canvas);
    dialog.setWindowTitle(Tr::tr("Go to Cell"));
    auto *field = new QLineEdit(QStringLiteral("%1, %2").arg(now.column).arg(now.row));
    field->setAccessibleName(Tr::tr("Column and row"));
    field->selectAll();
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto *layout = new QVBoxLayout(&dialog);
    layout->addWidget(field);
    layout->addWidget(helpLabel(
        canvas.document().map().infinite
            ? Tr::tr("Column, row")
            : Tr::tr("Column 0 to %1, row 0 to %2").arg(placed.limits.right - 1).arg(placed.limits.bottom - 1)));
    layout->addWidget(buttons);
    QObject::connect(field, &QLineEdit::textChanged, &dialog, [&](const QString &text) {
        const std::optional<Cell> cell = parseCell(text);
        buttons->button(QDialogButtonBox::Ok)->setEnabled(cell && placed.limits.contains(*cell));
    });
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted)
        return;
    // With parallax the layer moves along with the camera: centre = place + (1 - factor) * (centre - origin).
    const WorldPoint place = placed.grid.centre(parseCell(field->text()).value_or(now)) + placed.offset;
    const Vec factor = canvas.look().view.parallaxCamera ? placed.parallax : Vec{1, 1};
    const Vec origin = canvas.document().map().parallaxOrigin;
    const auto solve = [](double at, double rate, double from) { return rate == 0 ? at : from + (at - from) / rate; };
    Camera camera = canvas.camera();
    camera.centre = {solve(place.x, factor.x, origin.x), solve(place.y, factor.y, origin.y)};
    camera.zoom = std::max(camera.zoom, 1.0);
    canvas.setCamera(camera);
}

} // namespace lozenge
