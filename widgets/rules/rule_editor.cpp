#include "widgets/rules/rule_editor.h"

#include "core/edit/tiles/gid_translator.h"
#include "widgets/controls.h"
#include "widgets/rules/pattern_view.h"
#include "widgets/rules/rule_words.h"
#include "widgets/workspace.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QLineEdit>

#include <ranges>

namespace lozenge {
namespace {

using rules::Want;
using Faces = std::map<Axial, PatternView::Face>;

std::vector<Picture> picturesOf(const Map &map, const std::vector<Gid> &gids)
{
    std::vector<Picture> pictures;
    pictures.reserve(gids.size());
    for (const Gid gid : gids)
        pictures.push_back(map.picture(gid));
    return pictures;
}

Faces patternFaces(const Map &map, const rules::Rule &rule, const QString &layer)
{
    Faces faces;
    for (const auto &[target, at, wanted, refused] : rule.patterns | std::views::take(1) | std::views::join) {
        PatternView::Face &face = faces[at];
        const std::vector<Gid> &gids = wanted.empty() ? refused : wanted;
        face.words = (face.words + u'\n' + target + ": " + tilesInWords(map, gids, wanted.empty())).trimmed();
        face.onOtherLayers |= target != layer;
        if (target == layer) {
            face.pictures = picturesOf(map, gids);
            face.refuses = wanted.empty();
        }
    }
    return faces;
}

Faces outputFaces(const Map &map, const rules::Rule &rule, const QString &layer)
{
    Faces faces;
    rules::forEachOutput(rule, [&](const rules::Output &output) {
        for (const rules::OutputTile &tile : output.tiles)
            faces[tile.at].onOtherLayers |= tile.layer != layer;
        for (const rules::OutputObject &object : output.objects)
            faces[object.at].onOtherLayers = true;
    });
    for (auto &[at, face] : faces) {
        const std::vector<rules::Alternative> alternatives = rules::outputAt(rule, layer, at);
        const double total =
            std::ranges::fold_left(alternatives | std::views::transform(&rules::Alternative::weight), 0.0, std::plus());
        QStringList lines;
        for (const auto [gid, weight] : alternatives) {
            face.pictures.push_back(map.picture(gid));
            lines.append(
                QStringLiteral("%1: %2%").arg(tilesInWords(map, {gid}), QString::number(qRound(100 * weight / total))));
        }
        face.words = lines.join(u'\n');
    }
    return faces;
}

/// Those in use come first, and the first of them is shown unless `keep`.
void fillLayerBox(QComboBox &box, QStringList used, const QStringList &others, bool keep, const QString &otherwise)
{
    const QSignalBlocker quiet(box);
    const QString current = keep ? box.currentText() : used.value(0, otherwise);
    used.removeDuplicates();
    const qsizetype inUse = used.size();
    used += others;
    used.append(current);
    used.removeDuplicates();
    box.clear();
    box.addItems(used);
    QFont bold = box.font();
    bold.setBold(true);
    for (int index = 0; index < inUse; ++index)
        box.setItemData(index, bold, Qt::FontRole);
    box.setCurrentIndex(static_cast<int>(used.indexOf(current)));
}

} // namespace

RuleEditor::RuleEditor(Workspace &workspace)
    : m_workspace(workspace), m_inputLayer(new QComboBox), m_outputLayer(new QComboBox),
      m_pattern(new PatternView(tr("Pattern"))), m_output(new PatternView(tr("Output"))), m_controls(new QWidget),
      m_modes(new QButtonGroup(this)), m_turn(new QCheckBox(tr("Turned"))), m_mirror(new QCheckBox(tr("Mirrored"))),
      m_chance(new QDoubleSpinBox), m_size(new QComboBox)
{
    m_inputLayer->setAccessibleName(tr("Layer that the rule reads"));
    m_outputLayer->setAccessibleName(tr("Layer that the rule writes"));
    m_outputLayer->setToolTip(tr("Type a new name for a layer that is made by rules"));
    m_outputLayer->setEditable(true);
    m_outputLayer->setInsertPolicy(QComboBox::NoInsert);
    auto *grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(4);
    for (int column = 0;
         const auto &[title, box] : {std::pair{tr("Where"), m_inputLayer}, {tr("Put"), m_outputLayer}}) {
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        auto *row = new QHBoxLayout;
        row->addWidget(plainLabel(title));
        row->addWidget(box, 1);
        grid->addLayout(row, 0, column);
        grid->setColumnStretch(column++, 1);
        connect(box, &QComboBox::currentTextChanged, this, &RuleEditor::showRule);
    }
    grid->addWidget(m_pattern, 1, 0);
    grid->addWidget(m_output, 1, 1);
    grid->addWidget(m_controls, 2, 0, 1, 2);
    auto *controls = new QVBoxLayout(m_controls);
    controls->setContentsMargins({});
    controls->setSpacing(4);
    controls->addLayout(makeModes());
    controls->addLayout(makeOptions());

    const auto mode = [this] { return static_cast<Want>(m_modes->checkedId()); };
    connect(m_pattern, &PatternView::clicked, this, [this, mode](Axial cell) { setCondition(cell, mode()); });
    connect(m_pattern, &PatternView::cleared, this, [this](Axial cell) { setCondition(cell, Want::Anything); });
    connect(m_output, &PatternView::clicked, this, [this, mode](Axial cell) { setOutput(cell, mode()); });
    connect(m_output, &PatternView::cleared, this, [this](Axial cell) { setOutput(cell, Want::Anything); });
}

QLayout *RuleEditor::makeModes()
{
    auto *row = new QHBoxLayout;
    row->setSpacing(0);
    // In the order of Want.
    for (int id = 0;
         const auto &[text, help] :
         {std::pair{tr("This"), tr("A click sets the cell to the palette’s tiles")},
          {tr("Or"), tr("A click adds the palette’s tiles to the cell’s. Of several outputs, chance picks one")},
          {tr("Not"), tr("The cell must not hold the palette’s tiles")},
          {tr("Empty"), tr("The cell must be empty. As an output, it erases")},
          {tr("Filled"), tr("The cell must hold a tile, whichever it is")},
          {tr("Any"), tr("The cell does not matter. A right-click does the same")}}) {
        auto *button = new QToolButton;
        button->setText(text);
        button->setToolTip(help);
        button->setCheckable(true);
        button->setChecked(id == 0);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        m_modes->addButton(button, id++);
        row->addWidget(button, static_cast<int>(text.size()) + 3);
    }
    return row;
}

QLayout *RuleEditor::makeOptions()
{
    m_turn->setToolTip(tr("The rule also applies at every quarter of a turn, or every sixth on hexes"));
    m_mirror->setToolTip(tr("The rule also applies with left and right exchanged"));
    m_chance->setAccessibleName(tr("Chance"));
    m_chance->setRange(0, 100);
    m_chance->setDecimals(1);
    m_chance->setSingleStep(5);
    m_chance->setSuffix(tr("%"));
    m_chance->setKeyboardTracking(false);
    m_size->setAccessibleName(tr("Cells across"));
    for (const int across : {3, 5, 7, 9})
        m_size->addItem(tr("%1 across").arg(across));
    auto *chance = new QHBoxLayout;
    chance->addWidget(plainLabel(tr("Chance")));
    chance->addWidget(m_chance, 1);
    m_chance->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto *grid = new QGridLayout;
    grid->setSpacing(4);
    grid->addWidget(m_turn, 0, 0);
    grid->addWidget(m_mirror, 1, 0);
    grid->addLayout(chance, 0, 1);
    grid->addWidget(m_size, 1, 1);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);

