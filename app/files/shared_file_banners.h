#pragma once

#include "core/project/library.h"

namespace lozenge {

class Document;
class Workspace;

/// Tells the user of the current tab about the tilesets and templates that it uses, when one is gone or damaged, or
/// was changed both here and by another program.
void installSharedFileBanners(Workspace &workspace);

/// An undo step that gives up the file's unsaved edits. They also become an earlier version.
void loadTheirs(Document &document, const QString &path);

} // namespace lozenge
