// Every measurement, in millimetres. The origin is the middle of the felt, and the mast stands at +y.
// Change the first group here, or with -D, and the rest follows.

floor_length = 250;
floor_width = 180;
wall_height = 35;
camera = "module3"; // "module3", "module3_wide" or "module2"
led_diameter = 5;
button_diameter = 12;
fit = 0.25; // The gap on each side where one part slides into another.

wall = 8;
base = 4;
felt = 1;
corner_radius = 6;
table_z = -felt - base;
outer_x = floor_length / 2 + wall;
outer_y = floor_width / 2 + wall;

// The lens's view in degrees, along the tray and across it.
view = camera == "module3" ? [66, 41] : camera == "module3_wide" ? [102, 67] : camera == "module2" ? [62.2, 48.8] : undef;
assert(view != undef, "camera must be \"module3\", \"module3_wide\" or \"module2\"");

// The lowest height, in whole centimetres, that sees the top of the walls with a tenth to spare.
function height_to_see(size, angle) = wall_height + 1.1 * size / 2 / tan(angle / 2);
lens_height = 10 * ceil(max(height_to_see(floor_length, view[0]), height_to_see(floor_width, view[1])) / 10);

// The camera board has four 2.2 mm holes on a 21 x 12.5 mm grid. The lens is level with the pair
// nearer the ribbon.
camera_holes = [for (x = [-10.5, 10.5], y = [0, -12.5]) [x, y]];
camera_depth = camera == "module2" ? 6.5 : 9; // Roughly, from the lens to the back of the board.
camera_standoff = 5;
pi_holes = [for (x = [-24.5, 24.5], z = [-29, 29]) [x, z]];

screw_pilot = 2.5; // For a 3 mm self-tapping screw.
screw_clear = 3.4;
wall_screws = [for (x = [-25, 25], z = [5, wall_height - 10]) [x, z]];

mast = 20;
mast_y = outer_y + 20 + mast / 2;
socket_depth = 30;
socket = mast + 2 * fit + 7;

arm_width = 36;
arm_thickness = 8;
arm_z = lens_height + camera_depth + camera_standoff; // Its underside.
mast_length = arm_z / 2; // Two lengths stand on the foot, whose top is level with the felt.

// A die's flat top is a mirror. Beyond this line, at height z, no die in the tray can reflect a lamp
// into the lens.
die = 16;
function mirror_reach(z) = floor_width / 2 * (1 + (z - die) / (lens_height - die));
lamp_size = [200, 40, 24];
lamp_z = arm_z - 17; // The middle of its back.
lamp_y = max(mirror_reach(lamp_z) + 34, mast_y + 60);
lamp_tilt = atan(lamp_y / lamp_z); // Aimed at the middle of the floor.

// The LEDs point up from the top of the arm, behind the lens: it cannot see them, nor can they light the felt.
led_pitch = 24;
holder_size = [5 * led_pitch, 22, 24];
holder_y = 52;
holder_screws = [for (x = [-13.5, 13.5]) [x, holder_size[1] / 2 + 5]];

$fn = 24;
