#include "core/base/tr.h"
#include "core/formats/file_io.h"
#include "core/inspect/trace_rows.h"
#include "widgets/canvas/canvas.h"
#include "widgets/controls.h"
#include "widgets/inspector/inspector.h"
#include "widgets/inspector/pages.h"
#include "widgets/inspector/trace_view.h"
#include "widgets/workspace.h"

#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QHBoxLayout>
#include <QListWidget>
#include <QPushButton>

namespace lozenge {
namespace {

class ComparePage : public InspectorPage {
public:
    explicit ComparePage(Inspector &owner)
        : InspectorPage(owner), m_pickers(new QComboBox), m_method(helpLabel()), m_verdictText(plainLabel()),
          m_verdictCause(helpLabel()), m_wrong(new QListWidget)
    {
        QVBoxLayout &compare = addSection(Tr::tr("Compare with"));
        m_pickers->setAccessibleName(Tr::tr("Picker to compare with"));
        m_pickers->setMaxVisibleItems(16);
        m_pickers->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        connect(m_pickers, &QComboBox::currentIndexChanged, this, [this](int index) {
            inspector().setExtra(&Inspector::Extras::picker,
                                 index > 0 ? std::optional(m_offered[index - 1]) : std::nullopt);
        });
        connect(m_pickers, &QComboBox::activated, this, [this](int index) {
            if (index == 0)
                inspector().setExtra(&Inspector::Extras::verdict, nullptr);
        });
        compare.addWidget(m_pickers);
        compare.addWidget(m_method);
        m_figures = addTraceView(Tr::tr("How much it gets wrong"));

        QVBoxLayout &game = addSection(Tr::tr("Find the bug in your game"));
        auto *buttons = new QHBoxLayout;
        for (const auto &[text, action] : {std::pair{Tr::tr("Export probes…"), &ComparePage::exportProbes},
                                           {Tr::tr("Load answers…"), &ComparePage::loadAnswers}}) {
            auto *button = new QPushButton(text);
            connect(button, &QPushButton::clicked, this, action);
            buttons->addWidget(button);
        }
        game.addLayout(buttons);
        m_verdictText->setWordWrap(true);
        m_wrong->setAccessibleName(Tr::tr("Wrong answers"));
        m_wrong->setUniformItemSizes(true);
        m_wrong->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_wrong->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        m_wrong->setMinimumHeight(fontMetrics().height() * 4);
        connect(m_wrong, &QListWidget::currentRowChanged, this, &ComparePage::goToAnswer);
        for (QWidget *widget : std::initializer_list<QWidget *>{m_verdictText, m_verdictCause})
            game.addWidget(widget);
        game.addWidget(m_wrong, 100);
        game.addStretch(1);
        body().setStretchFactor(&game, 1);
        showVerdict();
    }

private:
    QString besideTheMap(const QString &name) const
    {
        const QString &path = inspector().workspace().document()->path();
        return (path.isEmpty() ? QDir::home() : QFileInfo(path).dir()).filePath(name);
    }

    void exportProbes()
    {
        Workspace &workspace = inspector().workspace();
        const QByteArray csv = probeCsv(inspector().gameLayer());
        const QString path = QFileDialog::getSaveFileName(this, Tr::tr("Export Probe Points"),
                                                          besideTheMap("probes.csv"), Tr::tr("CSV (*.csv)"));
        if (path.isEmpty())
            return;
        if (const Result<> written = writeFile(path, csv); !written)
            workspace.notify(written.error());
        else
            workspace.notify(Notice{
                Tr::tr("Wrote %1 probe points to %2").arg(csv.count('\n') - 1).arg(QDir::toNativeSeparators(path))});
    }

    void loadAnswers()
    {
        const GameLayer layer = inspector().gameLayer();
        const QString path = QFileDialog::getOpenFileName(this, Tr::tr("Load Your Game's Answers"), besideTheMap({}),
                                                          Tr::tr("Lists (*.csv *.tsv *.txt);;All files (*)"));
        if (!path.isEmpty())
            inspector().verify(layer, path);
    }

