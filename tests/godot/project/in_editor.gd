@tool
extends Node
## Runs when the editor opens in_editor.tscn, and checks the nodes' configuration warnings and the preview.

var _are_right := true


func _ready() -> void:
	_check.call_deferred()


func _check() -> void:
	_expect(get_node("Game/World"), "")
	_expect(get_node("Game/World/Player/Agent"), "")
	var agent := WaywrightAgent3D.new()
	add_child(agent)
	_expect(agent, "must be a Node3D")
	var body := Node3D.new()
	add_child(body)
	agent.reparent(body)
	var obstacle := WaywrightObstacle3D.new()
	add_child(obstacle)
	_expect(agent, "needs a WaywrightWorld3D")
	_expect(obstacle, "needs a WaywrightWorld3D")

	var world := WaywrightWorld3D.new()
	add_child(world)
	_expect(world, "Set Navmesh")
	world.navmesh = WaywrightNavmesh.new()
	_expect(world, "cannot be opened")
	world.navmesh = load("res://garden.wwnav")
	_expect(world, "")
	world.manual_portals = ["drawbridge"]
	_expect(world, "drawbridge")
	_expect(agent, "does not fit")
	body.position = Vector3(3, 0, 3)
	_expect(agent, "")
	obstacle.position = body.position
	_expect(agent, "does not fit")
	agent.agent_type = "dragon"
	_expect(agent, "pedestrian")
	obstacle.terrain = "lava"
	_expect(obstacle, "lava")
	obstacle.vertices = [Vector3(0, 0, 0), Vector3(2, 0, 1), Vector3(2, 0, 0), Vector3(0, 0, 2)]
	_expect(obstacle, "cross")
	while world.get_child_count(true) == 0:
		await get_tree().process_frame
	if _are_right and (world.get_child(0, true) as MeshInstance3D).mesh.get_surface_count() > 0:
		print("The warnings and the preview are right")
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	get_tree().quit()


## Empty `words` mean no warning.
func _expect(node: Node, words: String) -> void:
	var warnings: PackedStringArray = node.call(&"_get_configuration_warnings")
	if not (warnings.size() == 1 and words in warnings[0] if words else warnings.is_empty()):
		_are_right = false
		print("FAILED: expected a warning about \"%s\", but got %s" % [words, warnings])
