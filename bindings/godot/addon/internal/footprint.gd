@tool
class_name WaywrightFootprint
extends RefCounted
## What the 2D and 3D obstacle nodes have in common. It reads their properties by name.

enum Form { NONE, SHAPE, DISC }

const _CIRCLE_CORNERS := 12
const _SAVED: Array[StringName] = [&"radius", &"vertices", &"carve_navigation_mesh", &"terrain", &"avoidance_enabled",
		&"solid", &"height"]

var node: Node
var form := Form.NONE
## In the world node's space: a shape's anchor and then its corners, or a disc's centre and a point on its rim.
var points: PackedVector3Array

var _simulation: WaywrightSimulation
var _id := ""
## What was last asked for. A request is not repeated, even if it failed.
var _request := []


func _init(obstacle: Node) -> void:
	node = obstacle


func notify(what: int) -> void:
	match what:
		Node.NOTIFICATION_ENTER_TREE:
			WaywrightSimulation.enrol(node)
		Node.NOTIFICATION_EXIT_TREE:
			_move_to(null)
		Node3D.NOTIFICATION_TRANSFORM_CHANGED, Node3D.NOTIFICATION_LOCAL_TRANSFORM_CHANGED, \
		CanvasItem.NOTIFICATION_LOCAL_TRANSFORM_CHANGED:
			changed()


func find_world() -> void:
	_move_to(WaywrightSimulation.of(node, node is Node2D))


func changed() -> void:
	if _simulation:
		_simulation.mark_changed(self)
	if Engine.is_editor_hint():
		node.update_configuration_warnings()


func forget_placement() -> void:
	form = Form.NONE
	_id = ""
	_request = []


func place() -> void:
	var request := _describe()
	var wanted: PackedVector3Array = request[1]
	if _request and request[0] == _request[0] and request[2] == _request[2] and _are_near(wanted):
		return
	_request = request
	if request[0] != form or (Engine.is_editor_hint() and get_warnings()):
		_remove()
	if request[0] == Form.NONE or (Engine.is_editor_hint() and get_warnings()):
		return
	if _id.is_empty():
		_id = _simulation.new_id()
	var global := WaywrightSimulation.global_transform_of(_simulation.node) * wanted
	var is_placed := true
	if request[0] == Form.SHAPE:
		is_placed = _simulation.level.set_shape(_id, global[0], global.slice(1), str(request[2]))
	elif _simulation.crowd:
		is_placed = _simulation.crowd.set_obstacle(_id, global[0], global[0].distance_to(global[1]), request[2] == true)
	if is_placed:
		form = request[0]
		points = wanted
	else:
		push_error("Waywright: the obstacle %s could not be placed" % node.get_path())


func get_warnings() -> PackedStringArray:
	if _simulation == null:
		return ["This needs a WaywrightWorld%s in the scene." % ("2D" if node is Node2D else "3D")]
	var outline := _outline()
	if outline.is_empty():
		return ["Give it a radius or vertices."]
	if outline.size() < 3:
		return ["It needs at least 3 vertices."]
	var flat := PackedVector2Array()
	for corner: Vector3 in outline:
		flat.append(Vector2(corner.x, corner.y if node is Node2D else corner.z))
	if Geometry2D.triangulate_polygon(flat).is_empty():
		return ["Its edges cross each other."]
	var terrain: String = node.get(&"terrain")
	if _simulation.level.is_open() and terrain not in _simulation.level.get_terrains():
		return ["The navmesh has no terrain \"%s\". It has %s." % [terrain, ", ".join(_simulation.level.get_terrains())]]
	return []


func save() -> Dictionary:
	var properties := {}
	for property: StringName in _SAVED:
		if property in node:
			properties[property] = node.get(property)
	return {"id": _id, "form": form, "points": points, "request": _request, "properties": properties,
			"transform": node.get(&"transform")}


func restore(saved: Dictionary) -> void:
	for property: StringName in saved.properties:
		node.set(property, saved.properties[property])
	# Setting the same transform could round it.
	if node.get(&"transform") != saved.transform:
		node.set(&"transform", saved.transform)
	_id = saved.id
	form = saved.form
	points = saved.points
	_request = saved.request


static func discard(simulation: WaywrightSimulation, saved: Dictionary) -> void:
	var id: String = saved.id
	if saved.form == Form.SHAPE:
		simulation.level.remove_shape(id)
	elif saved.form == Form.DISC and simulation.crowd:
		simulation.crowd.remove_obstacle(id)


func _move_to(simulation: WaywrightSimulation) -> void:
	if simulation == _simulation:
		return
	if _simulation:
		_remove()
		_simulation.remove_footprint(self)
	forget_placement()
	_simulation = simulation
	changed()


func _remove() -> void:
	discard(_simulation, {"id": _id, "form": form})
	form = Form.NONE


## The vertices, or else a polygon round the circle, in the obstacle's own space.
func _outline() -> PackedVector3Array:
	var outline := PackedVector3Array()
	if node is Node3D:
		outline = node.get(&"vertices")
	else:
		for vertex: Vector2 in node.get(&"vertices"):
			outline.append(Vector3(vertex.x, vertex.y, 0))
	var radius: float = node.get(&"radius")
	if not outline.is_empty() or radius <= 0.0:
		return outline
	var circle := PackedVector3Array()
	for corner: int in _CIRCLE_CORNERS:
		var at := Vector2.from_angle(TAU * corner / _CIRCLE_CORNERS) * radius / cos(PI / _CIRCLE_CORNERS)
		circle.append(Vector3(at.x, at.y, 0) if node is Node2D else Vector3(at.x, 0, at.y))
	return circle


## Returns the form, the points, and the shape's terrain or whether the disc is solid.
func _describe() -> Array:
	var to_world := (WaywrightSimulation.global_transform_of(_simulation.node).affine_inverse()
			* WaywrightSimulation.global_transform_of(node))
	if node is Node2D:
		to_world.origin.z = node.get(&"height")
	var outline := _outline()
	if outline and node.get(&"carve_navigation_mesh"):
		return [Form.SHAPE, to_world * (PackedVector3Array([Vector3.ZERO]) + outline), node.get(&"terrain")]
	if outline.is_empty() or not node.get(&"avoidance_enabled"):
		return [Form.NONE, PackedVector3Array(), null]
	var radius: float = node.get(&"radius")
	if node.get(&"vertices"):
		radius = 0.0
		for corner: Vector3 in outline:
			radius = maxf(radius, corner.length())
	return [Form.DISC, to_world * PackedVector3Array([Vector3.ZERO, Vector3(radius, 0, 0)]), node.get(&"solid")]


## When the world moves with its children, rounding shifts them a little.
func _are_near(wanted: PackedVector3Array) -> bool:
	var before: PackedVector3Array = _request[1]
	if wanted.size() != before.size():
		return false
	var tolerance := 1e-3 * (32.0 if node is Node2D else 1.0)
	for index: int in wanted.size():
		if not wanted[index].distance_to(before[index]) < tolerance:
			return false
	return true
