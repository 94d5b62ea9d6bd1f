#include "widgets/theme.h"

#include "core/map/colors.h"

#include <QApplication>
#include <QFile>
#include <QStyle>

namespace lozenge {
namespace {

ThemeColors colorsOf(Theme theme)
{
    if (theme == Theme::Dark) {
        return {QColor(0x23262e), QColor(0x1b1d24), QColor(0x30343f), QColor(0x3a3f4c),
                QColor(0xdde1ea), QColor(0x939bad), QColor(0x62adff), QColor(0x62d284),
                QColor(0xff6f6b), QColor(0x14161b), QColor(0x292d37)};
    }
    return {QColor(0xf1f2f5), QColor(0xffffff), QColor(0xe2e5eb), QColor(0xcbd0da), QColor(0x20242d), QColor(0x636b7c),
            QColor(0x1670dc), QColor(0x178a43), QColor(0xd0312d), QColor(0xd3d7df), QColor(0xf8f9fb)};
}

QColor selectionColor(const ThemeColors &colors) { return mixedColors(colors.window, colors.accent, 0.26); }

QPalette paletteOf(const ThemeColors &colors)
{
    QPalette palette(colors.raised, colors.window);
    palette.setColor(QPalette::Base, colors.base);
    palette.setColor(QPalette::AlternateBase, colors.window);
    palette.setColor(QPalette::Mid, colors.border);
    palette.setColor(QPalette::ToolTipBase, colors.raised);
    palette.setColor(QPalette::PlaceholderText, colors.mutedText);
    palette.setColor(QPalette::Highlight, selectionColor(colors));
    palette.setColor(QPalette::Link, colors.accent);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, colors.text);
        palette.setColor(QPalette::Disabled, role, mixedColors(colors.window, colors.text, 0.4));
    }
    return palette;
}

QString styleSheetOf(const ThemeColors &colors)
{
    QFile file(QStringLiteral(":/theme.qss"));
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::pair<const char *, QColor> names[] = {{"@window", colors.window},
                                                     {"@base", colors.base},
                                                     {"@raised", colors.raised},
                                                     {"@border", colors.border},
                                                     {"@text", colors.text},
                                                     {"@muted", colors.mutedText},
                                                     {"@accent", colors.accent},
                                                     {"@bad", colors.bad},
                                                     {"@selection", selectionColor(colors)},
                                                     {"@surround", colors.surround},
                                                     {"@notice", mixedColors(colors.window, QColor(0xf2b84b), 0.24)}};
    for (const auto &[name, color] : names)
        sheet.replace(QLatin1StringView(name), color.name());
    return sheet;
}

} // namespace

void applyTheme(Theme theme)
{
    const bool isStyled = !qApp->styleSheet().isEmpty();
    // Replacing one sheet by another would style each widget again for every one of its ancestors.
    if (isStyled)
        qApp->setStyleSheet({});
    else
        QApplication::setStyle("Fusion");
    QApplication::setPalette(paletteOf(colorsOf(theme)));
    if (isStyled)
        applyStyleSheet();
}

void applyStyleSheet()
{
    if (const QString sheet = styleSheetOf(themeColors()); sheet != qApp->styleSheet())
        qApp->setStyleSheet(sheet);
}

ThemeColors themeColors()
{
    return colorsOf(QGuiApplication::palette().color(QPalette::Window).lightness() < 128 ? Theme::Dark : Theme::Light);
}

} // namespace lozenge
