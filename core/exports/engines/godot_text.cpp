#include "core/exports/engines/godot_text.h"

#include <QRegularExpression>

namespace lozenge::engines::godot {

std::string quoted(const QString &text)
{
    std::string out = "\"";
    for (const char byte : text.toUtf8()) {
        if (byte == '"' || byte == '\\')
            out += {'\\', byte};
        else if (static_cast<unsigned char>(byte) >= 0x20)
            out += byte;
        else if (byte != 0)
            out += std::format("\\u{:04x}", static_cast<int>(byte));
    }
    return out + '"';
}

std::string real(double value)
{
    const std::string text = std::format("{}", value);
    return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
}

std::string vector(Vec value)
{
    return std::format("Vector2({}, {})", static_cast<float>(value.x + 0.0), static_cast<float>(value.y + 0.0));
}

std::string vector(QPoint value) { return std::format("Vector2i({}, {})", value.x(), value.y()); }

std::string color(const QColor &value)
{
    return std::format("Color({}, {}, {}, {})", value.redF(), value.greenF(), value.blueF(), value.alphaF());
}

std::string points(const QPolygonF &polygon)
{
    std::string list;
    for (const QPointF point : polygon)
        list += std::format("{}{}, {}", list.empty() ? "" : ", ", std::round(point.x() * 1e3) / 1e3 + 0.0,
                            std::round(point.y() * 1e3) / 1e3 + 0.0);
    return "PackedVector2Array(" + list + ')';
}

std::string valueOf(const Property &property)
{
    using enum PropertyType;
    if (property.type == Class || property.type == List) {
        std::string items;
        for (const Property &member : property.members)
            items += (items.empty() ? "" : ", ") + (property.type == Class ? quoted(member.name) + ": " : "")
                + valueOf(member);
        return property.type == Class ? '{' + items + '}' : '[' + items + ']';
    }
    if (property.type == Int || property.type == Object)
        return std::to_string(property.toInt());
    if (property.type == Float)
        return real(property.toDouble());
    if (property.type == Bool)
        return property.toBool() ? "true" : "false";
    if (property.type == Color) {
        const QColor value(property.text());
        return color(value.isValid() ? value : QColor(0, 0, 0, 0));
    }
    const auto *file = std::get_if<FileRef>(&property.value);
    return quoted(file ? file->written : property.text());
}

QString identifier(const QString &text)
{
    static const QRegularExpression invalid(QStringLiteral("[^A-Za-z0-9_]"));
    const QString name = QString(text).replace(invalid, QStringLiteral("_"));
    return name.isEmpty() || name.front().isDigit() ? u'_' + name : name;
}

std::string File::external(const char *type, const QString &path)
{
    std::string &reference = m_known[path];
    if (reference.empty()) {
        reference = std::format("ExtResource(\"{}\")", ++m_count);
        m_externals += std::format("[ext_resource type=\"{}\" path={} id=\"{}\"]\n", type, quoted(path), m_count);
    }
    return reference;
}

std::string File::internal(const char *type, const std::string &body)
{
    m_internals += std::format("\n[sub_resource type=\"{0}\" id=\"{0}_{1}\"]\n", type, ++m_count);
    m_internals += body;
    return std::format("SubResource(\"{}_{}\")", type, m_count);
}

QString File::node(const QString &parent, const QString &name, const std::string &what)
{
    QString valid = name.trimmed().isEmpty() ? QStringLiteral("_") : name.trimmed();
    for (QChar &character : valid) {
        if (QStringView(u".:@/\"%\\").contains(character) || character < u' ')
            character = u'_';
    }
    const bool isRoot = !std::exchange(m_hasRoot, true);
    const QString path = isRoot ? QStringLiteral(".") : m_paths.take(parent == u"." ? valid : parent + u'/' + valid);
    const bool isScene = what.starts_with("ExtResource");
    m_body += "\n[node name=" + quoted(isRoot ? valid : path.mid(path.lastIndexOf(u'/') + 1))
        + (isScene ? "" : " type=\"" + what + '"') + (isRoot ? "" : " parent=" + quoted(parent))
        + (isScene ? " instance=" + what : "") + "]\n";
    return path;
}

void File::set(std::string_view key, std::string_view value) { m_body.append(key).append(" = ").append(value) += '\n'; }

void File::setPosition(Vec position)
{
    if (position != Vec{})
        set("position", vector(position));
}

void File::setMetadata(const Properties &properties)
{
    UniqueNames names;
    for (const Property &property : properties)
        set("metadata/" + names.take(identifier(property.name)).toStdString(), valueOf(property));
}

QByteArray File::scene() const
{
    QByteArray bytes = QByteArray::fromStdString("[gd_scene format=4]\n\n" + m_externals + m_internals);
    return bytes.append(m_body.data(), std::ssize(m_body));
}

QByteArray File::resource(const char *type) const
{
    return QByteArray::fromStdString(std::format("[gd_resource type=\"{}\" format=3]\n\n", type) + m_externals
                                     + m_internals + "\n[resource]\n" + m_body);
}

} // namespace lozenge::engines::godot