    const auto setOption = [this](const QString &text, auto field, auto value) {
        edit(text, false, [&](rules::Rule &rule, const auto & /*tiles*/) {
            return std::exchange(rule.options.*field, value) != value;
        });
    };
    connect(m_turn, &QCheckBox::clicked, this,
            [setOption](bool on) { setOption(tr("Turn Rule"), &rules::RuleOptions::turn, on); });
    connect(m_mirror, &QCheckBox::clicked, this,
            [setOption](bool on) { setOption(tr("Mirror Rule"), &rules::RuleOptions::mirror, on); });
    connect(m_chance, &QDoubleSpinBox::valueChanged, this, [setOption](double percent) {
        setOption(tr("Change Rule’s Chance"), &rules::RuleOptions::chance, percent / 100);
    });
    connect(m_size, &QComboBox::currentIndexChanged, this, &RuleEditor::showRule);
    return grid;
}

void RuleEditor::refresh()
{
    const RuleBook *book = RuleBook::current(m_workspace);
    const std::optional<rules::RuleRef> chosen = book ? book->chosen() : std::nullopt;
    const RuleBook::SharedRuleMap ruleMap = chosen ? book->maps()[chosen->map] : nullptr;
    const bool isAnotherRule = std::exchange(m_shown, chosen) != chosen;
    if ((std::exchange(m_ruleMap, ruleMap) != ruleMap || isAnotherRule) && chosen)
        m_rule = rules::centred(ruleMap->rules[chosen->rule]);
    setVisible(chosen.has_value());
    if (!chosen)
        return;
    listLayers(isAnotherRule);
    showRule();
}

