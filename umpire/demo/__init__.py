"""Bot kings who play a campaign through a post office on loopback."""
