extends "harness.gd"
## The garden has open ground from (1, 9) to (19, 15).

const FROM := Vector3(3, 0, 12)
const TO := Vector3(13, 0, 12)
const MIDDLE := Vector3(8, 0, 12)
const BAR: PackedVector3Array = [Vector3(-0.5, 0, -1.5), Vector3(0.5, 0, -1.5), Vector3(0.5, 0, 1.5), Vector3(-0.5, 0, 1.5)]


func test_paths_respect_a_carving_obstacle_at_once() -> void:
	var world := add_world()
	var obstacle := _add_obstacle(MIDDLE)
	obstacle.vertices = BAR
	check(length_of(world.find_path(FROM, TO)) > 10.5, "the path goes round")
	var hit := world.raycast(FROM, TO)
	check(Vector3(7.2, 0, 12).distance_to(hit.position) < 0.01 and hit.normal == Vector3.LEFT, "a ray hits it: %s" % hit)
	obstacle.rotation.y = PI / 2
	check(Vector3(6.2, 0, 12).distance_to(world.raycast(FROM, TO).position) < 0.01, "it turns")
	obstacle.terrain = "footpath"
	check(is_equal_approx(world.query_path(FROM, TO).cost, 7 + 3 * 0.7), "it can be any terrain")
	obstacle.free()
	check(is_equal_approx(world.query_path(FROM, TO).cost, 10) and world.raycast(FROM, TO).is_empty(), "it goes")


func test_agents_avoid_an_obstacle_that_does_not_carve() -> void:
	var world := add_world()
	var obstacle := _add_obstacle(MIDDLE)
	obstacle.radius = 1
	obstacle.carve_navigation_mesh = false
	check(world.find_path(FROM, TO).size() == 2, "paths ignore it")
	var agent := add_agent(FROM)
	agent.target_position = TO
	var nearest := INF
	for frame: int in 300:
		await frames(1)
		obstacle.position.x -= 0.005
		nearest = minf(nearest, body_of(agent).position.distance_to(obstacle.position))
	check(agent.is_target_reached() and nearest > 1.1, "the agent passes it at %f" % nearest)


func test_an_agent_steps_out_from_under_an_obstacle() -> void:
	add_world()
	var agent := add_agent(MIDDLE + Vector3(0.1, 0, 0))
	await frames(2)
	_add_obstacle(MIDDLE).vertices = BAR
	await frames(120)
	check(absf(body_of(agent).position.x - 8) > 0.75, "it is out, at %s" % body_of(agent).position)


func test_an_obstacle_carves_the_floor_that_it_stands_on() -> void:
	var world := add_world("res://tests/town.wwnav")
	var stairs: Dictionary = world.level.get_portals().filter(
			func(portal: Dictionary) -> bool: return portal.id == "inn-rooms-stairs")[0]
	var upstairs: Vector3 = stairs.to
	var query := WaywrightQuery.new()
	query.set_level(world.level)
	var downstairs := query.get_terrain_at(upstairs * Vector3(1, 0, 1))
	_add_obstacle(upstairs)
	check(world.get_closest_point(upstairs).distance_to(upstairs) > 0.75, "the floor is carved")
	check(downstairs != "" and query.get_terrain_at(upstairs * Vector3(1, 0, 1)) == downstairs, "the room below is not")


func test_the_level_can_be_edited() -> void:
	var world := add_world("res://tests/town.wwnav")
	var level := world.level
	var far := world.get_closest_point(Vector3(102, 0, 27))
	var near := world.get_closest_point(Vector3(20, 0, 33))
	check(level.add_portal("zip", near, far, true, 5, "slide"), "a portal is added")
	check(is_equal_approx(world.query_path(near, far).cost, 5), "it is used")
	check(level.remove_portal("zip") and world.find_path(near, far).size() > 4, "it is removed")
	check(level.add_agent_type("ox", 0.7, 1, ["walk"]) and "ox" in level.get_agent_types(), "a type is added")
	check(level.move_object("ferry", Vector3(60, 0.5, 60), 0), "an object is moved")
	var deck: PackedVector3Array = level.get_mesh("", true).vertices
	check(Array(deck).any(func(corner: Vector3) -> bool: return corner.distance_to(Vector3(60, 0.5, 60)) < 1.1), "it is there")

	var garden := WaywrightLevel.new()
	garden.open(load("res://garden.wwnav") as WaywrightNavmesh, false, 0)
	garden.paint("", Rect2i(0, 0, 36, 20), "ground")
	check(garden.place_copy(level, "inn", Vector3(3, 0, 3), 0) == "inn" and garden.get_portals().size() > 3, "a lot is copied")
	check(garden.remove_surface("inn") and garden.get_portals().size() == 2 and garden.settle(), "it is removed")


