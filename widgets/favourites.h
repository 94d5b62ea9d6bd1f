// What the user has starred in the palettes of a game's art. It is kept in the settings.
#pragma once

#include <QRgb>
#include <QStringList>

class QToolButton;

namespace lozenge {

/// Behind a game's art in a palette. Both the darkest and the palest art show on it.
inline constexpr QRgb kArtPlate = 0x6B675F;

QStringList favourites();
void setFavourite(const QString &key, bool favourite);
/// A star that can be checked.
QToolButton *favouriteButton(const QString &name);

} // namespace lozenge
