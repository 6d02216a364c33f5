"""Trains one policy in all four seats of a hunt in tactics, and writes it as a bot's file.

pip install ".[train]"
python examples/bots/self_play.py learner.py
mazewars league learner.py masher planner ship:master --style tactics --rules hunt --arena foundry
"""

import time
from typing import Any

import gymnasium
from train import STEPS_A_LESSON, Batched, arguments, learner, write_bot

ROWS = 2048  # of 512 games
GAME: dict[str, Any] = {"style": "tactics", "rules": "hunt", "arena": "foundry"}
SEATS = 4


class ZeroSum(Batched):
    """A kill is worth more than a death costs, so otherwise the seats would agree to trade them."""

    def step_wait(self) -> tuple[Any, ...]:
        seen, rewards, *rest = super().step_wait()
        by_game = rewards.reshape(-1, SEATS)
        return seen, (by_game - by_game.mean(axis=1, keepdims=True)).ravel(), *rest


def main() -> None:
    args = arguments("Trains a bot for tactics by playing it against itself.")
    name, seats = "game.wars.env:MazeWars-v1", ["player"] * SEATS
    envs = ZeroSum(gymnasium.make_vec(name, ROWS, seats=seats, shaped=True, **GAME))
    model = learner(envs, n_epochs=2, gamma=0.92, gae_lambda=0.85)

    began = time.monotonic()
    print("minutes,steps,games finished")
    while (minutes := (time.monotonic() - began) / 60) < args.minutes:
        print(f"{minutes:.2f},{model.num_timesteps},{sum(envs.results)}", flush=True)
        model.learn(ROWS * STEPS_A_LESSON * 5, reset_num_timesteps=False)
    write_bot(model, args.output)


if __name__ == "__main__":
    main()
