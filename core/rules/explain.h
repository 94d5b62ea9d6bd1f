// Why a cell came out as it did. The answers come from running the rules again around it.
#pragma once

#include "core/rules/automap.h"

namespace lozenge::rules {

/// Indices into RuleSet::maps and RuleMap::rules.
struct RuleRef {
    std::size_t map = 0;
    std::size_t rule = 0;

    friend bool operator==(RuleRef, RuleRef) = default;
};

struct Authorship {
    QString layer;
    RuleRef rule;
    /// The layer does not hold what the rule writes: it was painted over, or the rules have not been applied.
    bool differs = false;
};

/// For each layer on which a rule writes the cell, the last that does.
std::vector<Authorship> writersOf(const Program &program, const Map &map, Cell cell);

struct Finding {
    QString layer;
    Cell cell;
    Test test;
    Gid found = 0; ///< What the rule sees there, in the numbering of the program.

    bool passes() const { return test.passes(found); }
};

struct Diagnosis {
    enum class Verdict : std::uint8_t {
        Applies,
        Disabled,
        NoPattern,
        PatternFails,
        OffMap,
        Mod,
        Chance,
        Overlaps, ///< With its own output from another position, or that output spoils the match.
        Locked,
    };

    Verdict verdict = Verdict::Disabled;
    /// Of the pattern and pose that come closest.
    std::vector<Finding> findings;
    int turn = 0;
    bool mirrored = false;
};

/// Tries the rule with its focus on the cell.
Diagnosis diagnose(const Program &program, const Map &map, RuleRef rule, Cell cell);

} // namespace lozenge::rules
