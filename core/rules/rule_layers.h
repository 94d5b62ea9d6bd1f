// The layers of a rule map, sorted by the role that their names give them.
#pragma once

#include "core/rules/rule_map.h"

namespace lozenge::rules {

struct InputLayer {
    const Layer *layer = nullptr;
    bool refuses = false; ///< It is an inputnot layer.
    bool autoEmpty = false;
    Gid ignoredFlags = 0;
};

/// All that one index says about one layer of the map.
struct InputGroup {
    QString target;
    std::vector<InputLayer> layers;
};

struct InputIndex {
    QString name;
    std::vector<InputGroup> groups;
};

struct OutputIndex {
    QString name;
    double weight = 1;
    std::vector<std::pair<QString, const Layer *>> layers; ///< Each with the name of its target.
};

/// Points into the map.
struct RuleLayers {
    std::vector<InputIndex> inputs;
    std::vector<OutputIndex> outputs;
    std::vector<const Layer *> inputMasks;
    std::vector<const Layer *> outputMasks;
    std::vector<const Object *> optionBoxes;
    RuleOptions defaults;

    bool isLegacy() const { return !inputMasks.empty(); }
};

/// Also fills in all of `rules` but the rules themselves, from `rules.map`. Both of these throw an Error.
RuleLayers sortRuleLayers(RuleMap &rules);
RuleOptions withOptions(RuleOptions options, const Properties &properties);

} // namespace lozenge::rules
