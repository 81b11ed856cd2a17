#pragma once

#include <waywright/formats/import.h>

namespace waywright::editor {

/// The rule that a click on the import preview applies. Without a `layer`, it applies to the topmost one.
struct ImportBrush {
    std::string becomes; ///< The outcome, in the form of TerrainRule::terrain.
    std::optional<std::uint32_t> layer;
};

/// Returns the source values that the brush changes at a point. A walkable brush changes every blocking value there.
/// Otherwise only the topmost value changes.
std::vector<ValueRef> valuesUnderBrush(const ImportedFile& file, const Outcomes& outcomes, const ImportBrush& brush,
                                       Vec2 point);

/// Adds a rule, replacing earlier rules for its value. A rule with no value replaces all rules of its layer.
void setRule(Source& source, const TerrainRule& rule);

} // namespace waywright::editor
