#include <waywright/base/text.h>
#include <waywright/survey/heat_map.h>

#include <algorithm>
#include <cmath>

namespace waywright {
namespace {

std::optional<std::size_t> sampleAt(const HeatField& field, Vec2 point) {
    const Cell cell = cellAt(point, field.spacing);
    if (cell.x < 0 || cell.y < 0 || cell.x >= field.width || cell.y >= field.height)
        return std::nullopt;
    return static_cast<std::size_t>(cell.y) * field.width + cell.x;
}

double roundedUp(double value) {
    const double power = std::pow(10, std::floor(std::log10(value)));
    for (const double step : {1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0})
        if (value <= step * power)
            return step * power;
    return 10 * power;
}

} // namespace

HeatField::HeatField(const Surface& surface, int fineness)
    : width(surface.cells.width() * fineness), height(surface.cells.height() * fineness),
      spacing(surface.cellSize / fineness), values(static_cast<std::size_t>(width) * height, nothing) {}

float* HeatField::find(Vec2 point) {
    const auto sample = sampleAt(*this, point);
    return sample ? &values[*sample] : nullptr;
}

std::optional<float> HeatField::at(Vec2 point) const {
    const auto sample = sampleAt(*this, point);
    return sample && !std::isnan(values[*sample]) ? std::optional(values[*sample]) : std::nullopt;
}

void HeatMap::fitScale() {
    std::vector<float> values;
    for (const auto& [surface, field] : fields)
        std::ranges::copy_if(field.values, std::back_inserter(values), [](float value) { return value > 0; });
    if (values.empty())
        return;
    // Ignore the top 0.5%, or one hot cell would leave all the rest pale.
    const auto top = values.end() - 1 - std::ssize(values) / 200;
    std::nth_element(values.begin(), top, values.end());
    high = roundedUp(*top);
}

std::string HeatMap::describe(std::string_view surface, Vec2 point) const {
    const auto field = fields.find(surface);
    const auto value = field == fields.end() ? std::nullopt : field->second.at(point);
    if (!value)
        return {};
    if (kind == HeatKind::Reach)
        return std::array{"too tight to stand in", "cut off", "within reach"}.at(static_cast<std::size_t>(*value));
    return std::string(heatKindNames.at(static_cast<std::size_t>(kind))) + " " + formatNumber(*value, 2) + " " + unit;
}

} // namespace waywright
