@tool
extends EditorImportPlugin
## Imports a .wwnav file as a [WaywrightNavmesh].


func _get_importer_name() -> String:
	return "waywright.navmesh"


func _get_visible_name() -> String:
	return "Waywright Navmesh"


func _get_recognized_extensions() -> PackedStringArray:
	return ["wwnav"]


func _get_save_extension() -> String:
	return "res"


func _get_resource_type() -> String:
	return "WaywrightNavmesh"


func _get_preset_count() -> int:
	return 0


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	return []


func _import(source: String, save_path: String, _options: Dictionary, _variants: Array[String],
		_generated: Array[String]) -> Error:
	var navmesh := WaywrightNavmesh.new()
	navmesh.bytes = FileAccess.get_file_as_bytes(source)
	var problem := WaywrightLevel.new().open(navmesh, false, 0)
	if problem:
		push_error("Waywright: %s: %s" % [source, problem])
		return ERR_FILE_CORRUPT
	return ResourceSaver.save(navmesh, save_path + ".res", ResourceSaver.FLAG_COMPRESS)
