"""One still picture in, a Reading out: dice, faces, colours and doubts."""
