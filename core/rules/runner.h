#pragma once

#include "core/rules/automap.h"

#include <mutex>

namespace lozenge::rules {

/// A rule set at work on one document. For any thread.
class Runner {
public:
    explicit Runner(RuleSet ruleSet) : m_rules(std::move(ruleSet)) {}

    const RuleSet &ruleSet() const { return m_rules; }
    /// Made anew only when the map's grid or tilesets have changed.
    std::shared_ptr<const Program> programFor(const Map &map);
    /// As applyRulesAfterEdit(). While an edit grows from call to call, as a stroke does, each costs only what is new.
    Map follow(const Map &before, const Map &after, Following following);

private:
    struct Followed {
        Map before;
        Map after;
        Following following = Following::MadeLayers;
        Map result;
    };

    const RuleSet m_rules;
    std::mutex m_mutex;
    std::shared_ptr<const Program> m_program;
    std::shared_ptr<const Followed> m_last;
};

} // namespace lozenge::rules