func test_debug_drawing_shows_the_open_ground() -> void:
	var world := add_world()
	world.debug_enabled = true
	await frames(2)
	var layers := world.get_children(true)
	var open_cells := FileAccess.get_file_as_string("res://garden.wwmap").get_slice("rows", 1).get_slice("]", 0).count(".")
	check(is_equal_approx(_area_of(layers[0]), open_cells), "the triangles cover the map's open cells")
	var moving := (layers[1] as MeshInstance3D).mesh
	var surfaces := moving.get_surface_count()
	_add_obstacle(MIDDLE).vertices = BAR
	add_agent(FROM).target_position = TO
	await frames(10)
	check(is_equal_approx(_area_of(layers[0]), open_cells - 3), "an obstacle leaves a hole")
	check(moving.get_surface_count() == surfaces + 2, "agents and paths are drawn")


func test_a_state_loads_into_a_new_scene() -> void:
	var trails: Array[PackedVector3Array]
	var state: PackedByteArray
	for is_reloaded: bool in [false, true]:
		var world := add_world()
		var obstacle := _add_obstacle(Vector3(3, 0, 3) if is_reloaded else MIDDLE)
		var agent := add_agent(Vector3(-50, 0, 5) if is_reloaded else FROM)
		if is_reloaded:
			check(world.load_state(state), "it loads")
			check(obstacle.position == MIDDLE and obstacle.vertices == BAR and agent.target_position == TO, "nodes follow")
		else:
			obstacle.vertices = BAR
			agent.target_position = TO
			await frames(40)
			state = world.save_state()
		var trail := PackedVector3Array()
		for frame: int in 200:
			await frames(1)
			trail.append(body_of(agent).position)
		trails.append(trail)
		check(agent.is_target_reached(), "it arrives")
		for node: Node in stage.get_children():
			node.free()
	check(trails[0] == trails[1], "it runs on identically")

	var empty := add_world()
	check(empty.load_state(state), "it loads with no nodes")
	check(empty.crowd.read_agents().handles == PackedInt64Array() and empty.raycast(FROM, TO).is_empty(), "nothing is left")


func test_bad_input_changes_nothing() -> void:
	var world := add_world()
	var obstacle := _add_obstacle(MIDDLE)
	obstacle.vertices = BAR
	var state := world.save_state()
	obstacle.position.x += 1
	var path := world.find_path(FROM, TO)
	obstacle.vertices = [BAR[0], BAR[2], BAR[1], BAR[3]]
	await frames(3)
	check_error("cross")
	obstacle.vertices = BAR
	obstacle.terrain = "lava"
	await frames(3)
	check_error("lava")
	for at: int in [0, 7, 20, state.size() - 50]:
		var damaged := state.duplicate()
		damaged[at] ^= 2
		check(not world.load_state(damaged), "damage at %d is refused" % at)
		check_error("state")
	check(not world.load_state(state.slice(0, 100)) and not world.load_state([]), "a short state is refused")
	check_error("damaged")
	check(world.find_path(FROM, TO) == path, "the ground is as it was")
	check(not add_world("res://tests/town.wwnav").load_state(state), "another navmesh refuses it")
	check_error("wwnav")


func _area_of(layer: Node) -> float:
	var corners: PackedVector3Array = (layer as MeshInstance3D).mesh.surface_get_arrays(0)[Mesh.ARRAY_VERTEX]
	var area := 0.0
	for index: int in range(0, corners.size(), 3):
		area += (corners[index + 1] - corners[index]).cross(corners[index + 2] - corners[index]).length() / 2
	return area


func _add_obstacle(at: Vector3) -> WaywrightObstacle3D:
	var obstacle := WaywrightObstacle3D.new()
	stage.add_child(obstacle, true)
	obstacle.position = at
	return obstacle
