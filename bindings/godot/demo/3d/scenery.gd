extends Node3D

const Garden := preload("res://garden.gd")
## The top of the grass, the water and the walls.
const TOPS: Array[float] = [0.0, -0.3, 1.0]

@onready var _world: WaywrightWorld3D = get_parent()


func _ready() -> void:
	var kinds := Garden.survey(_world.level, func(cell: Vector2i) -> Vector3:
		return to_global(Vector3(cell.x + 0.5, 0, cell.y + 0.5)))
	var blocks: Dictionary[Vector3, Color]
	for cell: Vector2i in kinds:
		blocks[Vector3(cell.x + 0.5, TOPS[kinds[cell]] - 1.0, cell.y + 0.5)] = Garden.color_of(cell, kinds[cell])
	var block := BoxMesh.new()
	block.size.y = 2.0
	_add_copies(block, blocks)

	var stones: Dictionary[Vector3, Color]
	for portal: Dictionary in _world.level.get_portals():
		for end: Vector3 in [portal.from, portal.to]:
			stones[to_local(end)] = Garden.STONE
	var stone := CylinderMesh.new()
	stone.height = 0.04
	_add_copies(stone, stones)


func _add_copies(mesh: PrimitiveMesh, colors: Dictionary[Vector3, Color]) -> void:
	var material := StandardMaterial3D.new()
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	mesh.material = material
	var copies := MultiMesh.new()
	copies.transform_format = MultiMesh.TRANSFORM_3D
	copies.use_colors = true
	copies.mesh = mesh
	copies.instance_count = colors.size()
	var index := 0
	for at: Vector3 in colors:
		copies.set_instance_transform(index, Transform3D(Basis(), at))
		copies.set_instance_color(index, colors[at])
		index += 1
	var instance := MultiMeshInstance3D.new()
	instance.multimesh = copies
	add_child(instance)
