@tool
extends Node2D

@export var color := Color.WHITE


func _draw() -> void:
	draw_circle(Vector2.ZERO, 9.0, color.darkened(0.5), true, -1.0, true)
	draw_circle(Vector2.ZERO, 7.5, color, true, -1.0, true)
	for side: float in [-3.0, 3.0]:
		draw_circle(Vector2(4.0, side), 1.8, Color.WHITE, true, -1.0, true)
