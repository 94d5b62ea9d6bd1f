#include "tests/support/tool_driver.h"

namespace lozenge::test {

ToolContext ToolDriver::context()
{
    m_scene.setMap(document.map());
    const auto notify = [this](const Notice &notice) { notices.push_back(notice); };
    QObject::disconnect(&document, &Document::noticed, nullptr, nullptr);
    QObject::connect(&document, &Document::noticed, notify);
    return {document, m_scene, look, camera, notify, [this](const QString &id) { requestedTool = id; }};
}

Preview ToolDriver::hover(Tool &tool, WorldPoint point, Qt::KeyboardModifiers modifiers)
{
    ToolContext now = context();
    return tool.hover(now, {point, Qt::NoButton, modifiers});
}

void ToolDriver::drag(Tool &tool, const std::vector<WorldPoint> &points, Qt::KeyboardModifiers modifiers,
                      Qt::MouseButton button)
{
    ToolContext now = context();
    const std::unique_ptr<Drag> gesture = tool.press(now, {points.front(), button, modifiers});
    if (!gesture)
        return;
    for (const WorldPoint point : points)
        gesture->update(now, {point, button, modifiers});
    gesture->finish(now, {points.back(), button, modifiers});
}

} // namespace lozenge::test
