#include "core/base/tr.h"
#include "core/inspect/picking_code.h"
#include "widgets/canvas/canvas.h"
#include "widgets/inspector/axis_colors.h"
#include "widgets/inspector/inspector.h"
#include "widgets/inspector/pages.h"
#include "widgets/theme.h"
#include "widgets/workspace.h"

#include <QComboBox>
#include <QFontDatabase>
#include <QHBoxLayout>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>
#include <QSyntaxHighlighter>

namespace lozenge {
namespace {

/// Gives each axis the colour that it has in the trace.
class AxisHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString &line) override
    {
        const ThemeColors colors = themeColors();
        // The groups are in the order of Axis, with comments last.
        static const QRegularExpression token(R"(\b(?:(p?x)|(p?y)|(q)|(r))\b|((?://|--|#) .*))");
        for (const QRegularExpressionMatch &match : token.globalMatch(line)) {
            const int group = match.lastCapturedIndex();
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                      group == 5 ? colors.mutedText
                                 : axisColor(static_cast<Axis>(group), colors.window.lightness() < 128));
        }
    }
};

class CodePage : public InspectorPage {
public:
    explicit CodePage(Inspector &owner) : InspectorPage(owner), m_languages(new QComboBox), m_code(new QPlainTextEdit)
    {
        QVBoxLayout &section = addSection(Tr::tr("Picking for this layer, in"));
        m_languages->setAccessibleName(Tr::tr("Language"));
        for (const CodeLanguage &each : codeLanguages())
            m_languages->addItem(each.title, each.id);
        m_languages->setCurrentIndex(std::max(0, m_languages->findData(QSettings().value("inspector/language"))));
        connect(m_languages, &QComboBox::currentIndexChanged, this, [this] {
            QSettings().setValue("inspector/language", language());
            m_shown.reset();
            emit inspector().changed();
        });
        QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
        fixed.setPixelSize(qRound(QFontInfo(font()).pixelSize() * 0.85));
        m_code->setFont(fixed);
        m_code->setAccessibleName(Tr::tr("Code"));
        m_code->setReadOnly(true);
        m_code->setTabChangesFocus(true);
        m_code->setFrameShape(QFrame::NoFrame);
        m_code->setLineWrapMode(QPlainTextEdit::NoWrap);
        m_highlighter = new AxisHighlighter(m_code->document());
        section.addWidget(m_languages);
        section.addWidget(m_code, 1);

        auto *copyCode = new QPushButton(icon("copy"), Tr::tr("Copy as code"));
        connect(copyCode, &QPushButton::clicked, this,
                [this] { copy(m_code->toPlainText(), Tr::tr("Copied the code.")); });
        auto *copyCase = new QPushButton(Tr::tr("Copy as test case"));
        copyCase->setToolTip(Tr::tr("An assertion that the pinned or last pointed-at pixel gives its cell"));
        connect(copyCase, &QPushButton::clicked, this, &CodePage::copyTestCase);
        auto *buttons = new QHBoxLayout;
        buttons->setSpacing(6);
        buttons->addWidget(copyCode);
        buttons->addWidget(copyCase);
        footer().addLayout(buttons);
    }

protected:
    void changeEvent(QEvent *event) override
    {
        if (event->type() == QEvent::PaletteChange && m_highlighter)
            m_highlighter->rehighlight();
    }

private:
    QString language() const { return m_languages->currentData().toString(); }

    void copyTestCase()
    {
        const Inspection at = inspector().inspect().value();
        const GameLayer game = inspector().gameLayer();
        const WorldPoint camera = at.view.parallaxCamera.value_or(WorldPoint{} + game.parallaxOrigin);
        copy(pickingTestCase(game, language(), storedAt(at.layer, at.world), camera),
             Tr::tr("Copied a test of this point."));
    }

    void refresh() override
    {
        GameLayer game = inspector().gameLayer();
        game.parallax = {}; // The code takes the camera as an argument.
        if (std::exchange(m_shown, game) != game)
            m_code->setPlainText(pickingCode(game, language()));
    }

    QComboBox *m_languages;
    QPlainTextEdit *m_code;
    AxisHighlighter *m_highlighter = nullptr;
    std::optional<GameLayer> m_shown;
};

} // namespace

QWidget *makeCodePage(Inspector &inspector) { return new CodePage(inspector); }

} // namespace lozenge
