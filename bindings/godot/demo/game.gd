@abstract
extends Node
## The controls and the saved game, which the 2D and 3D views share.

@export_file("*.tscn") var other_view: String
@export var save_file: String

var times_caught := 0

var _crate_at: Dictionary[Vector2i, Node]

@onready var crates: Node = $World/Crates
@onready var chasers: Node = $World/Chasers
@onready var _status: Label = $Hud/Status


@abstract func _shove() -> void
@abstract func _cell_under(pointer: Vector2) -> Vector2i
@abstract func _is_free(cell: Vector2i) -> bool
@abstract func _new_crate(cell: Vector2i) -> Node
@abstract func _save_world() -> PackedByteArray
@abstract func _load_world(state: PackedByteArray) -> bool
@abstract func _toggle_debug() -> void


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"place_crate"):
		var cell := _cell_under((event as InputEventMouse).position)
		if _is_free(cell):
			_place_crate(cell)
	elif event.is_action_pressed(&"remove_crate"):
		_remove_crate(_cell_under((event as InputEventMouse).position))
	elif event.is_action_pressed(&"shove"):
		_shove()
	elif event.is_action_pressed(&"save_game"):
		_status.text = "Saved" if _save_game() else "Could not save"
	elif event.is_action_pressed(&"load_game"):
		_status.text = "Loaded" if _load_game() else "No saved game"
	elif event.is_action_pressed(&"toggle_debug"):
		_toggle_debug()
	elif event.is_action_pressed(&"switch_view"):
		get_tree().change_scene_to_file(other_view)


func _on_caught() -> void:
	times_caught += 1
	_status.text = "Caught: %d" % times_caught


func _place_crate(cell: Vector2i) -> void:
	_crate_at[cell] = _new_crate(cell)
	# A saved state finds its nodes by their paths, so a crate must get the same name each time.
	_crate_at[cell].name = "Crate_%d_%d" % [cell.x, cell.y]
	crates.add_child(_crate_at[cell])


func _remove_crate(cell: Vector2i) -> void:
	if cell in _crate_at:
		_crate_at[cell].free()
		_crate_at.erase(cell)


func _save_game() -> bool:
	var file := FileAccess.open(save_file, FileAccess.WRITE)
	return file != null and file.store_var({"crates": _crate_at.keys(), "caught": times_caught, "world": _save_world()})


func _load_game() -> bool:
	var file := FileAccess.open(save_file, FileAccess.READ)
	if file == null:
		return false
	var saved: Dictionary = file.get_var()
	for cell: Vector2i in _crate_at.keys():
		_remove_crate(cell)
	for cell: Vector2i in saved.crates:
		_place_crate(cell)
	times_caught = saved.caught
	var state: PackedByteArray = saved.world
	return _load_world(state)
