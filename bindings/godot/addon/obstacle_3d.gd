@tool
@icon("icons/obstacle_3d.svg")
class_name WaywrightObstacle3D
extends Node3D
## Something in the way. It either carves the navmesh under it, or is only avoided by agents that come near.

## Its size, if it has no [member vertices].
@export_range(0, 100, 0.01, "or_greater") var radius := 0.5:
	set(value):
		radius = value
		_footprint.changed()
## Its outline, which may be concave. Their heights are ignored.
@export var vertices: PackedVector3Array:
	set(value):
		vertices = value
		_footprint.changed()
## Whether it changes the navmesh, so that paths lead round it. Turn this off for one that keeps moving.
@export var carve_navigation_mesh := true:
	set(value):
		carve_navigation_mesh = value
		_footprint.changed()
## The terrain that it turns the ground into, if it carves.
@export var terrain := "wall":
	set(value):
		terrain = value
		_footprint.changed()
## If it does not carve, whether agents avoid the circle that encloses it.
@export var avoidance_enabled := true:
	set(value):
		avoidance_enabled = value
		_footprint.changed()
## If this is off, agents prefer to keep out of that circle, but may walk through it.
@export var solid := true:
	set(value):
		solid = value
		_footprint.changed()

var _footprint := WaywrightFootprint.new(self)


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		set_notify_transform(true)
		set_notify_local_transform(true)
	_footprint.notify(what)


func _get_configuration_warnings() -> PackedStringArray:
	return _footprint.get_warnings()


func _find_world() -> void:
	_footprint.find_world()
