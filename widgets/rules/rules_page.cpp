// The inspector's page about rules, and what it draws on the canvas.
#include "core/base/background.h"
#include "core/base/tr.h"
#include "core/edit/heights/flat_stack.h"
#include "core/map/qt_geometry.h"
#include "widgets/canvas/canvas.h"
#include "widgets/controls.h"
#include "widgets/editor.h"
#include "widgets/inspector/inspector.h"
#include "widgets/inspector/pages.h"
#include "widgets/rules/rule_book.h"
#include "widgets/rules/rule_words.h"
#include "widgets/rules/rules_feature.h"
#include "widgets/theme.h"
#include "widgets/workspace.h"

#include <QComboBox>
#include <QPainter>
#include <QVBoxLayout>

#include <ranges>

namespace lozenge {
namespace {

struct RuleQuestion {
    std::shared_ptr<rules::Runner> runner;
    Map map;
    Cell cell;
    std::optional<rules::RuleRef> rule;

    friend bool operator==(const RuleQuestion &, const RuleQuestion &) = default;
};

struct RuleAnswer {
    QString writers;
    QString verdict;
    std::map<Cell, bool> passes;
};

RuleAnswer answerTo(const RuleQuestion &question)
{
    constexpr int kMostFailures = 6;
    const auto &[runner, shown, cell, rule] = question;
    const Map map = surfaceOf(shown);
    const std::shared_ptr<const rules::Program> program = runner->programFor(map);
    QStringList lines;
    for (const auto &[layer, writer, differs] : rules::writersOf(*program, map, cell)) {
        lines.append((differs ? Tr::tr("%1: %2 would, once the rules are applied") : Tr::tr("%1: %2"))
                         .arg(layer, ruleInWords(program->rules, writer)));
    }
    RuleAnswer answer{lines.isEmpty() ? Tr::tr("No rule writes this cell.") : lines.join(u'\n'), {}, {}};
    if (!rule)
        return answer;
    const rules::Diagnosis diagnosis = rules::diagnose(*program, map, *rule, cell);
    lines = {verdictInWords(diagnosis, map.grid().sides())};
    for (const rules::Finding &finding : diagnosis.findings) {
        answer.passes.try_emplace(finding.cell, true).first->second &= finding.passes();
        if (!finding.passes() && lines.size() <= kMostFailures) {
            lines.append(Tr::tr("%1 at %2, %3 is %4. Wanted: %5.")
                             .arg(finding.layer, QString::number(finding.cell.column),
                                  QString::number(finding.cell.row), tilesInWords(program->numbering, {finding.found}),
                                  tilesInWords(program->numbering, finding.test.gids, finding.test.negated)));
        }
    }
    answer.verdict = lines.join(u'\n');
    return answer;
}

class RulesPage : public InspectorPage {
public:
    explicit RulesPage(Inspector &owner)
        : InspectorPage(owner), m_writers(plainLabel()), m_rule(new QComboBox), m_verdict(plainLabel())
    {
        m_writers->setAccessibleName(Tr::tr("Rules that write the cell"));
        m_verdict->setAccessibleName(Tr::tr("How the rule fares"));
        m_rule->setAccessibleName(Tr::tr("Rule to try"));
        m_rule->setPlaceholderText(Tr::tr("Choose a rule"));
        m_rule->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        m_writers->setWordWrap(true);
        m_verdict->setWordWrap(true);
        addSection(Tr::tr("Written by")).addWidget(m_writers);
        QVBoxLayout &section = addSection(Tr::tr("Try a rule on this cell"));
        section.addWidget(m_rule);
        section.addWidget(m_verdict);
        body().addStretch(1);
        connect(m_rule, &QComboBox::activated, this, [this](int index) {
            if (RuleBook *book = RuleBook::current(inspector().workspace()))
                book->choose(m_listed.at(static_cast<std::size_t>(index)));
        });
        owner.workspace().addOverlay(
            [this](QPainter &painter, const Canvas &canvas, QRect) { paintFindings(painter, canvas); });
    }

private:
    void hideEvent(QHideEvent * /*event*/) override
    {
        m_asked = {};
        showAnswer({});
    }

    void refresh() override
    {
        const RuleBook *book = RuleBook::current(inspector().workspace());
        const std::optional<Inspection> at = inspector().inspect();
        if (!book || !at)
            return;
        connect(book, &RuleBook::changed, &inspector(), &Inspector::changed, Qt::UniqueConnection);
        const RuleQuestion question{book->runner(), at->map, at->pick.cell, book->chosen()};
        if (m_isAsking || question == m_asked)
            return;
        if (question.runner != m_asked.runner)
            listRules(question.runner->ruleSet());
        m_asked = question;
        const auto chosen = std::ranges::find(m_listed, question.rule);
        m_rule->setCurrentIndex(chosen == m_listed.end() ? -1 : static_cast<int>(chosen - m_listed.begin()));
        if (m_listed.empty()) {
            showAnswer({book->error().transform(&Error::message).value_or(Tr::tr("This map has no rules.")), {}, {}});
            return;
        }
        m_isAsking = true;
        runInBackground(
            this, [question] { return answerTo(question); },
            [this](RuleAnswer answer) {
                m_isAsking = false;
                if (isVisible() && inspector().workspace().canvas()) {
                    showAnswer(std::move(answer));
                    refresh();
                }
            });
    }

    void listRules(const rules::RuleSet &set)
    {
        m_rule->clear();
        m_listed.clear();
        for (std::size_t map = 0; map < set.maps.size(); ++map) {
            for (std::size_t rule = 0; rule < set.maps[map]->rules.size(); ++rule)
                m_rule->addItem(ruleInWords(set, m_listed.emplace_back(map, rule)));
        }
        m_rule->setEnabled(!m_listed.empty());
    }

    void showAnswer(RuleAnswer answer)
    {
        m_writers->setText(answer.writers);
        m_verdict->setText(answer.verdict);
        const Editor *editor = inspector().workspace().editor();
        if (std::exchange(m_passes, std::move(answer.passes)) != m_passes && editor) {
            for (Canvas *canvas : editor->canvases())
                canvas->updateOverlays();
        }
    }

    void paintFindings(QPainter &painter, const Canvas &canvas) const
    {
        if (m_passes.empty() || !inspector().extras().panelShown)
            return;
        const Grid grid = canvas.currentLayer().shiftedGrid();
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        for (const auto &[cell, passes] : m_passes) {
            QPolygonF outline;
            for (const Vec corner : grid.corners())
                outline.append(toQt(canvas.camera().toScreen(grid.centre(cell) + corner * 0.86)));
            QColor color = passes ? themeColors().good : themeColors().bad;
            painter.setPen(QPen(color, passes ? 2 : 3));
            color.setAlpha(passes ? 40 : 110);
            painter.setBrush(color);
            painter.drawPolygon(outline);
        }
        painter.restore();
    }

    QLabel *m_writers;
    QComboBox *m_rule;
    QLabel *m_verdict;
    std::vector<rules::RuleRef> m_listed;
    RuleQuestion m_asked;
    bool m_isAsking = false;
    std::map<Cell, bool> m_passes;
};

} // namespace

QWidget *makeRulesPage(Inspector &inspector) { return new RulesPage(inspector); }

} // namespace lozenge
