#pragma once

#include <QColor>
#include <QIcon>

namespace lozenge {

enum class Theme : std::uint8_t { Dark, Light };

struct ThemeColors {
    QColor window;
    QColor base;
    QColor raised;
    QColor border;
    QColor text;
    QColor mutedText;
    QColor accent;
    QColor good;
    QColor bad;
    QColor surround; ///< The canvas outside the map.
    QColor paper;    ///< The canvas inside it.
};

/// Sets the application's style and palette.
void applyTheme(Theme theme);
/// Call once the window's widgets are in their places: under a style sheet, each move styles all that moves again.
void applyStyleSheet();
/// Those of the application's palette.
ThemeColors themeColors();

/// resources/icons/NAME.svg, in the theme's text colour. Icons are 24x24, drawn with black 1.7 px round strokes.
QIcon icon(const QString &name);
/// The same, as faint as a disabled one.
QIcon faintIcon(const QString &name);

} // namespace lozenge
