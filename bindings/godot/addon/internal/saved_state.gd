@tool
class_name WaywrightSavedState
extends RefCounted
## Saves a world with its agents and obstacles. Nodes are matched by their paths from the world.
##
## The bytes are a signature, a version, the SHA-256 of the rest, and a dictionary as var_to_bytes() writes it.

const _SIGNATURE := "WWGODOT"
const _VERSION := 1
const _HEADER_SIZE := 40


static func save(simulation: WaywrightSimulation) -> PackedByteArray:
	simulation.update_crowd()
	var game := simulation.crowd.save() if _is_running(simulation) else PackedByteArray()
	if game.is_empty():
		return []
	var agents := {}
	for agent: WaywrightAgent in simulation.agents_by_handle.values():
		agents[_path(simulation, agent)] = agent._save()
	var obstacles := {}
	for footprint: WaywrightFootprint in simulation.footprints:
		obstacles[_path(simulation, footprint.node)] = footprint.save()
	var payload := var_to_bytes({
		"game": game, "agents": agents, "obstacles": obstacles, "id_count": simulation.id_count,
		"manual_portals": simulation.manual_portals, "in_portals": simulation.in_portals,
	})
	return _SIGNATURE.to_ascii_buffer() + PackedByteArray([_VERSION]) + _digest(payload) + payload


static func restore(simulation: WaywrightSimulation, bytes: PackedByteArray) -> bool:
	var state := _unpack(bytes)
	if state.is_empty() or not _is_running(simulation):
		return false
	var game: PackedByteArray = state.game
	if not simulation.crowd.load(game):
		return false
	simulation.forget_members()
	simulation.id_count = state.id_count
	var manual_portals: PackedStringArray = state.manual_portals
	simulation.restore_manual_portals(manual_portals)
	for handle: int in state.in_portals:
		simulation.in_portals[handle] = state.in_portals[handle]

	var agents: Dictionary = state.agents
	var nodes: Dictionary[String, WaywrightAgent]
	for agent: WaywrightAgent in simulation.agents:
		nodes[_path(simulation, agent)] = agent
	# The saved order is kept, because the crowd's results can depend on the order of the calls that agents make.
	for path: String in agents:
		var saved: Dictionary = agents[path]
		if path in nodes:
			nodes[path]._restore(saved)
	for path: String in agents.keys():
		if path in nodes:
			nodes[path]._leader = simulation.agents_by_handle.get(agents[path].leader)
			agents.erase(path)
	var obstacles: Dictionary = state.obstacles
	for footprint: WaywrightFootprint in simulation.footprints:
		var saved: Dictionary = obstacles.get(_path(simulation, footprint.node), {})
		if saved:
			footprint.restore(saved)
			obstacles.erase(_path(simulation, footprint.node))

	# What has no node would be an invisible body.
	for saved: Dictionary in agents.values():
		WaywrightAgent._discard(simulation, saved)
	for saved: Dictionary in obstacles.values():
		WaywrightFootprint.discard(simulation, saved)
	return true


static func _is_running(simulation: WaywrightSimulation) -> bool:
	if simulation.crowd:
		return true
	push_error("Waywright: %s has no navmesh" % simulation.node.name)
	return false


static func _path(simulation: WaywrightSimulation, node: Node) -> String:
	return str(simulation.node.get_path_to(node))


static func _digest(bytes: PackedByteArray) -> PackedByteArray:
	var context := HashingContext.new()
	context.start(HashingContext.HASH_SHA256)
	context.update(bytes)
	return context.finish()


static func _unpack(bytes: PackedByteArray) -> Dictionary:
	var version_at := _SIGNATURE.length()
	if bytes.size() <= _HEADER_SIZE or bytes.slice(0, version_at) != _SIGNATURE.to_ascii_buffer():
		push_error("Waywright: these bytes are not from save_state()")
	elif bytes[version_at] > _VERSION:
		push_error("Waywright: the saved state is from a newer version of the add-on")
	elif bytes.slice(version_at + 1, _HEADER_SIZE) != _digest(bytes.slice(_HEADER_SIZE)):
		push_error("Waywright: the saved state is damaged")
	else:
		return bytes_to_var(bytes.slice(_HEADER_SIZE))
	return {}
