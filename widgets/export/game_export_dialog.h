#pragma once

#include "core/exports/engines/game_export.h"

#include <QDialog>

class QButtonGroup;
class QComboBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace lozenge {

/// The engine, the maps, the folder and the view, all filled in so that Enter exports.
class GameExportDialog : public QDialog {
    Q_OBJECT

public:
    /// A map, world or project that can be exported.
    struct Source {
        QString title;
        QString path;
    };

    /// `map` is the current one, which decides the elevations and turns on offer.
    GameExportDialog(QWidget *parent, const Map &map, const QList<Source> &sources, GameExport start);

    GameExport request() const;

private:
    QWidget *makeEngineChoice();
    void browse();
    void describe();

    GameExport m_start;
    QButtonGroup *m_engines;
    QComboBox *m_source;
    QLineEdit *m_folder;
    QSpinBox *m_elevation;
    QComboBox *m_turn;
    QLabel *m_outcome;
    QPushButton *m_export = nullptr;
};

} // namespace lozenge
