// What the properties panel shows and how each value is changed, without any widget.
#pragma once

#include "core/formats/project_file.h"
#include "core/map/view.h"

#include <QSet>
#include <QVariant>

#include <functional>

namespace lozenge {

enum class FieldKind : std::uint8_t {
    Heading,
    Info,      ///< Text that cannot be edited.
    Text,      ///< QString; `choices` are suggestions.
    LongText,  ///< QString that may have several lines.
    Integer,   ///< qint64
    Number,    ///< double
    Bool,      ///< bool
    Color,     ///< QColor, invalid for none.
    File,      ///< QString: an absolute path.
    Reference, ///< qint64: an object's id. `summary` names the object.
    Choice,    ///< int: an index into `choices`.
    Row,       ///< Its `parts`, side by side.
    Group,     ///< `summary`, and `children` below it.
};

/// One value of one or many things. Its functions change them all, in a copy of the map.
struct Field {
    using Change = std::function<void(Map &)>;
    struct Command {
        QString label;
        Change change;
    };

    FieldKind kind = FieldKind::Info;
    QString label;
    QVariant value; ///< Invalid when the things differ.
    std::function<void(Map &, const QVariant &)> set;

    QString key; ///< Unique in the panel. Empty when the label is.
    QString help;
    QString summary;
    QString inheritedFrom; ///< Empty for a value of their own.
    QStringList choices;
    double minimum = -1e9;
    double maximum = 1e9;
    double step = 1;
    bool live = true;           ///< May be set while it is being typed.
    std::function<void()> open; ///< Makes an Info a button, for a dialog that changes the value.
    std::vector<Field> parts;
    std::function<std::vector<Field>()> children;

    Change remove;
    bool removeResets = false; ///< An inherited value then shows.
    std::function<void(Map &, const QString &)> rename;
    /// To a class, a list or the heading of custom properties. Whatever has that name already is left alone.
    std::function<void(Map &, const Property &)> add;
    std::function<bool(const QString &name)> allHave;    ///< With `add`: adding that name would do nothing.
    std::function<bool(const QString &name)> hasSibling; ///< With `rename`: that name is taken.
    bool isList = false;
    std::optional<Property> newItem;  ///< What a list's next item starts as, if that is evident.
    std::optional<Property> property; ///< The custom property that it shows.
    std::vector<Command> commands;
    /// One for each other type; it has no change where a value would be lost. Files are paths from the folder.
    std::function<std::vector<Command>(const QString &folder)> retypings;

    const QString &id() const { return key.isEmpty() ? label : key; }
};

/// The key of a custom property, from that of what holds it and its name or index.
inline QString childKey(const QString &parentKey, const QString &step) { return parentKey + u'\n' + step; }

using Fields = std::vector<Field>;
using SharedTypes = std::shared_ptr<const PropertyTypes>;

Fields mapFields(const Map &map, const SharedTypes &types);
Fields layerFields(const Map &map, const QList<int> &layerIds, const SharedTypes &types);
Fields objectFields(const Map &map, const QSet<int> &objectIds, const SharedTypes &types);
Fields tilesetFields(const Map &map, Gid firstGid, const SharedTypes &types);
Fields tileFields(const Map &map, Gid firstGid, const QList<int> &tileIds, const SharedTypes &types);

/// A blank value of each type that a property can have, named after the type.
Properties blankProperties(const PropertyTypes &types);

} // namespace lozenge
