// Whether two values mean the same, however their files spelled them, and their short forms for a message.
#pragma once

#include "core/map/map.h"

namespace lozenge::merge {

template <class T>
bool same(const T &a, const T &b)
{
    return a == b;
}
bool same(const FileRef &a, const FileRef &b);
bool same(const ImageRef &a, const ImageRef &b);
bool same(const Property &a, const Property &b);
/// In any order.
bool same(const Properties &a, const Properties &b);
/// Only the parts that we do not understand count.
bool same(const ForeignData &a, const ForeignData &b);
bool same(const std::shared_ptr<const ObjectTemplate> &a, const std::shared_ptr<const ObjectTemplate> &b);
/// Whatever their ids.
bool same(const Object &a, const Object &b);
bool same(const ObjectList &a, const ObjectList &b);
bool same(const QList<Frame> &a, const QList<Frame> &b);
bool same(const QList<Terrain> &a, const QList<Terrain> &b);
bool same(const Tile &a, const Tile &b);
bool same(const TerrainSet &a, const TerrainSet &b);

template <class T>
QString spell(const T &value)
{
    if constexpr (std::is_same_v<T, bool>)
        return value ? QStringLiteral("true") : QStringLiteral("false");
    else if constexpr (std::is_floating_point_v<T>)
        return QString::number(value, 'g', 10);
    else if constexpr (std::is_integral_v<T>)
        return QString::number(value);
    else
        return {};
}
QString spell(const QString &text);
QString spell(Vec value);
QString spell(QSize value);
QString spell(const QColor &color);
QString spell(const FileRef &file);
QString spell(const ImageRef &image);
QString spell(const Property &property);

} // namespace lozenge::merge
