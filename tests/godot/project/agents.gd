extends "harness.gd"
## The garden's canal runs from x = 19 to 21. Its bridge is at z = 11 to 14, and there is a jump at z = 4.5.

const WEST := Vector3(15, 0, 4.5)
const EAST := Vector3(23, 0, 4.5)


func test_an_agent_moves_its_parent_to_the_target() -> void:
	var agent := add_agent(Vector3(3, 1, 3))
	agent.height_offset = 1
	agent.target_position = Vector3(3, 0, 16)
	var heard: PackedStringArray
	agent.target_reached.connect(func() -> void: heard.append("reached"))
	agent.navigation_finished.connect(func() -> void: heard.append("finished"))
	# The world may come after its agents.
	add_world()
	await frames(30)
	check(not agent.is_navigation_finished() and agent.is_target_reachable(), "it is under way")
	check(agent.get_state() == WaywrightCrowd.STATE_MOVING and agent.get_mode() == "walk", "it walks")
	check(absf(agent.get_real_velocity().length() - 4) < 0.5, "at its speed")
	check(agent.get_current_navigation_path()[-1].is_equal_approx(Vector3(3, 0, 16)), "its path ends at the target")
	check(await until(agent.is_target_reached, 6), "it arrives")
	await frames(30)
	check(body_of(agent).position.distance_to(Vector3(3, 1, 16)) < 0.31, "its parent is there")
	check(heard == PackedStringArray(["reached", "finished"]), "each signal comes once: %s" % heard)


func test_code_for_godots_own_agent_works() -> void:
	add_world()
	var body := CharacterBody3D.new()
	var agent := add_agent(Vector3(3, 0, 3), body)
	agent.velocity_computed.connect(func(safe_velocity: Vector3) -> void:
		body.velocity = safe_velocity
		body.move_and_slide())
	agent.target_position = Vector3(23, 0, 2)
	for frame: int in 900:
		await physics_frame
		if agent.is_navigation_finished():
			break
		agent.velocity = body.global_position.direction_to(agent.get_next_path_position()) * 4
	check(agent.is_target_reached() and agent.distance_to_target() < 0.4, "it arrives, but is at %s" % body.position)


func test_a_handler_may_move_a_plain_node() -> void:
	add_world()
	var agent := add_agent(Vector3(3, 0, 12))
	agent.velocity_computed.connect(func(safe_velocity: Vector3) -> void: body_of(agent).position += safe_velocity / 60)
	agent.target_position = Vector3(15, 0, 12)
	await frames(120)
	check(absf(body_of(agent).position.x - 10.5) < 0.6, "it moves only once, to %s" % body_of(agent).position)


func test_a_target_can_be_set_in_every_frame() -> void:
	add_world()
	var agent := add_agent(Vector3(3, 0, 3))
	for frame: int in 300:
		agent.target_position = Vector3(3 + frame / 60.0, 0, 12)
		await frames(1)
	check(agent.distance_to_target() < 1, "it keeps up, but is at %s" % body_of(agent).position)


func test_a_body_that_the_game_does_not_move_stays() -> void:
	add_world()
	var agent := add_agent(Vector3(3, 0, 3), CharacterBody3D.new())
	agent.target_position = Vector3(8, 0, 3)
	await frames(120)
	check(body_of(agent).position == Vector3(3, 0, 3) and not agent.is_navigation_finished(), "it has not moved")
	body_of(agent).position.x = -20
	await frames(5)
	body_of(agent).position.x = 8
	check(await until(agent.is_target_reached, 1), "it may leave the map and come back")


func test_agents_may_start_at_one_point() -> void:
	add_world()
	var agents: Array[WaywrightAgent3D]
	for index: int in 12:
		agents.append(add_agent(Vector3(8, 0, 12)))
	await frames(300)
	var nearest := INF
	for index: int in agents.size():
		for other: int in index:
			nearest = minf(nearest, body_of(agents[index]).position.distance_to(body_of(agents[other]).position))
	check(nearest > 0.5, "they step apart, to %f" % nearest)


func test_layers_decide_who_is_avoided() -> void:
	add_world()
	for layers: int in [1, 2]:
		var one := add_agent(Vector3(3, 0, 12))
		var other := add_agent(Vector3(11, 0, 12))
		other.avoidance_layers = layers
		other.avoidance_mask = layers
		one.target_position = Vector3(11, 0, 12)
		other.target_position = Vector3(3, 0, 12)
		var nearest := INF
		for frame: int in 200:
			await frames(1)
			nearest = minf(nearest, body_of(one).position.distance_to(body_of(other).position))
		check(nearest > 0.53 if layers == 1 else nearest < 0.2, "on layer %d they pass at %f" % [layers, nearest])
		check(one.is_target_reached() and other.is_target_reached(), "both arrive")
		body_of(one).free()
		body_of(other).free()


func test_a_manual_portal_waits_for_the_animation() -> void:
	var world := add_world()
	world.manual_portals = ["north-jump"]
	var agent := add_agent(WEST)
	var links: Array[Dictionary]
	agent.link_reached.connect(links.append)
	agent.target_position = EAST
	await frames(240)
	check(agent.is_on_link() and body_of(agent).position.x < 19, "it waits")
	check(links.size() == 1 and links[0].portal == "north-jump" and links[0].animation == "jump", "it says where")
	check(Vector3(21.6, 0, 4.5).is_equal_approx(links[0].link_exit_position), "it gives the exit")
	world.load_state(world.save_state())
	await frames(2)
	check(links.size() == 2, "after a load it asks for the animation again")
	agent.finish_link()
	check(await until(agent.is_target_reached, 3), "it goes on")

	var unanimated := add_agent(WEST)
	unanimated.target_position = EAST + Vector3.FORWARD
	check(await until(unanimated.is_target_reached, 4), "one with no handler passes by itself")


