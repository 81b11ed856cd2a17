#include "wwnav/map_codec.h"

#include <waywright/base/list_change.h>
#include <waywright/map/ids.h>
#include <waywright/map/limits.h>
#include <waywright/map/structure.h>

#include <algorithm>
#include <type_traits>

namespace waywright::detail {
namespace {

/// Lists the fields that version 3 added. They follow the object's other fields.
template <class Thing, class Visit>
void visitFieldsOfVersion3(Thing& it, Visit& visit) {
    using Kind = std::remove_const_t<Thing>;
    using std::is_same_v;
    if constexpr (is_same_v<Kind, Terrain>)
        visit(it.speeds);
    else if constexpr (is_same_v<Kind, AgentType>)
        visit(it.acceleration, it.turningRadius);
    else if constexpr (is_same_v<Kind, Surface>)
        visit(it.capacity);
    else if constexpr (is_same_v<Kind, Agent> || is_same_v<Kind, Spawner>)
        visit(it.goalArea, it.traits.speed, it.traits.priority, it.traits.arrivalDistance);
}

/// Lists the fields of each kind of object in file order, for both encoding and decoding. `Thing` may be const.
template <class Thing, class Visit>
void visitFields(Thing& it, Visit& visit) {
    using Kind = std::remove_const_t<Thing>;
    using std::is_same_v;
    if constexpr (is_same_v<Kind, Vec2>)
        visit(it.x, it.y);
    else if constexpr (is_same_v<Kind, Pose>)
        visit(it.position, it.rotation, it.elevation);
    else if constexpr (is_same_v<Kind, ModeCost>)
        visit(it.mode, it.cost);
    else if constexpr (is_same_v<Kind, ModeSpeed>)
        visit(it.mode, it.factor);
    else if constexpr (is_same_v<Kind, Terrain>)
        visit(it.id, it.symbol, it.costs, it.color, it.data);
    else if constexpr (is_same_v<Kind, AgentType>)
        visit(it.id, it.radius, it.speed, it.modes, it.data);
    else if constexpr (is_same_v<Kind, Shape>)
        visit(it.id, it.terrain, it.polygon, it.data);
    else if constexpr (is_same_v<Kind, MotionKey>)
        visit(it.time, it.position, it.rotation, it.elevation);
    else if constexpr (is_same_v<Kind, Surface>)
        visit(it.id, it.kind, it.parent, it.pose, it.cellSize, it.cells, it.heights, it.shapes, it.outline, it.solid,
              it.motion.keys, it.motion.loop, it.data);
    else if constexpr (is_same_v<Kind, PortalEnd>)
        visit(it.surface, it.span.a, it.span.b);
    else if constexpr (is_same_v<Kind, Portal>)
        visit(it.id, it.kind, it.from, it.to, it.oneWay, it.width, it.lockedFor, it.animation, it.maxGap, it.duration,
              it.cost, it.data);
    else if constexpr (is_same_v<Kind, Place>)
        visit(it.surface, it.at, it.z);
    else if constexpr (is_same_v<Kind, Stop>)
        visit(it.place, it.pause);
    else if constexpr (is_same_v<Kind, Behaviour>)
        visit(it.kind, it.stops, it.leader, it.distance);
    else if constexpr (is_same_v<Kind, Agent>)
        visit(it.id, it.type, it.start, it.goal, it.behaviour, it.data);
    else if constexpr (is_same_v<Kind, Spawner>)
        visit(it.id, it.type, it.start, it.goal, it.behaviour, it.spread, it.delay, it.interval, it.count, it.maxAlive,
              it.stay, it.data);
    else if constexpr (is_same_v<Kind, Obstacle>)
        visit(it.id, it.kind, it.place, it.radius, it.route, it.speed, it.data);
    else if constexpr (is_same_v<Kind, Marker>)
        visit(it.id, it.name, it.place, it.area, it.data);
    else if constexpr (is_same_v<Kind, RuntimeAgent>)
        visit(it.id, it.type);
    else if constexpr (is_same_v<Kind, CustomProperty>)
        visit(it.name, it.value);
    else if constexpr (is_same_v<Kind, JsonText>)
        visit(it.text);
    else if constexpr (is_same_v<Kind, Vec3>)
        visit(it.x, it.y, it.z);
    else if constexpr (is_same_v<Kind, Frame>)
        visit(it.origin, it.scale, it.toScreen.origin, it.toScreen.xAxis, it.toScreen.yAxis);
    else if constexpr (is_same_v<Kind, SavedCrowdSettings>)
        visit(it.solver, it.a, it.b, it.r, it.moves, it.seed, it.dt);
    else
        visit(it.terrains, it.agentTypes, it.surfaces, it.portals, it.agents, it.spawners, it.obstacles, it.crowd,
              it.maxSlope, it.slopeTerrain, it.data);
}

constexpr SurfaceKind lastOf(SurfaceKind) {
    return SurfaceKind::Object;
}
constexpr PortalKind lastOf(PortalKind) {
    return PortalKind::Shore;
}
constexpr BehaviourKind lastOf(BehaviourKind) {
    return BehaviourKind::Follow;
}
constexpr ObstacleKind lastOf(ObstacleKind) {
    return ObstacleKind::Hard;
}
constexpr SolverKind lastOf(SolverKind) {
    return SolverKind::Mesh;
}

template <class T>
concept IsList = requires(T list) {
    list.size();
    list[0];
};

class MapEncoder {
public:
    explicit MapEncoder(ByteWriter& out) : out_(out) {}

