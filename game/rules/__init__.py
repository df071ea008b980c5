"""The rules: runs, replays, the perfect bot, splits and medals. No disk, clock or chance."""
