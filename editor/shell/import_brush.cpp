#include "shell/import_brush.h"

namespace waywright::editor {

std::vector<ValueRef> valuesUnderBrush(const ImportedFile& file, const Outcomes& outcomes, const ImportBrush& brush,
                                       Vec2 point) {
    const auto blocks = [&](const std::string& id) {
        const auto terrain = indexOfId(file.terrains(), id);
        return terrain && !file.terrains()[*terrain].cheapest(builtInAgentTypes().front().modes);
    };
    const bool isForObjects = !brush.becomes.empty() && !indexOfId(file.terrains(), brush.becomes);
    std::vector<ValueRef> values = file.valuesAt(point);
    std::erase_if(values, [&](ValueRef value) {
        return (brush.layer && value.layer != brush.layer) ||
               (isForObjects && file.layers()[value.layer].kind != SourceLayer::Kind::Shapes);
    });
    const auto isBlocking = [&](ValueRef value) { return blocks(outcomes[value].becomes); };
    if (!isForObjects && !blocks(brush.becomes) && std::ranges::any_of(values, isBlocking)) {
        std::erase_if(values, std::not_fn(isBlocking));
        return values;
    }
    const auto isMeant = [&](ValueRef value) {
        const bool isPlainMarker =
            outcomes[value].becomes == entityOutcomes[0] && outcomes[value].basis != Basis::Guess;
        return isForObjects || isBlocking(value) || (!file.layers()[value.layer].isAuxiliary && !isPlainMarker);
    };
    std::stable_partition(values.begin(), values.end(), isMeant);
    values.resize(std::min<std::size_t>(values.size(), 1));
    return values;
}

void setRule(Source& source, const TerrainRule& rule) {
    std::erase_if(source.rules, [&](const TerrainRule& old) {
        return old.layer == rule.layer && (rule.value.empty() || old.value == rule.value);
    });
    source.rules.push_back(rule);
}

} // namespace waywright::editor
