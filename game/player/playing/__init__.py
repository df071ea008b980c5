"""These modules run a maze, a pack or a replay for a player, without any window."""
