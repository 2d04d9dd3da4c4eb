"""One file for each kind of roll, with its inputs, its judge and its pickers. `every.py` lists them."""
