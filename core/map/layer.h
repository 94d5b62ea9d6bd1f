#pragma once

#include "core/map/picture.h"

namespace lozenge {

enum class BlendMode : std::uint8_t {
    Normal,
    Add,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion
};

/// How a file stores cells. Csv is also JSON's plain array; the last four are base64.
enum class CellEncoding : std::uint8_t { Csv, Xml, Base64, Gzip, Zlib, Zstd };

enum class LayerKind : std::uint8_t { Tiles, Objects, Image, Group };

/// One struct serves all four kinds; the fields of the other kinds stay empty. Cheap to copy.
struct Layer {
    int id = 0; ///< Unique in the map, from 1.
    LayerKind kind = LayerKind::Tiles;
    QString name;
    QString className;
    bool visible = true;
    bool locked = false;
    double opacity = 1;
    QColor tint; ///< Invalid when there is none.
    Vec offset;  ///< World pixels.
    Vec parallax{1, 1};
    BlendMode blend = BlendMode::Normal;
    Properties properties;
    ForeignData foreign;

    TileData cells;
    CellEncoding encoding = CellEncoding::Csv;

    ObjectList objects;
    QColor objectColor;      ///< Invalid for the default.
    bool sortObjects = true; ///< Drawn by y ("topdown"); else in file order.

    ImageRef image;
    bool repeatX = false;
    bool repeatY = false;

    std::vector<Layer> children; ///< Bottom first.

    bool operator==(const Layer &other) const;
};

} // namespace lozenge
