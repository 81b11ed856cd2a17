extends Node2D

const Garden := preload("res://garden.gd")
const CELL := 32.0

var _kinds: Dictionary[Vector2i, Garden.Kind]

@onready var _world: WaywrightWorld2D = get_parent()


func _ready() -> void:
	_kinds = Garden.survey(_world.level, func(cell: Vector2i) -> Vector3:
		var middle := to_global((Vector2(cell) + Vector2(0.5, 0.5)) * CELL)
		return Vector3(middle.x, middle.y, 0))


func _draw() -> void:
	for cell: Vector2i in _kinds:
		draw_rect(Rect2(Vector2(cell) * CELL, Vector2(CELL, CELL)), Garden.color_of(cell, _kinds[cell]))
	for portal: Dictionary in _world.level.get_portals():
		for end: Vector3 in [portal.from, portal.to]:
			draw_circle(to_local(Vector2(end.x, end.y)), 0.4 * CELL, Garden.STONE, true, -1.0, true)
