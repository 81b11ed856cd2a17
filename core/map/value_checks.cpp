#include "value_checks.h"

#include <waywright/base/text.h>
#include <waywright/map/color.h>
#include <waywright/map/limits.h>
#include <waywright/map/structure.h>

#include <unordered_set>

namespace waywright::detail {
namespace {

/// Checks the fields of one item, and keeps the first error.
class Faults {
public:
    explicit operator bool() const { return !cause_.empty(); }

    void add(std::string cause) {
        if (cause_.empty())
            cause_ = std::move(cause);
    }

    void number(std::string_view name, std::optional<double> value) {
        if (value && !std::isfinite(*value))
            add(std::string(name) + " is not a finite number");
        else if (value && std::abs(*value) > limits::magnitude)
            add(std::string(name) + " " + formatNumber(*value) + " is past the limit of " +
                formatNumber(limits::magnitude));
    }
    void positive(std::string_view name, std::optional<double> value) {
        number(name, value);
        if (value && *value <= 0)
            add(std::string(name) + " must be positive, not " + formatNumber(*value, 9));
    }
    void notNegative(std::string_view name, std::optional<double> value) {
        number(name, value);
        if (value && *value < 0)
            add(std::string(name) + " must be 0 or more, not " + formatNumber(*value, 9));
    }
    void point(std::string_view name, Vec2 value) {
        number(name, value.x);
        number(name, value.y);
    }
    void place(std::string_view name, const Place& value) {
        point(name, value.at);
        number(name, value.z);
    }
    void atMost(std::string_view name, std::optional<double> value, double limit) {
        if (value && *value > limit)
            add(std::string(name) + " " + formatNumber(*value) + " is past the limit of " + formatNumber(limit));
    }
    void polygon(std::string_view name, const Polygon& corners) {
        if (corners.size() < 3)
            add(std::string(name) + " needs at least 3 points, but has " + std::to_string(corners.size()));
        count("points", corners.size(), limits::polygonVertices);
        for (const Vec2 corner : corners)
            point(name, corner);
    }
    void count(std::string_view things, std::size_t found, std::size_t limit) {
        if (found > limit)
            add(std::to_string(found) + " " + std::string(things) + " are past the limit of " + std::to_string(limit));
    }
    void data(const GameData& value) {
        std::unordered_set<std::string_view> names;
        for (const std::string& tag : value.tags)
            if (tag.empty() || !names.insert(tag).second)
                add(tag.empty() ? "a tag is empty" : "the tag " + inQuotes(tag) + " is repeated");
        names.clear();
        for (const auto& [name, content] : value.properties) {
            if (name.empty() || !names.insert(name).second)
                add(name.empty() ? "a property has no name" : "the property " + inQuotes(name) + " is repeated");
            if (const auto* real = std::get_if<double>(&content); real && !std::isfinite(*real))
                add("the property " + inQuotes(name) + " is not a finite number");
        }
    }

