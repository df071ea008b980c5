from game.rules.looks import Animal
from game.ui.draw.animals import animal


def test_a_pose_is_drawn_once_however_it_is_asked_for():
    pose = 30, Animal.MOUSE, (1, 2, 3), 0
    assert animal(*pose) is animal(*pose, 1, 0) is animal(*pose, stride=0)
