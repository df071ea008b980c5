"""The window, the keys, gamepads and the loudspeaker."""
