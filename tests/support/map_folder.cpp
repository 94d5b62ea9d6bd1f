#include "tests/support/map_folder.h"

#include <QDateTime>
#include <QSaveFile>
#include <QTest>

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#endif

namespace lozenge::test {

MapFolder::MapFolder(int side) : m_side(side)
{
    QImage sheet(64, 64, QImage::Format_RGB32);
    sheet.fill(Qt::darkGreen);
    QVERIFY(sheet.save(path("tiles.png")));
    writeTileset("tiles");
    writeMap(0);
}

void MapFolder::writeMap(Gid firstCell) const
{
    const QString text = QStringLiteral(R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="%1" height="%1" tilewidth="16"
     tileheight="16" infinite="0" nextlayerid="2" nextobjectid="1">
 <tileset firstgid="1" source="tiles.tsx"/>
 <layer id="1" name="ground" width="%1" height="%1"><data encoding="csv">%2%3</data></layer>
</map>
)");
    replaceOnDisk(path(), text.arg(m_side).arg(firstCell).arg(QString(",0").repeated(m_side * m_side - 1)).toUtf8());
}

void MapFolder::writeTileset(const QString &name) const
{
    const QString text = QStringLiteral(R"(<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="%1" tilewidth="16" tileheight="16" tilecount="16" columns="4">
 <image source="tiles.png" width="64" height="64"/>
</tileset>
)");
    replaceOnDisk(tilesetPath(), text.arg(name).toUtf8());
}

Map MapFolder::load(const QString &name) const
{
    const Result<Map> map = loadMap(path(name));
    if (!map)
        QTest::qFail(qPrintable(map.error().message()), __FILE__, __LINE__);
    return map.value_or(Map());
}

QByteArray bytesOnDisk(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void replaceOnDisk(const QString &path, const QByteArray &bytes)
{
    const QDateTime before = QFileInfo(path).lastModified();
    QSaveFile file(path);
    QVERIFY(file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size() && file.flush());
    QVERIFY(!before.isValid() || file.setFileTime(before.addSecs(2), QFile::FileModificationTime));
    QVERIFY(file.commit());
}

Gid firstCellOf(const Map &map) { return map.layers.empty() ? ~Gid{0} : map.layers.front().cells.at({0, 0}); }

#ifdef Q_OS_UNIX
FileSizeLimit::FileSizeLimit(qint64 bytes)
{
    std::signal(SIGXFSZ, SIG_IGN);
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    m_before = std::exchange(limit.rlim_cur, static_cast<rlim_t>(bytes));
    setrlimit(RLIMIT_FSIZE, &limit);
}

FileSizeLimit::~FileSizeLimit()
{
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = m_before;
    setrlimit(RLIMIT_FSIZE, &limit);
}
#endif

} // namespace lozenge::test
