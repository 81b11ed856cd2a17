extends "harness.gd"
## Where things land. The oracle is a scene that `waywright convert` exported from the same map.


func test_3d_lands_on_the_export() -> void:
	for map: String in ["garden", "isometric"]:
		var world := add_world("res://tests/%s.wwnav" % map)
		world.transform = Transform3D(Basis(Vector3.UP, 0.7).scaled(Vector3(2, 2, 2)), Vector3(100, 5, -30))
		world.add_child((load("res://tests/%s-3d.tscn" % map) as PackedScene).instantiate())
		var cell := world.level.get_scale()
		check(not world.get_markers().is_empty(), "%s has markers" % map)
		for marker: Dictionary in world.get_markers():
			var exported: Node3D = get_first_node_in_group("marker:%s" % marker.name)
			check(exported.global_position.distance_to(marker.position) < 1e-3 * cell, "the marker %s" % marker)
		var region: NavigationRegion3D = world.find_children("", "NavigationRegion3D", true, false)[0]
		for corner: Vector3 in region.global_transform * region.navigation_mesh.vertices:
			check(world.get_closest_point(corner).distance_to(corner) < 0.01 * cell, "the corner %s of %s" % [corner, map])
		world.free()


func test_2d_lands_on_the_export() -> void:
	for map: String in ["garden", "isometric"]:
		var world := _add_world_2d("res://tests/%s.wwnav" % map)
		world.transform = Transform2D(0.7, Vector2(2, 2), 0, Vector2(100, -30))
		world.add_child((load("res://tests/%s-2d.tscn" % map) as PackedScene).instantiate())
		var markers := world.get_markers()
		for marker: Dictionary in markers:
			var exported: Node2D = get_first_node_in_group("marker:%s" % marker.name)
			check(exported.global_position.distance_to(marker.position) < 0.05, "the marker %s" % marker)
		var region: NavigationRegion2D = world.find_children("", "NavigationRegion2D", true, false)[0]
		var corners := region.global_transform * region.navigation_polygon.vertices
		for corner: Vector2 in corners:
			check(world.get_closest_point(corner).distance_to(corner) < 0.6, "the corner %s of %s" % [corner, map])

		var body := CharacterBody2D.new()
		var agent := _add_agent_2d(markers[0].position, body)
		agent.max_speed = 400
		agent.target_position = markers[1].position if markers.size() > 1 else corners[0]
		check(await until(agent.is_target_reached, 15) and agent.distance_to_target() < 30, "a body crosses %s" % map)
		body.free()
		world.free()


func test_agents_and_obstacles_ride_a_moving_world() -> void:
	var world := add_world()
	var obstacle := WaywrightObstacle3D.new()
	obstacle.position = Vector3(6, 0, 3)
	world.add_child(obstacle)
	var agent := add_agent(Vector3(3, 0, 3))
	body_of(agent).reparent(world)
	agent.target_position = Vector3(9, 0, 3)
	await frames(2)
	var revision := world.level.get_revision()
	for frame: int in 150:
		world.position.x += 0.3
		world.rotation.y += 0.01
		await frames(1)
	check(body_of(agent).position.distance_to(Vector3(9, 0, 3)) < 0.31, "the agent arrives on board")
	check(world.level.get_revision() == revision, "the obstacle is not carved again")


func test_a_2d_body_crosses_a_bridge_and_takes_the_stairs() -> void:
	var world := _add_world_2d("res://tests/town.wwnav")
	var ends: Dictionary[String, Vector3]
	for portal: Dictionary in world.level.get_portals():
		ends[portal.id] = portal.to
	var upstairs := ends["inn-rooms-stairs"]
	var agent := _add_agent_2d(Vector2(102, 27) * 32, CharacterBody2D.new())
	agent.max_speed = 200
	agent.target_height = upstairs.z
	agent.target_position = Vector2(upstairs.x, upstairs.y)
	check(await until(agent.is_target_reached, 40), "it arrives, but is %f away" % agent.distance_to_target())
	check(upstairs.z > 0 and is_equal_approx(agent.height, upstairs.z), "it is upstairs")


func test_a_ferry_carries_a_body() -> void:
	_add_world_2d("res://tests/town.wwnav")
	var agent := _add_agent_2d(Vector2(46, 60) * 32, CharacterBody2D.new())
	var portals: PackedStringArray
	agent.link_exited.connect(func(portal: String) -> void: portals.append(portal))
	agent.target_position = Vector2(86, 64.5) * 32
	await frames(20 * 60)
	check(agent.distance_to_target() < 25 * 32, "halfway through the trip it is %f away" % agent.distance_to_target())
	check(await until(agent.is_target_reached, 20), "it arrives")
	check(portals == PackedStringArray(["ferry-pier", "ferry-island"]), "by the ferry: %s" % portals)


func test_map_scale_replaces_the_frame() -> void:
	var world := _add_world_2d("res://garden.wwnav")
	world.map_scale = 10
	check(world.get_markers("den", "spawn")[0].position == Vector2(295, 65), "the marker is scaled")
	check(world.raycast(Vector2(50, 30), Vector2(0, 30)).normal == Vector2.RIGHT, "a normal is a unit vector")
	var point := world.get_random_point()
	check(world.get_closest_point(point).is_equal_approx(point) and point != world.get_random_point(), "random points")


func _add_world_2d(file: String) -> WaywrightWorld2D:
	var world := WaywrightWorld2D.new()
	world.navmesh = load(file)
	stage.add_child(world)
	return world


func _add_agent_2d(at: Vector2, body: CharacterBody2D) -> WaywrightAgent2D:
	var agent := WaywrightAgent2D.new()
	agent.velocity_computed.connect(func(safe_velocity: Vector2) -> void:
		body.velocity = safe_velocity
		body.move_and_slide())
	body.position = at
	body.add_child(agent)
	stage.add_child(body)
	return agent
