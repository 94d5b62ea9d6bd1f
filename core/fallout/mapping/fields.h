// The words of a MAP as named properties. Reading, writing and the property types all use these tables.
#pragma once

#include "core/fallout/records.h"

#include <QStringList>

#include <span>

namespace lozenge::fallout {

struct Field {
    enum class Form : std::uint8_t {
        Number,   ///< Left out when it has its fallback.
        Stated,   ///< Always there.
        Flags,    ///< Names and commas; left out when none is set.
        Position, ///< One packed word as `hex`, `elevation` and `orientation`. Hex -1 means none.
    };

    QString name;
    int word = 0;
    Word fallback = 0;
    Form form = Form::Number;
};

using Fields = std::vector<Field>;

/// The words after an object's record. They are the members of a class property that has the layout's name.
struct TailLayout {
    QString name;
    int type = 0;
    QList<int> subtypes;  ///< The prototypes that have it.
    bool isGuess = false; ///< Used for its length when there is no prototype.
    int version = 0;      ///< 0 for both.
    Fields fields;        ///< One for each word.

    QString className() const;
    int length() const { return static_cast<int>(fields.size()); }
};

/// The names of the properties that are not in the tables, or that other code looks up.
struct Names {
    // Objects and inventory entries.
    const QString pid = QStringLiteral("pid");
    const QString fid = QStringLiteral("fid");
    const QString flags = QStringLiteral("flags");
    const QString orientation = QStringLiteral("orientation");
    const QString frame = QStringLiteral("frame");
    const QString shiftX = QStringLiteral("shiftX");
    const QString shiftY = QStringLiteral("shiftY");
    const QString lightRadius = QStringLiteral("lightRadius");
    const QString lightStrength = QStringLiteral("lightStrength");
    const QString state = QStringLiteral("state");
    const QString critter = QStringLiteral("critter");
    const QString objectId = QStringLiteral("objectId");
    const QString combatId = QStringLiteral("combatId");
    const QString hex = QStringLiteral("hex");
    const QString elevation = QStringLiteral("elevation");
    const QString quantity = QStringLiteral("quantity");
    const QString inventory = QStringLiteral("inventory");
    const QString capacity = QStringLiteral("capacity");
    const QString exit = QStringLiteral("exit");
    const QString map = QStringLiteral("map");
    const QString leftovers = QStringLiteral("leftovers");
    // Scripts.
    const QString script = QStringLiteral("script");
    const QString scriptSlot = QStringLiteral("scriptSlot");
    const QString scriptLine = QStringLiteral("scriptLine");
    const QString sid = QStringLiteral("sid");
    const QString order = QStringLiteral("order");
    const QString list = QStringLiteral("list");
    const QString ownerId = QStringLiteral("ownerId");
    const QString radius = QStringLiteral("radius");
    // Elevations.
    const QString storeSquares = QStringLiteral("storeSquares");
    const QString keepOrder = QStringLiteral("keepOrder");
    /// Tile layers: the squares that have bit 12, 13, 14 or 15, as in "5,17-20".
    const std::array<QString, 4> cellFlags{QStringLiteral("notDrawn"), QStringLiteral("neverHidden"),
                                           QStringLiteral("bit14"), QStringLiteral("bit15")};
    // The map.
    const QString version = QStringLiteral("mapVersion"); ///< pytmx refuses a property named as an attribute.
    const QString name = QStringLiteral("name");
    const QString file = QStringLiteral("file");
    const QString startHex = QStringLiteral("startHex");
    const QString startElevation = QStringLiteral("startElevation");
    const QString startOrientation = QStringLiteral("startOrientation");
    const QString mapScript = QStringLiteral("mapScript");
    const QString mapNumber = QStringLiteral("mapNumber");
    const QString savedGame = QStringLiteral("savedGame");
    const QString otherFlags = QStringLiteral("otherFlags");
    const QString gzipped = QStringLiteral("gzipped");
    const QString globals = QStringLiteral("globalVariables");
    const QString locals = QStringLiteral("localVariables");
    const QString globalCount = QStringLiteral("negativeGlobalCount");
    const QString localCount = QStringLiteral("negativeLocalCount");
    const QString looseScripts = QStringLiteral("looseScripts");
    const QString spare = QStringLiteral("spare");
    const std::array<QString, ScriptKind::Count> scriptLists{
        QStringLiteral("systemScripts"), QStringLiteral("spatialScripts"), QStringLiteral("timedScripts"),
        QStringLiteral("itemScripts"), QStringLiteral("critterScripts")};
    // Types.
    const QString flagsEnum = QStringLiteral("fallout.Flags");
    const QString directionEnum = QStringLiteral("fallout.Direction");
    const QString itemClass = QStringLiteral("fallout.Item");
    const QString slotClass = QStringLiteral("fallout.ScriptSlot");
    const QString looseClass = QStringLiteral("fallout.LooseScript");
    const QString leftoversClass = QStringLiteral("fallout.Leftovers");
    const QString spatialClass = QStringLiteral("spatial script");
};

const Names &names();
const Fields &headerFields();
const Fields &objectFields();
/// What only an inventory entry stores. An object on the map has them from where it is.
const Fields &heldFields();
const Fields &slotFields();
/// What a script with no object stores besides.
const Fields &looseSlotFields();
const std::vector<TailLayout> &tailLayouts();

/// For a prototype's subtype. Null when it has no tail.
const TailLayout *tailOfSubtype(int type, int subtype, int version);
/// For a record as it was read. `subtype` is -1 when there is no prototype, and is ignored if it does not fit.
const TailLayout *tailOfLength(int type, int length, int subtype, int version);

/// The classes of objects, which the type filter lists.
const QStringList &objectClasses();
/// The class by the pid alone, which is never that of blockers.
const QString &classOf(Word pid);
const QString &blockerClass();

/// By bit.
const QStringList &flagNames();
QString flagsText(Word flags);
/// Empty when a name is unknown.
std::optional<Word> parseFlags(QStringView text);
/// Unknown names give none.
Word flagsIn(const Properties &properties);
/// Sets or clears some flags.
void setFlags(Properties &properties, Word flags, bool on);
/// An object's flags, with `visible` counted in.
Word flagsOf(const Object &object);

/// Padding and junk as text, without the zeros at its end.
QString leftoverText(std::span<const Word> words);
std::vector<Word> parseLeftovers(const QString &text);
/// Zero where the text has no word.
void fillLeftovers(const QString &text, std::span<Word> words);

/// `all` also gives those that are at their fallback.
void appendFields(Properties &properties, const Fields &fields, std::span<const Word> words, bool all = false);

/// Collects what a MAP cannot hold.
class Faults {
public:
    /// Asked for only when there is a fault.
    std::function<QString()> place;

