#pragma once

#include "tests/support/map_folder.h"

#include <QDirIterator>
#include <QImage>
#include <QMap>
#include <QTest>

namespace lozenge::test {

/// A small game as Tiled would have written it, with a reference of every kind.
class GameFolder {
public:
    using Files = QMap<QString, QByteArray>;

    GameFolder()
    {
        QImage sheet(32, 32, QImage::Format_ARGB32);
        sheet.fill(Qt::darkGreen);
        QDir(path()).mkpath("art");
        sheet.save(path("art/land.png"));
        sheet.save(path("art/sea.png"));
        write("art/land.tsx", R"(<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="land" tilewidth="16" tileheight="16" tilecount="4" columns="2">
 <image source="land.png" width="32" height="32"/>
 <tile id="3" type="Door">
  <properties>
   <property name="leadsTo" value="cellar"/>
  </properties>
 </tile>
</tileset>
)");
        write("art/sea.tsx", R"(<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="sea" tilewidth="16" tileheight="16" tilecount="4" columns="2">
 <image source="sea.png" width="32" height="32"/>
</tileset>
)");
        write("art/gate.tx", R"(<?xml version="1.0" encoding="UTF-8"?>
<template>
 <tileset firstgid="1" source="land.tsx"/>
 <object name="gate" type="Door" gid="2" width="16" height="16"/>
</template>
)");
        write("maps/town.tmx", R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="3" height="2" tilewidth="16" tileheight="16" infinite="0" nextlayerid="3" nextobjectid="4">
 <tileset firstgid="1" source="../art/land.tsx"/>
 <layer id="1" name="Ground" width="3" height="2">
  <data encoding="csv">
1,1,2,
3,2147483650,1
</data>
 </layer>
 <objectgroup id="2" name="Things">
  <object id="1" name="Inn door" type="Door" x="16" y="0" width="16" height="16">
   <properties>
    <property name="leadsTo" value="inn"/>
    <property name="next" type="file" value="cave.tmj"/>
    <property name="state" propertytype="State" value="Shut"/>
   </properties>
  </object>
  <object id="2" template="../art/gate.tx" x="0" y="32"/>
  <object id="3" gid="4" x="32" y="32" width="16" height="16">
   <properties>
    <property name="leadsTo" value="well"/>
   </properties>
  </object>
 </objectgroup>
</map>
)");
        write(
            "maps/cave.tmj",
            R"({"height":1,"infinite":false,"layers":[{"data":[2,5],"height":1,"id":1,"name":"Floor","opacity":1,"type":"tilelayer","visible":true,"width":2,"x":0,"y":0}],"nextlayerid":2,"nextobjectid":1,"orientation":"orthogonal","properties":[{"name":"exit","propertytype":"Door","type":"class","value":{"leadsTo":"town","state":"Shut"}},{"name":"leadsTo","type":"string","value":"not a door"}],"renderorder":"right-down","tileheight":16,"tilesets":[{"firstgid":1,"source":"../art/land.tsx"},{"firstgid":5,"source":"../art/sea.tsx"}],"tilewidth":16,"type":"map","version":"1.10","width":2})");
        write("maps/all.world", R"({
    "maps": [
        {
            "fileName": "town.tmx",
            "height": 32,
            "width": 48,
            "x": 0,
            "y": 0
        }
    ],
    "mood": "kept",
    "onlyShowAdjacentMaps": false,
    "type": "world"
}
)");
        write("maps/rules.txt", "# town.tmx\r\n[town*]\r\ncave.tmj\r\n");
        write("data/items.json", R"({"layers": ["a"], "name": "land.tsx"})");
        writeProjectFile();
    }

    void writeProjectFile() const
    {
        write("game.tiled-project", R"({
    "commands": [
        {
            "command": "never run"
        }
    ],
    "folders": [
        "maps",
        "art"
    ],
    "propertyTypes": [
        {
            "color": "#ffa0a0a4",
            "id": 4,
            "members": [
                {
                    "name": "leadsTo",
                    "note": "kept",
                    "type": "string",
                    "value": ""
                },
                {
                    "name": "state",
                    "propertyType": "State",
                    "type": "string",
                    "value": "Shut"
                }
            ],
            "name": "Door",
            "type": "class",
            "unknown": 1,
            "useAs": [
                "property",
                "object"
            ]
        },
        {
            "id": 7,
            "name": "State",
            "storageType": "string",
            "type": "enum",
            "values": [
                "Ajar",
                "Shut"
            ],
            "valuesAsFlags": false
        }
    ]
}
)");
    }

    QString path(const QString &name = {}) const
    {
        return QDir::cleanPath(QDir(m_folder.path()).canonicalPath() + u'/' + name);
    }
    QByteArray read(const QString &name) const { return bytesOnDisk(path(name)); }
    void write(const QString &name, const QByteArray &bytes) const
    {
        QDir().mkpath(QFileInfo(path(name)).path());
        replaceOnDisk(path(name), bytes);
    }

    Files files() const
    {
        Files found;
        for (QDirIterator file(path(), QDir::Files, QDirIterator::Subdirectories); file.hasNext();) {
            const QString name = QDir(path()).relativeFilePath(file.next());
            found.insert(name, read(name));
        }
        return found;
    }

    /// Empty when the folder holds just these. Else the first file that differs.
    QString differenceFrom(const Files &expected) const
    {
        const Files actual = files();
        for (const QString &name : actual.keys() + expected.keys()) {
            if (actual.value(name, "absent") != expected.value(name, "absent"))
                return name + ":\n" + actual.value(name, "absent").left(900) + "\nexpected:\n"
                    + expected.value(name, "absent").left(900);
        }
        return {};
    }

private:
    QTemporaryDir m_folder;
};

} // namespace lozenge::test

#define LOZENGE_VERIFY_FILES(game, expected)                                                                           \
    do {                                                                                                               \
        const QString difference = (game).differenceFrom(expected);                                                    \
        QVERIFY2(difference.isEmpty(), qPrintable(difference));                                                        \
    } while (false)
