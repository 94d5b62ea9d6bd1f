#include "widgets/chrome/document_tabs.h"

#include "widgets/controls.h"
#include "widgets/editor.h"
#include "widgets/workspace.h"

#include <QDir>
#include <QMenu>
#include <QMouseEvent>

namespace lozenge {

DocumentTabs::DocumentTabs(Workspace &workspace) : m_workspace(workspace)
{
    setObjectName("documents");
    setAccessibleName(tr("Open maps"));
    setExpanding(false);
    setMovable(true);
    setElideMode(Qt::ElideNone);
    setUsesScrollButtons(true);
    setFocusPolicy(Qt::TabFocus);
    addTab(tr("Welcome") + "  ");
    connect(this, &QTabBar::currentChanged, this, [this](int index) { m_workspace.setCurrent(editorAt(index)); });
    connect(&workspace, &Workspace::editorAdded, this, &DocumentTabs::add);
    connect(&workspace, &Workspace::editorRemoved, this, [this](Editor *editor) {
        removeTab(indexOf(editor));
        showTitles();
    });
    connect(&workspace, &Workspace::documentChanged, this, [this] { setCurrentIndex(indexOf(m_workspace.editor())); });
}

Editor *DocumentTabs::editorAt(int index) const { return tabData(index).value<Editor *>(); }

int DocumentTabs::indexOf(const Editor *editor) const
{
    int index = count() - 1;
    while (index >= 0 && editorAt(index) != editor)
        --index;
    return index;
}

void DocumentTabs::add(Editor *editor)
{
    const int index = addTab({});
    setTabData(index, QVariant::fromValue(editor));
    QToolButton *close = iconButton("close", tr("Close"));
    close->setObjectName("closeTab");
    close->setIconSize({14, 14});
    setTabButton(index, QTabBar::RightSide, close);
    connect(
        close, &QToolButton::clicked, editor, [this, editor] { emit closeRequested(editor); }, Qt::QueuedConnection);
    connect(&editor->document(), &Document::fileStateChanged, this, &DocumentTabs::showTitles);
    showTitles();
}

/// Maps of one name are told apart by their folders.
void DocumentTabs::showTitles()
{
    constexpr int kWidestTitle = 260; // Pixels.
    QHash<QString, int> uses;
    for (const Editor *editor : m_workspace.editors())
        ++uses[editor->document().title()];
    for (int index = 0; index < count(); ++index) {
        if (!editorAt(index))
            continue;
        const Document &document = editorAt(index)->document();
        const bool isAmbiguous = uses[document.title()] > 1 && !document.path().isEmpty();
        const QString title = isAmbiguous ? document.path().section(u'/', -2) : document.title();
        const QString text = plainMenuText(fontMetrics().elidedText(title, Qt::ElideMiddle, kWidestTitle))
            + (document.isModified() ? QStringLiteral(" •") : QString());
        if (text != tabText(index))
            setTabText(index, text);
        setTabToolTip(index, plainToolTip(QDir::toNativeSeparators(document.path())));
    }
}

void DocumentTabs::contextMenuEvent(QContextMenuEvent *event)
{
    if (Editor *editor = editorAt(tabAt(event->pos())))
        m_workspace.setCurrent(editor);
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const char *id : {"file.close", "file.closeOthers", "file.findMap"})
        menu->addAction(m_workspace.action(id));
    menu->popup(event->globalPos());
}

void DocumentTabs::mouseReleaseEvent(QMouseEvent *event)
{
    QTabBar::mouseReleaseEvent(event);
    if (Editor *editor = editorAt(tabAt(event->position().toPoint())); editor && event->button() == Qt::MiddleButton)
        emit closeRequested(editor);
}

} // namespace lozenge