    void add(const QString &cause);
    const QStringList &all() const { return m_all; }

    /// A whole number within the bounds, else a fault and the fallback.
    Word number(const Property *property, Word fallback, qint64 lowest = std::numeric_limits<Word>::min(),
                qint64 highest = std::numeric_limits<quint32>::max());
    /// The reverse of appendFields().
    void readFields(const Properties &properties, const Fields &fields, std::span<Word> words);

private:
    QStringList m_all;
};

constexpr Word packPosition(int hex, int elevation, int orientation)
{
    return static_cast<Word>(static_cast<quint32>(elevation) << 29 | static_cast<quint32>(orientation << 26 | hex));
}
constexpr int packedHex(Word position) { return position & 0x3FFFFFF; }
constexpr int packedOrientation(Word position) { return position >> 26 & 7; }
constexpr int packedElevation(Word position) { return position >> 29 & 7; }

/// The members of a class or the items of a list; none when it is absent.
const Properties &membersOf(const Properties &properties, const QString &name);
/// findProperty() for the names above, which is called some twenty times an object.
inline const Property *named(const Properties &properties, const QString &name)
{
    for (const Property &property : properties) {
        if (property.name.size() == name.size() && property.name == name)
            return &property;
    }
    return nullptr;
}
inline Word wordOf(const Properties &properties, const QString &name, Word fallback = 0)
{
    const Property *property = named(properties, name);
    return property ? static_cast<Word>(property->toInt()) : fallback;
}
/// A word at 0 is left out.
void setWord(Properties &properties, const QString &name, Word value);
/// A member of the class property `owner`, which is made if need be.
void setMember(Properties &properties, const QString &owner, const QString &member, Word value);

} // namespace lozenge::fallout
