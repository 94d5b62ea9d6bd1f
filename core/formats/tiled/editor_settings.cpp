// The model has no use for Tiled's editor settings. Naming their parts lets their fields cross between XML and JSON.
#include "core/formats/tiled/parts.h"

namespace lozenge::tiled {
namespace {

// Facts of a map or tileset: the FileRef of its last export, which has to follow when the file moves.
constexpr std::string_view kExportPath = "export-path";
constexpr std::string_view kExportAsWritten = "export-as-written";

} // namespace

void readEditorSettings(Element &root)
{
    FileRef target;
    root.child("editorsettings", [&](Element &settings) {
        settings.child("chunksize", [](Element &) {});
        settings.child("export", [&](Element &last) {
            if (const std::string_view written = last.peekText("target"); !written.empty() && written != ".")
                last.path("target", target);
        });
    });
    if (target.empty())
        return;
    root.fact(kExportPath, target.path.toStdString());
    root.fact(kExportAsWritten, target.written.toStdString());
}

void writeEditorSettings(Draft &root, const ForeignData &form)
{
    const FileRef target{toQString(factOf(form, kExportPath)), toQString(factOf(form, kExportAsWritten))};
    root.child("editorsettings", root.has("editorsettings"), [target](Draft &settings) {
        settings.child("chunksize", settings.has("chunksize"), [](Draft &) {});
        settings.child("export", settings.has("export"), [target](Draft &last) {
            if (!target.empty())
                last.path("target", target);
        });
    });
}

} // namespace lozenge::tiled
