#pragma once

#include "core/map/properties.h"
#include "core/map/tile_data.h"

#include <QColor>

namespace lozenge {

enum class ObjectShape : std::uint8_t { Rectangle, Ellipse, Capsule, Point, Polygon, Polyline, Text };

struct ObjectText {
    QString text;
    QString fontFamily = QStringLiteral("sans-serif");
    int pixelSize = 16;
    QColor color = Qt::black;
    Qt::Alignment alignment = Qt::AlignLeft | Qt::AlignTop;
    bool wrap = false;
    bool bold = false;
    bool italic = false;
    bool underline = false;
    bool strikeout = false;
    bool kerning = true;

    friend bool operator==(const ObjectText &, const ObjectText &) = default;
};

/// The fields that an instance of a template can override.
enum ObjectField : std::uint16_t {
    NameField = 1 << 0,
    ClassField = 1 << 1,
    SizeField = 1 << 2,
    RotationField = 1 << 3,
    TileField = 1 << 4,
    VisibleField = 1 << 5,
    OpacityField = 1 << 6,
    ShapeField = 1 << 7, ///< With its points.
    TextField = 1 << 8,
};

struct ObjectTemplate;

/// An instance of a template holds the values in effect, inherited ones too, except in `properties`, which are
/// only its own. An inherited gid is already in the map's numbering.
struct Object {
    int id = 0; ///< Unique in the map.
    QString name;
    QString className;
    Vec position; ///< In the file's object coordinates: see Map::objectProjection().
    Vec size;
    double rotation = 0; ///< Degrees clockwise about the position.
    double opacity = 1;
    Gid gid = 0; ///< Not 0 for a tile object.
    bool visible = true;
    ObjectShape shape = ObjectShape::Rectangle;
    std::uint16_t overrides = 0; ///< ObjectField bits; only instances use them.
    QList<Vec> points;           ///< From the position.
    Cow<ObjectText> text;
    Properties properties;
    std::shared_ptr<const ObjectTemplate> source;
    ForeignData foreign;

    bool operator==(const Object &other) const;
};

/// A layer's objects in file order. Stored in shared blocks, so that copying the list, editing one object and
/// finding what differs between two versions all stay cheap at a million objects.
class ObjectList {
public:
    class Iterator {
    public:
        Iterator(const ObjectList *list, int index) : m_list(list), m_index(index) {}
        const Object &operator*() const { return (*m_list)[m_index]; }
        void operator++() { ++m_index; }
        friend bool operator==(Iterator, Iterator) = default;

    private:
        const ObjectList *m_list;
        int m_index;
    };

    int size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    Iterator begin() const { return {this, 0}; }
    Iterator end() const { return {this, m_size}; }
    const Object &operator[](int index) const { return *shared(index); }
    /// For moving objects between lists without copying them.
    const Cow<Object> &shared(int index) const { return (*(*m_blocks)[blockOf(index)])[slotOf(index)]; }
    /// -1 when there is none. Linear.
    int indexOf(int id) const;

    Object &edit(int index) { return m_blocks.edit()[blockOf(index)].edit()[slotOf(index)].edit(); }
    void append(Object object) { append(Cow(std::move(object))); }
    void append(Cow<Object> object);

    /// The indices, rising, at which the two lists do not share their object; those past either's end count.
    std::vector<int> changedSince(const ObjectList &other) const;
    bool sharesWith(const ObjectList &other) const { return m_blocks.sharesWith(other.m_blocks); }
    bool operator==(const ObjectList &other) const;

private:
    static constexpr int kBlockSize = 256;
    static std::size_t blockOf(int index) { return static_cast<std::size_t>(index) / kBlockSize; }
    static std::size_t slotOf(int index) { return static_cast<std::size_t>(index) % kBlockSize; }

    Cow<std::vector<Cow<std::vector<Cow<Object>>>>> m_blocks;
    int m_size = 0;
};

} // namespace lozenge
