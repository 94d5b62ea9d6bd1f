#pragma once

#include "core/edit/new_map.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QSpinBox;

namespace lozenge {

/// The grid and the sizes of a new map, beside a live picture of its cells.
class NewMapDialog : public QDialog {
    Q_OBJECT

public:
    explicit NewMapDialog(QWidget *parent);

    /// Makes the map that the fields describe, on any thread.
    std::function<Map()> maker() const;

private:
    struct SizeFields {
        QSpinBox *width = nullptr;
        QSpinBox *height = nullptr;
    };

    QLayout *makeSizeRow(SizeFields &fields, const QString &name, int least, int most, const QString &unit);
    void usePreset();
    void showChoice();
    void drawPreview();

    QComboBox *m_grid;
    SizeFields m_mapSize;
    SizeFields m_cellSize;
    QCheckBox *m_infinite;
    QCheckBox *m_hills;
    QLabel *m_note;
    QLabel *m_preview;
    bool m_drawing = false;
    bool m_previewIsStale = false;
};

} // namespace lozenge
