#include "core/fallout/mapping/header.h"

#include "core/base/tr.h"
#include "core/fallout/numbering.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QtEndian>

namespace lozenge::fallout {
namespace {

using NameWords = std::array<Word, 4>;
constexpr Word kKnownHeaderFlags = kSavedGameFlag | noSquaresFlag(0) | noSquaresFlag(1) | noSquaresFlag(2);

QString decodeName(const NameWords &words)
{
    std::array<char, sizeof(NameWords)> bytes{};
    qToBigEndian<Word>(words.data(), std::ssize(words), bytes.data());
    const auto end = std::ranges::find_if(bytes, [](char byte) { return static_cast<uchar>(byte) < ' '; });
    return QString::fromLatin1(bytes.data(), end - bytes.begin());
}

NameWords encodeName(const QString &name)
{
    NameWords words{};
    const QByteArray bytes = name.left(kMaxNameLength).toLatin1().leftJustified(sizeof(words), '\0');
    qFromBigEndian<Word>(bytes.constData(), std::ssize(words), words.data());
    return words;
}

bool isSavedGameName(const QString &path) { return path.endsWith(u".sav", Qt::CaseInsensitive); }

QString stemOf(const QString &path) { return QFileInfo(path).completeBaseName().toUpper(); }

/// The name of the file that the map came from.
QString ownFile(const Properties &properties)
{
    const QString noted = textProperty(membersOf(properties, names().leftovers), names().file);
    return noted.isEmpty() ? textProperty(properties, names().name) : noted;
}

NameWords gatherName(const Properties &properties, const QString &path, Faults &faults)
{
    const QString name = textProperty(properties, names().name);
    const QString own = ownFile(properties);
    const bool moved =
        !path.isEmpty() && (stemOf(own) != stemOf(path) || (isSavedGameName(own) && !isSavedGameName(path)));
    if (const Property *raw = named(membersOf(properties, names().leftovers), names().name)) {
        NameWords words{};
        fillLeftovers(raw->text(), words);
        if (decodeName(words) == name)
            return moved ? encodeName(nameForPath(path)) : words;
    }
    if (decodeName(encodeName(name)) != name)
        faults.add(Tr::tr("the name \"%1\" must be at most 15 Latin-1 characters").arg(name));
    return encodeName(name.isEmpty() || moved ? nameForPath(path) : name);
}

void describeVariables(const std::vector<Word> &values, Word count, const QString &name, const QString &countName,
                       Properties &properties)
{
    Properties items;
    for (const Word value : values)
        items.append(Property::ofInt({}, value));
    if (!items.isEmpty())
        properties.append(Property::ofList(name, items));
    if (count < 0)
        properties.append(Property::ofInt(countName, count));
}

/// Returns the count for the header.
Word gatherVariables(const Properties &properties, const QString &name, const QString &countName,
                     std::vector<Word> &values, Faults &faults)
{
    for (Property item : membersOf(properties, name)) {
        item.name = name;
        values.push_back(faults.number(&item, 0));
    }
    if (std::ssize(values) > kMaxListLength)
        faults.add(Tr::tr("there are more than %1 variables").arg(kMaxListLength));
    return values.empty() ? std::min(wordOf(properties, countName), 0) : static_cast<Word>(values.size());
}

std::span<const Word> startOf(const MapRecord &record)
{
    return std::span(record.header).subspan(HeaderWord::StartHex, 3);
}

void checkStart(std::span<const Word> start, Faults &faults)
{
    if (!isStartHex(start[0])) {
        const Cell cell = cellOfHex(start[0]);
        faults.add(Tr::tr("start hex %1 is in column %2, row %3; %4")
                       .arg(start[0])
                       .arg(cell.column)
                       .arg(cell.row)
                       .arg(startHexRule()));
    }
    const Property elevation = Property::ofInt(names().startElevation, start[1]);
    const Property orientation = Property::ofInt(names().startOrientation, start[2]);
    faults.number(&elevation, 0, 0, kElevations - 1);
    faults.number(&orientation, 0, 0, 5);
}

} // namespace

QString startHexRule() { return Tr::tr("the game can start only in columns 44 to 156 and rows 45 to 154"); }

bool isStartHex(int hex) { return kStartHexes.contains(cellOfHex(hex)); }

QString nameForPath(const QString &path)
{
    const QRegularExpression foreign(QStringLiteral("[^ -~]"));
    return stemOf(path).replace(foreign, QStringLiteral("_")).left(kMaxNameLength - 4)
        + (isSavedGameName(path) ? QStringLiteral(".SAV") : QStringLiteral(".MAP"));
}

QString headerNameIn(const Properties &properties, const QString &path)
{
    Faults ignored;
    return decodeName(gatherName(properties, path, ignored));
}

void keepNameFor(Properties &properties, const QString &path)
{
    Properties leftovers = membersOf(properties, names().leftovers);
    setProperty(leftovers, Property::ofText(names().file, stemOf(path) + nameForPath(path).right(4)));
    setProperty(properties, Property::ofClass(names().leftovers, names().leftoversClass, leftovers));
}

void describeHeader(const MapRecord &record, const QString &path, Properties &properties, Properties &leftovers)
{
    const auto &header = record.header;
    NameWords raw{};
    std::ranges::copy(std::span(header).subspan(HeaderWord::Name, raw.size()), raw.begin());
    const QString name = decodeName(raw);
    properties.append(Property::ofText(names().name, name));
    if (name.isEmpty() || encodeName(name) != raw)
        leftovers.append(Property::ofText(names().name, leftoverText(raw)));
    if (const QString file = QFileInfo(path).fileName();
        !path.isEmpty() && (stemOf(name) != stemOf(file) || isSavedGameName(name) != isSavedGameName(file)))
        leftovers.append(Property::ofText(names().file, file));
    appendFields(properties, headerFields(), header);
    Faults startFaults;
    checkStart(startOf(record), startFaults);
    if (!startFaults.all().isEmpty())
        leftovers.append(Property::ofText(names().startHex, leftoverText(startOf(record))));
    properties.append(Property::ofBool(names().savedGame, header[HeaderWord::Flags] & kSavedGameFlag));
    if (const Word others = header[HeaderWord::Flags] & ~kKnownHeaderFlags)
        properties.append(Property::ofInt(names().otherFlags, others));
    describeVariables(record.globals, header[HeaderWord::GlobalCount], names().globals, names().globalCount,
                      properties);
    describeVariables(record.locals, header[HeaderWord::LocalCount], names().locals, names().localCount, properties);
    if (const QString spare = leftoverText(std::span(header).subspan(HeaderWord::Spare)); !spare.isEmpty())
        leftovers.append(Property::ofText(names().spare, spare));
}

void gatherHeader(const Properties &properties, const QString &path, MapRecord &record, Faults &faults)
{
    auto &header = record.header;
    faults.readFields(properties, headerFields(), header);
    header[HeaderWord::Version] = faults.number(named(properties, names().version), 20, 19, 20);
    // A file that came with a start that the game refuses may keep it.
    const Property *oddStart = named(membersOf(properties, names().leftovers), names().startHex);
    if (!oddStart || oddStart->text() != leftoverText(startOf(record)))
        checkStart(startOf(record), faults);
    std::ranges::copy(gatherName(properties, path, faults), header.begin() + HeaderWord::Name);
    const bool becomesMap = !path.isEmpty() && !isSavedGameName(path) && isSavedGameName(ownFile(properties));
    header[HeaderWord::Flags] = (faults.number(named(properties, names().otherFlags), 0) & ~kKnownHeaderFlags)
        | (boolProperty(properties, names().savedGame) && !becomesMap ? kSavedGameFlag : 0);
    header[HeaderWord::GlobalCount] =
        gatherVariables(properties, names().globals, names().globalCount, record.globals, faults);
    header[HeaderWord::LocalCount] =
        gatherVariables(properties, names().locals, names().localCount, record.locals, faults);
    fillLeftovers(textProperty(membersOf(properties, names().leftovers), names().spare),
                  std::span(header).subspan(HeaderWord::Spare));
}

} // namespace lozenge::fallout
