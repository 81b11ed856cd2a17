#pragma once

#include <waywright/map/map.h>

namespace waywright::oracle {

// Seeded maps with agents on them, in which every agent can reach its goal and all can stand on their goals at once.

/// A maze with passages one cell wide and a few loops, and from 2 to 10 people of three sizes.
Map randomMaze(int seed);
/// A lift between two or three storeys, with or without stairs, and people bound both up and down.
Map randomLift(int seed);
/// One or two ferries over a river, with or without a far bridge, and people bound both ways.
Map randomFerry(int seed);
/// A grid of streets with pavements, with streams of cars and cyclists, and people who cross on foot.
Map randomStreets(int seed);

} // namespace waywright::oracle
