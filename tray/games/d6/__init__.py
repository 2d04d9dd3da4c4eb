"""What the D6 games share: pools thrown in handfuls, the Wild Die, explosions and opposed rolls."""
