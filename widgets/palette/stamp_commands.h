#pragma once

#include <QString>

#include <functional>

namespace lozenge {

class Workspace;
struct PaletteEntry;

/// Reads its file anew, and gives it to the brush.
void chooseStamp(Workspace &workspace, const PaletteEntry &entry);
/// These ask first, and call `changed` once the folder has.
void saveSelectionAsStamp(Workspace &workspace, const std::function<void()> &changed);
void renameStamp(Workspace &workspace, const PaletteEntry &entry, const std::function<void()> &changed);
void trashStamp(Workspace &workspace, const PaletteEntry &entry, const std::function<void()> &changed);

} // namespace lozenge
