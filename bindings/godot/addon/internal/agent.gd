@tool
@abstract
class_name WaywrightAgent
extends Node
## What [WaywrightAgent2D] and [WaywrightAgent3D] have in common.
##
## An agent joins the crowd of its world in the next physics frame, where its parent then stands.

## It has reached its target, or caught up with the agent that it follows.
signal target_reached
## It has reached its target, or is as near as it can get.
signal navigation_finished
## It has entered a portal. [param details] has [code]portal[/code], [code]animation[/code],
## [code]link_entry_position[/code] and [code]link_exit_position[/code].
signal link_reached(details: Dictionary)
signal link_exited(portal: String)
## It has got no nearer to its target for 10 seconds.
signal stuck
## Its movement mode has changed, as from "walk" to "swim".
signal mode_changed(mode: String)

enum Mover {
	AUTO, ## The game if the parent is a CharacterBody or a RigidBody, or velocity_computed is connected.
	CROWD, ## The agent sets its parent's position.
	GAME, ## Your code moves the parent, by the velocity that velocity_computed gives.
}
enum _Order { NONE, TARGET, FOLLOW, VELOCITY }

const _SAVED: Array[StringName] = [&"agent_type", &"moved_by", &"radius", &"max_speed", &"target_desired_distance",
		&"keys", &"avoidance_enabled", &"avoidance_layers", &"avoidance_mask", &"avoidance_priority", &"_order",
		&"_target", &"_velocity", &"_follow_distance", &"_is_finished", &"_is_reached", &"_is_order_new", &"_id",
		&"_has_registered_id", &"_was_in_portal", &"_height"]
const _MOST_CORNERS := 1024

## The id of one of the map's agent types, which decides where it may go. Empty is the map's first type.
@export var agent_type := "":
	set(value):
		if value != agent_type:
			_rejoin()
		agent_type = value
		update_configuration_warnings()
@export var moved_by := Mover.AUTO
## 0 is the radius of its type.
@export_range(0, 100, 0.01, "or_greater") var radius := 0.0:
	set(value):
		radius = value
		_are_settings_new = true
## 0 is the speed of its type.
@export_range(0, 1000, 0.01, "or_greater") var max_speed := 0.0:
	set(value):
		max_speed = value
		_are_settings_new = true
## It has arrived once the way to its target is this short, or it is within its own radius of it.
@export_range(0, 100, 0.01, "or_greater") var target_desired_distance := 0.0:
	set(value):
		target_desired_distance = value
		_are_settings_new = true
## The portals that it may use even while they are locked.
@export var keys: PackedStringArray

@export_group("Avoidance")
## If this is off, it neither avoids other agents nor is avoided.
@export var avoidance_enabled := true:
	set(value):
		avoidance_enabled = value
		_are_settings_new = true
@export_flags_avoidance var avoidance_layers := 1:
	set(value):
		avoidance_layers = value
		_are_settings_new = true
## It avoids the agents that are on any of these layers.
@export_flags_avoidance var avoidance_mask := 1:
	set(value):
		avoidance_mask = value
		_are_settings_new = true
## Where two are in each other's way, the one with the lower priority gives way.
@export var avoidance_priority := 1.0:
	set(value):
		avoidance_priority = value
		_are_settings_new = true

var _simulation: WaywrightSimulation
var _handle := 0
var _id := ""
var _has_registered_id := false
var _applied_keys: PackedStringArray
var _are_settings_new := true
var _is_game_moved := false

var _order := _Order.NONE
var _is_order_new := false
var _target: Vector3
var _velocity: Vector3
var _leader: WaywrightAgent
var _leader_handle := 0
var _follow_distance := 0.0
var _is_finished := true
var _is_reached := false

## The parent's own position when this last set it or tried to join. Any other means that the game has moved it.
var _left_at: Variant
var _was_in_portal := false
var _must_announce_link := false
var _warned_about := []
## In 2D, the height of the ground under it.
var _height := 0.0


@abstract func _is_2d() -> bool
@abstract func _has_fit_parent() -> bool
@abstract func _seems_game_moved() -> bool
@abstract func _is_on_platform() -> bool
## Where the parent's feet are.
@abstract func _get_feet() -> Vector3
@abstract func _set_feet(feet: Vector3) -> void
@abstract func _emit_velocity(safe_velocity: Vector3) -> void
## Converts a point to the type of vector that the game uses.
@abstract func _shown(point: Vector3) -> Variant


