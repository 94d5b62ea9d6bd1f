#include "widgets/tiles/template_picture.h"

#include "core/map/qt_geometry.h"
#include "core/map/terrain_layout.h"
#include "widgets/theme.h"

#include <QMenu>
#include <QPainter>
#include <QPainterPath>
#include <QToolButton>
#include <QWidgetAction>

#include <ranges>

namespace lozenge {
namespace {

QPixmap templatePicture(const TerrainTemplate &pattern, const Grid &grid, QSize size, double pixelRatio)
{
    const Grid shape = grid.sides() == pattern.form.sides ? grid : Grid();
    const TerrainLayout layout(shape, newTerrainSet({}, pattern.form));
    const std::vector<int> indices = pattern.form.indices();
    const auto count = static_cast<int>(pattern.masks.size());
    const int columns = pattern.columns > 0 ? pattern.columns : count > 16 ? 12 : 8;
    const int rows = (count + columns - 1) / columns;
    const double side = std::min(size.width() / columns, size.height() / rows);
    const QSizeF cell = toQt(shape.cellBox()).size();
    const ThemeColors colors = themeColors();

    QPixmap picture(size * pixelRatio);
    picture.setDevicePixelRatio(pixelRatio);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto [place, mask] : std::views::enumerate(pattern.masks)) {
        if (mask < 0)
            continue;
        const auto row = static_cast<int>(place / columns);
        const auto column = static_cast<int>(place % columns);
        const QTransform toPicture =
            QTransform::fromTranslate(size.width() / 2.0 + (column + 0.5 - columns / 2.0) * side,
                                      size.height() / 2.0 + (row + 0.5 - rows / 2.0) * side)
                .scale((side - 1) / cell.width(), (side - 1) / cell.height());
        QPainterPath whole;
        QPainterPath marked;
        for (const TerrainLayout::Site &site : layout.sites()) {
            QPolygonF patch;
            for (const Vec point : layout.patch(site))
                patch.append(toPicture.map(toQt(point)));
            whole.addPolygon(patch);
            if ((mask >> (std::ranges::find(indices, site.index) - indices.begin()) & 1) != 0)
                marked.addPolygon(patch);
        }
        painter.fillPath(whole, colors.border);
        painter.fillPath(marked, colors.accent);
    }
    return picture;
}

} // namespace

QAction *addTemplateItem(QMenu &menu, const TerrainTemplate &pattern, const Grid &grid)
{
    // A menu's own icons are small whatever they show.
    constexpr QSize kPictureSize(108, 50);
    auto *button = new QToolButton;
    button->setText(pattern.name);
    button->setIcon(templatePicture(pattern, grid, kPictureSize, menu.devicePixelRatio()));
    button->setIconSize(kPictureSize);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    auto *action = new QWidgetAction(&menu);
    action->setText(pattern.name);
    action->setDefaultWidget(button);
    menu.addAction(action);
    QObject::connect(button, &QToolButton::clicked, action, [&menu, action] {
        menu.hide();
        action->trigger();
    });
    return action;
}

} // namespace lozenge
