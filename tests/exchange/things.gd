# Writes what Godot 4 makes of a.tscn to nodes.json: each node's class, groups, metadata and position, and for each of
# the points in points.json the areas that hold it.
extends SceneTree

var scene: Node = (load("res://a.tscn") as PackedScene).instantiate()
var frames: int = 0


func _initialize() -> void:
	root.add_child(scene)


func _physics_process(_delta: float) -> bool:
	frames += 1
	if frames < 3:
		return false
	var nodes: Dictionary = {}
	for node: Node in [scene] + scene.find_children("*"):
		var about: Dictionary = {"class": node.get_class(), "groups": node.get_groups()}
		for key: StringName in node.get_meta_list():
			about[key] = node.get_meta(key)
		var properties: Dictionary = about.get("properties", {})
		about["types"] = properties.values().map(func(value: Variant) -> int: return typeof(value))
		if node is Node2D:
			var flat: Vector2 = (node as Node2D).global_position
			about["at"] = [flat.x, flat.y, 0]
		elif node is Node3D:
			var at: Vector3 = (node as Node3D).global_position
			about["at"] = [at.x, at.z, at.y]
		nodes[str(scene.get_path_to(node))] = about
	var points: Array = JSON.parse_string(FileAccess.get_file_as_string("res://points.json"))
	var hits: Array = points.map(areas_at)
	FileAccess.open("res://nodes.json", FileAccess.WRITE).store_string(JSON.stringify({"nodes": nodes, "hits": hits}))
	return true


func areas_at(point: Array) -> Array:
	if scene is Node2D:
		var flat: PhysicsPointQueryParameters2D = PhysicsPointQueryParameters2D.new()
		flat.collide_with_areas = true
		flat.position = Vector2(point[0], point[1])
		return root.find_world_2d().direct_space_state.intersect_point(flat).map(id_of)
	var query: PhysicsPointQueryParameters3D = PhysicsPointQueryParameters3D.new()
	query.collide_with_areas = true
	query.position = Vector3(point[0], point[2], point[1])
	return root.find_world_3d().direct_space_state.intersect_point(query).map(id_of)


func id_of(hit: Dictionary) -> String:
	var area: Node = hit["collider"]
	return area.get_meta("id")
