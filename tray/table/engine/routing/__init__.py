"""How a throw finds its roll, whether it comes before or after the taps that say what it is."""
