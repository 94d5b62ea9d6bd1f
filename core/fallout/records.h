// A MAP file word for word, and the way between it and bytes.
#pragma once

#include "core/base/result.h"
#include "core/fallout/layout.h"

#include <array>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

namespace lozenge::fallout {

using Word = qint32;

inline constexpr qint64 kMaxMapBytes = qint64{96} << 20; ///< Room for a million objects.
inline constexpr int kMaxListLength = 100'000;           ///< Of variables, and of each kind of script.
inline constexpr int kMaxNesting = 16;                   ///< Inventories within inventories.

struct HeaderWord {
    enum : std::uint8_t {
        Version,
        Name,
        StartHex = Name + 4,
        StartElevation,
        StartOrientation,
        LocalCount,
        Script,
        Flags,
        Darkness,
        GlobalCount,
        MapNumber,
        LastVisit,
        Spare,
        Count = Spare + 44
    };
};

struct ObjectWord {
    enum : std::uint8_t {
        Id,
        Hex,
        ShiftX,
        ShiftY,
        ScreenX,
        ScreenY,
        Frame,
        Orientation,
        Fid,
        Flags,
        Elevation,
        Pid,
        CombatId,
        LightRadius,
        LightStrength,
        Outline,
        Sid,
        ScriptLine,
        InventoryCount,
        Capacity,
        Pointer,
        State,
        Count
    };
};

/// A file holds both of `Where` and `Radius` for a spatial script, only `Where` (a time) for a timed one, and
/// neither for the others.
struct SlotWord {
    enum : std::uint8_t {
        Sid,
        Link,
        Where,
        Radius,
        Flags,
        Line,
        Pointer,
        OwnerId,
        FirstLocal,
        LocalCount,
        ReturnValue,
        Action,
        Parameter,
        ActionInUse,
        Override,
        Unknown1,
        Amount,
        Unknown2,
        Count
    };
};

/// The top byte of a pid.
struct ObjectType {
    enum : std::uint8_t { Item, Critter, Scenery, Wall, Tile, Misc, Count };
};

struct ItemSubtype {
    enum : std::uint8_t { Armour, Container, Drug, Weapon };
};

/// The top byte of a sid.
struct ScriptKind {
    enum : std::uint8_t { System, Spatial, Timed, Item, Critter, Count };
};

inline constexpr Word kUsualStartHex = 20100;
inline constexpr Word kSavedGameFlag = 1;
constexpr Word noSquaresFlag(int elevation) { return 2 << elevation; }

inline constexpr Word kHiddenFlag = 0x1;
inline constexpr Word kFlatFlag = 0x8;
inline constexpr Word kNoBlockFlag = 0x10;
inline constexpr Word kLightFlag = 0x20;
inline constexpr Word kMultiHexFlag = 0x800;
inline constexpr Word kTranslucencyFlags = 0xFC000;
inline constexpr Word kLeftHandFlag = 0x1000000;
inline constexpr Word kRightHandFlag = 0x2000000;
inline constexpr Word kWornFlag = 0x4000000;
inline constexpr Word kHeldFlags = kLeftHandFlag | kRightHandFlag | kWornFlag;
inline constexpr Word kLightPassesFlag = 0x20000000;
inline constexpr Word kSeenFlag = 0x40000000;
inline constexpr Word kShotsPassFlag = std::numeric_limits<Word>::min();

inline constexpr Word kFullLight = 65536;
inline constexpr int kMaxLightRadius = 8;

inline constexpr Word kJunkPid = -1;
inline constexpr Word kScrollBlockerPid = 0x0500000C;
inline constexpr Word kFirstExitGridPid = 0x05000010;
inline constexpr int kExitGridKinds = 8;

constexpr int topByte(Word id) { return id >> 24; }
constexpr int serialOf(Word id) { return id & 0xFFFFFF; }
constexpr bool isPid(Word pid) { return pid > 0 && topByte(pid) < ObjectType::Count && serialOf(pid) > 0; }
constexpr bool isExitGrid(Word pid) { return pid >= kFirstExitGridPid && pid < kFirstExitGridPid + kExitGridKinds; }
/// Only for these does the length of a record depend on the prototype.
constexpr bool hasSubtype(Word pid) { return topByte(pid) == ObjectType::Item || topByte(pid) == ObjectType::Scenery; }

struct ObjectRecord {
    std::array<Word, ObjectWord::Count> words{};
    std::vector<Word> tail;
    Word quantity = 1; ///< In an inventory.
    std::vector<ObjectRecord> inventory;
};

using ScriptSlot = std::array<Word, SlotWord::Count>;

/// Scripts are stored in whole blocks, so the last block is padded with whatever was in memory.
struct ScriptList {
    static constexpr int kBlockSlots = 16;
    static constexpr int blocksFor(int count) { return (count + kBlockSlots - 1) / kBlockSlots; }

    std::vector<ScriptSlot> used;
    std::vector<ScriptSlot> padding;
    std::vector<Word> trailers; ///< Two for each block: the slots in use, and junk.
};

struct ElevationRecord {
    /// By square number, with flag bits. Both are empty when the header says that there are no squares.
    std::vector<quint16> floor;
    std::vector<quint16> roof;
    std::vector<ObjectRecord> objects;
};

struct MapRecord {
    std::array<Word, HeaderWord::Count> header{};
    std::vector<Word> globals;
    std::vector<Word> locals;
    std::array<ElevationRecord, kElevations> elevations;
    std::array<ScriptList, ScriptKind::Count> scripts;
};

/// The words after the record of an item or a piece of scenery, by its prototype. Empty when that is not at hand.
using TailOracle = std::function<std::optional<int>(Word pid, int version)>;

/// Of bytes that are not compressed. The oracle is asked only if the file alone does not settle the lengths.
Result<MapRecord> parseRecords(QByteArrayView bytes, const TailOracle &oracle = {});
QByteArray serializeRecords(const MapRecord &map);

} // namespace lozenge::fallout
