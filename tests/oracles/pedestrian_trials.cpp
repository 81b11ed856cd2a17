#include "oracles/pedestrian_trials.h"

#include "oracles/random_maps.h"

namespace waywright::oracle {

double weidmannSpeed(double density) {
    return freeSpeed * (1 - std::exp(-1.913 * (1 / density - 1 / 5.4)));
}

Map pedestrianFloor(int width, int height) {
    Map map = Map::blank(width, height);
    map.agentTypes = {{"person", 0.2, freeSpeed, {"walk"}}};
    map.crowd.solver = SolverKind::Mesh;
    return map;
}

void scatterPeople(Map& map, const Box& box, int count, Random& random) {
    const Vec2 size = box.max - box.min;
    const int rows = static_cast<int>(std::lround(std::sqrt(count * size.y / size.x)));
    const int columns = (count + rows - 1) / rows;
    const Vec2 pitch{size.x / columns, size.y / rows};
    const Vec2 play{std::max(0.0, pitch.x - 0.38) / 2, std::max(0.0, pitch.y - 0.41) / 2};
    for (int index = 0; index < count; ++index) {
        const int column = index / rows;
        const Vec2 offset{(column + 0.5) * pitch.x + random.between(-play.x, play.x),
                          (index % rows + 0.5) * pitch.y + random.between(-play.y, play.y)};
        map.agents.push_back(
            {.id = "p" + std::to_string(map.agents.size()), .start = Place::inWorld(box.min + offset)});
    }
}

Map filledCorridor(double density, int seed) {
    Map map = pedestrianFloor(160, 4);
    Random random(seed);
    scatterPeople(map, {{1, 0}, {51, 4}}, static_cast<int>(200 * density), random);
    for (std::size_t index = 0; index < map.agents.size(); ++index)
        map.agents.edit(index).goal = Place::inWorld(map.agents[index].start.at + Vec2{100, 0});
    return map;
}

Map peopleAtOpening(Opening opening, double width, bool isTwoWay, int seed) {
    Map map = pedestrianFloor(40, 30);
    const double top = 15 - width / 2;
    const double bottom = 15 + width / 2;
    if (opening == Opening::Gap) {
        addShape(map.editWorld(), Wall, cornersOf({{19.8, 0}, {20.2, top}}));
        addShape(map.editWorld(), Wall, cornersOf({{19.8, bottom}, {20.2, 30}}));
    } else {
        map.surfaces.push_back({"hall", SurfaceKind::Lot, "world", {{20, 0}}, 1, {20, 30}});
        Portal door{"door", PortalKind::Door, {"world", {{20, top}, {20, bottom}}}, {"hall", {{0, top}, {0, bottom}}}};
        if (opening == Opening::PointDoor) {
            door.from.span = {{20, 15}, {20, 15}};
            door.to.span = {{0, 15}, {0, 15}};
            door.width = width;
        }
        map.portals.push_back(door);
    }
    Random random(seed);
    scatterPeople(map, {{isTwoWay ? 13.5 : 9.5, 11}, {17.5, 19}}, isTwoWay ? 50 : 100, random);
    if (isTwoWay)
        scatterPeople(map, {{22.5, 11}, {26.5, 19}}, 50, random);
    for (std::size_t index = 0; index < map.agents.size(); ++index) {
        const std::size_t column = index / 10 % (isTwoWay ? 5 : 10);
        const double depth = 38.5 - static_cast<double>(column);
        const bool goesEast = map.agents[index].start.at.x < 20;
        map.agents.edit(index).goal =
            Place::inWorld({goesEast ? depth : 40 - depth, 3.75 + 2.5 * static_cast<double>(index % 10)});
    }
    return map;
}

} // namespace waywright::oracle
