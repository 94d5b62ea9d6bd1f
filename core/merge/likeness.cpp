#include "core/merge/likeness.h"

#include "core/merge/unknown_parts.h"

#include <algorithm>

namespace lozenge::merge {

bool same(const FileRef &a, const FileRef &b)
{
    return a.path == b.path || (!a.written.isEmpty() && a.written == b.written);
}

bool same(const ImageRef &a, const ImageRef &b)
{
    return same(a.file, b.file) && a.declaredSize == b.declaredSize && a.transparent == b.transparent
        && a.embedded == b.embedded && same(a.foreign, b.foreign);
}

bool same(const Property &a, const Property &b)
{
    if (a.name != b.name || a.type != b.type || a.customType != b.customType || !same(a.foreign, b.foreign))
        return false;
    if (a.type == PropertyType::List)
        return std::ranges::equal(a.members, b.members,
                                  [](const Property &x, const Property &y) { return same(x, y); });
    const auto *file = std::get_if<FileRef>(&a.value);
    const auto *other = std::get_if<FileRef>(&b.value);
    return (file && other ? same(*file, *other) : a.value == b.value) && same(a.members, b.members);
}

bool same(const Properties &a, const Properties &b)
{
    if (a.size() != b.size())
        return false;
    for (qsizetype index = 0; index < a.size(); ++index) {
        const Property *twin = b[index].name == a[index].name ? &b[index] : findProperty(b, a[index].name);
        if (!twin || !same(a[index], *twin))
            return false;
    }
    return true;
}

bool same(const ForeignData &a, const ForeignData &b) { return a == b || haveSameUnknownParts(a, b); }

bool same(const std::shared_ptr<const ObjectTemplate> &a, const std::shared_ptr<const ObjectTemplate> &b)
{
    return a && b ? same(a->file, b->file) : a == b;
}

bool same(const Object &a, const Object &b)
{
    const auto plain = [](const Object &o) {
        return std::tie(o.position, o.name, o.className, o.size, o.rotation, o.opacity, o.gid, o.visible, o.shape,
                        o.points, o.text);
    };
    return plain(a) == plain(b) && same(a.properties, b.properties) && same(a.source, b.source)
        && same(a.foreign, b.foreign);
}

bool same(const ObjectList &a, const ObjectList &b)
{
    int index = 0;
    while (index < a.size() && index < b.size() && same(a[index], b[index]))
        ++index;
    return index == a.size() && index == b.size();
}

bool same(const QList<Frame> &a, const QList<Frame> &b)
{
    return std::ranges::equal(a, b, [](const Frame &x, const Frame &y) {
        return x.tile == y.tile && x.milliseconds == y.milliseconds && same(x.foreign, y.foreign);
    });
}

bool same(const QList<Terrain> &a, const QList<Terrain> &b)
{
    const auto plain = [](const Terrain &t) { return std::tie(t.name, t.className, t.color, t.tile, t.probability); };
    return std::ranges::equal(a, b, [&](const Terrain &x, const Terrain &y) {
        return plain(x) == plain(y) && same(x.properties, y.properties) && same(x.foreign, y.foreign);
    });
}

bool same(const Tile &a, const Tile &b)
{
    return a.className == b.className && a.probability == b.probability && same(a.image, b.image)
        && a.imageRect == b.imageRect && same(a.animation, b.animation) && same(a.collision, b.collision)
        && same(a.properties, b.properties) && same(a.foreign, b.foreign);
}

bool same(const TerrainSet &a, const TerrainSet &b)
{
    const auto plain = [](const TerrainSet &s) { return std::tie(s.name, s.className, s.type, s.tile, s.marks); };
    return plain(a) == plain(b) && same(a.terrains, b.terrains) && same(a.properties, b.properties)
        && same(a.foreign, b.foreign);
}

QString spell(const QString &text)
{
    constexpr qsizetype kLongest = 40;
    return u'“' + (text.size() > kLongest ? text.left(kLongest) + u'…' : text) + u'”';
}

QString spell(Vec value) { return spell(value.x) + u',' + spell(value.y); }

QString spell(QSize value) { return QStringLiteral("%1x%2").arg(value.width()).arg(value.height()); }

QString spell(const QColor &color) { return color.isValid() ? color.name(QColor::HexArgb) : QStringLiteral("none"); }

QString spell(const FileRef &file) { return spell(file.written.isEmpty() ? file.path : file.written); }

QString spell(const ImageRef &image) { return spell(image.file); }

QString spell(const Property &property)
{
    if (property.type == PropertyType::Class || property.type == PropertyType::List)
        return {};
    const bool isText = property.type == PropertyType::String || property.type == PropertyType::File;
    return isText ? spell(property.text()) : property.text();
}

} // namespace lozenge::merge
