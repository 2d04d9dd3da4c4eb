// The printed parts, each drawn where it stands in the finished tray.
include <dimensions.scad>

module box(from, to) translate(from) cube(to - from);
module along_x(d, length) rotate([0, 90, 0]) cylinder(d = d, h = length, center = true);
module along_y(d, length) rotate([90, 0, 0]) cylinder(d = d, h = length, center = true);
module rounded(size, radius) offset(radius) square(size - 2 * [radius, radius], center = true);
module floor_outline() rounded([floor_length, floor_width], corner_radius);

module dovetail() polygon([[1, -7], [0, -7], [-12, -12], [-12, 12], [0, 7], [1, 7]]);

// Print two. Turned to face each other, they lock like jigsaw pieces.
module tray_half() difference() {
    union() {
        translate([0, 0, table_z]) linear_extrude(wall_height - table_z) intersection() {
            offset(wall) floor_outline();
            translate([0, -outer_y]) square([outer_x, 2 * outer_y]);
        }
        translate([0, floor_width / 4, table_z]) linear_extrude(base) dovetail();
    }
    translate([0, 0, -felt]) linear_extrude(wall_height + felt + 1) floor_outline();
    translate([0, -floor_width / 4, table_z - 1]) linear_extrude(base + 2) offset(delta = fit) rotate(180) dovetail();
    // Blind holes: a screw's tip inside the tray could pass for a pip.
    for (at = wall_screws, side = [-1, 1]) if (at[0] > 0)
        translate([at[0], side * outer_y, at[1]]) along_y(screw_pilot, 2 * (wall - 1.2));
}

// Screws to both halves across their seam, on the mast's side.
module seam_plate() difference() {
    box([-35, outer_y, table_z], [35, outer_y + 4, wall_height]);
    for (at = wall_screws) translate([at[0], outer_y, at[1]]) along_y(screw_clear, 10);
}

module strap() rotate(180) seam_plate();

module mast_hole(from, to) box([-mast / 2 - fit, mast_y - mast / 2 - fit, from], [mast / 2 + fit, mast_y + mast / 2 + fit, to]);
module mast_socket(from, to) box([-socket / 2, mast_y - socket / 2, from], [socket / 2, mast_y + socket / 2, to]);
module mast_bolt(z) translate([0, mast_y, z]) along_x(screw_clear, socket + 2);

button_at = [54, mast_y + 4, 28];

module foot() difference() {
    union() {
        seam_plate();
        translate([0, outer_y + 45, table_z]) linear_extrude(-table_z) rounded([140, 90], 8);
        mast_socket(-1, socket_depth);
        box([-3, outer_y + 1, -1], [3, mast_y, socket_depth]);
        translate([button_at[0], button_at[1], -1]) cylinder(d = button_diameter + 14, h = button_at[2] + 1);
    }
    mast_hole(0, socket_depth + 1);
    mast_bolt(socket_depth / 2);
    translate([button_at[0], button_at[1], 0]) {
        translate([0, 0, table_z - 1]) cylinder(d = button_diameter + 9, h = button_at[2] - table_z - 2);
        cylinder(d = button_diameter + 2 * fit, h = button_at[2] + 1);
        box([-3, 0, 0], [3, button_diameter + 10, 8]); // For the wires.
    }
}

// Print two, or cut them from 20 mm square wood.
module mast_piece() difference() {
    box([-mast / 2, mast_y - mast / 2, 0], [mast / 2, mast_y + mast / 2, mast_length]);
    mast_bolt(socket_depth / 2);
    mast_bolt(mast_length - socket_depth / 2);
}

pi_y = mast_y + socket / 2;

// Joins the mast's two lengths, and carries the Pi within reach of the camera's ribbon.
module sleeve() difference() {
    union() {
        mast_socket(mast_length - 34, mast_length + 34);
        translate([0, pi_y, mast_length]) rotate([90, 0, 0]) linear_extrude(3) rounded([58, 68], 4);
    }
    mast_hole(mast_length - 35, mast_length + 35);
    for (side = [-1, 1]) mast_bolt(mast_length + side * socket_depth / 2);
    for (at = pi_holes) translate([at[0], pi_y, mast_length + at[1]]) along_y(2.9, 8);
}

// The lamp's own frame: its back is at z = 0, and it shines down.
module at_lamp() translate([0, lamp_y, lamp_z]) rotate([-lamp_tilt, 0, 0]) children();
lamp_screws = [[-10, 0], [10, 0]];
ribbon_slots = [24, mast_y + socket / 2 + 7];

