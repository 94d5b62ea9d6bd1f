#pragma once

#include "core/map/map.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QSpinBox;

namespace lozenge {

class ResizePreview;

/// Asks for a map's new size and for where its cells go, beside a picture of both in the map's true shape.
class ResizeDialog : public QDialog {
    Q_OBJECT

public:
    enum class Purpose : std::uint8_t { Resize, Shift };

    ResizeDialog(const Map &map, Purpose purpose, QWidget *parent);

    /// The cells of the present map that become the new one.
    CellRect keep() const;
    bool wraps() const;

private:
    void showState();

    Map m_map;
    CellRect m_used;
    QSpinBox *m_width;
    QSpinBox *m_height;
    QSpinBox *m_columns;
    QSpinBox *m_rows;
    QCheckBox *m_wrap;
    ResizePreview *m_preview;
    QLabel *m_note;
};

} // namespace lozenge