    template <class... Fields>
    void operator()(const Fields&... fields) {
        (put(fields), ...);
    }

private:
    void put(double value) { out_.real(value); }
    void put(float value) { out_.single(value); }
    void put(int value) { out_.difference(value); }
    void put(std::int64_t value) { out_.word(static_cast<std::uint64_t>(value)); }
    void put(const GameData& data) { (*this)(data.tags, data.properties); }

    void put(const PropertyValue& value) {
        out_.byte(static_cast<unsigned>(value.index()));
        std::visit([this](const auto& content) { put(content); }, value);
    }

    void put(const std::string& text) {
        out_.count(text.size());
        out_.raw(text);
    }

    template <class T>
    void put(const std::optional<T>& value) {
        put(value.has_value());
        if (value)
            put(*value);
    }

    /// Run-length encodes each row.
    template <class T>
    void put(const CellGrid<T>& grid) {
        out_.count(grid.width());
        out_.count(grid.height());
        std::vector<T> row(grid.width());
        for (int y = 0; y < grid.height(); ++y) {
            grid.readRow({0, y}, row);
            for (auto first = row.begin(); first != row.end();) {
                const auto last = std::find_if(first + 1, row.end(), [&](T cell) { return cell != *first; });
                out_.count(last - first);
                put(*first);
                first = last;
            }
        }
    }

    template <class T>
    void put(const T& thing) {
        if constexpr (std::is_enum_v<T> || std::is_integral_v<T>) {
            out_.byte(static_cast<unsigned>(thing));
        } else if constexpr (IsList<T>) {
            out_.count(thing.size());
            for (const auto& item : thing)
                put(item);
        } else {
            visitFields(thing, *this);
            visitFieldsOfVersion3(thing, *this);
        }
    }

    ByteWriter& out_;
};

class MapDecoder {
public:
    explicit MapDecoder(ByteReader& in) : in_(in) {}

    template <class... Fields>
    void operator()(Fields&... fields) {
        (take(fields), ...);
    }

private:
    void take(double& value) { value = in_.real(); }
    void take(float& value) { value = in_.single(); }
    void take(int& value) { value = static_cast<int>(in_.difference()); }
    void take(bool& value) { value = in_.byte() != 0; }
    void take(TerrainIndex& value) { value = in_.byte(); }
    void take(std::string& text) { text = in_.raw(in_.length()); }
    void take(std::int64_t& value) { value = static_cast<std::int64_t>(in_.word<std::uint64_t>()); }

    void take(GameData& data) {
        if (in_.version >= 2)
            (*this)(data.tags, data.properties);
    }

    void take(Behaviour& behaviour) {
        if (in_.version >= 3)
            return visitFields(behaviour, *this);
        // Earlier versions always store a distance, which is 1.5 where the author set none.
        double distance = 0;
        (*this)(behaviour.kind, behaviour.stops, behaviour.leader, distance);
        if (distance != 1.5)
            behaviour.distance = distance;
    }

    void take(PropertyValue& value) {
        static const std::array<PropertyValue, std::variant_size_v<PropertyValue>> blanks{false, std::int64_t{}, 0.0,
                                                                                          std::string(), JsonText()};
        const std::uint8_t type = in_.byte();
        if (!in_.require(type < blanks.size(), "a property's type is unknown"))
            return;
        value = blanks[type];
        std::visit([this](auto& content) { take(content); }, value);
    }

    template <class T>
    void take(std::optional<T>& value) {
        if (in_.byte() != 0)
            take(value.emplace());
    }

    template <class T>
    void take(CellGrid<T>& grid) {
        const auto width = static_cast<std::int64_t>(in_.count());
        const std::int64_t height = in_.length();
        if (width == 0 && height == 0)
            return;
        if (!in_.require(static_cast<bool>(checkGridSize(width, height)), "a grid is past the size limit"))
            return;
        // Cells and heights may each reach the limit.
        cells_ += width * height;
        if (!in_.require(cells_ <= 2 * limits::totalCells, "the grids are past the size limit"))
            return;
        grid = CellGrid<T>(static_cast<int>(width), static_cast<int>(height));
        std::vector<T> row(width);
        for (int y = 0; y < height; ++y) {
            for (std::size_t x = 0; x < row.size();) {
                const std::uint64_t run = in_.count();
                if (!in_.require(run > 0 && run <= row.size() - x, "a row has the wrong length"))
                    return;
                T cell{};
                take(cell);
                std::fill_n(row.data() + x, run, cell);
                x += run;
            }
            grid.writeRow({0, y}, row);
        }
    }

