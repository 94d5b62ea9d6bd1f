#pragma once

#include "widgets/rules/rule_book.h"

#include <QPointer>
#include <QWidget>

class QLabel;
class QPushButton;
class QToolButton;
class QTreeWidget;
class QTreeWidgetItem;

namespace lozenge {

class RuleEditor;

/// Lists the current map's rules, with the chosen one under them.
class RulesPanel : public QWidget {
    Q_OBJECT

public:
    /// The workspace must have the rules' actions.
    explicit RulesPanel(Workspace &workspace);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    QLayout *makeButtons();
    void followDocument();
    void refresh();
    void listRules();
    void showHelp();
    void takeItem(QTreeWidgetItem *item);
    /// change(the rules of the chosen one's rule map, its index) returns the index to choose afterwards.
    void changeList(const QString &text,
                    const std::function<std::size_t(std::vector<rules::Rule> &, std::size_t)> &change);

    Workspace &m_workspace;
    QPointer<RuleBook> m_book;
    std::vector<RuleBook::SharedRuleMap> m_listed;
    QTreeWidget *m_tree;
    RuleEditor *m_editor;
    QLabel *m_help;
    QPushButton *m_example;
    QPushButton *m_open;
    QList<QToolButton *> m_needOwnRule;
};

} // namespace lozenge
