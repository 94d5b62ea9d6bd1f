#pragma once

#include "core/edit/terrain/mark_proposal.h"
#include "core/edit/terrain/terrain_edits.h"
#include "core/project/document.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;
class QPushButton;

namespace lozenge {

class MarksSheet;

/// Adds terrain sets and terrains to a map's tilesets, and marks their tiles. It works on a copy, with its own undo,
/// and reports each change.
class MarksDialog : public QDialog {
    Q_OBJECT

public:
    /// The map must have the tileset that `start` names.
    MarksDialog(const Map &map, TerrainChoice start, QWidget *parent);

    const Map &map() const { return m_scratch.map(); }
    /// What was being marked last.
    TerrainChoice choice() const { return m_choice; }

signals:
    void edited(const lozenge::Map &before);

private:
    QLayout *makeSetControls();
    QLayout *makeTerrainControls();
    QLayout *makeSheetColumn();
    const Tileset &tileset() const { return map().tileRef(m_choice.firstGid).tileset(); }
    const TerrainSet *currentSet() const;
    void editSets(const std::function<void(QList<TerrainSet> &)> &change, const QString &mergeKey = {});
    /// Does nothing when there is no set.
    void editSet(const std::function<void(TerrainSet &)> &change, const QString &mergeKey = {});
    void addSet(TerrainForm form);
    void showState();
    void showLists();
    void chooseTemplate(std::optional<TerrainTemplate> pattern);
    void placeTemplate(int firstTile);
    int aroundTerrain() const;
    void setProposing(bool proposing);
    void addWholeTile(int tile);
    /// Puts this set in the current one's place, and then what is proposed for it, as one step.
    void propose(TerrainSet set);
    QSet<int> doubtfulTiles() const;
    QString helpText() const;

    Document m_scratch;
    TerrainChoice m_choice;
    QComboBox *m_tilesets;
    QComboBox *m_sets;
    QLineEdit *m_name;
    QComboBox *m_form;
    QListWidget *m_terrains;
    QComboBox *m_around;
    MarksSheet *m_sheet;
    QLabel *m_help;
    QList<QWidget *> m_needSet;
    std::optional<TerrainTemplate> m_template;
    QPushButton *m_propose;
    /// The last proposal. A mark that is still as proposed is the proposal's to change.
    QMap<int, ProposedMarks> m_proposed;
    TerrainChoice m_proposedFor;
};

} // namespace lozenge