void RuleEditor::listLayers(bool isAnotherRule)
{
    const Document &document = *m_workspace.document();
    QStringList painted;
    QStringList made;
    for (const Layer *layer : document.map().allLayers() | std::views::reverse) {
        if (layer->kind == LayerKind::Tiles)
            (rules::isMadeByRules(*layer) ? made : painted).append(layer->name);
    }
    QStringList read;
    QStringList written;
    for (const rules::Condition &condition : m_rule.patterns | std::views::join)
        read.append(condition.layer);
    rules::forEachOutput(m_rule, [&](const rules::Output &output) {
        for (const rules::OutputTile &tile : output.tiles)
            written.append(tile.layer);
    });
    const QString current = document.currentLayer() ? document.currentLayer()->name : QString();
    const QStringList all = m_ruleMap->isFromPanel() ? made + painted : QStringList();
    fillLayerBox(*m_inputLayer, read, all, !isAnotherRule, painted.contains(current) ? current : painted.value(0));
    fillLayerBox(*m_outputLayer, written, all, !isAnotherRule, made.value(0, tr("From Rules")));
}

void RuleEditor::showRule()
{
    if (!m_ruleMap)
        return;
    const Map &map = m_ruleMap->map;
    Faces pattern = patternFaces(map, m_rule, m_inputLayer->currentText());
    Faces output = outputFaces(map, m_rule, m_outputLayer->currentText());
    // Both show the same cells.
    for (const Axial cell : pattern | std::views::keys)
        output.try_emplace(cell);
    for (const Axial cell : output | std::views::keys)
        pattern.try_emplace(cell);
    const int radius = m_ruleMap->isFromPanel() ? m_size->currentIndex() + 1 : 1;
    m_pattern->setFaces(map.grid(), radius, std::move(pattern));
    m_output->setFaces(map.grid(), radius, std::move(output));
    m_controls->setVisible(m_ruleMap->isFromPanel());
    m_turn->setChecked(m_rule.options.turn);
    m_mirror->setChecked(m_rule.options.mirror);
    const QSignalBlocker quiet(m_chance);
    m_chance->setValue(m_rule.options.chance * 100);
}

void RuleEditor::edit(const QString &text, bool needsTiles,
                      const std::function<bool(rules::Rule &, const std::vector<Gid> &)> &change)
{
    RuleBook *book = RuleBook::current(m_workspace);
    const std::optional<rules::RuleRef> chosen = m_shown;
    if (!book || !chosen || !m_ruleMap->isFromPanel())
        return;
    rules::RuleMap draft = *m_ruleMap;
    GidTranslator translate(book->document().map(), draft.map);
    std::vector<Gid> tiles;
    for (const Stamp::Piece &piece : book->document().brush().stamp.pieces) {
        if (needsTiles && book->document().map().tileRef(piece.gid))
            tiles.push_back(translate(piece.gid));
    }
    if (needsTiles && tiles.empty()) {
        m_workspace.notify(Notice{tr("Choose a tile in the palette first.")});
        return;
    }
    rules::Rule rule = m_rule;
    if (!change(rule, tiles))
        return;
    draft.rules[chosen->rule] = rule;
    if (RuleBook::SharedRuleMap changed = book->change(text, chosen->map, draft)) {
        m_ruleMap = std::move(changed);
        m_rule = std::move(rule);
    }
    showRule();
}

void RuleEditor::setCondition(Axial cell, Want want)
{
    edit(tr("Change Rule’s Pattern"), want <= Want::NotThese, [&](rules::Rule &rule, const std::vector<Gid> &tiles) {
        rules::setCondition(rule, m_inputLayer->currentText(), cell, want, tiles);
        return !std::ranges::is_permutation(rule.patterns.front(),
                                            m_rule.patterns | std::views::take(1) | std::views::join);
    });
}

void RuleEditor::setOutput(Axial cell, Want want)
{
    const QString layer = m_outputLayer->currentText().trimmed();
    const auto refuse = [this](const QString &why) {
        m_workspace.notify(Notice{why});
        return false;
    };
    edit(tr("Change Rule’s Output"), want <= Want::AlsoThese, [&](rules::Rule &rule, const std::vector<Gid> &tiles) {
        if (want == Want::NotThese || want == Want::Something)
            return refuse(tr("“Not” and “Filled” are for the pattern, on the left."));
        if (layer.isEmpty())
            return refuse(tr("Name the layer that the rule writes."));
        const std::vector<rules::Alternative> old = rules::outputAt(rule, layer, cell);
        std::vector<rules::Alternative> alternatives = want == Want::AlsoThese ? old : decltype(old)();
        for (const Gid gid : want == Want::Empty ? std::vector<Gid>{0} : tiles)
            alternatives.push_back({gid, 1});
        return alternatives != old
            && (rules::setOutput(rule, layer, cell, alternatives)
                || refuse(tr("One rule can choose among at most 64 mixes of tiles.")));
    });
}

} // namespace lozenge
