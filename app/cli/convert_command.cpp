#include "app/cli/command.h"
#include "core/base/tr.h"
#include "core/exports/export_map.h"

#include <QFileInfo>

namespace lozenge::cli {
namespace {

int runConvert(const QCommandLineParser &parser)
{
    const QString target = parser.positionalArguments().at(1);
    const QString suffix = QFileInfo(target).suffix().toLower();
    const std::optional<ExportFormat> format = exportFormatOf(target);
    if (format == ExportFormat::Png)
        return wrongUsage(Tr::tr("%1: use lozenge render for a picture").arg(target));
    if (!format && suffix != u"map" && suffix != u"sav")
        return wrongUsage(Tr::tr("%1: the name has to end in .tmx, .tmj, .json, .map, .sav, .lua or .csv").arg(target));
    if (parser.isSet("embed") && (!format || format == ExportFormat::Csv))
        return wrongUsage(Tr::tr("--embed is for TMX and TMJ"));
    if (parser.isSet("local-ids") && format != ExportFormat::Csv)
        return wrongUsage(Tr::tr("--local-ids is for CSV"));

    const Result<Map> map = openMap(parser.positionalArguments().at(0), parser);
    if (!map)
        return fail(map.error());
    if (format != ExportFormat::Csv && format != ExportFormat::Lua && !parser.isSet("embed"))
        return saveWithWarnings(*map, target);
    const CsvNumbering numbering =
        parser.isSet("local-ids") ? CsvNumbering::WithinTileset : CsvNumbering::AcrossTilesets;
    const int status = exportWithWarnings(*map, {.path = target, .numbering = numbering}, parser);
    if (status == kDone && format == ExportFormat::Csv)
        print(csvFiles(*map, target).join(u'\n') + u'\n');
    return status;
}

} // namespace

Command convertCommand()
{
    return {"convert",
            "IN OUT [--embed]",
            QT_TRANSLATE_NOOP("lozenge::Tr",
                              "Write a map in the format of OUT's suffix: .tmx .tmj .json .map .sav .lua .csv"),
            2,
            2,
            {{"embed", Tr::tr("Embed tilesets and resolve templates in a TMX or TMJ, as Phaser needs.")},
             {"local-ids", Tr::tr("In CSV, number each tile within its own tileset.")},
             forceExportOption(),
             gameDataOption()},
            runConvert};
}

} // namespace lozenge::cli
