#pragma once

#include "core/edit/tool.h"

namespace lozenge {

/// A point of the unturned world, and where a view shows it on a layer. It stays with its cell when the map turns.
WorldPoint shownAt(const PlacedLayer &layer, WorldPoint unturned);
WorldPoint storedAt(const PlacedLayer &layer, WorldPoint shown);

/// Points of the unturned world. There is a second only when there is a first.
struct Pins {
    std::optional<WorldPoint> first;
    std::optional<WorldPoint> second;

    friend bool operator==(const Pins &, const Pins &) = default;
};

/// Sets and nudges the pins. They are no part of the document.
class InspectorTool : public Tool {
public:
    explicit InspectorTool(std::function<void()> changed) : m_changed(std::move(changed)) {}

    const Pins &pins() const { return m_pins; }
    void setPins(const Pins &pins);

    Preview hover(ToolContext &context, const Input &input) override;
    std::unique_ptr<Drag> press(ToolContext &context, const Input &input) override;
    bool key(ToolContext &context, int key, Qt::KeyboardModifiers modifiers) override;
    std::vector<Hint> hints(const ToolContext &context) const override;

private:
    Pins m_pins;
    std::function<void()> m_changed;
};

} // namespace lozenge
