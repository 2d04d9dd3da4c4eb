// Wherever two parts overlap, the lens can see the head, or a die can mirror the lamp. It should have no volume.
include <parts.scad>

module clash() intersection() { children(0); children(1); }
module upper_mast() translate([0, 0, mast_length]) mast_piece();

clash() { tray_half(); rotate(180) tray_half(); }
clash() { tray_half(); union() { foot(); strap(); } }
clash() { mast_piece(); union() { foot(); sleeve(); } }
clash() { upper_mast(); union() { sleeve(); arm(); } }
clash() { arm(); union() { lamp(); diffuser(); led_holder(); } }
clash() { lamp(); diffuser(); }
clash() { field_of_view(); union() { arm(); lamp(); diffuser(); led_holder(); } }
clash() {
    rotate([90, 0, 90]) linear_extrude(lamp_size[0] + 10, center = true)
        polygon([[0, die], [mirror_reach(die), die], [mirror_reach(2 * lens_height), 2 * lens_height], [0, 2 * lens_height]]);
    diffuser();
}
// OpenSCAD will not write an empty file. The check allows for this cubic millimetre.
translate([0, 0, -100]) cube(1);
