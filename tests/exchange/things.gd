# Writes what Godot 4 makes of a.tscn to nodes.json: each node's class, groups, metadata and position, and for each of
# the points in points.json the areas that hold it.
extends SceneTree

var scene: Node = load("res://a.tscn").instantiate()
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
		about["types"] = about.get("properties", {}).values().map(func(value: Variant) -> int: return typeof(value))
		if node is Node2D:
			about["at"] = [node.global_position.x, node.global_position.y, 0]
		elif node is Node3D:
			about["at"] = [node.global_position.x, node.global_position.z, node.global_position.y]
		nodes[str(scene.get_path_to(node))] = about
	var hits: Array = JSON.parse_string(FileAccess.get_file_as_string("res://points.json")).map(areas_at)
	FileAccess.open("res://nodes.json", FileAccess.WRITE).store_string(JSON.stringify({"nodes": nodes, "hits": hits}))
	return true


func areas_at(point: Array) -> Array:
	var is_flat: bool = scene is Node2D
	var query: Variant = PhysicsPointQueryParameters2D.new() if is_flat else PhysicsPointQueryParameters3D.new()
	query.collide_with_areas = true
	if is_flat:
		query.position = Vector2(point[0], point[1])
	else:
		query.position = Vector3(point[0], point[2], point[1])
	var world: Variant = root.find_world_2d() if is_flat else root.find_world_3d()
	return world.direct_space_state.intersect_point(query).map(func(hit: Dictionary) -> String: return hit["collider"].get_meta("id"))
