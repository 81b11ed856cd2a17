extends SceneTree
## Runs each method whose name starts with "test_", under a new `stage`. Any error that a test does not expect fails it.


class ErrorLog extends Logger:
	var errors: PackedStringArray

	func _log_error(_function: String, _file: String, _line: int, code: String, rationale: String, _notify: bool,
			_type: int, _backtraces: Array[ScriptBacktrace]) -> void:
		errors.append(code + rationale)


var stage: Node

var _log := ErrorLog.new()
var _test := ""
var _checks := 0
var _failures := 0


func _initialize() -> void:
	OS.add_logger(_log)
	await process_frame
	for method: Dictionary in get_method_list():
		_test = method.name
		if _test.begins_with("test_"):
			stage = Node.new()
			root.add_child(stage)
			await call(_test)
			await process_frame
			stage.free()
			check(_log.errors.is_empty(), "no other errors, but got %s" % _log.errors)
			_log.errors.clear()
	OS.remove_logger(_log)
	print("%d checks failed" % _failures if _failures else "All %d checks passed" % _checks)
	quit(1 if _failures else 0)


func check(holds: bool, what: String) -> void:
	_checks += 1
	if not holds:
		_failures += 1
		print("FAILED %s: %s" % [_test, what])


## Checks that the first error since the last such check has these words.
func check_error(words: String) -> void:
	check(not _log.errors.is_empty() and words in _log.errors[0], "an error about %s, but got %s" % [words, _log.errors])
	_log.errors.clear()


func frames(count: int) -> void:
	for frame: int in count:
		await process_frame


## Returns whether the condition came true in time.
func until(condition: Callable, seconds: float) -> bool:
	for frame: int in ceili(seconds * 60):
		if condition.call():
			return true
		await process_frame
	return false


func add_world(file: String = "res://garden.wwnav") -> WaywrightWorld3D:
	var world := WaywrightWorld3D.new()
	world.navmesh = load(file)
	stage.add_child(world)
	return world


## The new agent's parent is `body`, or else a plain node.
func add_agent(at: Vector3, body: Node3D = Node3D.new()) -> WaywrightAgent3D:
	var agent := WaywrightAgent3D.new()
	agent.max_speed = 4
	body.add_child(agent, true)
	stage.add_child(body, true)
	body.position = at
	return agent


func body_of(agent: WaywrightAgent3D) -> Node3D:
	return agent.get_parent()


func length_of(path: PackedVector3Array) -> float:
	var length := 0.0
	for index: int in range(1, path.size()):
		length += path[index - 1].distance_to(path[index])
	return length
