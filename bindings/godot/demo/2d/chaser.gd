extends Node2D
## The crowd moves a chaser, except over the canal, where the chaser plays a jump of its own.

const JUMP_SECONDS := 0.7

var _jump: Tween

@onready var agent: WaywrightAgent2D = $Agent
@onready var _body: Node2D = $Body


func _process(_delta: float) -> void:
	rotation = agent.get_heading().angle()


## Call this before a game is loaded.
func cancel_jump() -> void:
	if _jump:
		_jump.kill()
	_leap(0.0)


func _on_link_reached(details: Dictionary) -> void:
	_jump = create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	_jump.tween_property(self, ^"global_position", details.link_exit_position, JUMP_SECONDS)
	_jump.parallel().tween_method(_leap, 0.0, 1.0, JUMP_SECONDS)
	_jump.tween_callback(agent.finish_link)


func _leap(progress: float) -> void:
	_body.scale = Vector2.ONE * (1.0 + 0.6 * sin(PI * progress))
