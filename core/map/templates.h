// Objects that take their values from a template file.
#pragma once

#include "core/base/result.h"
#include "core/map/map.h"

namespace lozenge {

using SharedTemplate = std::shared_ptr<const ObjectTemplate>;

/// The ObjectField bits of the fields in which the two differ.
std::uint16_t differingFields(const Object &a, const Object &b);

/// The object's present values as a template. A tile object's tileset must have a file of its own.
Result<SharedTemplate> makeTemplate(const Map &map, const Object &object, const QString &path);
/// Makes it an instance of `source`, whose values fill all that it does not override. The template's tileset is
/// added to the map if it is not there.
void inheritFrom(Map &map, Object &object, const SharedTemplate &source);
/// Drops its overrides and its own properties.
void resetToTemplate(Map &map, Object &object);
/// Keeps every value in effect, inherited properties too.
void detachFromTemplate(Object &object);
/// False for an instance whose override Tiled's formats have no way to state: an empty name or class, a side of
/// length 0, a plain rectangle, or no tile. They would read as "the same as the template".
bool canStateOverrides(const Object &object);
/// Detaches those instances.
void detachUnstatable(Map &map);
/// For every instance of the template at `path`.
void replaceTemplate(Map &map, const QString &path, const SharedTemplate &source);

/// The templates that the map's objects use, each file once.
std::vector<SharedTemplate> templatesOf(const Map &map);

} // namespace lozenge
