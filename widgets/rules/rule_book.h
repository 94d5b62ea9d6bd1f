#pragma once

#include "core/project/disk_stamp.h"
#include "core/rules/explain.h"
#include "core/rules/runner.h"

#include <QObject>

#include <functional>
#include <future>
#include <optional>

namespace lozenge {

class Document;
class Editor;
class Workspace;

/// The rules of one open map. It keeps them in step with their files, and has them follow the map's edits.
class RuleBook : public QObject {
    Q_OBJECT

public:
    using SharedRuleMap = std::shared_ptr<const rules::RuleMap>;
    /// How many cells into its neighbours a run on one map of a world looks.
    static constexpr int kBorderMargin = 64;

    /// The editor owns it.
    RuleBook(Workspace &workspace, Editor &editor);
    /// Waits until the rules are written.
    ~RuleBook() override;
    /// That of the current tab, or null.
    static RuleBook *current(const Workspace &workspace);

    Document &document() const;
    const std::vector<SharedRuleMap> &maps() const { return m_runner->ruleSet().maps; }
    const std::shared_ptr<rules::Runner> &runner() const { return m_runner; }
    /// Why there are no rules.
    const std::optional<Error> &error() const { return m_error; }
    /// Whether files are being read or written.
    bool isBusy() const { return m_isLoading || m_writes > 0; }
    /// Calls it at once, or when the files have been read.
    void whenLoaded(const std::function<void()> &then);
    /// Empty until the map has been saved.
    QString fileOf(const rules::RuleMap &ruleMap) const { return ruleMap.file.isEmpty() ? m_ownFile : ruleMap.file; }

    std::optional<rules::RuleRef> chosen() const;
    void choose(std::optional<rules::RuleRef> rule);

    /// The index of the rule map that new rules go into. One is added if there is none.
    std::size_t mapForNewRules();
    /// One undo step that replaces a rule map, and its file, and remakes the layers that are made by rules. `prepare`
    /// changes the map first. Returns the rule map as it will be in maps().
    SharedRuleMap change(const QString &text, std::size_t index, const rules::RuleMap &draft,
                         const std::function<void(Map &)> &prepare = {});
    /// After a change, the canvas shows what applying the rules would do to the other layers, until the map changes.
    bool isPreviewing() const { return m_isPreviewing; }
    void endPreview();

signals:
    void changed();

private:
    struct Loaded {
        QString list;
        Result<rules::RuleSet> rules;
        DiskStamps stamps;
    };

    void reload();
    void take(Loaded loaded, bool hasMoved);
    void checkFiles();
    void setMaps(std::vector<SharedRuleMap> maps);
    void updateFollower();
    void warnIfMade();
    void replace(const SharedRuleMap &from, const SharedRuleMap &to);
    void write(const SharedRuleMap &ruleMap, bool onlyForThisMap = false);
    void preview(const rules::RuleMap &ruleMap);
    void watch();

    Workspace &m_workspace;
    Editor &m_editor;
    std::shared_ptr<rules::Runner> m_runner;
    std::optional<Error> m_error;
    std::optional<rules::RuleRef> m_chosen;
    QString m_mapPath; ///< For which the rules were found.
    QString m_list;
    QString m_ownFile; ///< Of the rule map that was begun here, whose own `file` stays empty.
    DiskStamps m_stamps;
    std::vector<std::function<void()>> m_waiting;
    std::shared_future<void> m_lastWrite;
    int m_writes = 0;
    int m_currentLayer = 0;
    bool m_isLoading = false;
    bool m_wasLoaded = false;
    bool m_isPreviewing = false;
};

} // namespace lozenge
