#include "import/classifier.h"

#include <waywright/map/map_editing.h>

namespace waywright::formats {
namespace {

using RuleKey = std::pair<std::string_view, std::string_view>; ///< A layer and a value.

/// Looks up terrain rules by layer and value.
class RuleIndex {
public:
    explicit RuleIndex(const std::vector<TerrainRule>& rules) {
        for (const TerrainRule& rule : rules)
            rules_[{rule.layer, rule.value}] = &rule;
    }

    /// Finds the most specific rule: one with a value, then one with a layer. The later of two equal rules wins.
    const TerrainRule* find(const SourceLayer& layer, const SourceValue& value) const {
        for (const std::string_view layerName : {std::string_view(layer.name), std::string_view()})
            if (const TerrainRule* rule = forValue(layerName, value))
                return rule;
        // A rule with no layer and no value applies to terrain, but not to portals.
        const TerrainRule* const rule = at({layer.name, ""});
        return rule || layer.kind == SourceLayer::Kind::References ? rule : at({"", ""});
    }

    /// Finds a project's rule. One for a tile in every layer does not apply where the layer decides the outcome.
    const TerrainRule* findShared(const SourceLayer& layer, const SourceValue& value,
                                  const Classification& classification) const {
        const TerrainRule* rule = forValue(layer.name, value);
        rule = rule ? rule : at({layer.name, ""});
        const bool isWhole = !layer.name.ends_with(collisionShapesSuffix);
        return rule || classification.isDecidedByLayer || !isWhole ? rule : forValue("", value);
    }

private:
    const TerrainRule* at(const RuleKey& key) const {
        const auto found = rules_.find(key);
        return found == rules_.end() ? nullptr : found->second;
    }

    const TerrainRule* forValue(std::string_view layer, const SourceValue& value) const {
        const TerrainRule* const byName = at({layer, value.name});
        const TerrainRule* const byLabel = value.label.empty() ? nullptr : at({layer, value.label});
        return byName && byLabel ? std::max(byName, byLabel) : byName ? byName : byLabel;
    }

