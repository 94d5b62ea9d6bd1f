// Godot's text scenes and resources.
#pragma once

#include "core/exports/engines/bundle.h"

#include <QColor>
#include <QHash>
#include <QPolygonF>

#include <format>
#include <iterator>
#include <string>

namespace lozenge::engines::godot {

/// Values as Godot spells them. Text stays inside its quotes.
std::string quoted(const QString &text);
std::string real(double value);
std::string vector(Vec value);
std::string vector(QPoint value);
std::string color(const QColor &value);
std::string points(const QPolygonF &polygon);
std::string valueOf(const Property &property);
/// With "_" for whatever a GDScript name cannot hold.
QString identifier(const QString &text);

/// One file. Its parts may be written in any order.
class File {
public:
    /// These two return what refers to the resource. A file is listed once, however often it is asked for.
    std::string external(const char *type, const QString &path);
    std::string internal(const char *type, const std::string &body);
    /// Starts a node, and returns its path. Its name is made valid, and unique among its siblings. `what` is a
    /// type or, from external(), a scene. The first node is the root, and its parent is ignored.
    QString node(const QString &parent, const QString &name, const std::string &what);
    /// Adds a line to the last node, or to the resource.
    void set(std::string_view key, std::string_view value);
    void write(std::string_view lines) { m_body += lines; }
    void setPosition(Vec position);
    /// Each as metadata, under its name as an identifier.
    void setMetadata(const Properties &properties);

    QByteArray scene() const;
    QByteArray resource(const char *type) const;

private:
    std::string m_externals;
    std::string m_internals;
    std::string m_body;
    QHash<QString, std::string> m_known;
    int m_count = 0;
    bool m_hasRoot = false;
    UniqueNames m_paths;
};

} // namespace lozenge::engines::godot
