// The guide's pictures. `make -C hardware pictures` draws them all.
include <parts.scad>

picture = "finished";

// The turn, the centre and the distance of the view.
shot =
    picture == "finished" ? [[62, 0, 32], [0, 45, 155], 1190] :
    picture == "tray" ? [[55, 0, 28], [0, 10, 0], 820] :
    picture == "mast" ? [[76, 0, 142], [0, 135, 190], 1180] :
    picture == "head" ? [[104, 0, 52], [0, 100, lens_height + 2], 700] :
    picture == "sight" ? [[90, 0, 90], [0, 70, 170], 1150] :
    [[68, 0, 48], [10, 30, 135], 1240];
$vpr = shot[0];
$vpt = shot[1];
$vpd = shot[2];

body = "#8a97a8";
accent = "#e0a84a";
ink = "#20242c";
wood = "#d9b382";
led_colours = ["#ffd21f", "#ff4438", "#39d353", "#ff8c1a", "#39d353"];

// Words that face the viewer, `by` away from the point that they name.
module label(words, at, by) color(ink) translate(at) rotate($vpr) translate([0, 0, 300]) linear_extrude(0.1) {
    size = $vpd / 135;
    hull() for (end = [[0, 0], by]) translate(end) circle(d = size / 11);
    circle(d = size / 2.6);
    translate(by + [sign(by[0]) * size / 2, -size / 2.2])
        text(words, size, "DejaVu Sans", halign = by[0] < 0 ? "right" : "left");
}

module line(from, to, colour) color(colour) hull() for (at = [from, to]) translate(at) sphere(d = 1.4, $fn = 8);

module pips(count, colour) color(colour) for (x = [-1:1], y = [-1:1])
    if (x == 0 ? y == 0 && count % 2 == 1 : y == 0 ? count == 6 : count >= (x == y ? 2 : 4))
        translate([4.2 * x, 4.2 * y, die / 2]) cylinder(d = 3, h = 0.1);

module die(face, at, turn, colour = "#fbf8f0", pip = ink) translate([at[0], at[1], die / 2]) rotate(turn) {
    color(colour) hull() for (x = [-1, 1], y = [-1, 1], z = [-1, 1]) translate([x, y, z] * (die / 2 - 1.5)) sphere(1.5, $fn = 12);
    pips(face, pip);
    sides = [for (other = [1:3]) if (other != min(face, 7 - face)) other];
    rotate([90, 0, 0]) pips(sides[0], pip);
    rotate([0, 90, 0]) pips(sides[1], pip);
}

module throw() {
    die(6, [15, 18], 20, "#d8332b", "white");
    die(3, [-70, 20], -25);
    die(5, [-22, -10], 5);
    die(4, [48, 55], -10);
}

module felt_sheet() color("#2c6e55") translate([0, 0, -felt]) linear_extrude(felt) floor_outline();

module camera_board() translate([0, 0, lens_height]) {
    color("#1d8a4a") box([-12.5, -14.5, camera_depth - 1], [12.5, 9.5, camera_depth]);
    color(ink) { box([-5.4, -5.4, 3], [5.4, 5.4, camera_depth - 1]); cylinder(d = 6, h = 4); }
}

// Upright, with its USB sockets down.
module pi_board() translate([0, pi_y + 6, mast_length]) {
    color("#1d8a4a") box([-28, 0, -52.5], [28, 1.5, 32.5]);
    color("#c9ced6") {
        for (x = [-18, 0, 18]) box([x - 7, 1.5, -55], [x + 7, 16, -36]);
        box([-10, 1.5, -4], [5, 4, 11]);
    }
    color(ink) box([-27, 1.5, -25], [-22, 10, 25]);
    color("white") for (at = pi_holes) translate([at[0], -3, at[1]]) along_y(5, 6);
}

module ribbon() color("#b9c4ff") {
    top = arm_z + arm_thickness + 0.8;
    path = [[0, 9, arm_z - 4], [0, ribbon_slots[0], arm_z - 4], [0, ribbon_slots[0], top], [0, ribbon_slots[1], top],
        [0, ribbon_slots[1], mast_length + 70], [14, pi_y + 24, mast_length + 30], [14, pi_y + 22, mast_length - 8], [14, pi_y + 8, mast_length - 14]];
    for (i = [1:len(path) - 1]) hull() for (at = [path[i - 1], path[i]]) translate(at) cube([16, 0.5, 0.5], center = true);
}

module led(index) color(led_colours[index]) { cylinder(d = 5, h = 5); translate([0, 0, 5]) sphere(d = 5); }

module lit_holder() {
    color(body) render() led_holder();
    at_holder() {
        color("white") signs(0.7);
        for (index = [0:4]) translate([led_x(index), 0, holder_size[2] - 1]) led(index);
    }
}

module tray(gap = 0) for (turn = [0, 180]) color(body) rotate(turn) translate([gap, 0, 0]) render() tray_half();

module foot_and_button() {
    color(accent) render() foot();
    color("#d8332b") translate(button_at) cylinder(d = 11, h = 4);
}

module head(gap = 0) {
    color(accent) render() arm();
    translate([0, 0, -gap]) camera_board();
    translate([0, 0, gap]) lit_holder();
    away = [0, -sin(lamp_tilt), -cos(lamp_tilt)];
    color(body) translate(gap * away) render() lamp();
    color("#fffbe6") translate(2.3 * gap * away) render() diffuser();
}

