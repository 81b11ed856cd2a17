@tool
@icon("icons/world_3d.svg")
class_name WaywrightWorld3D
extends Node3D
## A navmesh and the crowd that walks on it. Positions are global, and the navmesh moves with this node.
##
## Agents and obstacles use their nearest ancestor of this class, or else the first one in their viewport.

## The crowd has moved, and its agents have sent their signals.
signal stepped

## Units per map unit. With 0, the navmesh lands on the file that the map was imported from, or else at 1.
@export_range(0, 256, 0.01, "or_greater") var map_scale := 0.0:
	set(value):
		map_scale = value
		_reopen()
## Whether the crowd has the agents, spawners and obstacles that are saved in the map. They have no nodes.
@export var use_map_agents := false:
	set(value):
		use_map_agents = value
		_reopen()
@export var navmesh: WaywrightNavmesh:
	set(value):
		if navmesh:
			navmesh.changed.disconnect(_reopen)
		navmesh = value
		if navmesh:
			navmesh.changed.connect(_reopen)
		_reopen()
## An agent stays in any of these portals until you call its finish_link().
@export var manual_portals: PackedStringArray:
	get:
		return _simulation.manual_portals
	set(value):
		_simulation.manual_portals = value

@export_group("Debug")
## Draws triangles, portals, agents and paths in the game. So does Debug > Visible Navigation.
@export var debug_enabled := false
## Whose ground is drawn. Empty is the map's first type.
@export var debug_agent_type := ""

## The ground and its edits. It is replaced when the navmesh is.
var level: WaywrightLevel:
	get:
		_simulation.update_level()
		return _simulation.level
## All agents, with or without nodes. It is null while there is no navmesh.
var crowd: WaywrightCrowd:
	get:
		_simulation.update_crowd()
		return _simulation.crowd

var _simulation := WaywrightSimulation.new(self)
var _debug_view := WaywrightDebugView.new(_simulation)


## The corners of a path. If there is no way to the goal, it leads as near as it can.
func find_path(from: Vector3, to: Vector3, agent_type: String = "") -> PackedVector3Array:
	return query_path(from, to, agent_type).get("points", PackedVector3Array())


## The same [code]points[/code], with [code]reached[/code], [code]reason[/code], [code]cost[/code] and [code]links[/code].
func query_path(from: Vector3, to: Vector3, agent_type: String = "") -> Dictionary:
	return _simulation.query_for(agent_type).find_path(from, to)


## The nearest point at which an agent fits.
func get_closest_point(point: Vector3, agent_type: String = "") -> Vector3:
	return _simulation.query_for(agent_type).get_closest_point(point)


func get_random_point(agent_type: String = "") -> Vector3:
	return _simulation.query_for(agent_type).get_random_point(randi())


## Where a wall stops an agent that walks straight: [code]position[/code] and [code]normal[/code]. Empty if none does.
func raycast(from: Vector3, to: Vector3, agent_type: String = "") -> Dictionary:
	return _simulation.query_for(agent_type).raycast(from, to)


## Each has [code]id[/code], [code]name[/code], [code]position[/code], [code]tags[/code] and [code]properties[/code].
## An empty name or tag matches all.
func get_markers(marker_name: String = "", tag: String = "") -> Array:
	return level.get_markers(marker_name, tag)


## Closes a portal to all who lack its key, or opens it to everyone.
func set_portal_locked(portal: String, is_locked: bool) -> bool:
	return _simulation.set_portal_locked(portal, is_locked)


## Saves the edits, the crowd, and the state of the agent and obstacle nodes.
func save_state() -> PackedByteArray:
	return WaywrightSavedState.save(_simulation)


## Goes back to a saved state. First put back the nodes that it had, under the same paths. If it fails, nothing changes.
func load_state(bytes: PackedByteArray) -> bool:
	return WaywrightSavedState.restore(_simulation, bytes)


func _init() -> void:
	# The game's own _physics_process() comes first, so that what it asks for happens in the same frame.
	process_physics_priority = 100


# Notifications still arrive if a script that extends this one has its own _process().
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			_simulation.set_in_tree(true)
			set_process(true)
			set_physics_process(true)
		NOTIFICATION_EXIT_TREE:
			_simulation.set_in_tree(false)
		NOTIFICATION_PHYSICS_PROCESS:
			if _simulation.step(get_physics_process_delta_time()):
				stepped.emit()
		NOTIFICATION_PROCESS:
			_debug_view.update(debug_enabled, debug_agent_type)


func _get_configuration_warnings() -> PackedStringArray:
	return _simulation.get_warnings(navmesh)


func _reopen() -> void:
	_simulation.open(navmesh, map_scale, use_map_agents)
