@tool
class_name WaywrightSimulation
extends RefCounted
## What the 2D and 3D world nodes have in common: it keeps a level and a crowd in step with the nodes of a scene.
##
## Here and in the native classes, a 2D point is a Vector3 whose z is the height.

const _WORLDS := &"_waywright_worlds"
const _MEMBERS := &"_waywright_members"

var node: Node
var is_2d: bool
var level := WaywrightLevel.new()
var query := WaywrightQuery.new()
## Null in the editor, and while there is no navmesh.
var crowd: WaywrightCrowd
## Why there is no level, or empty.
var problem := ""
var manual_portals: PackedStringArray:
	set = _set_manual_portals

## These two are ordered sets.
var agents: Dictionary[WaywrightAgent, bool]
var footprints: Dictionary[WaywrightFootprint, bool]
var agents_by_handle: Dictionary[int, WaywrightAgent]
## The handles of the agents that are inside portals, and whether each has been let out.
var in_portals: Dictionary[int, bool]
## How many ids have been given out.
var id_count := 0
## Rises whenever the crowd is replaced, which any signal's handler may do.
var epoch := 0

var _transform := Transform3D.IDENTITY
var _new_agents: Dictionary[WaywrightAgent, bool]
var _changed_footprints: Dictionary[WaywrightFootprint, bool]
var _applied_manual_portals: PackedStringArray


func _init(world: Node) -> void:
	node = world
	is_2d = world is Node2D


## Finds the world of an agent or an obstacle: its nearest ancestor, or else the first in its viewport.
static func of(member: Node, wants_2d: bool) -> WaywrightSimulation:
	var chosen: Node
	for world: Node in member.get_tree().get_nodes_in_group(_WORLDS):
		if (world is Node2D) == wants_2d and (world.is_ancestor_of(member)
				or (chosen == null and world.get_viewport() == member.get_viewport())):
			chosen = world
	return chosen.get(&"_simulation") if chosen else null


## Has a member's _find_world() called now, and whenever a world comes or goes.
static func enrol(member: Node) -> void:
	member.add_to_group(_MEMBERS)
	member.call(&"_find_world")


static func lifted(flat: Transform2D) -> Transform3D:
	return Transform3D(Vector3(flat.x.x, flat.x.y, 0), Vector3(flat.y.x, flat.y.y, 0), Vector3.BACK,
			Vector3(flat.origin.x, flat.origin.y, 0))


static func flattened(points: PackedVector3Array) -> PackedVector2Array:
	var flat := PackedVector2Array()
	flat.resize(points.size())
	for index: int in points.size():
		flat[index] = Vector2(points[index].x, points[index].y)
	return flat


static func global_transform_of(spatial: Node) -> Transform3D:
	if spatial is Node2D:
		return lifted((spatial as Node2D).global_transform)
	return (spatial as Node3D).global_transform


func set_in_tree(is_in_tree: bool) -> void:
	if is_in_tree:
		node.add_to_group(_WORLDS)
	else:
		node.remove_from_group(_WORLDS)
	node.get_tree().call_group(_MEMBERS, &"_find_world")


## Starts afresh. The nodes join again where they stand.
func open(navmesh: WaywrightNavmesh, map_scale: float, with_map_agents: bool) -> void:
	level = WaywrightLevel.new()
	problem = level.open(navmesh, is_2d, map_scale) if navmesh else ""
	query.set_level(level)
	crowd = null
	if not Engine.is_editor_hint():
		if problem:
			push_error("Waywright: %s: %s" % [node.name, problem])
		elif navmesh:
			crowd = WaywrightCrowd.new()
			if not crowd.start(level, with_map_agents):
				crowd = null
	_transform = Transform3D.IDENTITY
	_applied_manual_portals = []
	forget_members()
	refresh_warnings()


## Marks every node as one that has yet to join.
func forget_members() -> void:
	epoch += 1
	agents_by_handle.clear()
	in_portals.clear()
	for agent: WaywrightAgent in agents:
		agent._forget_crowd()
	for footprint: WaywrightFootprint in footprints:
		footprint.forget_placement()
	_new_agents = agents.duplicate()
	_changed_footprints = footprints.duplicate()


func new_id() -> String:
	id_count += 1
	return "godot:%d" % id_count


func add_agent(agent: WaywrightAgent) -> void:
	agents[agent] = true
	_new_agents[agent] = true


func remove_agent(agent: WaywrightAgent) -> void:
	agents.erase(agent)
	_new_agents.erase(agent)


func mark_changed(footprint: WaywrightFootprint) -> void:
	footprints[footprint] = true
	_changed_footprints[footprint] = true


func remove_footprint(footprint: WaywrightFootprint) -> void:
	footprints.erase(footprint)
	_changed_footprints.erase(footprint)