    template <class T>
    void take(T& thing) {
        if constexpr (std::is_enum_v<T>) {
            const std::uint8_t value = in_.byte();
            if (in_.require(value <= static_cast<int>(lastOf(thing)), "a kind is unknown"))
                thing = static_cast<T>(value);
        } else if constexpr (IsList<T>) {
            thing.clear();
            for (std::uint32_t left = in_.length(); left > 0 && in_.ok(); --left) {
                std::remove_cvref_t<decltype(thing[0])> item{};
                take(item);
                thing.push_back(std::move(item));
            }
        } else {
            visitFields(thing, *this);
            if (in_.version >= 3)
                visitFieldsOfVersion3(thing, *this);
        }
    }

    ByteReader& in_;
    std::int64_t cells_ = 0;
};

template <class T>
void encodeEditedItem(const T& item, const T*, MapEncoder& encoder) {
    encoder(item);
    if constexpr (std::is_same_v<T, Portal>)
        encoder(item.keyHolders);
}

template <class T>
void decodeEditedItem(T& item, const T*, MapDecoder& decoder) {
    decoder(item);
    if constexpr (std::is_same_v<T, Portal>)
        decoder(item.keyHolders);
}

/// Grids can be large, so those that are as in the original are left out.
void encodeEditedItem(Surface surface, const Surface* original, MapEncoder& encoder) {
    const bool keepsCells = original && surface.cells == original->cells;
    const bool keepsHeights = original && surface.heights == original->heights;
    if (keepsCells)
        surface.cells = {};
    if (keepsHeights)
        surface.heights = {};
    encoder(surface, keepsCells, keepsHeights);
}

void decodeEditedItem(Surface& surface, const Surface* original, MapDecoder& decoder) {
    bool keepsCells = false;
    bool keepsHeights = false;
    decoder(surface, keepsCells, keepsHeights);
    if (original && keepsCells)
        surface.cells = original->cells;
    if (original && keepsHeights)
        surface.heights = original->heights;
}

template <class T>
void encodeListEdits(const SharedList<T>& original, const SharedList<T>& edited, MapEncoder& encoder, ByteWriter& out) {
    const ListChange change(original, edited);
    out.count(change.removed.size());
    for (auto index = change.removed.rbegin(); index != change.removed.rend(); ++index)
        out.difference(*index);
    out.count(change.written.size());
    for (const ListChange::Item& item : change.written) {
        out.byte(item.before ? 1 : 0);
        out.difference(item.after);
        encodeEditedItem(edited[item.after], item.before ? &original[*item.before] : nullptr, encoder);
    }
}

template <class T>
void decodeListEdits(SharedList<T>& list, MapDecoder& decoder, ByteReader& in) {
    for (std::uint32_t left = in.length(); left > 0 && in.ok(); --left)
        if (const std::uint32_t index = in.indexNear(0, list.size()); in.ok())
            list.erase(index);
    for (std::uint32_t left = in.length(); left > 0; --left) {
        const bool replaces = in.byte() != 0;
        const std::uint32_t index = in.indexNear(0, list.size() + (replaces ? 0 : 1));
        if (!in.ok())
            return;
        T item;
        decodeEditedItem(item, replaces ? &list[index] : nullptr, decoder);
        if (replaces)
            list.replace(index, std::move(item));
        else
            list.insert(index, std::move(item));
    }
}

} // namespace

void encodeMapEdits(const Map& original, const Map& edited, ByteWriter& out) {
    MapEncoder encoder(out);
    encoder(std::span(edited.terrains).subspan(original.terrains.size()),
            std::span(edited.agentTypes).subspan(original.agentTypes.size()), edited.runtimeAgents);
    encodeListEdits(original.surfaces, edited.surfaces, encoder, out);
    encodeListEdits(original.portals, edited.portals, encoder, out);
    encodeListEdits(original.markers, edited.markers, encoder, out);
}

void decodeMapEdits(Map& map, ByteReader& in) {
    MapDecoder decoder(in);
    std::vector<Terrain> terrains;
    std::vector<AgentType> agentTypes;
    decoder(terrains, agentTypes, map.runtimeAgents);
    map.terrains.insert(map.terrains.end(), terrains.begin(), terrains.end());
    map.agentTypes.insert(map.agentTypes.end(), agentTypes.begin(), agentTypes.end());
    decodeListEdits(map.surfaces, decoder, in);
    decodeListEdits(map.portals, decoder, in);
    decodeListEdits(map.markers, decoder, in);
}

void encodeMap(const Map& map, ByteWriter& out) {
    MapEncoder encoder(out);
    encoder(withoutRuntimeAgents(map), map.stepHeight, map.markers, frameOf(map).value_or(Frame{}));
}

Map decodeMap(ByteReader& in, Frame& frame) {
    Map map;
    MapDecoder decoder(in);
    decoder(map);
    if (in.version >= 2)
        decoder(map.stepHeight, map.markers, frame);
    in.require(isSound(frame), "the frame makes no sense");
    return map;
}

} // namespace waywright::detail
