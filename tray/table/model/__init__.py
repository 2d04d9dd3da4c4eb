"""What every game has: rolls, dice, labels, sheets and campaigns. A game adds its own fields to them."""
