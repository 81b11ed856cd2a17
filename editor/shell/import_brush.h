#pragma once

#include <waywright/formats/import.h>

namespace waywright::editor {

/// What a click on the import's preview sets, and in which layer if not the topmost.
struct ImportBrush {
    std::string becomes; ///< As TerrainRule::terrain.
    std::optional<std::uint32_t> layer;
};

/// The values that the brush changes at a point. To open the ground takes all that blocks there; anything else takes
/// the topmost value alone.
std::vector<ValueRef> valuesUnderBrush(const ImportedFile& file, const Outcomes& outcomes, const ImportBrush& brush,
                                       Vec2 point);

/// Replaces the source's rules for that value, or with no value for the whole layer.
void setRule(Source& source, const TerrainRule& rule);

} // namespace waywright::editor
