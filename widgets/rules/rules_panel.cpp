#include "widgets/rules/rules_panel.h"

#include "widgets/controls.h"
#include "widgets/rules/rule_editor.h"
#include "widgets/tiles/tile_sheet.h"
#include "widgets/workspace.h"

#include <QAction>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QTreeWidget>
#include <QVBoxLayout>

#include <ranges>

namespace lozenge {
namespace {

constexpr QSize kRuleIcon{20, 20};

QIcon ruleIcon(const Map &map, const rules::Rule &rule, double pixelRatio)
{
    Picture picture;
    rules::forEachOutput(rule, [&](const rules::Output &output) {
        for (const rules::OutputTile &tile : output.tiles)
            picture = picture.isNull() ? map.picture(tile.gid) : picture;
    });
    QPixmap canvas(kRuleIcon * pixelRatio);
    canvas.fill(Qt::transparent);
    if (!picture.isNull()) {
        picture = trimmedPicture(picture);
        QRect place({}, picture.rect.size().scaled(canvas.size(), Qt::KeepAspectRatio).expandedTo({1, 1}));
        place.moveCenter(canvas.rect().center());
        QPainter(&canvas).drawPixmap(place, scaledPicture(picture, place.size()));
    }
    QIcon result(canvas);
    result.addPixmap(canvas, QIcon::Selected);
    return result;
}

std::optional<rules::RuleRef> ruleOfItem(QTreeWidgetItem *item)
{
    if (!item || !item->parent())
        return std::nullopt;
    return rules::RuleRef{static_cast<std::size_t>(item->treeWidget()->indexOfTopLevelItem(item->parent())),
                          static_cast<std::size_t>(item->parent()->indexOfChild(item))};
}

} // namespace

RulesPanel::RulesPanel(Workspace &workspace)
    : m_workspace(workspace), m_tree(new QTreeWidget), m_editor(new RuleEditor(workspace)), m_help(helpLabel()),
      m_example(new QPushButton(workspace.action("rules.example")->text())),
      m_open(new QPushButton(tr("Open the Rule Map")))
{
    m_tree->setAccessibleName(tr("Rules"));
    m_tree->setHeaderHidden(true);
    m_tree->setIndentation(0);
    m_tree->setItemsExpandable(false);
    m_tree->setUniformRowHeights(true);
    m_tree->setIconSize(kRuleIcon);
    m_tree->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_tree->setMinimumHeight(fontMetrics().height() * 5);
    setFocusProxy(m_tree);
    auto *content = new QWidget;
    auto *column = new QVBoxLayout(content);
    column->setContentsMargins(6, 2, 6, 6);
    column->setSpacing(4);
    column->addLayout(makeButtons());
    column->addWidget(m_tree, 100);
    column->addWidget(m_editor);
    column->addWidget(m_help);
    column->addWidget(m_example, 0, Qt::AlignHCenter);
    column->addWidget(m_open, 0, Qt::AlignHCenter);
    column->addStretch(1);
    auto *scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setWidgetResizable(true);
    scroller->setWidget(content);
    (new QVBoxLayout(this))->addWidget(scroller);
    layout()->setContentsMargins({});

    connect(m_example, &QPushButton::clicked, workspace.action("rules.example"), &QAction::trigger);
    connect(m_open, &QPushButton::clicked, this, [this] {
        if (const std::optional<rules::RuleRef> chosen = m_book->chosen())
            emit m_workspace.openRequested(m_book->maps()[chosen->map]->file);
    });
    connect(m_tree, &QTreeWidget::currentItemChanged, this,
            [this](QTreeWidgetItem *item) { m_book->choose(ruleOfItem(item)); });
    connect(m_tree, &QTreeWidget::itemChanged, this, &RulesPanel::takeItem);
    connect(&workspace, &Workspace::documentChanged, this, &RulesPanel::followDocument);
    connect(&workspace, &Workspace::mapChanged, this, &RulesPanel::refresh, Qt::QueuedConnection);
}

QLayout *RulesPanel::makeButtons()
{
    using Rules = std::vector<rules::Rule>;
    auto *row = new QHBoxLayout;
    row->setSpacing(1);
    for (const char *id : {"rules.new", "rules.fromSelection"})
        row->addWidget(actionButton(m_workspace.action(id)));
    const auto add = [&](const QString &iconName, const QString &text,
                         const std::function<std::size_t(Rules &, std::size_t)> &change) {
        m_needOwnRule.append(iconButton(iconName, text));
        row->addWidget(m_needOwnRule.last());
        connect(m_needOwnRule.last(), &QToolButton::clicked, this, [this, text, change] { changeList(text, change); });
    };
    add("copy", tr("Duplicate Rule"), [](Rules &list, std::size_t at) {
        list.insert(list.begin() + static_cast<std::ptrdiff_t>(at), rules::Rule(list[at]));
        return at + 1;
    });
    add("up", tr("Run Rule Earlier"), [](Rules &list, std::size_t at) {
        const std::size_t to = std::max<std::size_t>(at, 1) - 1;
        std::swap(list[at], list[to]);
        return to;
    });
    add("down", tr("Run Rule Later"), [](Rules &list, std::size_t at) {
        const std::size_t to = std::min(at + 1, list.size() - 1);
        std::swap(list[at], list[to]);
        return to;
    });
    add("remove", tr("Remove Rule"), [](Rules &list, std::size_t at) {
        list.erase(list.begin() + static_cast<std::ptrdiff_t>(at));
        return at;
    });
    row->addStretch(1);
    for (const char *id : {"rules.reshuffle", "rules.apply"})
        row->addWidget(actionButton(m_workspace.action(id)));
    return row;
}

void RulesPanel::showEvent(QShowEvent * /*event*/) { refresh(); }

void RulesPanel::hideEvent(QHideEvent * /*event*/)
{
    if (m_book)
        m_book->endPreview();
}

void RulesPanel::followDocument()
{
    if (m_book) {
        m_book->disconnect(this);
        m_book->endPreview();
    }
    m_book = RuleBook::current(m_workspace);
    // Queued, as the change may come from the item that is being edited.
    if (m_book)
        connect(m_book, &RuleBook::changed, this, &RulesPanel::refresh, Qt::QueuedConnection);
    refresh();
}

void RulesPanel::refresh()
{
    if (!isVisible() || !m_book)
        return;
    const QSignalBlocker quiet(m_tree);
    if (std::exchange(m_listed, m_book->maps()) != m_book->maps())
        listRules();
    for (const auto [index, ruleMap] : std::views::enumerate(m_listed)) {
        const QString file = m_book->fileOf(*ruleMap);
        QTreeWidgetItem *heading = m_tree->topLevelItem(static_cast<int>(index));
        heading->setText(0, file.isEmpty() ? tr("Saved when the map is") : QFileInfo(file).fileName());
        heading->setToolTip(0, plainToolTip(file));
    }
    const std::optional<rules::RuleRef> chosen = m_book->chosen();
    m_tree->setCurrentItem(
        chosen ? m_tree->topLevelItem(static_cast<int>(chosen->map))->child(static_cast<int>(chosen->rule)) : nullptr);
    for (QToolButton *button : std::as_const(m_needOwnRule))
        button->setEnabled(chosen && m_listed[chosen->map]->isFromPanel());
    m_editor->refresh();
    showHelp();
}

void RulesPanel::listRules()
{
    const int scrolled = m_tree->verticalScrollBar()->value();
    m_tree->clear();
    QFont bold = font();
    bold.setBold(true);
    for (const RuleBook::SharedRuleMap &ruleMap : m_listed) {
        auto *heading = new QTreeWidgetItem(m_tree);
        heading->setFlags(Qt::ItemIsEnabled);
        heading->setFont(0, bold);
        heading->setSizeHint(0, {0, kRuleIcon.height() + 2});
        for (const auto [index, rule] : std::views::enumerate(ruleMap->rules)) {
            auto *item = new QTreeWidgetItem(heading, {ruleMap->titleOf(static_cast<std::size_t>(index))});
            item->setIcon(0, ruleIcon(ruleMap->map, rule, devicePixelRatio()));
            item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
            if (ruleMap->isFromPanel()) {
                item->setFlags(item->flags() | Qt::ItemIsEditable | Qt::ItemIsUserCheckable);
                item->setCheckState(0, rule.options.disabled ? Qt::Unchecked : Qt::Checked);
            }
        }
    }
    m_tree->expandAll();
    m_tree->doItemsLayout();
    m_tree->verticalScrollBar()->setValue(scrolled);
}

void RulesPanel::showHelp()
{
    const std::optional<rules::RuleRef> chosen = m_book->chosen();
    const rules::RuleMap *ruleMap = chosen ? m_listed[chosen->map].get() : nullptr;
    const bool isBare = std::ranges::all_of(m_listed, [](const auto &each) { return each->rules.empty(); });
    QString help;
    if (const std::optional<Error> &error = m_book->error()) {
        help = error->message();
    } else if (isBare) {
        help = tr("Paint what things are, such as wall or forest, and let rules choose the art. Add a rule with +, or "
                  "select a piece of the map to start from.");
    } else if (m_book->isPreviewing()) {
        help = tr("This is a preview, as the rules write layers that you also paint. Apply Rules keeps it.");
    } else if (ruleMap && !ruleMap->isFromPanel()) {
        const rules::Rule &rule = ruleMap->rules[chosen->rule];
        help = tr("At %1, %2 of its rule map, where it is edited.").arg(rule.origin.column).arg(rule.origin.row);
        if (rule.patterns.size() > 1)
            help += u' ' + tr("This is the first of its %1 patterns.").arg(rule.patterns.size());
        for (const Error &warning : ruleMap->warnings)
            help += u'\n' + tr("Note: %1.").arg(warning.cause);
    } else if (ruleMap && !ruleMap->rules[chosen->rule].isComplete()) {
        help = tr("Choose a tile in the palette and click a cell under Where, then another under Put.");
    }
    m_help->setText(help);
    m_help->setVisible(!help.isEmpty());
    m_tree->setVisible(!isBare);
    m_example->setVisible(isBare && !m_book->error() && m_workspace.action("rules.example")->isEnabled());
    m_open->setVisible(ruleMap && !ruleMap->isFromPanel());
}

void RulesPanel::takeItem(QTreeWidgetItem *item)
{
    const std::optional<rules::RuleRef> rule = ruleOfItem(item);
    if (!rule || m_listed != m_book->maps())
        return;
    const bool isRenamed = item->text(0) != m_listed[rule->map]->titleOf(rule->rule);
    m_book->choose(rule);
    changeList(isRenamed ? tr("Rename Rule") : tr("Switch Rule"), [&](std::vector<rules::Rule> &list, std::size_t at) {
        list[at].name = isRenamed ? item->text(0).trimmed() : list[at].name;
        list[at].options.disabled = item->checkState(0) != Qt::Checked;
        return at;
    });
}

void RulesPanel::changeList(const QString &text,
                            const std::function<std::size_t(std::vector<rules::Rule> &, std::size_t)> &change)
{
    const std::optional<rules::RuleRef> chosen = m_book->chosen();
    if (!chosen)
        return;
    rules::RuleMap draft = *m_book->maps()[chosen->map];
    const std::size_t next = change(draft.rules, chosen->rule);
    if (draft.rules != m_book->maps()[chosen->map]->rules && m_book->change(text, chosen->map, draft))
        m_book->choose(rules::RuleRef{chosen->map, next});
}

} // namespace lozenge
