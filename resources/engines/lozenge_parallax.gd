# Written by Lozenge. Parallax2D measures from the view's corner, and the editor from its centre.
extends Parallax2D

## Where the view's centre has to be, on the map, for this layer not to move.
@export var origin := Vector2.ZERO


func _ready() -> void:
	ignore_camera_scroll = true
	# After the cameras.
	process_priority = 1000


func _process(_delta: float) -> void:
	var camera := get_viewport().get_camera_2d()
	if camera:
		screen_offset = get_parent().to_local(camera.get_screen_center_position()) - origin