## Keeps within [param distance] of another agent, wherever that goes. A distance of 0 is five of its own radii.
func follow(leader: WaywrightAgent, distance: float = 0.0) -> void:
	if leader == null or leader == self or not distance >= 0.0:
		push_error("Waywright: %s can only follow another agent, at a distance of 0 or more" % name)
		return
	_leader = leader
	_follow_distance = distance
	_give(_Order.FOLLOW)


## Drops its target, its leader or its velocity.
func stop() -> void:
	_give(_Order.NONE)


## Lets it out of the manual portal that it is in. Call this when your animation is over.
func finish_link() -> void:
	if _handle:
		_simulation.let_out(_handle)


func is_on_link() -> bool:
	return _handle != 0 and _handle in _simulation.in_portals


func is_target_reached() -> bool:
	return _is_reached


func is_navigation_finished() -> bool:
	return _is_finished


## Searches for a path to the target now.
func is_target_reachable() -> bool:
	if _simulation == null or not _has_fit_parent():
		return false
	var query := _simulation.query_for(_id if _has_registered_id else agent_type, radius)
	return query.find_path(_get_feet(), _target).get("reached", false)


## One of the STATE_ constants of [WaywrightCrowd].
func get_state() -> int:
	return _simulation.crowd.get_state(_handle) if _handle else WaywrightCrowd.STATE_IDLE


## Its movement mode, such as "walk" or "swim".
func get_mode() -> String:
	return _simulation.crowd.get_mode(_handle) if _handle else ""


## Its handle in the world's [WaywrightCrowd], or 0 until it has joined.
func get_handle() -> int:
	return _handle


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		WaywrightSimulation.enrol(self)
		if not _has_fit_parent() and not Engine.is_editor_hint():
			push_error("Waywright: the parent of %s must be a Node%s" % [get_path(), _dimensions()])
	elif what == NOTIFICATION_EXIT_TREE:
		_move_to(null)


## A plain node is not told when its parent moves, so in the editor the world asks it to look.
func _refresh_warnings() -> void:
	var situation := [_get_feet(), radius, _simulation.level.get_revision()]
	if situation != _warned_about:
		_warned_about = situation
		update_configuration_warnings()


func _get_configuration_warnings() -> PackedStringArray:
	if not _has_fit_parent():
		return ["Its parent must be a Node%s, which is what moves." % _dimensions()]
	# An agent is often saved in a scene of its own, and meets its world only in the level.
	if _simulation == null:
		var is_own_scene := get_parent() == get_tree().edited_scene_root
		return [] if is_own_scene else ["This needs a WaywrightWorld%s in the scene." % _dimensions()]
	if not _simulation.update_level():
		return []
	var types := _simulation.level.get_agent_types()
	if agent_type and agent_type not in types:
		return ["The navmesh has no agent type \"%s\". It has %s." % [agent_type, ", ".join(types)]]
	if not _simulation.query_for(agent_type, radius).fits_at(_get_feet()):
		return ["It does not fit on the navmesh here. It will start at the nearest place where it does, if one is near."]
	return []


func _dimensions() -> String:
	return "2D" if _is_2d() else "3D"


func _find_world() -> void:
	_move_to(WaywrightSimulation.of(self, _is_2d()) if _has_fit_parent() else null)


func _move_to(simulation: WaywrightSimulation) -> void:
	if simulation == _simulation:
		return
	if _simulation:
		_rejoin()
		_simulation.remove_agent(self)
	_simulation = simulation
	if simulation:
		simulation.add_agent(self)
	update_configuration_warnings()


## Leaves the crowd, to join it again in the next step.
func _rejoin() -> void:
	if _handle:
		_discard(_simulation, {"handle": _handle, "_id": _id, "_has_registered_id": _has_registered_id})
		_simulation.add_agent(self)
	_forget_crowd()


