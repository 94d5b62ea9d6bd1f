// Fallout maps opened from, and compared with, the bytes of fallout_inputs.h.
#pragma once

#include "core/fallout/fallout_file.h"
#include "tests/support/fallout_inputs.h"
#include "tests/support/suite.h"

namespace lozenge::test {

inline Map opened(const FalloutMapFile &file, const QStringList &gameFolders = {})
{
    const Result<Map> map = fallout::readMap(file.bytes(), {}, {.gameFolders = gameFolders});
    if (!map)
        qFatal("%s", qPrintable(map.error().message()));
    return *map;
}

/// The bytes, or why there are none. Without a path, a map keeps its name and a new one becomes TEST.MAP.
inline QByteArray written(const Map &map, QString path = {})
{
    if (path.isEmpty() && textProperty(map.properties, "name").isEmpty() && !findProperty(map.properties, "leftovers"))
        path = QStringLiteral("test.map");
    const Result<QByteArray> bytes = fallout::writeMap(map, path);
    return bytes ? *bytes : bytes.error().message().toUtf8();
}

inline Layer &layerOf(Map &map, int elevation, const char *name)
{
    return *std::ranges::find(map.layers[elevation].children, QString::fromLatin1(name), &Layer::name);
}

inline Properties &fieldsOf(Map &map, int index) { return layerOf(map, 0, "objects").objects.edit(index).properties; }

inline qint64 memberOf(const Properties &properties, const char *owner, const char *member)
{
    const Property *found = findProperty(properties, owner);
    return found ? intProperty(found->members, member, -999) : -999;
}

} // namespace lozenge::test
