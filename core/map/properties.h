#pragma once

#include <QList>
#include <QString>

#include <cstdint>
#include <memory>
#include <variant>

namespace lozenge {

/// What a file held that the model has no word for, and how the file spelled the rest. Only the formats know
/// what is inside; everything else copies it along.
struct Foreign;
using ForeignData = std::shared_ptr<const Foreign>;

/// A reference from one file to another.
struct FileRef {
    QString path;    ///< Absolute, with forward slashes, in the letter case found on disk.
    QString written; ///< As the file spelled it; saved again for as long as it still leads to `path`.

    bool empty() const { return path.isEmpty() && written.isEmpty(); }
    friend bool operator==(const FileRef &, const FileRef &) = default;
};

enum class PropertyType : std::uint8_t { String, Int, Float, Bool, Color, File, Object, Class, List };

struct Property;
/// In file order.
using Properties = QList<Property>;

struct Property {
    /// QString for strings and colours, qint64 for ints and object ids. Classes and lists use `members`.
    using Value = std::variant<QString, qint64, double, bool, FileRef>;

    QString name; ///< Empty for a list's items.
    PropertyType type = PropertyType::String;
    Value value;
    QString customType; ///< The name of the enum or class, if any.
    Properties members;
    ForeignData foreign;

    static Property ofText(QString name, QString text);
    static Property ofInt(QString name, qint64 number);
    static Property ofFloat(QString name, double number);
    static Property ofBool(QString name, bool on);
    static Property ofClass(QString name, QString className, Properties members);
    static Property ofList(QString name, Properties items);

    /// These convert between scalar types, since old files hold everything as text.
    QString text() const;
    qint64 toInt() const;
    double toDouble() const;
    bool toBool() const;

    bool operator==(const Property &other) const;
};

const Property *findProperty(const Properties &properties, QAnyStringView name);
/// Replaces the property of that name in its place, or appends.
void setProperty(Properties &properties, Property property);
void removeProperty(Properties &properties, QAnyStringView name);

QString textProperty(const Properties &properties, QAnyStringView name);
qint64 intProperty(const Properties &properties, QAnyStringView name, qint64 otherwise = 0);
bool boolProperty(const Properties &properties, QAnyStringView name);

} // namespace lozenge
