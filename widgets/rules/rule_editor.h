#pragma once

#include "core/rules/rule_edits.h"
#include "widgets/rules/rule_book.h"

#include <QWidget>

class QButtonGroup;
class QCheckBox;
class QComboBox;
class QDoubleSpinBox;

namespace lozenge {

class PatternView;

/// The chosen rule as two pictures, where and what, and its options.
class RuleEditor : public QWidget {
    Q_OBJECT

public:
    explicit RuleEditor(Workspace &workspace);

    /// Call when the rules, the chosen one or the map's layers may have changed.
    void refresh();

private:
    QLayout *makeModes();
    QLayout *makeOptions();
    void listLayers(bool isAnotherRule);
    void showRule();
    /// change(rule, the brush's tiles in the rule map's numbering) returns whether it did anything.
    void edit(const QString &text, bool needsTiles,
              const std::function<bool(rules::Rule &, const std::vector<Gid> &)> &change);
    void setCondition(Axial cell, rules::Want want);
    void setOutput(Axial cell, rules::Want want);

    Workspace &m_workspace;
    QComboBox *m_inputLayer;
    QComboBox *m_outputLayer;
    PatternView *m_pattern;
    PatternView *m_output;
    QWidget *m_controls;
    QButtonGroup *m_modes;
    QCheckBox *m_turn;
    QCheckBox *m_mirror;
    QDoubleSpinBox *m_chance;
    QComboBox *m_size;
    /// The rule in the places in which it was clicked together, and where it came from.
    rules::Rule m_rule;
    RuleBook::SharedRuleMap m_ruleMap;
    std::optional<rules::RuleRef> m_shown;
};

} // namespace lozenge
