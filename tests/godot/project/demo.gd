extends "harness.gd"
## Plays the demo with keys and the mouse. The arguments are "2d" or "3d", and optionally a folder for screenshots.

const Game := preload("res://game.gd")

var _game: Game
var _view := OS.get_cmdline_user_args()[0]


func test_a_game() -> void:
	root.size = root.content_scale_size
	change_scene_to_file("res://%s/game.tscn" % _view)
	await scene_changed
	_game = current_scene
	var player := _game.get_node("World/Player")
	await frames(2)
	check(_game.chasers.get_child_count() == 20, "the den's marker gives 20 chasers")

	# The room's wall is at x = 1.
	await _hold(KEY_A, 90)
	check(_cell_of(player).distance_to(Vector2(1.3, 4.5)) < 0.1, "the wall stops the player, at %s" % _cell_of(player))
	await _hold(KEY_RIGHT, 30)
	check(absf(_cell_of(player).x - 3.8) < 0.6, "the player walks at its speed, to %s" % _cell_of(player))

	# Crates close the room's east door, which leaves the south one.
	for cell: Vector2i in [Vector2i(11, 4), Vector2i(11, 5), Vector2i(7, 2), Vector2i(0, 0)]:
		await _click(MOUSE_BUTTON_LEFT, cell)
	await _click(MOUSE_BUTTON_RIGHT, Vector2i(7, 2))
	check(_game.crates.get_child_count() == 2, "two crates stand, and none is in a wall")
	var is_any_over_canal := func() -> bool: return _game.chasers.get_children().any(_is_over_canal)
	check(await until(is_any_over_canal, 5), "a chaser jumps the canal")
	await frames(20)
	await _screenshot("game")
	# The demo does not save its tweens, so only a game with no jump under way can run on identically.
	check(await until(func() -> bool: return not is_any_over_canal.call(), 20), "it lands")
	await _hold(KEY_K, 1)
	var original := await _record(240)
	await _hold(KEY_N, 2)
	await _screenshot("debug")
	await _hold(KEY_N, 1)

	var came_by_south_door := {}
	var all_are_in_room := func() -> bool:
		for chaser: Node in _game.chasers.get_children():
			if Rect2(4, 8, 2, 1).has_point(_cell_of(chaser)):
				came_by_south_door[chaser] = true
		return came_by_south_door.size() == 20 and _nearest_chaser(player) < 1.3
	for at: Array in original:
		for index: int in 20:
			var cell: Vector2 = at[index]
			if Rect2(4, 8, 2, 1).has_point(cell):
				came_by_south_door[_game.chasers.get_child(index)] = true
	check(await until(all_are_in_room, 40), "all go round the crates, but %d did" % came_by_south_door.size())
	check(_game.times_caught > 0, "the player is caught")
	await frames(120)
	var before := _nearest_chaser(player)
	await _hold(KEY_SPACE, 15)
	check(_nearest_chaser(player) > before + 0.3, "a shove clears some room: %s, then %s" % [before, _nearest_chaser(player)])

	await _click(MOUSE_BUTTON_RIGHT, Vector2i(11, 4))
	await _click(MOUSE_BUTTON_LEFT, Vector2i(15, 12))
	await _hold(KEY_S, 20)
	await _hold(KEY_L, 1)
	check(await _record(240) == original, "the loaded game runs on identically")
	check(_game.crates.has_node("Crate_11_4") and _game.crates.get_child_count() == 2, "the crates are as they were")

	await _hold(KEY_TAB, 3)
	check(current_scene.scene_file_path != "res://%s/game.tscn" % _view, "Tab switches the view")


func _is_over_canal(chaser: Node) -> bool:
	return (chaser.get_node("Agent") as WaywrightAgent).is_on_link()


func _cell_of(node: Node) -> Vector2:
	if node is Node2D:
		return (node as Node2D).position / 32
	return Vector2((node as Node3D).position.x, (node as Node3D).position.z)


func _nearest_chaser(player: Node) -> float:
	var nearest := INF
	for chaser: Node in _game.chasers.get_children():
		nearest = minf(nearest, _cell_of(chaser).distance_to(_cell_of(player)))
	return nearest


func _record(count: int) -> Array[Array]:
	var trail: Array[Array]
	for frame: int in count:
		await frames(1)
		trail.append(_game.chasers.get_children().map(_cell_of) + [_cell_of(_game.get_node("World/Player"))])
	return trail


func _hold(key: Key, count: int) -> void:
	for is_pressed: bool in [true, false]:
		var event := InputEventKey.new()
		event.physical_keycode = key
		event.pressed = is_pressed
		Input.parse_input_event(event)
		Input.flush_buffered_events()
		await frames(count if is_pressed else 1)


func _click(button: MouseButton, cell: Vector2i) -> void:
	var middle := Vector2(cell) + Vector2(0.5, 0.5)
	var world := _game.get_node("World")
	for is_pressed: bool in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = button
		event.pressed = is_pressed
		if world is Node2D:
			event.position = (world as Node2D).to_global(middle * 32)
		else:
			event.position = root.get_camera_3d().unproject_position((world as Node3D).to_global(Vector3(middle.x, 0, middle.y)))
		Input.parse_input_event(event)
		await frames(1)


func _screenshot(title: String) -> void:
	if OS.get_cmdline_user_args().size() > 1:
		RenderingServer.force_draw()
		root.get_texture().get_image().save_png("%s/%s-%s.png" % [OS.get_cmdline_user_args()[1], _view, title])
