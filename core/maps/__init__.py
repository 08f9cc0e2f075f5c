"""Campaign maps: their layers and places, marching over them, and building them."""
