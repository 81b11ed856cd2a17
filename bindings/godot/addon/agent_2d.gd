@tool
@icon("icons/agent_2d.svg")
class_name WaywrightAgent2D
extends WaywrightAgent
## Finds its parent's way to a target, and avoids other agents. Positions are global.

## The velocity that keeps it on its way and clear of others. It comes in each physics frame, except in a portal.
signal velocity_computed(safe_velocity: Vector2)

## The height of the ground under it, in pixels. Set it to start upstairs. 0 is the ground level.
@export var height := 0.0:
	get:
		return _height
	set(value):
		_height = value

## The same for the next [member target_position].
var target_height := 0.0
## Setting it sends the agent there.
var target_position: Vector2:
	get:
		return _flat(_target)
	set(value):
		_set_target(Vector3(value.x, value.y, target_height))
## The velocity that it should keep to, as for a player. It has no effect until navigation is finished.
var velocity: Vector2:
	get:
		return _flat(_velocity)
	set(value):
		_set_velocity(Vector3(value.x, value.y, 0))


## Moves it at once. It keeps its target.
func teleport(position: Vector2, to_height: float = 0.0) -> void:
	_teleport(Vector3(position.x, position.y, to_height))


## Knocks it by [param offset] over that many seconds. It slides along walls.
func push(offset: Vector2, seconds: float = 0.25) -> void:
	_push(Vector3(offset.x, offset.y, 0), seconds)


func get_real_velocity() -> Vector2:
	return _flat(_simulation.crowd.get_velocity(_handle)) if _handle else Vector2.ZERO


## The unit vector along which it faces.
func get_heading() -> Vector2:
	return _flat(_simulation.crowd.get_heading(_handle)) if _handle else Vector2.RIGHT


## The next corner of its path, or else where it is.
func get_next_path_position() -> Vector2:
	var corners := _get_corners(1)
	return _flat(corners[0] if corners else _get_feet())


## The corners of the rest of its path.
func get_current_navigation_path() -> PackedVector2Array:
	return WaywrightSimulation.flattened(_get_corners())


func distance_to_target() -> float:
	return _flat(_get_feet()).distance_to(target_position)


func _flat(vector: Vector3) -> Vector2:
	return Vector2(vector.x, vector.y)


func _is_2d() -> bool:
	return true


func _has_fit_parent() -> bool:
	return get_parent() is Node2D


func _seems_game_moved() -> bool:
	return get_parent() is CharacterBody2D or get_parent() is RigidBody2D or velocity_computed.has_connections()


func _is_on_platform() -> bool:
	var body := get_parent() as CharacterBody2D
	return body != null and not body.get_platform_velocity().is_zero_approx()


func _get_feet() -> Vector3:
	var parent := get_parent() as Node2D
	return Vector3(parent.global_position.x, parent.global_position.y, _height) if parent else Vector3.ZERO


func _set_feet(feet: Vector3) -> void:
	var parent := get_parent() as Node2D
	_height = feet.z
	if parent:
		parent.global_position = _flat(feet)


func _emit_velocity(safe_velocity: Vector3) -> void:
	velocity_computed.emit(_flat(safe_velocity))


func _shown(point: Vector3) -> Variant:
	return _flat(point)
