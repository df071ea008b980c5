import pygame


def pixels_of(game, colour):
    """On the map, above its legend."""
    game.settle()
    picture = game.picture()
    left = picture.subsurface(0, 60, picture.width // 2, picture.height - 160)
    return pygame.mask.from_threshold(left, colour, (2, 2, 2)).count()


def test_the_shortest_route_comes_and_goes_with_the_analysis(game):
    game.play("8x6:a")
    game.run_maze()
    theme = game.scene.theme
    assert pixels_of(game, theme.thread) and not pixels_of(game, theme.route)
    game.tap("tab")
    assert pixels_of(game, theme.route)
    game.tap("tab")
    assert pixels_of(game, theme.thread) and not pixels_of(game, theme.route)


def test_the_map_follows_a_change_of_theme(game):
    game.play("8x6:a")
    game.run_maze()
    floor = game.app.themes["blueprint"].floor
    assert not pixels_of(game, floor)
    game.app.preferences.change(theme="blueprint")
    assert pixels_of(game, floor) > 10_000
