extends CharacterBody3D
## The game's own controller moves the player, at the velocity that the agent has found to be safe.

@onready var agent: WaywrightAgent3D = $Agent


func _physics_process(_delta: float) -> void:
	var input := Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")
	agent.velocity = Vector3(input.x, 0, input.y) * agent.max_speed


func _on_velocity_computed(safe_velocity: Vector3) -> void:
	velocity = safe_velocity
	move_and_slide()
	basis = Basis.looking_at(agent.get_heading())
