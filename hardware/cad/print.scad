// One part, laid as it prints. `make -C hardware stl` builds them all.
include <parts.scad>

part = "tray_half";

module from_lamp() rotate([lamp_tilt, 0, 0]) translate([0, -lamp_y, -lamp_z]) children();

if (part == "tray_half") translate([0, 0, -table_z]) tray_half();
else if (part == "strap") rotate([-90, 0, 0]) translate([0, outer_y, 0]) strap();
else if (part == "foot") translate([0, -mast_y, -table_z]) foot();
else if (part == "mast_piece") translate([0, 0, mast / 2]) rotate([0, 90, 0]) translate([0, -mast_y, 0]) mast_piece();
else if (part == "sleeve") rotate([-90, 0, 0]) translate([0, -pi_y, -mast_length]) sleeve();
// It is longer than the bed is wide, and lies corner to corner.
else if (part == "arm") rotate([0, 180, 45]) translate([0, -lamp_y / 2, -arm_z - arm_thickness]) arm();
else if (part == "lamp") rotate([180, 0, 0]) from_lamp() lamp();
else if (part == "diffuser") translate([0, 0, lamp_size[2] + 0.6]) from_lamp() diffuser();
else if (part == "led_holder") rotate([90, 0, 0]) translate([0, holder_size[1] / 2 - holder_y, -arm_z - arm_thickness]) led_holder();
else assert(false, str("There is no part named ", part));
