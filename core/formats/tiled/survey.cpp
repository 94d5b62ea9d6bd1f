#include "core/formats/file_limits.h"
#include "core/formats/tiled/parts.h"

namespace lozenge::tiled {
namespace {

/// Adds up what the layers declare, without reading them.
class Survey {
public:
    Survey(const Element &root, const Map &map) : m_root(root), m_map(map)
    {
        const std::string_view shortestObject = root.json() ? "{}," : "<object/>";
        m_countsObjects = root.source().syntax().size() > std::ssize(shortestObject) * limits::kObjects;
        walk(root.node(), 0);
    }

    qint64 cells() const { return m_cells; }

private:
    qint64 areaOf(const Node &holder) const
    {
        QSize size(m_map.width, m_map.height);
        m_root.forEachPart(holder, [&](const Node &part) {
            if (part.name == "width" || part.name == "height")
                decode(part.text, part.name == "width" ? size.rwidth() : size.rheight());
        });
        return std::clamp<qint64>(qint64{size.width()} * size.height(), 0, limits::kLayerCells);
    }

    void walkLayer(const Node &layer, int depth)
    {
        const bool json = m_root.json();
        m_root.forEachPart(layer, [&](const Node &part) {
            if ((part.name == "data" && (json || part.kind == Kind::Object)) || (json && part.name == "chunks")) {
                qint64 inChunks = 0;
                m_root.forEachPart(part, [&](const Node &chunk) {
                    inChunks += chunk.kind == Kind::Object && (json || chunk.name == "chunk") ? areaOf(chunk) : 0;
                });
                m_cells += inChunks > 0 || m_map.infinite ? inChunks : areaOf(layer);
            } else if (json && part.name == "objects" && m_countsObjects) {
                m_root.forEachPart(part, [&](const Node &) { ++m_objects; });
            } else if (part.name == "object") {
                ++m_objects;
            }
        });
        if (m_cells > limits::kCells || m_objects > limits::kObjects)
            throw Error{m_cells > limits::kCells ? tooManyCells() : tooManyObjects(),
                        {},
                        m_root.source().syntax().lineOf(layer)};
        if ((json || layer.name == "group") && depth < limits::kNesting)
            walk(layer, depth + 1);
    }

    void walk(const Node &parent, int depth)
    {
        m_root.forEachPart(parent, [&](const Node &part) {
            if (m_root.json() && part.name == "layers")
                m_root.forEachPart(part, [&](const Node &layer) { walkLayer(layer, depth); });
            else if (!m_root.json() && part.kind == Kind::Object
                     && (part.name == "layer" || part.name == "group"
                         || (m_countsObjects && part.name == "objectgroup")))
                walkLayer(part, depth);
        });
    }

    const Element &m_root;
    const Map &m_map;
    bool m_countsObjects = false;
    qint64 m_cells = 0;
    qint64 m_objects = 0;
};

} // namespace

qint64 surveyCells(const Element &root, const Map &map) { return Survey(root, map).cells(); }

} // namespace lozenge::tiled
