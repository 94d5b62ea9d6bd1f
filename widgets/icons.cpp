#include "widgets/theme.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace lozenge {
namespace {

/// Takes its colour when it is painted, so icons follow a change of theme.
class TintedIcon : public QIconEngine {
public:
    TintedIcon(QString name, bool faint) : m_name(std::move(name)), m_faint(faint) {}

    QIconEngine *clone() const override { return new TintedIcon(m_name, m_faint); }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State state) override
    {
        const ThemeColors colors = themeColors();
        QColor color = state == QIcon::On ? colors.accent : colors.text;
        if (mode == QIcon::Disabled || m_faint)
            color.setAlpha(80);
        const QString key =
            QStringLiteral("icon:%1:%2:%3:%4").arg(m_name).arg(size.width()).arg(size.height()).arg(color.rgba());
        QPixmap picture;
        if (size.isEmpty() || QPixmapCache::find(key, &picture))
            return picture;
        picture = QPixmap(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        QSvgRenderer drawing(":/icons/" + m_name + ".svg");
        drawing.setAspectRatioMode(Qt::KeepAspectRatio);
        drawing.render(&painter);
        if (m_name != u"lozenge") {
            painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
            painter.fillRect(picture.rect(), color);
        }
        painter.end();
        QPixmapCache::insert(key, picture);
        return picture;
    }

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

private:
    QString m_name;
    bool m_faint;
};

} // namespace

QIcon icon(const QString &name) { return QIcon(new TintedIcon(name, false)); }

QIcon faintIcon(const QString &name) { return QIcon(new TintedIcon(name, true)); }

} // namespace lozenge
