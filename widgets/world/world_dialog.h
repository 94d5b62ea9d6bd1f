#pragma once

#include "core/formats/world_file.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QSpinBox;
class QTableWidget;

namespace lozenge {

/// What a world has besides its list of maps: patterns, the snapping grid, and which maps are shown.
class WorldDialog : public QDialog {
    Q_OBJECT

public:
    WorldDialog(World world, QWidget *parent);

    World world() const;

private:
    void addRow(const WorldPattern &pattern);
    void showMatches();

    World m_world; ///< Its patterns are the table's rows, as they were read.
    QCheckBox *m_onlyAdjacent;
    QSpinBox *m_gridWidth;
    QSpinBox *m_gridHeight;
    QTableWidget *m_patterns;
    QLabel *m_matches;
    QList<QWidget *> m_needPatterns;
};

} // namespace lozenge
