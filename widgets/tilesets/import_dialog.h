#pragma once

#include "core/edit/new_map.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace lozenge {

class AnchorView;
class SliceView;

/// Asks how images become tiles, and shows each answer at once.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    enum class Use : std::uint8_t { Sheets, Collection, ImageLayers };

    /// The images have pixels. Without `map`, it also asks for the grid of a new one.
    ImportDialog(QWidget *parent, QList<ImageRef> images, const Map *map);

    Use use() const;
    /// One for each image, or one collection.
    std::vector<Tileset> tilesets() const;
    /// The tile shown on the cell: an id in the first tileset.
    int sampleTile() const { return m_sample; }
    /// Differs from the map's when the user wants its cells to fit the art.
    GridSpec spec() const;

private:
    QSpinBox *makeNumber(const char *name, const QString &title, int minimum, int value);
    QWidget *addPair(const QString &label, QSpinBox *first, const QString &between, QSpinBox *second);
    void addFields(const Tileset &guess);
    void connectFields();
    Tileset firstTileset() const;
    Tileset tilesetOf(const ImageRef &image) const;
    bool offersRefit() const;
    bool asksForCells() const;
    void guessWhatIsUntouched();
    void refresh();

    QList<ImageRef> m_images;
    QList<ImageRef> m_originals; ///< Without a clear colour.
    std::optional<GridSpec> m_mapSpec;
    std::optional<GridPreset> m_untouched;
    int m_sample = 0;
    bool m_cellTouched = false;
    bool m_offsetTouched = false;
    bool m_guessing = false;

    SliceView *m_slices;
    AnchorView *m_anchor;
    QFormLayout *m_form;
    QComboBox *m_use = nullptr;
    QLineEdit *m_name = nullptr;
    QSpinBox *m_tileWidth = nullptr;
    QSpinBox *m_tileHeight = nullptr;
    QSpinBox *m_margin = nullptr;
    QSpinBox *m_spacing = nullptr;
    QCheckBox *m_clear = nullptr;
    QCheckBox *m_refit = nullptr;
    QComboBox *m_grid = nullptr;
    QSpinBox *m_cellWidth = nullptr;
    QSpinBox *m_cellHeight = nullptr;
    QSpinBox *m_offsetX = nullptr;
    QSpinBox *m_offsetY = nullptr;
    QLabel *m_hint = nullptr;
    QLabel *m_summary;
    QPushButton *m_accept = nullptr;
};

} // namespace lozenge
