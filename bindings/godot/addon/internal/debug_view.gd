@tool
class_name WaywrightDebugView
extends RefCounted
## Draws a world's triangles, portals, avoided obstacles, agents and paths, in 2D or in 3D.

const _FILL_OPACITY := 0.35
const _EDGE := Color(0.1, 0.35, 0.45, 0.3)
const _WALL := Color(0.0, 0.75, 0.95)
const _PORTAL := Color(0.75, 0.3, 1.0)
const _OBSTACLE := Color(1.0, 0.55, 0.1)
const _PATH := Color(0.95, 0.3, 0.2, 0.6)
## By the agent's state: idle, moving, waiting, stuck, cut off and arrived.
const _STATES: Array[Color] = [Color.WHITE, Color.DODGER_BLUE, Color.GOLD, Color.RED, Color.MAGENTA, Color.LIME_GREEN]
const _CIRCLE_SIDES := 16
const _PATH_CORNERS := 32
## How far above the ground it draws in 3D, in map units.
const _LIFT := 0.03

var _simulation: WaywrightSimulation
## The first layer is drawn again only after an edit. The second has what moves.
var _layers: Array[Node]
var _meshes: Array[ArrayMesh] = [ArrayMesh.new(), ArrayMesh.new()]
var _material: StandardMaterial3D
var _drawn: Array[Array] = [[], []]


func _init(simulation: WaywrightSimulation) -> void:
	_simulation = simulation


func update(is_enabled: bool, agent_type: String) -> void:
	var is_wanted := is_enabled or Engine.is_editor_hint() or _simulation.node.get_tree().debug_navigation_hint
	var is_shown := is_wanted and _simulation.update_level()
	if is_shown and _layers.is_empty():
		_add_layers()
	for layer: Node in _layers:
		layer.set(&"visible", is_shown)
	if not is_shown:
		return
	var level := _simulation.level
	var type := agent_type if agent_type in level.get_agent_types() else ""
	var content := [level.get_instance_id(), level.get_revision(), type]
	if content != _drawn[0]:
		_drawn[0] = content
		_draw_ground(_meshes[0], level.get_mesh(type, false))
	# Without this test, the editor would never be idle.
	var discs := _obstacle_circles()
	if _simulation.crowd == null and [content, discs] == _drawn[1]:
		return
	_drawn[1] = [content, discs]
	_draw_ground(_meshes[1], level.get_mesh(type, true))
	_draw_portals()
	_add_lines(_meshes[1], discs, _OBSTACLE)
	if _simulation.crowd:
		_draw_agents(_simulation.crowd)


func _add_layers() -> void:
	_material = StandardMaterial3D.new()
	_material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	_material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	_material.cull_mode = BaseMaterial3D.CULL_DISABLED
	_material.vertex_color_use_as_albedo = true
	_material.vertex_color_is_srgb = true
	for mesh: ArrayMesh in _meshes:
		if _simulation.is_2d:
			var flat := MeshInstance2D.new()
			flat.mesh = mesh
			flat.z_index = RenderingServer.CANVAS_ITEM_Z_MAX
			_layers.append(flat)
		else:
			var solid := MeshInstance3D.new()
			solid.mesh = mesh
			solid.material_override = _material
			solid.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
			_layers.append(solid)
		_simulation.node.add_child(_layers[-1], false, Node.INTERNAL_MODE_BACK)


func _draw_ground(mesh: ArrayMesh, ground: Dictionary) -> void:
	mesh.clear_surfaces()
	var colors: PackedColorArray = ground.colors
	for index: int in colors.size():
		colors[index].a = _FILL_OPACITY
	var vertices: PackedVector3Array = ground.vertices
	var edges: PackedVector3Array = ground.edges
	var walls: PackedVector3Array = ground.walls
	_add_surface(mesh, Mesh.PRIMITIVE_TRIANGLES, vertices, colors)
	_add_lines(mesh, edges, _EDGE)
	_add_lines(mesh, walls, _WALL)


func _draw_portals() -> void:
	var lines := PackedVector3Array()
	var size := 0.2 * _simulation.level.get_scale()
	for portal: Dictionary in _simulation.level.get_portals():
		var from: Vector3 = portal.from
		var to: Vector3 = portal.to
		if portal.open:
			lines.append_array(PackedVector3Array([from, to]) + _circle(from, size) + _circle(to, size))
	_add_lines(_meshes[1], _to_local() * lines, _PORTAL)


func _obstacle_circles() -> PackedVector3Array:
	var lines := PackedVector3Array()
	for footprint: WaywrightFootprint in _simulation.footprints:
		if footprint.form == WaywrightFootprint.Form.DISC:
			lines.append_array(_circle(footprint.points[0], footprint.points[0].distance_to(footprint.points[1])))
	return lines


func _draw_agents(crowd: WaywrightCrowd) -> void:
	var all := crowd.read_agents()
	var handles: PackedInt64Array = all.handles
	var positions: PackedVector3Array = all.positions
	var headings: PackedVector3Array = all.headings
	var states: PackedInt32Array = all.states
	var paths := PackedVector3Array()
	var discs := PackedVector3Array()
	var colors := PackedColorArray()
	for index: int in handles.size():
		var at := positions[index]
		var radius := crowd.get_radius(handles[index])
		discs.append_array(_circle(at, radius) + PackedVector3Array([at, at + headings[index] * radius]))
		while colors.size() < discs.size():
			colors.append(_STATES[states[index]])
		for corner: Vector3 in crowd.get_corners(handles[index], _PATH_CORNERS):
			paths.append_array([at, corner])
			at = corner
	_add_lines(_meshes[1], _to_local() * paths, _PATH)
	_add_surface(_meshes[1], Mesh.PRIMITIVE_LINES, _to_local() * discs, colors)


func _to_local() -> Transform3D:
	return WaywrightSimulation.global_transform_of(_simulation.node).affine_inverse()


## Returns the ends of its sides.
func _circle(centre: Vector3, radius: float) -> PackedVector3Array:
	var ends := PackedVector3Array()
	for index: int in 2 * _CIRCLE_SIDES:
		var rim := Vector2.from_angle(TAU * ((index + 1) >> 1) / _CIRCLE_SIDES) * radius
		ends.append(centre + (Vector3(rim.x, rim.y, 0) if _simulation.is_2d else Vector3(rim.x, 0, rim.y)))
	return ends


func _add_lines(mesh: ArrayMesh, ends: PackedVector3Array, color: Color) -> void:
	var colors := PackedColorArray()
	colors.resize(ends.size())
	colors.fill(color)
	_add_surface(mesh, Mesh.PRIMITIVE_LINES, ends, colors)


func _add_surface(mesh: ArrayMesh, primitive: Mesh.PrimitiveType, vertices: PackedVector3Array,
		colors: PackedColorArray) -> void:
	if vertices.is_empty():
		return
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	if _simulation.is_2d:
		arrays[Mesh.ARRAY_VERTEX] = WaywrightSimulation.flattened(vertices)
	else:
		var lift := (_to_local().basis.x * _LIFT * _simulation.level.get_scale()).length()
		arrays[Mesh.ARRAY_VERTEX] = Transform3D(Basis(), Vector3(0, lift, 0)) * vertices
	arrays[Mesh.ARRAY_COLOR] = colors
	mesh.add_surface_from_arrays(primitive, arrays)
