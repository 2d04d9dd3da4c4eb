"""A small ray caster for dice and clutter. Millimetres, z up, the floor at 0; linear blue, green, red."""
