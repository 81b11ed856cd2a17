@tool
@icon("icons/agent_3d.svg")
class_name WaywrightAgent3D
extends WaywrightAgent
## Finds its parent's way to a target, and avoids other agents. Positions are global.

## The velocity that keeps it on its way and clear of others. It comes in each physics frame, except in a portal.
signal velocity_computed(safe_velocity: Vector3)

## How far the parent's origin is above the ground.
@export var height_offset := 0.0

## Setting it sends the agent there.
var target_position: Vector3:
	get:
		return _target
	set(value):
		_set_target(value)
## The velocity that it should keep to, as for a player. It has no effect until navigation is finished.
var velocity: Vector3:
	get:
		return _velocity
	set(value):
		_set_velocity(value)


## Moves it at once. It keeps its target.
func teleport(position: Vector3) -> void:
	_teleport(position - _lift())


## Knocks it by [param offset] over that many seconds. It slides along walls.
func push(offset: Vector3, seconds: float = 0.25) -> void:
	_push(offset, seconds)


func get_real_velocity() -> Vector3:
	return _simulation.crowd.get_velocity(_handle) if _handle else Vector3.ZERO


## The unit vector along which it faces.
func get_heading() -> Vector3:
	return _simulation.crowd.get_heading(_handle) if _handle else Vector3.FORWARD


## The next corner of its path, or else where it is.
func get_next_path_position() -> Vector3:
	var corners := _get_corners(1)
	return (corners[0] if corners else _get_feet()) + _lift()


## The corners of the rest of its path, on the ground.
func get_current_navigation_path() -> PackedVector3Array:
	return _get_corners()


func distance_to_target() -> float:
	return _get_feet().distance_to(_target)


func _lift() -> Vector3:
	return Vector3(0, height_offset, 0)


func _is_2d() -> bool:
	return false


func _has_fit_parent() -> bool:
	return get_parent() is Node3D


func _seems_game_moved() -> bool:
	return get_parent() is CharacterBody3D or get_parent() is RigidBody3D or velocity_computed.has_connections()


func _is_on_platform() -> bool:
	var body := get_parent() as CharacterBody3D
	return body != null and not body.get_platform_velocity().is_zero_approx()


func _get_feet() -> Vector3:
	var parent := get_parent() as Node3D
	return (parent.global_position if parent else Vector3.ZERO) - _lift()


func _set_feet(feet: Vector3) -> void:
	var parent := get_parent() as Node3D
	if parent:
		parent.global_position = feet + _lift()


func _emit_velocity(safe_velocity: Vector3) -> void:
	# The game's own fall or jump is kept, as NavigationAgent3D keeps it.
	velocity_computed.emit(safe_velocity + Vector3(0, _velocity.y, 0))


func _shown(point: Vector3) -> Variant:
	return point + _lift()
