#include "widgets/editor.h"

#include "widgets/canvas/canvas.h"
#include "widgets/controls.h"
#include "widgets/surroundings.h"
#include "widgets/workspace.h"

#include <QPushButton>
#include <QSplitter>
#include <QVBoxLayout>

namespace lozenge {

Editor::Editor(Workspace &workspace, std::unique_ptr<Document> document)
    : m_workspace(workspace), m_document(std::move(document)), m_scene(m_document->map()),
      m_layout(new QVBoxLayout(this)), m_splitter(new QSplitter)
{
    m_layout->setContentsMargins({});
    m_layout->setSpacing(0);
    m_layout->addWidget(m_splitter, 1);
    m_splitter->setChildrenCollapsible(false);
    m_active = addCanvas();
    setFocusProxy(m_active);
}

// The canvases use the document and the scene, so they go first.
Editor::~Editor()
{
    m_surroundings.reset();
    qDeleteAll(std::exchange(m_canvases, {}));
}

void Editor::setSurroundings(std::unique_ptr<Surroundings> surroundings)
{
    m_surroundings = std::move(surroundings);
    for (Canvas *canvas : m_canvases) {
        canvas->refresh();
        canvas->updateOverlays();
    }
}

Tool *Editor::tool() const
{
    return m_surroundings ? m_surroundings->inPlaceOf(m_workspace.tool()) : m_workspace.tool();
}

Canvas *Editor::addCanvas()
{
    auto *canvas = new Canvas(m_workspace, *this);
    m_canvases.push_back(canvas);
    m_splitter->addWidget(canvas);
    connect(canvas, &Canvas::viewChanged, this, [this] {
        if (m_workspace.editor() == this)
            emit m_workspace.viewChanged();
    });
    connect(canvas, &Canvas::pointerMoved, this, [this, canvas] {
        if (m_workspace.canvas() == canvas)
            emit m_workspace.pointerMoved();
    });
    return canvas;
}

void Editor::activate(Canvas &canvas)
{
    if (&canvas == m_active)
        return;
    m_active = &canvas;
    setFocusProxy(m_active);
    emit canvas.viewChanged();
}

void Editor::setSplit(bool split)
{
    if (split == (m_canvases.size() > 1))
        return;
    Canvas &first = *m_canvases.front();
    if (split) {
        // A long, low map is better seen in two wide views.
        const WorldRect bounds = first.mapBounds();
        m_splitter->setOrientation(bounds.width() > 3 * bounds.height() ? Qt::Vertical : Qt::Horizontal);
        Canvas *second = addCanvas();
        second->setLook(first.look());
        first.setCamera(first.camera());
        second->setCamera(first.camera());
        m_splitter->setSizes({width(), width()});
    } else {
        const std::unique_ptr<Canvas> second(m_canvases.back());
        m_canvases.pop_back();
        activate(first);
    }
    emit splitChanged();
}

void Editor::setCover(QWidget *cover)
{
    m_splitter->hide();
    m_layout->addWidget(cover, 1);
    setFocusProxy(cover);
}

void Editor::showBanner(const QString &key, const Banner &banner)
{
    hideBanner(key);
    auto *strip = new QFrame;
    strip->setObjectName("banner");
    strip->setAccessibleName(banner.text);
    auto *row = new QHBoxLayout(strip);
    row->setContentsMargins(12, 5, 6, 5);
    QLabel *label = plainLabel(banner.text);
    label->setWordWrap(true);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    row->addWidget(label, 1);
    for (const Banner::Button &choice : banner.buttons) {
        auto *button = new QPushButton(plainMenuText(choice.label));
        row->addWidget(button);
        // Queued, as the action may close this editor.
        connect(button, &QPushButton::clicked, this, [this, key, action = choice.action] {
            hideBanner(key);
            if (action)
                QMetaObject::invokeMethod(this, action, Qt::QueuedConnection);
        });
    }
    m_layout->insertWidget(m_layout->count() - 1, strip);
    m_banners.insert(key, strip);
}

void Editor::hideBanner(const QString &key)
{
    if (QWidget *strip = m_banners.take(key)) {
        strip->hide();
        strip->deleteLater();
    }
}

void Editor::setLiveChange(const QString &key, std::function<void(Map &)> change)
{
    if (change)
        m_liveChanges[key] = std::move(change);
    else if (m_liveChanges.remove(key) == 0)
        return;
    for (Canvas *canvas : m_canvases)
        canvas->refresh();
}

Map Editor::withLiveChanges(Map map) const
{
    for (const auto &change : m_liveChanges)
        change(map);
    return map;
}

} // namespace lozenge
