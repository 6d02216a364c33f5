import numpy as np

from game.maze.sightlines import seen_from


def test_every_square_that_a_ray_reaches_is_seen_and_most_others_are_not():
    random = np.random.default_rng(0)
    for _ in range(20):
        walls = np.pad(random.random((21, 21)) < 0.35, 1, constant_values=True)
        walls[11, 11] = False
        seen = seen_from((11, 11), 16, lambda _, step, walls=walls: not walls[step])
        assert len(seen) < (~walls).sum() * 0.7
        for angle in random.uniform(0, 2 * np.pi, 60):
            ray = (
                11
                + random.random(2)
                + np.outer(np.arange(0, 16, 0.002), (np.cos(angle), np.sin(angle)))
            )
            squares = ray.astype(int).clip(0, 22)
            is_diagonal = np.append(False, (np.diff(squares, axis=0) != 0).all(axis=1))
            stop = (walls[tuple(squares.T)] | is_diagonal).argmax()
            assert set(map(tuple, np.unique(squares[:stop], axis=0).tolist())) <= seen


def test_sight_stops_at_its_range():
    assert max(x for x, _ in seen_from((0, 0), 5, lambda *_: True)) == 6