    std::map<RuleKey, const TerrainRule*> rules_;
};

std::map<RuleKey, const SavedGuess*> indexOf(const std::vector<SavedGuess>& guesses) {
    std::map<RuleKey, const SavedGuess*> index;
    for (const SavedGuess& guess : guesses) {
        if (guess.layer.empty())
            index[{}] = &guess;
        for (const std::string& value : guess.values)
            index[{guess.layer, value}] = &guess;
    }
    return index;
}

/// An earlier guess is kept, but is in doubt again if the file now suggests something else.
Outcome withEarlier(const Outcome& now, const SavedGuess& earlier) {
    if (earlier.confirmed)
        return {earlier.terrain, Basis::Confirmed, earlier.doubt};
    if (earlier.terrain == now.becomes)
        return now;
    return {earlier.terrain, Basis::Guess,
            "the last import did so, though it now seems to be " +
                (now.becomes.empty() ? "nothing solid" : now.becomes)};
}

/// Returns the rules for layers that have gone since the last import. A new layer may be one of those, renamed.
std::vector<TerrainRule> orphanedRules(const ParsedSource& parsed, const Source& source) {
    std::set<std::string_view> names{""};
    for (const SourceLayer& layer : parsed.layers)
        names.insert(layer.name);
    std::vector<TerrainRule> orphans;
    for (const TerrainRule& rule : source.rules)
        if (source.last && !names.contains(rule.layer))
            orphans.push_back(rule);
    return orphans;
}

/// Marks the outcomes of layers that may have been renamed as guesses. If exactly one layer went and one came, the new
/// one takes the old one's rules.
void guessRenamedLayers(const ParsedSource& parsed, const Source& source, Outcomes& outcomes) {
    std::vector<TerrainRule> orphans = orphanedRules(parsed, source);
    if (orphans.empty())
        return;
    const std::string gone = orphans.front().layer;
    std::set<std::string_view> known;
    for (const TerrainRule& rule : source.rules)
        known.insert(rule.layer);
    for (const SavedGuess& guess : source.guesses)
        known.insert(guess.layer);
    const auto isUnsettled = [](const Outcome& outcome) {
        return outcome.basis == Basis::Evident || outcome.basis == Basis::Guess;
    };
    std::vector<std::size_t> added;
    for (std::size_t layer = 0; layer < parsed.layers.size(); ++layer)
        if (!known.contains(parsed.layers[layer].name) && std::ranges::any_of(outcomes.byLayer[layer], isUnsettled))
            added.push_back(layer);
    const bool isPlain =
        added.size() == 1 && std::ranges::count(orphans, gone, &TerrainRule::layer) == std::ssize(orphans);
    for (TerrainRule& rule : orphans)
        rule.layer.clear();
    const RuleIndex rules(orphans);
    for (const std::size_t index : added) {
        const SourceLayer& layer = parsed.layers[index];
        for (std::size_t value = 0; value < layer.values.size(); ++value) {
            Outcome& outcome = outcomes.byLayer[index][value];
            const TerrainRule* const rule = rules.find(layer, layer.values[value]);
            if (!rule || !isUnsettled(outcome))
                continue;
            const bool fits = layer.kind == SourceLayer::Kind::Shapes ||
                              (layer.kind == SourceLayer::Kind::Cells && !rule->terrain.starts_with('@'));
            const bool isKnown =
                rule->terrain.empty() || rule->terrain.starts_with('@') || indexOfId(parsed.terrains, rule->terrain);
            outcome = {isPlain && fits && isKnown ? rule->terrain : outcome.becomes, Basis::Guess,
                       "you made a choice for the layer " + excerpt(gone) + ", and this may be its new name"};
        }
    }
}

} // namespace

Outcomes outcomesOf(const ParsedSource& parsed, const Source& source) {
    const RuleIndex own(source.rules);
    const RuleIndex shared(parsed.project.rules);
    const RuleIndex confirmed(parsed.project.confirmed);
    const auto earlier = indexOf(source.guesses);
    const auto settled = [&](const RuleKey& key, const Outcome& now) {
        const auto found = earlier.find(key);
        return found == earlier.end() ? now : withEarlier(now, *found->second);
    };
    const auto decide = [&](const SourceLayer& layer, const SourceValue& value,
                            const Classification& classification) -> Outcome {
        if (const TerrainRule* rule = own.find(layer, value))
            return {rule->terrain, Basis::Rule, "you chose it"};
        if (const TerrainRule* rule = shared.findShared(layer, value, classification))
            return {rule->terrain, Basis::Project, "it was chosen for the project"};
        if (classification.outcome.basis == Basis::Stated)
            return classification.outcome;
        Outcome outcome = settled({layer.name, value.name}, classification.outcome);
        if (const TerrainRule* rule = confirmed.findShared(layer, value, classification);
            rule && outcome.basis == Basis::Guess)
            return {rule->terrain, Basis::Project, "it was confirmed for the project"};
        return outcome;
    };
    Outcomes outcomes{.fill = source.fill.empty() ? settled({}, parsed.fill) : Outcome{source.fill, Basis::Rule}};
    for (std::size_t index = 0; index < parsed.layers.size(); ++index) {
        const SourceLayer& layer = parsed.layers[index];
        std::vector<Outcome>& list = outcomes.byLayer.emplace_back();
        for (std::size_t value = 0; value < layer.values.size(); ++value)
            list.push_back(decide(layer, layer.values[value], parsed.evidence[index].values[value].classification));
    }
    guessRenamedLayers(parsed, source, outcomes);
    return outcomes;
}

std::vector<SavedGuess> guessesIn(const ParsedSource& parsed, const Source& source, const Outcomes& outcomes) {
    const auto earlier = indexOf(source.guesses);
    std::vector<SavedGuess> guesses;
    std::map<std::tuple<std::string_view, std::string, std::string, bool>, std::size_t> groups;
    const auto add = [&](std::string_view layer, const SourceValue* value, const Outcome& outcome) {
        if (outcome.basis == Basis::Rule || outcome.basis == Basis::Stated)
            return;
        const bool isConfirmed = outcome.basis == Basis::Confirmed;
        const std::string doubt = outcome.basis == Basis::Guess || isConfirmed ? outcome.reason : "";
        const auto [group, isNew] = groups.try_emplace({layer, outcome.becomes, doubt, isConfirmed}, guesses.size());
        if (isNew) {
            const Vec2 at = value ? value->at : parsed.bounds().min;
            guesses.push_back(
                {std::string(layer), {}, outcome.becomes, doubt, isConfirmed, doubt.empty() ? Vec2{} : tidy(at)});
            if (const auto old = earlier.find({layer, value ? std::string_view(value->name) : ""});
                old != earlier.end())
                guesses.back().unknown = old->second->unknown;
        }
        if (value)
            guesses[group->second].values.push_back(value->name);
    };
    if (!parsed.cellPixels && !parsed.zeroIsOpen.has_value())
        add({}, nullptr, outcomes.fill);
    for (std::size_t layer = 0; layer < parsed.layers.size(); ++layer)
        for (std::size_t value = 0; value < parsed.layers[layer].values.size(); ++value)
            add(parsed.layers[layer].name, &parsed.layers[layer].values[value], outcomes.byLayer[layer][value]);
    return guesses;
}

void warnOfRules(const ParsedSource& parsed, const Source& source, const Outcomes& outcomes, Notes& warnings) {
    std::set<RuleKey> present{{}};
    std::size_t ofProject = 0;
    for (std::size_t index = 0; index < parsed.layers.size(); ++index) {
        const SourceLayer& layer = parsed.layers[index];
        for (const SourceValue& value : layer.values)
            for (const std::string_view layerName : {std::string_view(layer.name), std::string_view()})
                present.insert({{layerName, value.name}, {layerName, value.label}, {layerName, {}}});
        ofProject += std::ranges::count(outcomes.byLayer[index], Basis::Project, &Outcome::basis);
    }
    for (const TerrainRule& rule : source.rules)
        if (!present.contains({rule.layer, rule.value}))
            warnings.push_back("nothing in the file matches the rule for" +
                               (rule.layer.empty() ? "" : " the layer " + excerpt(rule.layer)) +
                               (rule.value.empty() ? "" : " the value " + excerpt(rule.value)));
    if (ofProject > 0 && !source.last)
        warnings.push_back("followed the project's choices in " + parsed.project.file.string());
}

} // namespace waywright::formats