static func _discard(simulation: WaywrightSimulation, saved: Dictionary) -> void:
	var handle: int = saved.handle
	simulation.agents_by_handle.erase(handle)
	simulation.in_portals.erase(handle)
	if simulation.crowd.has_agent(handle):
		simulation.crowd.remove_agent(handle)
	if saved._has_registered_id:
		simulation.level.remove_agent_id(str(saved._id))


func _forget_crowd() -> void:
	_handle = 0
	_has_registered_id = false
	_applied_keys = []
	_left_at = null
	_was_in_portal = false
	_must_announce_link = false
	_are_settings_new = true
	_is_order_new = _order != _Order.NONE


## Returns whether it is in the crowd. After a failure, it tries again once its parent has moved.
func _join() -> bool:
	if _handle or _left_at == get_parent().get(&"position"):
		return _handle != 0
	_left_at = get_parent().get(&"position")
	_id = _simulation.new_id()
	_handle = _simulation.crowd.add_agent(_id, agent_type, _get_feet(), radius)
	if _handle == 0:
		push_error("Waywright: the agent %s could not join the crowd" % get_path())
		return false
	_simulation.agents_by_handle[_handle] = self
	_put_parent(_simulation.crowd.get_position(_handle))
	return true


func _put_parent(feet: Vector3) -> void:
	_set_feet(feet)
	_left_at = get_parent().get(&"position")


func _give(order: _Order) -> void:
	_order = order
	_is_order_new = true
	_is_finished = order == _Order.NONE or order == _Order.VELOCITY
	_is_reached = false


func _set_target(target: Vector3) -> void:
	if not target.is_finite():
		push_error("Waywright: the target of %s must be finite" % name)
	elif _order != _Order.TARGET or _is_finished or target != _target:
		_target = target
		_give(_Order.TARGET)


func _set_velocity(wanted: Vector3) -> void:
	if not wanted.is_finite():
		push_error("Waywright: the velocity of %s must be finite" % name)
		return
	var is_new := wanted != _velocity if _order == _Order.VELOCITY else not _level_part(wanted).is_zero_approx()
	_velocity = wanted
	# Code that was written for NavigationAgent sets a velocity along the path, which the crowd follows anyway.
	if is_new and _is_finished:
		_give(_Order.VELOCITY)


func _level_part(vector: Vector3) -> Vector2:
	return Vector2(vector.x, vector.y if _is_2d() else vector.z)


func _push(offset: Vector3, seconds: float) -> void:
	if _simulation and _simulation.update_crowd() and _handle:
		_simulation.crowd.push(_handle, offset, seconds)
	else:
		push_error("Waywright: %s cannot be pushed, because it is in no crowd" % name)


func _teleport(feet: Vector3) -> void:
	if _handle == 0:
		_set_feet(feet)
	elif _simulation.update_level() and _simulation.crowd.teleport(_handle, agent_type, feet):
		_simulation.in_portals.erase(_handle)
		_was_in_portal = false
		_put_parent(_simulation.crowd.get_position(_handle))
		get_parent().reset_physics_interpolation()


func _get_corners(most: int = _MOST_CORNERS) -> PackedVector3Array:
	return _simulation.crowd.get_corners(_handle, most) if _handle else PackedVector3Array()


func _before_step() -> void:
	var crowd := _simulation.crowd
	var is_game_moved := _seems_game_moved() if moved_by == Mover.AUTO else moved_by == Mover.GAME
	if _are_settings_new or is_game_moved != _is_game_moved:
		_are_settings_new = false
		_is_game_moved = is_game_moved
		crowd.configure(_handle, max_speed, radius, avoidance_priority, target_desired_distance,
				avoidance_layers if avoidance_enabled else 0, avoidance_mask if avoidance_enabled else 0, _is_game_moved)
	if keys != _applied_keys:
		_applied_keys = keys.duplicate()
		_has_registered_id = _has_registered_id or _simulation.level.add_agent_id(_id, agent_type)
		_simulation.level.set_keys(_id, keys)
	if _is_order_new or _order == _Order.FOLLOW:
		_pass_on_order()
	if _was_in_portal:
		return
	if _is_game_moved:
		crowd.set_positions([_handle], [_get_feet()])
	elif _left_at != get_parent().get(&"position"):
		_teleport(_get_feet())