module mast(gap = 0) {
    color(body) translate([0, 0, gap]) render() mast_piece();
    translate([0, 0, 2.5 * gap]) { color(accent) render() sleeve(); translate([0, gap, 0]) pi_board(); }
    color(body) translate([0, 0, mast_length + 4 * gap]) render() mast_piece();
}

module finished() {
    tray(); felt_sheet(); throw(); foot_and_button(); mast(); head(); ribbon();
    color(accent) render() strap();
}

if (picture == "finished") {
    finished();
    label("Camera", [0, -8, lens_height + 4], [-60, -30]);
    label("Five LEDs", [-48, holder_y, arm_z + 36], [-45, 20]);
    label("Lamp", [85, lamp_y - 10, lamp_z - 5], [30, -35]);
    label("Raspberry Pi", [26, pi_y + 6, mast_length - 40], [55, 10]);
    label("Button", button_at + [0, 0, 4], [60, 35]);
    label("Wild Die", [9, 18, 16], [-150, 95]);
}

if (picture == "tray") {
    tray(gap = 16);
    color(accent) translate([0, -40, 0]) render() strap();
    translate([0, 40, 0]) foot_and_button();
    label("tray_half, twice", [-110, 40, -1], [-20, 90]);
    label("strap", [0, -outer_y - 44, 15], [-40, -25]);
    label("foot", [-8, mast_y + 27, 25], [-40, 22]);
    label("Button", button_at + [0, 40, 4], [25, 18]);
    label("Dovetails drop in from above", [4, floor_width / 4, -1], [10, -150]);
}

if (picture == "mast") {
    gap = 22;
    translate([0, 0, -20]) foot_and_button();
    mast(gap);
    label("mast_piece", [0, mast_y, 100], [-50, 0]);
    label("sleeve", [14, mast_y, mast_length + 2.5 * gap + 5], [-45, 0]);
    label("mast_piece", [0, mast_y, mast_length + 190], [-50, 0]);
    label("Pi on spacers, USB down", [-10, pi_y + 30, mast_length + 2.5 * gap + 15], [45, 20]);
    label("One M3 bolt in every socket", [0, mast_y + 14, -5], [50, 40]);
}

if (picture == "head") {
    head(gap = 24);
    label("Camera", [0, 0, lens_height - 20], [-35, -12]);
    label("arm", [18, 30, arm_z + 4], [-60, 20]);
    label("led_holder", [-55, holder_y - 11, arm_z + 50], [-22, 12]);
    label("lamp", [90, lamp_y - 10, lamp_z - 25], [14, 40]);
    label("diffuser", [80, lamp_y - 46, lamp_z - 66], [22, -22]);
    label("The mast goes here", [0, mast_y, arm_z - socket_depth], [-70, -18]);
}

if (picture == "sight") {
    finished();
    edge = lens_height * tan(view[1] / 2);
    for (y = [-edge, edge]) line([200, 0, lens_height], [200, y, 0], "#2f7fe0");
    line([200, 0, lens_height], [200, floor_width / 2, die], "#e0442f");
    line([200, floor_width / 2, die], [200, mirror_reach(lens_height + 50), lens_height + 50], "#e0442f");
    label(str("Lens, ", lens_height, " mm above the felt"), [0, 0, lens_height], [-45, 0]);
    label("All that the lens sees", [0, -edge / 2, lens_height / 2], [-40, 0]);
    label("LEDs, behind the lens", [0, holder_y, arm_z + 36], [-55, 18]);
    label("Mirror line", [0, mirror_reach(230), 230], [45, -20]);
    label("Lamp, beyond it", [0, lamp_y, lamp_z - 15], [35, -25]);
}

if (picture == "no_printer") {
    color(wood) box([-170, -125, -17], [170, 190, -5]);
    color("#4a3b36") render() difference() {
        translate([0, 0, table_z]) linear_extrude(35) offset(wall) floor_outline();
        translate([0, 0, -felt]) linear_extrude(40) floor_outline();
    }
    felt_sheet(); throw(); camera_board(); pi_board();
    color(wood) {
        box([-10, mast_y - 10, -5], [10, mast_y + 10, arm_z]);
        box([-15, -20, arm_z], [15, mast_y + 10, arm_z + 10]);
    }
    color("#aab2bd") {
        for (side = [-1, 1]) scale([side, 1, 1]) {
            box([10, mast_y - 7, -5], [12, mast_y + 7, 45]);
            box([10, mast_y - 7, -5], [60, mast_y + 7, -3]);
        }
        box([-7, mast_y - 12, arm_z - 50], [7, mast_y - 10, arm_z]);
        box([-7, mast_y - 60, arm_z - 2], [7, mast_y - 10, arm_z]);
    }
    color("#f4f1ea") translate([0, holder_y, arm_z + 20]) cube([120, 24, 20], center = true);
    for (index = [0:4]) translate([led_x(index), holder_y, arm_z + 30]) led(index);
    label("Camera on spacers", [0, -8, lens_height + 4], [-45, -30]);
    label("LEDs in a card box", [-48, holder_y, arm_z + 34], [-40, 15]);
    label("20 mm square wood", [10, mast_y, 240], [45, 0]);
    label("Angle brackets", [12, mast_y, 40], [55, 35]);
    label("Any matt, plain tray", [-100, -40, 30], [-10, 85]);
    label("Base board", [160, 40, -5], [50, -35]);
}
