#include "app/cli/git_commands.h"

#include "core/base/tr.h"
#include "core/formats/conflict_file.h"
#include "core/formats/file_io.h"
#include "core/formats/image_file.h"
#include "core/merge/change_marks.h"
#include "core/merge/repository.h"
#include "core/merge/version_files.h"
#include "core/project/library.h"
#include "widgets/canvas/marks.h"

#include <QPainter>

#include <ranges>

namespace lozenge::cli {
namespace {

/// The changed part of the map, before on the left and after on the right.
QImage pictureOf(const Comparison &comparison, const Map &after, const View &view)
{
    constexpr double kLongestSide = 2048;
    constexpr int kGap = 8;
    const ChangeMarks marker(comparison, after, view);
    WorldRect area;
    for (const Change &change : comparison.changes)
        area = area.united(marker.boundsOf(change));
    const WorldRect whole = pictureBounds(after, view);
    area = area.empty() ? whole : area.grown(4.0 * after.spec.cellWidth).intersected(whole.united(area));
    const double scale = std::min(1.0, kLongestSide / std::max({area.width(), area.height(), 1.0}));
    const QSize size = QSizeF(area.width() * scale, area.height() * scale).toSize().expandedTo({1, 1});
    std::vector<Mark> marks;
    for (const Change &change : comparison.changes)
        marker.append(marks, change, area);

    QImage picture(2 * size.width() + kGap, size.height(), QImage::Format_ARGB32_Premultiplied);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    for (const Map *map : {&comparison.before, &after}) {
        QImage half(size, picture.format());
        half.fill(Qt::transparent);
        Scene(*map).draw(half, half.rect(), {scale, std::llround(area.left * scale), std::llround(area.top * scale)},
                         {view});
        if (QPainter over(&half); map == &after)
            paintMarks(over, {area.centre(), scale, 0, {area.width() * scale, area.height() * scale}}, marks);
        painter.drawImage(map == &after ? size.width() + kGap : 0, 0, half);
    }
    return picture;
}

/// Of a tileset, the sheet or the images in a row would say less than the lines do.
Result<> writePicture(const Comparison &comparison, const Version &after, const QString &path)
{
    if (after.isTileset)
        return failure(Tr::tr("--png shows maps, not tilesets"));
    if (!path.endsWith(u".png", Qt::CaseInsensitive))
        return failure(Tr::tr("the picture's name must end in .png"), path);
    View view;
    for (const Change &change : comparison.changes | std::views::reverse) {
        if (const int elevation = placeLayer(after.map, {}, change.layerId).elevation; elevation >= 0)
            view.elevation = elevation;
    }
    return writeFile(path, encodeImage({.pixels = pictureOf(comparison, after.map, view)}));
}

/// Git names the file, and then gives each side's bytes, hash and mode; for a renamed file also its new name.
int diffForGit(const QStringList &arguments, const LoadOptions &options)
{
    const QString name = arguments.value(7, arguments[0]);
    print(oneLine(arguments.size() > 7 ? arguments[0] + QStringLiteral(" → ") + name : name) + u'\n');
    QStringList lines{Tr::tr("not merged yet")};
    if (arguments.size() >= 7 && (arguments[2] == u"." || arguments[5] == u".")) {
        lines = {arguments[2] == u"." ? Tr::tr("added") : Tr::tr("removed")};
    } else if (arguments.size() >= 7) {
        const auto versions = loadVersions({{arguments[1], arguments[0]}, {arguments[4], name}}, options);
        lines = versions ? summarize(compareMaps(versions->front().map, versions->back().map).changes)
                         : QStringList{Tr::tr("cannot be compared: %1").arg(versions.error().message())};
    }
    for (const QString &line : lines.isEmpty() ? QStringList{Tr::tr("no change in meaning")} : lines)
        print("    " + oneLine(line) + u'\n');
    return kDone;
}

int runDiff(const QCommandLineParser &parser)
{
    const QStringList paths = parser.positionalArguments();
    const LoadOptions options{.gameFolders = parser.values("game-data"), .library = std::make_shared<Library>()};
    if (parser.isSet("git"))
        return diffForGit(paths, withoutImages(options));
    if (paths.size() != 2)
        return wrongUsage(Tr::tr("diff takes two files, or with --git the arguments of git's diff driver"));
    const auto versions = loadVersions({{paths[0], paths[0]}, {paths[1], paths[1]}},
                                       parser.isSet("png") ? options : withoutImages(options));
    if (!versions)
        return fail(versions.error());
    const Comparison comparison = compareMaps(versions->front().map, versions->back().map);
    for (const QString &line : summarize(comparison.changes))
        print(oneLine(line) + u'\n');
    if (const Result<> drawn =
            parser.isSet("png") ? writePicture(comparison, versions->back(), parser.value("png")) : Result<>();
        !drawn)
        return fail(drawn.error());
    return comparison.changes.empty() ? kDone : kFailed;
}

int runMerge(const QCommandLineParser &parser)
{
    const QStringList paths = parser.positionalArguments();
    const QString place = parser.isSet("path") ? parser.value("path") : paths[1];
    const Result<std::vector<Change>> conflicts =
        mergeFiles(paths[0], paths[1], paths[2], place, {.gameFolders = parser.values("game-data")});
    if (!conflicts)
        return fail(conflicts.error());
    if (conflicts->empty())
        return kDone;
    for (const QString &line : summarize(*conflicts))
        warn(Tr::tr("conflict (theirs → ours) in %1: %2").arg(place, line));
    return fail({Tr::tr("it has our side of these; open it in Lozenge to settle them. Theirs is in %1")
                     .arg(QFileInfo(conflictFileOf(place)).fileName()),
                 place});
}

int runSetupGit(const QCommandLineParser &parser)
{
    const Result<GitSetup> setup = planGitSetup(parser.positionalArguments().value(0, "."), programForGit());
    if (!setup)
        return fail(setup.error());
    print((setup->empty() ? Tr::tr("The repository is set up already.") : setup->text()) + u'\n');
    const Result<> written = parser.isSet("dry-run") ? Result<>() : setup->write();
    return written ? kDone : fail(written.error());
}

} // namespace

Command diffCommand()
{
    return {
        "diff",
        "OLD NEW [--png OUT]",
        QT_TRANSLATE_NOOP("lozenge::Tr", "Say what changed in a map or tileset. The status is 0 if they mean the same"),
        1,
        9,
        {{"png", Tr::tr("Also draw the changed part, before and after."), "OUT"},
         {"git", Tr::tr("Take the arguments of git's diff driver, and always end with status 0.")},
         gameDataOption()},
        runDiff,
        true};
}

Command mergeCommand()
{
    return {"merge",
            "BASE OURS THEIRS [--path NAME]",
            QT_TRANSLATE_NOOP("lozenge::Tr", "Merge two lines of changes into OURS. The status is 1 on conflicts"),
            3,
            3,
            {{"path", Tr::tr("The file's real place, when the three are copies elsewhere."), "NAME"}, gameDataOption()},
            runMerge};
}

Command setupGitCommand()
{
    return {"setup-git",
            "[FOLDER] [--dry-run]",
            QT_TRANSLATE_NOOP("lozenge::Tr", "Have git compare and merge this repository's maps with Lozenge"),
            0,
            1,
            {{"dry-run", Tr::tr("Only show what would be written.")}},
            runSetupGit};
}

} // namespace lozenge::cli
