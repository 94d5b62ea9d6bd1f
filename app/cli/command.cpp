#include "app/cli/command.h"

#include "app/cli/git_commands.h"
#include "core/base/tr.h"
#include "core/exports/export_map.h"
#include "core/formats/conflict_file.h"
#include "core/formats/map_file.h"
#include "core/map/game.h"

#include <QFile>
#include <QGuiApplication>
#include <QLoggingCategory>
#include <QTemporaryDir>

#include <cstdio>

namespace lozenge::cli {
namespace {

QString usageOf(const Command &command) { return QStringLiteral("lozenge %1 %2").arg(command.name, command.arguments); }

QString overview()
{
    QString text = Tr::tr("Usage:\n  lozenge [FILE...]\n      Open the editor.\n");
    for (const Command &command : commands())
        text += QStringLiteral("  %1\n      %2\n").arg(usageOf(command), Tr::tr(command.summary));
    return text + Tr::tr("\nExit status: 0 done, 1 failed, 2 wrong usage. Each command has --help.\n");
}

QString helpOf(const Command &command)
{
    QString text = Tr::tr("Usage: %1\n%2\n").arg(usageOf(command), Tr::tr(command.summary));
    for (const QCommandLineOption &option : command.options) {
        const QString name = "--" + option.names().constLast() + " " + option.valueName();
        text += QStringLiteral("  %1 %2\n").arg(name.leftJustified(20), option.description());
    }
    return text;
}

int dispatch(const Command &command, QStringList arguments)
{
    QCommandLineParser parser;
    parser.addOptions(command.options);
    parser.addOption(QCommandLineOption(QStringList{"h", "help"}));
    arguments.removeAt(1);
    if (!parser.parse(arguments))
        return wrongUsage(parser.errorText() + u' ' + Tr::tr("Usage: %1").arg(usageOf(command)));
    if (parser.isSet("help")) {
        print(helpOf(command));
        return kDone;
    }
    const qsizetype count = parser.positionalArguments().size();
    if (count < command.minArguments || count > command.maxArguments)
        return wrongUsage(Tr::tr("Usage: %1").arg(usageOf(command)));
    const int status = command.run(parser);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
        return fail({Tr::tr("standard output could not be written")});
    return status;
}

} // namespace

std::vector<Command> commands()
{
    return {newCommand(),   infoCommand(), convertCommand(), renderCommand(), exportCommand(), pickCommand(),
            checkCommand(), moveCommand(), automapCommand(), diffCommand(),   mergeCommand(),  setupGitCommand()};
}

void print(const QString &text)
{
    const QByteArray bytes = text.toUtf8();
    std::fwrite(bytes.constData(), 1, static_cast<std::size_t>(bytes.size()), stdout);
}

QString oneLine(const QString &text)
{
    QString line;
    for (const QChar character : text) {
        if (character.category() == QChar::Other_Control)
            line += "\\x" + QString::number(character.unicode(), 16).rightJustified(2, u'0');
        else
            line += character;
    }
    return line;
}

void warn(const QString &message) { std::fprintf(stderr, "lozenge: %s\n", qUtf8Printable(oneLine(message))); }

int fail(const Error &error)
{
    warn(error.message());
    return kFailed;
}

int wrongUsage(const QString &message)
{
    warn(message);
    return kWrongUsage;
}

Result<QByteArray> readInput(const QString &path)
{
    const bool standard = path == kStandardStream;
    const QString name = standard ? Tr::tr("standard input") : path;
    QFile input(path);
    const bool open = standard ? input.open(stdin, QIODevice::ReadOnly) : input.open(QIODevice::ReadOnly);
    constexpr qsizetype kMostBytes = qsizetype{1} << 30;
    QByteArray bytes;
    constexpr qsizetype kLongestLine = 1 << 20;
    for (QByteArray piece; open && bytes.size() <= kMostBytes && !(piece = input.read(kLongestLine)).isEmpty();) {
        if (piece.size() == kLongestLine && !piece.contains('\n') && !piece.contains('\r'))
            return failure(Tr::tr("a line is longer than the limit of 1 MiB"), name);
        bytes += piece;
    }
    if (input.error() == QFile::NoError && bytes.size() <= kMostBytes)
        return bytes;
    return failure(
        input.error() == QFile::NoError ? Tr::tr("this is longer than the limit of 1 GiB") : input.errorString(), name);
}

int writeToOutput(const QString &suffix, const std::function<int(const QString &path)> &write)
{
    const QTemporaryDir folder;
    QFile file(folder.filePath("output." + suffix));
    if (!folder.isValid())
        return fail({folder.errorString()});
    if (const int status = write(file.fileName()); status != kDone)
        return status;
    QFile output;
    if (!file.open(QIODevice::ReadOnly) || !output.open(stdout, QIODevice::WriteOnly))
        return fail({Tr::tr("this makes several files, so it needs a name and not standard output")});
    while (!file.atEnd() && output.write(file.read(1 << 20)) > 0) {
    }
    return kDone;
}

Result<> readWholeOptions(const QCommandLineParser &parser, std::initializer_list<WholeOption> options)
{
    for (const auto &[name, target, lowest] : options) {
        if (!parser.isSet(name))
            continue;
        bool whole = false;
        *target = parser.value(name).toInt(&whole);
        if (!whole || *target < lowest)
            return failure(Tr::tr("--%1 takes a whole number from %2, not “%3”")
                               .arg(name, QString::number(lowest), parser.value(name)));
    }
    return {};
}

QCommandLineOption gameDataOption()
{
    return {"game-data", Tr::tr("A Fallout game or mod folder. Repeat it, highest priority first."), "DIR"};
}

Result<QStringList> gameFoldersOf(const QCommandLineParser &parser)
{
    const QStringList folders =
        parser.optionNames().contains(u"game-data") ? parser.values("game-data") : QStringList();
    for (const QString &folder : folders) {
        if (!QFile::exists(folder))
            return failure(Tr::tr("there is no such folder"), folder);
    }
    return folders;
}

Result<Map> openMap(const QString &path, const QCommandLineParser &parser)
{
    std::vector<Error> warnings;
    Result<Map> map = gameFoldersOf(parser).and_then(
        [&](const QStringList &folders) { return loadMap(path, {.gameFolders = folders, .warnings = &warnings}); });
    for (const Error &warning : warnings)
        warn(Tr::tr("warning: %1").arg(warning.message()));
    return map;
}

Result<> requireElevation(const Map &map, int elevation)
{
    const int highest = std::max(0, static_cast<int>(elevationsOf(map).size()) - 1);
    if (elevation > highest)
        return failure(Tr::tr("there is no elevation %1; the highest is %2").arg(elevation).arg(highest));
    return {};
}

int saveWithWarnings(const Map &map, const QString &path, const QString &format)
{
    for (const QString &loss : lossesOnSaving(map, path, format))
        warn(Tr::tr("warning: %1").arg(loss));
    const Result<> saved = saveMap(map, path, {.format = format});
    return saved ? kDone : fail(saved.error());
}

QCommandLineOption forceExportOption()
{
    return {"force", Tr::tr("Let an export replace the map itself, or a file that it uses.")};
}

int exportWithWarnings(const Map &map, const ExportRequest &request, const QCommandLineParser &parser)
{
    if (const Result<> settled = requireNoConflicts(parser.positionalArguments().constFirst()); !settled)
        return fail(settled.error());
    const QStringList own = ownFilesAmong(exportTargets(map, request), map, parser.positionalArguments().constFirst());
    if (!own.isEmpty() && !parser.isSet("force"))
        return fail({Tr::tr("this is the map itself or a file that it uses; choose another name, or add --force"),
                     own.constFirst()});
    if (const Result<> written = exportMap(map, request); !written)
        return fail(written.error());
    for (const QString &caveat : exportCaveats(map, request))
        warn(Tr::tr("warning: %1").arg(caveat));
    for (const Error &fault : map.game ? map.game->fileFaults() : std::vector<Error>())
        warn(Tr::tr("warning: %1").arg(fault.message()));
    return kDone;
}

std::optional<int> runCommandLine(int argc, char **argv)
{
    if (argc < 2)
        return {};
    const QString first = QString::fromLocal8Bit(argv[1]);
    if (first == u"--help" || first == u"-h" || first == u"help") {
        print(overview());
        return kDone;
    }
    if (first == u"--version") {
        print("lozenge " LOZENGE_VERSION "\n");
        return kDone;
    }
    for (const Command &command : commands()) {
        if (first != QLatin1StringView(command.name))
            continue;
        // Text needs fonts, and fonts need a platform, but never a display.
        qputenv("QT_QPA_PLATFORM", "offscreen");
        QLoggingCategory::setFilterRules("*.warning=false\n*.info=false");
        std::unique_ptr<QCoreApplication> application;
        if (command.needsFonts)
            application = std::make_unique<QGuiApplication>(argc, argv);
        else
            application = std::make_unique<QCoreApplication>(argc, argv);
        return dispatch(command, QCoreApplication::arguments());
    }
    if (first.startsWith(u"--") || (!first.startsWith(u'-') && !first.contains(u'.') && !QFile::exists(first)))
        return wrongUsage(Tr::tr("there is no command or file “%1”. Try lozenge --help.").arg(first));
    return {};
}

} // namespace lozenge::cli
