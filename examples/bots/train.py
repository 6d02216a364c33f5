"""Trains PPO on the batched MazeWars-v1, and writes the result as a bot's file.

pip install ".[train]"
python examples/bots/train.py learner.py
mazewars simulate wars --seats bot:learner.py,ship,ship,ship --hall 11 --difficulty easy --games 100
"""

import argparse
import time
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecEnv

GAMES = 1024
STEPS_A_LESSON = 32
LESSONS_A_REPORT = 10
BOT = """import numpy as np

from game.wars.flat import flatten


class Bot:
    def start(self, game):
        self.game = game
        self.layers = [(np.array(weights), np.array(biases)) for weights, biases in LAYERS]

    def act(self, seen):
        values = flatten(seen, self.game)
        for weights, biases in self.layers[:-1]:
            values = np.tanh(weights @ values + biases)
        weights, biases = self.layers[-1]
        return np.argmax(weights @ values + biases + np.random.gumbel(size=len(biases)))


LAYERS = {layers}
"""


class Batched(VecEnv):  # type: ignore[misc]
    """Gymnasium's vector environment, as Stable-Baselines3 wants one: it resets at once."""

    def __init__(self, envs: Any) -> None:
        self.envs, self.results = envs, list[bool]()
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)

    def reset(self) -> Any:
        return self.envs.reset(seed=10**6)[0]

    def step_async(self, actions: Any) -> None:
        self.actions = actions

    def step_wait(self) -> tuple[Any, ...]:
        seen, rewards, terminated, truncated, info = self.envs.step(self.actions)
        if (ended := terminated | truncated).any():
            self.results += (info["winner"] == info["seat"])[ended].tolist()
            seen, _ = self.envs.reset(options={"reset_mask": ended})
        return seen, rewards, ended, [{}] * self.num_envs

    def close(self) -> None:
        self.envs.close()

    def get_attr(self, name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.envs, name)] * self.num_envs

    def set_attr(self, name: str, value: Any, indices: Any = None) -> None:
        setattr(self.envs, name, value)

    def env_method(self, name: str, *args: Any, indices: Any = None, **kwargs: Any) -> list[Any]:
        return [getattr(self.envs, name)(*args, **kwargs)]

    def env_is_wrapped(self, wrapper: Any, indices: Any = None) -> list[bool]:
        return [False] * self.num_envs


def arguments(about: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("output", type=Path, help="the bot's file")
    parser.add_argument("--minutes", type=float, default=10)
    return parser.parse_args()


def learner(envs: Batched, **more: Any) -> PPO:
    torch.set_num_threads(1)  # the network is too small to gain from more
    settings = {"batch_size": 2048, "n_epochs": 3, "learning_rate": 1e-3, "ent_coef": 0.01}
    settings |= {"gamma": 0.97}
    return PPO("MlpPolicy", envs, n_steps=STEPS_A_LESSON, seed=0, **settings | more)


def write_bot(model: PPO, path: Path) -> None:
    linear = [*model.policy.mlp_extractor.policy_net[::2], model.policy.action_net]
    layers = [
        [part.detach().double().round(decimals=4).tolist() for part in (each.weight, each.bias)]
        for each in linear
    ]
    path.write_text(BOT.format(layers=layers))


def main() -> None:
    args = arguments("Trains a bot to race easy ships in hall 11.")
    options: dict[str, Any] = {"hall": 11, "difficulty": "easy", "shaped": True}
    envs = Batched(gymnasium.make_vec("game.wars.env:MazeWars-v1", GAMES, **options))
    model = learner(envs)

    began = time.monotonic()
    print("minutes,steps,percent won")
    while (minutes := (time.monotonic() - began) / 60) < args.minutes:
        if envs.results:
            print(
                f"{minutes:.2f},{model.num_timesteps},{100 * np.mean(envs.results):.1f}", flush=True
            )
        envs.results.clear()
        model.learn(GAMES * STEPS_A_LESSON * LESSONS_A_REPORT, reset_num_timesteps=False)
    write_bot(model, args.output)


if __name__ == "__main__":
    main()
