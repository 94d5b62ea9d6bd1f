// The edits that the tests of saving and recovery make to a MapFolder's map.
#pragma once

#include "tests/app/window_fixture.h"

#include <QSignalSpy>

namespace lozenge::test {

inline void setFirstCell(WindowFixture &fixture, Gid gid)
{
    fixture.document().edit("Paint", [gid](Map &map) { map.layers.at(0).cells.set({0, 0}, gid); });
}

inline void nameTileset(WindowFixture &fixture, const QString &name)
{
    fixture.document().edit("Rename", [&](Map &map) { map.tilesets.at(0).tileset.edit().name = name; });
}

inline QString tilesetNameIn(const Map &map) { return map.tilesets.at(0).tileset->name; }

inline Autosave &autosaveOf(WindowFixture &fixture)
{
    return fixture.window.files().fileOf(fixture.workspace().editor()).autosave();
}

inline bool waitForRecoveryCopy(WindowFixture &fixture)
{
    return QSignalSpy(&autosaveOf(fixture), &Autosave::written).wait(30'000);
}

/// Opens the work that a crash left, as the welcome screen's Restore does. Null if there is none.
inline Document *restoreAbandonedWork(WindowFixture &fixture, const QString &root)
{
    for (std::unique_ptr<RecoverySlot> &slot : RecoverySlot::abandoned(root)) {
        if (const Result<RecoveredWork> work = slot->read()) {
            fixture.window.files().openRecovered(*work, std::move(slot));
            return &fixture.document();
        }
    }
    return nullptr;
}

} // namespace lozenge::test