func _pass_on_order() -> void:
	var crowd := _simulation.crowd
	if _order == _Order.FOLLOW:
		if not is_instance_valid(_leader):
			_give(_Order.NONE)
		else:
			# The leader gets a new handle whenever it joins again.
			var handle := _leader._handle if _leader._simulation == _simulation else 0
			_is_order_new = _is_order_new or handle != _leader_handle
			_leader_handle = handle
	if not _is_order_new:
		return
	_is_order_new = false
	if _order == _Order.TARGET:
		if not crowd.set_target(_handle, _target):
			_give(_Order.NONE)
	elif _order == _Order.VELOCITY:
		crowd.request_velocity(_handle, _velocity)
	elif _order == _Order.FOLLOW and _leader_handle:
		crowd.follow(_handle, _leader_handle, _follow_distance)
	else:
		crowd.stop(_handle)


func _after_step(feet: Vector3, safe_velocity: Vector3, delta: float) -> void:
	var is_in_portal := is_on_link()
	var has_left_portal := _was_in_portal and not is_in_portal
	_was_in_portal = is_in_portal
	if is_in_portal:
		if not (link_reached.has_connections() and _simulation.is_in_manual_portal(_handle)):
			_put_parent(feet)
		elif _must_announce_link:
			_announce_link({})
		return
	if has_left_portal or not _is_game_moved:
		_put_parent(feet)
	else:
		# The velocity is relative to the ground, so a ferry must carry the body, unless Godot's physics does.
		var carried := _simulation.crowd.get_carried_offset(_handle, delta)
		if carried and not _is_on_platform():
			_put_parent(_get_feet() + carried)
		_height = feet.z
	_emit_velocity(safe_velocity)


func _on_event(event: Dictionary) -> void:
	# A handler may have given a new order already, to which the event does not apply.
	var is_current := not _is_order_new and (_order == _Order.TARGET or _order == _Order.FOLLOW)
	match event.kind:
		WaywrightCrowd.EVENT_ARRIVED, WaywrightCrowd.EVENT_CUT_OFF when is_current:
			var ends := _order == _Order.TARGET
			var has_arrived: bool = event.kind == WaywrightCrowd.EVENT_ARRIVED
			_is_finished = ends
			_is_reached = ends and has_arrived
			if has_arrived:
				target_reached.emit()
			if ends and not _is_order_new:
				navigation_finished.emit()
		WaywrightCrowd.EVENT_STUCK:
			stuck.emit()
		WaywrightCrowd.EVENT_ENTERED_PORTAL:
			_announce_link(event)
		WaywrightCrowd.EVENT_LEFT_PORTAL:
			link_exited.emit(event.portal)
		WaywrightCrowd.EVENT_CHANGED_MODE:
			mode_changed.emit(get_mode())


func _announce_link(event: Dictionary) -> void:
	_must_announce_link = false
	# If it was through within the step, only the event is left.
	var passage := _simulation.crowd.get_passage(_handle).merged(event)
	var from: Vector3 = passage.get("from", _get_feet())
	var to: Vector3 = passage.get("to", _get_feet())
	link_reached.emit({"portal": passage.portal, "animation": passage.animation, "position": _shown(from),
			"link_entry_position": _shown(from), "link_exit_position": _shown(to)})


func _save() -> Dictionary:
	var saved := {"handle": _handle, "leader": _leader._handle if is_instance_valid(_leader) else 0,
			"position": get_parent().get(&"position"), "left_at": _left_at, "applied_keys": _applied_keys,
			"leader_handle": _leader_handle, "are_settings_new": _are_settings_new, "is_game_moved": _is_game_moved}
	for property: StringName in _SAVED:
		saved[str(property)] = get(property)
	return saved


func _restore(saved: Dictionary) -> void:
	for property: StringName in _SAVED:
		set(property, saved[str(property)])
	_handle = saved.handle
	_simulation.agents_by_handle[_handle] = self
	get_parent().set(&"position", saved.position)
	get_parent().reset_physics_interpolation()
	_left_at = saved.left_at
	_applied_keys = saved.applied_keys
	_leader_handle = saved.leader_handle
	_are_settings_new = saved.are_settings_new
	_is_game_moved = saved.is_game_moved
	# The game's animation was not saved, so it is asked for again.
	_must_announce_link = is_on_link() and not _simulation.in_portals[_handle]
