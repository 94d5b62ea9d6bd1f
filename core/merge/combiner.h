// The one walk over three versions of a map. Comparing, reverting and merging differ only in what they answer.
#pragma once

#include "core/merge/change.h"
#include "core/merge/likeness.h"

#include <functional>

namespace lozenge::merge {

/// A part of each version. A pointer is null where that version lacks it.
template <class T>
struct Three {
    const T *base = nullptr;
    const T *ours = nullptr;
    const T *theirs = nullptr;

    /// Of what all three have, or that both sides added: it then started from nothing.
    template <class Member, class Owner>
    Three<Member> operator[](Member Owner::*member) const
    {
        static const T blank{};
        return {&((base ? *base : blank).*member), &(ours->*member), &(theirs->*member)};
    }
};

/// Starts from our side, and takes whatever only theirs changed. The judge is asked about the rest.
class Combiner {
public:
    /// True takes theirs. For cells it may narrow the change to those that it wants.
    using Judge = std::function<bool(Change &)>;
    enum class Asks : std::uint8_t { Conflicts, OurChanges };

    Combiner(Asks asks, Judge judge) : m_asks(asks), m_judge(std::move(judge)) {}

    /// The versions must be aligned. Without `keepsOrder` the order of objects means nothing.
    Map combine(const Three<Map> &maps, bool keepsOrder);

private:
    /// The subject, ids and owner of a change, with the part so far.
    using Place = Change;
    using Ids = std::vector<int>;
    struct LayerTable;

    bool takesTheirs(bool oursChanged, bool theirsChanged, const std::function<Change()> &describe) const;
    static Place within(Place place, const QString &part);

    /// Says whether it took theirs.
    template <class T>
    bool value(const Place &place, const QString &name, Three<T> parts, T &out, Change::Kind kind = {}) const
    {
        if (same(*parts.ours, *parts.theirs))
            return false;
        const bool takes = takesTheirs(!same(*parts.base, *parts.ours), !same(*parts.base, *parts.theirs), [&] {
            Change change = within(place, name);
            change.kind = kind;
            change.before = spell(*parts.theirs);
            change.after = spell(*parts.ours);
            return change;
        });
        if (takes)
            out = *parts.theirs;
        return takes;
    }

    /// For what only one side has: the version to keep, or null. `isKept(base, side)` says that it was left alone.
    template <class T, class IsKept>
    const T *oneSided(Place place, Three<T> parts, IsKept isKept) const
    {
        const T *present = parts.ours ? parts.ours : parts.theirs;
        const bool isTouched = !parts.base || !isKept(*parts.base, *present);
        const bool wasRemoved = parts.base != nullptr;
        place.kind = parts.ours ? Change::Kind::Added : Change::Kind::Removed;
        (parts.ours ? place.after : place.before) = spell(*present);
        const auto describe = [&place] { return place; };
        return takesTheirs(parts.ours ? isTouched : wasRemoved, parts.ours ? wasRemoved : isTouched, describe)
            ? parts.theirs
            : parts.ours;
    }

    template <class Key, class T, class Both>
    void keyed(const Place &place, const QString &noun, Three<QMap<Key, T>> maps, QMap<Key, T> &out, Both both) const;
    void properties(const Place &place, Three<Properties> lists, Properties &out) const;
    void unknownParts(const Place &place, Three<ForeignData> forms, ForeignData &out) const;
    /// `ranks` puts what the two sides added at one place in an order that does not depend on which side is ours.
    Ids order(const Place &place, Three<Ids> lists, const QSet<int> &members,
              const std::function<bool(int, int)> &ranks) const;

    void tileset(const Place &place, Three<Tileset> sets, Tileset &out) const;
    void tile(const Place &place, Three<Tile> tiles, Tile &out) const;
    void tilesets(const Three<Map> &maps, Map &out) const;

    void layers(const Three<Map> &maps, Map &out) const;
    void layerFields(const Place &place, Three<Layer> sides, Layer &out) const;
    void cells(Place place, Three<TileData> sides, TileData &out) const;
    void objects(const Three<Map> &maps, LayerTable &table) const;
    void objectFields(const Place &place, Three<Object> sides, Object &out) const;
    bool isUntouched(const Layer &base, const Layer &side) const;

    Asks m_asks;
    Judge m_judge;
    std::shared_ptr<const Game> m_game;
    bool m_keepsOrder = true;
};

} // namespace lozenge::merge
