#include "core/edit/new_map.h"
#include "core/edit/terrain/mark_proposal.h"
#include "tests/support/suite.h"

namespace lozenge::test {

class MarkProposalTest : public QObject {
    Q_OBJECT

private slots:
    /// The starter art is painted from its marks, so they are the truth.
    void theStarterArtGivesItsMarksBack()
    {
        for (const GridPreset preset : {GridPreset::Square, GridPreset::Diamond, GridPreset::HexPointy}) {
            const Map map = newMap(preset, {4, 4}, {24, preset == GridPreset::Diamond ? 12 : 24});
            const Tileset &tileset = *map.tilesets.front().tileset;
            for (const TerrainSet &truth : tileset.terrainSets) {
                TerrainSet bare = truth;
                const QList<int> examples = wholeTiles(truth);
                bare.marks.removeIf([&](auto entry) { return !examples.contains(entry.key()); });
                QCOMPARE(bare.marks.size(), truth.terrains.size());
                const QMap<int, ProposedMarks> proposed = proposeMarks(map, tileset, bare);
                for (const auto [tile, marks] : truth.marks.asKeyValueRange()) {
                    QVERIFY2(examples.contains(tile) || proposed.value(tile).marks == marks,
                             qPrintable(QStringLiteral("%1, tile %2").arg(truth.name).arg(tile)));
                }
            }
        }
    }

    void strangersAreLeftAndBlendsAreDoubtful()
    {
        Tileset tileset{.tileSize = {32, 32}};
        tileset.image.unsavedName = "art.png";
        QImage &art = tileset.image.pixels = QImage(128, 32, QImage::Format_ARGB32_Premultiplied);
        for (int i = 0; i < 128 * 32; ++i) {
            const int x = i % 128;
            const int y = i / 128;
            const std::array<QColor, 4> colors{Qt::green, Qt::blue, Qt::red, (x + y) % 2 == 0 ? Qt::green : Qt::blue};
            art.setPixelColor(x, y, colors.at(x / 32));
        }
        Map map;
        map.spec = {Orientation::Orthogonal, 32, 32};
        TerrainSet set{.terrains = {{}, {}}, .marks = {{0, {0, 1, 0, 1, 0, 1, 0, 1}}, {1, {0, 2, 0, 2, 0, 2, 0, 2}}}};
        const QMap<int, ProposedMarks> proposed = proposeMarks(map, tileset, set);
        QCOMPARE(proposed.keys(), QList{3});
        QVERIFY(proposed[3].doubtful);
    }
};

LOZENGE_TEST(MarkProposalTest)

} // namespace lozenge::test

#include "mark_proposal_test.moc"
