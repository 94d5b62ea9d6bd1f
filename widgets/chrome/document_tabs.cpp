#include "widgets/chrome/document_tabs.h"

#include "widgets/controls.h"
#include "widgets/editor.h"
#include "widgets/workspace.h"

#include <QDir>
#include <QMouseEvent>

namespace lozenge {

DocumentTabs::DocumentTabs(Workspace &workspace) : m_workspace(workspace)
{
    setObjectName("documents");
    setAccessibleName(tr("Open maps"));
    setExpanding(false);
    setMovable(true);
    setElideMode(Qt::ElideMiddle);
    setFocusPolicy(Qt::TabFocus);
    addTab(tr("Welcome") + "  ");
    connect(this, &QTabBar::currentChanged, this, [this](int index) { m_workspace.setCurrent(editorAt(index)); });
    connect(&workspace, &Workspace::editorAdded, this, &DocumentTabs::add);
    connect(&workspace, &Workspace::editorRemoved, this, [this](Editor *editor) { removeTab(indexOf(editor)); });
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
    close->setIconSize({14, 14});
    setTabButton(index, QTabBar::RightSide, close);
    connect(
        close, &QToolButton::clicked, editor, [this, editor] { emit closeRequested(editor); }, Qt::QueuedConnection);
    const auto showTitle = [this, editor] {
        const Document &document = editor->document();
        const QString text =
            plainMenuText(document.title()) + (document.isModified() ? QStringLiteral(" •") : QString());
        if (text != tabText(indexOf(editor)))
            setTabText(indexOf(editor), text);
        setTabToolTip(indexOf(editor), plainToolTip(QDir::toNativeSeparators(document.path())));
    };
    connect(&editor->document(), &Document::fileStateChanged, this, showTitle);
    showTitle();
}

void DocumentTabs::mouseReleaseEvent(QMouseEvent *event)
{
    QTabBar::mouseReleaseEvent(event);
    if (Editor *editor = editorAt(tabAt(event->position().toPoint())); editor && event->button() == Qt::MiddleButton)
        emit closeRequested(editor);
}

} // namespace lozenge