## Brings the level up to date with the world's transform and the obstacles. Returns whether there is a level.
func update_level() -> bool:
	if not level.is_open():
		return false
	if node.is_inside_tree() and global_transform_of(node) != _transform:
		_transform = global_transform_of(node)
		if level.set_transform(_transform):
			_changed_footprints = footprints.duplicate()
	if _changed_footprints:
		for footprint: WaywrightFootprint in _changed_footprints:
			footprint.place()
		_changed_footprints.clear()
	return true


## Also brings the crowd up to date with the agents. Returns whether there is a crowd.
func update_crowd() -> bool:
	if not update_level() or crowd == null:
		return false
	if _applied_manual_portals != manual_portals:
		for portal: String in _applied_manual_portals:
			if portal not in manual_portals:
				crowd.set_portal_manual(portal, false)
		for portal: String in manual_portals:
			if portal not in _applied_manual_portals:
				crowd.set_portal_manual(portal, true)
		_applied_manual_portals = manual_portals.duplicate()
	if _new_agents:
		for agent: WaywrightAgent in _new_agents.keys():
			if agent._join():
				_new_agents.erase(agent)
	return true


## Takes the manual portals of a saved game, which the crowd has already.
func restore_manual_portals(portals: PackedStringArray) -> void:
	manual_portals = portals
	_applied_manual_portals = portals.duplicate()


func query_for(agent_type: String, radius: float = 0.0) -> WaywrightQuery:
	update_level()
	query.set_agent(agent_type, radius)
	return query


func set_portal_locked(portal: String, is_locked: bool) -> bool:
	return level.set_locks(portal, level.get_agent_types() if is_locked else PackedStringArray())


## Returns whether there was a crowd to move.
func step(delta: float) -> bool:
	if Engine.is_editor_hint():
		for agent: WaywrightAgent in agents:
			agent._refresh_warnings()
	if not update_crowd():
		return false
	for agent: WaywrightAgent in agents_by_handle.values():
		agent._before_step()
	for handle: int in in_portals.keys():
		_let_out_if_unattended(handle)
	if not crowd.advance(delta):
		return false
	var events := crowd.get_events()
	for event: Dictionary in events:
		if event.kind == WaywrightCrowd.EVENT_ENTERED_PORTAL:
			in_portals[event.agent] = false
		elif event.kind == WaywrightCrowd.EVENT_LEFT_PORTAL:
			in_portals.erase(event.agent)

	# From here on the game's code runs, and may remove any agent.
	var started := epoch
	var all := crowd.read_agents()
	var handles: PackedInt64Array = all.handles
	var positions: PackedVector3Array = all.positions
	var velocities: PackedVector3Array = all.velocities
	for index: int in handles.size():
		var agent: WaywrightAgent = agents_by_handle.get(handles[index])
		if agent and epoch == started:
			agent._after_step(positions[index], velocities[index], delta)
	for event: Dictionary in events:
		var agent: WaywrightAgent = agents_by_handle.get(event.agent)
		if agent and epoch == started:
			agent._on_event(event)
	return true


func is_in_manual_portal(handle: int) -> bool:
	return handle in in_portals and str(crowd.get_passage(handle).get("portal")) in manual_portals


func let_out(handle: int) -> void:
	if is_in_manual_portal(handle) and not in_portals[handle]:
		in_portals[handle] = crowd.finish_portal(handle)


func refresh_warnings() -> void:
	if Engine.is_editor_hint() and node.is_inside_tree():
		node.update_configuration_warnings()
		node.get_tree().call_group(_MEMBERS, &"update_configuration_warnings")


func get_warnings(navmesh: WaywrightNavmesh) -> PackedStringArray:
	if navmesh == null:
		return ["Set Navmesh to a .wwnav file. If the FileSystem dock shows none, enable Waywright in Project Settings > Plugins."]
	if problem:
		return ["The navmesh cannot be opened: %s." % problem]
	var warnings := PackedStringArray()
	var ids := level.get_portals().map(func(portal: Dictionary) -> String: return portal.id)
	for portal: String in manual_portals:
		if portal not in ids:
			warnings.append("Manual Portals has \"%s\", but the navmesh has no such portal." % portal)
	var basis := global_transform_of(node).basis
	if not is_equal_approx(basis.x.length(), (basis.y if is_2d else basis.z).length()):
		warnings.append("The scale differs between the axes, so agents are stretched into ellipses.")
	return warnings


func _set_manual_portals(portals: PackedStringArray) -> void:
	manual_portals = portals
	refresh_warnings()


## An agent that nothing animates would block a manual portal for ever.
func _let_out_if_unattended(handle: int) -> void:
	var agent: WaywrightAgent = agents_by_handle.get(handle)
	if not crowd.has_agent(handle) or not crowd.get_passage(handle):
		in_portals.erase(handle)
	elif not (agent and agent.link_reached.has_connections()) and crowd.get_passage(handle).progress >= 1.0:
		let_out(handle)
