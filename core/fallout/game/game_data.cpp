#include "core/fallout/game/game_data.h"

#include "core/base/tr.h"

#include <QStringDecoder>
#include <QTextStream>

namespace lozenge::fallout {
namespace {

/// A pid has 24 bits for its line, but no game comes near this.
constexpr qint64 kMaxListBytes = qint64{4} << 20;

constexpr std::array kNamingFiles{"pro_item", "pro_crit", "pro_scen", "pro_wall", "scrname"};

QString messagePath(const QString &language, const QString &file)
{
    return QStringLiteral("text/%1/game/%2.msg").arg(language, file);
}

/// Empty for art that no map shows. Type 7 is that of items as an inventory shows them.
QString folderOf(int type)
{
    static const QStringList folders = QStringLiteral("items/critters/scenery/walls/tiles/misc//inven").split(u'/');
    return folders.value(type);
}

/// An entry ends at the first space, tab, comma or semicolon.
QString entryName(const QString &line)
{
    const auto end = std::ranges::find_if(line, [](QChar c) { return c.isSpace() || c == u',' || c == u';'; });
    return line.first(end - line.begin());
}

QString animationLetters(int animation, int weapon)
{
    const auto letters = [](char first, int second) { return QString(QChar(first)) + QChar(second); };
    const bool armed = weapon >= 1 && weapon <= 10;
    const char held = armed ? static_cast<char>('c' + weapon) : 'a';
    if (animation <= 1)
        return letters(held, 'a' + animation);
    if (animation == 13 && armed)
        return letters(held, 'e');
    if (animation == 18 && (weapon == 1 || weapon == 4))
        return letters(held, 'm');
    if (animation <= 19)
        return letters('a', 'a' + animation);
    if (animation <= 35)
        return letters('b', 'a' + animation - 20);
    if (animation <= 37)
        return letters('c', animation == 36 ? 'h' : 'j');
    if (animation <= 47)
        return letters(held, 'c' + animation - 38);
    return animation <= 63 ? letters('r', 'a' + animation - 48) : letters('n', 'a');
}

} // namespace

template <class Parse>
auto GameData::parsed(const QString &path, Parse parse) const
{
    std::optional<typename std::invoke_result_t<Parse, QByteArrayView>::value_type> value;
    if (const std::optional<QByteArray> bytes = m_files.read(path)) {
        if (auto result = parse(*bytes))
            value = std::move(*result);
        else
            m_files.noteFault({result.error().cause, path});
    } else if (!m_files.contains(path)) {
        m_files.noteMissing(path);
    }
    return value;
}

QStringList GameData::lines(const QString &path) const
{
    const std::scoped_lock lock(m_mutex);
    if (!m_lines.contains(path)) {
        QStringList all =
            QString::fromLatin1(m_files.read(path).value_or(QByteArray()).left(kMaxListBytes)).split(u'\n');
        if (all.last().isEmpty())
            all.removeLast();
        m_lines.insert(path, all);
    }
    return m_lines.value(path);
}

QStringList GameData::listOf(const QString &root, int type) const
{
    const QString folder = folderOf(type);
    return folder.isEmpty() ? QStringList() : lines(QStringLiteral("%1/%2/%2.lst").arg(root, folder));
}

const Palette &GameData::palette() const
{
    const std::scoped_lock lock(m_mutex);
    if (!m_palette) {
        // With no game at all, nothing is missing.
        const QString path = QStringLiteral("color.pal");
        const bool expected = m_files.contains(path) || artCount(ObjectType::Tile) > 0;
        m_palette = expected ? parsed(path, parsePalette).value_or(Palette()) : Palette();
    }
    return *m_palette;
}

int GameData::prototypeCount(int type) const { return static_cast<int>(listOf(QStringLiteral("proto"), type).size()); }

int GameData::artCount(int type) const { return static_cast<int>(listOf(QStringLiteral("art"), type).size()); }

std::optional<Prototype> GameData::prototype(Word pid) const
{
    const std::scoped_lock lock(m_mutex);
    if (const auto known = m_prototypes.constFind(pid); known != m_prototypes.cend())
        return *known;
    std::optional<Prototype> found;
    const QString name = entryName(listOf(QStringLiteral("proto"), topByte(pid)).value(serialOf(pid) - 1));
    if (!name.isEmpty()) {
        const QString path = QStringLiteral("proto/%1/%2").arg(folderOf(topByte(pid)), name);
        const std::optional<Prototype> stored = parsed(path, parsePrototype);
        if (stored && topByte(stored->pid) == topByte(pid)) {
            found = stored;
            found->pid = pid;
        }
    }
    m_prototypes.insert(pid, found);
    return found;
}

std::optional<int> GameData::tailLength(Word pid, int version) const
{
    const std::optional<Prototype> found = prototype(pid);
    return found ? std::optional(static_cast<int>(newRecord(*found, version).tail.size())) : std::nullopt;
}

QString GameData::nameOf(const Prototype &prototype) const
{
    const int type = topByte(prototype.pid);
    return message("pro_" + QStringLiteral("item/crit/scen/wall/tile/misc").section(u'/', type, type),
                   prototype.textNumber);
}

const QString &GameData::language() const
{
    const std::scoped_lock lock(m_mutex);
    if (m_language.isEmpty()) {
        QStringList wanted;
        for (const char *file : {"fallout2.cfg", "fallout.cfg"}) {
            const QString settings = QTextStream(m_files.read(file).value_or(QByteArray())).readAll();
            if (const QString named = settingOf(parseSections(settings), "system", "language"); !named.isEmpty())
                wanted.append(named.toLower());
        }
        for (const QString &known : knownLanguages()) {
            if (wanted.isEmpty() && std::ranges::any_of(kNamingFiles, [&](const char *file) {
                    return m_files.contains(messagePath(known, file));
                }))
                wanted.append(known);
        }
        m_language = wanted.value(0, knownLanguages().first());
    }
    return m_language;
}

QString GameData::text(const QString &path) const
{
    const QByteArray bytes = m_files.read(path).value_or(QByteArray()).left(kMaxListBytes);
    if (bytes.contains('\0')) {
        m_files.noteFault({Tr::tr("the game cannot read it: save it as plain text, not as UTF-16"), path});
        return {};
    }
    return QStringDecoder(codePageOf(language()))(bytes);
}

QString GameData::message(const QString &file, int number) const
{
    const std::scoped_lock lock(m_mutex);
    if (!m_messages.contains(file)) {
        const QString own = messagePath(language(), file);
        m_messages.insert(file, parseMessages(text(m_files.contains(own) ? own : messagePath("english", file))));
    }
    return m_messages[file].value(number);
}

std::vector<ListedMap> GameData::maps() const { return parseMapList(text(QStringLiteral("data/maps.txt"))); }

QString GameData::critterFile(Word fid, int direction) const
{
    const QStringList list = listOf(QStringLiteral("art"), ObjectType::Critter);
    const int animation = fid >> 16 & 0xFF;
    QString line = list.value(fid & 0xFFF);
    constexpr std::array kByStandIn{27, 29, 30, 33, 55, 57, 58, 64};
    if (std::ranges::count(kByStandIn, animation) > 0 && line.contains(u','))
        line = list.value(entryName(line.section(u',', 1, 1).trimmed()).toInt());
    const QString name = entryName(line).left(12);
    if (name.isEmpty())
        return {};
    const bool fileEachDirection = (fid >> 28 & 7) != 0;
    return name + animationLetters(animation, fid >> 12 & 0xF)
        + (fileEachDirection ? QStringLiteral(".fr%1").arg(direction) : QStringLiteral(".frm"));
}

QString GameData::artPath(Word fid, int direction) const
{
    const int type = fid >> 24 & 0xF;
    const QString file = type == ObjectType::Critter
        ? critterFile(fid, direction)
        : entryName(listOf(QStringLiteral("art"), type).value(fid & 0xFFF)).left(12);
    return file.isEmpty() ? QString() : gamePath(QStringLiteral("art/%1/%2").arg(folderOf(type), file));
}

std::optional<FrmFrame> GameData::frame(Word fid, int direction, int frame, const Palette &colours) const
{
    const QString path = palette().isEmpty() ? QString() : artPath(fid, direction);
    if (path.isEmpty())
        return {};
    return parsed(path, [&](QByteArrayView bytes) {
        return parseFrm(bytes, colours.isEmpty() ? palette() : colours, direction, frame);
    });
}

} // namespace lozenge::fallout
