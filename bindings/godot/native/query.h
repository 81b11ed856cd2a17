#pragma once

#include "level.h"

namespace waywright::godot {

/// Asks a level about its ground, on behalf of one kind of agent. Points and lengths are global.
class Query {
public:
    static constexpr const char* className = "WaywrightQuery";
    static void bind();

    bool setLevel(Level* level);
    /// An empty id is the default type, and a radius of 0 is the type's own.
    void setAgent(const std::string& id, double radius);
    /// A cost of INF makes the terrain a wall.
    void setTerrainCost(const std::string& terrain, double cost) { costs_[terrain] = cost; }
    void clearTerrainCosts() { costs_.clear(); }

    // If they fail, those that return a point give the one that they were given, and the others give nothing.

    Dictionary findPath(Vector3 from, Vector3 to);
    Vector3 closestPoint(Vector3 point);
    Vector3 randomPoint(std::int64_t seed);
    /// Empty if the way is clear.
    Dictionary raycast(Vector3 from, Vector3 to);
    Vector3 slide(Vector3 from, Vector3 to);
    /// Empty where the agent may not go.
    std::string terrainAt(Vector3 point);
    bool fitsAt(Vector3 point);

private:
    /// Gives the navigator the costs, and returns the query filter.
    std::optional<ww_traveller> prepare();
    std::optional<ww_ground> groundAt(Vector3 point);
    Dictionary describe(const ww_path* path) const;

    std::shared_ptr<PlacedWorld> world_ = std::make_shared<PlacedWorld>();
    Owner<ww_navigator, ww_navigator_free> navigator_{ww_navigator_new()};
    std::string agent_;
    double radius_ = 0;
    std::map<std::string, double> costs_;
};

} // namespace waywright::godot