    Result<> verdict(std::string_view kind, std::string_view id) const {
        return cause_.empty() ? Result<>{} : Error{{}, kind.empty() ? "" : nameItem(kind, id), cause_};
    }

private:
    std::string cause_;
};

bool isOneCharacter(std::string_view text) {
    if (text.empty())
        return false;
    const auto lead = static_cast<unsigned char>(text.front());
    const std::size_t size = lead < 0x20   ? 0
                             : lead < 0x80 ? 1
                             : lead < 0xc2 ? 0
                             : lead < 0xe0 ? 2
                             : lead < 0xf0 ? 3
                                           : 4;
    const auto continues = [](unsigned char byte) { return (byte & 0xc0U) == 0x80; };
    return text.size() == size && std::ranges::all_of(text.substr(1), continues);
}

Result<> checkTerrain(const Terrain& terrain, std::span<const Terrain> earlier) {
    Faults faults;
    if (terrain.id.empty())
        faults.add("its id is empty");
    if (!isOneCharacter(terrain.symbol))
        faults.add("symbol must be one printable character, not " + inQuotes(terrain.symbol));
    if (!terrain.color.empty() && !parseColor(terrain.color))
        faults.add("color must look like \"#3a7d44\", not " + inQuotes(terrain.color));
    for (const Terrain& other : earlier) {
        if (other.id == terrain.id)
            faults.add("another terrain has the same id");
        if (other.symbol == terrain.symbol)
            faults.add("its symbol " + inQuotes(terrain.symbol) + " is taken by " + nameItem("terrain", other.id));
    }
    std::unordered_set<std::string_view> modes;
    for (const ModeCost& entry : terrain.costs) {
        faults.positive("the cost of " + inQuotes(entry.mode), entry.cost);
        if (!modes.insert(entry.mode).second)
            faults.add("it has two costs for " + inQuotes(entry.mode));
    }
    modes.clear();
    for (const ModeSpeed& entry : terrain.speeds) {
        if (!(entry.factor > 0 && entry.factor <= 1))
            faults.add("the speed of " + inQuotes(entry.mode) + " must be a share above 0 and at most 1, not " +
                       formatNumber(entry.factor, 9));
        if (!modes.insert(entry.mode).second)
            faults.add("it has two speeds for " + inQuotes(entry.mode));
    }
    faults.data(terrain.data);
    return faults.verdict("terrain", terrain.id);
}

/// Returns the first invalid cell. If `valid` is given, only the cells that differ from it are searched.
template <class T, class IsValid>
std::optional<Cell> findBadCell(const CellGrid<T>& grid, const CellGrid<T>* valid, IsValid isValid) {
    std::optional<Cell> bad;
    std::vector<T> row;
    const auto search = [&](const CellRange& range) {
        row.resize(range.right - range.left);
        for (int y = range.top; y < range.bottom && !bad; ++y) {
            grid.readRow({range.left, y}, row);
            if (const auto found = std::ranges::find_if_not(row, isValid); found != row.end())
                bad = Cell{range.left + static_cast<int>(found - row.begin()), y};
        }
    };
    if (valid && valid->width() == grid.width() && valid->height() == grid.height())
        grid.forEachDifference(*valid, search);
    else
        search({0, 0, grid.width(), grid.height()});
    return bad;
}

std::string nameCell(Cell cell) {
    return "cell (" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + ")";
}

void checkGrids(Faults& faults, const Surface& surface, const Surface* valid, std::size_t terrainCount) {
    const auto& cells = surface.cells;
    const auto& heights = surface.heights;
    if (const auto size = checkGridSize(cells.width(), cells.height()); !size)
        return faults.add(size.error().cause);
    faults.positive("cellSize", surface.cellSize);
    if (surface.cellSize < limits::smallestCell)
        faults.add("cellSize is under the limit of " + formatNumber(limits::smallestCell, 9));
    faults.point("its size times cellSize", surface.gridBounds().max);

    const auto isTerrain = [&](TerrainIndex terrain) { return terrain < terrainCount; };
    if (const auto cell = findBadCell(cells, valid ? &valid->cells : nullptr, isTerrain))
        faults.add(nameCell(*cell) + " has a terrain that the map lacks");
    if (heights.empty())
        return;
    if (heights.width() != cells.width() || heights.height() != cells.height())
        return faults.add("heights are " + std::to_string(heights.width()) + " x " + std::to_string(heights.height()) +
                          ", but its grid is " + std::to_string(cells.width()) + " x " +
                          std::to_string(cells.height()));
    const auto isHeight = [](float height) { return std::abs(height) <= limits::magnitude; };
    if (const auto cell = findBadCell(heights, valid ? &valid->heights : nullptr, isHeight))
        faults.number("the height of " + nameCell(*cell), heights.at(*cell));
}

void checkPlacement(Faults& faults, const Surface& surface) {
    faults.point("position", surface.pose.position);
    faults.number("rotation", surface.pose.rotation);
    faults.number("elevation", surface.pose.elevation);
    if (surface.kind == SurfaceKind::World && surface.pose != Pose{})
        faults.add("the world cannot have a position, rotation or elevation");
    if (surface.moves() && surface.kind != SurfaceKind::Object)
        faults.add("only an object can have motion");
    double previous = -infinity;
    for (const MotionKey& key : surface.motion.keys) {
        faults.number("a motion key's time", key.time);
        faults.point("a motion key's position", key.position.value_or(Vec2{}));
        faults.number("a motion key's rotation", key.rotation);
        faults.number("a motion key's elevation", key.elevation);
        if (key.time < previous)
            faults.add("motion keys must be in order of time, but " + formatNumber(key.time) + " follows " +
                       formatNumber(previous));
        previous = key.time;
    }
}

/// Returns a shape with a duplicate id, or null. Only the shapes at the indices `suspects` have new ids.
const Shape* findRepeatedShape(const SharedList<Shape>& shapes, std::span<const std::size_t> suspects) {
    if (suspects.size() == 1) {
        const Shape& suspect = shapes[suspects.front()];
        return std::ranges::count(shapes, suspect.id, &Shape::id) > 1 ? &suspect : nullptr;
    }
    std::unordered_set<std::string_view> ids;
    if (!suspects.empty())
        for (const Shape& shape : shapes)
            if (!ids.insert(shape.id).second)
                return &shape;
    return nullptr;
}

Result<> checkShapes(const Surface& surface, const SharedList<Shape>& valid, std::size_t terrainCount) {
    Faults faults;
    const Shape* last = nullptr;
    std::vector<std::size_t> renamed;
    surface.shapes.forEachUnshared(valid, [&](std::size_t index) {
        if (faults || index >= surface.shapes.size())
            return;
        last = &surface.shapes[index];
        if (last->id.empty())
            faults.add("its id is empty");
        if (last->terrain >= terrainCount)
            faults.add("it has a terrain that the map lacks");
        faults.polygon("polygon", last->polygon);
        faults.data(last->data);
        if (index >= valid.size() || valid[index].id != last->id)
            renamed.push_back(index);
    });
    if (const Shape* repeated = faults ? nullptr : findRepeatedShape(surface.shapes, renamed)) {
        last = repeated;
        faults.add("another shape on this surface has the same id");
    }
    return faults && last ? faults.verdict(nameItem("surface", surface.id) + ", shape", last->id) : Result<>{};
}

template <class AgentOrSpawner>
Faults faultsOfAgent(const AgentOrSpawner& who) {
    Faults faults;
    faults.data(who.data);
    faults.place("start", who.start);
    if (who.goal)
        faults.place("goal", *who.goal);
    faults.positive("speed", who.traits.speed);
    faults.number("priority", who.traits.priority);
    faults.notNegative("arrivalDistance", who.traits.arrivalDistance);
    if (!who.behaviour)
        return faults;
    const Behaviour& behaviour = *who.behaviour;
    if (behaviour.kind != BehaviourKind::Follow && behaviour.stops.empty())
        faults.add("its behaviour needs at least one stop");
    for (const Stop& stop : behaviour.stops) {
        faults.place("a stop's place", stop.place);
        faults.notNegative("a stop's pause", stop.pause);
    }
    faults.notNegative("its behaviour's distance", behaviour.distance);
    return faults;
}

Result<> checkCrowdSettings(const SavedCrowdSettings& settings) {
    Faults faults;
    faults.positive("a", settings.a);
    faults.atMost("a", settings.a, SavedCrowdSettings::maxWeight);
    faults.notNegative("b", settings.b);
    faults.atMost("b", settings.b, SavedCrowdSettings::maxWeight);
    faults.notNegative("r", settings.r);
    faults.atMost("r", settings.r, SavedCrowdSettings::maxReach);
    faults.notNegative("seed", settings.seed);
    faults.positive("dt", settings.dt);
    if (settings.moves && *settings.moves != 4 && *settings.moves != 8)
        faults.add("moves must be 4 or 8, not " + std::to_string(*settings.moves));
    return faults ? Error{.place = "crowd", .cause = faults.verdict({}, {}).error().cause} : Result<>{};
}

} // namespace

std::string nameItem(std::string_view kind, std::string_view id) {
    return std::string(kind) + " " + inQuotes(id);
}

Result<> checkSettings(const Map& map) {
    Faults general;
    general.count("terrains", map.terrains.size(), limits::terrains);
    if (map.terrains.empty())
        general.add("the map has no terrains");
    if (map.agentTypes.empty())
        general.add("the map has no agent types");
    if (!(map.maxSlope >= 0 && map.maxSlope <= 90))
        general.add("maxSlope must be from 0 to 90 degrees, not " + formatNumber(map.maxSlope));
    general.notNegative("stepHeight", map.stepHeight);
    general.data(map.data);
    if (general)
        return general.verdict({}, {});
    for (std::size_t index = 0; index < map.terrains.size(); ++index)
        if (auto checked = checkTerrain(map.terrains[index], std::span(map.terrains).first(index)); !checked)
            return checked;
    for (const AgentType& type : map.agentTypes) {
        Faults faults;
        faults.notNegative("radius", type.radius);
        faults.positive("speed", type.speed);
        faults.positive("acceleration", type.acceleration);
        faults.notNegative("turningRadius", type.turningRadius);
        faults.data(type.data);
        if (faults)
            return faults.verdict("agent type", type.id);
    }
    return checkCrowdSettings(map.crowd);
}

Result<> checkValues(const Surface& surface, const Surface* valid, std::size_t terrainCount) {
    Faults faults;
    checkGrids(faults, surface, valid, terrainCount);
    checkPlacement(faults, surface);
    faults.positive("capacity", surface.capacity);
    faults.data(surface.data);
    faults.count("shapes", surface.shapes.size(), limits::shapesPerSurface);
    if (!surface.outline.empty()) {
        faults.polygon("outline", surface.outline);
        if (!faults && surface.kind == SurfaceKind::Lot && !isConvex(surface.outline))
            faults.add("a lot's outline must be convex");
    }
    if (faults)
        return faults.verdict("surface", surface.id);
    return checkShapes(surface, valid ? valid->shapes : SharedList<Shape>{}, terrainCount);
}

Result<> checkValues(const Portal& portal) {
    Faults faults;
    for (const Vec2 point : {portal.from.span.a, portal.from.span.b, portal.to.span.a, portal.to.span.b})
        faults.point("an end's coordinate", point);
    faults.positive("width", portal.width);
    faults.notNegative("maxGap", portal.maxGap);
    faults.notNegative("duration", portal.duration);
    faults.notNegative("cost", portal.cost);
    faults.data(portal.data);
    return faults.verdict("portal", portal.id);
}

Result<> checkValues(const Agent& agent) {
    return faultsOfAgent(agent).verdict("agent", agent.id);
}

Result<> checkValues(const Check& check) {
    Faults faults;
    if (check.id.empty())
        faults.add("needs an id");
    if (check.hasLimit())
        faults.positive("limit", check.limit);
    if (!check.isOfPath())
        faults.atMost("limit", check.limit, Check::maxSeconds);
    if (check.hasPortal() && check.portal.empty())
        faults.add("needs a portal");
    if (check.mode == PathMode::Exists && (check.hasLimit() || check.hasPortal()))
        faults.add("the mode \"exists\" gives no route to judge");
    faults.place("from", check.from);
    faults.place("to", check.to);
    faults.notNegative("radius", check.radius);
    faults.notNegative("snap", check.snap);
    faults.number("time", check.time);
    return faults.verdict("check", check.id);
}

Result<> checkValues(const Spawner& spawner) {
    constexpr double minIntervalSeconds = 0.001;
    constexpr double maxAliveLimit = 100'000;
    Faults faults = faultsOfAgent(spawner);
    faults.notNegative("spread", spawner.spread);
    faults.notNegative("delay", spawner.delay);
    faults.positive("interval", spawner.interval);
    if (spawner.interval < minIntervalSeconds)
        faults.add("interval is under the limit of " + formatNumber(minIntervalSeconds));
    faults.notNegative("count", spawner.count);
    faults.positive("maxAlive", spawner.maxAlive);
    faults.atMost("maxAlive", spawner.maxAlive, maxAliveLimit);
    return faults.verdict("spawner", spawner.id);
}

Result<> checkValues(const Obstacle& obstacle) {
    Faults faults;
    faults.place("place", obstacle.place);
    faults.positive("radius", obstacle.radius);
    faults.notNegative("speed", obstacle.speed);
    for (const Vec2 point : obstacle.route)
        faults.point("a point of its route", point);
    faults.data(obstacle.data);
    return faults.verdict("obstacle", obstacle.id);
}

Result<> checkValues(const Marker& marker) {
    Faults faults;
    faults.place("place", marker.place);
    if (!marker.area.empty())
        faults.polygon("area", marker.area);
    faults.data(marker.data);
    return faults.verdict("marker", marker.id);
}

} // namespace waywright::detail
