extends RefCounted
## The demo has no art, so it colours each cell by what the navmesh says of it.

enum Kind { GRASS, WATER, WALL }

const SIZE := Vector2i(36, 20)
const COLORS: Array[Color] = [Color(0.47, 0.62, 0.39), Color(0.25, 0.5, 0.72), Color(0.33, 0.35, 0.41)]
const STONE := Color(0.8, 0.78, 0.7)


## `middle_of` gives the global position of a cell's middle.
static func survey(level: WaywrightLevel, middle_of: Callable) -> Dictionary[Vector2i, Kind]:
	var query := WaywrightQuery.new()
	query.set_level(level)
	query.set_agent("swimmer", 0)
	var kinds: Dictionary[Vector2i, Kind]
	for y: int in SIZE.y:
		for x: int in SIZE.x:
			var middle: Vector3 = middle_of.call(Vector2i(x, y))
			kinds[Vector2i(x, y)] = {"ground": Kind.GRASS, "deep-water": Kind.WATER}.get(query.get_terrain_at(middle), Kind.WALL)
	return kinds


static func color_of(cell: Vector2i, kind: Kind) -> Color:
	return COLORS[kind].darkened(0.04 * ((cell.x + cell.y) % 2))
