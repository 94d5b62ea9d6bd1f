#pragma once

#include "core/inspect/inspector_tool.h"
#include "core/inspect/mistakes.h"
#include "core/inspect/trace.h"

#include <QObject>

namespace lozenge {

class Workspace;

/// What the inspector's pages and its drawing on the canvas share: the point in question, and what is asked of it.
class Inspector : public QObject {
    Q_OBJECT

public:
    /// What the canvas shows besides the picked cell.
    struct Extras {
        bool panelShown = false;
        std::optional<Stage> stage; ///< Of the row that is pointed at.
        bool fifeValues = false;
        std::optional<Picker> picker;
        std::shared_ptr<const Verdict> verdict;

        friend bool operator==(const Extras &, const Extras &) = default;
    };

    explicit Inspector(Workspace &workspace);

    Workspace &workspace() const { return m_workspace; }
    const std::shared_ptr<InspectorTool> &tool() const { return m_tool; }
    bool isActive() const;

    /// A followed point, else the first pin, else where the pointer is or last was. Empty without a document.
    std::optional<Inspection> inspect() const;
    /// The current layer. Only when there is a document.
    GameLayer gameLayer() const;
    bool isFollowing() const { return m_followed.has_value(); }
    /// Inspects a moving point, given in the active view's world, on its own layer. Empty ends that.
    void follow(std::optional<WorldPoint> point, int layerId = 0);
    /// Pins a point of the view's world, and scrolls to it if it is out of sight.
    void pinAt(WorldPoint point, bool second = false);
    void togglePin();
    /// Checks a file of a game's answers, and compares with the mistake that explains them.
    void verify(const GameLayer &layer, const QString &path);

    const Extras &extras() const { return m_extras; }
    template <class Value, class Given>
    void setExtra(Value Extras::*which, Given value)
    {
        if (std::exchange(m_extras.*which, value) != m_extras.*which)
            emit changed();
    }

signals:
    void changed();

private:
    void notePointer();

    Workspace &m_workspace;
    std::shared_ptr<InspectorTool> m_tool;
    std::optional<WorldPoint> m_pointed;
    std::optional<WorldPoint> m_followed;
    int m_followedLayer = 0;
    Extras m_extras;
};

/// Adds the tool, the panel and the overlays. The workspace owns the result.
Inspector &installInspector(Workspace &workspace);

} // namespace lozenge
