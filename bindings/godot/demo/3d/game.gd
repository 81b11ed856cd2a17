extends "res://game.gd"

const Chaser := preload("chaser.gd")
const CHASER := preload("chaser.tscn")
const CRATE := preload("crate.tscn")
const CELL := 1.0

@onready var world: WaywrightWorld3D = $World
@onready var player: Node3D = $World/Player
@onready var _player_agent: WaywrightAgent3D = $World/Player/Agent


func _ready() -> void:
	var den: Dictionary = world.get_markers("den")[0]
	for index: int in den.properties.chasers:
		var chaser: Chaser = CHASER.instantiate()
		chaser.name = "Chaser%d" % index
		chasers.add_child(chaser)
		var offset := Vector2(index % 10 - 4.5, floorf(index / 10.0) - 0.5) * 0.8 * CELL
		chaser.global_position = den.position + Vector3(offset.x, 0, offset.y)
		chaser.agent.follow(_player_agent, 1.2 * CELL)
		chaser.agent.target_reached.connect(_on_caught)


func _shove() -> void:
	for chaser: Chaser in chasers.get_children():
		var away := chaser.global_position - player.global_position
		if away.length() < 3.0 * CELL:
			chaser.agent.push(away.normalized() * 2.5 * CELL)


func _cell_under(pointer: Vector2) -> Vector2i:
	var camera := get_viewport().get_camera_3d()
	var hit: Vector3 = Plane(Vector3.UP).intersects_ray(camera.project_ray_origin(pointer),
			camera.project_ray_normal(pointer))
	var cell := (world.to_local(hit) / CELL).floor()
	return Vector2i(int(cell.x), int(cell.z))


func _is_free(cell: Vector2i) -> bool:
	var middle := world.to_global(_middle_of(cell))
	return world.get_closest_point(middle).distance_to(middle) < 0.01 * CELL


func _new_crate(cell: Vector2i) -> Node:
	var crate: Node3D = CRATE.instantiate()
	crate.position = _middle_of(cell)
	return crate


func _save_world() -> PackedByteArray:
	return world.save_state()


func _load_world(state: PackedByteArray) -> bool:
	for chaser: Chaser in chasers.get_children():
		chaser.cancel_jump()
	return world.load_state(state)


func _toggle_debug() -> void:
	world.debug_enabled = not world.debug_enabled


func _middle_of(cell: Vector2i) -> Vector3:
	return Vector3(cell.x + 0.5, 0, cell.y + 0.5) * CELL
