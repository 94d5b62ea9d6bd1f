// What the subcommands share.
#pragma once

#include "core/base/result.h"
#include "core/map/map.h"

#include <QCommandLineParser>

#include <functional>

namespace lozenge {
struct ExportRequest;
}

namespace lozenge::cli {

inline constexpr int kDone = 0;
inline constexpr int kFailed = 1;
inline constexpr int kWrongUsage = 2;

struct Command {
    const char *name;
    const char *arguments; ///< As the usage line shows them.
    const char *summary;
    int minArguments;
    int maxArguments;
    QList<QCommandLineOption> options;
    int (*run)(const QCommandLineParser &parser);
    bool needsFonts = false;
};

Command newCommand();
Command infoCommand();
Command convertCommand();
Command renderCommand();
Command exportCommand();
Command pickCommand();
Command checkCommand();
Command moveCommand();
Command automapCommand();
std::vector<Command> commands();

/// Standard output, as UTF-8. No line break is added.
void print(const QString &text);
/// With control characters spelled out, so that a name can neither fake a line nor steer the terminal.
QString oneLine(const QString &text);
/// These write a line to standard error. The last two return the exit status.
void warn(const QString &message);
int fail(const Error &error);
int wrongUsage(const QString &message);

/// Where a file's name may be, it stands for standard input or output.
inline constexpr QLatin1StringView kStandardStream{"-"};
/// To its end. The path may also be a pipe's.
Result<QByteArray> readInput(const QString &path);
/// Calls write(path) with a file of that suffix that goes to standard output, and returns its exit status.
int writeToOutput(const QString &suffix, const std::function<int(const QString &path)> &write);

struct WholeOption {
    const char *name;
    int *target; ///< Left alone when the option is not given.
    int lowest;
};
Result<> readWholeOptions(const QCommandLineParser &parser, std::initializer_list<WholeOption> options);

/// The option --game-data DIR, which may be repeated.
QCommandLineOption gameDataOption();
/// Its values, if the command has it and they are there.
Result<QStringList> gameFoldersOf(const QCommandLineParser &parser);
/// Loads the map, with --game-data if the command has it.
Result<Map> openMap(const QString &path, const QCommandLineParser &parser);
/// Elevation 0 is always there.
Result<> requireElevation(const Map &map, int elevation);
/// Says what the format leaves out, saves, and returns the exit status.
int saveWithWarnings(const Map &map, const QString &path, const QString &format = {});
/// The option --force, without which an export refuses to replace the map's own files.
QCommandLineOption forceExportOption();
/// Exports the map that the first argument names, and returns the exit status.
int exportWithWarnings(const Map &map, const ExportRequest &request, const QCommandLineParser &parser);

/// Runs the subcommand that the arguments name, or prints the help or version. Empty when they are the editor's.
std::optional<int> runCommandLine(int argc, char **argv);

} // namespace lozenge::cli
