#pragma once

#include "core/edit/tool.h"

#include <QWidget>

class QSplitter;
class QVBoxLayout;

namespace lozenge {

class Canvas;
class Surroundings;
class Workspace;

/// A message above the canvas that stays until it is answered or taken down.
struct Banner {
    struct Button {
        QString label;
        std::function<void()> action;
    };

    QString text;
    std::vector<Button> buttons;
};

/// One tab: a document, its scene, and one or two canvases on it.
class Editor : public QWidget {
    Q_OBJECT

public:
    Editor(Workspace &workspace, std::unique_ptr<Document> document);
    ~Editor() override;

    Document &document() const { return *m_document; }
    Scene &scene() { return m_scene; }
    /// The one last pointed at.
    Canvas &canvas() const { return *m_active; }
    const std::vector<Canvas *> &canvases() const { return m_canvases; }
    void activate(Canvas &canvas);
    /// Adds a second canvas beside the first, or takes it away.
    void setSplit(bool split);

    /// Shows this widget in place of the canvases, for a document that is no map.
    void setCover(QWidget *cover);

    /// Null for a map that is in no world.
    Surroundings *surroundings() const { return m_surroundings.get(); }
    void setSurroundings(std::unique_ptr<Surroundings> surroundings);
    /// The tool that gets the input of its canvases.
    Tool *tool() const;

    /// Replaces the banner with that key. Any of its buttons also takes it down.
    void showBanner(const QString &key, const Banner &banner);
    void hideBanner(const QString &key);

    /// A change that is shown but is not in the document, such as a walker between two cells. Set it again for each
    /// frame; an empty function ends it.
    void setLiveChange(const QString &key, std::function<void(Map &)> change);
    Map withLiveChanges(Map map) const;

signals:
    void splitChanged();

private:
    Canvas *addCanvas();

    Workspace &m_workspace;
    std::unique_ptr<Document> m_document;
    Scene m_scene;
    std::unique_ptr<Surroundings> m_surroundings;
    QVBoxLayout *m_layout;
    QSplitter *m_splitter;
    std::vector<Canvas *> m_canvases;
    Canvas *m_active = nullptr;
    QMap<QString, QWidget *> m_banners;
    QMap<QString, std::function<void(Map &)>> m_liveChanges;
};

} // namespace lozenge
