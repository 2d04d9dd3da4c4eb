"""From the game to what one seat may see and tap. All of it passes the gate."""
