#include "core/rules/rule_layers.h"

#include "core/base/tr.h"

#include <cmath>
#include <ranges>

namespace lozenge::rules {
namespace {

const Property *optionNamed(const Properties &properties, QAnyStringView name)
{
    const auto found = std::ranges::find_if(properties, [&](const Property &property) {
        return QAnyStringView::compare(property.name, name, Qt::CaseInsensitive) == 0;
    });
    return found == properties.end() ? nullptr : &*found;
}

bool switchOption(const Properties &properties, QAnyStringView name, bool otherwise = false)
{
    const Property *option = optionNamed(properties, name);
    if (!option)
        return otherwise;
    const QString text = option->text().toLower();
    return !text.isEmpty() && text != u"0" && text != u"false";
}

double numberOption(const Properties &properties, QAnyStringView name, double otherwise)
{
    const Property *option = optionNamed(properties, name);
    if (!option)
        return otherwise;
    bool isNumber = false;
    const double number = option->text().toDouble(&isNumber);
    if (!isNumber || !std::isfinite(number))
        throw Error{Tr::tr("the property %1 is “%2”, which is not a number").arg(option->name, option->text())};
    return number;
}

int wholeOption(const Properties &properties, QAnyStringView name, int otherwise, int lowest, int highest = 1 << 20)
{
    return static_cast<int>(std::clamp<double>(numberOption(properties, name, otherwise), lowest, highest));
}

template <class Entry>
Entry &entryNamed(std::vector<Entry> &entries, QString Entry::*field, const QString &name)
{
    if (const auto found = std::ranges::find(entries, name, field); found != entries.end())
        return *found;
    entries.emplace_back().*field = name;
    return entries.back();
}

void requireKind(const Layer &layer, LayerKind kind)
{
    if (layer.kind != kind) {
        throw Error{(kind == LayerKind::Tiles ? Tr::tr("the layer “%1” has to be a tile layer")
                                              : Tr::tr("the layer “%1” has to be an object layer"))
                        .arg(layer.name)};
    }
}

void addMask(RuleLayers &sorted, const Layer &layer)
{
    requireKind(layer, LayerKind::Tiles);
    const QString name = layer.name.toLower();
    const bool forInput = name == u"regions" || name.endsWith(u"input");
    const bool forOutput = name == u"regions" || name.endsWith(u"output");
    if (!forInput && !forOutput)
        throw Error{Tr::tr("the layer “%1” has to be called regions, regions_input or regions_output").arg(layer.name)};
    if (forInput)
        sorted.inputMasks.push_back(&layer);
    if (forOutput)
        sorted.outputMasks.push_back(&layer);
}

void addInput(RuleLayers &sorted, RuleMap &rules, const Layer &layer, const QString &index, const QString &target)
{
    requireKind(layer, LayerKind::Tiles);
    InputLayer input{&layer, index.startsWith(u"not", Qt::CaseInsensitive)};
    input.autoEmpty = switchOption(layer.properties, "AutoEmpty") || switchOption(layer.properties, "StrictEmpty");
    for (const auto &[name, flag] : {std::pair{"IgnoreHorizontalFlip", kFlipHorizontal},
                                     {"IgnoreVerticalFlip", kFlipVertical},
                                     {"IgnoreDiagonalFlip", kFlipDiagonal},
                                     {"IgnoreHexRotate120", kTurn120}})
        input.ignoredFlags |= switchOption(layer.properties, name) ? flag : 0;
    InputIndex &entry = entryNamed(sorted.inputs, &InputIndex::name, index.sliced(input.refuses ? 3 : 0));
    entryNamed(entry.groups, &InputGroup::target, target).layers.push_back(input);
    if (!rules.inputs.contains(target))
        rules.inputs.append(target);
}

void addOutput(RuleLayers &sorted, RuleMap &rules, const Layer &layer, const QString &index, const QString &target)
{
    OutputIndex &entry = entryNamed(sorted.outputs, &OutputIndex::name, index);
    entry.weight = numberOption(layer.properties, "Probability", entry.weight);
    entry.layers.emplace_back(target, &layer);
    auto output = std::ranges::find_if(
        rules.outputs, [&](const OutputLayer &known) { return known.name == target && known.kind == layer.kind; });
    if (output == rules.outputs.end())
        output = rules.outputs.insert(output, {target, layer.kind, {}});
    for (const Property &property : layer.properties) {
        if (&property != optionNamed(layer.properties, "Probability"))
            setProperty(output->properties, property);
    }
}

void addByRole(RuleLayers &sorted, RuleMap &rules, const Layer &layer)
{
    const auto begins = [&](QStringView prefix) { return layer.name.startsWith(prefix, Qt::CaseInsensitive); };
    const QString prefix = layer.name.section(u'_', 0, 0);
    const QString target = layer.name.section(u'_', 1);
    if (begins(u"regions")) {
        addMask(sorted, layer);
    } else if (layer.name.toLower() == u"rule_options") {
        requireKind(layer, LayerKind::Objects);
        for (const Object &object : layer.objects) {
            if (object.shape == ObjectShape::Rectangle && object.gid == 0 && object.rotation == 0)
                sorted.optionBoxes.push_back(&object);
        }
    } else if (!layer.name.contains(u'_')) {
        throw Error{Tr::tr("the layer “%1” has no role; call it input_NAME or output_NAME, or begin its name with //")
                        .arg(layer.name)};
    } else if (begins(u"input")) {
        addInput(sorted, rules, layer, prefix.sliced(5), target);
    } else if (begins(u"output") && layer.kind != LayerKind::Image) {
        addOutput(sorted, rules, layer, prefix.sliced(6), target);
    } else {
        rules.warnings.push_back(
            {Tr::tr("the layer “%1” is neither an input nor an output, and is skipped").arg(layer.name), rules.file});
    }
}

Border borderOf(const Properties &properties)
{
    if (switchOption(properties, "WrapBorder"))
        return Border::Wrapped;
    if (switchOption(properties, "OverflowBorder"))
        return Border::Nearest;
    return switchOption(properties, "MatchOutsideMap") ? Border::Empty : Border::Closed;
}

} // namespace

RuleOptions withOptions(RuleOptions options, const Properties &properties)
{
    options.chance = numberOption(properties, "Probability", options.chance);
    options.modX = wholeOption(properties, "ModX", options.modX, 1);
    options.modY = wholeOption(properties, "ModY", options.modY, 1);
    options.offsetX = wholeOption(properties, "OffsetX", options.offsetX, -(1 << 20));
    options.offsetY = wholeOption(properties, "OffsetY", options.offsetY, -(1 << 20));
    options.noOverlap = switchOption(properties, "NoOverlappingOutput", options.noOverlap);
    options.disabled = switchOption(properties, "Disabled", options.disabled);
    options.ignoreLock = switchOption(properties, "IgnoreLock", options.ignoreLock);
    options.turn = switchOption(properties, kTurnProperty, options.turn);
    options.mirror = switchOption(properties, kMirrorProperty, options.mirror);
    return options;
}

RuleLayers sortRuleLayers(RuleMap &rules)
{
    const Map &map = rules.map;
    RuleLayers sorted;
    for (const Layer *layer : map.allLayers()) {
        if (layer->kind != LayerKind::Group && !layer->name.startsWith(u"//"))
            addByRole(sorted, rules, *layer);
    }
    if (sorted.inputs.empty())
        throw Error{Tr::tr("this is no rule map, as it has no layer called input_NAME")};
    if (sorted.outputs.empty())
        throw Error{Tr::tr("this is no rule map, as it has no layer called output_NAME")};

    constexpr int kWidestRadius = 1024;
    rules.inOrder = switchOption(map.properties, "MatchInOrder", sorted.isLegacy());
    rules.deleteTiles = switchOption(map.properties, "DeleteTiles");
    rules.border = borderOf(map.properties);
    rules.radius = wholeOption(map.properties, "AutomappingRadius", 0, 0, kWidestRadius);
    sorted.defaults = withOptions({.noOverlap = switchOption(map.properties, "NoOverlappingRules")}, map.properties);
    return sorted;
}

} // namespace lozenge::rules
