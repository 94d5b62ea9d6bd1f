#include "widgets/inspector/pages.h"

#include "widgets/controls.h"
#include "widgets/inspector/inspector.h"
#include "widgets/inspector/trace_view.h"
#include "widgets/workspace.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QScrollArea>
#include <QVBoxLayout>

namespace lozenge {

InspectorPage::InspectorPage(Inspector &inspector) : m_inspector(inspector), m_footer(new QVBoxLayout)
{
    auto *content = new QWidget;
    m_body = new QVBoxLayout(content);
    m_body->setContentsMargins({});
    m_body->setSpacing(0);
    auto *scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setWidgetResizable(true);
    scroller->setWidget(content);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(scroller, 1);
    column->addLayout(m_footer);
    m_footer->setContentsMargins(10, 4, 10, 8);
    connect(&inspector, &Inspector::changed, this, &InspectorPage::refreshIfInSight);
}

void InspectorPage::refreshIfInSight()
{
    if (isVisible() && m_inspector.extras().panelShown && m_inspector.workspace().canvas())
        refresh();
}

void InspectorPage::showEvent(QShowEvent * /*event*/) { refreshIfInSight(); }

void InspectorPage::resizeEvent(QResizeEvent * /*event*/) { refreshIfInSight(); }

QVBoxLayout &InspectorPage::addSection(const QString &title)
{
    QLabel *heading = plainLabel(title);
    QFont bold = heading->font();
    bold.setBold(true);
    heading->setFont(bold);
    auto *section = new QVBoxLayout;
    section->setContentsMargins(10, 10, 10, 2);
    section->setSpacing(6);
    section->addWidget(heading);
    m_body->addLayout(section);
    return *section;
}

TraceView *InspectorPage::addTraceView(const QString &name)
{
    auto *view = new TraceView(name);
    m_body->addWidget(view);
    connect(view, &TraceView::stagePointedAt, this,
            [this](std::optional<Stage> stage) { m_inspector.setExtra(&Inspector::Extras::stage, stage); });
    connect(view, &TraceView::pointTyped, this,
            [this](WorldPoint point, Stage stage) { m_inspector.pinAt(point, stage == Stage::Measure); });
    return view;
}

void InspectorPage::copy(const QString &text, const QString &notice)
{
    QGuiApplication::clipboard()->setText(text);
    m_inspector.workspace().notify(Notice{notice});
}

} // namespace lozenge