    void goToAnswer(int row)
    {
        const Canvas *canvas = inspector().workspace().canvas();
        if (canvas && m_verdict && row >= 0)
            inspector().pinAt(shownAt(canvas->currentLayer(), m_verdict->wrong[row].given.point));
    }

    void showVerdict()
    {
        constexpr std::size_t kMostListed = 1000;
        const QSignalBlocker quiet(m_wrong);
        m_wrong->clear();
        m_wrong->setVisible(m_verdict && !m_verdict->wrong.empty());
        m_verdictText->setVisible(m_verdict != nullptr);
        if (!m_verdict) {
            m_verdictCause->setText(
                Tr::tr("Run your game's picking on each probe point, write its answers as x,y,column,row, "
                       "and load them. You see where they differ, and which known mistake does that."));
            return;
        }
        m_verdictText->setText(m_verdict->summary());
        m_verdictCause->setText(m_verdict->explanation);
        for (const auto &[given, right] :
             std::span(m_verdict->wrong).first(std::min(m_verdict->wrong.size(), kMostListed))) {
            m_wrong->addItem(Tr::tr("Pixel (%1) is cell %2, not %3")
                                 .arg(pairText(given.point - WorldPoint{}), cellText(right),
                                      given.cell ? cellText(*given.cell) : Tr::tr("off the map")));
        }
    }

    void showPickers(const GameLayer &game)
    {
        const QSignalBlocker quiet(m_pickers);
        if (std::vector<Picker> offered = pickersFor(game); offered != m_offered) {
            m_offered = std::move(offered);
            m_pickers->clear();
            m_pickers->addItem(Tr::tr("Nothing"));
            for (const Picker picker : m_offered)
                m_pickers->addItem(describePicker(picker).title);
        }
        const auto chosen = std::ranges::find(m_offered, inspector().extras().picker);
        m_pickers->setCurrentIndex(chosen == m_offered.end() ? 0 : static_cast<int>(chosen - m_offered.begin()) + 1);
    }

    void refresh() override
    {
        if (std::exchange(m_verdict, inspector().extras().verdict) != m_verdict)
            showVerdict();
        const GameLayer game = inspector().gameLayer();
        showPickers(game);
        m_figures->setVisible(m_pickers->currentIndex() > 0);
        if (m_pickers->currentIndex() <= 0) {
            m_method->setText(
                Tr::tr("Choose a picker that games use, to shade every pixel that it gives to a wrong cell."));
            return;
        }
        const Picker picker = m_offered[m_pickers->currentIndex() - 1];
        m_method->setText(describePicker(picker).method);
        if (const std::pair subject(picker, game); std::exchange(m_measured, subject) != subject)
            m_shares = wrongShares(picker, game);
        const Inspection at = inspector().inspect().value();
        const WorldPoint point = storedAt(at.layer, at.world);
        const QString right = cellText(game.pick(point).cell);
        const TraceText here = picksWrongly(picker, game, point)
            ? TraceText{Tr::tr("gives %1, not %2").arg(cellText(pickAs(picker, game, point)), right), Axis::X}
            : TraceText{Tr::tr("gives %1, rightly").arg(right), Axis::Y};
        const auto share = [](const QString &text, double value) {
            return std::vector<TraceText>{{text.arg(percentText(value)), value > 0 ? Axis::X : Axis::Y}};
        };
        m_figures->setTrace(
            {{Stage::System, Tr::tr("Wrong"), {}, share(Tr::tr("%1 of the map's area"), m_shares.onMap)},
             {Stage::System, {}, {}, share(Tr::tr("%1 left of and above zero"), m_shares.belowZero)},
             {Stage::System, Tr::tr("Here"), {}, {here}}});
    }

    QComboBox *m_pickers;
    QLabel *m_method;
    TraceView *m_figures = nullptr;
    QLabel *m_verdictText;
    QLabel *m_verdictCause;
    QListWidget *m_wrong;
    std::vector<Picker> m_offered;
    std::optional<std::pair<Picker, GameLayer>> m_measured;
    WrongShares m_shares;
    std::shared_ptr<const Verdict> m_verdict;
};

} // namespace

QWidget *makeComparePage(Inspector &inspector) { return new ComparePage(inspector); }

} // namespace lozenge
