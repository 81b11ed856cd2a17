# Instances each scene that jobs.json lists in a world of its own, and writes the path of each trip to paths.json.
extends SceneTree

const FRAMES_TO_SETTLE: int = 5

var jobs: Array = JSON.parse_string(FileAccess.get_file_as_string("res://jobs.json"))
var worlds: Array[SubViewport] = []
var frames: int = 0


func _initialize() -> void:
	for job: Dictionary in jobs:
		var world: SubViewport = SubViewport.new()
		world.own_world_3d = true
		var scene: PackedScene = load("res://" + job["scene"])
		world.add_child(scene.instantiate())
		root.add_child(world)
		worlds.append(world)


func _physics_process(_delta: float) -> bool:
	frames += 1
	if frames == FRAMES_TO_SETTLE:
		for index: int in jobs.size():
			switch_on(worlds[index], jobs[index]["switchOn"])
	if frames < 2 * FRAMES_TO_SETTLE:
		return false
	var answers: Array = []
	for index: int in jobs.size():
		var paths: Array = []
		for trip: Array in jobs[index]["trips"]:
			paths.append(path_in(worlds[index], trip))
		answers.append(paths)
	FileAccess.open("res://paths.json", FileAccess.WRITE).store_string(JSON.stringify(answers))
	return true


func switch_on(world: SubViewport, portals: Array) -> void:
	for portal: String in portals:
		for link: Node in get_nodes_in_group("portal:" + portal):
			if world.is_ancestor_of(link):
				link.set("enabled", true)


# A trip's ends and a path's points are x, y and height.
func path_in(world: SubViewport, trip: Array) -> Array:
	var points: Array = []
	if world.get_child(0) is Node2D:
		var flat: RID = world.find_world_2d().navigation_map
		for point: Vector2 in NavigationServer2D.map_get_path(flat, Vector2(trip[0], trip[1]), Vector2(trip[3], trip[4]), true):
			points.append([point.x, point.y, 0])
		return points
	var map: RID = world.find_world_3d().navigation_map
	for point: Vector3 in NavigationServer3D.map_get_path(map, Vector3(trip[0], trip[2], trip[1]), Vector3(trip[3], trip[5], trip[4]), true):
		points.append([point.x, point.z, point.y])
	return points
