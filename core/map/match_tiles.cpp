#include "core/map/match_tiles.h"

#include <QPainter>

#include <array>

namespace lozenge {
namespace {

constexpr std::array kMatchTypeNames{"Negate", "Ignore", "NonEmpty", "Empty", "Other"};
constexpr int kMatchTileSide = 32;

void paintMatchTile(QPainter &painter, MatchType type)
{
    constexpr std::array<QRgb, 5> kColors{0xE5484D, 0x8B8D98, 0x30A46C, 0x3E9BF0, 0xF5A524};
    const QColor color(kColors.at(static_cast<std::size_t>(type)));
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(20, 22, 26, 170));
    painter.drawRoundedRect(QRectF(2, 2, 28, 28), 5, 5);
    painter.setPen(QPen(color, 3, Qt::SolidLine, Qt::RoundCap));
    painter.setBrush(type == MatchType::NonEmpty || type == MatchType::Ignore ? QBrush(color) : Qt::NoBrush);
    if (type == MatchType::Negate) {
        painter.drawLine(10, 10, 22, 22);
        painter.drawLine(22, 10, 10, 22);
    } else if (type == MatchType::Ignore) {
        painter.drawEllipse(QPointF(16, 16), 1.5, 1.5);
    } else if (type == MatchType::Other) {
        painter.drawLine(9, 13, 23, 13);
        painter.drawLine(9, 19, 23, 19);
        painter.drawLine(19, 8, 13, 24);
    } else {
        painter.drawRect(QRectF(10, 10, 12, 12));
    }
}

Tileset makeMatchTiles()
{
    const QString address = QStringLiteral(":/automap-tiles.tsx");
    Tileset tileset;
    tileset.source = {address, address};
    tileset.name = QStringLiteral("Rule tiles");
    tileset.tileSize = {kMatchTileSide, kMatchTileSide};
    tileset.renderAtGridSize = tileset.preserveAspect = true;
    tileset.image.file = {QStringLiteral(":/automap-tiles.svg"), QStringLiteral(":/automap-tiles.svg")};
    QImage pixels(kMatchTileSide * int{kMatchTypeNames.size()}, kMatchTileSide, QImage::Format_ARGB32_Premultiplied);
    pixels.fill(Qt::transparent);
    QPainter painter(&pixels);
    painter.setRenderHint(QPainter::Antialiasing);
    for (int id = 0; const char *name : kMatchTypeNames) {
        paintMatchTile(painter, static_cast<MatchType>(id));
        painter.translate(kMatchTileSide, 0);
        tileset.editTile(id++).properties = {Property::ofText("MatchType", name)};
    }
    painter.end();
    tileset.image.declaredSize = pixels.size();
    tileset.image.pixels = std::move(pixels);
    return tileset;
}

} // namespace

bool namesMatchTiles(const FileRef &file)
{
    return file.path == u":/automap-tiles.tsx" || file.path == u"qrc:/automap-tiles.tsx";
}

Cow<Tileset> matchTiles()
{
    static const Cow<Tileset> tileset(makeMatchTiles());
    return tileset;
}

std::optional<MatchType> matchTypeOf(const Tileset &tileset, int id)
{
    const Tile *tile = tileset.tile(id);
    const QString text = tile ? textProperty(tile->properties, "MatchType") : QString();
    const auto *const found =
        std::ranges::find_if(kMatchTypeNames, [&](const char *name) { return text == QLatin1StringView(name); });
    if (found == kMatchTypeNames.end())
        return std::nullopt;
    return static_cast<MatchType>(found - kMatchTypeNames.begin());
}

} // namespace lozenge
