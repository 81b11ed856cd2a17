extends CharacterBody2D
## The game's own controller moves the player, at the velocity that the agent has found to be safe.

@onready var agent: WaywrightAgent2D = $Agent


func _physics_process(_delta: float) -> void:
	var input := Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")
	agent.velocity = input * agent.max_speed


func _on_velocity_computed(safe_velocity: Vector2) -> void:
	velocity = safe_velocity
	move_and_slide()
	rotation = agent.get_heading().angle()