module arm() difference() {
    top = arm_z + arm_thickness;
    union() {
        box([-arm_width / 2, -20, arm_z], [arm_width / 2, lamp_y, top]);
        mast_socket(arm_z - socket_depth, arm_z + 1);
        hull() { // A rib against bounce.
            box([-3, 45, arm_z], [3, mast_y, arm_z + 1]);
            box([-3, mast_y - 12, arm_z - socket_depth + 2], [3, mast_y, arm_z]);
        }
        hull() { // The lamp's seat.
            box([-arm_width / 2, lamp_y - 12, top - 1], [arm_width / 2, lamp_y + 12, top]);
            at_lamp() box([-arm_width / 2, -12, 0], [arm_width / 2, 12, 1]);
        }
        for (at = camera_holes) translate([at[0], at[1], arm_z - camera_standoff]) cylinder(d = 4.4, h = camera_standoff + 1);
    }
    mast_hole(arm_z - socket_depth - 1, arm_z);
    mast_bolt(arm_z - socket_depth / 2);
    for (at = camera_holes) translate([at[0], at[1], arm_z - camera_standoff - 1]) cylinder(d = 1.7, h = 9);
    for (y = ribbon_slots) box([-10, y - 4, arm_z - 1], [10, y + 4, top + 1]);
    for (at = holder_screws) translate([at[0], holder_y + at[1], arm_z - 1]) cylinder(d = screw_pilot, h = arm_thickness + 2);
    at_lamp() for (at = lamp_screws) translate([at[0], at[1], -1]) cylinder(d = screw_pilot, h = 11);
}

// A trough for two lengths of LED strip, one on each side of the screws.
module lamp() at_lamp() difference() {
    size = [lamp_size[0], lamp_size[1]];
    translate([0, 0, -lamp_size[2]]) linear_extrude(lamp_size[2]) square(size, center = true);
    translate([0, 0, -lamp_size[2] - 2]) linear_extrude(lamp_size[2]) square(size - [4, 4], center = true);
    for (at = lamp_screws) translate(at) cylinder(d = screw_clear, h = 6, center = true);
    box([size[0] / 2 - 3, -3, -lamp_size[2] - 1], [size[0] / 2 + 1, 3, -8]); // For the lead.
}

// Print in white. It caps the lamp, and turns a row of points into one soft panel.
module diffuser() at_lamp() translate([0, 0, -lamp_size[2]]) difference() {
    size = [lamp_size[0], lamp_size[1]] + [fit, fit];
    translate([0, 0, -0.6]) linear_extrude(6) square(size + [2.4, 2.4], center = true);
    linear_extrude(7) square(size, center = true);
}

// What each LED means, without colour or language: a six, a one, a tick, a cross and a ring.
module sign(index) {
    module stroke(from, to) hull() for (at = [from, to]) translate(at) circle(d = 2, $fn = 8);
    module pips(places) {
        difference() { square(15, center = true); square(13, center = true); }
        for (at = places) translate(at) circle(d = 2.8, $fn = 12);
    }
    if (index == 0) pips([for (x = [-3, 3], y = [-3.8, 0, 3.8]) [x, y]]);
    if (index == 1) pips([[0, 0]]);
    if (index == 2) { stroke([-6, 0], [-2, -5]); stroke([-2, -5], [6, 5]); }
    if (index == 3) { stroke([-5, -5], [5, 5]); stroke([-5, 5], [5, -5]); }
    if (index == 4) difference() { circle(d = 13); circle(d = 9); }
}

module at_holder() translate([0, holder_y, arm_z + arm_thickness]) children();
function led_x(index) = (index - 2) * led_pitch;
module signs(depth) for (index = [0:4])
    translate([led_x(index), -holder_size[1] / 2 + 0.6, holder_size[2] / 2 + 1]) rotate([90, 0, 0]) linear_extrude(depth) sign(index);

// Open at the back only, so that no light falls into the tray.
module led_holder() at_holder() difference() {
    half = holder_size / 2;
    union() {
        box([-half[0], -half[1], 0], [half[0], half[1], holder_size[2]]);
        box([-arm_width / 2, 0, 0], [arm_width / 2, half[1] + 10, 4]);
    }
    box([-half[0] + 2, -half[1] + 2, 4], [half[0] - 2, half[1] + 1, holder_size[2] - 2]);
    box([-9.5, -half[1] - 1, -1], [9.5, half[1] + 11, 1.5]); // The ribbon passes under.
    for (index = [0:4]) translate([led_x(index), 0, holder_size[2] - 3]) cylinder(d = led_diameter + fit, h = 4);
    for (at = holder_screws) translate([at[0], at[1], -1]) cylinder(d = screw_clear, h = 6);
    signs(1);
}

// All that the lens sees.
module field_of_view(down_to = table_z) translate([0, 0, lens_height]) mirror([0, 0, 1]) hull() {
    reach = lens_height - down_to;
    cube(0.01, center = true);
    translate([0, 0, reach]) cube([2 * reach * tan(view[0] / 2), 2 * reach * tan(view[1] / 2), 0.01], center = true);
}
