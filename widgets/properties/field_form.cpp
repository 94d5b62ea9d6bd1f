#include "widgets/properties/field_form.h"

#include "widgets/properties/field_row.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPushButton>
#include <QVBoxLayout>

namespace lozenge {
namespace {

/// Each row is several widgets, so a very long form is shown in parts.
constexpr std::size_t kRowsAtOnce = 80;

} // namespace

FieldForm::FieldForm() : m_rowLimit(kRowsAtOnce), m_column(new QVBoxLayout), m_more(new QPushButton)
{
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto *page = new QWidget;
    page->setLayout(m_column);
    m_column->setContentsMargins(0, 2, 2, 4);
    m_column->setSpacing(2);
    m_column->addWidget(m_more);
    m_column->addStretch();
    m_more->setObjectName("link");
    m_more->setAutoDefault(false);
    m_more->hide();
    setWidget(page);
    connect(m_more, &QPushButton::clicked, this, [this] {
        m_rowLimit += kRowsAtOnce;
        showRows();
    });
}

// The rows refer to the context.
FieldForm::~FieldForm() { delete takeWidget(); }

void FieldForm::present(Fields fields, FormContext context)
{
    m_fields = std::move(fields);
    m_context = std::move(context);
    showRows();
}

void FieldForm::flatten(const Fields &fields, int depth, std::vector<Line> &lines) const
{
    for (const Field &field : fields) {
        lines.push_back({field, depth});
        if (field.children && m_open.contains(field.id()))
            flatten(field.children(), depth + 1, lines);
    }
}

FieldRow *FieldForm::makeRow(const Line &line)
{
    auto *row = new FieldRow(line.field, line.depth, m_context, m_copied);
    connect(row, &FieldRow::openChanged, this, [this, id = line.field.id()](bool open) {
        if (open)
            m_open.insert(id);
        else
            m_open.remove(id);
        showRows();
    });
    connect(row, &FieldRow::adding, this, [this](const QString &key) { m_awaited = key; });
    return row;
}

void FieldForm::showRows()
{
    std::vector<Line> lines;
    flatten(m_fields, 0, lines);
    if (lines.size() <= kRowsAtOnce)
        m_rowLimit = kRowsAtOnce;
    m_more->setVisible(lines.size() > m_rowLimit);
    if (lines.size() > m_rowLimit) {
        m_more->setText(tr("Show More (%L1 left)").arg(lines.size() - m_rowLimit));
        lines.resize(m_rowLimit);
    }

    QList<FieldRow *> spare = std::exchange(m_rows, {});
    const QStringList oldShapes = std::exchange(m_shapes, {});
    // Text that grows long while it is typed keeps its editor.
    const auto typing = std::ranges::find_if(spare, [](const FieldRow *row) {
        return row->field().kind == FieldKind::LongText && row->isAncestorOf(QApplication::focusWidget());
    });
    const QString typingId = typing == spare.end() ? QString() : (*typing)->field().id();
    const QString typingShape = oldShapes.value(typing - spare.begin());
    int labelWidth = 0;
    for (Line &line : lines) {
        const bool isTyping =
            !typingShape.isEmpty() && line.field.kind == FieldKind::LongText && line.field.id() == typingId;
        m_shapes.append(isTyping ? typingShape : FieldRow::shapeOf(line.field, line.depth));
        const qsizetype old = oldShapes.indexOf(m_shapes.last());
        FieldRow *row = old >= 0 && spare[old] ? std::exchange(spare[old], nullptr) : makeRow(line);
        if (const int place = static_cast<int>(m_rows.size()); m_column->itemAt(place)->widget() != row) {
            m_column->removeWidget(row);
            m_column->insertWidget(place, row);
        }
        const bool open = m_open.contains(line.field.id());
        row->present(std::move(line.field), open);
        labelWidth = std::max(labelWidth, row->wantedLabelWidth());
        m_rows.append(row);
    }
    for (FieldRow *row : std::as_const(m_rows))
        row->setLabelWidth(labelWidth);
    for (FieldRow *row : std::as_const(spare)) {
        if (row) {
            m_column->removeWidget(row);
            row->hide();
            row->deleteLater();
        }
    }
    if (m_shapes != oldShapes) {
        QWidget *previous = nullptr;
        for (FieldRow *row : std::as_const(m_rows)) {
            row->show();
            for (QWidget *control : row->controls()) {
                if (previous)
                    setTabOrder(previous, control);
                previous = control;
            }
        }
    }
    if (!m_awaited.isEmpty() && startTyping(m_awaited))
        m_awaited.clear();
}

bool FieldForm::startTyping(const QString &fieldId)
{
    const auto row = std::ranges::find(m_rows, fieldId, [](const FieldRow *each) { return each->field().id(); });
    if (row == m_rows.end())
        return false;
    m_column->activate();
    widget()->resize(viewport()->width(), std::max(viewport()->height(), widget()->sizeHint().height()));
    ensureWidgetVisible(*row, 0, 4);
    (*row)->startTyping();
    return true;
}

void FieldForm::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Escape)
        emit left();
    else
        QScrollArea::keyPressEvent(event);
}

} // namespace lozenge
