#include "widgets/favourites.h"

#include "widgets/controls.h"

#include <QSettings>

namespace lozenge {

QStringList favourites() { return QSettings().value("palettes/favourites").toStringList(); }

void setFavourite(const QString &key, bool favourite)
{
    QStringList all = favourites();
    all.removeAll(key);
    if (favourite)
        all.append(key);
    QSettings().setValue("palettes/favourites", all);
}

QToolButton *favouriteButton(const QString &name)
{
    QToolButton *button = iconButton("favourite", name);
    button->setCheckable(true);
    return button;
}

} // namespace lozenge