func test_a_key_opens_a_locked_portal() -> void:
	var world := add_world()
	check(world.query_path(WEST, EAST).links == [{"index": 1, "portal": "north-jump", "animation": "jump"}], "a jump")
	world.set_portal_locked("north-jump", true)
	check(world.query_path(WEST, EAST).links == [], "paths take the bridge")
	var holder := add_agent(WEST)
	holder.keys = ["north-jump"]
	var other := add_agent(WEST + Vector3.LEFT)
	var jumpers: Array[WaywrightAgent]
	for agent: WaywrightAgent3D in [holder, other]:
		agent.link_exited.connect(func(_portal: String) -> void: jumpers.append(agent))
		agent.target_position = EAST
	check(await until(func() -> bool: return holder.is_target_reached() and other.is_target_reached(), 10), "both arrive")
	check(jumpers == [holder], "only the holder jumps")


func test_an_unreachable_target_finishes_navigation() -> void:
	var world := add_world()
	world.level.paint("", Rect2i(18, 0, 4, 20), "wall")
	for target: Vector3 in [EAST, Vector3(500, 0, 4)]:
		var agent := add_agent(Vector3(13, 0, 4.5))
		agent.target_position = target
		check(await until(agent.is_navigation_finished, 8), "it finishes")
		check(not agent.is_target_reached() and not agent.is_target_reachable(), "short of %s" % target)
		check(body_of(agent).position.x > 17, "as near as it can get")
		body_of(agent).free()


func test_the_game_can_place_an_agent() -> void:
	add_world()
	var agent := add_agent(Vector3(0.5, 0, 3))
	await frames(2)
	check(body_of(agent).position.distance_to(Vector3(1.3, 0, 3)) < 0.02, "it starts beside the wall that it was in")
	body_of(agent).position = EAST
	await frames(5)
	check(body_of(agent).position.is_equal_approx(EAST), "setting the parent's position teleports it")
	agent.teleport(WEST)
	agent.push(Vector3(0, 0, 2), 0.5)
	await frames(60)
	check(body_of(agent).position.distance_to(WEST + Vector3(0, 0, 2)) < 0.2, "it is pushed to %s" % body_of(agent).position)
	agent.velocity = Vector3(-1, 0, 0)
	await frames(30)
	check(agent.get_real_velocity().is_equal_approx(Vector3(-1, 0, 0)), "it keeps to a velocity")
	agent.stop()
	await frames(30)
	check(agent.get_real_velocity().is_zero_approx(), "it stops")
	agent.agent_type = "swimmer"
	var modes: PackedStringArray
	agent.mode_changed.connect(func(mode: String) -> void: modes.append(mode))
	agent.target_position = Vector3(20, 0, 8)
	check(await until(agent.is_target_reached, 6) and "swim" in modes, "as another type, it swims: %s" % modes)


func test_handlers_may_remove_anything() -> void:
	var world := add_world()
	var leader := add_agent(Vector3(8, 0, 3))
	var follower := add_agent(Vector3(3, 0, 3))
	follower.follow(leader)
	follower.target_reached.connect(body_of(leader).free)
	check(await until(follower.is_navigation_finished, 4), "a follower stops when its leader goes")
	follower.target_reached.connect(func() -> void: world.navmesh = null, CONNECT_ONE_SHOT)
	follower.target_position = Vector3(3, 0, 3)
	check(await until(func() -> bool: return world.crowd == null, 4), "a handler takes the navmesh away")
	world.free()
	add_world()
	follower.target_position = Vector3(8, 0, 3)
	check(await until(follower.is_target_reached, 4), "the agent joins the next world")


func test_the_maps_own_agents_are_optional() -> void:
	var world := add_world("res://tests/town.wwnav")
	check(world.crowd.read_agents().handles == PackedInt64Array(), "by default there are none")
	world.use_map_agents = true
	var before: PackedVector3Array = world.crowd.read_agents().positions
	await frames(30)
	check(before.size() > 0 and world.crowd.read_agents().positions != before, "they walk")


func test_bad_input_is_an_error() -> void:
	var world := add_world()
	var agent := add_agent(Vector3(-40, 0, 3))
	await frames(5)
	check_error("fits nowhere")
	body_of(agent).position = WEST
	await frames(2)
	check(agent.get_handle() != 0, "it joins once it is on the map")
	agent.target_position = Vector3(NAN, 0, 0)
	check_error("finite")
	agent.max_speed = -1
	await frames(2)
	check_error("speed")
	var handle := agent.get_handle()
	agent.agent_type = "dragon"
	await frames(2)
	check_error("dragon")
	check(not world.crowd.set_target(handle, EAST), "a stale handle fails")
	check_error("handle")
	check(world.find_path(Vector3.INF, EAST).is_empty(), "a path from infinity fails")
	check_error("finite")
	check(not WaywrightCrowd.new().advance(1), "a crowd that has not started fails")
	check_error("started")
	check(not WaywrightCrowd.new().start(null, false), "a null level fails")
	check_error("WaywrightLevel")
	check(WaywrightQuery.new().call(&"set_level", RefCounted.new()) == false, "another kind of object fails")
	check_error("WaywrightLevel")
	check(world.crowd.call(&"advance", 0) == true, "an untyped call converts its arguments")


func test_a_file_loads_at_run_time() -> void:
	var world := add_world()
	var navmesh := WaywrightNavmesh.new()
	navmesh.bytes = FileAccess.get_file_as_bytes("res://project.godot")
	world.navmesh = navmesh
	check_error("wwnav")
	navmesh.bytes = FileAccess.get_file_as_bytes("res://tests/isometric.wwnav")
	check(world.get_markers().size() == 2, "the world follows its resource")
