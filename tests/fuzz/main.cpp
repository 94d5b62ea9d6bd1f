// libFuzzer targets for the parsers that are our own:  lozenge-fuzz --target=NAME [libFuzzer's options] CORPUS
// The target's seeds are first written into the corpus folder.
#include "core/fallout/fallout_file.h"
#include "core/fallout/game/dat_archive.h"
#include "core/fallout/game/frm.h"
#include "core/formats/points/point_list.h"
#include "core/formats/tiled/cell_codec.h"
#include "core/formats/tiled/syntax/syntax.h"
#include "core/formats/tiled/tiled_file.h"
#include "tests/support/fallout_inputs.h"

#include "core/exports/built_in_formats.h"
#include <QDir>
#include <QDirIterator>
#include <QLoggingCategory>

namespace {

using namespace lozenge;

constexpr auto kCases = LOZENGE_SOURCE_DIR "/tests/cases";

void require(bool holds, const QString &what)
{
    if (!holds)
        qFatal("%s", qPrintable(what));
}

/// The first three bytes choose the encoding and the size. Compressed data comes raw, as base64 would hide it.
void fuzzCells(const QByteArray &input)
{
    if (input.size() < 3)
        return;
    const auto encoding = static_cast<CellEncoding>(static_cast<quint8>(input[0]) % 6);
    const CellRect area{-3, -35, static_cast<quint8>(input[1]) - 3, static_cast<quint8>(input[2]) - 35};
    const QByteArray text = tiled::isCompressed(encoding) ? input.mid(3).toBase64() : input.mid(3);
    tiled::CellDecoder decoder;
    TileData cells;
    try {
        if (encoding < CellEncoding::Base64)
            decoder.readNumbers(tiled::viewOf(text), area, cells);
        else
            decoder.readBase64(tiled::viewOf(text), encoding, area, cells);
    } catch (const Error &) {
        return;
    }
    QByteArray printed;
    const ByteSink sink = [&](QByteArrayView bytes) { return !printed.append(bytes).isNull() || bytes.isEmpty(); };
    tiled::Output out(sink);
    tiled::printNumbers(out, cells, area, tiled::spacingOf(tiled::viewOf(text), area.width(), {"", ",", ",", ""}));
    out.flush();
    TileData again;
    decoder.readNumbers(tiled::viewOf(printed), area, again);
    require(again == cells, "the cells changed");
}

QByteArrayList cellSeeds()
{
    TileData cells;
    cells.set({1, 1}, kFlipHorizontal | 7);
    QByteArrayList seeds{QByteArray::fromHex("000602") + "\n0,0,0,0,0,12,\n2147483651, 4 ,-1,7.0,1234567,0\n"};
    for (char encoding = 2; encoding <= 5; ++encoding) {
        const QByteArray bytes = tiled::packCells(cells, {0, 0, 5, 4}, static_cast<CellEncoding>(encoding));
        seeds.append(encoding + QByteArray("\5\4") + (encoding == 2 ? bytes.toBase64() : bytes));
    }
    return seeds;
}

/// Empty when it is too long to be worth the time.
QByteArray printedMap(const Map &map, const QString &path)
{
    QByteArray text;
    const ByteSink sink = [&](QByteArrayView bytes) { return text.append(bytes).size() < 200'000; };
    return tiled::printMap(map, path, sink) ? text : QByteArray();
}

QString besideTheCases(const QString &suffix) { return QString::fromUtf8(kCases) + "/every-feature/fuzz." + suffix; }

/// Whatever opens is saved, in both syntaxes, as a file that opens too and that a second save does not change.
void fuzzTiled(const QByteArray &input)
{
    const Result<Map> map = tiled::parseMap(input, besideTheCases("in"));
    if (!map || qint64{map->width} * map->height > 10'000)
        return;
    for (const QString &path : {besideTheCases("tmx"), besideTheCases("tmj")}) {
        lossesOnSaving(*map, path);
        const QByteArray saved = printedMap(*map, path);
        if (saved.isEmpty())
            continue;
        const Result<Map> again = tiled::parseMap(saved, path);
        require(again.has_value(), again ? QString() : again.error().message() + u'\n' + saved);
        const QByteArray resaved = printedMap(*again, path);
        require(resaved == saved, "a second save differs\n" + saved + "\n----\n" + resaved);
    }
}

QByteArrayList tiledSeeds(const QString &suffix)
{
    QByteArrayList seeds;
    for (QDirIterator files(kCases, {"*.tmx", "*.tmj", "old.json"}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        const QString path = files.next();
        Result<Map> map = loadMap(path);
        if (!map || map->width > 100)
            continue;
        seeds.append(printedMap(*map, QFileInfo(path).path() + "/seed." + suffix));
        for (MapTileset &entry : map->tilesets)
            entry.tileset.edit().source = {};
        seeds.append(printedMap(*map, besideTheCases(suffix)));
    }
    return seeds;
}

void fuzzFalloutMap(const QByteArray &input)
{
    const Result<Map> map = fallout::readMap(input, {}, {});
    if (!map)
        return;
    fallout::problems(*map);
    if (const Result<QByteArray> saved = fallout::writeMap(*map, "fuzz.map")) {
        const Result<Map> again = fallout::readMap(*saved, {}, {});
        require(again.has_value(), again ? QString() : again.error().message());
    }
}

QByteArrayList falloutMapSeeds()
{
    QByteArrayList seeds{test::FalloutMapFile().bytes()};
    for (const int version : {19, 20}) {
        test::FalloutMapFile file = test::oddFalloutMap(version);
        seeds.append(file.bytes());
        file.flags = 14; // No squares, which would be nearly all of the file.
        seeds.append(file.bytes());
    }
    return seeds;
}

void fuzzArchive(const QByteArray &input)
{
    if (const Result<fallout::DatArchive> archive = fallout::DatArchive::fromBytes(input)) {
        for (const QString &path : archive->paths().mid(0, 8))
            require(archive->read(path).value_or(QByteArray()).size() <= fallout::DatArchive::kMaxFileBytes,
                    "too large");
    }
}

QByteArrayList archiveSeeds()
{
    const test::NamedFiles files{{"color.pal", "colours, colours, colours"},
                                 {"art/tiles/a.frm", test::frmBytes({2, 2}, 1)}};
    return {test::dat1Bytes(files, 0x20), test::dat1Bytes(files, 0x10), test::dat1Bytes(files, 0x40),
            test::dat2Bytes(files, false), test::dat2Bytes(files, true)};
}

void fuzzPicture(const QByteArray &input)
{
    static const fallout::Palette palette = *fallout::parsePalette(test::paletteBytes());
    const fallout::Palette own = fallout::parsePalette(input).value_or(palette);
    for (int direction = 0; direction < 6; ++direction) {
        if (const Result<fallout::FrmFrame> frame = fallout::parseFrm(input, own, direction, direction / 2))
            require(frame->image.isNull() || frame->image.depth() == 32, "not 32 bits");
    }
}

void fuzzPoints(const QByteArray &input)
{
    for (const WorldPoint point : parsePoints(input).value_or(std::vector<WorldPoint>()))
        require(std::isfinite(point.x) && std::isfinite(point.y), "not finite");
    for (const PickAnswer &answer : parseAnswers(input).value_or(std::vector<PickAnswer>()))
        require(answer.line > 0, "no line");
}

struct FuzzTarget {
    const char *name;
    void (*run)(const QByteArray &);
    QByteArrayList (*seeds)();
};

const FuzzTarget kTargets[] = {
    {"cells", fuzzCells, cellSeeds},
    {"tmx", fuzzTiled, [] { return tiledSeeds("tmx"); }},
    {"tmj", fuzzTiled, [] { return tiledSeeds("tmj"); }},
    {"map", fuzzFalloutMap, falloutMapSeeds},
    {"dat", fuzzArchive, archiveSeeds},
    {"frm", fuzzPicture, [] { return QByteArrayList{test::frmBytes({3, 2}, 1, {1, -2}, 3), test::paletteBytes()}; }},
    {"points", fuzzPoints, [] {
         return QByteArrayList{"x,y\n1.5,-2\n", "\"x\";\"y\";column;row\r\n1,5;2;3;4\r\n", "1\t2\t3\n(4, 5) 6\n",
                               QByteArray::fromHex("fffe31002c003200")};
     }}};

const FuzzTarget *chosen = nullptr;

} // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer declares these.
extern "C" int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    QLoggingCategory::setFilterRules("qt.gui.*=false");
    addBuiltInFormats();
    for (const FuzzTarget &target : kTargets) {
        if (*argc > 2 && (*argv)[1] == "--target=" + QByteArray(target.name))
            chosen = &target;
    }
    require(chosen != nullptr, "usage: lozenge-fuzz --target=cells|tmx|tmj|map|dat|frm|points [OPTION...] CORPUS|FILE");
    const QString corpus = QFile::decodeName((*argv)[*argc - 1]);
    if (!QFileInfo(corpus).isFile() && QDir().mkpath(corpus)) {
        int index = 0;
        for (const QByteArray &seed : chosen->seeds())
            require(writeFile(corpus + "/seed-" + QString::number(++index), seed).has_value(), "cannot write a seed");
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size)
{
    chosen->run(QByteArray(reinterpret_cast<const char *>(data), static_cast<qsizetype>(size)));
    return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
