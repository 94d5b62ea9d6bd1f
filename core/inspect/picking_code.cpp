#include "core/inspect/picking_code.h"

#include "core/inspect/block_picking_code.h"
#include "core/inspect/formulas.h"
#include "core/inspect/picking_steps.h"

#include <QRegularExpression>

namespace lozenge {
namespace {

enum class Naming : std::uint8_t { Camel, Pascal, Snake };

/// How one language spells each kind of step.
struct Syntax {
    const char *id;
    const char *title;
    Naming naming = Naming::Camel;
    const char *file = "%1";
    int depth = 0; ///< Of the functions within the file.
    const char *indent = "    ";
    const char *comment = "// ";
    const char *function;                ///< Of a name, parameters and, where the language says it, a type.
    std::array<const char *, 4> types{}; ///< By CodeFunction::Returns.
    const char *wholeParameter = "";
    const char *realParameter = "";
    const char *whole;
    const char *real;
    const char *statementEnd = ";";
    const char *branch = "if (%1) {";
    const char *blockEnd = "}";
    const char *floor;
    const char *abs;
    bool wordyLogic = false;
    const char *cellResult;
    const char *pixelResult;
    const char *check; ///< Of a call, a column and a row.
};

constexpr std::array kSyntaxes{
    Syntax{.id = "cpp",
           .title = "C++",
           .file = "#include <cmath>\n\nstruct Cell { int column, row; };\nstruct Pixel { double x, y; };\n\n"
                   "inline int floorToInt(double value) { return static_cast<int>(std::floor(value)); }\n\n%1",
           .function = "inline %3 %1(%2)\n{",
           .types = {"Cell", "Pixel", "int", "double"},
           .wholeParameter = "int ",
           .realParameter = "double ",
           .whole = "int ",
           .real = "double ",
           .floor = "floorToInt(",
           .abs = "std::abs(",
           .cellResult = "{column, row}",
           .pixelResult = "{x, y}",
           .check = "{ Cell cell = %1; assert(cell.column == %2 && cell.row == %3); }"},
    Syntax{.id = "csharp",
           .title = "C#",
           .naming = Naming::Pascal,
           .file = "using System;\n\npublic static class MapGrid\n{\n%1}\n",
           .depth = 1,
           .function = "public static %3 %1(%2)\n{",
           .types = {"(int Column, int Row)", "(double X, double Y)", "int", "double"},
           .wholeParameter = "int ",
           .realParameter = "double ",
           .whole = "int ",
           .real = "double ",
           .floor = "(int)Math.Floor(",
           .abs = "Math.Abs(",
           .cellResult = "(column, row)",
           .pixelResult = "(x, y)",
           .check = "System.Diagnostics.Debug.Assert(MapGrid.%1.Equals((%2, %3)));"},
    Syntax{.id = "gdscript",
           .title = "GDScript",
           .naming = Naming::Snake,
           .indent = "\t",
           .comment = "# ",
           .function = "static func %1(%2) -> %3:",
           .types = {"Vector2i", "Vector2", "int", "float"},
           .wholeParameter = ": int",
           .realParameter = ": float",
           .whole = "var ",
           .real = "var ",
           .statementEnd = "",
           .branch = "if %1:",
           .blockEnd = "",
           .floor = "floori(",
           .abs = "abs(",
           .wordyLogic = true,
           .cellResult = "Vector2i(column, row)",
           .pixelResult = "Vector2(x, y)",
           .check = "assert(%1 == Vector2i(%2, %3))"},
    Syntax{.id = "javascript",
           .title = "JavaScript",
           .function = "function %1(%2) {",
           .whole = "let ",
           .real = "const ",
           .floor = "Math.floor(",
           .abs = "Math.abs(",
           .cellResult = "{ column, row }",
           .pixelResult = "{ x, y }",
           .check = "{ const cell = %1; console.assert(cell.column === %2 && cell.row === %3); }"},
    Syntax{.id = "lua",
           .title = "Lua",
           .comment = "-- ",
           .function = "local function %1(%2)",
           .whole = "local ",
           .real = "local ",
           .statementEnd = "",
           .branch = "if %1 then",
           .blockEnd = "end",
           .floor = "math.floor(",
           .abs = "math.abs(",
           .wordyLogic = true,
           .cellResult = "column, row",
           .pixelResult = "x, y",
           .check = "do local column, row = %1; assert(column == %2 and row == %3) end"},
    Syntax{.id = "python",
           .title = "Python",
           .naming = Naming::Snake,
           .file = "import math\n\n%1",
           .comment = "# ",
           .function = "def %1(%2) -> %3:",
           .types = {"tuple[int, int]", "tuple[float, float]", "int", "float"},
           .wholeParameter = ": int",
           .realParameter = ": float",
           .whole = "",
           .real = "",
           .statementEnd = "",
           .branch = "if %1:",
           .blockEnd = "",
           .floor = "math.floor(",
           .abs = "abs(",
           .wordyLogic = true,
           .cellResult = "column, row",
           .pixelResult = "x, y",
           .check = "assert %1 == (%2, %3)"},
};

const Syntax &syntaxOf(const QString &language)
{
    const auto found = std::ranges::find_if(kSyntaxes, [&](const Syntax &each) { return language == each.id; });
    return found == kSyntaxes.end() ? kSyntaxes.front() : *found;
}

QString translate(const Syntax &syntax, QString text)
{
    text.replace("floor(", syntax.floor).replace("abs(", syntax.abs);
    if (syntax.wordyLogic)
        text.replace("&&", "and").replace("||", "or");
    if (syntax.naming == Naming::Snake)
        text = text.replace(QRegularExpression("([A-Z])"), "_\\1").toLower();
    return text;
}

QString functionName(const Syntax &syntax, const QString &name)
{
    return syntax.naming == Naming::Pascal ? name.first(1).toUpper() + name.sliced(1) : translate(syntax, name);
}

QString signature(const Syntax &syntax, const CodeFunction &function)
{
    QStringList parameters;
    for (const QString &name : function.wholeParameters + function.realParameters) {
        const QString type = function.wholeParameters.contains(name) ? syntax.wholeParameter : syntax.realParameter;
        parameters.append(type.startsWith(u':') ? translate(syntax, name) + type : type + name);
    }
    return QString(syntax.function)
        .replace("%3", syntax.types[static_cast<std::size_t>(function.returns)])
        .arg(functionName(syntax, function.name), parameters.join(", "));
}

QString spell(const Syntax &syntax, const CodeFunction &function)
{
    QString code;
    int depth = syntax.depth;
    const auto write = [&](const QString &lines) {
        for (const QString &line : lines.split(u'\n', Qt::SkipEmptyParts))
            code += QString(syntax.indent).repeated(depth) + line + u'\n';
    };
    write(syntax.comment + function.summary);
    write(signature(syntax, function));
    ++depth;
    for (const CodeStep &step : function.steps) {
        const QString assignment = step.name + " = " + translate(syntax, step.text) + syntax.statementEnd;
        switch (step.kind) {
        case CodeStep::Kind::Comment:
            write(syntax.comment + step.text);
            break;
        case CodeStep::Kind::Real:
            write(syntax.real + assignment);
            break;
        case CodeStep::Kind::Whole:
            write(syntax.whole + assignment);
            break;
        case CodeStep::Kind::Assign:
            write(assignment);
            break;
        case CodeStep::Kind::If:
            write(QString(syntax.branch).arg(translate(syntax, step.text)));
            ++depth;
            break;
        case CodeStep::Kind::End:
            --depth;
            write(syntax.blockEnd);
            break;
        }
    }
    const std::array results{syntax.cellResult, syntax.pixelResult, "steps", "key"};
    write(QString("return ") + results[static_cast<std::size_t>(function.returns)] + syntax.statementEnd);
    --depth;
    write(syntax.blockEnd);
    return code;
}

} // namespace

std::vector<CodeLanguage> codeLanguages()
{
    std::vector<CodeLanguage> languages;
    languages.reserve(kSyntaxes.size());
    for (const Syntax &syntax : kSyntaxes)
        languages.push_back({syntax.id, syntax.title});
    return languages;
}

QString pickingCode(const GameLayer &layer, const QString &language)
{
    const Syntax &syntax = syntaxOf(language);
    QStringList functions;
    for (const CodeFunction &function : {pixelToCellSteps(layer), cellToPixelSteps(layer), neighbourSteps(layer.grid),
                                         distanceSteps(layer.grid), depthKeySteps(layer.grid)})
        functions.append(spell(syntax, function));
    if (layer.blocks.levels > 0)
        functions.append(blockPickingCode(layer, language));
    return QString(syntax.file).arg(functions.join(u'\n'));
}

QString pickingTestCase(const GameLayer &layer, const QString &language, WorldPoint point, WorldPoint camera)
{
    const Syntax &syntax = syntaxOf(language);
    const CodeFunction function = pixelToCellSteps(layer);
    const QStringList arguments{exactNumber(point.x), exactNumber(point.y), exactNumber(camera.x),
                                exactNumber(camera.y)};
    const QString call =
        functionName(syntax, function.name) + u'(' + arguments.first(function.realParameters.size()).join(", ") + u')';
    // The call is that for level ground.
    const Cell cell = pickAs(Picker::NoHeight, layer, point);
    return QString(syntax.check).arg(call, QString::number(cell.column), QString::number(cell.row)) + u'\n';
}

} // namespace lozenge
