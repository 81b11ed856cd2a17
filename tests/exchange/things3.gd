# As things.gd, for Godot 3.
extends SceneTree

var scene = load("res://a.tscn").instance()
var frames = 0


func _init():
	root.add_child(scene)


func _iteration(_delta):
	frames += 1
	if frames < 3:
		return
	var file = File.new()
	file.open("res://points.json", File.READ)
	var found = {"nodes": {}, "hits": []}
	for point in parse_json(file.get_as_text()):
		found["hits"].append(areas_at(point))
	describe(scene, found["nodes"])
	file.open("res://nodes.json", File.WRITE)
	file.store_string(to_json(found))
	file.close()
	quit()


func describe(node, nodes):
	var about = {"class": node.get_class(), "groups": node.get_groups(), "types": []}
	for key in node.get_meta_list():
		about[key] = node.get_meta(key)
	for value in about.get("properties", {}).values():
		about["types"].append(typeof(value))
	if node is Node2D:
		about["at"] = [node.global_position.x, node.global_position.y, 0]
	elif node is Spatial:
		var at = node.global_transform.origin
		about["at"] = [at.x, at.z, at.y]
	nodes[str(scene.get_path_to(node))] = about
	for child in node.get_children():
		describe(child, nodes)


func areas_at(point):
	var hits = []
	if scene is Node2D:
		hits = root.world_2d.direct_space_state.intersect_point(Vector2(point[0], point[1]), 32, [], 1, false, true)
	else:
		var query = PhysicsShapeQueryParameters.new()
		var ball = SphereShape.new()
		ball.radius = 0.01
		query.set_shape(ball)
		query.transform = Transform(Basis(), Vector3(point[0], point[2], point[1]))
		query.collide_with_areas = true
		hits = root.world.direct_space_state.intersect_shape(query)
	var ids = []
	for hit in hits:
		ids.append(hit["collider"].get_meta("id"))
	return ids
